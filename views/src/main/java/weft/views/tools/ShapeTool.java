package weft.views.tools;

import java.awt.Graphics2D;
import java.awt.geom.Line2D;
import java.awt.geom.Point2D;
import java.util.Optional;
import java.util.function.Consumer;
import weft.project.Drawing;
import weft.views.canvas.Pointer;
import weft.views.canvas.Tool;
import weft.views.layout.Layout;

/** Drag to draw a zone or an arrow. */
public final class ShapeTool implements Tool {
    private final Drawing.Shape shape;
    private final Consumer<Line2D> drawn;
    private Optional<Point2D> from = Optional.empty();
    private Point2D to = new Point2D.Double();

    /** {@code drawn} gets a zone's diagonal, or an arrow from its tail to its point. */
    public ShapeTool(Drawing.Shape shape, Consumer<Line2D> drawn) {
        this.shape = shape;
        this.drawn = drawn;
    }

    @Override
    public String hint() {
        return shape == Drawing.Shape.ZONE
                ? "Drag around what the zone holds"
                : "Drag from the arrow's tail to its point";
    }

    @Override
    public boolean drawsWiring() {
        return true;
    }

    @Override
    public boolean press(Pointer pointer) {
        from = Optional.of(pointer.at());
        to = pointer.at();
        return true;
    }

    @Override
    public boolean move(Pointer pointer) {
        to = pointer.at();
        return from.isPresent();
    }

    @Override
    public void release(Pointer pointer, boolean dragged) {
        Point2D start = from.orElse(pointer.at());
        from = Optional.empty();
        if (dragged) {
            drawn.accept(new Line2D.Double(start, pointer.at()));
        } else {
            confirm(start);
        }
    }

    /** One of a usual size, whose grips then fit it. */
    @Override
    public void confirm(Point2D centre) {
        double down = shape == Drawing.Shape.ZONE ? Layout.PITCH : 0;
        drawn.accept(new Line2D.Double(
                centre.getX() - 1.5 * Layout.PITCH,
                centre.getY() - down,
                centre.getX() + 1.5 * Layout.PITCH,
                centre.getY() + down));
    }

    @Override
    public void paint(Graphics2D graphics) {
        from.ifPresent(start -> graphics.draw(
                shape == Drawing.Shape.ZONE ? SelectTool.boxBetween(start, to) : new Line2D.Double(start, to)));
    }
}
