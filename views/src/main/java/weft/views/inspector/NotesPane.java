package weft.views.inspector;

import javafx.scene.control.Label;
import javafx.scene.layout.VBox;
import weft.views.widgets.Widgets;
import weft.views.workspace.Workspace;

/** The project's notes, which in a sample give its answer and something to try. */
final class NotesPane extends VBox {
    NotesPane(Workspace workspace) {
        Label notes = Widgets.paragraph("", "muted");
        getStyleClass().add("inspector-section");
        getChildren().add(notes);
        workspace.projectProperty().subscribe(project -> {
            notes.setText(project.notes());
            Widgets.show(this, !project.notes().isEmpty());
        });
    }
}
