package weft.views.sidebar;

import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.VBox;
import weft.fabric.Fabric;
import weft.views.layout.RoleGroups;
import weft.views.widgets.Widgets;
import weft.views.workspace.Workbench;

/** The fabric's networks, and its elements by role. A click shows the one or selects the others. */
final class Outline extends VBox {
    private final Workbench bench;
    private Fabric listed = Fabric.EMPTY;

    Outline(Workbench bench) {
        this.bench = bench;
        setId("outline");
        bench.pictures().picture().subscribe(picture -> {
            if (!picture.fabric().equals(listed)) {
                listed = picture.fabric();
                getChildren()
                        .setAll(picture.layout().roleGroups().stream()
                                .map(this::entry)
                                .toList());
            }
        });
    }

    private Node entry(RoleGroups.Entry entry) {
        Button button = Widgets.listEntry(new Button(entry.label()));
        button.setMnemonicParsing(false);
        button.setOnAction(event -> {
            bench.workspace().network().set(entry.network());
            bench.workspace().select(entry.ids());
        });
        button.setOnKeyPressed(event -> {
            if (event.getCode() == KeyCode.DELETE || event.getCode() == KeyCode.BACK_SPACE) {
                button.fire();
                bench.workspace().attempt(bench.drawingEditor()::deleteSelection);
            }
        });
        return Widgets.explained(button, "Select all " + entry.label() + ". Delete then removes them.");
    }
}
