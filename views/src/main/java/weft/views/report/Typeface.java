package weft.views.report;

import java.awt.Color;
import java.awt.Font;
import java.awt.Graphics2D;
import java.awt.font.FontRenderContext;
import java.util.ArrayList;
import java.util.List;
import weft.views.theme.Palette;

/** A size and weight of type, which can measure text and break it into lines. */
record Typeface(Font font) {
    private static final FontRenderContext MEASURING = new FontRenderContext(null, true, true);

    static Typeface of(double size, boolean isBold) {
        return new Typeface(Palette.font(size).deriveFont(isBold ? Font.BOLD : Font.PLAIN));
    }

    double lineHeight() {
        return font.getSize2D() * 1.4;
    }

    double widthOf(String text) {
        return font.getStringBounds(text, MEASURING).getWidth();
    }

    /** Between words, or within one that is wider than the line. */
    List<String> wrap(String text, double width) {
        List<String> lines = new ArrayList<>();
        String line = "";
        for (String word : text.strip().split("\\s+", -1)) {
            if (!line.isEmpty() && widthOf(line + " " + word) > width) {
                lines.add(line);
                line = "";
            }
            line = line.isEmpty() ? word : line + " " + word;
            while (widthOf(line) > width && line.codePointCount(0, line.length()) > 1) {
                int end = line.offsetByCodePoints(0, 1);
                while (widthOf(line.substring(0, line.offsetByCodePoints(end, 1))) <= width) {
                    end = line.offsetByCodePoints(end, 1);
                }
                lines.add(line.substring(0, end));
                line = line.substring(end);
            }
        }
        lines.add(line);
        return lines;
    }

    /** Its first line's top is at {@code y}. With {@code isRight}, lines end at {@code x}. */
    void paint(Graphics2D graphics, List<String> lines, double x, double y, boolean isRight, Color ink) {
        graphics.setFont(font);
        graphics.setColor(ink);
        for (int i = 0; i < lines.size(); i++) {
            if (!lines.get(i).isEmpty()) {
                graphics.drawString(lines.get(i), (float) (isRight ? x - widthOf(lines.get(i)) : x), (float)
                        (y + i * lineHeight() + font.getSize2D()));
            }
        }
    }
}
