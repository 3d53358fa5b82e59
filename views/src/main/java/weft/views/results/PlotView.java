package weft.views.results;

import java.awt.geom.Rectangle2D;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.stream.Stream;
import javafx.beans.InvalidationListener;
import javafx.beans.WeakInvalidationListener;
import javafx.scene.Cursor;
import javafx.scene.control.Label;
import javafx.scene.input.MouseButton;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import javafx.scene.text.Font;
import org.jfree.chart.JFreeChart;
import org.jfree.chart.entity.XYItemEntity;
import org.jfree.chart.fx.ChartCanvas;
import weft.core.parameter.Settings;
import weft.core.units.Unit;
import weft.studies.Plot;
import weft.views.chart.Baseline;
import weft.views.chart.Charts;
import weft.views.theme.Palette;
import weft.views.widgets.Widgets;
import weft.views.workspace.Workbench;

/** One plot under its title. A timeline also carries the time cursor, which moves without redrawing the chart, and spans with handles can be dragged on it. */
final class PlotView extends VBox {
    private final Workbench bench;
    private final Label title = Widgets.label("", "plot-title");
    private final Region cursorLine = Widgets.styled(new Region(), "time-cursor");
    private final Label dragged = Widgets.named(Widgets.label("", "dragged-span"), "dragged-span");
    private final ChartArea area = new ChartArea();
    private Optional<Plot.Timed> timeline = Optional.empty();

    private Optional<SpanDrag> drag = Optional.empty();
    private final ExportMenus exports;
    private final Optional<Consumer<Plot>> addToReview;
    private Optional<Plot.AtCursor> moving = Optional.empty();
    // The window outlives the views of past results, so it must not hold on to them.
    private final InvalidationListener followCursor = time -> follow();

    /** {@code addToReview} is given where the review can draw the plot again from the project. */
    PlotView(ExportMenus exports, Optional<Consumer<Plot>> addToReview) {
        this.addToReview = addToReview;
        this.exports = exports;
        this.bench = exports.bench();
        setMinWidth(0);
        setVgrow(area, Priority.ALWAYS);
        getChildren().addAll(title, area);
        bench.pictures().time().addListener(new WeakInvalidationListener(followCursor));
        dragged.setVisible(false);
        area.setOnMouseMoved(this::hover);
        area.setOnMousePressed(this::press);
        area.setOnMouseDragged(event -> drag.ifPresentOrElse(held -> outline(held, event), () -> moveCursor(event)));
        area.setOnMouseReleased(this::release);
    }

    void show(Plot plot, Optional<Baseline> baseline) {
        setId("plot-" + plot.key());
        title.setText(plot.title());
        timeline = plot instanceof Plot.Timed given && given.hasCursor() && given.duration() > 0
                ? Optional.of(given)
                : Optional.empty();
        area.setCursor(timeline.isPresent() ? Cursor.H_RESIZE : Cursor.DEFAULT);
        moving = plot instanceof Plot.AtCursor following ? Optional.of(following) : Optional.empty();
        draw(plot, baseline);
        exports.offerPlot(this, plot, () -> Charts.of(plot.frozenAt(time()), baseline, Palette.LIGHT), addToReview);
    }

    /** For a plot that is not of the open study: a click on a mark gives its number instead. */
    void withoutCursor(IntConsumer markClicked) {
        timeline = Optional.empty();
        area.setCursor(Cursor.DEFAULT);
        area.setOnMouseClicked(event -> Optional.ofNullable(area.canvas.getRenderingInfo())
                .map(info -> info.getEntityCollection().getEntity(event.getX(), event.getY()))
                .filter(entity -> entity instanceof XYItemEntity && event.getButton() == MouseButton.PRIMARY)
                .ifPresent(entity -> markClicked.accept(((XYItemEntity) entity).getItem())));
    }

    private double time() {
        return bench.pictures().time().get();
    }

    private void follow() {
        area.placeCursor();
        moving.ifPresent(plot -> draw(plot, Optional.empty()));
    }

    private void draw(Plot plot, Optional<Baseline> baseline) {
        Palette palette = bench.workspace().palette().get();
        area.show(Charts.of(plot.frozenAt(time()), baseline, palette));
    }

