package weft.views.chart;

import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Font;
import java.awt.geom.Line2D;
import java.awt.geom.Rectangle2D;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jfree.chart.JFreeChart;
import org.jfree.chart.LegendItem;
import org.jfree.chart.LegendItemCollection;
import org.jfree.chart.axis.Axis;
import org.jfree.chart.axis.NumberAxis;
import org.jfree.chart.axis.SymbolAxis;
import org.jfree.chart.block.BlockBorder;
import org.jfree.chart.plot.XYPlot;
import org.jfree.chart.title.LegendTitle;
import org.jfree.chart.ui.HorizontalAlignment;
import org.jfree.chart.ui.RectangleEdge;
import org.jfree.chart.ui.RectangleInsets;
import weft.core.units.Multiple;
import weft.studies.Overlay;
import weft.studies.Plot;
import weft.views.theme.Palette;

/** The look that all charts share: no boxes, faint grid, and a unit on every axis. */
record ChartStyle(Palette palette) {
    private static final Font FONT = Charts.FONT;

    JFreeChart chart(XYPlot plot, LegendItemCollection legend) {
        plot.setAxisOffset(RectangleInsets.ZERO_INSETS);
        plot.setDomainGridlinesVisible(false);
        plot.setRangeGridlinePaint(palette.tint(palette.line(), 0.6));
        plot.setRangeGridlineStroke(new BasicStroke(1));
        plot.setFixedLegendItems(legend);
        plot.setBackgroundPaint(palette.ground());
        plot.setOutlineVisible(false);
        plot.setInsets(new RectangleInsets(6, 2, 0, 14));
        JFreeChart chart = new JFreeChart(null, FONT, plot, legend.getItemCount() > 0);
        chart.setBackgroundPaint(palette.ground());
        Optional.ofNullable(chart.getLegend()).ifPresent(this::style);
        return chart;
    }

    private void style(LegendTitle legend) {
        legend.setPosition(RectangleEdge.TOP);
        legend.setHorizontalAlignment(HorizontalAlignment.RIGHT);
        legend.setFrame(BlockBorder.NONE);
        legend.setMargin(new RectangleInsets(0, 0, 0, 6));
        legend.setBackgroundPaint(palette.ground());
        legend.setItemFont(FONT);
        legend.setItemPaint(palette.mutedInk());
        legend.setItemLabelPadding(new RectangleInsets(0, 3, 0, 8));
    }

    <A extends Axis> A axis(A axis) {
        axis.setLabelFont(FONT);
        axis.setLabelPaint(palette.mutedInk());
        axis.setLabelInsets(new RectangleInsets(1, 1, 1, 1));
        axis.setTickLabelFont(FONT);
        axis.setTickLabelPaint(palette.mutedInk());
        axis.setAxisLinePaint(palette.line());
        axis.setTickMarkPaint(palette.line());
        return axis;
    }

    NumberAxis numberAxis(String label, Multiple multiple) {
        return axis(new AmountAxis(labelled(label, multiple), false));
    }

    /** Names for the rows of a chart, from the top down. */
    SymbolAxis rowAxis(List<String> names) {
        SymbolAxis axis = axis(new SymbolAxis(null, TickLabels.names(names).toArray(String[]::new)));
        axis.setAutoTickUnitSelection(false);
        axis.setGridBandsVisible(false);
        axis.setInverted(true);
        return axis;
    }

    NumberAxis timeAxis(Plot.Timed plot) {
        Multiple unit = Charts.timeUnit(plot);
        NumberAxis axis = numberAxis("Time", unit);
        axis.setRange(0, plot.duration() > 0 ? unit.fromBase(plot.duration()) : 1);
        return axis;
    }

    LegendItemCollection legend(Stream<Overlay.Key> keys) {
        LegendItemCollection legend = new LegendItemCollection();
        keys.forEach(key -> legend.add(swatch(key.label(), palette.of(key.tone()))));
        return legend;
    }

    static String labelled(String label, Multiple multiple) {
        return multiple.symbol().isEmpty() ? label : label + " (" + multiple.symbol() + ")";
    }

    static LegendItem swatch(String label, Color colour) {
        return new LegendItem(label, null, null, null, new Rectangle2D.Double(-4.5, -4.5, 9, 9), colour);
    }

    static LegendItem stroke(String label, Color colour) {
        return new LegendItem(label, null, null, null, new Line2D.Double(-6, 0, 6, 0), new BasicStroke(2), colour);
    }
}
