package weft.views.chart;

import java.awt.Font;
import java.util.Optional;
import org.jfree.chart.JFreeChart;
import weft.core.units.Multiple;
import weft.core.units.Unit;
import weft.studies.Plot;
import weft.views.theme.Palette;

/** Makes the chart for any plot. */
public final class Charts {

    /** The one font that charts use. */
    public static final Font FONT = Palette.font(11);

    private Charts() {}

    public static JFreeChart of(Plot plot, Optional<Baseline> baseline, Palette palette) {
        ChartStyle style = new ChartStyle(palette);
        if (plot instanceof Plot.Timeline timeline) {
            return TimelineChart.of(timeline, baseline, style);
        }
        if (plot instanceof Plot.Series series) {
            return SeriesChart.of(series, style);
        }
        if (plot instanceof Plot.Heat heat) {
            return HeatChart.of(heat, style);
        }
        if (plot instanceof Plot.Tiles tiles) {
            return TilesChart.of(tiles, style);
        }
        if (plot instanceof Plot.Scatter scatter) {
            return ScatterChart.of(scatter, style);
        }
        if (plot instanceof Plot.AtCursor moving) {
            return of(moving.at().apply(0), baseline, palette);
        }
        if (plot instanceof Plot.Lanes lanes) {
            return LanesChart.of(lanes, style);
        }
        if (plot instanceof Plot.Curves curves) {
            return CurvesChart.of(curves, baseline, style);
        }
        if (plot instanceof Plot.Spreads spreads) {
            return SpreadsChart.of(spreads, style);
        }
        if (plot instanceof Plot.Stacks stacks) {
            return BarsChart.of(stacks, style);
        }
        return BarsChart.of((Plot.Bars) plot, style);
    }

    /** The multiple of a second that a timeline's axis is in. */
    public static Multiple timeUnit(Plot.Timed timeline) {
        return Unit.SECONDS.multipleFor(timeline.duration() / 2);
    }
}
