package weft.views.paint;

import java.awt.Color;
import java.awt.Font;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.font.FontRenderContext;
import java.awt.geom.Point2D;
import java.awt.geom.Rectangle2D;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import weft.views.layout.Viewport;
import weft.views.theme.Palette;

/** Gathers text, and draws it over everything else. It is set in pixels and in few sizes, so that zooming reuses glyphs. */
public final class LabelPainter {
    /** Smaller than this cannot be read on a screen. */
    public static final double LEAST_PIXELS = 7.5;

    private static final FontRenderContext MEASURING = new FontRenderContext(null, true, true);
    private static final double MEASURING_SIZE = 12;
    private static final Font MEASURING_FONT = Palette.font(MEASURING_SIZE);

    /** The distance from the middle of a line down to its baseline, as a multiple of the font size. */
    private static final double BASELINE = 0.35;

    private final Viewport viewport;
    private final List<Line> lines = new ArrayList<>();

    private record Line(String text, Point2D start, double size, Color ink, Optional<Color> backing) {}

    LabelPainter(Viewport viewport) {
        this.viewport = viewport;
    }

    /** The width of {@code text}, as a multiple of the font size. */
    public static double widthOf(String text) {
        return MEASURING_FONT.getStringBounds(text, MEASURING).getWidth() / MEASURING_SIZE;
    }

    /**
     * Cuts {@code text} to a width, given as a multiple of the font size. It loses its front, since numbers come last.
     */
    static String cut(String text, double width) {
        String fitted = text;
        for (int from = 0; widthOf(fitted) > width && from < text.length(); ) {
            from = text.offsetByCodePoints(from, 1);
            fitted = "…" + text.substring(from);
        }
        return fitted;
    }

    /** The place is in canvas units, and {@code size} in pixels. A backing keeps links from passing through the words. */
    void centred(String text, double x, double y, double size, Color ink, Optional<Color> backing) {
        fromLeft(text, x - widthOf(text) * rounded(size) / 2 / viewport.scale(), y, size, ink, backing);
    }

    void fromLeft(String text, double x, double y, double size, Color ink, Optional<Color> backing) {
        lines.add(new Line(text, viewport.toScreen(new Point2D.Double(x, y)), rounded(size), ink, backing));
    }

    /** Around each text so far, in canvas units. */
    List<Rectangle2D> boxes() {
        return lines.stream()
                .<Rectangle2D>map(line -> {
                    Point2D start =
                            viewport.toCanvas(line.start().getX(), line.start().getY());
                    double size = line.size() / viewport.scale();
                    return new Rectangle2D.Double(
                            start.getX(), start.getY() - 0.6 * size, widthOf(line.text()) * size, 1.2 * size);
                })
                .toList();
    }

    /** {@code graphics} is in pixels. */
    void paint(Graphics2D graphics) {
        graphics.setRenderingHint(RenderingHints.KEY_TEXT_ANTIALIASING, RenderingHints.VALUE_TEXT_ANTIALIAS_ON);
        graphics.setRenderingHint(RenderingHints.KEY_FRACTIONALMETRICS, RenderingHints.VALUE_FRACTIONALMETRICS_ON);
        Batch backings = new Batch();
        lines.forEach(line -> line.backing()
                .ifPresent(colour -> backings.add(
                        colour,
                        new Rectangle2D.Double(
                                line.start().getX() - 2,
                                line.start().getY() - line.size() * 0.6,
                                widthOf(line.text()) * line.size() + 4,
                                line.size() * 1.2))));
        backings.fill(graphics);
        Map<Double, Font> fonts = new HashMap<>();
        for (Line line : lines) {
            graphics.setFont(fonts.computeIfAbsent(line.size(), Palette::font));
            graphics.setColor(line.ink());
            graphics.drawString(line.text(), (float) line.start().getX(), (float)
                    (line.start().getY() + BASELINE * line.size()));
        }
    }

    private static double rounded(double size) {
        return size < 4 ? size : Math.floor(size * 2) / 2;
    }
}
