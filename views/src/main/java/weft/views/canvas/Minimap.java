package weft.views.canvas;

import java.awt.geom.Point2D;
import java.awt.geom.Rectangle2D;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.Pane;
import javafx.scene.layout.Region;
import weft.views.layout.Layout;
import weft.views.layout.Viewport;
import weft.views.paint.Detail;
import weft.views.paint.FabricPainter;
import weft.views.paint.Picture;
import weft.views.theme.Palette;
import weft.views.widgets.Widgets;
import weft.views.workspace.Changes;
import weft.views.workspace.Workbench;

/** The whole drawing in a corner, with the part on screen marked. It appears once that is less than the whole. */
final class Minimap extends Pane {
    private static final double MOST_WIDTH = 170;
    private static final double MOST_HEIGHT = 84;
    private static final double MARGIN = 4;
    private static final double LEAST_MARK = 4;

    private final Workbench bench;
    private final FabricCanvas canvas;
    private final PixelSurface surface = new PixelSurface();
    private final Region mark = Widgets.styled(new Region(), "minimap-mark");
    private List<Object> painted = List.of();
    private Viewport whole = new Viewport(0, 0, 1, 1, 1);

    Minimap(Workbench bench, FabricCanvas canvas) {
        this.bench = bench;
        this.canvas = canvas;
        setId("minimap");
        // It moves in every frame of a pan, and must not have the window laid out each time.
        Stream.of(this, mark).forEach(node -> node.setManaged(false));
        getChildren().addAll(surface, mark);
        setOnMousePressed(this::look);
        setOnMouseDragged(this::look);
        Changes.onAny(
                this::update,
                canvas.viewportProperty(),
                bench.pictures().picture(),
                bench.workspace().palette(),
                bench.workspace().minimap());
    }

    private void update() {
        Viewport view = canvas.viewport();
        Rectangle2D bounds = canvas.picture().bounds();
        setVisible(bench.workspace().minimap().get()
                && !bounds.isEmpty()
                && !view.area(Layout.PITCH).contains(bounds));
        if (!isVisible()) {
            return;
        }
        Picture picture = bench.pictures().picture().get();
        Palette palette = bench.workspace().palette().get();
        if (!painted.equals(List.of(picture, palette))) {
            painted = List.of(picture, palette);
            double scale = Viewport.fitting(bounds, MOST_WIDTH, MOST_HEIGHT).scale();
            whole = new Viewport(
                    bounds.getCenterX(),
                    bounds.getCenterY(),
                    scale,
                    Math.ceil(Math.min(MOST_WIDTH, bounds.getWidth() * scale)) + 2 * MARGIN,
                    Math.ceil(Math.min(MOST_HEIGHT, bounds.getHeight() * scale)) + 2 * MARGIN);
            surface.fit(whole.width(), whole.height());
            surface.paint(
                    Optional.of(graphics -> FabricPainter.paint(graphics, picture, whole, palette, Detail.SCREEN)),
                    graphics -> {});
        }
        resizeRelocate(
                Math.floor(view.width() - whole.width() - 2 * MARGIN),
                Math.floor(view.height() - whole.height() - MARGIN - FabricCanvas.FOOTER),
                whole.width(),
                whole.height());
        Rectangle2D seen =
                whole.transform().createTransformedShape(view.area(0)).getBounds2D();
        double left = Math.max(0, Math.min(whole.width() - LEAST_MARK, seen.getMinX()));
        double top = Math.max(0, Math.min(whole.height() - LEAST_MARK, seen.getMinY()));
        mark.resizeRelocate(
                left,
                top,
                Math.max(LEAST_MARK, Math.min(whole.width(), seen.getMaxX()) - left),
                Math.max(LEAST_MARK, Math.min(whole.height(), seen.getMaxY()) - top));
    }

    private void look(MouseEvent event) {
        Point2D centre = whole.toCanvas(event.getX(), event.getY());
        canvas.look(view -> new Viewport(centre.getX(), centre.getY(), view.scale(), view.width(), view.height()));
    }
}