    /** Nothing can be dragged on an outdated result, since that would bring back the settings that it was made from. */
    private Optional<SpanDrag> spanUnder(MouseEvent event) {
        return timeline.orElse(null) instanceof Plot.Lanes lanes
                        && !bench.results().outdated().get()
                ? area.dataArea().flatMap(data -> SpanDrag.at(lanes, data, event.getX(), event.getY()))
                : Optional.empty();
    }

    private void hover(MouseEvent event) {
        if (timeline.isPresent()) {
            area.setCursor(spanUnder(event)
                    .map(span -> switch (span.grip()) {
                        case START -> Cursor.W_RESIZE;
                        case WHOLE -> Cursor.OPEN_HAND;
                        case END -> Cursor.E_RESIZE;
                    })
                    .orElse(Cursor.H_RESIZE));
        }
    }

    private void press(MouseEvent event) {
        drag = spanUnder(event).filter(span -> event.getButton() == MouseButton.PRIMARY);
        dragged.setVisible(false);
        if (drag.isEmpty()) {
            moveCursor(event);
        }
    }

    private void outline(SpanDrag held, MouseEvent event) {
        area.dataArea().ifPresent(data -> {
            SpanDrag.Extent extent = held.extentAt(data, event.getX());
            Rectangle2D box = held.outline(data, extent);
            dragged.setText(Unit.SECONDS.formatRange(
                    extent.start(), Math.min(extent.end(), held.plot().duration())));
            dragged.resizeRelocate(box.getX(), box.getY(), box.getWidth(), box.getHeight());
            dragged.setVisible(true);
        });
    }

    /** A click that moves nothing sets the time cursor, as it does anywhere else. */
    private void release(MouseEvent event) {
        drag.ifPresent(held -> {
            Optional<Settings> change =
                    area.dataArea().flatMap(data -> held.settingsFor(held.extentAt(data, event.getX())));
            String label = "Move " + held.plot().lanes().get(held.lane()).label();
            change.ifPresentOrElse(moved -> bench.editor().setStudySettings(label, moved), () -> moveCursor(event));
        });
        drag = Optional.empty();
        dragged.setVisible(false);
    }

    private void moveCursor(MouseEvent event) {
        timeline.ifPresent(shown -> area.dataArea().ifPresent(data -> {
            double share = Math.max(0, Math.min(1, (event.getX() - data.getMinX()) / data.getWidth()));
            bench.workspace().cursor().set(OptionalDouble.of(share * shown.duration()));
        }));
    }

    /** A chart canvas draws on every change of size or chart, so all of those wait for the layout pass. */
    private final class ChartArea extends Region {
        private final ChartCanvas canvas = new ChartCanvas(null);
        private Optional<JFreeChart> pending = Optional.empty();

        ChartArea() {
            setMinSize(0, 0);
            canvas.setMouseTransparent(true);
            // FXGraphics2D skips setting a font that it set before, though the canvas has since gone back to this one.
            canvas.getGraphicsContext2D().setFont(Font.font(Charts.FONT.getFamily(), Charts.FONT.getSize()));
            Stream.of(canvas, cursorLine, dragged).forEach(child -> child.setManaged(false));
            getChildren().addAll(canvas, cursorLine, dragged);
        }

        void show(JFreeChart chart) {
            pending = Optional.of(chart);
            requestLayout();
        }

        Optional<Rectangle2D> dataArea() {
            return Optional.ofNullable(canvas.getRenderingInfo())
                    .map(info -> info.getPlotInfo().getDataArea());
        }

        @Override
        protected void layoutChildren() {
            canvas.setWidth(getWidth());
            canvas.setHeight(getHeight());
            pending.ifPresent(canvas::setChart);
            pending = Optional.empty();
            placeCursor();
        }

        void placeCursor() {
            cursorLine.setVisible(timeline.isPresent());
            timeline.ifPresent(shown -> dataArea().ifPresent(data -> {
                double x = Math.rint(data.getMinX() + data.getWidth() * time() / shown.duration());
                cursorLine.resizeRelocate(x, data.getMinY(), 1, data.getHeight());
            }));
        }
    }
}
