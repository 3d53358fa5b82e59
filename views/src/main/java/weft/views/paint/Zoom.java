package weft.views.paint;

import java.awt.geom.Rectangle2D;
import java.util.ArrayList;
import java.util.List;
import weft.views.layout.Frame;
import weft.views.layout.Layout;
import weft.views.layout.Viewport;

/** What is worth drawing at a viewport's scale. The painters and the mouse agree on it. */
public record Zoom(Viewport viewport) {
    private static final double OPEN_FROM_PIXELS = 5.5;
    private static final double APART_FROM_PIXELS = 3;

    /** A frame whose children would be narrower than this stands for them all. */
    private static final double LEAST_CHILD_PIXELS = 24;

    /** Whether frames show the elements in them. */
    public boolean opensFrames() {
        return viewport.elementPixels() >= OPEN_FROM_PIXELS;
    }

    /** Whether neighbouring elements can be told apart, or run together into a band. */
    public boolean separatesElements() {
        return viewport.elementPixels() >= APART_FROM_PIXELS;
    }

    public boolean isClosed(Frame frame) {
        return !opensFrames() && frame.widestChild() * viewport.scale() < LEAST_CHILD_PIXELS;
    }

    /** The frames on screen that are drawn, each before those within it. */
    List<Frame> frames(Layout layout) {
        List<Frame> shown = new ArrayList<>();
        collect(layout.frames().roots(), viewport.area(0), shown);
        return shown;
    }

    /** Whether a closed frame stands for an element. */
    public boolean hides(Layout layout, int element) {
        return !opensFrames()
                && layout.frames()
                        .around(element)
                        .filter(frame -> hidesContent(layout, frame))
                        .isPresent();
    }

    public boolean hidesContent(Layout layout, Frame frame) {
        return !opensFrames()
                && (isClosed(frame)
                        || layout.frames()
                                .parentOf(frame)
                                .filter(parent -> hidesContent(layout, parent))
                                .isPresent());
    }

    /** A line scales with the drawing, but never thins to nothing. */
    double width(double units, double leastPixels) {
        return Math.max(units, leastPixels / viewport.scale());
    }

    private void collect(List<Frame> frames, Rectangle2D area, List<Frame> shown) {
        for (Frame frame : frames) {
            if (frame.bounds().intersects(area)) {
                shown.add(frame);
                if (!isClosed(frame)) {
                    collect(frame.children(), area, shown);
                }
            }
        }
    }
}
