package weft.io.project;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Map;
import weft.core.text.Words;
import weft.core.units.Unit;
import weft.design.SortedIds;
import weft.fabric.Network;
import weft.io.text.JsonValue;
import weft.project.Drawing;

/** The members of an alternative that say how it is drawn. */
final class DrawingJson {
    private static final double SMALLEST_NOTE = 1;
    private static final double LARGEST_NOTE = 1e5;

    private DrawingJson() {}

    static Drawing read(JsonValue alternative) {
        Map<Network, Map<String, Drawing.Position>> positions = new EnumMap<>(Network.class);
        alternative.members("drawing").forEach((network, view) -> {
            Map<String, Drawing.Position> placed = new HashMap<>();
            view.members().forEach((id, position) -> placed.put(id, readPosition(position.allowing("x", "y"))));
            positions.put(view.checked(() -> Words.constant(Network.class, network)), placed);
        });
        Map<String, Drawing.Note> notes = new HashMap<>();
        alternative.members("canvas-notes").forEach((id, note) -> notes.put(id, readNote(id, note)));
        return new Drawing(
                positions,
                alternative
                        .find("arrangement")
                        .map(json -> json.constant(Drawing.Arrangement.class))
                        .orElse(Drawing.Arrangement.WIRING),
                notes);
    }

    static void write(Drawing drawing, ObjectNode alternative) {
        drawing.positions()
                .forEach((network, view) -> SortedIds.of(view).forEach((id, position) -> {
                    ObjectNode placed =
                            alternative.withObjectProperty("drawing").withObjectProperty(Words.keyOf(network));
                    write(position, placed.putObject(id));
                }));
        if (drawing.arrangement() != Drawing.Arrangement.WIRING) {
            alternative.put("arrangement", Words.keyOf(drawing.arrangement()));
        }
        SortedIds.of(drawing.notes()).forEach((id, note) -> {
            ObjectNode json = alternative.withObjectProperty("canvas-notes").putObject(id);
            json.put("text", note.text()).put("view", Words.keyOf(note.view())).put("size", note.size());
            write(note.at(), json);
            if (note.shape() != Drawing.Shape.NOTE) {
                write(note.reach(), json.put("shape", Words.keyOf(note.shape())).putObject("reach"));
            }
        });
    }

    private static Drawing.Note readNote(String id, JsonValue json) {
        json.allowing("text", "view", "size", "x", "y", "shape", "reach");
        if (!id.matches("note:\\d+")) {
            throw json.complaint("a note's id is like " + Drawing.noteId(1));
        }
        double size = json.get("size").number();
        if (size < SMALLEST_NOTE || size > LARGEST_NOTE) {
            throw json.complaint("'size' must be from 1 to " + Unit.NUMBER.format(LARGEST_NOTE));
        }
        Drawing.Shape shape = json.find("shape")
                .map(given -> given.constant(Drawing.Shape.class))
                .orElse(Drawing.Shape.NOTE);
        return new Drawing.Note(
                json.get("view").constant(Network.class),
                readPosition(json),
                size,
                json.get("text").as(Drawing.NOTE_TEXT::parse),
                shape,
                shape == Drawing.Shape.NOTE
                        ? new Drawing.Position(0, 0)
                        : readPosition(json.get("reach").allowing("x", "y")));
    }

    private static Drawing.Position readPosition(JsonValue json) {
        return new Drawing.Position(coordinate(json.get("x")), coordinate(json.get("y")));
    }

    private static double coordinate(JsonValue json) {
        if (Math.abs(json.number()) > Drawing.EXTENT) {
            throw json.complaint("is further than " + Unit.NUMBER.format(Drawing.EXTENT) + " from the origin");
        }
        return json.number();
    }

    private static void write(Drawing.Position position, ObjectNode json) {
        json.put("x", position.x()).put("y", position.y());
    }
}
