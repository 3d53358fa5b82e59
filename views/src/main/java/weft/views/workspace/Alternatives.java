package weft.views.workspace;

import java.nio.file.Path;
import weft.compare.Comparison;
import weft.formats.ProjectFile;
import weft.project.Project;
import weft.registry.Registry;

/** The commands on a project's named designs. */
public record Alternatives(Workspace workspace, Documents documents) {

    public void show(int index) {
        workspace.restart("Switch alternative", project -> project.showing(index));
    }

    public void duplicate() {
        add(
                "Duplicate the design",
                workspace.project().withOnly(workspace.project().alternative()));
    }

    public void addFrom(Path file) {
        documents.read(
                file,
                text -> Registry.PROJECT_FILE.read(text, ProjectFile.folderOf(file)),
                other -> workspace.attempt(() -> add("Add a project's designs", other)));
    }

    public void add(String label, Project other) {
        workspace.restart(
                label,
                project -> project.withAlternativesOf(other)
                        .showing(project.alternatives().size()));
    }

    public void remove() {
        workspace.restart("Remove the alternative", Project::withoutCurrent);
    }

    /** Every alternative, and the pinned design if there is one. */
    public Comparison comparison() {
        return Comparison.of(workspace.project(), workspace.pinned().get());
    }
}
