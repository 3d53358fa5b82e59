package weft.views.workspace;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyIntegerProperty;
import javafx.beans.property.ReadOnlyIntegerWrapper;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.beans.property.ReadOnlyStringProperty;
import javafx.beans.property.ReadOnlyStringWrapper;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import weft.core.text.BadInputException;
import weft.design.Design;
import weft.fabric.Network;
import weft.project.Alternative;
import weft.project.Drawing;
import weft.project.Project;
import weft.project.Registry;
import weft.project.UndoHistory;
import weft.studies.Study;
import weft.views.plan.CanvasView;
import weft.views.theme.Palette;

/**
 * The open project, and what the user is looking at in it. Every change to the project goes through {@link #edit}, so
 * undo needs no help from callers. For the UI thread only.
 */
public final class Workspace {
    private final ReadOnlyObjectWrapper<Project> project;
    private final ReadOnlyStringWrapper undoLabel = new ReadOnlyStringWrapper("");
    private final ReadOnlyStringWrapper redoLabel = new ReadOnlyStringWrapper("");
    private final ReadOnlyIntegerWrapper freshStarts = new ReadOnlyIntegerWrapper();
    private final ObjectProperty<Set<String>> selection = new SimpleObjectProperty<>(Set.of());
    private final ObjectProperty<CanvasView> view = new SimpleObjectProperty<>(CanvasView.WIRING);
    private final ObjectProperty<Network> network = new SimpleObjectProperty<>(Network.SCALE_UP);
    private final ReadOnlyObjectWrapper<Study<?>> study = new ReadOnlyObjectWrapper<>(Registry.SUMMARY);
    private final ReadOnlyObjectWrapper<Perspective> perspective = new ReadOnlyObjectWrapper<>(Perspective.DESIGN);
    private final Map<Perspective, Study<?>> lastOpened = new EnumMap<>(Perspective.class);
    private final ObjectProperty<OptionalDouble> cursor = new SimpleObjectProperty<>(OptionalDouble.empty());
    private final StringProperty colouring = new SimpleStringProperty("");
    private final ObjectProperty<Optional<Project>> pinned = new SimpleObjectProperty<>(Optional.empty());
    private final ObjectProperty<Palette> palette = new SimpleObjectProperty<>(Palette.LIGHT);

    private final BooleanProperty snapping = new SimpleBooleanProperty(true);
    private final BooleanProperty minimap = new SimpleBooleanProperty(true);
    private final List<Consumer<Notice>> noticeListeners = new ArrayList<>();
    private final ObjectProperty<Map<Study<?>, String>> obstacles = new SimpleObjectProperty<>(Map.of());
    private UndoHistory<Project> history;
    private Optional<Project> pinOfAnother = Optional.empty();
    private OptionalDouble replayMoment = OptionalDouble.empty();

    /** Something to tell the user once. */
    public record Notice(String text, boolean isProblem) {}

    public Workspace(Project initial) {
        project = new ReadOnlyObjectWrapper<>(initial);
        history = new UndoHistory<>(initial);
        network.set(initial.design().mainNetwork());
        pinned.addListener((observable, before, after) -> pinOfAnother = Optional.empty());
        // Each study has a time of its own.
        study.addListener((observable, before, after) -> {
            replayMoment = before.needs().trace() ? cursor.get() : replayMoment;
            cursor.set(OptionalDouble.empty());
        });
    }

    public Project project() {
        return project.get();
    }

    Drawing drawing() {
        return project().alternative().drawing();
    }

    public ReadOnlyObjectProperty<Project> projectProperty() {
        return project.getReadOnlyProperty();
    }

    /** Makes a change as one undoable step. If the change is refused, it throws and the project is as it was. */
    public void edit(String label, UnaryOperator<Project> change) {
        edit(label, false, change);
    }

    /** While a gesture {@code continues}, its changes join the same step. */
    public void edit(String label, boolean continues, UnaryOperator<Project> change) {
        history.record(label, change.apply(project()), continues);
        publish();
    }

    /** Swaps the design for another, to which nothing of the view carries over. */
    void restart(String label, UnaryOperator<Project> change) {
        edit(label, change);
        startAfresh();
    }

    /** Looking at another alternative is no edit. */
    void show(int alternative) {
        if (alternative != project().current()) {
            history.look(project().showing(alternative));
            publish();
            startAfresh();
        }
    }

    /** The project before the last edit. */
    Optional<Project> previous() {
        return history.previous();
    }

    void editAlternative(String label, UnaryOperator<Alternative> change) {
        edit(label, present -> present.edit(change));
    }

    void editDesign(String label, UnaryOperator<Design> change) {
        edit(label, present -> present.editDesign(change));
    }

    public void undo() {
        stepThroughHistory(history::undo);
    }

    public void redo() {
        stepThroughHistory(history::redo);
    }

