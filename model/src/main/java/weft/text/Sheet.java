package weft.text;

import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.dataformat.csv.CsvFactory;
import com.fasterxml.jackson.dataformat.csv.CsvParser;
import com.fasterxml.jackson.dataformat.csv.CsvSchema;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * A table from CSV as spreadsheets and people save it: any common delimiter, title rows above the header, blank
 * rows, comments, and headers in any letter case.
 *
 * @param header the header row, with each cell reduced to lower-case words: {@code Start (days)} is {@code start days}
 * @param titles the same row as it is written
 */
public record Sheet(Row header, Row titles, List<Row> rows) {
    private static final List<Character> DELIMITERS = List.of(',', ';', '\t', '|');
    private static final int MAX_TITLE_LINES = 50;
    private static final Pattern NOT_A_WORD = Pattern.compile("[^\\p{L}\\p{N}]+");
    private static final CsvFactory CSV = new CsvFactory();

    public record Row(int line, List<String> cells) {
        /** The cell in {@code column}, or nothing where the row ends before it. */
        public String cell(int column) {
            return column < cells.size() ? cells.get(column) : "";
        }
    }

    /** Finds the first line that {@code isHeader} accepts under any delimiter, and reads the rows below it. */
    public static Optional<Sheet> read(TextFile file, Predicate<List<String>> isHeader) {
        List<String> top = file.text().lines().limit(MAX_TITLE_LINES).toList();
        int offset = 0;
        for (int line = 1; line <= top.size(); line++) {
            String text = top.get(line - 1);
            offset = Math.min(offset + text.length() + 1, file.text().length());
            for (char delimiter : DELIMITERS) {
                List<String> names = Pattern.compile(String.valueOf(delimiter), Pattern.LITERAL)
                        .splitAsStream(text)
                        .map(Sheet::words)
                        .toList();
                if (isHeader.test(names)) {
                    List<Row> rows = rows(file, offset, line, delimiter);
                    // Exports that are joined end to end repeat their header.
                    rows.removeIf(row -> repeats(row, names));
                    List<String> titles = Pattern.compile(String.valueOf(delimiter), Pattern.LITERAL)
                            .splitAsStream(text)
                            .map(cell -> unquoted(TextFile.trim(cell)))
                            .toList();
                    return Optional.of(new Sheet(new Row(line, names), new Row(line, titles), rows));
                }
            }
        }
        return Optional.empty();
    }

    public void requireWithinHeader(Row row) {
        if (row.cells().size() > header.cells().size()) {
            throw new BadInputException(
                    "has %d cells under a header of %d; put quotes around a cell that holds the delimiter"
                            .formatted(row.cells().size(), header.cells().size()));
        }
    }

    /** Whether {@code row} is the sum that a spreadsheet's author put under the data. */
    public boolean isTotal(Row row) {
        return row.line() == rows.get(rows.size() - 1).line()
                && words(row.cell(0)).matches("(grand )?totals?|sum");
    }

    private static boolean repeats(Row row, List<String> names) {
        return IntStream.range(0, names.size()).allMatch(i -> words(row.cell(i)).equals(names.get(i)));
    }

    private static String words(String cell) {
        return NOT_A_WORD.matcher(cell).replaceAll(" ").strip().toLowerCase(Locale.ROOT);
    }

    private static List<Row> rows(TextFile file, int offset, int headerLine, char delimiter) {
        List<Row> rows = new ArrayList<>();
        int line = headerLine + 1;
        try (CsvParser parser = CSV.createParser(file.text().substring(offset))) {
            parser.setSchema(CsvSchema.emptySchema().withColumnSeparator(delimiter));
            while (parser.nextToken() == JsonToken.START_ARRAY) {
                List<String> cells = new ArrayList<>();
                int lines = 1;
                while (parser.nextToken() == JsonToken.VALUE_STRING) {
                    lines += (int)
                            parser.getText().chars().filter(c -> c == '\n').count();
                    cells.add(unquoted(TextFile.trim(parser.getText())));
                }
                while (!cells.isEmpty() && cells.get(cells.size() - 1).isEmpty()) {
                    cells.remove(cells.size() - 1);
                }
                if (!cells.isEmpty() && !cells.get(0).startsWith("#")) {
                    rows.add(new Row(line, cells));
                }
                line += lines;
            }
        } catch (IOException e) {
            throw new BadInputException(file.place(line) + ": a quotation mark is not closed, or text follows it", e);
        }
        return rows;
    }

    /** A space after the delimiter hides a cell's quotation marks from the CSV parser. */
    private static String unquoted(String cell) {
        boolean quoted = cell.length() >= 2 && cell.startsWith("\"") && cell.endsWith("\"");
        return quoted ? cell.substring(1, cell.length() - 1) : cell;
    }
}
