package weft.topology;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import weft.design.Listing;
import weft.parameter.Settings;
import weft.text.BadInputException;
import weft.text.TextFile;
import weft.text.Words;

/** Slurm's {@code topology.conf}, for trees and for blocks, and what {@code scontrol show topology} prints. */
final class SlurmReader {
    private static final Pattern RECORD = Pattern.compile("(?im)^\\h*(SwitchName|BlockName)\\h*=");
    private static final Pattern PAIR = Pattern.compile("(\\w++)\\s*+=\\s*+(?:\"([^\"]*+)\"|(?!\\w+=)(\\S*+))");

    private final Topology topology;
    private final List<Entry> entries = new ArrayList<>();
    private final StringBuilder continued = new StringBuilder();

    private record Entry(Device device, Map<String, String> values, int line) {
        String get(String key) {
            return values.getOrDefault(key, "").replace("(null)", "");
        }

        int level() {
            return get("level").matches("\\d{1,3}") ? Integer.parseInt(get("level")) : 0;
        }
    }

    private SlurmReader(TextFile file) {
        topology = new Topology(file, "Slurm");
    }

    static Optional<Topology> read(TextFile file) {
        if (!RECORD.matcher(file.text()).find()) {
            return Optional.empty();
        }
        SlurmReader reader = new SlurmReader(file);
        file.forEachLine(reader::readLine);
        reader.entries.forEach(entry -> BadInputException.check(file.place(entry.line()), () -> reader.connect(entry)));
        if (reader.entries.stream().anyMatch(entry -> entry.values().containsKey("blockname"))) {
            reader.topology.assume("Each block is drawn as one switch that joins its nodes.");
        }
        return Optional.of(reader.topology);
    }

    private void readLine(String given, int line) {
        String text =
                given.contains("#") ? given.substring(0, given.indexOf('#')).strip() : given;
        if (text.endsWith("\\")) {
            continued.append(text, 0, text.length() - 1).append(text.endsWith(",\\") ? "" : " ");
            return;
        }
        String whole = continued.append(text).toString().replace(", ", ",");
        continued.setLength(0);
        Map<String, String> values = new HashMap<>();
        PAIR.matcher(whole)
                .results()
                .forEach(pair ->
                        values.put(pair.group(1).toLowerCase(Locale.ROOT), pair.group(pair.group(2) == null ? 3 : 2)));
        String name = values.getOrDefault("switchname", values.getOrDefault("blockname", ""));
        if (name.isEmpty()) {
            if (!whole.isEmpty()) {
                topology.leaveOut("a line that names no switch or block", line);
            }
            return;
        }
        values.keySet().stream()
                .filter(key -> !key.matches("switchname|blockname|nodes|switches|linkspeed|level|blockindex|blocksize"))
                .findFirst()
                .ifPresent(key -> {
                    throw new BadInputException(
                            Words.quote(key) + " is not one of SwitchName, BlockName, Nodes, Switches, LinkSpeed");
                });
        entries.add(new Entry(topology.device("switch " + name, name).as(Role.SWITCH), values, line));
    }

    /** scontrol lists under every switch all the nodes that it reaches, and not only its own. */
    private void connect(Entry entry) {
        for (String name : Hostlist.expand(entry.get("switches"), Listing.MOST_ELEMENTS)) {
            join(entry, topology.find("switch " + name).orElseThrow(() -> Topology.unknownDevice(name)));
        }
        if (entry.level() > 0) {
            if (entry.get("switches").isEmpty()) {
                topology.leaveOut("the wiring of an upper switch that lists no Switches", entry.line());
            }
            return;
        }
        for (String name : Hostlist.expand(entry.get("nodes"), Listing.MOST_ELEMENTS)) {
            join(entry, topology.device(name).as(Role.NODE));
        }
    }

    private void join(Entry entry, Device child) {
        topology.connect(new Cable(child, "", entry.device(), "", Settings.NONE), entry.line());
    }
}
