package weft.fabric;

import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import weft.fabric.parts.PartKind;

/** What a vertex of the fabric is. */
public enum ElementKind {
    NODE("GPU node", "node", PartKind.GPU),
    PACKET_SWITCH("Packet switch", "switch", PartKind.PACKET_SWITCH),
    CIRCUIT_SWITCH("Circuit switch", "ocs", PartKind.CIRCUIT_SWITCH),
    CLOCK("Clock", "clock", PartKind.CLOCK);

    private final String label;
    private final String stem;
    private final PartKind partKind;

    ElementKind(String label, String stem, PartKind partKind) {
        this.label = label;
        this.stem = stem;
        this.partKind = partKind;
    }

    public String label() {
        return label;
    }

    /** The label in the middle of a sentence. */
    public String noun() {
        return this == NODE ? label : label.toLowerCase(Locale.ROOT);
    }

    /** How the id of such an element starts when it has no more particular role. */
    public String stem() {
        return stem;
    }

    public PartKind partKind() {
        return partKind;
    }

    /** The kind of element that is, or holds, a part of this kind. */
    public static Optional<ElementKind> holding(PartKind part) {
        return Stream.of(values()).filter(kind -> kind.partKind() == part).findFirst();
    }
}
