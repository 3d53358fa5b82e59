package weft.trace;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import weft.fabric.Finding;
import weft.text.BadInputException;
import weft.text.Dates;
import weft.text.DecimalMark;
import weft.text.Durations;
import weft.text.Quantities;
import weft.text.Sheet;
import weft.text.Words;
import weft.trace.LogColumns.Field;
import weft.units.Multiple;
import weft.units.Unit;

/** Reads the rows of a fault log: a start with an end or a duration, or one event a row. */
final class FaultTable {
    private static final Set<String> STILL_OPEN = Set.of(
            "", "-", "–", "—", "unknown", "none", "null", "nat", "n/a", "na", "open", "ongoing", "still open", "tbd");
    private static final Pattern STARTS = Pattern.compile(
            "(node |link |fault |went )?(down|fail|failed|failure|fault|faulty|start|started|begin|open|opened|raised?|offline|drain|drained|alarm|firing|error|critical|unhealthy|not ready)");
    private static final Pattern ENDS = Pattern.compile(
            "(node |link |fault |back )?(up|end|ended|recover|recovered|recovery|repair|repaired|resolved|clear|cleared|close|closed|ok|online|resumed?|fixed|restored|healthy|ready|idle)");
    /** A start beyond this counts from some epoch, Unix's or a spreadsheet's: no log spans 30 years. */
    private static final double LEAST_UNIX_SECONDS = 1e9;

    private static final double LEAST_UNIX_MILLIS = 1e12;

    private final LogColumns columns;
    private final Sheet sheet;
    private final FaultList faults = new FaultList();
    private final Map<Field, Optional<Multiple>> units = new EnumMap<>(Field.class);
    /** A large log repeats a few thousand names. */
    private final Map<String, String> names = new HashMap<>();

    private final List<String> skipped = new ArrayList<>();
    private final Field first;
    private final boolean hasDates;
    private final DecimalMark mark;
    private final Dates.Order order;
    private boolean hasUnixTimes;

    FaultTable(LogColumns columns) {
        columns.requireUnambiguous();
        this.columns = columns;
        this.sheet = columns.sheet();
        this.first = columns.has(Field.START) ? Field.START : Field.TIME;
        sheet.requireAtMost((first == Field.START ? 1L : 2L) * Trace.MAX_FAULTS, "row");
        Optional<Multiple> given = Optional.of(columns.corrections().get(LogColumns.UNIT))
                .filter(unit -> !unit.isEmpty())
                .map(unit -> Quantities.multiple(unit, Unit.SECONDS)
                        .orElseThrow(() -> new BadInputException(
                                "unit: " + Words.quote(unit) + " is no unit of time, such as s, min, h or d")));
        Stream.of(Field.values())
                .forEach(field ->
                        units.put(field, given.or(() -> Quantities.multipleIn(columns.titleOf(field), Unit.SECONDS))));
        this.hasDates = cells(first)
                .filter(cell -> !cell.isEmpty())
                .findFirst()
                .filter(cell -> Dates.isDate(cell) && (unitOf(first).isEmpty() || !cell.matches("\\d+")))
                .isPresent();
        this.mark = hasDates && !columns.has(Field.DURATION)
                ? DecimalMark.UNKNOWN
                : DecimalMark.of(hasDates ? cells(Field.DURATION) : cells(first, Field.END, Field.DURATION));
        Dates.Order stated = columns.corrections().get(LogColumns.DATES);
        this.order = hasDates
                        && stated == Dates.Order.AUTO
                        && !cells(first).findFirst().orElse("").matches("\\d{4}.*")
                ? Dates.orderOf(cells(first, Field.END))
                : stated;
    }

