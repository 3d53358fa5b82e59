package weft.views.layout;

import java.awt.geom.Point2D;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import weft.project.Drawing;

/** A shape to put some elements in, about where they are. None of them ends up on another. */
public enum Alignment {
    ROW("In a row"),
    COLUMN("In a column"),
    EVEN_ROW("In a row, evenly spaced"),
    EVEN_COLUMN("In a column, evenly spaced"),
    GRID("In a grid"),
    CIRCLE("In a circle");

    private final String label;

    Alignment(String label) {
        this.label = label;
    }

    public String label() {
        return label;
    }

    /** New places for elements that stand at {@code places}. A grid and a circle take them in the map's order. */
    public Map<String, Drawing.Position> apply(Map<String, Drawing.Position> places) {
        Iterator<Point2D> aligned = apply(places.values().stream()
                        .<Point2D>map(at -> new Point2D.Double(at.x(), at.y()))
                        .toList())
                .iterator();
        Map<String, Drawing.Position> moved = new HashMap<>();
        places.keySet().forEach(id -> {
            Point2D to = aligned.next();
            moved.put(id, new Drawing.Position(Math.rint(to.getX()), Math.rint(to.getY())));
        });
        return moved;
    }

    private List<Point2D> apply(List<Point2D> points) {
        double x =
                Grid.snap(points.stream().mapToDouble(Point2D::getX).average().orElse(0));
        double y =
                Grid.snap(points.stream().mapToDouble(Point2D::getY).average().orElse(0));
        int[] all = IntStream.range(0, points.size()).toArray();
        return switch (this) {
            case ROW, EVEN_ROW ->
                Arrays.stream(along(points, Point2D::getX, this == EVEN_ROW))
                        .<Point2D>mapToObj(at -> new Point2D.Double(at, y))
                        .toList();
            case COLUMN, EVEN_COLUMN ->
                Arrays.stream(along(points, Point2D::getY, this == EVEN_COLUMN))
                        .<Point2D>mapToObj(at -> new Point2D.Double(x, at))
                        .toList();
            case GRID -> centred(Tile.grid(all, (int) Math.ceil(Math.sqrt(all.length)), Layout.PITCH), x, y);
            case CIRCLE -> centred(Tile.circle(all), x, y);
        };
    }

    /** Keeps their order on one axis. */
    private static double[] along(List<Point2D> points, ToDoubleFunction<Point2D> axis, boolean evenly) {
        double[] places = points.stream().mapToDouble(axis).toArray();
        DoubleSummaryStatistics span = Arrays.stream(places).summaryStatistics();
        double step =
                Math.max(Layout.PITCH, evenly ? (span.getMax() - span.getMin()) / Math.max(1, places.length - 1) : 0);
        double next = span.getMin();
        for (int i : IntStream.range(0, places.length)
                .boxed()
                .sorted(Comparator.comparingDouble(index -> places[index]))
                .toList()) {
            places[i] = evenly ? next : Math.max(next, places[i]);
            next = places[i] + step;
        }
        return places;
    }

    private static List<Point2D> centred(Tile tile, double x, double y) {
        List<Point2D> places = new ArrayList<>();
        tile.content()
                .placeAt(
                        x - tile.width() / 2,
                        y - tile.height() / 2,
                        (element, atX, atY) -> places.add(new Point2D.Double(atX, atY)));
        return places;
    }
}
