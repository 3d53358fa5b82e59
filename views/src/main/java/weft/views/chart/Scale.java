package weft.views.chart;

import java.util.Arrays;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.jfree.chart.axis.NumberAxis;
import org.jfree.chart.axis.ValueAxis;
import weft.core.units.Multiple;
import weft.core.units.Unit;
import weft.studies.Plot;

/**
 * A true axis for some values: linear or logarithmic, whichever suits them.
 *
 * @param multiple what the axis counts in
 */
record Scale(ValueAxis axis, Multiple multiple) {
    /** Values that are tried, and span less than this factor, are on a linear scale. */
    private static final double WIDE_INPUTS = 10;

    /** Results are compared by their heights, so they are on a linear scale until the least would vanish. */
    private static final double WIDE_RESULTS = 300;

    private static final Multiple BASE = Unit.NUMBER.multipleFor(1);

    /** For the values that were tried. It is the scale on which they are the more evenly spread. */
    static Scale ofInputs(Plot.Measure measure, DoubleStream values, ChartStyle style) {
        double[] all = values.distinct().sorted().toArray();
        double[] positive = Arrays.stream(all).filter(value -> value > 0).toArray();
        boolean hasZero = positive.length < all.length;
        boolean isLogarithmic = all[0] >= 0
                && spans(positive, hasZero ? WIDE_RESULTS : WIDE_INPUTS)
                && widestGap(Arrays.stream(positive).map(Math::log).toArray()) < widestGap(all);
        if (!isLogarithmic) {
            return linear(measure, all, style);
        }
        String label = measure.label() + (hasZero ? ", without 0" : "");
        return logarithmic(new Plot.Measure(label, measure.unit()), positive, style);
    }

    static Scale ofResults(Plot.Measure measure, DoubleStream values, ChartStyle style) {
        double[] all = values.sorted().toArray();
        boolean isAmount = measure.unit() != Unit.RATIO && measure.unit() != Unit.BUS_BANDWIDTH;
        return isAmount && spans(all, WIDE_RESULTS) ? logarithmic(measure, all, style) : linear(measure, all, style);
    }

    /** {@code values} are above zero, and in ascending order. */
    static Scale logarithmic(Plot.Measure measure, double[] values, ChartStyle style) {
        boolean areCounts = Arrays.stream(values).allMatch(value -> value == Long.highestOneBit((long) value));
        boolean isBinary = measure.unit() == Unit.BYTES
                || measure.unit() == Unit.GPUS
                || (measure.unit() == Unit.NUMBER && areCounts);
        return new Scale(
                style.axis(new LogarithmicAxis(measure, values[0], values[values.length - 1], isBinary)), BASE);
    }

    static Scale linear(Plot.Measure measure, double[] values, ChartStyle style) {
        Multiple multiple = measure.unit()
                .axisMultipleFor(Arrays.stream(values).map(Math::abs).max().orElse(1));
        boolean isWhole = Arrays.stream(values).distinct().count() > 1
                && Arrays.stream(values).map(multiple::fromBase).allMatch(value -> value == Math.rint(value));
        NumberAxis axis = style.axis(new AmountAxis(ChartStyle.labelled(measure.label(), multiple), isWhole));
        // Cut off, the axis would make a small gap between bandwidths look large.
        axis.setAutoRangeIncludesZero(measure.unit() == Unit.BUS_BANDWIDTH);
        return new Scale(axis, multiple);
    }

    boolean isLogarithmic() {
        return axis instanceof LogarithmicAxis;
    }

    /** Whether {@code value} has a place on it. */
    boolean holds(double value) {
        return Double.isFinite(value) && (value > 0 || !isLogarithmic());
    }

    /** A value in base units, as the axis counts it. */
    double of(double value) {
        return multiple.fromBase(value);
    }

    private static boolean spans(double[] ascending, double factor) {
        return ascending.length > 1 && ascending[0] > 0 && ascending[ascending.length - 1] >= factor * ascending[0];
    }

    /** As a share of the whole. */
    private static double widestGap(double[] ascending) {
        return IntStream.range(1, ascending.length)
                        .mapToDouble(i -> ascending[i] - ascending[i - 1])
                        .max()
                        .orElseThrow()
                / (ascending[ascending.length - 1] - ascending[0]);
    }
}
