package weft.views.widgets;

import atlantafx.base.theme.Styles;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import javafx.beans.property.ReadOnlyDoubleProperty;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ButtonBase;
import javafx.scene.control.ComboBox;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.Control;
import javafx.scene.control.Label;
import javafx.scene.control.ListView;
import javafx.scene.control.MenuItem;
import javafx.scene.control.ProgressBar;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.SeparatorMenuItem;
import javafx.scene.control.ToggleButton;
import javafx.scene.control.Tooltip;
import javafx.scene.input.Clipboard;
import javafx.scene.input.DataFormat;
import javafx.scene.input.KeyCode;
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
    /** An old result is dimmed to this opacity while the new one is worked out. */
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

    public static Button button(String label, Runnable action) {
        Button button = new Button(label);
        button.setOnAction(event -> action.run());
        return button;
    }

    public static Button button(String label, String id, Runnable action) {
        return named(button(label, action), id);
    }

    /** Styles {@code button} as one line of a list, which is as wide as the list and wraps a long name. */
    public static <B extends ButtonBase> B listEntry(B button) {
        button.setWrapText(true);
        button.setMinHeight(Region.USE_PREF_SIZE);
        button.setMaxWidth(Double.MAX_VALUE);
        return styled(button, "entry");
    }

    /** An icon button that draws no attention to itself. */
    public static Button quietButton(Feather icon, String meaning, Runnable action) {
        return styled(iconButton(icon, meaning, action), "quiet");
    }

    public static Button iconButton(Feather icon, String meaning, Runnable action) {
        Button button = styled(button("", action), Styles.FLAT, Styles.BUTTON_ICON);
        button.setGraphic(new FontIcon(icon));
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

    /** Runs {@code close} when Esc is pressed within {@code node}, and keeps the key from the rest of the window. */
    public static void onEscape(Node node, Runnable close) {
        node.setOnKeyPressed(event -> {
            if (event.getCode() == KeyCode.ESCAPE) {
                close.run();
                event.consume();
            }
        });
    }

    /** Gives {@code choose} the selected item after a click on the list, or after Enter. */
    public static <T> void onChoice(ListView<T> list, Consumer<T> choose) {
        Runnable chooseSelected = () ->
                Optional.ofNullable(list.getSelectionModel().getSelectedItem()).ifPresent(choose);
        list.setOnMouseClicked(event -> chooseSelected.run());
        list.setOnKeyPressed(event -> {
            if (event.getCode() == KeyCode.ENTER) {
                chooseSelected.run();
            }
        });
    }

    public static void copyToClipboard(String text) {
        Clipboard.getSystemClipboard().setContent(Map.of(DataFormat.PLAIN_TEXT, text));
    }

    /** Makes a choice box show its items by {@code label}. */
    public static <T> void labelItems(ComboBox<T> box, Function<T, String> label) {
        box.setConverter(converter(label));
    }

    /** For a list that is never typed into. */
    public static <T> StringConverter<T> converter(Function<T, String> label) {
        return new StringConverter<>() {
            @Override
            public String toString(@Nullable T item) {
                return item == null ? "" : label.apply(item);
            }

            @Override
            public @Nullable T fromString(String text) {
                return null;
            }
        };
    }

    public static MenuItem item(String text, Runnable action) {
        MenuItem item = new MenuItem(text);
        item.setMnemonicParsing(false);
        item.setOnAction(event -> action.run());
        return item;
    }

    /** The items of all the sections, with a separator between each two that have any. */
    public static List<MenuItem> separated(List<List<MenuItem>> sections) {
        List<MenuItem> items = new ArrayList<>();
        for (List<MenuItem> section : sections) {
            if (!items.isEmpty() && !section.isEmpty()) {
                items.add(new SeparatorMenuItem());
            }
            items.addAll(section);
        }
        return items;
    }

    /** A bar and a button to stop, shown while {@code progress} is under 1. */
    public static Node progress(ReadOnlyDoubleProperty progress, Runnable stop) {
        HBox row = progress(progress);
        row.getChildren().add(button("Stop", "stop", stop));
        return row;
    }

    /** A bar with no button, for work that stops by itself when it is no longer wanted. */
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
