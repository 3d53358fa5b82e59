package weft.trace;

import static java.util.stream.Collectors.joining;

import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import weft.parameter.Basis;
import weft.parameter.Domain;
import weft.parameter.Parameter;
import weft.parameter.Settings;
import weft.text.BadInputException;
import weft.text.Dates;
import weft.text.Sheet;
import weft.text.TextFile;
import weft.text.Words;

/** Which column of a fault log gives what: guessed from its headings or its first rows, unless the user says. */
public final class LogColumns {
    /** For a column that the guess takes and should not. */
    public static final String NONE = "none";
    /** The code of the finding that tells of a guess. */
    public static final String GUESSED = "trace-columns-guessed";

    private static final int ABSENT = -1;
    private static final int SAMPLED_ROWS = 20;
    private static final String WHEN =
            "( (at|on|time|date|datetime|timestamp|ts|utc|in|day|days|d|h|hr|hrs|hours?|min|mins|minutes?|s|sec|secs|seconds?|ms|w|weeks?))*";
    private static final String OF_FAULT = "((fault|failure|outage|incident|event|time|date|down|downtime) )?";

    public static final Parameter<Dates.Order> DATES = Parameter.of(
            "dates",
            "Dates",
            "Whether 03/04 is in April or in March.",
            new Domain.Choice<>(Dates.Order.class),
            "auto",
            Basis.choice("as the file's other dates show"));
    public static final Parameter<String> UNIT = Parameter.of(
            "unit",
            "Unit of bare numbers",
            "Such as h or d, where neither the heading nor the cell gives one.",
            new Domain.Text(),
            "",
            Basis.choice(""));
    public static final List<Parameter<?>> PARAMETERS = Stream.<Parameter<?>>concat(
                    Stream.of(Field.values()).map(Field::parameter), Stream.of(DATES, UNIT))
            .toList();

    /** What a column can give. Each has the headings that mean it, the surest first. */
    @SuppressWarnings("ImmutableEnumChecker") // parameters and patterns are immutable
    public enum Field {
        ELEMENT(
                "What failed",
                "element",
                "(node|host|server|machine|device|asset)s?( ?(name|id))?",
                "(affected|failed) \\w+|link|component|resource|instance|system|name"),
        START(
                "Start",
                "start" + WHEN,
                OF_FAULT
                        + "(start|started|begin|began|opened|open|from|down|failed|failure|detected|created|reported|raised|occurred|went down|down since)"
                        + WHEN),
        END(
                "End",
                "end" + WHEN,
                OF_FAULT
                        + "(end|ended|closed|close|to|until|up|resolved|repaired|recovered|restored|fixed|cleared|finish|finished|back up|returned)"
                        + WHEN),
        DURATION(
                "Duration",
                OF_FAULT + "(duration|downtime|down time|outage|repair|ttr|mttr|time to repair|elapsed|length)" + WHEN),
        TIME("Time of the event", OF_FAULT + "(time|timestamp|date|datetime|when|ts|t|day)" + WHEN),
        EVENT("Down or up", "event( type)?|action|transition", "state|status|type"),
        CAUSE(
                "Cause",
                "cause",
                "root cause|reason|(fault|failure|error) (type|class|category|reason|cause)|category|class",
                "type|description|fault|failure|error|component|message");

        private final Parameter<String> parameter;
        private final List<Pattern> headings;

        Field(String label, String... headings) {
            this.parameter = Parameter.of(
                    Words.keyOf(this),
                    label,
                    "The heading of its column, or none.",
                    new Domain.Text(),
                    "",
                    Basis.choice("guessed"));
            this.headings = Stream.of(headings).map(Pattern::compile).toList();
        }

        Parameter<String> parameter() {
            return parameter;
        }

        public static boolean isColumn(Parameter<?> parameter) {
            return Stream.of(values()).anyMatch(field -> field.parameter.equals(parameter));
        }
    }

    private final Sheet sheet;
    private final Settings corrections;
    private final Map<Field, Integer> columns = new EnumMap<>(Field.class);

    private LogColumns(Sheet sheet, Settings corrections) {
        this.sheet = sheet;
        this.corrections = corrections;
        Stream.of(Field.values())
                .filter(this::isGiven)
                .forEach(
                        field -> take(field, heading -> heading.equals(Sheet.words(corrections.get(field.parameter)))));
        guess(Field.ELEMENT);
        if (!has(Field.TIME) && !has(Field.EVENT)) {
            guess(Field.START);
            if (!has(Field.DURATION)) {
                guess(Field.END);
            }
            if (!has(Field.END)) {
                guess(Field.DURATION);
            }
        }
        if (has(Field.DURATION) && !has(Field.START) && !isGiven(Field.START)) {
            Field.TIME.headings.forEach(heading -> take(Field.START, heading.asMatchPredicate()));
        }
        if (!has(Field.START)) {
            guess(Field.TIME);
            guess(Field.EVENT);
        }
        guess(Field.CAUSE);
    }

