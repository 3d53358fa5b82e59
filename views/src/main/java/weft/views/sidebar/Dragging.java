package weft.views.sidebar;

import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import javafx.scene.Cursor;
import javafx.scene.Node;
import javafx.scene.input.MouseButton;
import javafx.scene.input.MouseEvent;
import weft.views.canvas.FabricCanvas;
import weft.views.canvas.Pointer;
import weft.views.workspace.Workbench;

/** Lets an entry of the palette be dragged onto the canvas. It follows the mouse itself, since nothing leaves the window. */
final class Dragging {
    private Dragging() {}

    /** {@code hint} says what dropping at a place would do, and {@code drop} does it. */
    static void install(Node entry, FabricCanvas canvas, Function<Pointer, String> hint, Consumer<Pointer> drop) {
        entry.setOnMouseDragged(event -> {
            entry.setCursor(Cursor.CLOSED_HAND);
            canvas.showWiring();
            over(canvas, event)
                    .ifPresentOrElse(pointer -> canvas.hint(pointer, hint.apply(pointer)), canvas::forgetPointer);
        });
        entry.setOnMouseReleased(event -> {
            entry.setCursor(null);
            over(canvas, event).ifPresent(pointer -> {
                canvas.forgetPointer();
                canvas.requestFocus();
                canvas.use(tool -> drop.accept(pointer));
            });
        });
    }

    private static Optional<Pointer> over(FabricCanvas canvas, MouseEvent event) {
        return Optional.of(canvas.sceneToLocal(event.getSceneX(), event.getSceneY()))
                .filter(pixel -> event.getButton() == MouseButton.PRIMARY && canvas.contains(pixel))
                .map(pixel -> canvas.pointerAt(pixel.getX(), pixel.getY(), false));
    }

    /** A drop on any of the selection is for all of it. */
    static Collection<String> targets(Workbench bench, Pointer pointer) {
        List<String> under = pointer.target().ids();
        return bench.selector().ids().containsAll(under) ? bench.selector().ids() : under;
    }
}
