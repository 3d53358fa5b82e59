package weft.views.tools;

import java.awt.Shape;
import java.awt.geom.Ellipse2D;
import java.awt.geom.Line2D;
import java.awt.geom.Point2D;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import weft.fabric.Fabric;
import weft.project.Drawing;
import weft.views.canvas.Pointer;
import weft.views.layout.Layout;
import weft.views.layout.NoteBox;
import weft.views.workspace.Workbench;

/**
 * A handle on the one thing that is selected: an end of a link or an arrow, or a corner of a zone.
 *
 * @param anchor what stays while it is dragged
 * @param isCorner whether the drag makes a box, and not a line
 */
record Grip(Point2D at, double radius, Point2D anchor, boolean isCorner, Consumer<Pointer> drop) {
    private static final double LINK_RADIUS = Layout.SIZE / 6;

    static List<Grip> ofSelection(Workbench bench) {
        Layout layout = bench.selector().layout();
        Set<String> ids = bench.selector().ids();
        if (ids.size() != 1 || bench.pictures().picture().get().plan().isPresent()) {
            return List.of();
        }
        return Stream.concat(
                        bench.selector().links().stream()
                                .filter(layout::showsLink)
                                .flatMap(link -> ofLink(bench, layout, link)),
                        layout.notes().stream()
                                .filter(box ->
                                        ids.contains(box.id()) && box.note().shape() != Drawing.Shape.NOTE)
                                .flatMap(box -> ofShape(bench, box)))
                .toList();
    }

    /** It can be taken from a little outside its dot. */
    boolean isAt(Point2D point) {
        return at.distance(point) <= 2 * radius;
    }

    Shape dot() {
        return new Ellipse2D.Double(at.getX() - radius, at.getY() - radius, 2 * radius, 2 * radius);
    }

    /** Each is just clear of its element. A drop on anything but an element changes nothing. */
    private static Stream<Grip> ofLink(Workbench bench, Layout layout, int link) {
        Fabric fabric = layout.fabric();
        double share = Math.min(0.35, Layout.SIZE / layout.along(link, 0).distance(layout.along(link, 1)));
        return Stream.of(true, false)
                .map(isFirst -> new Grip(
                        layout.along(link, isFirst ? share : 1 - share),
                        LINK_RADIUS,
                        layout.along(link, isFirst ? 1 : 0),
                        false,
                        pointer -> pointer.element()
                                .ifPresent(to -> bench.rebuilder()
                                        .moveEnd(
                                                fabric.link(link).id(),
                                                fabric.element(isFirst ? fabric.endA(link) : fabric.endB(link))
                                                        .id(),
                                                pointer.target().ids().get(0)))));
    }

    private static Stream<Grip> ofShape(Workbench bench, NoteBox box) {
        Point2D start = box.line().getP1();
        Point2D end = box.line().getP2();
        double radius = box.note().size() * 0.4;
        boolean isZone = box.note().shape() == Drawing.Shape.ZONE;
        return Stream.of(
                new Grip(
                        start,
                        radius,
                        end,
                        isZone,
                        pointer -> bench.drawingEditor().reshape(box.id(), new Line2D.Double(pointer.at(), end))),
                new Grip(
                        end,
                        radius,
                        start,
                        isZone,
                        pointer -> bench.drawingEditor().reshape(box.id(), new Line2D.Double(start, pointer.at()))));
    }
}
