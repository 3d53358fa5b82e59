package weft.views.inspector;

import javafx.scene.layout.VBox;
import weft.views.widgets.Widgets;
import weft.views.workspace.LinkAdvisor;
import weft.views.workspace.Workbench;

/** The selected links from end to end, what that comes to, and what is wrong with them. */
final class AdvicePane extends VBox {
    private static final int MOST_FINDINGS = 3;

    private final Workbench bench;

    AdvicePane(Workbench bench) {
        this.bench = bench;
        setId("advice");
        setSpacing(6);
        bench.advisor().advice().subscribe(advice -> {
            getChildren().clear();
            advice.ifPresent(this::show);
        });
    }

    private void show(LinkAdvisor.Advice advice) {
        advice.findings().stream()
                .limit(MOST_FINDINGS)
                .forEach(finding ->
                        getChildren().add(Widgets.paragraph(finding.text(), finding.isError() ? "refusal" : "muted")));
        getChildren()
                .addAll(
                        new LinkDiagram(advice.path(), (kind, node) -> new PartPopOver(bench, kind).show(node)),
                        new PairsView(advice.budget()));
    }
}
