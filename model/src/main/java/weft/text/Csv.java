package weft.text;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.regex.Pattern;

/** Writes CSV in which users' text stays text when a spreadsheet opens it. */
public final class Csv {
    private static final String FORMULA_STARTS = "=+-@\t\r";
    private static final Pattern NEEDS_QUOTES = Pattern.compile("[\",;\n\r\t|]|^[# ]");
    private static final Pattern NUMBER = Pattern.compile("-[\\d.]+([eE][+-]?\\d+)?");

    private Csv() {}

    public static String line(List<String> cells) {
        return cells.stream().map(cell -> quoted(defused(cell))).collect(joining(",", "", "\n"));
    }

    public static String defused(String cell) {
        return looksLikeFormula(cell) ? "'" + cell : cell;
    }

    /** Takes off the apostrophe that {@link #line} puts on. */
    static String unguarded(String cell) {
        return cell.startsWith("'") && looksLikeFormula(cell.substring(1)) ? cell.substring(1) : cell;
    }

    static String quoted(String cell) {
        return NEEDS_QUOTES.matcher(cell).find() ? '"' + cell.replace("\"", "\"\"") + '"' : cell;
    }

    private static boolean looksLikeFormula(String cell) {
        return !cell.isEmpty()
                && FORMULA_STARTS.indexOf(cell.charAt(0)) >= 0
                && !NUMBER.matcher(cell).matches();
    }

    /** Reads back as the very same number. Nothing, for one that is not known. */
    public static String number(double value) {
        return !Double.isFinite(value)
                ? ""
                : value == Math.rint(value) && Math.abs(value) < 1e15
                        ? Long.toString((long) value)
                        : Double.toString(value);
    }
}
