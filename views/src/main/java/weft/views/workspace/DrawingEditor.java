package weft.views.workspace;

import java.awt.geom.Line2D;
import java.awt.geom.Point2D;
import java.awt.geom.Rectangle2D;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.DoubleUnaryOperator;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import weft.core.parameter.Settings;
import weft.core.text.BadInputException;
import weft.core.text.Words;
import weft.design.Block;
import weft.design.Design;
import weft.design.HandDrawing;
import weft.design.Property;
import weft.fabric.ElementKind;
import weft.fabric.Fabric;
import weft.fabric.Targets;
import weft.fabric.parts.Part;
import weft.project.Alternative;
import weft.project.Drawing;
import weft.views.layout.Alignment;
import weft.views.layout.Grid;
import weft.views.layout.Layout;
import weft.views.layout.Positions;

/** Adds, moves and removes things on the canvas, each as one undoable step. A refused edit throws, and changes nothing. */
public record DrawingEditor(Workspace workspace, Selector selector) {
    /** Notes are written at this size on the screen, however far away the view is. */
    private static final double NOTE_PIXELS = 12;

    public void add(ElementKind kind, Point2D at) {
        add(kind, at, Settings.NONE);
    }

    /** Adds an element that is, or holds, {@code part}. */
    public void add(Part part, Point2D at) {
        ElementKind kind = ElementKind.holding(part.kind())
                .orElseThrow(
                        () -> new BadInputException("Drop " + part.name() + " on a link or an element that takes it."));
        add(kind, at, Settings.NONE.with(Property.PART, part.id()));
    }

    /** {@code scale} is the view's, in pixels to a canvas unit. */
    public void addNote(String text, Point2D at, double scale) {
        String id = workspace.drawing().nextNoteId();
        Drawing.Note note = new Drawing.Note(selector.layout().network(), snapped(at), noteSize(scale), noteText(text));
        redraw("Add a note", drawing -> drawing.withNote(id, note));
        workspace.select(List.of(id));
    }

    /** A zone or an arrow, whose label may be empty. */
    public void addShape(Drawing.Shape shape, String label, Line2D reach, double scale) {
        String id = workspace.drawing().nextNoteId();
        Drawing.Position start = new Drawing.Position(Math.rint(reach.getX1()), Math.rint(reach.getY1()));
        Drawing.Note note = new Drawing.Note(
                selector.layout().network(), start, noteSize(scale), Drawing.NOTE_TEXT.parse(label), shape, start);
        redraw(
                "Add " + (shape == Drawing.Shape.ZONE ? "a zone" : "an arrow"),
                drawing -> drawing.withNote(id, stretched(note, reach)));
        workspace.select(List.of(id));
    }

    public void reshape(String id, Line2D reach) {
        Drawing.Note note = workspace.drawing().notes().get(id);
        if (note != null) {
            redraw("Reshape", drawing -> drawing.withNote(id, stretched(note, reach)));
        }
    }

    public void rewriteNote(String id, String text) {
        Drawing.Note note = workspace.drawing().notes().get(id);
        if (note != null) {
            redraw(
                    "Edit a note",
                    drawing -> drawing.withNote(
                            id,
                            note.withText(
                                    note.shape() == Drawing.Shape.NOTE
                                            ? noteText(text)
                                            : Drawing.NOTE_TEXT.parse(text))));
        }
    }

    /** How far a drag moves the selection. It is the distance that snaps, so a row stays a row wherever it was. */
    public Point2D step(double dx, double dy) {
        Drawing.Position snapped = snapped(new Point2D.Double(dx, dy));
        return new Point2D.Double(snapped.x(), snapped.y());
    }

    public void moveSelection(double dx, double dy) {
        if (dx == 0 && dy == 0) {
            return;
        }
        Map<String, Drawing.Position> moved = new HashMap<>();
        selector.places().forEach((id, from) -> moved.put(id, from.moved(dx, dy)));
        redraw("Move", drawing -> {
            Drawing changed = drawing.placing(selector.layout().network(), moved);
            for (Map.Entry<String, Drawing.Note> note : drawing.notes().entrySet()) {
                if (selector.ids().contains(note.getKey())) {
                    changed = changed.withNote(note.getKey(), note.getValue().moved(dx, dy));
                }
            }
            return changed;
        });
    }

    public void align(Alignment alignment) {
        selector.requireElements(2);
        redraw("Align", drawing -> drawing.placing(selector.layout().network(), alignment.apply(selector.places())));
    }

