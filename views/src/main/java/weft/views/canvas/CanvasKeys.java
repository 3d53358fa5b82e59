package weft.views.canvas;

import java.awt.geom.Point2D;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import weft.views.layout.Grid;
import weft.views.plan.CanvasView;
import weft.views.workspace.Workbench;

/** What the keyboard does while the canvas has the focus. */
final class CanvasKeys {
    private static final double PAN_PIXELS = 60;
    private static final double ZOOM = 1.4;

    private final FabricCanvas canvas;
    private final Workbench bench;
    private boolean spaceHeld;

    CanvasKeys(FabricCanvas canvas, Workbench bench) {
        this.canvas = canvas;
        this.bench = bench;
    }

    void install() {
        canvas.setOnKeyPressed(this::press);
        canvas.setOnKeyReleased(event -> spaceHeld &= event.getCode() != KeyCode.SPACE);
        canvas.focusedProperty().addListener((observable, before, focused) -> spaceHeld = false);
    }

    boolean isSpaceHeld() {
        return spaceHeld;
    }

    private void press(KeyEvent event) {
        if (event.isShortcutDown() || event.isAltDown()) {
            return;
        }
        switch (event.getCode()) {
            case SPACE -> spaceHeld = true;
            case LEFT -> nudge(-1, 0, event);
            case RIGHT -> nudge(1, 0, event);
            case UP -> nudge(0, -1, event);
            case DOWN -> nudge(0, 1, event);
            case PLUS, ADD, EQUALS -> canvas.zoom(ZOOM);
            case MINUS, SUBTRACT -> canvas.zoom(1 / ZOOM);
            case DELETE, BACK_SPACE -> canvas.use(tool -> bench.drawingEditor().deleteSelection());
            case PAGE_DOWN -> step(1, event.isShiftDown());
            case PAGE_UP -> step(-1, event.isShiftDown());
            case ENTER -> canvas.use(tool -> tool.confirm(canvas.viewport().centre()));
            default -> {
                return;
            }
        }
        event.consume();
    }

    private void nudge(int right, int down, KeyEvent event) {
        double step = bench.workspace().snapping().get() ? Grid.STEP : Grid.STEP / 8;
        if (event.isShiftDown() && canvas.picture().view() == CanvasView.FLOOR) {
            Point2D tile = bench.floorEditor().step(right * 2 * step, down * 2 * step);
            canvas.use(tool -> bench.floorEditor().moveSelection(tile.getX(), tile.getY()));
        } else if (event.isShiftDown() && canvas.picture().view() == CanvasView.WIRING) {
            canvas.use(tool -> bench.drawingEditor().moveSelection(right * step, down * step));
        } else {
            canvas.look(view -> view.panned(-right * PAN_PIXELS, -down * PAN_PIXELS));
        }
    }

    /** Selects the next or the previous element. */
    private void step(int direction, boolean extend) {
        int[] shown = canvas.shown().positions().elements().toArray();
        if (shown.length == 0) {
            return;
        }
        List<Integer> selected = bench.selector().elements();
        int next = selected.isEmpty()
                ? 0
                : Math.floorMod(
                        Arrays.binarySearch(shown, selected.get(selected.size() - 1)) + direction, shown.length);
        bench.workspace()
                .select(Stream.concat(
                                bench.selector().ids().stream().filter(kept -> extend),
                                Stream.of(canvas.shown()
                                        .fabric()
                                        .element(shown[next])
                                        .id()))
                        .toList());
        canvas.picture()
                .plan()
                .ifPresentOrElse(
                        plan -> canvas.revealSelection(),
                        () -> canvas.reveal(canvas.shown().box(shown[next])));
    }
}
