package weft.views.chart;

import java.awt.BasicStroke;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import org.jfree.chart.JFreeChart;
import org.jfree.chart.LegendItemCollection;
import org.jfree.chart.axis.NumberAxis;
import org.jfree.chart.plot.SeriesRenderingOrder;
import org.jfree.chart.plot.XYPlot;
import org.jfree.chart.renderer.xy.XYStepRenderer;
import org.jfree.data.xy.DefaultXYDataset;
import weft.core.units.Multiple;
import weft.core.units.Unit;
import weft.studies.Plot;
import weft.studies.Tone;

/** Amounts over time, as steps. */
final class SeriesChart {
    private static final BasicStroke DASHED =
            new BasicStroke(1.4f, BasicStroke.CAP_BUTT, BasicStroke.JOIN_MITER, 1, new float[] {4, 4}, 0);

    private SeriesChart() {}

    static JFreeChart of(Plot.Series plot, ChartStyle style) {
        Multiple timeUnit = Charts.timeUnit(plot);
        DoubleSummaryStatistics range = plot.lines().stream()
                .flatMapToDouble(line -> Arrays.stream(line.values()))
                .filter(value -> Double.isFinite(value) && (value > 0 || !plot.isLogarithmic()))
                .summaryStatistics();
        boolean isLogarithmic = plot.isLogarithmic() && range.getCount() > 0;
        Scale amounts = isLogarithmic
                ? Scale.logarithmic(plot.measure(), new double[] {range.getMin(), range.getMax()}, style)
                : linear(plot.measure(), range, style);
        DefaultXYDataset data = new DefaultXYDataset();
        XYStepRenderer renderer = new XYStepRenderer();
        LegendItemCollection legend = new LegendItemCollection();
        for (Plot.Line line : plot.lines()) {
            int index = data.getSeriesCount();
            int last = line.times().length - 1;
            // The last value is repeated at the end of the timeline, so that its step is drawn.
            double[] xs = new double[last < 0 ? 0 : last + 2];
            double[] ys = new double[xs.length];
            for (int i = 0; i < xs.length; i++) {
                double value = line.values()[Math.min(i, last)];
                xs[i] = timeUnit.fromBase(i > last ? plot.duration() : line.times()[i]);
                ys[i] = amounts.of(isLogarithmic ? Math.max(value, range.getMin()) : value);
            }
            data.addSeries(index, new double[][] {xs, ys});
            renderer.setSeriesPaint(index, style.palette().of(line.tone()));
            // Shares often stay level for long, where one line would hide another.
            boolean isDashed = plot.lines().size() > 2
                    && plot.measure().unit() == Unit.RATIO
                    && index % 2 == 1
                    && index < plot.lines().size() - 1;
            renderer.setSeriesStroke(index, isDashed ? DASHED : new BasicStroke(1.4f));
            if (plot.lines().size() > 1) {
                legend.add(ChartStyle.stroke(line.label(), style.palette().of(line.tone())));
            }
        }

        XYPlot chart = new XYPlot(data, style.timeAxis(plot), amounts.axis(), renderer);
        // The first line is drawn on top, unless it is only what the others are compared with.
        if (plot.lines().stream().limit(1).anyMatch(line -> line.tone() == Tone.BASELINE)) {
            chart.setSeriesRenderingOrder(SeriesRenderingOrder.FORWARD);
        }
        return style.chart(chart, legend);
    }

    /** From zero, but for shares that stay near the whole, whose dips could then not be seen. */
    private static Scale linear(Plot.Measure measure, DoubleSummaryStatistics range, ChartStyle style) {
        Multiple unit =
                measure.unit().multipleFor(range.getCount() == 0 ? 0 : Math.max(range.getMax(), -range.getMin()));
        NumberAxis axis = style.numberAxis(measure.label(), unit);
        axis.setAutoRangeIncludesZero(measure.unit() != Unit.RATIO || range.getMin() < 0.5);
        return new Scale(axis, unit);
    }
}
