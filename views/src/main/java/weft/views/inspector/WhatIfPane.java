package weft.views.inspector;

import javafx.scene.control.Button;
import javafx.scene.layout.VBox;
import weft.views.widgets.Widgets;
import weft.views.workspace.Probes;

/** The path between two selected nodes, and what the failures that were made by hand cost. */
final class WhatIfPane extends VBox {
    WhatIfPane(Probes probes) {
        getStyleClass().addAll("form", "inspector-section");
        Button restore = Widgets.named(new Button("Restore all"), "restore-all");
        restore.setMaxWidth(Double.MAX_VALUE);
        restore.setOnAction(event -> probes.restoreAll());
        probes.answers().subscribe(answers -> {
            getChildren().clear();
            answers.path().ifPresent(path -> getChildren().add(new PairsView(path)));
            answers.blastRadius().ifPresent(blast -> getChildren().addAll(new PairsView(blast), restore));
            Widgets.show(this, !getChildren().isEmpty());
        });
    }
}
