package weft.views.canvas;

import atlantafx.base.theme.Styles;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.beans.property.StringProperty;
import javafx.geometry.Insets;
import javafx.geometry.Pos;
import javafx.geometry.Side;
import javafx.scene.Cursor;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Pane;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;
import weft.core.text.Words;
import weft.core.units.Unit;
import weft.studies.Overlay;
import weft.studies.Result;
import weft.studies.whatif.FailureMarks;
import weft.studies.whatif.GpuStates;
import weft.views.paint.Picture;
import weft.views.plan.CanvasView;
import weft.views.widgets.ThemeStyles;
import weft.views.widgets.Widgets;
import weft.views.workspace.Changes;
import weft.views.workspace.StudyOutcome;
import weft.views.workspace.Workbench;

/** The canvas with what explains it: a legend, a caption, a tip for whatever is under the mouse, and zoom buttons. */
public final class CanvasPane extends StackPane {
    private static final double BUTTON_ZOOM = 1.6;
    private static final double TIP_OFFSET = 16;

    private final Workbench bench;
    private final FabricCanvas canvas;
    private final Label tip = Widgets.paragraph("", "canvas-tip");
    private final FlowPane legend = new FlowPane(12, 0);
    private final Label caption = Widgets.named(Widgets.paragraph("", "muted"), "canvas-caption");
    private final Label invitation = Widgets.paragraph("", "muted", "invitation");
    private final Label toolHint = Widgets.named(Widgets.paragraph(""), "tool-hint");
    private List<Overlay.Key> keys = List.of();

    /** {@code showMenu} opens the context menu. */
    public CanvasPane(Workbench bench, FabricCanvas canvas, Consumer<Pointer> showMenu) {
        this.bench = bench;
        this.canvas = canvas;
        tip.setMaxWidth(360);
        tip.setVisible(false);
        Pane tips = new Pane(tip);
        Stream.of(tips, invitation).forEach(node -> node.setMouseTransparent(true));
        HBox footer = Widgets.row(
                2,
                colourings(),
                legend,
                caption,
                toolHint,
                Widgets.iconButton(Feather.ZOOM_OUT, "Zoom out (−)", () -> canvas.zoom(1 / BUTTON_ZOOM)),
                Widgets.iconButton(Feather.ZOOM_IN, "Zoom in (+)", () -> canvas.zoom(BUTTON_ZOOM)),
                Widgets.iconButton(Feather.MAXIMIZE, "Fit the whole fabric (Ctrl+0)", canvas::fit));
        footer.getStyleClass().add("canvas-footer");
        footer.setMaxHeight(USE_PREF_SIZE);
        setAlignment(footer, Pos.BOTTOM_CENTER);
        setMinSize(0, 0);
        getChildren().addAll(canvas, invitation, new Minimap(bench, canvas), footer, suggestions(), tips);
        legend.setAlignment(Pos.CENTER_LEFT);
        legend.setPrefWrapLength(0);
        HBox.setHgrow(legend, Priority.ALWAYS);
        caption.maxWidthProperty().bind(widthProperty().multiply(0.5));
        caption.setAlignment(Pos.CENTER_RIGHT);
        caption.setPadding(new Insets(0, 8, 0, 16));
        // A tool with a cursor of its own is a mode, which is explained until it has been used.
        canvas.tool().subscribe(tool -> toolHint.setText(Cursor.DEFAULT.equals(tool.cursor()) ? "" : tool.hint()));
        Changes.onAny(
                () -> toolHint.setText(""),
                bench.workspace().projectProperty(),
                bench.workspace().selection(),
                bench.workspace().perspective());
        toolHint.textProperty().subscribe(text -> {
            Widgets.show(toolHint, !text.isEmpty());
            Widgets.show(legend, text.isEmpty());
        });
        // A label that is emptied keeps the bounds of its last text.
        caption.visibleProperty()
                .bind(caption.textProperty()
                        .isNotEmpty()
                        .and(toolHint.textProperty().isEmpty()));
        caption.managedProperty().bind(caption.visibleProperty());
        toolHint.setMaxWidth(Double.MAX_VALUE);
        HBox.setHgrow(toolHint, Priority.ALWAYS);
        CanvasKeys keyboard = new CanvasKeys(canvas, bench);
        keyboard.install();
        new CanvasMouse(canvas, bench, keyboard::isSpaceHeld, showMenu).install();
        canvas.setOnContextMenuRequested(event -> {
            if (event.isKeyboardTrigger()) {
                showMenu.accept(canvas.pointerAt(canvas.getWidth() / 2, canvas.getHeight() / 3, false));
            }
        });
        canvas.hint().subscribe(hint -> {
            tip.setVisible(false);
            hint.ifPresent(shown -> showTip(shown.pointer(), shown.text()));
        });
        bench.pictures().picture().subscribe(this::explain);
    }

