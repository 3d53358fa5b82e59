package weft.views.chart;

import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.geom.Rectangle2D;
import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import org.jfree.chart.annotations.AbstractXYAnnotation;
import org.jfree.chart.axis.ValueAxis;
import org.jfree.chart.plot.PlotRenderingInfo;
import org.jfree.chart.plot.XYPlot;
import org.jspecify.annotations.Nullable;
import weft.study.Plot;
import weft.units.Multiple;
import weft.views.paint.Lettering;
import weft.views.theme.Palette;

/** One lane's spans. Each has its label inside if that fits; the labels that do not are put together beside the lane. */
final class LaneAnnotation extends AbstractXYAnnotation {
    private static final double HALF_THICKNESS = 0.41;
    private static final double TEXT_MARGIN = 4;

    private final transient Plot.Lane lane;
    private final int row;
    private final transient Multiple unit;
    private final Palette palette;

    LaneAnnotation(Plot.Lane lane, int row, Multiple unit, Palette palette) {
        this.lane = lane;
        this.row = row;
        this.unit = unit;
        this.palette = palette;
    }

    @Override
    public void draw(
            Graphics2D graphics,
            XYPlot plot,
            Rectangle2D area,
            ValueAxis time,
            ValueAxis rows,
            int renderer,
            @Nullable PlotRenderingInfo info) {
        DoubleUnaryOperator x = seconds -> time.valueToJava2D(unit.fromBase(seconds), area, plot.getDomainAxisEdge());
        double top = rows.valueToJava2D(row - HALF_THICKNESS, area, plot.getRangeAxisEdge());
        double bottom = rows.valueToJava2D(row + HALF_THICKNESS, area, plot.getRangeAxisEdge());
        float baseline = (float) ((top + bottom) / 2 + Charts.FONT.getSize2D() * 0.35);
        graphics.setFont(Charts.FONT);
        List<String> outside = new ArrayList<>();
        for (Plot.Span span : lane.spans()) {
            double left = x.applyAsDouble(span.start());
            // Named spans are parted by a hairline, and none is too thin to see.
            double width = Math.max(
                    1, x.applyAsDouble(span.end()) - left - (span.label().isEmpty() ? 0 : 1));
            graphics.setColor(palette.of(span.tone()));
            graphics.fill(new Rectangle2D.Double(Math.min(left, area.getMaxX() - width), top, width, bottom - top));
            if (span.label().isEmpty()) {
                continue;
            }
            if (widthOf(span.label()) + TEXT_MARGIN <= width) {
                graphics.setColor(Color.WHITE);
                graphics.drawString(span.label(), (float) (left + (width - widthOf(span.label())) / 2), baseline);
            } else {
                outside.add(span.label());
            }
        }
        if (!outside.isEmpty()) {
            double before = x.applyAsDouble(lane.spans().get(0).start()) - TEXT_MARGIN;
            double after =
                    x.applyAsDouble(lane.spans().get(lane.spans().size() - 1).end()) + TEXT_MARGIN;
            String text = String.join(", ", outside);
            graphics.setColor(palette.mutedInk());
            if (after + widthOf(text) <= area.getMaxX()) {
                graphics.drawString(text, (float) after, baseline);
            } else if (before - widthOf(text) >= area.getMinX()) {
                graphics.drawString(text, (float) (before - widthOf(text)), baseline);
            }
        }
    }

    private static double widthOf(String text) {
        return Lettering.widthOf(text) * Charts.FONT.getSize2D();
    }
}
