package weft.views.export;

import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.geom.Rectangle2D;
import java.awt.image.BufferedImage;
import weft.core.text.BadInputException;
import weft.core.text.Words;
import weft.studies.Overlay;
import weft.views.layout.Viewport;
import weft.views.paint.Detail;
import weft.views.paint.FabricPainter;
import weft.views.paint.LabelPainter;
import weft.views.paint.Picture;
import weft.views.theme.Palette;

/** The whole of a picture on one sheet, with its legend underneath. */
public final class Poster {
    private static final int MARGIN = 16;
    private static final int LEGEND_HEIGHT = 30;
    private static final int LEGEND_SIZE = 12;
    private static final int KEY_GAP = 16;

    /** Above these, the sheet is scaled down and shows frames in place of elements, as the screen does from afar. */
    private static final double MOST_VECTOR_AREA = 3e8;

    private static final double MOST_PIXELS = 3e7;
    private static final double MOST_PIXELS_ALONG = 16_000;

    private final Picture picture;
    private final Palette palette;
    private final Viewport viewport;
    private final double density;
    private final String caption;

    private Poster(Picture picture, Palette palette, double scale, double density) {
        Rectangle2D bounds = picture.bounds();
        if (bounds.isEmpty()) {
            throw new BadInputException("There is nothing to draw on the "
                    + Words.keyOf(picture.layout().network()) + " network.");
        }
        this.picture = picture;
        this.palette = palette;
        this.density = density;
        this.caption = picture.caption();
        double legendWidth = picture.legend().stream()
                        .mapToDouble(key -> keyWidth(key.label()))
                        .sum()
                + (picture.hasLoopbacks() ? keyWidth(Picture.LOOPBACK) : 0)
                + LabelPainter.widthOf(caption) * LEGEND_SIZE;
        this.viewport = new Viewport(
                bounds.getCenterX(),
                bounds.getCenterY(),
                scale,
                Math.ceil(Math.max(legendWidth, bounds.getWidth() * scale)) + 2 * MARGIN,
                Math.ceil(bounds.getHeight() * scale) + 2 * MARGIN);
    }

    static Poster ofVectors(Picture picture, Palette palette, double mostScale) {
        Rectangle2D bounds = picture.bounds();
        return new Poster(
                picture,
                palette,
                Math.min(mostScale, Math.sqrt(MOST_VECTOR_AREA / (bounds.getWidth() * bounds.getHeight()))),
                1);
    }

    /** At two pixels to a unit, so that it is sharp on a slide, or fewer where that would be too large to open. */
    public static Poster ofPixels(Picture picture, Palette palette) {
        Rectangle2D bounds = picture.bounds();
        double pixelsToAUnit = Math.min(
                Math.sqrt(MOST_PIXELS / (bounds.getWidth() * bounds.getHeight())),
                MOST_PIXELS_ALONG / Math.max(bounds.getWidth(), bounds.getHeight()));
        return new Poster(picture, palette, Math.min(1, pixelsToAUnit), Math.max(1, Math.min(2, pixelsToAUnit)));
    }

    public BufferedImage toImage() {
        BufferedImage image =
                new BufferedImage((int) (width() * density), (int) (height() * density), BufferedImage.TYPE_INT_RGB);
        Graphics2D graphics = image.createGraphics();
        graphics.scale(density, density);
        paint(graphics);
        graphics.dispose();
        return image;
    }

    int width() {
        return (int) viewport.width();
    }

    int height() {
        return (int) viewport.height() + (picture.legend().isEmpty() ? 0 : LEGEND_HEIGHT);
    }

    void paint(Graphics2D graphics) {
        graphics.setColor(palette.ground());
        graphics.fillRect(0, 0, width(), height());
        FabricPainter.paint(graphics, picture, viewport, palette, Detail.PRINT);
        graphics.setRenderingHint(RenderingHints.KEY_TEXT_ANTIALIASING, RenderingHints.VALUE_TEXT_ANTIALIAS_ON);
        graphics.setFont(Palette.font(LEGEND_SIZE));
        int x = MARGIN;
        int baseline = (int) viewport.height() + LEGEND_SIZE;
        for (Overlay.Key key : picture.legend()) {
            graphics.setColor(palette.of(key.tone()));
            graphics.fillRect(x, baseline - 10, 10, 10);
            graphics.setColor(palette.mutedInk());
            graphics.drawString(key.label(), x + KEY_GAP, baseline);
            x += (int) keyWidth(key.label());
        }
        if (picture.hasLoopbacks()) {
            graphics.drawString(Picture.LOOPBACK, x + KEY_GAP, baseline);
            graphics.drawOval(x, baseline - 10, 10, 10);
            x += (int) keyWidth(Picture.LOOPBACK);
        }
        if (!caption.isEmpty()) {
            graphics.drawString(caption, x, baseline);
        }
    }

    private static double keyWidth(String label) {
        return LabelPainter.widthOf(label) * LEGEND_SIZE + 2 * KEY_GAP;
    }
}
