package weft.study;

import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import weft.units.Unit;

/** Rows of a result. Numbers stay numbers, with their units, until something shows them. */
public record Table(String key, String title, List<String> columns, List<List<Cell>> rows) {

    public sealed interface Cell {
        String text();
    }

    public record Label(String text) implements Cell {}

    public record Amount(double value, Unit unit) implements Cell {
        @Override
        public String text() {
            return unit.format(value);
        }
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
        return Double.isNaN(value) ? cell("unknown") : new Amount(value, unit);
    }

    public static Cell cell(OptionalDouble value, Unit unit) {
        return cell(value.orElse(Double.NaN), unit);
    }

    /** Columns of numbers are aligned to the right. */
    public boolean isNumeric(int column) {
        return rows.stream().anyMatch(row -> row.get(column) instanceof Amount);
    }
}
