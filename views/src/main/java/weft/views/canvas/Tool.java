package weft.views.canvas;

import java.awt.Graphics2D;
import java.awt.geom.Point2D;
import javafx.scene.Cursor;

/** What the primary mouse button does on the canvas. */
public interface Tool {

    /** How to use it, for the status bar. */
    String hint();

    default Cursor cursor() {
        return Cursor.CROSSHAIR;
    }

    /** Whether it adds to the wiring, and so has no use on the floor, the racks or the ports. */
    default boolean drawsWiring() {
        return false;
    }

    /** Returns whether it takes the drag that may follow. If not, the drag pans. */
    default boolean press(Pointer pointer) {
        return false;
    }

    /** The mouse has moved, with the button up or in a drag that the tool took. Returns whether its gesture looks different. */
    default boolean move(Pointer pointer) {
        return false;
    }

    /** Ends every press. {@code dragged} tells a drag from a click. */
    default void release(Pointer pointer, boolean dragged) {}

    /** Enter was pressed, with {@code centre} in the middle of the view. */
    default void confirm(Point2D centre) {}

    /** Draws the gesture under way. {@code graphics} is in canvas units, and has its colour and stroke set. */
    default void paint(Graphics2D graphics) {}
}
