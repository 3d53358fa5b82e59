package weft.views.chart;

import java.awt.geom.Ellipse2D;
import java.util.List;
import org.jfree.chart.JFreeChart;
import org.jfree.chart.LegendItemCollection;
import org.jfree.chart.axis.ValueAxis;
import org.jfree.chart.plot.XYPlot;
import org.jfree.chart.renderer.xy.XYLineAndShapeRenderer;
import org.jfree.chart.ui.RectangleInsets;
import org.jfree.data.xy.XYSeries;
import org.jfree.data.xy.XYSeriesCollection;
import weft.studies.Plot;
import weft.studies.Tone;

/** Labelled points, joined in order. */
final class ScatterChart {
    private ScatterChart() {}

    static JFreeChart of(Plot.Scatter plot, ChartStyle style) {
        Scale x = Scale.ofResults(plot.x(), plot.marks().stream().mapToDouble(Plot.Mark::x), style);
        Scale y = Scale.ofResults(plot.y(), plot.marks().stream().mapToDouble(Plot.Mark::y), style);
        XYSeries series = new XYSeries(0, false);
        plot.marks().forEach(mark -> series.add(x.of(mark.x()), y.of(mark.y())));
        XYLineAndShapeRenderer renderer = new XYLineAndShapeRenderer(true, true);
        renderer.setSeriesPaint(0, style.palette().of(Tone.GOOD));
        renderer.setSeriesShape(0, new Ellipse2D.Double(-5, -5, 10, 10));
        renderer.setDefaultItemLabelGenerator(
                (data, line, item) -> plot.marks().get(item).label());
        renderer.setDefaultItemLabelsVisible(true);
        renderer.setDefaultItemLabelFont(Charts.FONT);
        renderer.setDefaultItemLabelPaint(style.palette().ink());
        renderer.setItemLabelInsets(new RectangleInsets(6, 6, 6, 6));
        for (ValueAxis axis : List.of(x.axis(), y.axis())) {
            axis.setLowerMargin(0.1);
            axis.setUpperMargin(0.25);
        }
        return style.chart(
                new XYPlot(new XYSeriesCollection(series), x.axis(), y.axis(), renderer), new LegendItemCollection());
    }
}
