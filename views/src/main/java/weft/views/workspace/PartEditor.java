package weft.views.workspace;

import java.util.stream.IntStream;
import weft.core.text.Words;
import weft.fabric.parts.Attribute;
import weft.fabric.parts.Part;
import weft.fabric.parts.Parts;
import weft.project.CatalogueUpdate;
import weft.project.PartKeys;

/** Changes to the project's own parts. The catalogue itself never changes. A refused change throws. */
public record PartEditor(Workspace workspace) {

    /** Blank text makes the value unknown. */
    public void setValue(String id, Attribute attribute, String text) {
        put("Set " + attribute.label(), PartKeys.entered(part(id), attribute, text));
    }

    public void rename(String id, String name) {
        put("Rename part", part(id).renamed(id, name.strip()));
    }

    /** Takes the catalogue's newer values, and says how many there were. */
    public void update() {
        CatalogueUpdate update = CatalogueUpdate.of(workspace.project().parts());
        if (update.changes().isEmpty()) {
            workspace.tell("The parts are up to date.");
            return;
        }
        workspace.edit("Update parts", project -> project.withParts(update.updated()));
        workspace.tell(Words.count(update.changes().size(), "value")
                + " updated from the catalogue. Your own prices and values stay.");
    }

    /** Returns the copy's id. */
    public String copy(String id) {
        Parts parts = workspace.project().availableParts();
        int number = IntStream.iterate(2, next -> next + 1)
                .filter(next -> parts.find(id + "-" + next).isEmpty())
                .findFirst()
                .orElseThrow();
        put("Copy part", part(id).renamed(id + "-" + number, part(id).name() + " (" + number + ")"));
        return id + "-" + number;
    }

    private Part part(String id) {
        return workspace.project().availableParts().get(id);
    }

    private void put(String label, Part part) {
        workspace.edit(label, project -> project.withParts(Parts.NONE.with(part)));
    }
}
