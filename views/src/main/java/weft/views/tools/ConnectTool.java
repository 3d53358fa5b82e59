package weft.views.tools;

import java.awt.Graphics2D;
import java.awt.geom.Line2D;
import java.awt.geom.Point2D;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import weft.views.canvas.Pointer;
import weft.views.canvas.Tool;
import weft.views.layout.Positions;
import weft.views.workspace.Workbench;

/** Drag from one element to another, or click one and then the other, to link them. */
public final class ConnectTool implements Tool {
    private final Workbench bench;

    /** Kept by id, since the fabric may be rebuilt between two clicks. */
    private Optional<String> anchor = Optional.empty();

    private Point2D tip = new Point2D.Double();

    public ConnectTool(Workbench bench) {
        this.bench = bench;
    }

    @Override
    public boolean drawsWiring() {
        return true;
    }

    @Override
    public String hint() {
        return "Drag from one element to another, or click both; Enter joins the selected; Esc to finish";
    }

    @Override
    public boolean press(Pointer pointer) {
        tip = pointer.at();
        if (anchor.isEmpty() && pointer.element().isPresent()) {
            anchor = pointer.target().ids().stream().findFirst();
        }
        return pointer.element().isPresent();
    }

    @Override
    public boolean move(Pointer pointer) {
        tip = pointer.at();
        return anchor.isPresent();
    }

    @Override
    public void release(Pointer pointer, boolean dragged) {
        OptionalInt from = anchorElement();
        if (from.equals(pointer.element())) {
            return;
        }
        anchor = Optional.empty();
        if (from.isPresent() && pointer.element().isPresent()) {
            bench.linker().connect(List.of(from.getAsInt(), pointer.element().getAsInt()));
        }
    }

    @Override
    public void confirm(Point2D centre) {
        bench.linker().connect(bench.selector().elements());
    }

    @Override
    public void paint(Graphics2D graphics) {
        Positions positions = bench.selector().layout().positions();
        anchorElement()
                .ifPresent(from ->
                        graphics.draw(new Line2D.Double(positions.x(from), positions.y(from), tip.getX(), tip.getY())));
    }

    private OptionalInt anchorElement() {
        return anchor.map(bench.pictures().fabric()::findElement).orElse(OptionalInt.empty());
    }
}
