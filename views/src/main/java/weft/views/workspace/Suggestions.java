package weft.views.workspace;

import java.util.ArrayList;
import java.util.List;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import weft.core.text.Words;
import weft.design.SyncTree;
import weft.design.templates.Likeness;
import weft.fabric.ElementKind;
import weft.fabric.Fabric;
import weft.fabric.Network;
import weft.project.Project;
import weft.project.Registry;
import weft.views.plan.CanvasView;

/** The next steps that suit what is drawn and what is being looked at. Worked out off the UI thread. */
public final class Suggestions {
    private final Workspace workspace;
    private final Results results;
    private final Worker worker;
    private final ReadOnlyObjectWrapper<List<Suggestion>> current = new ReadOnlyObjectWrapper<>(List.of());

    public enum Step {
        TURN_INTO_BLOCK,
        ADD_SYNC_PLANE,
        TAKE_LENGTHS_FROM_THE_FLOOR
    }

    public record Suggestion(Step step, String label) {}

    Suggestions(Workspace workspace, Results results, Workers workers) {
        this.workspace = workspace;
        this.results = results;
        this.worker = workers.create("suggestions");
        Changes.onAny(
                this::update, workspace.projectProperty(), workspace.view(), workspace.network(), workspace.study());
        update();
    }

    public ReadOnlyObjectProperty<List<Suggestion>> current() {
        return current.getReadOnlyProperty();
    }

    private void update() {
        Project project = workspace.project();
        boolean isOnFloor = workspace.view().get() == CanvasView.FLOOR;
        boolean timesRecovery = workspace.study().get().equals(Registry.RECOVERY);
        Network network = workspace.network().get();
        worker.submit(ticket -> {
            Fabric fabric = results.evaluator().expand(project).fabric();
            List<Suggestion> found = new ArrayList<>();
            Likeness.of(project.design(), fabric)
                    .ifPresent(block -> found.add(new Suggestion(
                            Step.TURN_INTO_BLOCK,
                            "Turn into a " + block.template().title() + " block, with sliders")));
            if (timesRecovery
                    && fabric.count(ElementKind.CLOCK) == 0
                    && !SyncTree.unreached(fabric).isEmpty()) {
                found.add(new Suggestion(Step.ADD_SYNC_PLANE, "Add a sync plane, which fast relocking needs"));
            }
            int setLengths = isOnFloor
                    ? FloorEditor.fibresOfSetLength(project.design(), fabric, network)
                            .size()
                    : 0;
            if (setLengths > 0 && fabric.racks().size() > 1) {
                found.add(new Suggestion(
                        Step.TAKE_LENGTHS_FROM_THE_FLOOR,
                        "Take the lengths of " + Words.count(setLengths, "link") + " from the floor"));
            }
            worker.postIfLatest(ticket, () -> current.set(found));
        });
    }
}
