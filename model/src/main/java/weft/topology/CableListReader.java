package weft.topology;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import weft.parameter.Settings;
import weft.text.BadInputException;
import weft.text.DecimalMark;
import weft.text.Numbers;
import weft.text.Quantities;
import weft.text.Sheet;
import weft.text.TextFile;
import weft.text.Words;
import weft.topology.CableColumns.Field;
import weft.topology.CableColumns.Side;
import weft.units.Multiple;
import weft.units.Unit;

/** A table with a cable a row: NetBox's import and export forms, Weft's own schedule, or anyone's spreadsheet. */
final class CableListReader {
    private static final Pattern NO_NETWORK = Pattern.compile(".*(power|console|circuit).*");
    private static final Pattern BETWEEN_SETTINGS = Pattern.compile(";\\s*(?=[a-z-]+=)");

    private final Sheet sheet;
    private final CableColumns columns;
    private final Topology topology;
    private final PatchPanels panels = new PatchPanels();
    private final Map<String, String> settingsOfLink = new HashMap<>();
    private final Map<List<String>, Settings> builds = new HashMap<>();
    private final Map<Integer, String> cableColumns = new TreeMap<>();
    private final Set<List<Object>> described = new HashSet<>();
    private final String lengthUnit;
    private final DecimalMark mark;

    private CableListReader(Sheet sheet) {
        this.sheet = sheet;
        this.columns = new CableColumns(sheet.header().cells());
        this.topology = new Topology(sheet.file(), "a cable list");
        List<String> header = sheet.header().cells();
        IntStream.range(0, header.size())
                .filter(column -> !columns.isOfAnEnd(column))
                .forEach(column -> {
                    String heading = header.get(column).replaceFirst("^(cable|link) (?=length|type|speed|rate)", "");
                    String key = heading.matches("length unit|network|link|link settings|cable|type")
                            ? heading
                            : heading.matches("(length|rate|speed|bandwidth)( .*)?")
                                    ? heading.replaceFirst(" .*", "")
                                    : "";
                    if (!key.isEmpty() && !cableColumns.containsValue(key)) {
                        cableColumns.put(column, key);
                    }
                });
        this.lengthUnit = Quantities.multipleIn(sheet.titles().cell(columnOf("length")), Unit.METRES)
                .map(Multiple::symbol)
                .orElse("");
        sheet.requireAtMost(Topology.MOST_CABLES, "cable");
        this.mark = columnOf("length") < 0
                ? DecimalMark.UNKNOWN
                : DecimalMark.of(sheet.rows().map(row -> cell(row, "length")));
    }

    static Optional<Topology> read(TextFile file) {
        return Sheet.read(file, header -> new CableColumns(header).hasBothEnds())
                .map(sheet -> new CableListReader(sheet).read());
    }

    private Topology read() {
        if (columnOf("link settings") >= 0) {
            sheet.rows()
                    .filter(row -> !cell(row, "link settings").isEmpty())
                    .forEach(row -> settingsOfLink.put(cell(row, Attributes.LINK), cell(row, "link settings")));
        }
        sheet.forEachRow(this::readRow);
        BadInputException.check(sheet.file().name(), () -> panels.resolve(topology));
        if (topology.cables().isEmpty() && !topology.findings().isEmpty()) {
            throw new BadInputException(topology.findings().get(0).message() + " No whole cable remains");
        }
        return topology;
    }

    private void readRow(Sheet.Row row) {
        if (row.isTotal()) {
            topology.leaveOut("a row of totals", row.line());
            return;
        }
        if (Stream.of(Side.values())
                .anyMatch(side -> NO_NETWORK.matcher(typeOf(row, side)).matches())) {
            topology.leaveOut("a power, console or carrier cable", row.line());
            return;
        }
        Optional<PatchPanels.Plug> a = plug(row, Side.A);
        Optional<PatchPanels.Plug> b = plug(row, Side.B);
        if (a.isEmpty() || b.isEmpty()) {
            if (columns.cell(row, Side.A, Field.SETTINGS).isEmpty()) {
                topology.leaveOut("a cable that lacks an end", row.line());
            }
            return;
        }
        if (a.get().device().isEmpty() || b.get().device().isEmpty()) {
            panels.add(a.get(), b.get(), build(row), row.line());
            return;
        }
        String link = settingsOfLink.isEmpty() ? "" : cell(row, Attributes.LINK);
        topology.connect(
                new Cable(
                        a.get().device().get(),
                        a.get().port(),
                        b.get().device().get(),
                        b.get().port(),
                        build(row),
                        link),
                row.line());
    }

