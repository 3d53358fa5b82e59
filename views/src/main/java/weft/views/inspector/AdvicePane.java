package weft.views.inspector;

import javafx.scene.layout.VBox;
import weft.views.widgets.Widgets;
import weft.views.workspace.LinkAdvisor;

/** The selected links' budget, and what is wrong with them. */
final class AdvicePane extends VBox {
    private static final int MOST_FINDINGS = 3;

    AdvicePane(LinkAdvisor advisor) {
        setId("advice");
        setSpacing(2);
        advisor.advice().subscribe(advice -> {
            getChildren().clear();
            advice.ifPresent(this::show);
        });
    }

    private void show(LinkAdvisor.Advice advice) {
        getChildren().add(new PairsView(advice.budget()));
        advice.findings().stream()
                .limit(MOST_FINDINGS)
                .forEach(finding ->
                        getChildren().add(Widgets.paragraph(finding.text(), finding.isError() ? "refusal" : "muted")));
    }
}
