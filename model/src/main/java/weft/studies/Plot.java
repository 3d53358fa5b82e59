package weft.studies;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleFunction;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.math3.stat.StatUtils;
import weft.core.parameter.Settings;
import weft.core.units.Unit;

/** A picture of a result, as data. */
public sealed interface Plot {

    String key();

    String title();

    /** As it is while the time cursor is at {@code time}. */
    default Plot frozenAt(double time) {
        return this;
    }

    /** What an axis measures. */
    record Measure(String label, Unit unit) {}

    /** A plot along time, from 0. */
    sealed interface Timed extends Plot {
        double duration();

        /** The moment most worth showing. */
        double peakTime();

        /** Whether the result's colourings change with time, so that a cursor on it shows something. */
        default boolean hasCursor() {
            return true;
        }
    }

    /** What happens when, in lanes that run side by side. */
    record Lanes(String key, String title, double duration, List<Lane> lanes, List<Overlay.Key> legend, TimeAxis axis)
            implements Timed {
        @Override
        public boolean hasCursor() {
            return axis == TimeAxis.WITH_CURSOR;
        }

        @Override
        public double peakTime() {
            return duration / 2;
        }
    }

    /** How lanes are laid along time. Only a linear axis can have a cursor. */
    enum TimeAxis {
        WITH_CURSOR,
        LINEAR,
        LOGARITHMIC
    }

    /** Its spans are in order, and do not overlap. */
    record Lane(String label, List<Span> spans) {}

    /** One with a {@code handle} stands for a setting, and the user can move it or either of its ends. */
    record Span(String label, double start, double end, Tone tone, Optional<Handle> handle) {
        public Span(String label, double start, double end, Tone tone) {
            this(label, start, end, tone, Optional.empty());
        }
    }

    /** How a span is edited. */
    @FunctionalInterface
    interface Handle {
        /** The settings that put its span between these times, or as near as it can be. */
        Settings moveTo(double start, double end);
    }

    /**
     * Shares of a whole over time, stacked in order. Each value holds from its time until the next.
     *
     * @param times in seconds, ascending from 0
     * @param remainder what the layers leave of the whole
     */
    record Timeline(
            String key,
            String title,
            String measure,
            double duration,
            double[] times,
            List<Layer> layers,
            String remainder)
            implements Timed {

        /** The sum of the lowest {@code count} layers at each time. */
        public double[] stacked(int count) {
            double[] sums = new double[times.length];
            layers.stream().limit(count).forEach(layer -> Arrays.setAll(sums, i -> sums[i] + layer.values()[i]));
            return sums;
        }

        /** When the stack, and then its lowest layer, is at its highest. */
        @Override
        public double peakTime() {
            double[] top = stacked(layers.size());
            double[] lowest = layers.get(0).values();
            // Layers that trade GPUs give sums that differ only by rounding.
            return times[
                    IntStream.range(0, top.length)
                            .reduce(
                                    0,
                                    (best, i) -> (Math.abs(top[i] - top[best]) < 1e-12
                                                    ? lowest[i] > lowest[best]
                                                    : top[i] > top[best])
                                            ? i
                                            : best)];
        }
    }

    /** Amounts over time, as lines. Each value holds from its time until the next. */
    record Series(String key, String title, Measure measure, double duration, List<Line> lines, boolean isLogarithmic)
            implements Timed {
        /** When the first line is at its highest. */
        @Override
        public double peakTime() {
            Line first = lines.get(0);
            return IntStream.range(0, first.times().length)
                    .reduce((best, i) -> first.values()[i] > first.values()[best] ? i : best)
                    .stream()
                    .mapToDouble(i -> first.times()[i])
                    .findFirst()
                    .orElse(0);
        }
    }

    /** A few thousand points at most. */
    record Line(String label, Tone tone, double[] times, double[] values) {}

    /** An amount over a grid. {@code values} is by row, then column, and is not a number where there is none. */
    record Heat(String key, String title, Measure x, Measure y, Measure z, double[] xs, double[] ys, double[][] values)
            implements Plot {}

