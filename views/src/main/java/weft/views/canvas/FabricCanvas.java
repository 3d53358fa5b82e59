package weft.views.canvas;

import java.awt.geom.Point2D;
import java.awt.geom.Rectangle2D;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.beans.property.SimpleObjectProperty;
import javafx.scene.layout.Pane;
import javafx.scene.layout.Region;
import weft.project.Project;
import weft.views.layout.Layout;
import weft.views.layout.Viewport;
import weft.views.paint.Picture;
import weft.views.plan.CanvasView;
import weft.views.plan.Plan;
import weft.views.workspace.Changes;
import weft.views.workspace.Workbench;

/** Shows the picture through a viewport. However many things change, it paints at most once a pulse. */
public final class FabricCanvas extends Region {
    /** The height of the legend, which lies along the foot of the drawing. */
    static final double FOOTER = 26;

    private static final double FIT_MARGIN = 6;
    private static final double READABLE_SCALE = 0.8;

    private final Workbench bench;
    private final CanvasPainter painter;

    /** Paints in its layout pass. Being unmanaged, it can ask for one without the whole window being laid out. */
    private final Pane paintPane = new Pane() {
        @Override
        protected void layoutChildren() {
            paint();
        }
    };

    private final ReadOnlyObjectWrapper<Viewport> viewport = new ReadOnlyObjectWrapper<>(new Viewport(0, 0, 1, 1, 1));
    private final ReadOnlyObjectWrapper<Optional<Hint>> hint = new ReadOnlyObjectWrapper<>(Optional.empty());
    private final ObjectProperty<Tool> tool;

    /** Until the user zooms, pans or draws, the view follows the fabric's size. */
    private boolean followsFabric = true;

    /**
     * The layout that was on screen when a command changed the drawing. Once a new one replaces it, the selection is
     * brought into view.
     */
    private Optional<Layout> revealAfter = Optional.empty();

    /** Where the mouse last was, and what to say there; nothing if the text is empty. */
    record Hint(Pointer pointer, String text) {}

    public FabricCanvas(Workbench bench, Tool initialTool) {
        this.bench = bench;
        this.painter = new CanvasPainter(bench, this::repaint);
        this.tool = new SimpleObjectProperty<>(initialTool);
        setId("canvas");
        setAccessibleText("Fabric drawing");
        setFocusTraversable(true);
        setMinSize(200, 120);
        paintPane.setManaged(false);
        paintPane.getChildren().add(painter.surface());
        getChildren().add(paintPane);

        Changes.onAny(
                this::repaint,
                bench.pictures().picture(),
                bench.workspace().palette(),
                bench.workspace().selection(),
                bench.probes().answers());
        bench.pictures().picture().addListener((observable, before, after) -> {
            followsFabric |= before.layout().network() != after.layout().network() || before.view() != after.view();
            if (before.view() != after.view()
                    && after.view() != CanvasView.WIRING
                    && after.view() != CanvasView.FLOOR) {
                zoomToSelection();
            }
            forgetPointer();
            if (revealAfter.isPresent() && !revealAfter.get().equals(after.layout())) {
                revealAfter = Optional.empty();
                selectedArea().filter(box -> !viewport().area(0).contains(box)).ifPresent(this::widenTo);
            }
        });
        bench.workspace().view().addListener((observable, before, view) -> {
            if (view != CanvasView.WIRING && tool.get().drawsWiring()) {
                tool.set(initialTool);
            }
        });
        bench.pictures().freshStarts().addListener((observable, before, after) -> fit());
        tool.subscribe(chosen -> {
            if (chosen.drawsWiring()) {
                showWiring();
            }
            setCursor(chosen.cursor());
            repaint();
        });
    }

    public ObjectProperty<Tool> tool() {
        return tool;
    }

    public Viewport viewport() {
        return viewport.get();
    }

    public Layout shown() {
        return bench.selector().layout();
    }

    public Picture picture() {
        return bench.pictures().picture().get();
    }

    public void showWiring() {
        bench.workspace().view().set(CanvasView.WIRING);
    }

    public void fit() {
        followsFabric = true;
        repaint();
    }

    public void look(UnaryOperator<Viewport> change) {
        followsFabric = false;
        viewport.set(change.apply(viewport()));
        hint.get().ifPresent(shown -> hint(shown.pointer(), ""));
        repaint();
    }

    public void zoom(double factor) {
        look(view -> view.zoomed(factor, view.width() / 2, view.height() / 2));
    }

    public void zoomTo(Rectangle2D area) {
        look(view -> Viewport.fitting(area, view.width() * 0.92, view.height() * 0.86)
                .resized(view.width(), view.height()));
    }

