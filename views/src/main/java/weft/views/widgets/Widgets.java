package weft.views.widgets;

import atlantafx.base.theme.Styles;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.function.Function;
import javafx.beans.property.ReadOnlyDoubleProperty;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ComboBox;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.Control;
import javafx.scene.control.Label;
import javafx.scene.control.MenuItem;
import javafx.scene.control.ProgressBar;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.ToggleButton;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import javafx.util.Duration;
import javafx.util.StringConverter;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** Labels, boxes and buttons in the window's style. */
public final class Widgets {
    /** Of whatever is shown while its successor is worked out. */
    public static final double OUTDATED_OPACITY = 0.45;

    private Widgets() {}

    public static <N extends Node> N styled(N node, String... classes) {
        node.getStyleClass().addAll(classes);
        return node;
    }

    /** Gives {@code node} the id that tests and style sheets find it by. */
    public static <N extends Node> N named(N node, String id) {
        node.setId(id);
        return node;
    }

    public static Label label(String text, String... classes) {
        return styled(new Label(text), classes);
    }

    /** A label that takes as many lines as it needs, and is never cut short. */
    public static Label paragraph(String text, String... classes) {
        Label label = label(text, classes);
        label.setWrapText(true);
        label.setMinHeight(Region.USE_PREF_SIZE);
        return label;
    }

    public static Label heading(String text) {
        return paragraph(text.toUpperCase(Locale.ROOT), "section-heading");
    }

    public static Region spacer() {
        Region spacer = new Region();
        HBox.setHgrow(spacer, Priority.ALWAYS);
        return spacer;
    }

    public static HBox row(double gap, Node... children) {
        HBox row = new HBox(gap, children);
        row.setAlignment(Pos.CENTER_LEFT);
        return row;
    }

    public static ScrollPane scrolling(Node content) {
        ScrollPane scroll = new ScrollPane(content);
        scroll.setFitToWidth(true);
        scroll.setHbarPolicy(ScrollPane.ScrollBarPolicy.NEVER);
        return scroll;
    }

    public static Button iconButton(Feather icon, String meaning, Runnable action) {
        Button button = styled(new Button("", new FontIcon(icon)), Styles.FLAT, Styles.BUTTON_ICON);
        button.setOnAction(event -> action.run());
        return explained(button, meaning);
    }

    /** A row of buttons of which exactly one is chosen. A click only asks for a choice; {@code chosen} makes it. */
    public static <T> HBox choices(
            List<T> options, Function<T, ToggleButton> buttonOf, ObservableValue<T> chosen, Consumer<T> choose) {
        HBox row = row(2);
        for (T option : options) {
            ToggleButton button = buttonOf.apply(option);
            button.setMinWidth(Region.USE_PREF_SIZE);
            chosen.subscribe(now -> button.setSelected(option.equals(now)));
            button.setOnAction(event -> {
                choose.accept(option);
                button.setSelected(option.equals(chosen.getValue()));
            });
            row.getChildren().add(button);
        }
        return row;
    }

    /** Gives {@code node} a context menu, which is made only when it is asked for. */
    public static void addContextMenu(Node node, List<MenuItem> items) {
        node.setOnContextMenuRequested(event -> {
            new ContextMenu(items.toArray(MenuItem[]::new))
                    .show(node.getScene().getWindow(), event.getScreenX(), event.getScreenY());
            event.consume();
        });
    }

    /** Adds a tooltip, which screen readers get too. */
    public static <C extends Control> C explained(C control, String meaning) {
        // A tooltip is a window of its own, and making them all would slow the start.
        control.setOnMouseEntered(event -> {
            control.setTooltip(tooltip(meaning));
            control.setOnMouseEntered(null);
        });
        control.setAccessibleHelp(meaning);
        return control;
    }

    public static Tooltip tooltip(String text) {
        Tooltip tooltip = new Tooltip(text);
        tooltip.setWrapText(true);
        tooltip.setMaxWidth(340);
        tooltip.setShowDelay(Duration.millis(450));
        tooltip.setShowDuration(Duration.INDEFINITE);
        return tooltip;
    }

    /** Shows or hides {@code node}; hidden, it takes no room. */
    public static void show(Node node, boolean shown) {
        node.setVisible(shown);
        node.setManaged(shown);
    }

    /** Makes a choice box show its items by {@code label}. */
    public static <T> void labelItems(ComboBox<T> box, Function<T, String> label) {
        box.setConverter(new StringConverter<>() {
            @Override
            public String toString(@Nullable T item) {
                return item == null ? "" : label.apply(item);
            }

            @Override
            public T fromString(String text) {
                return box.getValue();
            }
        });
    }

    public static MenuItem item(String text, Runnable action) {
        MenuItem item = new MenuItem(text);
        item.setMnemonicParsing(false);
        item.setOnAction(event -> action.run());
        return item;
    }

    /** A bar and a button to stop, shown while {@code progress} is under 1. */
    public static Node progress(ReadOnlyDoubleProperty progress, Runnable stop) {
        HBox row = progress(progress);
        row.getChildren().add(Modal.button("Stop", "stop", stop));
        return row;
    }

    /** For work that stops by itself when it is no longer wanted. */
    public static HBox progress(ReadOnlyDoubleProperty progress) {
        ProgressBar bar = new ProgressBar();
        bar.progressProperty().bind(progress);
        bar.setMaxWidth(Double.MAX_VALUE);
        HBox.setHgrow(bar, Priority.ALWAYS);
        HBox row = row(8, bar);
        row.visibleProperty().bind(progress.lessThan(1));
        return row;
    }
}