    static Optional<LogColumns> find(TextFile file, Settings corrections) {
        List<LogColumns> candidates = Sheet.candidates(file)
                .map(sheet -> new LogColumns(sheet, corrections))
                .toList();
        Optional<LogColumns> found = candidates.stream()
                .filter(LogColumns::isComplete)
                .findFirst()
                .or(() -> widest(file)
                        .map(sheet -> new LogColumns(sheet, corrections).guessByContent())
                        .filter(LogColumns::isComplete));
        if (found.isEmpty()) {
            widest(file).ifPresent(sheet -> new LogColumns(sheet, corrections).requireGiven());
        }
        return found;
    }

    /** The table to show someone who must name the columns. */
    public static Optional<Sheet> tableOf(TextFile file, Settings corrections) {
        return Sheet.candidates(file)
                .filter(sheet -> new LogColumns(sheet, corrections).isComplete())
                .findFirst()
                .or(() -> widest(file));
    }

    /** As much as can be guessed, though it may not be enough to read the table. */
    public static Settings guessFor(Sheet sheet, Settings corrections) {
        return new LogColumns(sheet, corrections).asSettings();
    }

    Sheet sheet() {
        return sheet;
    }

    Settings corrections() {
        return corrections;
    }

    int of(Field field) {
        return columns.getOrDefault(field, ABSENT);
    }

    boolean has(Field field) {
        return columns.containsKey(field);
    }

    /** The corrections, with the heading of each column that is read. */
    Settings asSettings() {
        Settings all = corrections;
        for (Field field : columns.keySet()) {
            all = all.with(field.parameter, Words.oneLine(titleOf(field)));
        }
        return all;
    }

    /** What was guessed, unless the columns have the documented names. */
    Optional<String> guess() {
        List<Field> guessed =
                columns.keySet().stream().filter(field -> !isGiven(field)).toList();
        return guessed.stream().allMatch(field -> sheet.header().cell(of(field)).startsWith(Words.keyOf(field)))
                ? Optional.empty()
                : Optional.of(columns.keySet().stream()
                        .map(field -> Words.keyOf(field) + "=" + Words.quote(titleOf(field)))
                        .collect(joining(", ")));
    }

    void requireUnambiguous() {
        columns.forEach((field, column) -> {
            if (Collections.frequency(sheet.header().cells(), sheet.header().cell(column)) > 1) {
                throw new BadInputException(
                        sheet.place(sheet.header()) + ": two columns give the " + Words.keyOf(field));
            }
        });
    }

    String titleOf(Field field) {
        return sheet.titles().cell(of(field));
    }

    private static Optional<Sheet> widest(TextFile file) {
        return Sheet.candidates(file)
                .reduce((best, other) ->
                        other.header().cells().size() > best.header().cells().size() ? other : best);
    }

    private boolean isGiven(Field field) {
        return !corrections.get(field.parameter).isEmpty();
    }

    private boolean isMissing(Field field) {
        return isGiven(field)
                && !has(field)
                && !corrections.get(field.parameter).equalsIgnoreCase(NONE);
    }

    private boolean isComplete() {
        boolean hasTimes =
                has(Field.START) ? has(Field.END) || has(Field.DURATION) : has(Field.TIME) && has(Field.EVENT);
        return has(Field.ELEMENT) && hasTimes && Stream.of(Field.values()).noneMatch(this::isMissing);
    }

    private void requireGiven() {
        Stream.of(Field.values()).filter(this::isMissing).findFirst().ifPresent(field -> {
            throw new BadInputException(sheet.place(sheet.header()) + ": has no column "
                    + Words.quote(corrections.get(field.parameter)) + "; it has "
                    + sheet.titles().cells().stream()
                            .limit(SAMPLED_ROWS)
                            .map(Words::quote)
                            .collect(joining(", ")));
        });
    }

    private void guess(Field field) {
        if (!isGiven(field)) {
            field.headings.forEach(heading -> take(field, heading.asMatchPredicate()));
        }
    }

    private void take(Field field, Predicate<String> heading) {
        takeColumn(
                field,
                column -> !sheet.header().cell(column).isEmpty()
                        && heading.test(sheet.header().cell(column)));
    }

    private void takeColumn(Field field, IntPredicate suits) {
        IntStream.range(0, sheet.header().cells().size())
                .filter(column -> !columns.containsValue(column) && suits.test(column))
                .findFirst()
                .ifPresent(column -> columns.putIfAbsent(field, column));
    }

    /** Under headings in any language, the first two columns of dates are the start and the end, and the first of names what failed. */
    private LogColumns guessByContent() {
        List<Sheet.Row> rows = sheet.rows().limit(SAMPLED_ROWS).toList();
        if (sheet.titles().cells().stream().anyMatch(Dates::isDate)) {
            return this;
        }
        BiPredicate<Integer, Predicate<String>> mostly = (column, test) ->
                2 * rows.stream().map(row -> row.cell(column)).filter(test).count() > rows.size();
        Stream.of(Field.START, Field.END)
                .filter(field -> !isGiven(field))
                .forEach(field -> takeColumn(field, column -> mostly.test(column, Dates::isDate)));
        Stream.of(Field.ELEMENT, Field.CAUSE)
                .filter(field -> !isGiven(field))
                .forEach(field -> takeColumn(
                        field,
                        column -> mostly.test(
                                column,
                                cell -> !Dates.isDate(cell) && cell.codePoints().anyMatch(Character::isLetter))));
        return this;
    }
}
