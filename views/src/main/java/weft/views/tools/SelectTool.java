package weft.views.tools;

import java.awt.Graphics2D;
import java.awt.geom.Line2D;
import java.awt.geom.Point2D;
import java.awt.geom.Rectangle2D;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import javafx.scene.Cursor;
import weft.views.canvas.Pointer;
import weft.views.canvas.Target;
import weft.views.canvas.Tool;
import weft.views.layout.Layout;
import weft.views.layout.NoteBox;
import weft.views.paint.Selection;
import weft.views.plan.CanvasView;
import weft.views.plan.Floor;
import weft.views.workspace.Workbench;

/** Click to select, drag what is selected to move it, or one of its grips to reshape it, and drag the background to select a box. */
public final class SelectTool implements Tool {
    private static final int MOST_GHOSTS = 100;

    private enum Drag {
        NONE,
        MOVE,
        MOVE_RACKS,
        GRIP,
        BOX
    }

    private final Workbench bench;
    private Drag drag = Drag.NONE;
    private Optional<Grip> grip = Optional.empty();
    private Point2D from = new Point2D.Double();
    private Point2D to = from;

    public SelectTool(Workbench bench) {
        this.bench = bench;
    }

    @Override
    public String hint() {
        return "Drag to select or move; right-drag or Space-drag to pan; scroll to zoom; right-click for more";
    }

    @Override
    public Cursor cursor() {
        return Cursor.DEFAULT;
    }

    @Override
    public boolean press(Pointer pointer) {
        from = pointer.at();
        to = from;
        Target target = pointer.target();
        boolean isMovable = target instanceof Target.OnElement
                || target instanceof Target.OnFrame
                || target instanceof Target.OnNote;
        boolean isRack =
                target instanceof Target.OnBox && bench.workspace().view().get() == CanvasView.FLOOR;
        grip = Grip.ofSelection(bench).stream().filter(one -> one.isAt(from)).findFirst();
        drag = pointer.extend()
                ? Drag.BOX
                : grip.isPresent() ? Drag.GRIP : isRack ? Drag.MOVE_RACKS : isMovable ? Drag.MOVE : Drag.BOX;
        if ((drag == Drag.MOVE || drag == Drag.MOVE_RACKS)
                && !bench.selector().ids().containsAll(target.ids())) {
            bench.workspace().select(target.ids());
        }
        return true;
    }

    @Override
    public boolean move(Pointer pointer) {
        to = pointer.at();
        return drag != Drag.NONE;
    }

    @Override
    public void release(Pointer pointer, boolean dragged) {
        Drag finished = drag;
        drag = Drag.NONE;
        Set<String> ids =
                new LinkedHashSet<>(pointer.extend() ? bench.selector().ids() : Set.of());
        if (!dragged) {
            if (!ids.addAll(pointer.target().ids())) {
                pointer.target().ids().forEach(ids::remove);
            }
            bench.workspace().select(ids);
        } else if (finished == Drag.MOVE) {
            bench.drawingEditor().moveSelection(step().getX(), step().getY());
        } else if (finished == Drag.MOVE_RACKS) {
            bench.floorEditor().moveSelection(rackStep().getX(), rackStep().getY());
        } else if (finished == Drag.GRIP) {
            grip.orElseThrow().drop().accept(pointer);
        } else {
            ids.addAll(idsWithin(boxBetween(from, to)));
            bench.workspace().select(ids);
        }
    }

    private List<String> idsWithin(Rectangle2D box) {
        Layout layout = bench.selector().layout();
        return bench.pictures()
                .picture()
                .get()
                .plan()
                .map(plan -> plan.boxes().stream()
                        .filter(one -> box.intersects(one.area()))
                        .flatMap(one -> one.ids(layout.fabric()).stream()))
                .orElseGet(() -> Stream.concat(
                        layout
                                .idsOf(layout.positions()
                                        .elements()
                                        .filter(element -> box.intersects(layout.box(element))))
                                .stream(),
                        layout.notes().stream()
                                .filter(note -> box.contains(note.bounds()))
                                .map(NoteBox::id)))
                .toList();
    }

    @Override
    public void paint(Graphics2D graphics) {
        Grip.ofSelection(bench).forEach(one -> graphics.fill(one.dot()));
        if (drag == Drag.BOX && !to.equals(from)) {
            graphics.draw(boxBetween(from, to));
        } else if (drag == Drag.GRIP) {
            grip.ifPresent(held -> graphics.draw(
                    held.isCorner() ? boxBetween(held.anchor(), to) : new Line2D.Double(held.anchor(), to)));
        } else if (drag == Drag.MOVE_RACKS) {
            graphics.translate(rackStep().getX(), rackStep().getY());
            bench.floorEditor().selectedRacks().values().stream()
                    .limit(MOST_GHOSTS)
                    .map(Floor::areaOf)
                    .forEach(graphics::draw);
        } else if (drag == Drag.MOVE && !to.equals(from)) {
            graphics.translate(step().getX(), step().getY());
            Selection selection = bench.selector().onCanvas();
            selection.bounds().ifPresent(graphics::draw);
            if (bench.selector().ids().size() <= MOST_GHOSTS) {
                selection.elements().mapToObj(bench.selector().layout()::box).forEach(graphics::draw);
            }
        }
    }

    private Point2D step() {
        return bench.drawingEditor().step(to.getX() - from.getX(), to.getY() - from.getY());
    }

    private Point2D rackStep() {
        return bench.floorEditor().step(to.getX() - from.getX(), to.getY() - from.getY());
    }

    static Rectangle2D boxBetween(Point2D from, Point2D to) {
        Rectangle2D box = new Rectangle2D.Double();
        box.setFrameFromDiagonal(from, to);
        return box;
    }
}
