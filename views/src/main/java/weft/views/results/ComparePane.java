package weft.views.results;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.geometry.VPos;
import javafx.scene.Node;
import javafx.scene.control.CheckBox;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.VBox;
import weft.core.parameter.Parameter;
import weft.core.parameter.Toggle;
import weft.decision.compare.Certainty;
import weft.decision.compare.Recommendation;
import weft.project.Registry;
import weft.project.ReviewPlan;
import weft.studies.Plot;
import weft.studies.Study;
import weft.views.widgets.Widgets;
import weft.views.workspace.Changes;
import weft.views.workspace.Comparisons;
import weft.views.workspace.Workbench;

/** Which alternative wins, as the review's first page says it, or any one study of them all. */
public final class ComparePane extends BorderPane {
    private static final double MOST_WIDTH = 900;

    private final ExportMenus exports;
    private final Workbench bench;
    private final VBox answer = new VBox(14);
    private final EstimatesPane estimates;

    public ComparePane(ExportMenus exports) {
        this.exports = exports;
        this.bench = exports.bench();
        this.estimates = new EstimatesPane(bench);
        Comparisons comparisons = bench.comparisons();
        ComboBox<Optional<Study<?>>> subject = Widgets.named(new ComboBox<>(), "compare-study");
        subject.getItems().add(Optional.empty());
        Registry.STUDIES.forEach(study -> subject.getItems().add(Optional.of(study)));
        Widgets.labelItems(
                subject,
                study -> study.map(chosen -> chosen.title() + ", side by side").orElse("The recommendation"));
        subject.setVisibleRowCount(subject.getItems().size());
        subject.setAccessibleText("What to compare");
        subject.valueProperty().bindBidirectional(comparisons.study());
        CheckBox bestSplit = switchFor(ReviewPlan.BEST_SPLIT, "Each at its best TP size");
        CheckBox oneGpu = switchFor(ReviewPlan.ONE_GPU, "The fabric alone, with one GPU in all");

        setTop(Widgets.styled(
                Widgets.row(16, subject, bestSplit, oneGpu, Widgets.spacer(), Widgets.progress(comparisons.progress())),
                "compare-bar"));
        VBox page = Widgets.named(new VBox(14, answer, estimates), "comparison");
        page.setMinWidth(0);
        answer.setMinWidth(0);
        setCenter(Widgets.scrolling(page));
        getStyleClass().add("compare");
        setMinSize(0, 0);
        comparisons
                .progress()
                .subscribe(done -> answer.setOpacity(done.doubleValue() < 1 ? Widgets.OUTDATED_OPACITY : 1));
        Changes.onAny(this::show, comparisons.refusal(), bench.workspace().palette());
        comparisons.outcome().subscribe(outcome -> show());
    }

    private CheckBox switchFor(Parameter<Toggle> choice, String label) {
        CheckBox box = Widgets.named(Widgets.explained(new CheckBox(label), choice.meaning()), choice.key());
        bench.workspace()
                .projectProperty()
                .subscribe(
                        project -> box.setSelected(project.review().settings().get(choice) == Toggle.ON));
        box.setOnAction(event -> bench.reviewEditor()
                .plan("Set " + choice.label(), plan -> plan.with(choice, box.isSelected() ? "on" : "off")));
        return box;
    }

    private void show() {
        estimates.show(bench.comparisons()
                .outcome()
                .get()
                .filter(outcome -> outcome.ofStudy().isEmpty())
                .flatMap(outcome -> outcome.recommendation().certainty())
                .map(Certainty::estimates)
                .orElse(List.of()));
        String refusal = bench.comparisons().refusal().get();
        Label waiting = Widgets.paragraph(refusal.isEmpty() ? "Running the studies…" : refusal, "muted");
        answer.getChildren()
                .setAll(bench.comparisons().outcome().get().map(this::partsOf).orElse(List.of(waiting)));
    }

    private List<Node> partsOf(Comparisons.Outcome outcome) {
        Optional<Consumer<Plot>> addToReview = bench.comparisons()
                .study()
                .get()
                .map(study -> plot -> bench.reviewEditor().addPlotOfAll(plot, study));
        return outcome.ofStudy()
                .map(result -> new ResultParts(exports, addToReview).of(result, point -> {}))
                .orElseGet(() -> partsOf(outcome.recommendation()));
    }

    private List<Node> partsOf(Recommendation recommendation) {
        Label headline = Widgets.named(Widgets.paragraph(recommendation.headline(), "card-value"), "recommendation");
        Label reasons = Widgets.paragraph(String.join(" ", recommendation.reasons()));
        VBox callout = Widgets.styled(new VBox(4, headline, reasons), "callout");
        callout.setMaxWidth(MOST_WIDTH);
        if (!recommendation.designs().comparison().canBeRanked()) {
            callout.getChildren()
                    .add(Widgets.button(
                            "Give all the scenario of the one in hand",
                            "share-scenario",
                            bench.alternatives()::shareScenario));
        } else if (recommendation.designs().designs().size() == 1) {
            callout.getChildren().add(Widgets.paragraph("Add one with the + beside the tabs above.", "muted"));
        }

        FlowPane tables = new FlowPane(48, 14);
        tables.setRowValignment(VPos.TOP);
        tables.getChildren().addAll(exports.grids(List.of(recommendation.figures(), recommendation.reversals())));
        String scenario = (recommendation.scenario() + "\n" + recommendation.differences()).strip();

        List<Node> nodes = new ArrayList<>(List.of(callout, Widgets.paragraph(scenario, "muted")));
        recommendation.charts().forEach(plot -> nodes.add(new ResultParts(exports).plot(plot, point -> {})));
        nodes.add(tables);
        nodes.addAll(exports.grids(List.of(recommendation.designs().differences())));
        recommendation.steadiness().ifPresent(text -> nodes.add(Widgets.paragraph(text)));
        addList(nodes, "Requirements missed", recommendation.shortfalls());
        addList(nodes, "Taken on trust", recommendation.caveats());
        return nodes;
    }

    private static void addList(List<Node> nodes, String title, List<String> items) {
        if (!items.isEmpty()) {
            nodes.add(new VBox(4, Widgets.label(title, "plot-title"), Widgets.paragraph(String.join("\n", items))));
        }
    }
}
