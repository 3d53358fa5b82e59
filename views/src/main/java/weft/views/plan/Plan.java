package weft.views.plan;

import java.awt.geom.Point2D;
import java.awt.geom.Rectangle2D;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import weft.core.text.NaturalOrder;
import weft.fabric.Fabric;
import weft.fabric.Targets;
import weft.studies.Overlay;
import weft.studies.Tone;

/**
 * Labelled boxes, in canvas units.
 *
 * @param caption what they come to or, where there are none, why not
 */
public record Plan(CanvasView view, List<Box> boxes, List<Overlay.Key> legend, String caption) {
    /** The height of the strip that names a box with contents. */
    public static final double HEADER = 26;

    private static final double GAP = 30;
    private static final double ASPECT = 1.8;

    /**
     * A rack, a device or a port.
     *
     * @param targets the elements or the link that it stands for, numbered as in {@link Targets}
     */
    public record Box(
            Rectangle2D area, String label, String tip, Tone tone, int[] targets, Optional<Contents> contents) {
        public List<String> ids(Fabric fabric) {
            return Arrays.stream(targets)
                    .mapToObj(target -> Targets.idOf(fabric, target))
                    .toList();
        }

        /** None while they would be too small to see at {@code scale}. */
        public List<Box> inside(double scale) {
            return contents.filter(all -> all.showAt(scale))
                    .map(all -> all.boxes().get())
                    .orElse(List.of());
        }
    }

    /**
     * What is in a box. A large cluster has a hundred thousand ports, so they are made only once they can be seen.
     *
     * @param side that of the smallest of them
     * @param share how full the box is, which stands for them from afar
     */
    public record Contents(Supplier<List<Box>> boxes, double side, double share) {
        private static final double LEAST_PIXELS = 2.5;

        public boolean showAt(double scale) {
            return side * scale >= LEAST_PIXELS;
        }
    }

    public Rectangle2D bounds() {
        return boxes.stream().map(Box::area).reduce(Rectangle2D::createUnion).orElseGet(Rectangle2D.Double::new);
    }

    /** The innermost box that can be seen at a point. */
    public Optional<Box> at(Point2D point, double scale) {
        return boxes.stream()
                .filter(box -> box.area().contains(point))
                .findFirst()
                .map(outer -> outer.inside(scale).stream()
                        .filter(box -> box.area().contains(point))
                        .findFirst()
                        .orElse(outer));
    }

    /** Around the boxes that hold any of {@code ids}. */
    public Optional<Rectangle2D> around(Fabric fabric, Set<String> ids) {
        return boxes.stream()
                .filter(box -> !Collections.disjoint(ids, box.ids(fabric)))
                .map(Box::area)
                .reduce(Rectangle2D::createUnion);
    }

    /**
     * The top left corner of each of {@code count} cells, which together have about the shape of the canvas. Wide cells fill columns
     * and tall ones rows, so that a few neighbours can be read together.
     */
    static IntFunction<Point2D> grid(int count, double width, double height) {
        double across = width + GAP;
        double down = height + GAP;
        int columns = (int) Math.max(1, Math.round(Math.sqrt(count * ASPECT * down / across)));
        int rows = Math.max(1, (count + columns - 1) / columns);
        return cell -> width > height
                ? new Point2D.Double(Math.floorDiv(cell, rows) * across, cell % rows * down)
                : new Point2D.Double(cell % columns * across, Math.floorDiv(cell, columns) * down);
    }

    /** The numbers of the elements in each rack, in the natural order of the racks' names. */
    static SortedMap<String, List<Integer>> racksOf(Fabric fabric) {
        return IntStream.range(0, fabric.elements().size())
                .filter(element -> !fabric.element(element).rack().isEmpty())
                .boxed()
                .collect(Collectors.groupingBy(
                        element -> fabric.element(element).rack(),
                        () -> new TreeMap<>(NaturalOrder::compare),
                        Collectors.toList()));
    }

    static int[] numbers(List<Integer> elements) {
        return elements.stream().mapToInt(Integer::intValue).toArray();
    }
}
