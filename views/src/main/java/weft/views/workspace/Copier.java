package weft.views.workspace;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.awt.geom.Point2D;
import java.awt.geom.Rectangle2D;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import weft.core.text.BadInputException;
import weft.design.Design;
import weft.design.Fragment;
import weft.fabric.Network;
import weft.io.project.ProjectFile;
import weft.io.text.TextFile;
import weft.project.Drawing;
import weft.project.Project;
import weft.views.layout.Grid;
import weft.views.layout.Layout;
import weft.views.layout.NoteBox;

/** Copies, pastes and duplicates. What is copied is a small project, so its parts go with it to another window. */
public record Copier(Workspace workspace, Selector selector) {
    private static final Path NOWHERE = Path.of("").toAbsolutePath();

    /** Copies run along a row of at least this width before they start another. */
    private static final double LEAST_ROW_WIDTH = 32 * Layout.PITCH;

    private static final double ROWS_ASPECT = 2.8;

    /** The selected elements and notes, with the links among them, as text for the clipboard. */
    public String copy() {
        return ProjectFile.toText(clipping(false), NOWHERE);
    }

    /** Deletes the selection. Pasting what it returns brings back the links to the rest too, so that it is a move. */
    public String cut() {
        String text = ProjectFile.toText(clipping(true), NOWHERE);
        new DrawingEditor(workspace, selector).deleteSelection();
        return text;
    }

    /** Adds what {@link #copy} gave, in the free room nearest after {@code at}. */
    public void paste(String text, Point2D at) {
        Project clipping;
        try {
            clipping = ProjectFile.read(TextFile.decode("the clipboard", text.getBytes(UTF_8)), NOWHERE);
        } catch (BadInputException notOurs) {
            throw new BadInputException(
                    "The clipboard holds nothing that was copied in this version of Weft.", notOurs);
        }
        if (!clipping.design().blocks().isEmpty()) {
            throw new BadInputException("The clipboard holds a whole project. Save it as a file, and open that.");
        }
        Rectangle2D room = extent(clipping.alternative().drawing());
        Point2D start =
                new Point2D.Double(Grid.snap(at.getX() - room.getCenterX()), Grid.snap(at.getY() - room.getCenterY()));
        add("Paste", clipping, freeShifts(room, start, 1), List.of());
    }

    /** Adds copies beside the selection, and selects them with it. */
    public void duplicate(int copies, boolean withOuterLinks) {
        Project clipping = clipping(withOuterLinks);
        Rectangle2D room = extent(clipping.alternative().drawing());
        add("Duplicate", clipping, freeShifts(room, new Point2D.Double(), copies), selector.ids());
    }

    private Project clipping(boolean withOuterLinks) {
        Map<String, Drawing.Note> notes = new HashMap<>(workspace.drawing().notes());
        notes.keySet().retainAll(selector.ids());
        if (notes.isEmpty()) {
            selector.requireElements(1);
        }
        Fragment fragment =
                Fragment.of(workspace.project().design(), selector.fabric(), selector.elements(), withOuterLinks);
        Design design = new Design(List.of(), fragment.listed());
        Drawing drawing = new Drawing(Map.of(Network.SCALE_UP, selector.places()), Drawing.Arrangement.WIRING, notes);
        return Project.of("Copied", design)
                .withParts(workspace.project().parts().only(design.partIds()))
                .edit(alternative -> alternative.withDrawing(none -> drawing));
    }

    private void add(String label, Project clipping, List<Point2D> shifts, Collection<String> alsoSelected) {
        Fragment.Pasted pasted = new Fragment(clipping.design().edits())
                .pasteInto(workspace.project().design(), selector.fabric(), shifts.size());
        Network view = selector.layout().network();
        Drawing source = clipping.alternative().drawing();
        Drawing drawing = workspace.drawing();
        Map<String, Drawing.Position> places = new HashMap<>();
        List<String> added = new ArrayList<>(alsoSelected);
        for (int copy = 0; copy < shifts.size(); copy++) {
            Point2D shift = shifts.get(copy);
            pasted.ids().get(copy).forEach((original, id) -> {
                added.add(id);
                Optional.ofNullable(source.in(Network.SCALE_UP).get(original))
                        .ifPresent(at -> places.put(id, at.moved(shift.getX(), shift.getY())));
            });
            for (Drawing.Note note : source.notes().values()) {
                added.add(drawing.nextNoteId());
                drawing = drawing.withNote(drawing.nextNoteId(), note.on(view).moved(shift.getX(), shift.getY()));
            }
        }
        Drawing drawn = drawing.placing(view, places);
        // Where both have a part of one id, the project keeps its own, so that pasting changes nothing that was there.
        workspace.edit(
                label,
                project -> project.withParts(project.parts().or(clipping.parts()))
                        .edit(alternative -> alternative
                                .withDesign(design -> pasted.design())
                                .withDrawing(old -> drawn)));
        workspace.select(added);
    }

    /**
     * Finds {@code count} empty places of the size of {@code room}, row by row from {@code start}, and returns their
     * offsets.
     */
    private List<Point2D> freeShifts(Rectangle2D room, Point2D start, int count) {
        boolean isOne = room.getWidth() <= Layout.PITCH && room.getHeight() <= Layout.PITCH;
        double across = Grid.snapUp(room.getWidth() + (isOne ? 0 : Grid.STEP));
        double down = Grid.snapUp(room.getHeight() + (isOne ? Grid.STEP : Layout.PITCH));
        int inRow = (int)
                Math.ceil(Math.max(LEAST_ROW_WIDTH / across, Math.sqrt((count + 1) * ROWS_ASPECT * down / across)));
        return IntStream.iterate(0, slot -> slot + 1)
                .<Point2D>mapToObj(slot -> new Point2D.Double(
                        start.getX() + slot % inRow * across, start.getY() + Math.floorDiv(slot, inRow) * down))
                .filter(shift -> isFree(new Rectangle2D.Double(
                        room.getX() + shift.getX(), room.getY() + shift.getY(), room.getWidth(), room.getHeight())))
                .limit(count)
                .toList();
    }

    private boolean isFree(Rectangle2D slot) {
        return selector.layout().positions().within(slot).findAny().isEmpty()
                && selector.layout().notes().stream()
                        .noneMatch(note -> note.words().intersects(slot));
    }

    private static Rectangle2D extent(Drawing drawing) {
        return Stream.concat(
                        drawing.in(Network.SCALE_UP).values().stream()
                                .<Rectangle2D>map(at -> new Rectangle2D.Double(
                                        at.x() - Layout.PITCH / 2,
                                        at.y() - Layout.PITCH / 2,
                                        Layout.PITCH,
                                        Layout.PITCH)),
                        drawing.notes().values().stream()
                                .map(note -> NoteBox.of("", note).bounds()))
                .reduce(Rectangle2D::createUnion)
                .orElse(new Rectangle2D.Double(0, 0, Layout.PITCH, Layout.PITCH));
    }
}