    /**
     * Labelled rectangles on two axes: a floor plan, a rack's elevation or a matrix.
     *
     * @param note what a reader needs beside the title; may be empty
     * @param aspect how many times as wide as tall it must be drawn
     * @param tiles later ones cover earlier ones
     * @param legend of which only the keys that some tile has are shown
     */
    record Tiles(
            String key,
            String title,
            String note,
            Ruler x,
            Ruler y,
            double aspect,
            List<Tile> tiles,
            List<Overlay.Key> legend)
            implements Plot {}

    /** An axis of tiles. {@code names} are those of its whole numbers, from 0; a true scale has none. */
    record Ruler(String label, double from, double to, List<String> names) {
        public static Ruler of(String label, List<String> names) {
            return new Ruler(label, -0.5, names.size() - 0.5, names);
        }

        public double length() {
            return to - from;
        }
    }

    /** {@code x} and {@code y} are its least. */
    record Tile(String label, double x, double y, double width, double height, Tone tone) {}

    /** A plot of the moment that the time cursor is at. A report shows the timeline's peak. */
    record AtCursor(String key, String title, DoubleFunction<Plot> at) implements Plot {
        @Override
        public Plot frozenAt(double time) {
            return at.apply(time);
        }
    }

    /** Labelled points, joined in order, on two true scales. The {@code others} stand behind them, and are numbered after them. */
    record Scatter(String key, String title, Measure x, Measure y, List<Mark> marks, List<Mark> others)
            implements Plot {
        public List<Mark> all() {
            return Stream.concat(marks.stream(), others.stream()).toList();
        }
    }

    record Mark(String label, double x, double y) {}

    record Layer(String label, Tone tone, double[] values) {}

    /**
     * Values against values of something else.
     *
     * @param current the x that the settings have now
     */
    record Curves(String key, String title, Measure x, Measure y, double current, List<Curve> curves) implements Plot {}

    /** The first curve of a plot is the one that a pinned result is compared by. */
    record Curve(String label, Tone tone, List<Point> points) {
        private static final int SMOOTH = 64;

        /** Enough points of a formula to look smooth, spread evenly on a logarithmic scale. */
        public static Curve sampling(String label, Tone tone, double from, double to, DoubleUnaryOperator formula) {
            return new Curve(
                    label,
                    tone,
                    IntStream.rangeClosed(0, SMOOTH)
                            .mapToDouble(
                                    step -> step == SMOOTH ? to : from * Math.pow(to / from, (double) step / SMOOTH))
                            .mapToObj(x -> new Point(x, formula.applyAsDouble(x)))
                            .toList());
        }
    }

    /** One that {@code isRejected} cannot be built or misses a limit, and is drawn crossed out. */
    record Point(double x, double y, Optional<Figure.Band> band, boolean isRejected) {
        public Point(double x, double y, Optional<Figure.Band> band) {
            this(x, y, band, false);
        }

        public Point(double x, double y) {
            this(x, y, Optional.empty());
        }

        /** The mean of one sample from each run, with their band. */
        public static Point meanOf(double x, double[] samples) {
            return new Point(
                    x,
                    StatUtils.mean(samples),
                    samples.length > 1 ? Optional.of(Figure.Band.of(samples)) : Optional.empty());
        }
    }

    /** Named changes, as shares, that are known only to within a range. */
    record Spreads(String key, String title, Measure measure, List<Spread> spreads) implements Plot {}

    record Spread(String label, double low, double middle, double high) {}

    /** Named amounts, in the order given. */
    record Bars(String key, String title, Measure measure, List<Bar> bars) implements Plot {}

    /** A bar for each of several wholes, in parts. Parts of one label have one tone. */
    record Stacks(String key, String title, Measure measure, List<Stack> stacks) implements Plot {}

    /** Its parts lie end to end. */
    record Stack(String label, List<Bar> parts) {
        public double total() {
            return parts.stream().mapToDouble(Bar::value).sum();
        }
    }

    /** It runs from {@code start} by {@code value}, so that a row of them can make a waterfall. */
    record Bar(String label, double start, double value, Tone tone) {
        public Bar(String label, double value, Tone tone) {
            this(label, 0, value, tone);
        }
    }
}
