package weft.views.canvas;

import java.awt.geom.Point2D;
import java.util.OptionalInt;

/**
 * Where the mouse is, and what is under it.
 *
 * @param at in canvas units
 * @param pixel on the canvas's own pixels
 * @param extend whether Shift, Ctrl or Command is held
 */
public record Pointer(Point2D at, Point2D pixel, Target target, boolean extend) {
    public OptionalInt element() {
        return target instanceof Target.OnElement hit ? OptionalInt.of(hit.element()) : OptionalInt.empty();
    }
}
