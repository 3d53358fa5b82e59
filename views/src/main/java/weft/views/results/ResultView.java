package weft.views.results;

import atlantafx.base.theme.Styles;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import javafx.animation.PauseTransition;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import javafx.util.Duration;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;
import weft.fabric.Finding;
import weft.project.RequirementCheck;
import weft.studies.Plot;
import weft.studies.Result;
import weft.views.chart.Baseline;
import weft.views.chart.TilesChart;
import weft.views.report.Tables;
import weft.views.widgets.Widgets;
import weft.views.workspace.FieldLabels;
import weft.views.workspace.StudyOutcome;
import weft.views.workspace.Workbench;

/** Any study's outcome: headline figures and the first plots at a glance, and the rest below the fold. */
final class ResultView extends StackPane {
    private static final double LEAST_PLOT_HEIGHT = 130;
    private static final double LOWER_PLOT_HEIGHT = 220;
    private static final int MOST_TILES_HEIGHT = 360;
    private static final double PEEK = 10;

    /** A result that is replaced sooner than this is not dimmed, which would only flicker. */
    private static final Duration SETTLING = Duration.millis(300);

    private final Workbench bench;
    private final ExportMenus exports;
    private final Runnable reveal;
    private final Button warnings = Widgets.named(
            Widgets.styled(
                    new Button("", Widgets.styled(new FontIcon(Feather.ALERT_TRIANGLE), Styles.WARNING)),
                    "study-finding"),
            "study-findings");
    private final Label problem = Widgets.named(Widgets.paragraph("", "problem"), "problem");
    private final Cards cards = new Cards();
    private final List<PlotView> leadPlots;
    private final HBox leadRow;
    private final TimeBar timeBar;
    private final Label caption = Widgets.named(Widgets.label("", "muted"), "result-caption");
    private final VBox glance;
    private final VBox details = Widgets.styled(new VBox(18), "result-details");
    private final ScrollPane scroll;
    private final PauseTransition settle = new PauseTransition(SETTLING);
    private final PauseTransition dim = new PauseTransition(SETTLING);

    /** {@code reveal} brings the selection into view on the canvas. */
    ResultView(ExportMenus exports, Runnable reveal) {
        this.reveal = reveal;
        this.exports = exports;
        this.bench = exports.bench();
        this.leadPlots = List.of(newPlotView(), newPlotView());
        this.leadRow = new HBox(14, leadPlots.get(0), leadPlots.get(1));
        this.timeBar = new TimeBar(bench);
        leadPlots.forEach(plot -> HBox.setHgrow(plot, Priority.ALWAYS));
        leadRow.setMinHeight(LEAST_PLOT_HEIGHT);
        VBox.setVgrow(leadRow, Priority.ALWAYS);
        HBox.setHgrow(timeBar, Priority.ALWAYS);
        this.glance = Widgets.styled(
                new VBox(6, cards, leadRow, Widgets.row(14, timeBar, caption, warnings)), "result-glance");
        details.setMinWidth(0);
        warnings.setMinWidth(USE_PREF_SIZE);
        this.scroll = Widgets.named(Widgets.scrolling(new VBox(glance, details)), "result");
        getChildren().addAll(scroll, problem);
        warnings.setOnAction(event ->
                scroll.setVvalue(Math.min(1, glance.getHeight() / Math.max(1, details.getHeight()))));

        bench.workspace().study().subscribe(study -> scroll.setVvalue(0));
        scroll.viewportBoundsProperty().subscribe(bounds -> fitGlance());
        settle.setOnFinished(event -> bench.results().outcome().get().ifPresent(this::showDetails));
        dim.setOnFinished(event -> setOpacity(Widgets.OUTDATED_OPACITY));
        bench.results().outcome().subscribe(outcome -> show());
        bench.workspace().palette().subscribe(palette -> show());
        bench.results().outdated().subscribe(this::dimWhile);
    }

