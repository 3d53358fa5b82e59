package weft.views.chart;

import java.awt.FontMetrics;
import java.awt.Graphics2D;
import java.awt.geom.Rectangle2D;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.BiPredicate;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.math3.util.FastMath;
import org.jfree.chart.axis.AxisState;
import org.jfree.chart.axis.LogAxis;
import org.jfree.chart.axis.NumberTick;
import org.jfree.chart.ui.RectangleEdge;
import org.jfree.chart.ui.TextAnchor;
import weft.core.units.Multiple;
import weft.core.units.Unit;
import weft.studies.Plot;

/** A logarithmic scale in base units. Each tick carries its own unit, as in 10 ns, 1 µs and 100 µs. */
final class LogarithmicAxis extends LogAxis {
    private static final double MARGIN = 0.04;
    private static final double LABEL_GAP = 8;
    private static final int FEWEST_TICKS = 3;

    private final Unit unit;

    /** Sets of ticks, from the finest to the coarsest. */
    private final List<Spacing> spacings;

    /** Ticks at each of {@code digits}, times each power of {@code base}, times each multiple of the unit. */
    private record Spacing(double base, List<Integer> digits) {
        static Spacing powersOf(double base) {
            return new Spacing(base, List.of(1));
        }
    }

    /** {@code isBinary} puts the ticks at powers of two. */
    LogarithmicAxis(Plot.Measure measure, double least, double most, boolean isBinary) {
        super(measure.label() + (measure.unit() == Unit.GPUS ? " (GPUs)" : ""));
        this.unit = measure.unit();
        this.spacings = isBinary
                ? DoubleStream.of(2, 4, 32, 1024).mapToObj(Spacing::powersOf).toList()
                : Stream.concat(
                                Stream.of(new Spacing(10, List.of(1, 2, 5))),
                                DoubleStream.of(10, 1000).mapToObj(Spacing::powersOf))
                        .toList();
        setSmallestValue(Double.MIN_NORMAL);
        // A line at the very end would be hidden by the frame, and less than a decade may hold no tick.
        double margin = Math.max(Math.pow(most / least, MARGIN), Math.sqrt(10 * least / most));
        setRange(least / margin, most * margin);
    }

    /** As many ticks as have room for their labels. */
    @Override
    public List<NumberTick> refreshTicks(Graphics2D graphics, AxisState state, Rectangle2D area, RectangleEdge edge) {
        boolean isLevel = RectangleEdge.isTopOrBottom(edge);
        FontMetrics font = graphics.getFontMetrics(getTickLabelFont());
        DoubleUnaryOperator room = value -> isLevel ? font.stringWidth(textOf(value)) + LABEL_GAP : font.getHeight();
        BiPredicate<Double, Double> areApart =
                (one, next) -> Math.abs(valueToJava2D(next, area, edge) - valueToJava2D(one, area, edge))
                        >= (room.applyAsDouble(one) + room.applyAsDouble(next)) / 2;
        // A regular set of ticks reads best, so a set is thinned only if none fits whole.
        Stream<List<Double>> whole =
                spacings.stream().map(this::valuesAt).filter(values -> values.size() >= FEWEST_TICKS);
        List<Double> plain = valuesAt(spacings.get(1));
        Stream<List<Double>> thinned = IntStream.rangeClosed(1, plain.size())
                .mapToObj(stride -> IntStream.iterate(0, i -> i < plain.size(), i -> i + stride)
                        .mapToObj(plain::get)
                        .toList());
        TextAnchor anchor = isLevel ? TextAnchor.TOP_CENTER : TextAnchor.CENTER_RIGHT;
        return Stream.concat(whole, thinned)
                .filter(values -> IntStream.range(1, values.size())
                        .allMatch(i -> areApart.test(values.get(i - 1), values.get(i))))
                .findFirst()
                .orElse(List.of())
                .stream()
                .map(value -> new NumberTick(value, textOf(value), anchor, TextAnchor.CENTER, 0))
                .toList();
    }

    private List<Double> valuesAt(Spacing spacing) {
        SortedSet<Double> values = new TreeSet<>();
        for (Multiple multiple : unit.multiples()) {
            double size = multiple.size().doubleValue();
            int first = (int) Math.floor(FastMath.log(spacing.base(), getLowerBound() / size));
            int last = (int) Math.ceil(FastMath.log(spacing.base(), getUpperBound() / size));
            for (int power = first; power <= last; power++) {
                for (int digit : spacing.digits()) {
                    double value = multiple.toBase(BigDecimal.valueOf(spacing.base())
                            .pow(power, MathContext.DECIMAL64)
                            .multiply(BigDecimal.valueOf(digit)));
                    // 50 s is too near to 1 min to be a tick of its own.
                    if (getRange().contains(value)
                            && unit.multipleFor(value).equals(multiple)
                            && unit.multipleFor(1.5 * value).equals(multiple)) {
                        values.add(value);
                    }
                }
            }
        }
        return List.copyOf(values);
    }

    private String textOf(double value) {
        return unit == Unit.RATIO
                ? unit.exact(value)
                : unit == Unit.GPUS
                        ? Unit.NUMBER.format(value)
                        : unit.brief(value).replaceFirst("\\.00$", "");
    }
}