    private Node suggestions() {
        VBox buttons = new VBox(4);
        buttons.setMaxSize(USE_PREF_SIZE, USE_PREF_SIZE);
        setAlignment(buttons, Pos.TOP_LEFT);
        setMargin(buttons, new Insets(8));
        bench.suggestions()
                .current()
                .subscribe(all -> buttons.getChildren()
                        .setAll(all.stream()
                                .map(one -> Widgets.styled(
                                        Widgets.button(one.label(), Words.keyOf(one.step()), () -> {
                                            canvas.requestFocus();
                                            bench.workspace().attempt(() -> bench.take(one.step()));
                                        }),
                                        Styles.SMALL,
                                        Styles.ACCENT,
                                        Styles.BUTTON_OUTLINED))
                                .toList()));
        return buttons;
    }

    /** Shown only where the open study offers a choice. */
    private Node colourings() {
        MenuButton choices = Widgets.named(Widgets.styled(new MenuButton(), Styles.FLAT), "colouring");
        choices.setMinWidth(USE_PREF_SIZE);
        choices.setPopupSide(Side.TOP);
        StringProperty preferred = bench.workspace().colouring();
        Runnable show = () -> {
            List<String> labels = bench.results().outcome().get().stream()
                    .flatMap(outcome -> outcome.colourings().stream())
                    .map(Result.Colouring::label)
                    .toList();
            Widgets.show(
                    choices,
                    labels.size() > 1
                            && !bench.differences().shown().get()
                            && bench.workspace().view().get() == CanvasView.WIRING);
            choices.setText("Colour by: "
                    + (labels.contains(preferred.get()) || labels.isEmpty() ? preferred.get() : labels.get(0)));
            if (!labels.equals(
                    choices.getItems().stream().map(MenuItem::getText).toList())) {
                choices.getItems()
                        .setAll(labels.stream()
                                .map(label -> Widgets.item(label, () -> preferred.set(label)))
                                .toList());
            }
        };
        Stream.of(
                        bench.results().outcome(),
                        preferred,
                        bench.differences().shown(),
                        bench.workspace().view())
                .forEach(input -> input.subscribe(value -> show.run()));
        return choices;
    }

    private void explain(Picture picture) {
        invitation.setVisible(!picture.equals(Picture.EMPTY) && picture.bounds().isEmpty());
        invitation.setText(
                picture.plan().isPresent()
                        ? picture.caption()
                        : picture.fabric().elements().isEmpty()
                                ? "Drag a cluster or a fabric here from the left, or a GPU node to draw your own."
                                : "Nothing is on this network yet. Add a clock in another view, and connect it.");
        caption.setText(picture.plan().isPresent() ? picture.caption() : momentOf(picture) + picture.caption());
        List<Overlay.Key> wanted = picture.legend();
        boolean hasLoopbacks = picture.hasLoopbacks();
        if (!keys.equals(wanted) || legend.getChildren().size() != wanted.size() + (hasLoopbacks ? 1 : 0)) {
            keys = wanted;
            legend.getChildren()
                    .setAll(keys.stream()
                            .map(key -> Widgets.styled(new Label(key.label(), ThemeStyles.swatch(key.tone())), "muted"))
                            .toList());
            if (hasLoopbacks) {
                legend.getChildren()
                        .add(Widgets.styled(
                                new Label(Picture.LOOPBACK, Widgets.styled(new Region(), "swatch", "loopback")),
                                "muted"));
            }
        }
    }

    /** What the colours are of, to go before their caption. */
    private String momentOf(Picture picture) {
        if (bench.results().outcome().get().flatMap(StudyOutcome::timeline).isPresent()
                && !picture.caption().isEmpty()) {
            return "At " + Unit.SECONDS.format(bench.pictures().time().get()) + ": ";
        }
        boolean isByHand = picture.overlay() instanceof FailureMarks marks
                && (marks.beneath() instanceof GpuStates
                        || marks.beneath().caption().isEmpty());
        return isByHand ? "Failed by hand: " : "";
    }

    private void showTip(Pointer pointer, String text) {
        tip.setVisible(!text.isEmpty());
        if (tip.isVisible()) {
            tip.setText(text);
            tip.autosize();
            double below = pointer.pixel().getY() + TIP_OFFSET;
            double left = Math.max(
                    4, Math.min(pointer.pixel().getX() + TIP_OFFSET / 2, canvas.getWidth() - tip.getWidth() - 4));
            tip.relocate(
                    left,
                    below + tip.getHeight() < canvas.getHeight() ? below : below - 2 * TIP_OFFSET - tip.getHeight());
        }
    }
}
