package weft.views.chart;

import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Font;
import java.awt.geom.Line2D;
import java.awt.geom.Rectangle2D;
import java.util.Locale;
import java.util.Optional;
import org.jfree.chart.JFreeChart;
import org.jfree.chart.LegendItem;
import org.jfree.chart.LegendItemCollection;
import org.jfree.chart.axis.Axis;
import org.jfree.chart.axis.NumberAxis;
import org.jfree.chart.block.BlockBorder;
import org.jfree.chart.plot.XYPlot;
import org.jfree.chart.title.LegendTitle;
import org.jfree.chart.ui.HorizontalAlignment;
import org.jfree.chart.ui.RectangleEdge;
import org.jfree.chart.ui.RectangleInsets;
import weft.units.Multiple;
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
        NumberAxis axis = axis(new NumberAxis(labelled(label, multiple)));
        axis.setStandardTickUnits(NumberAxis.createStandardTickUnits(Locale.US));
        return axis;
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
