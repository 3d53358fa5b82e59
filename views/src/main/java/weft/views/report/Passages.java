package weft.views.report;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import weft.project.Section;
import weft.studies.Table;

/** Collects a review's passages in order, and leaves out a table or a list that is empty. */
final class Passages {
    private final Map<Section, String> comments;
    private final List<Document.Passage> all = new ArrayList<>();

    Passages(Map<Section, String> comments) {
        this.comments = comments;
    }

    /** Its heading, and what the author says of it. */
    void begin(Section section) {
        heading(1, section.title());
        commentOn(section);
    }

    void commentOn(Section section) {
        Optional.ofNullable(comments.get(section))
                .filter(text -> !text.isBlank())
                .ifPresent(text -> add(new Document.Comment("Comment: " + text.strip())));
    }

    void add(Document.Passage passage) {
        all.add(passage);
    }

    void addAll(List<Document.Passage> passages) {
        all.addAll(passages);
    }

    void heading(int level, String text) {
        add(new Document.Heading(level, text));
    }

    void say(String text) {
        if (!text.isBlank()) {
            add(new Document.Paragraph(text));
        }
    }

    void list(String title, List<String> items) {
        if (!items.isEmpty()) {
            add(new Document.Bullets(title, items));
        }
    }

    void table(Table table) {
        if (!table.rows().isEmpty()) {
            add(new Document.Grid(table, false));
        }
    }

    void compare(Table table) {
        if (!table.rows().isEmpty()) {
            add(new Document.Grid(table, true));
        }
    }

    List<Document.Passage> toList() {
        return List.copyOf(all);
    }
}
