package weft.app.cli;

import java.io.PrintWriter;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import weft.study.Table;
import weft.text.Words;

/** Prints tables in aligned columns. */
final class TextTables {

    private TextTables() {}

    static void print(Table table, PrintWriter out) {
        if (table.rows().isEmpty()) {
            return;
        }

        List<List<String>> lines = Stream.concat(
                        Stream.of(table.columns())
                                .filter(headings -> !headings.stream().allMatch(String::isEmpty)),
                        table.rows().stream()
                                .map(row -> row.stream()
                                        .map(cell -> Words.oneLine(cell.text()))
                                        .toList()))
                .toList();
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
}