    /** Starts on another project, with no history. */
    public void replace(Project opened) {
        history = new UndoHistory<>(opened);
        pinOfAnother = pinned.get();
        view.set(CanvasView.WIRING);
        publish();
        startAfresh();
    }

    /**
     * Resets the selection, the network and the cursor. Call it when the fabric is replaced, since they refer to the
     * old one.
     */
    public void startAfresh() {
        selection.set(Set.of());
        network.set(project().design().mainNetwork());
        cursor.set(OptionalDouble.empty());
        replayMoment = OptionalDouble.empty();
        freshStarts.set(freshStarts.get() + 1);
    }

    public ReadOnlyIntegerProperty freshStarts() {
        return freshStarts.getReadOnlyProperty();
    }

    /** What undo would take back; empty if nothing. */
    public ReadOnlyStringProperty undoLabel() {
        return undoLabel.getReadOnlyProperty();
    }

    public ReadOnlyStringProperty redoLabel() {
        return redoLabel.getReadOnlyProperty();
    }

    /** Ids of elements, links and notes, in the order they were chosen. */
    public ObjectProperty<Set<String>> selection() {
        return selection;
    }

    public void select(Collection<String> ids) {
        selection.set(Collections.unmodifiableSet(new LinkedHashSet<>(ids)));
    }

    public ObjectProperty<CanvasView> view() {
        return view;
    }

    /** The network that the canvas shows. */
    public ObjectProperty<Network> network() {
        return network;
    }

    /** The study that colours the canvas, and whose result is below it. */
    public ReadOnlyObjectProperty<Study<?>> study() {
        return study.getReadOnlyProperty();
    }

    /** For each study that does not apply to the design, why not, and what would make it. */
    public ObjectProperty<Map<Study<?>, String>> obstacles() {
        return obstacles;
    }

    public ReadOnlyObjectProperty<Perspective> perspective() {
        return perspective.getReadOnlyProperty();
    }

    public void open(Study<?> chosen) {
        lastOpened.put(Perspective.of(chosen), chosen);
        study.set(chosen);
        perspective.set(Perspective.of(chosen));
    }

    /** Opens Design, unless the open workspace has the canvas too. */
    public void showCanvas() {
        if (!perspective().get().hasCanvas()) {
            open(Perspective.DESIGN);
        }
    }

    /**
     * Opens a workspace at the study that was last open in it, or else at the first that applies. A workspace with no studies runs the summary, which is
     * quick and marks no faults.
     */
    public void open(Perspective chosen) {
        study.set(lastOpened.getOrDefault(
                chosen,
                chosen.studies().stream()
                        .min(Comparator.comparing(obstacles.get()::containsKey))
                        .orElse(Registry.SUMMARY)));
        perspective.set(chosen);
    }

    /** The time that the user has put the cursor at. Until they do, it rests on the timeline's peak. */
    public ObjectProperty<OptionalDouble> cursor() {
        return cursor;
    }

    /** Where the cursor was left on the trace, which is when a review draws the fabric. */
    OptionalDouble replayMoment() {
        return replayMoment;
    }

    /** The label of the colouring that the user prefers, where the open study has it. */
    public StringProperty colouring() {
        return colouring;
    }

    /** The project as it was when pinned. Its results are overlaid in every study. */
    public ObjectProperty<Optional<Project>> pinned() {
        return pinned;
    }

    /** A pin outlasts the opening of another project, to be a baseline for its plots. It is then none of that project's designs. */
    Optional<Project> pinnedFromThisProject() {
        return pinned.get().filter(any -> pinOfAnother.isEmpty());
    }

    public BooleanProperty snapping() {
        return snapping;
    }

    public BooleanProperty minimap() {
        return minimap;
    }

    public ObjectProperty<Palette> palette() {
        return palette;
    }

    public void onNotice(Consumer<Notice> listener) {
        noticeListeners.add(listener);
    }

    public void tell(String text) {
        noticeListeners.forEach(listener -> listener.accept(new Notice(text, false)));
    }

    public void complain(String text) {
        noticeListeners.forEach(listener -> listener.accept(new Notice(FieldLabels.in(text), true)));
    }

    /** Runs something that the user asked for, tells them if it was refused, and returns whether it was done. */
    public boolean attempt(Runnable action) {
        try {
            action.run();
            return true;
        } catch (BadInputException refusal) {
            complain(String.valueOf(refusal.getMessage()));
            return false;
        }
    }

    /** A step may have been made on another alternative, which is then shown. */
    private void stepThroughHistory(Runnable step) {
        int shown = project().current();
        step.run();
        publish();
        if (project().current() != shown) {
            startAfresh();
        }
    }

    private void publish() {
        project.set(history.present());
        undoLabel.set(history.undoLabel().orElse(""));
        redoLabel.set(history.redoLabel().orElse(""));
    }
}
