package weft.views.paint;

import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.Shape;
import java.awt.geom.Rectangle2D;
import java.awt.geom.RoundRectangle2D;
import java.util.List;
import weft.views.layout.Frame;
import weft.views.layout.Viewport;
import weft.views.theme.Palette;

/** Paints the part of a picture that a viewport shows, in as much detail as its scale can carry. */
public final class FabricPainter {
    /** Below this many pixels an element, smoothing costs much and only blurs. */
    private static final double SMOOTH_FROM = 3;

    private FabricPainter() {}

    public static void paint(Graphics2D target, Picture picture, Viewport viewport, Palette palette, Detail detail) {
        Graphics2D graphics = (Graphics2D) target.create();
        graphics.setColor(palette.ground());
        graphics.fill(new Rectangle2D.Double(0, 0, viewport.width() + 1, viewport.height() + 1));
        enterCanvas(graphics, viewport, detail);

        LabelPainter labels = new LabelPainter(viewport);
        if (picture.plan().isPresent()) {
            PlanPainter.paint(graphics, picture.plan().get(), picture, viewport, palette, labels);
            paintLabels(target, labels);
        } else {
            NotePainter notes = new NotePainter(picture.layout().notes(), viewport, palette);
            notes.paintZones(graphics);
            paintWiring(graphics, picture, new Zoom(viewport), palette, detail, labels);
            paintLabels(target, labels);
            notes.paintOver(graphics, words -> paintLabels(target, words));
        }
        graphics.dispose();
    }

    private static void paintWiring(
            Graphics2D graphics, Picture picture, Zoom zoom, Palette palette, Detail detail, LabelPainter labels) {
        List<Frame> frames = zoom.frames(picture.layout());
        FramePainter framePainter = new FramePainter(picture, zoom, palette, labels);
        framePainter.paintOpen(graphics, frames);
        new LinkPainter(picture, zoom, palette, labels).paint(graphics);
        framePainter.paintClosed(graphics, frames);
        new ElementPainter(picture, zoom, palette).paint(graphics, labels, detail);
        LinkLabels.write(picture, frames, zoom.viewport(), palette, labels);
    }

    /** Makes {@code graphics} take canvas units. */
    public static void enterCanvas(Graphics2D graphics, Viewport viewport, Detail detail) {
        graphics.transform(viewport.transform());
        graphics.setRenderingHint(
                RenderingHints.KEY_ANTIALIASING,
                detail != Detail.DRAFT && viewport.elementPixels() >= SMOOTH_FROM
                        ? RenderingHints.VALUE_ANTIALIAS_ON
                        : RenderingHints.VALUE_ANTIALIAS_OFF);
        graphics.setRenderingHint(RenderingHints.KEY_STROKE_CONTROL, RenderingHints.VALUE_STROKE_PURE);
    }

    static Shape rounded(Rectangle2D box, double corner) {
        return new RoundRectangle2D.Double(box.getX(), box.getY(), box.getWidth(), box.getHeight(), corner, corner);
    }

    static Rectangle2D square(double centreX, double centreY, double side) {
        return new Rectangle2D.Double(centreX - side / 2, centreY - side / 2, side, side);
    }

    private static void paintLabels(Graphics2D target, LabelPainter labels) {
        Graphics2D graphics = (Graphics2D) target.create();
        labels.paint(graphics);
        graphics.dispose();
    }
}