    /** With no column for one of the two, a cell holds both: {@code leaf01:swp1}. */
    private Optional<PatchPanels.Plug> plug(Sheet.Row row, Side side) {
        String name = columns.cell(row, side, Field.DEVICE);
        String port = columns.cell(row, side, Field.PORT);
        if (!columns.has(side, Field.DEVICE) || !columns.has(side, Field.PORT)) {
            String[] both = (name + port).split("\\s*:\\s*", 2);
            if (both.length < 2 && !port.isEmpty()) {
                throw new BadInputException("the list has no column for the device that " + Words.quote(port)
                        + " is on, such as 'A device'");
            }
            name = both[0];
            port = both.length > 1 ? both[1] : "";
        }
        if (name.isEmpty() || name.equals("-") || name.equals("—")) {
            return Optional.empty();
        }
        String role = columns.cell(row, side, Field.ROLE);
        if (columns.has(side, Field.PORT)
                && settingsOfLink.isEmpty()
                && PatchPanels.isPanel(name, typeOf(row, side), role)) {
            return Optional.of(PatchPanels.plug(name, port));
        }
        // Host names are the same in any letter case.
        Device device = topology.device(settingsOfLink.isEmpty() ? name.toLowerCase(Locale.ROOT) : name, name);
        List<String> said = Stream.of(Field.SETTINGS, Field.RACK, Field.GPUS)
                .map(field -> columns.cell(row, side, field))
                .toList();
        if (described.add(List.of(device, role, said))) {
            ours(said.get(0))
                    .put("role", role)
                    .put("rack", said.get(1))
                    .put("gpus", said.get(2))
                    .applyTo(device);
        }
        return Optional.of(new PatchPanels.Plug(Optional.of(device), port));
    }

    /** What an installer can see and edit outranks the settings that Weft wrote beside it. */
    private Settings build(Sheet.Row row) {
        String settings = settingsOfLink.getOrDefault(cell(row, Attributes.LINK), "");
        List<String> key = new ArrayList<>(
                List.of(settings, columns.cell(row, Side.A, Field.MODULE), columns.cell(row, Side.B, Field.MODULE)));
        cableColumns.forEach((column, name) -> key.add(name.startsWith(Attributes.LINK) ? "" : row.cell(column)));
        Settings known = builds.get(key);
        if (known != null) {
            return known;
        }
        Attributes attributes = ours(settings).put("length-unit", lengthUnit);
        cableColumns.forEach((column, name) -> attributes.put(name, row.cell(column)));
        if (cell(row, "length").matches("[\\d.,]*\\d")) {
            attributes.put("length", Numbers.parse(cell(row, "length"), mark).toPlainString());
        }
        if (!settings.isEmpty()) {
            attributes
                    .put(Attributes.OURS + "cable", cell(row, "cable"))
                    .put(Attributes.OURS + "module", key.get(1))
                    .put(Attributes.OURS + "far-module", key.get(2));
        }
        List<String> unread = new ArrayList<>();
        Settings properties = attributes.ofCable(unread::add);
        properties =
                settings.isEmpty() && attributes.get("type", "cable").matches("(?i).*(dac|twinax|copper|cat[5-8]).*")
                        ? AssumedParts.onCopper(properties)
                        : properties;
        unread.forEach(what -> topology.leaveOut(what, row.line()));
        if (unread.isEmpty()) {
            builds.put(key, properties);
        }
        return properties;
    }

    private static Attributes ours(String settings) {
        Attributes attributes = new Attributes();
        BETWEEN_SETTINGS
                .splitAsStream(settings)
                .filter(pair -> !pair.isBlank())
                .map(Words::pair)
                .forEach(pair -> attributes.put(Attributes.OURS + pair.getKey(), pair.getValue()));
        return attributes;
    }

    private String typeOf(Sheet.Row row, Side side) {
        return columns.cell(row, side, Field.TYPE).toLowerCase(Locale.ROOT).replace(" ", "");
    }

    private String cell(Sheet.Row row, String key) {
        return row.cell(columnOf(key));
    }

    private int columnOf(String key) {
        for (Map.Entry<Integer, String> column : cableColumns.entrySet()) {
            if (column.getValue().equals(key)) {
                return column.getKey();
            }
        }
        return -1;
    }
}
