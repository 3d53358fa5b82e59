package weft.views.inspector;

import java.util.List;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.VBox;
import weft.core.text.Words;
import weft.core.units.Unit;
import weft.studies.Table;
import weft.views.widgets.Widgets;
import weft.views.workspace.Probes;

/** The paths between two selected nodes, and what the failures that were made by hand cost. */
final class WhatIfPane extends VBox {
    WhatIfPane(Probes probes) {
        getStyleClass().addAll("form", "inspector-section");
        Button restore = Widgets.button("Restore all", "restore-all", probes::restoreAll);
        restore.setMaxWidth(Double.MAX_VALUE);
        Button forget = Widgets.button("Forget what is missing", "forget-missing", probes::forgetUnknown);
        forget.setMaxWidth(Double.MAX_VALUE);
        Label bound = Widgets.paragraph(
                "Bandwidth lost is the share of the worst-hit tier. Some GPUs may lose more.", "muted");
        getChildren().addAll(new GpuChoice(probes, 0), new GpuChoice(probes, 1));
        int lasting = getChildren().size();
        probes.answers().subscribe(answers -> {
            getChildren().remove(lasting, getChildren().size());
            answers.budget().ifPresent(path -> getChildren().add(new PairsView(path)));
            answers.ringCuts()
                    .forEach(cut -> getChildren()
                            .add(Widgets.named(
                                    Widgets.paragraph((cut.message() + " " + cut.fix()).strip(), "ring-cut"),
                                    "ring-cut")));
            answers.blastRadius().ifPresent(blast -> {
                Widgets.show(
                        bound,
                        blast.rows().stream()
                                .anyMatch(
                                        row -> row.get(1) instanceof Table.Amount share && share.unit() == Unit.RATIO));
                getChildren().addAll(new PairsView(blast), bound, restore);
            });
            if (!answers.unknown().isEmpty()) {
                getChildren().addAll(missing(answers.unknown()), forget);
            }
            Widgets.show(this, getChildren().size() > lasting);
        });
    }

    private static Label missing(List<String> names) {
        String others = names.size() > 1 ? " and " + Words.count(names.size() - 1, "other") : "";
        String text = "Set as failed, but missing from this design and so left out: " + Words.quote(names.get(0))
                + others + ".";
        return Widgets.named(Widgets.paragraph(text, "muted"), "failed-missing");
    }
}
