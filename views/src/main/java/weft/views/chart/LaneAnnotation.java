package weft.views.chart;

import static java.util.stream.Collectors.joining;

import java.awt.Graphics2D;
import java.awt.geom.Rectangle2D;
import java.util.List;
import java.util.OptionalDouble;
import java.util.function.DoubleUnaryOperator;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import org.jfree.chart.annotations.AbstractXYAnnotation;
import org.jfree.chart.axis.ValueAxis;
import org.jfree.chart.plot.PlotRenderingInfo;
import org.jfree.chart.plot.XYPlot;
import org.jspecify.annotations.Nullable;
import weft.core.units.Multiple;
import weft.studies.Plot;
import weft.views.paint.LabelPainter;
import weft.views.theme.Palette;

/**
 * Draws one lane's spans. A label goes inside its span if it fits. The other labels are listed beside the lane, or are
 * cut to their first words if there is no room there.
 */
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
        DoubleUnaryOperator x = seconds -> time.valueToJava2D(
                Math.max(time.getLowerBound(), unit.fromBase(seconds)), area, plot.getDomainAxisEdge());
        double top = rows.valueToJava2D(row - HALF_THICKNESS, area, plot.getRangeAxisEdge());
        double bottom = rows.valueToJava2D(row + HALF_THICKNESS, area, plot.getRangeAxisEdge());
        float baseline = (float) ((top + bottom) / 2 + Charts.FONT.getSize2D() * 0.35);
        graphics.setFont(Charts.FONT);
        ToDoubleFunction<Plot.Span> room =
                span -> x.applyAsDouble(span.end()) - x.applyAsDouble(span.start()) - TEXT_MARGIN;
        String outside = lane.spans().stream()
                .filter(span -> !span.label().isEmpty() && widthOf(span.label()) > room.applyAsDouble(span))
                .map(Plot.Span::label)
                .collect(joining(", "));
        OptionalDouble beside = outside.isEmpty() ? OptionalDouble.empty() : placeBeside(widthOf(outside), x, area);
        for (Plot.Span span : lane.spans()) {
            double left = x.applyAsDouble(span.start());
            // Named spans are parted by a hairline, and none is too thin to see.
            double length = x.applyAsDouble(span.end()) - left;
            double width = span.label().isEmpty() ? Math.max(1, length) : Math.max(2, length - 1);
            graphics.setColor(palette.of(span.tone()));
            graphics.fill(new Rectangle2D.Double(Math.min(left, area.getMaxX() - width), top, width, bottom - top));
            String inside = wordsWithin(span.label(), room.applyAsDouble(span));
            if (!inside.isEmpty()
                    && bottom - top >= Charts.FONT.getSize2D()
                    && (beside.isEmpty() || inside.equals(span.label()))) {
                graphics.setColor(Palette.inkOn(palette.of(span.tone())));
                graphics.drawString(inside, (float) (left + (width - widthOf(inside)) / 2), baseline);
            }
        }
        graphics.setColor(palette.mutedInk());
        beside.ifPresent(left -> graphics.drawString(outside, (float) left, baseline));
    }

    private OptionalDouble placeBeside(double width, DoubleUnaryOperator x, Rectangle2D area) {
        List<Plot.Span> spans = lane.spans();
        double after = x.applyAsDouble(spans.get(spans.size() - 1).end()) + TEXT_MARGIN;
        double before = x.applyAsDouble(spans.get(0).start()) - TEXT_MARGIN - width;
        return DoubleStream.of(after, before)
                .filter(left -> left >= area.getMinX() && left + width <= area.getMaxX())
                .findFirst();
    }

    /** As many of its first words as fit. A number goes with its unit, and what follows a colon is left out whole. */
    private static String wordsWithin(String label, double room) {
        String text = widthOf(label) > room ? label.replaceFirst(": .*", "") : label;
        while (!text.isEmpty() && widthOf(text) > room) {
            text = text.replaceFirst(",?( [\\d.,]+)? ?\\S*$", "");
        }
        return text;
    }

    private static double widthOf(String text) {
        return LabelPainter.widthOf(text) * Charts.FONT.getSize2D();
    }
}
