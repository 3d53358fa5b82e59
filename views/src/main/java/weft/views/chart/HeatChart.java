package weft.views.chart;

import java.awt.BasicStroke;
import java.awt.Paint;
import java.awt.Stroke;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.Stream;
import org.jfree.chart.JFreeChart;
import org.jfree.chart.LegendItemCollection;
import org.jfree.chart.annotations.XYBoxAnnotation;
import org.jfree.chart.axis.AxisLocation;
import org.jfree.chart.plot.XYPlot;
import org.jfree.chart.renderer.LookupPaintScale;
import org.jfree.chart.title.PaintScaleLegend;
import org.jfree.chart.ui.RectangleEdge;
import org.jfree.data.Range;
import weft.core.units.Multiple;
import weft.studies.Plot;
import weft.studies.Tone;
import weft.views.theme.Palette;

/** A grid of shaded cells, with a scale beside it. */
final class HeatChart {
    private static final int SHADES = 24;
    private static final Stroke SEAM = new BasicStroke(0.8f);

    private HeatChart() {}

    static JFreeChart of(Plot.Heat plot, ChartStyle style) {
        Palette palette = style.palette();
        DoubleSummaryStatistics range = Stream.of(plot.values())
                .flatMapToDouble(Arrays::stream)
                .filter(Double::isFinite)
                .summaryStatistics();
        Multiple unit = plot.z().unit().axisMultipleFor(range.getCount() == 0 ? 0 : range.getMax());
        double low = range.getCount() == 0 ? 0 : unit.fromBase(range.getMin());
        double high = range.getMax() > range.getMin() ? unit.fromBase(range.getMax()) : low + 1;
        LookupPaintScale scale = new LookupPaintScale(low, high, palette.ground());
        for (int shade = 0; shade < SHADES; shade++) {
            scale.add(
                    low + (high - low) * shade / SHADES,
                    palette.tint(palette.of(Tone.LEVEL_4), 0.06 + 0.94 * shade / (SHADES - 1)));
        }
        Cells columns = new Cells(plot.x(), plot.xs(), style);
        Cells rows = new Cells(plot.y(), plot.ys(), style);
        XYPlot grid = new XYPlot(null, columns.scale.axis(), rows.scale.axis(), null);
        rows.ranges.forEach((row, height) -> columns.ranges.forEach((column, width) -> {
            double value = plot.values()[row][column];
            if (Double.isFinite(value)) {
                Paint shade = scale.getPaint(unit.fromBase(value));
                // The outline closes the seams that smoothing leaves between cells.
                grid.addAnnotation(
                        new XYBoxAnnotation(
                                width.getLowerBound(),
                                height.getLowerBound(),
                                width.getUpperBound(),
                                height.getUpperBound(),
                                SEAM,
                                shade,
                                shade),
                        false);
            }
        }));
        JFreeChart chart = style.chart(grid, new LegendItemCollection());
        grid.setRangeGridlinesVisible(false);
        PaintScaleLegend legend =
                new PaintScaleLegend(scale, style.numberAxis(plot.z().label(), unit));
        legend.setPosition(RectangleEdge.RIGHT);
        legend.setAxisLocation(AxisLocation.BOTTOM_OR_RIGHT);
        legend.setSubdivisionCount(SHADES);
        legend.setStripWidth(10);
        legend.setMargin(8, 0, 34, 2);
        legend.setBackgroundPaint(palette.ground());
        chart.addSubtitle(legend);
        return chart;
    }

    /** The rows or the columns on a true scale. Each reaches half way to its neighbours. */
    private static final class Cells {
        final Scale scale;

        /** By the index of its value. */
        final Map<Integer, Range> ranges = new LinkedHashMap<>();

        Cells(Plot.Measure measure, double[] values, ChartStyle style) {
            scale = Scale.ofInputs(measure, Arrays.stream(values), style);
            DoubleUnaryOperator along = scale.isLogarithmic() ? Math::log : scale::of;
            DoubleUnaryOperator back = scale.isLogarithmic() ? Math::exp : place -> place;
            double[] places = Arrays.stream(values)
                    .filter(scale::holds)
                    .map(along)
                    .distinct()
                    .sorted()
                    .toArray();
            int last = places.length - 1;
            for (int index = 0; index < values.length; index++) {
                int at = Arrays.binarySearch(places, along.applyAsDouble(values[index]));
                if (at >= 0) {
                    double before = last == 0 ? 1 : places[Math.max(at, 1)] - places[Math.max(at, 1) - 1];
                    double after = at == last ? before : places[at + 1] - places[at];
                    ranges.put(
                            index,
                            new Range(
                                    back.applyAsDouble(places[at] - before / 2),
                                    back.applyAsDouble(places[at] + after / 2)));
                }
            }
            scale.axis()
                    .setRange(ranges.values().stream().reduce(Range::combine).orElseThrow());
        }
    }
}
