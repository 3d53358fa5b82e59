package weft.views.layout;

import java.awt.geom.Rectangle2D;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** The centre of each element that is shown, with an index for finding those near a point. */
public final class Positions {
    private static final int NONE = -1;

    /** Looking into one cell takes about as long as testing this many elements. */
    private static final int CELL_COST = 20;

    private final double[] xs;
    private final double[] ys;
    private final BitSet placed = new BitSet();
    private final Map<Long, List<Integer>> cells = new HashMap<>();

    Positions(int elements) {
        xs = new double[elements];
        ys = new double[elements];
    }

    /** Places an element, unless it has a place already. */
    void put(int element, double x, double y) {
        if (!placed.get(element)) {
            placed.set(element);
            xs[element] = x;
            ys[element] = y;
            cells.computeIfAbsent(cell(column(x), column(y)), key -> new ArrayList<>(1))
                    .add(element);
        }
    }

    public boolean has(int element) {
        return placed.get(element);
    }

    public IntStream elements() {
        return placed.stream();
    }

    public double x(int element) {
        return xs[element];
    }

    public double y(int element) {
        return ys[element];
    }

    /** The nearest element whose centre is within {@code reach} on both axes. */
    public OptionalInt near(double x, double y, double reach) {
        int best = NONE;
        double bestDistance = reach;
        for (int column = column(x - reach); column <= column(x + reach); column++) {
            for (int row = column(y - reach); row <= column(y + reach); row++) {
                for (int element : cells.getOrDefault(cell(column, row), List.of())) {
                    double distance = Math.max(Math.abs(xs[element] - x), Math.abs(ys[element] - y));
                    if (distance <= bestDistance) {
                        best = element;
                        bestDistance = distance;
                    }
                }
            }
        }
        return best == NONE ? OptionalInt.empty() : OptionalInt.of(best);
    }

    /** Those whose centres lie in {@code area}, in the order of their numbers. */
    public IntStream within(Rectangle2D area) {
        IntPredicate isInside = element -> area.contains(xs[element], ys[element]);
        if ((area.getWidth() / Layout.PITCH + 2) * (area.getHeight() / Layout.PITCH + 2) * CELL_COST > xs.length) {
            return placed.stream().filter(isInside);
        }
        return IntStream.rangeClosed(column(area.getMinX()), column(area.getMaxX()))
                .flatMap(column -> IntStream.rangeClosed(column(area.getMinY()), column(area.getMaxY()))
                        .flatMap(row -> cells.getOrDefault(cell(column, row), List.of()).stream()
                                .mapToInt(Integer::intValue)))
                .filter(isInside)
                .sorted();
    }

    /** The box around the centres of {@code elements}, grown by {@code margin}. */
    public Rectangle2D around(IntStream elements, double margin) {
        int[] chosen = elements.toArray();
        if (chosen.length == 0) {
            return new Rectangle2D.Double(0, 0, 0, 0);
        }
        Rectangle2D box = new Rectangle2D.Double(xs[chosen[0]], ys[chosen[0]], 0, 0);
        Arrays.stream(chosen).forEach(element -> box.add(xs[element], ys[element]));
        return new Rectangle2D.Double(
                box.getX() - margin, box.getY() - margin, box.getWidth() + 2 * margin, box.getHeight() + 2 * margin);
    }

    private static int column(double coordinate) {
        return (int) Math.floor(coordinate / Layout.PITCH);
    }

    /** The odd multiplier keeps a grid's cells from colliding in {@link Long#hashCode}. */
    private static long cell(int column, int row) {
        return column * 1_000_003L + row;
    }
}
