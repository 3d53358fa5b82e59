package weft.views.chart;

import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Shape;
import java.awt.geom.Ellipse2D;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.DoubleStream;
import org.jfree.chart.JFreeChart;
import org.jfree.chart.LegendItem;
import org.jfree.chart.LegendItemCollection;
import org.jfree.chart.plot.ValueMarker;
import org.jfree.chart.plot.XYPlot;
import org.jfree.chart.renderer.xy.DeviationRenderer;
import org.jfree.chart.ui.Layer;
import org.jfree.chart.util.ShapeUtils;
import org.jfree.data.xy.YIntervalSeries;
import org.jfree.data.xy.YIntervalSeriesCollection;
import weft.core.units.Unit;
import weft.studies.Figure;
import weft.studies.Plot;
import weft.studies.Tone;

/** Lines through points, each with its band. */
final class CurvesChart {
    private static final double LEAST_PERCENT_RANGE = 1;

    private static final Shape CROSS = ShapeUtils.createDiagonalCross(5, 1);

    /** With more points than this, a curve is smooth and its points are not marked. */
    private static final int MOST_MARKED = 20;

    private CurvesChart() {}

    static JFreeChart of(Plot.Curves plot, Optional<Baseline> baseline, ChartStyle style) {
        List<Plot.Curve> curves = new ArrayList<>(plot.curves());
        baseline.ifPresent(given -> given.match(plot, Plot.Curves.class)
                .ifPresent(other -> curves.add(new Plot.Curve(
                        given.name(), Tone.BASELINE, other.curves().get(0).points()))));
        List<Plot.Point> points =
                curves.stream().flatMap(curve -> curve.points().stream()).toList();
        Scale x = Scale.ofInputs(plot.x(), points.stream().mapToDouble(Plot.Point::x), style);
        Scale y = Scale.ofResults(
                plot.y(),
                points.stream()
                        .flatMapToDouble(point ->
                                DoubleStream.of(point.y(), bandOf(point).low())),
                style);

        YIntervalSeriesCollection data = new YIntervalSeriesCollection();
        DeviationRenderer renderer = new DeviationRenderer(true, true);
        renderer.setAlpha(0.18f);
        LegendItemCollection legend = new LegendItemCollection();
        for (int i = 0; i < curves.size(); i++) {
            YIntervalSeries series = new YIntervalSeries(i);
            for (Plot.Point point : curves.get(i).points()) {
                if (x.holds(point.x())) {
                    Figure.Band band = bandOf(point);
                    series.add(x.of(point.x()), y.of(point.y()), y.of(band.low()), y.of(band.high()));
                }
            }
            data.addSeries(series);
            Color colour = style.palette().of(curves.get(i).tone());
            boolean isLead = i == 0 || curves.get(i).tone() == Tone.BASELINE;
            renderer.setSeriesShapesVisible(
                    i, (isLead || series.getItemCount() == 1) && series.getItemCount() <= MOST_MARKED);
            renderer.setSeriesPaint(i, colour);
            renderer.setSeriesFillPaint(i, colour);
            renderer.setSeriesStroke(
                    i, new BasicStroke(isLead ? 2.4f : 1.2f, BasicStroke.CAP_ROUND, BasicStroke.JOIN_ROUND));
            renderer.setSeriesShape(i, new Ellipse2D.Double(-2.5, -2.5, 5, 5));
            legend.add(ChartStyle.stroke(curves.get(i).label(), colour));
        }

        YIntervalSeries rejected = new YIntervalSeries(curves.size());
        points.stream()
                .filter(point -> point.isRejected() && x.holds(point.x()))
                .forEach(point -> {
                    double height = y.of(point.y());
                    rejected.add(x.of(point.x()), height, height, height);
                });
        if (!rejected.isEmpty()) {
            Color colour = style.palette().of(Tone.FAULTY);
            data.addSeries(rejected);
            renderer.setSeriesLinesVisible(curves.size(), false);
            renderer.setSeriesShapesVisible(curves.size(), true);
            renderer.setSeriesShape(curves.size(), CROSS);
            renderer.setSeriesPaint(curves.size(), colour);
            renderer.setSeriesFillPaint(curves.size(), new Color(0, 0, 0, 0));
            legend.add(new LegendItem("Cannot be built, or misses a limit", null, null, null, CROSS, colour));
        }

        XYPlot chart = new XYPlot(data, x.axis(), y.axis(), renderer);
        if (plot.y().unit() == Unit.RATIO) {
            // A share has no values past 0 and 100%, and rounding noise must not fill the axis.
            double top = Math.min(100, y.axis().getUpperBound() + LEAST_PERCENT_RANGE / 4);
            double bottom = Math.max(0, Math.min(y.axis().getLowerBound(), top - LEAST_PERCENT_RANGE));
            double margin = (top - bottom) * 0.03;
            y.axis().setRange(bottom - margin, top + margin);
        }
        if (x.holds(plot.current())) {
            chart.addDomainMarker(
                    new ValueMarker(x.of(plot.current()), style.palette().line(), new BasicStroke(1)),
                    Layer.BACKGROUND);
        }
        return style.chart(chart, legend);
    }

    private static Figure.Band bandOf(Plot.Point point) {
        return point.band().orElse(new Figure.Band(point.y(), point.y()));
    }
}
