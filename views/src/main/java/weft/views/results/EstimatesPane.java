package weft.views.results;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javafx.scene.layout.VBox;
import weft.decision.odds.Estimate;
import weft.views.inspector.RangeField;
import weft.views.widgets.Widgets;
import weft.views.workspace.Workbench;

/** The estimates that a ranking rests on, each with a range that can be edited. Its fields stay while results come and go, so that typing is never lost. */
final class EstimatesPane extends VBox {
    private static final double WIDTH = 680;

    private final Workbench bench;
    private final Map<String, RangeField> fields = new HashMap<>();
    private final VBox rows = Widgets.styled(new VBox(), "form");
    private List<Estimate> shown = List.of();

    EstimatesPane(Workbench bench) {
        super(6);
        this.bench = bench;
        setMaxWidth(WIDTH);
        getChildren()
                .addAll(
                        Widgets.label("The estimates and their ranges", "plot-title"),
                        Widgets.paragraph(
                                "The odds draw each from its range. A price that you type or import is a quote, and has no range.",
                                "muted"),
                        rows);
        show(List.of());
    }

    void show(List<Estimate> estimates) {
        Widgets.show(this, !estimates.isEmpty());
        if (!labelsOf(estimates).equals(labelsOf(shown))) {
            fields.clear();
            estimates.forEach(estimate ->
                    fields.put(estimate.key(), new RangeField(bench.reviewEditor(), labelOf(estimate), estimate)));
            rows.getChildren()
                    .setAll(estimates.stream()
                            .map(estimate -> fields.get(estimate.key()))
                            .toList());
        }
        shown = estimates;
        estimates.forEach(estimate -> requireNonNull(fields.get(estimate.key())).show(estimate));
    }

    private static List<String> labelsOf(List<Estimate> estimates) {
        return estimates.stream()
                .map(estimate -> estimate.key() + labelOf(estimate))
                .toList();
    }

    private static String labelOf(Estimate estimate) {
        return estimate.label() + ": " + estimate.valueText();
    }
}
