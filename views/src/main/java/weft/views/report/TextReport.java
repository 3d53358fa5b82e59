package weft.views.report;

import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import weft.core.text.Words;
import weft.studies.Table;

/** Writes a review's words and tables as plain text, for a terminal. Pictures are left out. */
public final class TextReport {
    private TextReport() {}

    public static void print(Document document, PrintWriter out) {
        out.println(Words.oneLine(document.title()));
        out.println(Words.oneLine(document.byline()));
        for (Document.Passage passage : document.passages()) {
            if (passage instanceof Document.Heading heading) {
                printBlock(Stream.of("#".repeat(heading.level()) + " " + heading.text()), out);
            } else if (passage instanceof Document.Paragraph paragraph) {
                printBlock(Stream.of(paragraph.text()), out);
            } else if (passage instanceof Document.Comment comment) {
                printBlock(comment.text().lines().map(line -> "> " + line), out);
            } else if (passage instanceof Document.Callout callout) {
                printBlock(Stream.of(callout.headline(), callout.text()), out);
            } else if (passage instanceof Document.Bullets bullets) {
                Stream<String> items = bullets.items().stream().map(item -> "- " + item);
                printBlock(Stream.concat(Stream.of(bullets.title()), items), out);
            } else if (passage instanceof Document.Grid grid) {
                print(grid.table(), out);
            }
        }
    }

    /** In aligned columns. */
    public static void print(Table table, PrintWriter out) {
        if (table.rows().isEmpty()) {
            return;
        }

        List<List<String>> lines = new ArrayList<>();
        if (!table.columns().stream().allMatch(String::isEmpty)) {
            lines.add(table.columns());
        }
        for (List<Table.Cell> row : table.rows()) {
            lines.add(row.stream().map(cell -> Words.oneLine(cell.text())).toList());
        }
        int[] widths = IntStream.range(0, table.columns().size())
                .map(column -> lines.stream()
                        .mapToInt(line -> line.get(column).length())
                        .max()
                        .orElse(0))
                .toArray();
        out.println();
        out.println(table.title());
        for (List<String> line : lines) {
            StringBuilder text = new StringBuilder();
            for (int column = 0; column < widths.length; column++) {
                String padding = " ".repeat(widths[column] - line.get(column).length());
                text.append("  ")
                        .append(table.isNumeric(column) ? padding + line.get(column) : line.get(column) + padding);
            }
            out.println(text.toString().stripTrailing());
        }
    }

    private static void printBlock(Stream<String> lines, PrintWriter out) {
        out.println();
        lines.filter(line -> !line.isBlank()).map(Words::oneLine).forEach(out::println);
    }
}
