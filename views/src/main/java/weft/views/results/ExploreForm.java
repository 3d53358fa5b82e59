package weft.views.results;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import weft.compare.Comparison;
import weft.compare.SideBySide;
import weft.explore.Axis;
import weft.explore.DesignSearch;
import weft.explore.DesignSpace;
import weft.explore.Sensitivity;
import weft.explore.Sweep;
import weft.explore.SweepResult;
import weft.parameter.Basis;
import weft.parameter.Domain;
import weft.parameter.Parameter;
import weft.project.Assignments;
import weft.project.Project;
import weft.study.Figure;
import weft.study.Monitor;
import weft.study.Plot;
import weft.study.Result;
import weft.study.Study;
import weft.text.Words;
import weft.views.inspector.ParameterField;
import weft.views.widgets.Modal;
import weft.views.widgets.Widgets;
import weft.views.workspace.StudyOutcome;
import weft.views.workspace.Workbench;

/** Questions that take many runs: alternatives side by side, a sweep, a sensitivity ranking and a search. */
public final class ExploreForm extends HBox {
    private static final String NONE = "none";
    private static final int THREADS = Runtime.getRuntime().availableProcessors();
    private static final int PLOT_HEIGHT = 230;
    private final Workbench bench;
    private final ExportMenus exports;
    private final Modal modal;
    private final Project project;
    private final Study<?> study;
    private final VBox fields = Widgets.styled(new VBox(), "form");
    private final VBox answer = Widgets.named(new VBox(14), "explore-answer");
    private final Map<String, String> values = new HashMap<>();
    private Kind kind;

    public enum Kind {
        COMPARE("Sets every alternative of the project, and the pinned design, side by side."),
        SWEEP(
                "Tries values of one or two settings. Write a list, as in 1,2,3, or a range and a count, as in 1h..9h:5. Left empty, they span the slider."),
        SENSITIVITY("Moves each number a step down and up, and ranks them by what that does to a figure."),
        SEARCH("Tries topologies, K, optics, TP sizes and spares on this project's workload, trace and requirements.");
        private final String help;

        Kind(String help) {
            this.help = help;
        }
    }

    private ExploreForm(ExportMenus exports, Modal modal, Kind first) {
        this.bench = exports.bench();
        this.exports = exports;
        this.modal = modal;
        this.project = bench.workspace().project();
        this.study = bench.workspace().study().get();
        this.kind = first;
        ParameterField kinds = ParameterField.holding(
                text("explore", "Question"),
                Stream.of(Kind.values())
                        .map(one -> new ParameterField.Option(one.name(), Words.capitalised(Words.keyOf(one))))
                        .toList(),
                first.name(),
                name -> choose(Kind.valueOf(name)));
        VBox side = new VBox(
                10,
                kinds,
                fields,
                Widgets.spacer(),
                Widgets.progress(bench.task().progress(), bench.task()::stop));
        side.setMinWidth(270);
        side.setMaxWidth(270);
        ScrollPane scroll = Widgets.scrolling(answer);
        setHgrow(scroll, Priority.ALWAYS);
        answer.setMinWidth(0);
        setSpacing(18);
        getChildren().addAll(side, scroll);
        sceneProperty().addListener((observable, before, scene) -> {
            if (scene == null) {
                bench.task().stop();
            }
        });
    }

    public static void show(ExportMenus exports, Modal modal, Kind kind) {
        ExploreForm form = new ExploreForm(exports, modal, kind);
        modal.show("Explore: " + form.study.title(), form, Modal.button("Run", "explore-run", form::run));
        form.choose(kind);
    }

    private void choose(Kind chosen) {
        kind = chosen;
        bench.task().stop();
        answer.getChildren().clear();
        fields.getChildren().setAll(Widgets.paragraph(chosen.help, "muted"));
        if (chosen == Kind.SWEEP) {
            List<ParameterField.Option> keys = Assignments.keys(project, study.parameters()).entrySet().stream()
                    .map(key -> new ParameterField.Option(
                            key.getKey(), key.getValue().label()))
                    .toList();
            add(text("first", "Vary"), keys, keys.isEmpty() ? "" : keys.get(0).text());
            add(text("first-values", "Values"), List.of(), "");
            add(
                    text("second", "And"),
                    Stream.concat(Stream.of(new ParameterField.Option(NONE, "Nothing else")), keys.stream())
                            .toList(),
                    NONE);
            add(text("second-values", "Values"), List.of(), "");
        }
        if (chosen == Kind.SWEEP || chosen == Kind.SENSITIVITY) {
            List<Figure> figures = bench.results()
                    .outcome()
                    .get()
                    .filter(outcome -> outcome.study().equals(study))
                    .flatMap(StudyOutcome::result)
                    .map(Result::figures)
                    .orElse(List.of());
            add(
                    text("figure", "Figure"),
                    figures.stream()
                            .map(figure -> new ParameterField.Option(figure.key(), figure.label()))
                            .toList(),
                    figures.isEmpty() ? "" : Figure.pick(figures, "").key());
        }
        if (chosen == Kind.SEARCH) {
            int gpus = bench.results()
                    .outcome()
                    .get()
                    .map(outcome -> outcome.fabric().gpus())
                    .orElse(0);
            add(DesignSearch.GPUS, List.of(), gpus > 0 ? String.valueOf(gpus) : DesignSearch.GPUS.defaultText());
            add(DesignSearch.BUDGET, List.of(), DesignSearch.BUDGET.defaultText());
        }
        if (chosen == Kind.COMPARE) {
            run();
        }
    }

