package weft.views.chart;

import org.jfree.chart.JFreeChart;
import org.jfree.chart.axis.NumberTickUnit;
import org.jfree.chart.axis.SymbolAxis;
import org.jfree.chart.plot.XYPlot;
import weft.core.units.Unit;
import weft.studies.Plot;

/** Spans of time in lanes, one above another. */
final class LanesChart {
    private static final double MOST_NAMES = 6;

    private LanesChart() {}

    static JFreeChart of(Plot.Lanes plot, ChartStyle style) {
        Scale time = plot.axis() == Plot.TimeAxis.LOGARITHMIC
                ? logarithmic(plot, style)
                : new Scale(style.timeAxis(plot), Charts.timeUnit(plot));
        SymbolAxis names =
                style.rowAxis(plot.lanes().stream().map(Plot.Lane::label).toList());
        names.setTickUnit(new NumberTickUnit(Math.ceil(plot.lanes().size() / MOST_NAMES)));
        XYPlot chart = new XYPlot(null, time.axis(), names, null);
        names.setRange(-0.5, plot.lanes().size() - 0.5);
        for (int lane = 0; lane < plot.lanes().size(); lane++) {
            chart.addAnnotation(new LaneAnnotation(plot.lanes().get(lane), lane, time.multiple(), style.palette()));
        }
        JFreeChart result = style.chart(chart, style.legend(plot.legend().stream()));
        chart.setRangeGridlinesVisible(false);
        return result;
    }

    /** It begins a decade before the first span ends, and what starts earlier comes in from its edge. */
    private static Scale logarithmic(Plot.Lanes plot, ChartStyle style) {
        double firstEnd = plot.lanes().stream()
                .flatMap(lane -> lane.spans().stream())
                .mapToDouble(Plot.Span::end)
                .min()
                .orElseThrow();
        Plot.Measure measure = new Plot.Measure("Time since the start, on a logarithmic scale", Unit.SECONDS);
        return Scale.logarithmic(measure, new double[] {firstEnd / 10, plot.duration()}, style);
    }
}
