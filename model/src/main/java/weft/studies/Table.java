package weft.studies;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import weft.core.units.Unit;
import weft.io.text.Csv;
import weft.io.text.Xlsx;

/** Rows of a result. Numbers stay numbers, with their units, until something shows them. */
public record Table(String key, String title, List<String> columns, List<List<Cell>> rows) {

    /** Where a design has no such figure. */
    public static final Cell ABSENT = new Label("–");

    /** The first cell of a last row that adds the others up. */
    public static final String TOTAL = "Total";

    public sealed interface Cell {
        String text();

        default boolean isBest() {
            return false;
        }
    }

    public record Label(String text) implements Cell {}

    public record Amount(double value, Unit unit, Style style) implements Cell {
        public enum Style {
            FULL,
            /** Large sums are rounded, for reading at a glance. */
            BRIEF,
            /** Brief, and the best of its row. */
            BEST
        }

        @Override
        public String text() {
            return style == Style.FULL ? unit.format(value) : unit.brief(value);
        }

        @Override
        public boolean isBest() {
            return style == Style.BEST;
        }
    }

    /** Starts a table with a row for each of {@code items}. */
    public static <T> TableBuilder<T> over(Collection<T> items) {
        return new TableBuilder<>(List.copyOf(items));
    }

    /** Named values, one a row. */
    public static Table ofPairs(String key, String title, List<Map.Entry<String, Cell>> pairs) {
        return new Table(
                key,
                title,
                List.of("", ""),
                pairs.stream()
                        .map(pair -> List.of(cell(pair.getKey()), pair.getValue()))
                        .toList());
    }

    public static Cell cell(String text) {
        return new Label(text);
    }

    public static Cell cell(double value, Unit unit) {
        return Double.isNaN(value) ? cell("unknown") : new Amount(value, unit, Amount.Style.FULL);
    }

    public static Cell cell(OptionalDouble value, Unit unit) {
        return cell(value.orElse(Double.NaN), unit);
    }

    /** Columns of numbers are aligned to the right. */
    public boolean isNumeric(int column) {
        return rows.stream().anyMatch(row -> row.get(column) instanceof Amount)
                || rows.stream().allMatch(row -> row.get(column).equals(ABSENT));
    }

    /** For spreadsheets: a column of one unit names it in its header, and one of several is followed by a column of units. Shares stay fractions. */
    public Table withUnitsInHeaders() {
        List<String> headers = new ArrayList<>();
        List<Function<List<Cell>, Cell>> makers = new ArrayList<>();
        IntStream.range(0, columns.size()).forEach(column -> {
            List<String> symbols = rows.stream()
                    .map(row -> row.get(column))
                    .filter(Amount.class::isInstance)
                    .map(Table::symbolOf)
                    .distinct()
                    .toList();
            headers.add(columns.get(column)
                    + (symbols.size() == 1 && !symbols.get(0).isEmpty() ? " (" + symbols.get(0) + ")" : ""));
            makers.add(row -> row.get(column));
            if (symbols.size() > 1) {
                headers.add("Unit");
                makers.add(row -> cell(symbolOf(row.get(column))));
            }
        });
        return new Table(
                key,
                title,
                headers,
                rows.stream()
                        .map(row ->
                                makers.stream().map(maker -> maker.apply(row)).toList())
                        .toList());
    }

    public String toCsv() {
        return withUnitsInHeaders().exactRows().map(Csv::line).collect(joining());
    }

    /** A workbook if the file's name says so, and otherwise CSV. */
    public byte[] contentFor(Path file) {
        Table sheet = withUnitsInHeaders();
        return Xlsx.isNamedBy(file)
                ? Xlsx.of(title, sheet::isNumeric, sheet.exactRows()::forEachOrdered)
                : toCsv().getBytes(UTF_8);
    }

    /** As spreadsheets take it from the clipboard. */
    public String toTabbedText() {
        return withUnitsInHeaders()
                .exactRows()
                .map(row -> row.stream()
                        .map(text -> Csv.defused(text.replaceAll("\\s", " ")))
                        .collect(joining("\t", "", "\n")))
                .collect(joining());
    }

    private Stream<List<String>> exactRows() {
        return Stream.concat(
                Stream.of(columns),
                rows.stream()
                        .map(row -> row.stream()
                                .map(cell -> cell instanceof Amount amount ? Csv.number(amount.value()) : cell.text())
                                .toList()));
    }

    private static String symbolOf(Cell cell) {
        return cell instanceof Amount amount ? amount.unit().symbol() : "";
    }
}
