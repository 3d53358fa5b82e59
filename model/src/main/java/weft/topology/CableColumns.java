package weft.topology;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import weft.text.Sheet;

/** Which column of a cable list gives what, of which end. */
final class CableColumns {
    private static final Set<String> NEAR = Set.of("a", "1", "from", "source", "src", "local", "near");
    private static final Set<String> FAR = Set.of(
            "b",
            "z",
            "2",
            "to",
            "destination",
            "dest",
            "dst",
            "target",
            "remote",
            "peer",
            "far",
            "neighbor",
            "neighbour");
    private static final Set<String> FILLER = Set.of("side", "end", "of", "the", "id", "no", "number");
    private static final int ABSENT = -1;

    enum Side {
        A,
        B
    }

    @SuppressWarnings("ImmutableEnumChecker") // patterns are immutable
    enum Field {
        DEVICE("(device|host|switch|node|equipment|system|sys)( name)?|hostname|devicename|termination parent"),
        PORT("(port|interface|intf|iface|if|termination)( name)?|(device|switch|host) port"),
        /** NetBox's word for the port, and others' for the device. */
        NAME("name|"),
        TYPE("(termination )?type"),
        RACK("rack|cabinet"),
        ROLE("(device )?(role|function)"),
        GPUS("gpus"),
        MODULE("module"),
        SETTINGS("settings");
        private final Pattern words;

        Field(String words) {
            this.words = Pattern.compile(words);
        }
    }

    private final Map<Side, Map<Field, Integer>> columns =
            new EnumMap<>(Map.of(Side.A, new EnumMap<>(Field.class), Side.B, new EnumMap<>(Field.class)));

    /** A heading that names no side is the near end's the first time, and the far end's the second. */
    CableColumns(List<String> header) {
        for (boolean sided : List.of(true, false)) {
            for (int column = 0; column < header.size(); column++) {
                List<String> words = List.of(header.get(column).split(" |(?<=\\p{L})(?=[12]$)", -1));
                Optional<Side> side = words.stream().anyMatch(FAR::contains)
                        ? Optional.of(Side.B)
                        : words.stream().anyMatch(NEAR::contains) ? Optional.of(Side.A) : Optional.empty();
                String rest = words.stream()
                        .filter(word -> !NEAR.contains(word) && !FAR.contains(word) && !FILLER.contains(word))
                        .collect(joining(" "));
                for (Field field : side.isPresent() != sided
                        ? List.<Field>of()
                        : sided ? List.of(Field.values()) : List.of(Field.DEVICE, Field.PORT, Field.RACK)) {
                    if (field.words.matcher(rest).matches()) {
                        of(side.orElse(of(Side.A).containsKey(field) ? Side.B : Side.A))
                                .putIfAbsent(field, column);
                    }
                }
            }
        }
        columns.values().forEach(fields -> {
            Integer name = fields.get(Field.NAME);
            if (name != null) {
                fields.putIfAbsent(fields.containsKey(Field.DEVICE) ? Field.PORT : Field.DEVICE, name);
            }
        });
    }

    boolean hasBothEnds() {
        return columns.values().stream()
                        .allMatch(fields -> fields.containsKey(Field.DEVICE) || fields.containsKey(Field.PORT))
                && of(Side.A).containsKey(Field.DEVICE) == of(Side.B).containsKey(Field.DEVICE);
    }

    boolean has(Side side, Field field) {
        return of(side).containsKey(field);
    }

    boolean isOfAnEnd(int column) {
        return columns.values().stream().anyMatch(fields -> fields.containsValue(column));
    }

    String cell(Sheet.Row row, Side side, Field field) {
        return row.cell(of(side).getOrDefault(field, ABSENT));
    }

    private Map<Field, Integer> of(Side side) {
        return requireNonNull(columns.get(side));
    }
}
