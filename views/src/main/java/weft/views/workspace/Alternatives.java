package weft.views.workspace;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import weft.core.parameter.Parameter;
import weft.core.parameter.Settings;
import weft.decision.compare.SharedScenario;
import weft.decision.explore.Sweep;
import weft.design.Design;
import weft.design.templates.Preset;
import weft.io.project.ProjectFile;
import weft.project.Alternative;
import weft.project.Project;
import weft.studies.SharedSettings;

/** The commands on a project's named designs. */
public record Alternatives(Workspace workspace, Documents documents) {

    public void show(int index) {
        workspace.show(index);
    }

    public void duplicate() {
        Project project = workspace.project();
        add("Duplicate the design", project.withOnly(project.alternative()));
    }

    public void addBlank() {
        add("Add a blank canvas", Project.of(Alternative.UNNAMED, Design.BLANK));
        workspace.open(Perspective.DESIGN);
    }

    public void addFrom(Path file) {
        documents.read(
                file,
                text -> ProjectFile.read(text, ProjectFile.folderOf(file)),
                other -> workspace.attempt(() -> add("Add a project's designs", other)));
    }

    /** Adds a preset with as many GPUs as the open design. */
    public void add(Preset preset) {
        Project project = workspace.project();
        Settings jobShare = project.settings().only(List.of(SharedSettings.JOB_SHARE));
        Project added = Project.of(preset.name(), Editor.sizedLike(preset, project.design()));
        add("Add " + preset.name(), added.edit(alternative -> alternative.withSettings(jobShare)));
    }

    public void add(String label, Project other) {
        add(label, other, UnaryOperator.identity());
    }

    /**
     * Applies a point of a sweep. Its scenario settings change for all alternatives, since they share one scenario.
     * Its other settings, if it has any, make a new alternative.
     */
    public void open(Sweep sweep, int point) {
        String label = "Open a point of the sweep";
        String own = sweep.describe(point, parameter -> !parameter.condition());
        String shared = sweep.describe(point, Parameter::condition);
        Project swept = sweep.project();
        if (own.isEmpty()) {
            workspace.edit(label, project -> sweep.appliedTo(project, point));
        } else {
            Project named = swept.withOnly(swept.alternative().withName(swept.name() + ", " + own));
            add(label, named, added -> sweep.appliedTo(added, point));
        }
        if (!shared.isEmpty()) {
            workspace.tell("All alternatives share one scenario, which now has " + shared + ".");
        }
    }

    /** The designs of {@code other} join this project's scenario, and {@code then} changes the first of them. */
    private void add(String label, Project other, UnaryOperator<Project> then) {
        workspace.restart(
                label,
                project -> then.apply(
                        project.withAlternativesOf(SharedScenario.of(project).imposedOn(other))
                                .showing(project.alternatives().size())));
    }

    /** Gives every alternative the scenario of the one in hand. */
    public void shareScenario() {
        workspace.edit(
                "Share the scenario", project -> SharedScenario.of(project).imposedOn(project));
    }

    public void togglePin() {
        boolean isPinned = workspace.pinned().get().isPresent();
        workspace.pinned().set(isPinned ? Optional.empty() : Optional.of(workspace.project()));
    }

    public void remove() {
        workspace.restart("Remove the alternative", Project::withoutCurrent);
    }
}