    private void show() {
        Optional<StudyOutcome> outcome = bench.results().outcome().get();
        Optional<Result> result = outcome.flatMap(StudyOutcome::result);
        Optional<Baseline> baseline = outcome.flatMap(StudyOutcome::baseline);
        problem.setText(outcome.map(StudyOutcome::problem).map(FieldLabels::in).orElse(""));
        problem.setVisible(result.isEmpty());
        scroll.setVisible(result.isPresent());
        timeBar.show(outcome.flatMap(StudyOutcome::timeline));
        result.ifPresent(shown -> {
            cards.show(shown.headlines(), baseline);
            caption.setText(shown.caption());
            int toNote = findingsOf(shown).size();
            warnings.setText(toNote + " to note");
            Widgets.show(warnings, toNote > 0);
            // Beside the time bar a second line would make the plots jump.
            caption.setWrapText(shown.timeline().isEmpty());
            caption.setMinHeight(caption.isWrapText() ? USE_PREF_SIZE : USE_COMPUTED_SIZE);
            List<Plot> leading = leadingOf(shown);
            for (int i = 0; i < leadPlots.size(); i++) {
                Widgets.show(leadPlots.get(i), i < leading.size());
                if (i < leading.size()) {
                    leadPlots.get(i).show(leading.get(i), baseline);
                    // Spare width is shared equally, so a timeline needs a larger preferred width to be the wider.
                    leadPlots.get(i).setPrefWidth(leading.get(i) instanceof Plot.Timed ? 260 : 0);
                }
            }
            Widgets.show(leadRow, !leading.isEmpty());
            fitGlance();
        });
        // The tables are slow to lay out and mostly out of sight, so they wait for the final result and a pause.
        details.setOpacity(Widgets.OUTDATED_OPACITY);
        settle.stop();
        if (outcome.filter(StudyOutcome::isFinal).isPresent()) {
            settle.play();
        }
        dimWhile(bench.results().outdated().get());
    }

    /** A missed requirement is among the design's findings. */
    private static List<Finding> findingsOf(Result result) {
        return result.findings().stream()
                .filter(finding -> !finding.code().equals(RequirementCheck.NOT_MET))
                .toList();
    }

    /** Tiles need more room than the first row has. */
    private List<Plot> leadingOf(Result result) {
        return result.plots().stream()
                .limit(leadPlots.size())
                .takeWhile(plot -> !(plot instanceof Plot.Tiles))
                .toList();
    }

    private void showDetails(StudyOutcome outcome) {
        List<Node> nodes = new ArrayList<>();
        outcome.result().ifPresent(result -> {
            List<Finding> findings = findingsOf(result);
            if (!findings.isEmpty()) {
                nodes.add(new VBox(
                        4,
                        findings.stream()
                                .map(finding -> FindingsView.rowFor(finding, bench, reveal))
                                .toArray(Node[]::new)));
            }
            List<Plot> plots = result.plots();
            for (Plot plot : plots.subList(leadingOf(result).size(), plots.size())) {
                PlotView view = newPlotView();
                view.show(plot, outcome.baseline());
                if (plot instanceof Plot.Tiles tiles) {
                    view.setPrefHeight(TilesChart.heightAt(tiles, (int) getWidth(), MOST_TILES_HEIGHT));
                } else {
                    view.setPrefHeight(LOWER_PLOT_HEIGHT);
                    view.setMaxWidth(640);
                }
                nodes.add(view);
            }
            nodes.addAll(exports.grids(result.tables()));
            nodes.addAll(exports.grids(List.of(Tables.figures(result), Tables.derivations(result.derivations()))));
            result.attachments().forEach(attachment -> nodes.add(exports.button(attachment)));
        });
        details.getChildren().setAll(nodes);
        details.setOpacity(1);
    }

    private void fitGlance() {
        glance.setPrefHeight(
                leadRow.isVisible() ? Math.max(0, scroll.getViewportBounds().getHeight() - PEEK) : USE_COMPUTED_SIZE);
    }

    private void dimWhile(boolean outdated) {
        setOpacity(1);
        if (outdated) {
            dim.playFromStart();
        } else {
            dim.stop();
        }
    }

    private PlotView newPlotView() {
        return new PlotView(exports, Optional.of(bench.reviewEditor()::addPlot));
    }
}
