package weft.views.layout;

import java.awt.geom.AffineTransform;
import java.awt.geom.Point2D;
import java.awt.geom.Rectangle2D;

/**
 * Which part of the canvas is on screen.
 *
 * @param centreX the canvas point in the middle
 * @param scale pixels to a canvas unit
 * @param width in pixels
 */
public record Viewport(double centreX, double centreY, double scale, double width, double height) {
    private static final double MIN_SCALE = 0.0005;
    private static final double MAX_SCALE = 4;

    /** A small fabric is not blown up beyond this to fill the screen. */
    private static final double MAX_FIT_SCALE = 1.25;

    public Viewport {
        scale = Math.max(MIN_SCALE, Math.min(MAX_SCALE, scale));
    }

    public static Viewport fitting(Rectangle2D area, double width, double height) {
        double scale = area.isEmpty()
                ? 1
                : Math.min(MAX_FIT_SCALE, Math.min(width / area.getWidth(), height / area.getHeight()));
        return new Viewport(area.getCenterX(), area.getCenterY(), scale, width, height);
    }

    public Point2D centre() {
        return new Point2D.Double(centreX, centreY);
    }

    public Viewport resized(double newWidth, double newHeight) {
        return new Viewport(centreX, centreY, scale, newWidth, newHeight);
    }

    public Viewport panned(double pixelsRight, double pixelsDown) {
        return new Viewport(centreX - pixelsRight / scale, centreY - pixelsDown / scale, scale, width, height);
    }

    /** Zooms about a pixel, which keeps showing the same point. */
    public Viewport zoomed(double factor, double pixelX, double pixelY) {
        Viewport zoomed = new Viewport(centreX, centreY, scale * factor, width, height);
        Point2D fixed = zoomed.toScreen(toCanvas(pixelX, pixelY));
        return zoomed.panned(pixelX - fixed.getX(), pixelY - fixed.getY());
    }

    public Point2D toCanvas(double pixelX, double pixelY) {
        return new Point2D.Double(centreX + (pixelX - width / 2) / scale, centreY + (pixelY - height / 2) / scale);
    }

    public Point2D toScreen(Point2D point) {
        return transform().transform(point, null);
    }

    public AffineTransform transform() {
        return new AffineTransform(scale, 0, 0, scale, width / 2 - centreX * scale, height / 2 - centreY * scale);
    }

    /** The canvas area on screen, and {@code margin} canvas units around it. */
    public Rectangle2D area(double margin) {
        double halfWidth = width / 2 / scale + margin;
        double halfHeight = height / 2 / scale + margin;
        return new Rectangle2D.Double(centreX - halfWidth, centreY - halfHeight, 2 * halfWidth, 2 * halfHeight);
    }

    /** How many pixels wide an element is, which sets how much detail is worth drawing. */
    public double elementPixels() {
        return Layout.SIZE * scale;
    }
}
