package weft.views.report;

import java.awt.Color;
import java.awt.Graphics2D;
import java.util.List;
import java.util.function.Consumer;

/** A band across a page that is never split. It paints from its own top left corner. {@code isSticky} keeps it with the next. */
record Strip(double height, boolean isSticky, Consumer<Graphics2D> painter) {

    /** {@code above} is the space before it. */
    static Strip ofText(String text, Typeface face, Color ink, double above, boolean isSticky) {
        List<String> lines = face.wrap(text, Document.WIDTH);
        return new Strip(
                above + lines.size() * face.lineHeight() + 3,
                isSticky,
                graphics -> face.paint(graphics, lines, 0, above, false, ink));
    }
}
