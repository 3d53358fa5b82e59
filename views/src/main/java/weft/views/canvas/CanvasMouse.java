package weft.views.canvas;

import java.awt.geom.Point2D;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import javafx.scene.input.MouseButton;
import javafx.scene.input.MouseEvent;
import weft.views.workspace.Workbench;

/** Turns the mouse into zooming, panning and the tool's gestures. */
final class CanvasMouse {
    private static final double DRAG_PIXELS = 4;
    private static final double ZOOM_PER_PIXEL = 0.005;

    private final FabricCanvas canvas;
    private final Workbench bench;
    private final BooleanSupplier panKeyHeld;
    private final Consumer<Pointer> onMenu;
    private Point2D pressed = new Point2D.Double();
    private Point2D last = pressed;
    private boolean isToolPress;
    private boolean toolHasDrag;
    private boolean dragging;

    CanvasMouse(FabricCanvas canvas, Workbench bench, BooleanSupplier panKeyHeld, Consumer<Pointer> onMenu) {
        this.canvas = canvas;
        this.bench = bench;
        this.panKeyHeld = panKeyHeld;
        this.onMenu = onMenu;
    }

    void install() {
        canvas.setOnMousePressed(this::press);
        canvas.setOnMouseDragged(this::drag);
        canvas.setOnMouseReleased(this::release);
        canvas.setOnMouseMoved(event -> {
            Pointer pointer = pointer(event);
            canvas.hint(
                    pointer,
                    pointer.target()
                            .describe(bench.pictures().picture().get().overlay())
                            .strip());
            if (canvas.tool().get().move(pointer)) {
                canvas.repaint();
            }
        });
        canvas.setOnMouseExited(event -> canvas.forgetPointer());
        canvas.setOnScroll(event -> canvas.look(
                view -> view.zoomed(Math.exp(event.getDeltaY() * ZOOM_PER_PIXEL), event.getX(), event.getY())));
        canvas.setOnZoom(event -> canvas.look(view -> view.zoomed(event.getZoomFactor(), event.getX(), event.getY())));
    }

    private void press(MouseEvent event) {
        canvas.requestFocus();
        Pointer pointer = pointer(event);
        canvas.hint(pointer, "");
        pressed = pointer.pixel();
        last = pressed;
        dragging = false;
        isToolPress = event.getButton() == MouseButton.PRIMARY && !panKeyHeld.getAsBoolean();
        toolHasDrag = isToolPress && canvas.tool().get().press(pointer);
        canvas.repaint();
    }

    private void drag(MouseEvent event) {
        Point2D pixel = new Point2D.Double(event.getX(), event.getY());
        dragging |= pixel.distance(pressed) > DRAG_PIXELS;
        if (!dragging) {
            return;
        }
        if (!toolHasDrag) {
            canvas.look(view -> view.panned(pixel.getX() - last.getX(), pixel.getY() - last.getY()));
        } else if (canvas.tool().get().move(pointer(event))) {
            canvas.repaint();
        }
        last = pixel;
    }

    private void release(MouseEvent event) {
        Pointer pointer = pointer(event);
        if (isToolPress && event.getButton() == MouseButton.PRIMARY) {
            canvas.use(tool -> tool.release(pointer, dragging));
            if (!dragging && event.getClickCount() == 2 && pointer.target() instanceof Target.OnFrame hit) {
                canvas.zoomTo(hit.frame().bounds());
            } else if (!dragging
                    && event.getClickCount() == 2
                    && pointer.target() instanceof Target.OnBox hit
                    && hit.box().contents().isPresent()) {
                canvas.zoomTo(hit.box().area());
            }
        } else if (!dragging && event.getButton() == MouseButton.SECONDARY) {
            // The system's own request comes with the press, before a click can be told from a pan.
            List<String> ids = pointer.target().ids();
            if (!ids.isEmpty() && !bench.selector().ids().containsAll(ids)) {
                bench.workspace().select(ids);
            }
            onMenu.accept(pointer);
        }
    }

    private Pointer pointer(MouseEvent event) {
        return canvas.pointerAt(event.getX(), event.getY(), event.isShiftDown() || event.isShortcutDown());
    }
}
