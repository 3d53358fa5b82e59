package weft.views.paint;

import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.Shape;
import java.awt.geom.Rectangle2D;
import java.awt.geom.RoundRectangle2D;
import java.util.List;
import java.util.Optional;
import weft.views.layout.Frame;
import weft.views.layout.NoteBox;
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

        Zoom zoom = new Zoom(viewport);
        LabelPainter labels = new LabelPainter(viewport);
        List<Frame> frames = zoom.frames(picture.layout());
        FramePainter framePainter = new FramePainter(picture, zoom, palette, labels);
        framePainter.paintOpen(graphics, frames);
        new LinkPainter(picture, zoom, palette, labels).paint(graphics);
        LinkLabels.write(picture, frames, viewport, palette, labels);
        framePainter.paintClosed(graphics, frames);
        new ElementPainter(picture, zoom, palette).paint(graphics, labels, detail);
        paintLabels(target, labels);

        for (NoteBox note : picture.layout().notes()) {
            if (note.bounds().intersects(viewport.area(0))) {
                graphics.setColor(palette.note());
                graphics.fill(rounded(note.bounds(), note.note().size() / 2));
                paintLabels(target, wordsOf(note, viewport, palette));
            }
        }
        graphics.dispose();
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

    private static LabelPainter wordsOf(NoteBox box, Viewport viewport, Palette palette) {
        LabelPainter words = new LabelPainter(viewport);
        double size = box.note().size();
        for (int line = 0; line < box.lines().size() && size * viewport.scale() <= viewport.height(); line++) {
            words.fromLeft(
                    box.lines().get(line),
                    box.bounds().getX() + NoteBox.MARGIN * size,
                    box.bounds().getY() + (NoteBox.MARGIN + (line + 0.5) * NoteBox.LINE_HEIGHT) * size,
                    size * viewport.scale(),
                    palette.ink(),
                    Optional.empty());
        }
        return words;
    }

    private static void paintLabels(Graphics2D target, LabelPainter labels) {
        Graphics2D graphics = (Graphics2D) target.create();
        labels.paint(graphics);
        graphics.dispose();
    }
}
