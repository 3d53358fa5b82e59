package weft.project;

import java.util.Collections;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import weft.core.parameter.Domain;
import weft.fabric.Network;

/**
 * How a design is shown. Changing it reruns nothing.
 *
 * @param positions for each network's view, where the user has put elements and whole blocks
 * @param arrangement what places the rest
 * @param notes by id
 */
public record Drawing(Map<Network, Map<String, Position>> positions, Arrangement arrangement, Map<String, Note> notes) {
    public static final Drawing AUTOMATIC = new Drawing(Map.of(), Arrangement.WIRING, Map.of());
    public static final Domain<String> NOTE_TEXT = new Domain.Text(2000);

    /** How far from the origin anything may be. */
    public static final double EXTENT = 1e7;

    public enum Arrangement {
        /** Switches in tiers above their nodes, and rings wound into rows. */
        WIRING,
        RACKS
    }

    /** In canvas units. */
    public record Position(double x, double y) {
        public Position {
            // Adding zero turns a negative zero, which a file cannot tell from zero, into zero.
            x = Math.max(-EXTENT, Math.min(EXTENT, x)) + 0.0;
            y = Math.max(-EXTENT, Math.min(EXTENT, y)) + 0.0;
        }

        public Position moved(double dx, double dy) {
            return new Position(x + dx, y + dy);
        }
    }

    public enum Shape {
        /** The words alone, on a slip of paper. */
        NOTE,
        /** A labelled rectangle behind the elements. */
        ZONE,
        ARROW
    }

    /**
     * Words on one view, perhaps with a shape.
     *
     * @param size the words' height in canvas units, so that a note on a whole data centre can be read from afar
     * @param reach from {@code at} to a zone's opposite corner, or to an arrow's point
     */
    public record Note(Network view, Position at, double size, String text, Shape shape, Position reach) {
        public Note(Network view, Position at, double size, String text) {
            this(view, at, size, text, Shape.NOTE, new Position(0, 0));
        }

        public Position end() {
            return at.moved(reach.x(), reach.y());
        }

        public Note withText(String newText) {
            return new Note(view, at, size, newText, shape, reach);
        }

        public Note moved(double dx, double dy) {
            return new Note(view, at.moved(dx, dy), size, text, shape, reach);
        }

        public Note on(Network newView) {
            return new Note(newView, at, size, text, shape, reach);
        }

        public Note between(Position start, Position end) {
            return new Note(view, start, size, text, shape, end.moved(-start.x(), -start.y()));
        }
    }

    public Drawing {
        Map<Network, Map<String, Position>> kept = new EnumMap<>(Network.class);
        positions.forEach((network, view) -> {
            if (!view.isEmpty()) {
                kept.put(network, Map.copyOf(view));
            }
        });
        positions = Collections.unmodifiableMap(kept);
        notes = Map.copyOf(notes);
    }

    /** What the position of a block's top left corner is keyed by. */
    public static String cornerOf(String blockId) {
        return "block:" + blockId;
    }

    public static String noteId(int number) {
        return "note:" + number;
    }

    public static boolean isNoteId(String id) {
        return id.startsWith("note:");
    }

    public String nextNoteId() {
        return IntStream.iterate(1, number -> number + 1)
                .mapToObj(Drawing::noteId)
                .filter(id -> !notes.containsKey(id))
                .findFirst()
                .orElseThrow();
    }

    public Map<String, Position> in(Network view) {
        return positions.getOrDefault(view, Map.of());
    }

    public Drawing placing(Network view, Map<String, Position> moved) {
        Map<String, Position> placed = new HashMap<>(in(view));
        placed.putAll(moved);
        Map<Network, Map<String, Position>> all = new HashMap<>(positions);
        all.put(view, placed);
        return new Drawing(all, arrangement, notes);
    }

    /** With nothing placed by hand any more. */
    public Drawing arrangedBy(Arrangement newArrangement) {
        return new Drawing(Map.of(), newArrangement, notes);
    }

    public Drawing withNote(String id, Note note) {
        Map<String, Note> all = new HashMap<>(notes);
        all.put(id, note);
        return new Drawing(positions, arrangement, all);
    }

    /** Without the positions and the notes that have the chosen ids. */
    public Drawing without(Predicate<String> chosen) {
        Map<Network, Map<String, Position>> all = new HashMap<>();
        positions.forEach((network, view) -> {
            Map<String, Position> kept = new HashMap<>(view);
            kept.keySet().removeIf(chosen);
            all.put(network, kept);
        });
        Map<String, Note> keptNotes = new HashMap<>(notes);
        keptNotes.keySet().removeIf(chosen);
        return new Drawing(all, arrangement, keptNotes);
    }
}
