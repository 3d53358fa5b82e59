package weft.views.layout;

import java.awt.Font;
import java.awt.font.FontRenderContext;
import java.awt.font.LineBreakMeasurer;
import java.awt.font.TextAttribute;
import java.awt.geom.Line2D;
import java.awt.geom.Point2D;
import java.awt.geom.Rectangle2D;
import java.text.AttributedString;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import weft.project.Drawing;
import weft.views.theme.Palette;

/**
 * A note, broken into lines.
 *
 * @param words the box around those
 */
public record NoteBox(String id, Drawing.Note note, List<String> lines, Rectangle2D words) {
    /** The line height, the margin and the width are multiples of the font size. */
    public static final double LINE_HEIGHT = 1.35;

    public static final double MARGIN = 0.7;

    private static final double WIDTH = 22;
    private static final double MEASURING_SIZE = 12;
    private static final FontRenderContext MEASURING = new FontRenderContext(null, true, true);

    public static NoteBox of(String id, Drawing.Note note) {
        Font font = Palette.font(MEASURING_SIZE);
        List<String> lines = new ArrayList<>();
        String text = note.text().isEmpty() ? " " : note.text();
        LineBreakMeasurer breaks = new LineBreakMeasurer(
                new AttributedString(text, Map.of(TextAttribute.FONT, font)).getIterator(), MEASURING);
        for (int from = 0; from < text.length(); from = breaks.getPosition()) {
            breaks.setPosition(breaks.nextOffset((float) (WIDTH * MEASURING_SIZE)));
            lines.add(text.substring(from, breaks.getPosition()).strip());
        }
        double width = lines.stream()
                        .mapToDouble(
                                line -> font.getStringBounds(line, MEASURING).getWidth())
                        .max()
                        .orElseThrow()
                / MEASURING_SIZE;
        double across = (width + 2 * MARGIN) * note.size();
        double down = (lines.size() * LINE_HEIGHT + 2 * MARGIN) * note.size();
        Drawing.Position reach = note.reach();
        boolean isLevel = Math.abs(reach.x()) >= Math.abs(reach.y());
        // A zone's words are over its top left corner, and an arrow's are behind its tail.
        Drawing.Position corner = switch (note.shape()) {
            case NOTE -> note.at();
            case ZONE -> note.at().moved(Math.min(0, reach.x()), Math.min(0, reach.y()) - down);
            case ARROW ->
                isLevel
                        ? note.at().moved(reach.x() > 0 ? -across : 0, -down / 2)
                        : note.at().moved(-across / 2, reach.y() > 0 ? -down : 0);
        };
        return new NoteBox(id, note, List.copyOf(lines), new Rectangle2D.Double(corner.x(), corner.y(), across, down));
    }

    /** An arrow's shaft, or a zone's diagonal. */
    public Line2D line() {
        return new Line2D.Double(
                note.at().x(), note.at().y(), note.end().x(), note.end().y());
    }

    public Rectangle2D zone() {
        return line().getBounds2D();
    }

    public Rectangle2D bounds() {
        return words.createUnion(zone());
    }

    /** A zone is met only at its words and its border, so that what lies in it can be clicked. */
    public boolean isAt(Point2D point, double slack) {
        Rectangle2D near = new Rectangle2D.Double(point.getX() - slack, point.getY() - slack, 2 * slack, 2 * slack);
        return words.contains(point)
                || (note.shape() == Drawing.Shape.ZONE
                        ? zone().intersects(near) && !zone().contains(near)
                        : line().intersects(near));
    }
}
