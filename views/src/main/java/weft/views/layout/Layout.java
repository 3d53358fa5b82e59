package weft.views.layout;

import java.awt.Shape;
import java.awt.geom.CubicCurve2D;
import java.awt.geom.Line2D;
import java.awt.geom.PathIterator;
import java.awt.geom.Point2D;
import java.awt.geom.Rectangle2D;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.math3.util.MathArrays;
import weft.core.text.NaturalOrder;
import weft.design.Design;
import weft.design.Expansion;
import weft.design.FloorPlan;
import weft.fabric.Fabric;
import weft.fabric.Network;
import weft.fabric.parts.Parts;
import weft.project.Drawing;

/** The geometry of one network of a fabric, in canvas units. Immutable, so it is made off the UI thread. */
public final class Layout {
    /** The side of an element. */
    public static final double SIZE = 32;

    /** From one element's centre to the next one's. */
    public static final double PITCH = 64;

    public static final Layout EMPTY = of(Expansion.of(Design.BLANK, Parts.NONE), Drawing.AUTOMATIC, Network.SCALE_UP);

    private static final int SMALL_RING = 48;

    private final NetworkView view;
    private final Expansion expansion;
    private final Positions positions;
    private final Frames frames;
    private final List<NoteBox> notes;
    private final List<Bundle> bundles;
    private final BitSet separateLinks = new BitSet();
    private final float[] bends;
    private final Rectangle2D bounds;
    private final List<RoleGroups.Entry> roleGroups;

    public static Layout of(Expansion expansion, Drawing drawing, Network network) {
        return new Layout(expansion, drawing, network);
    }

    private Layout(Expansion expansion, Drawing drawing, Network network) {
        Fabric fabric = expansion.fabric();
        this.expansion = expansion;
        this.view = new NetworkView(fabric, network);
        this.positions = new Positions(fabric.elements().size());
        this.roleGroups = RoleGroups.of(fabric);
        drawing.in(network)
                .forEach((id, at) -> fabric.findElement(id).stream()
                        .filter(view::shows)
                        .forEach(element -> positions.put(element, at.x(), at.y())));
        AutomaticLayout automatic = new AutomaticLayout(view, expansion.generated(), drawing);
        Positions planned = automatic.positions();
        planned.elements().forEach(element -> positions.put(element, planned.x(element), planned.y(element)));
        placeStrays();
        this.frames = new Frames(view, automatic, positions, expansion.generated());
        this.notes = drawing.notes().entrySet().stream()
                .filter(note -> note.getValue().view() == network)
                .sorted(Map.Entry.comparingByKey(NaturalOrder::compare))
                .map(note -> NoteBox.of(note.getKey(), note.getValue()))
                .toList();
        Bundler bundler = new Bundler(view, positions, frames, drawing.arrangement());
        this.bundles = List.copyOf(bundler.bundles());
        this.bends = new float[fabric.links().size()];
        view.links().filter(link -> !bundler.bundled().get(link)).forEach(link -> {
            separateLinks.set(link);
            bends[link] = (float) Bends.of(fabric, positions, link);
        });
        this.bounds = measureBounds();
    }

    public Fabric fabric() {
        return view.fabric();
    }

    public Network network() {
        return view.network();
    }

    public FloorPlan floor() {
        return expansion.floor();
    }

    public Layout redrawn(Drawing drawing) {
        return new Layout(expansion, drawing, network());
    }

    public Positions positions() {
        return positions;
    }

    public Rectangle2D bounds() {
        return bounds.getBounds2D();
    }

    public Frames frames() {
        return frames;
    }

    public List<NoteBox> notes() {
        return notes;
    }

    public List<RoleGroups.Entry> roleGroups() {
        return roleGroups;
    }

    public List<Bundle> bundles() {
        return bundles;
    }

    public boolean showsLink(int link) {
        return view.showsLink(link);
    }

    /** Whether {@code link} has a line of its own, and is not part of a bundle or another network. */
    public boolean isSeparate(int link) {
        return separateLinks.get(link);
    }

    public Rectangle2D box(int element) {
        return new Rectangle2D.Double(positions.x(element) - SIZE / 2, positions.y(element) - SIZE / 2, SIZE, SIZE);
    }

    /** The side of an element that is clear for its name: below it or, round a small ring, on the outside. */
    public Point2D outward(int node) {
        Fabric fabric = fabric();

        double x = 0;
        double y = 0;
        for (int link : fabric.linksAt(node)) {
            if (fabric.elements().size() <= SMALL_RING && fabric.isRingLink(link) && showsLink(link)) {
                x += positions.x(node) - positions.x(fabric.otherEnd(link, node));
                y += positions.y(node) - positions.y(fabric.otherEnd(link, node));
            }
        }
        // A name is a box, so it is pushed out to the edge of a square and not of a circle.
        double further = Math.max(Math.abs(x), Math.abs(y));
        return further < 1 ? new Point2D.Double(0, 1) : new Point2D.Double(x / further, y / further);
    }

