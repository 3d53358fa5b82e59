package weft.views.report;

import java.awt.Graphics2D;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import weft.decision.compare.CostSheet;
import weft.studies.Overlay;
import weft.studies.Table;

/**
 * What a review says, in order and in no format yet. Every format is written from this, so they cannot disagree.
 *
 * @param costs for the workbook, which works them out again
 */
public record Document(String title, String author, String byline, List<Passage> passages, List<CostSheet> costs) {
    /** The width of the text, in pixels, that pictures are painted for. */
    static final int WIDTH = 800;

    sealed interface Passage {}

    /** Level 1 starts a section, and 2 a design or a study within it. */
    record Heading(int level, String text) implements Passage {}

    record Paragraph(String text) implements Passage {}

    /** A decision, which a reader should see before all else. One that {@code isSecond} stands under the author's own. */
    record Callout(String headline, String text, boolean isSecond) implements Passage {}

    /** What the author says of a section. */
    record Comment(String text) implements Passage {}

    /** Ends the first page with a list of the sections. */
    record Contents() implements Passage {}

    record Bullets(String title, List<String> items) implements Passage {}

    /** One that {@code compares} has a column for each design, and is set larger and evenly. */
    record Grid(Table table, boolean compares) implements Passage {}

    record Legend(List<Overlay.Key> keys) implements Passage {}

    /** One picture across the page, or two side by side. */
    record Pictures(List<Art> row) implements Passage {}

    /** One that was never more than pixels has them as a {@code png} too, in Base64. */
    record Art(
            String title, int width, int height, Consumer<Graphics2D> painter, String caption, Optional<String> png) {
        Art(String title, int width, int height, Consumer<Graphics2D> painter) {
            this(title, width, height, painter, "", Optional.empty());
        }

        Art captioned(String text) {
            return new Art(title, width, height, painter, text, png);
        }
    }

    List<Heading> headings() {
        return passages.stream()
                .filter(Heading.class::isInstance)
                .map(Heading.class::cast)
                .toList();
    }
}