    List<Fault> read(Consumer<Finding> warnings) {
        columns.guess()
                .ifPresent(guess -> warnings.accept(Finding.warning(
                        LogColumns.GUESSED,
                        sheet.file().baseName() + " is read with " + guess + ".",
                        "If that is wrong, name its columns.")));
        sheet.rows().forEach(row -> {
            if (row.isTotal()) {
                warnings.accept(Finding.warning(
                        "trace-total-row", sheet.place(row) + ": is a row of totals, and is left out.", ""));
            } else {
                read(row);
            }
        });
        if (!skipped.isEmpty()) {
            warnings.accept(Finding.warning(
                    "trace-rows-left-out",
                    "%s: is an event of the whole cluster and names no node, so it is left out (%d in all)."
                            .formatted(skipped.get(0), skipped.size()),
                    ""));
        }
        List<Fault> all = faults.close(warnings);
        if (hasDates || hasUnixTimes) {
            double origin = all.stream().mapToDouble(Fault::start).min().orElse(0);
            all.replaceAll(fault -> new Fault(
                    fault.subject(),
                    fault.start() - origin,
                    fault.end() - origin,
                    fault.cause(),
                    false,
                    fault.file(),
                    fault.line()));
        }
        return all;
    }

    private void read(Sheet.Row row) {

        if (cell(row, Field.ELEMENT).isEmpty() && cell(row, Field.CAUSE).startsWith("Cluster ")) {
            skipped.add(sheet.place(row));
            return;
        }
        FaultList.Event event = sheet.checked(row, () -> {
            requireWhole(row);
            String cause = cell(row, Field.CAUSE).isEmpty() ? Fault.UNKNOWN_CAUSE : shared(cell(row, Field.CAUSE));
            return new FaultList.Event(
                    shared(required(row, Field.ELEMENT)),
                    time(row, first),
                    first == Field.START || starts(required(row, Field.EVENT)),
                    cause,
                    cause,
                    sheet.file().name(),
                    row.line());
        });
        Field last = columns.has(Field.END) ? Field.END : Field.DURATION;
        if (first == Field.TIME) {
            faults.addEvent(event);
        } else if (STILL_OPEN.contains(cell(row, last).toLowerCase(Locale.ROOT))) {
            faults.addOpen(event);
        } else {
            faults.add(event.lastingUntil(
                    sheet.checked(row, () -> time(row, last)) + (last == Field.END ? 0 : event.time())));
        }
    }

    private double time(Sheet.Row row, Field field) {
        String text = required(row, field);
        try {
            if (hasDates && field != Field.DURATION) {
                return Dates.parse(text, order);
            }
            if (unitOf(field).isEmpty() && field != Field.DURATION && text.matches("\\d{10,13}(\\.\\d+)?")) {
                hasUnixTimes = true;
                double number = Double.parseDouble(text);
                return number >= LEAST_UNIX_MILLIS ? number / 1000 : number;
            }
            double seconds = Durations.parse(text, unitOf(field), mark);
            hasUnixTimes |= field == first && seconds >= LEAST_UNIX_SECONDS;
            return seconds;
        } catch (BadInputException refusal) {
            throw refusal.at(Words.keyOf(field));
        }
    }

    private static boolean starts(String event) {
        String words = Sheet.words(event);
        if (!STARTS.matcher(words).matches() && !ENDS.matcher(words).matches()) {
            throw new BadInputException(
                    "event: " + Words.quote(event) + " is no word for a start or an end, such as down or up");
        }
        return STARTS.matcher(words).matches();
    }

    private void requireWhole(Sheet.Row row) {
        sheet.requireWithinHeader(row);
        if (row.isLast()
                && row.cells().size() < sheet.header().cells().size()
                && sheet.file().text().endsWith(row.cell(row.cells().size() - 1))) {
            throw new BadInputException("the file stops in the middle of this row; it may be truncated");
        }
    }

    private Optional<Multiple> unitOf(Field field) {
        return requireNonNull(units.get(field));
    }

    private String shared(String name) {
        return names.computeIfAbsent(name, same -> same);
    }

    private Stream<String> cells(Field... fields) {
        return sheet.rows().mapMulti((row, sink) -> {
            for (Field field : fields) {
                sink.accept(cell(row, field));
            }
        });
    }

    private String cell(Sheet.Row row, Field field) {
        return row.cell(columns.of(field));
    }

    private String required(Sheet.Row row, Field field) {
        if (cell(row, field).isEmpty()) {
            throw new BadInputException("the " + Words.keyOf(field) + " is missing");
        }
        return cell(row, field);
    }
}