    private void run() {
        Map<String, String> given = Map.copyOf(values);
        String figure = given.getOrDefault("figure", "");
        answer.getChildren().clear();
        switch (kind) {
            case COMPARE -> {
                Comparison comparison = bench.alternatives().comparison();
                ask(monitor -> SideBySide.of(comparison, monitor)
                        .asking(List.of(study), monitor)
                        .resultOf(study));
            }
            case SWEEP ->
                ask(monitor -> {
                    Sweep sweep = new Sweep(
                            study,
                            project,
                            Stream.of("first", "second")
                                    .filter(axis -> !NONE.equals(given.get(axis)))
                                    .map(axis -> axisOf(
                                            requireNonNull(given.get(axis)), given.getOrDefault(axis + "-values", "")))
                                    .toList());
                    return new SweepResult(sweep, sweep.run(THREADS, monitor), figure).toResult();
                });
            case SENSITIVITY -> ask(monitor -> Sensitivity.of(study, project, figure, THREADS, monitor));
            case SEARCH ->
                bench.task()
                        .run(
                                monitor -> new DesignSearch(
                                        project,
                                        DesignSpace.around(
                                                DesignSearch.GPUS.parse(
                                                        requireNonNull(given.get(DesignSearch.GPUS.name()))),
                                                project),
                                        DesignSearch.BUDGET.parse(
                                                requireNonNull(given.get(DesignSearch.BUDGET.name()))),
                                        monitor),
                                this::showFront,
                                this::refuse);
        }
    }

    private Axis axisOf(String key, String typed) {
        return typed.isEmpty()
                ? Axis.spanning(key, Assignments.parameter(project, study.id(), study.parameters(), key))
                : Axis.parse(key + "=" + typed);
    }

    private void ask(Function<Monitor, Result> question) {
        bench.task().run(question, result -> showResult(result, mark -> {}), this::refuse);
    }

    private void showFront(DesignSearch search) {
        List<DesignSearch.Candidate> front = search.front();
        IntConsumer open = point -> {
            modal.close();
            bench.alternatives()
                    .add("Open a point of the search", front.get(point).project());
        };
        showResult(search.toResult(), open);
        FlowPane buttons = new FlowPane(6, 6);
        IntStream.range(0, front.size())
                .forEach(point -> buttons.getChildren()
                        .add(Modal.button(
                                "Open point " + (point + 1), "open-point-" + (point + 1), () -> open.accept(point))));
        answer.getChildren().add(1, buttons);
    }

    private void showResult(Result result, IntConsumer markClicked) {
        answer.getChildren().setAll(Widgets.paragraph(result.caption() + ".", "muted"));
        result.findings().forEach(finding -> answer.getChildren().add(Widgets.paragraph(finding.reason(), "refusal")));
        for (Plot plot : result.plots()) {
            PlotView view = new PlotView(exports);
            view.show(plot, Optional.empty());
            view.withoutCursor(markClicked);
            view.setMinHeight(
                    plot instanceof Plot.Bars bars
                            ? Math.min(
                                    PLOT_HEIGHT * 1.3, 80 + 24.0 * bars.bars().size())
                            : PLOT_HEIGHT);
            answer.getChildren().add(view);
        }
        result.tables().stream()
                .filter(table -> !table.rows().isEmpty())
                .map(exports::grid)
                .forEach(answer.getChildren()::add);
        result.attachments().stream().map(exports::button).forEach(answer.getChildren()::add);
    }

    private void refuse(String reason) {
        answer.getChildren().setAll(Widgets.paragraph(reason, "refusal"));
    }

    private void add(Parameter<?> parameter, List<ParameterField.Option> options, String initial) {
        fields.getChildren()
                .add(ParameterField.holding(
                        parameter,
                        options,
                        values.computeIfAbsent(parameter.name(), name -> initial),
                        text -> values.put(parameter.name(), parameter.canonical(text))));
    }

    private static Parameter<String> text(String name, String label) {
        return Parameter.of(name, label, label, new Domain.Text(), "", Basis.choice(""));
    }
}