    public void zoomToSelection() {
        selectedArea().ifPresent(this::zoomTo);
    }

    /** Shows the selection, close enough to read if it is small, as soon as the right network is on the canvas. */
    public void revealSelection() {
        if (shown().network() == bench.workspace().network().get()) {
            selectedArea().ifPresent(this::reveal);
        } else {
            keepSelectionInView();
        }
    }

    /** For a command that has just changed the drawing: the view moves only if the selection would be out of it. */
    public void keepSelectionInView() {
        look(view -> view);
        revealAfter = Optional.of(shown());
    }

    /** Makes a gesture. The view holds still while the user draws, or the next click would land somewhere else. */
    public void use(Consumer<Tool> gesture) {
        Project before = bench.workspace().project();
        bench.workspace().attempt(() -> gesture.accept(tool.get()));
        if (!before.equals(bench.workspace().project())) {
            look(view -> view);
        }
        repaint();
    }

    /** What is at one of the canvas's own pixels. */
    public Pointer pointerAt(double x, double y, boolean extend) {
        Point2D at = viewport().toCanvas(x, y);
        return new Pointer(
                at,
                new Point2D.Double(x, y),
                Target.at(at, picture(), viewport(), bench.selector().onCanvas()),
                extend);
    }

    /** Where something new should go: under the mouse, or in the middle if that is elsewhere. New things go on the wiring, which it shows. */
    public Point2D insertionPoint() {
        if (picture().plan().isPresent()) {
            showWiring();
            return new Point2D.Double(
                    shown().bounds().getMaxX() + Layout.PITCH, shown().bounds().getCenterY());
        }
        return hint.get()
                .map(shown -> viewport()
                        .toCanvas(
                                shown.pointer().pixel().getX(),
                                shown.pointer().pixel().getY()))
                .orElseGet(viewport()::centre);
    }

    public void hint(Pointer pointer, String text) {
        hint.set(Optional.of(new Hint(pointer, text)));
    }

    public void forgetPointer() {
        hint.set(Optional.empty());
    }

    /** Where a canvas point is on the screen. */
    public javafx.geometry.Point2D onScreen(Point2D point) {
        Point2D pixel = viewport().toScreen(point);
        return localToScreen(pixel.getX(), pixel.getY());
    }

    /** Asks for the selection and the tool's gesture to be painted again. */
    public void repaint() {
        paintPane.requestLayout();
    }

    ReadOnlyObjectProperty<Viewport> viewportProperty() {
        return viewport.getReadOnlyProperty();
    }

    ReadOnlyObjectProperty<Optional<Hint>> hint() {
        return hint.getReadOnlyProperty();
    }

    void reveal(Rectangle2D area) {
        Viewport fitted = Viewport.fitting(area, viewport().width(), viewport().height());
        if (fitted.scale() < READABLE_SCALE) {
            zoomTo(area);
        } else if (viewport().scale() < READABLE_SCALE / 2
                || !viewport().area(-Layout.SIZE).contains(area)) {
            look(view -> new Viewport(
                    area.getCenterX(),
                    area.getCenterY(),
                    Math.max(READABLE_SCALE, Math.min(view.scale(), fitted.scale())),
                    view.width(),
                    view.height()));
        }
    }

    @Override
    protected void layoutChildren() {
        paintPane.resize(getWidth(), getHeight());
    }

    private Optional<Rectangle2D> selectedArea() {
        Optional<Plan> plan = picture().plan();
        return plan.isPresent()
                ? plan.get().around(picture().fabric(), bench.selector().ids())
                : bench.selector().onCanvas().extent();
    }

    /** Takes in {@code area} as well as whatever is in view. */
    private void widenTo(Rectangle2D area) {
        Rectangle2D seen = viewport().area(0).createIntersection(picture().bounds());
        zoomTo(seen.isEmpty() ? area : area.createUnion(seen));
    }

    private void paint() {
        // A drawing that was all in sight stays so when a pane takes some of the canvas's room.
        Viewport resized = viewport().resized(getWidth(), getHeight());
        followsFabric |= !resized.equals(viewport())
                && viewport().area(0).contains(picture().bounds())
                && !resized.area(0).contains(picture().bounds());
        Viewport view = followsFabric
                ? Viewport.fitting(
                                picture().bounds(), getWidth() - 2 * FIT_MARGIN, getHeight() - 2 * FIT_MARGIN - FOOTER)
                        .panned(0, -FOOTER / 2)
                : viewport();
        viewport.set(view.resized(getWidth(), getHeight()));
        painter.paint(viewport(), tool.get());
    }
}