    /**
     * Lays everything out afresh, what was placed by hand included. Hand-drawn elements are then pinned where they
     * landed, since otherwise each new link would rearrange them.
     */
    public void arrange(Drawing.Arrangement arrangement) {
        Drawing cleared = workspace.drawing().arrangedBy(arrangement);
        Set<String> drawn = workspace.project().design().edits().elements().keySet();
        Map<String, Drawing.Position> pinned = new HashMap<>();
        if (!drawn.isEmpty()) {
            Positions arranged = selector.layout().redrawn(cleared).positions();
            for (String id : drawn) {
                int element = selector.fabric().findElement(id).orElse(-1);
                if (element >= 0 && arranged.has(element)) {
                    pinned.put(id, new Drawing.Position(arranged.x(element), arranged.y(element)));
                }
            }
        }
        redraw(
                "Arrange by " + Words.keyOf(arrangement),
                drawing -> cleared.placing(selector.layout().network(), pinned));
    }

    /** A block whose elements are all selected goes whole, and leaves no list of what was removed. */
    public void deleteSelection() {
        Fabric fabric = selector.fabric();
        Set<String> selected = selector.ids();
        Design before = workspace.project().design();
        Set<String> kept = selector.layout().idsOf(selector.layout().positions().elements()).stream()
                .filter(id -> !selected.contains(id))
                .filter(id -> !before.edits().elements().containsKey(id))
                .map(Block::owning)
                .collect(Collectors.toSet());
        Set<String> gone = selected.stream()
                .filter(id -> Targets.find(fabric, id).isPresent())
                .collect(Collectors.toSet());
        Set<String> emptied = gone.stream()
                .filter(id -> fabric.findElement(id).stream()
                                .anyMatch(element -> fabric.element(element).isNode())
                        && !before.edits().elements().containsKey(id))
                .map(Block::owning)
                .filter(block -> !kept.contains(block))
                .collect(Collectors.toSet());
        workspace.editAlternative("Delete", alternative -> {
            Alternative changed = alternative
                    .withDesign(design -> design.edit(edits -> edits.removing(gone)))
                    .withDrawing(drawing -> drawing.without(selected::contains));
            for (String block : emptied) {
                changed = changed.withoutBlock(block);
            }
            return changed;
        });
        workspace.select(List.of());
    }

    Drawing.Position snapped(Point2D at) {
        DoubleUnaryOperator snap = workspace.snapping().get() ? Grid::snap : Math::rint;
        return new Drawing.Position(snap.applyAsDouble(at.getX()), snap.applyAsDouble(at.getY()));
    }

    private void add(ElementKind kind, Point2D at, Settings properties) {
        Drawing.Position place = snapped(at);
        if (selector.layout()
                .positions()
                .near(place.x(), place.y(), Layout.SIZE / 2)
                .isPresent()) {
            throw new BadInputException(
                    "Something stands there already. Drop it on an element to replace that, or further away to add it.");
        }
        String id = HandDrawing.nextId(workspace.project().design(), kind);
        workspace.editAlternative(
                "Add " + id,
                alternative -> alternative
                        .withDesign(design -> HandDrawing.add(design, selector.fabric(), kind, properties))
                        .withDrawing(
                                drawing -> drawing.placing(selector.layout().network(), Map.of(id, place))));
        workspace.select(List.of(id));
    }

    private static double noteSize(double scale) {
        return Math.max(NOTE_PIXELS, Math.rint(NOTE_PIXELS / scale));
    }

    private static Drawing.Note stretched(Drawing.Note note, Line2D reach) {
        Rectangle2D box = reach.getBounds2D();
        boolean isZone = note.shape() == Drawing.Shape.ZONE;
        if ((isZone ? Math.min(box.getWidth(), box.getHeight()) : Math.max(box.getWidth(), box.getHeight()))
                < note.size()) {
            throw new BadInputException("That would be too small to see. Drag further.");
        }
        return note.between(
                new Drawing.Position(Math.rint(reach.getX1()), Math.rint(reach.getY1())),
                new Drawing.Position(Math.rint(reach.getX2()), Math.rint(reach.getY2())));
    }

    private static String noteText(String text) {
        if (text.isBlank()) {
            throw new BadInputException("A note needs some text.");
        }
        return Drawing.NOTE_TEXT.parse(text);
    }

    private void redraw(String label, UnaryOperator<Drawing> change) {
        workspace.editAlternative(label, alternative -> alternative.withDrawing(change));
    }
}
