package weft.views.paint;

import java.awt.Color;
import java.awt.geom.Rectangle2D;
import java.util.Optional;
import weft.views.layout.Layout;

/** Joins neighbours in a row that have one colour into a single rectangle, for a view from too far to tell them apart. */
final class Bands {
    private static final double NEIGHBOURS = 1.3 * Layout.PITCH;

    private final Batch batch;
    private final double thickness;
    private Optional<Color> colour = Optional.empty();
    private Rectangle2D band = new Rectangle2D.Double();
    private double lastX;
    private double lastY;

    Bands(Batch batch, double thickness) {
        this.batch = batch;
        this.thickness = thickness;
    }

    /** The batch holds each band from its first element on, and sees it grow. */
    void add(Color given, double x, double y) {
        double half = Math.max(Layout.PITCH, thickness) / 2;
        if (y == lastY
                && Math.abs(x - lastX) <= NEIGHBOURS
                && colour.isPresent()
                && colour.get().equals(given)) {
            band.add(x + Math.copySign(half, x - lastX), y);
        } else {
            colour = Optional.of(given);
            band = new Rectangle2D.Double(x - half, y - thickness / 2, 2 * half, thickness);
            batch.add(given, band);
        }
        lastX = x;
        lastY = y;
    }
}
