package weft.views.tools;

import java.awt.geom.Point2D;
import weft.fabric.ElementKind;
import weft.views.canvas.Pointer;
import weft.views.canvas.Tool;
import weft.views.layout.Layout;
import weft.views.layout.Positions;
import weft.views.workspace.Workbench;

/** Each click on an empty place adds an element there, and one on an element of another kind replaces it. */
public record AddTool(Workbench bench, ElementKind kind) implements Tool {

    @Override
    public boolean drawsWiring() {
        return true;
    }

    @Override
    public String hint() {
        return kind.label() + ": click an empty place to add one, or press Enter; Esc to finish";
    }

    @Override
    public void release(Pointer pointer, boolean dragged) {
        if (!dragged && pointer.element().isEmpty()) {
            bench.drawingEditor().add(kind, pointer.at());
        } else if (!dragged
                && bench.selector()
                                .fabric()
                                .element(pointer.element().orElseThrow())
                                .kind()
                        != kind) {
            bench.rebuilder().replace(pointer.target().ids(), kind);
        }
    }

    /** Takes the first free place to the right of the centre. */
    @Override
    public void confirm(Point2D centre) {
        Positions positions = bench.selector().layout().positions();
        double x = centre.getX();
        while (positions.near(x, centre.getY(), Layout.SIZE * 1.5).isPresent()) {
            x += Layout.PITCH;
        }
        bench.drawingEditor().add(kind, new Point2D.Double(x, centre.getY()));
    }
}
