package weft.views.chart;

import java.awt.BasicStroke;
import java.awt.Color;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.DoubleStream;
import org.jfree.chart.JFreeChart;
import org.jfree.chart.LegendItemCollection;
import org.jfree.chart.annotations.XYBoxAnnotation;
import org.jfree.chart.annotations.XYLineAnnotation;
import org.jfree.chart.annotations.XYTextAnnotation;
import org.jfree.chart.axis.NumberAxis;
import org.jfree.chart.axis.SymbolAxis;
import org.jfree.chart.plot.XYPlot;
import org.jfree.chart.ui.RectangleInsets;
import org.jfree.chart.ui.TextAnchor;
import weft.core.text.Words;
import weft.core.units.Multiple;
import weft.studies.Plot;
import weft.studies.Tone;

/** A bar across each range, with a mark at its middle, against a line at zero. */
final class SpreadsChart {
    private static final double HALF_THICKNESS = 0.2;
    private static final double HALF_MARK = 0.34;

    /** The share of the plot that is kept clear for the values. */
    private static final double LABEL_SHARE = 0.25;

    private SpreadsChart() {}

    static JFreeChart of(Plot.Spreads plot, ChartStyle style) {
        List<Plot.Spread> spreads = plot.spreads();
        DoubleSummaryStatistics ends = spreads.stream()
                .flatMapToDouble(spread -> DoubleStream.of(0, spread.low(), spread.high()))
                .summaryStatistics();
        double span = Math.max(0.01, ends.getMax() - ends.getMin());
        Multiple multiple = plot.measure().unit().multipleFor(span);
        NumberAxis amounts = style.numberAxis(plot.measure().label(), multiple);
        amounts.setRange(
                multiple.fromBase(ends.getMin() - span / 50),
                multiple.fromBase(ends.getMin() + span / (1 - LABEL_SHARE)));
        amounts.setTickLabelInsets(new RectangleInsets(2, 14, 2, 14));
        SymbolAxis names =
                style.rowAxis(spreads.stream().map(Plot.Spread::label).toList());
        XYPlot chart = new XYPlot(null, amounts, names, null);
        names.setRange(-0.5, spreads.size() - 0.5);
        Color ink = style.palette().ink();
        Color fill = style.palette().of(Tone.KIND_2);
        chart.addAnnotation(new XYLineAnnotation(
                0,
                -0.5,
                0,
                spreads.size() - 0.5,
                new BasicStroke(1),
                style.palette().mutedInk()));
        for (int row = 0; row < spreads.size(); row++) {
            Plot.Spread spread = spreads.get(row);
            double high = multiple.fromBase(spread.high());
            double middle = multiple.fromBase(spread.middle());
            // The axis runs downward, so the larger y comes first.
            chart.addAnnotation(new XYBoxAnnotation(
                    multiple.fromBase(spread.low()),
                    row + HALF_THICKNESS,
                    high,
                    row - HALF_THICKNESS,
                    new BasicStroke(0.8f),
                    fill,
                    fill));
            chart.addAnnotation(
                    new XYLineAnnotation(middle, row - HALF_MARK, middle, row + HALF_MARK, new BasicStroke(2), ink));
            XYTextAnnotation value = new XYTextAnnotation(
                    "\u00A0\u00A0" + Words.change(spread.low()) + " to " + Words.change(spread.high()),
                    Math.max(0, high),
                    row);
            value.setTextAnchor(TextAnchor.CENTER_LEFT);
            value.setFont(Charts.FONT);
            value.setPaint(style.palette().mutedInk());
            chart.addAnnotation(value);
        }
        JFreeChart result = style.chart(chart, new LegendItemCollection());
        chart.setRangeGridlinesVisible(false);
        return result;
    }
}