    public Shape curve(int link) {
        double ax = positions.x(fabric().endA(link));
        double ay = positions.y(fabric().endA(link));
        double bx = positions.x(fabric().endB(link));
        double by = positions.y(fabric().endB(link));
        double length = Math.hypot(bx - ax, by - ay);
        if (bends[link] == 0 || length == 0) {
            return new Line2D.Double(ax, ay, bx, by);
        }
        double ux = (bx - ax) / length;
        double uy = (by - ay) / length;
        double along = Math.min(length / 4, SIZE);
        double aside = bends[link];
        return new CubicCurve2D.Double(
                ax,
                ay,
                ax + ux * along - uy * aside,
                ay + uy * along + ux * aside,
                bx - ux * along - uy * aside,
                by - uy * along + ux * aside,
                bx,
                by);
    }

    /** The point that is {@code share} of the way from a link's first end to its second. */
    public Point2D along(int link, double share) {
        Shape shape = curve(link);
        double rest = 1 - share;
        if (shape instanceof CubicCurve2D curve) {
            double[] weights = {
                rest * rest * rest, 3 * rest * rest * share, 3 * rest * share * share, share * share * share
            };
            return new Point2D.Double(
                    MathArrays.linearCombination(
                            weights, new double[] {curve.getX1(), curve.getCtrlX1(), curve.getCtrlX2(), curve.getX2()}),
                    MathArrays.linearCombination(
                            weights,
                            new double[] {curve.getY1(), curve.getCtrlY1(), curve.getCtrlY2(), curve.getY2()}));
        }
        Line2D line = (Line2D) shape;
        return new Point2D.Double(
                rest * line.getX1() + share * line.getX2(), rest * line.getY1() + share * line.getY2());
    }

    /** Whether any of {@code link} may lie within {@code area}. */
    public boolean linkMayCross(int link, Rectangle2D area) {
        int a = fabric().endA(link);
        int b = fabric().endB(link);
        double slack = Math.abs(bends[link]) + 1;
        return Math.max(positions.x(a), positions.x(b)) + slack >= area.getMinX()
                && Math.min(positions.x(a), positions.x(b)) - slack <= area.getMaxX()
                && Math.max(positions.y(a), positions.y(b)) + slack >= area.getMinY()
                && Math.min(positions.y(a), positions.y(b)) - slack <= area.getMaxY();
    }

    /** The nearest of the {@code drawn} links that passes within {@code reach} of a point. */
    public OptionalInt linkNear(double x, double y, double reach, IntPredicate drawn) {
        Rectangle2D area = new Rectangle2D.Double(x - reach, y - reach, 2 * reach, 2 * reach);
        return IntStream.range(0, bends.length)
                .filter(link -> drawn.test(link) && linkMayCross(link, area))
                .mapToObj(link -> Map.entry(link, distance(curve(link), x, y)))
                .filter(candidate -> candidate.getValue() <= reach)
                .min(Map.Entry.comparingByValue())
                .map(nearest -> OptionalInt.of(nearest.getKey()))
                .orElse(OptionalInt.empty());
    }

    /** The bundle whose bar passes within {@code reach} of a point. */
    public Optional<Bundle> bundleNear(Point2D point, double reach) {
        return bundles.stream()
                .filter(bundle -> bundle.bar().ptSegDist(point) <= reach)
                .findFirst();
    }

    /** The topmost note at a point. */
    public Optional<NoteBox> noteAt(Point2D point, double slack) {
        return notes.stream().filter(note -> note.isAt(point, slack)).reduce((below, above) -> above);
    }

    public List<String> idsOf(IntStream elements) {
        return elements.mapToObj(element -> fabric().element(element).id()).toList();
    }

    public List<String> linkIdsOf(IntStream links) {
        return links.mapToObj(link -> fabric().link(link).id()).toList();
    }

    private static double distance(Shape curve, double x, double y) {
        double nearest = Double.MAX_VALUE;
        double[] from = new double[6];
        double[] to = new double[6];
        for (PathIterator path = curve.getPathIterator(null, 0.5); !path.isDone(); path.next()) {
            if (path.currentSegment(to) == PathIterator.SEG_LINETO) {
                nearest = Math.min(nearest, Line2D.ptSegDist(from[0], from[1], to[0], to[1], x, y));
            }
            System.arraycopy(to, 0, from, 0, 2);
        }
        return nearest;
    }

    /** An element that only a hand edit brings into this view has no place in its block's plan, and goes below. */
    private void placeStrays() {
        if (!view.elements().allMatch(positions::has)) {
            Rectangle2D taken = positions.around(positions.elements(), PITCH / 2);
            new Arranger(view)
                    .arrange(element -> !positions.has(element))
                    .content()
                    .placeAt(taken.getMinX(), taken.getMaxY() + PITCH, positions::put);
        }
    }

    /** The box around everything that is drawn. */
    private Rectangle2D measureBounds() {
        return Stream.of(
                        Stream.of(positions.around(
                                        positions.elements(),
                                        PITCH * (fabric().rings().isEmpty() ? 0.6 : 0.75)))
                                .filter(box -> !box.isEmpty()),
                        frames.roots().stream().map(Frame::bounds),
                        bundles.stream().map(Bundle::bounds),
                        notes.stream().map(NoteBox::bounds),
                        separateLinks.stream()
                                .filter(link -> Math.abs(bends[link]) > PITCH / 2)
                                .mapToObj(link -> curve(link).getBounds2D()))
                .flatMap(boxes -> boxes)
                .reduce(Rectangle2D::createUnion)
                .orElseGet(Rectangle2D.Double::new);
    }
}
