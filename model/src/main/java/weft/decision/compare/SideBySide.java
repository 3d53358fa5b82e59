package weft.decision.compare;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import weft.core.parameter.Settings;
import weft.core.parameter.Toggle;
import weft.core.text.Words;
import weft.fabric.Fabric;
import weft.fabric.Finding;
import weft.fabric.parts.Part;
import weft.project.Answer;
import weft.project.Evaluator;
import weft.project.Project;
import weft.project.Requirement;
import weft.project.RequirementCheck;
import weft.studies.Figure;
import weft.studies.Monitor;
import weft.studies.Plot;
import weft.studies.PlotType;
import weft.studies.Result;
import weft.studies.Study;
import weft.studies.Table;
import weft.studies.TableBuilder;
import weft.studies.Tone;
import weft.studies.replay.FaultSettings;
import weft.studies.value.BillSettings;

/**
 * Studied designs, and the tables and plots that have a column or a curve for each.
 *
 * @param sharedWork what they had to be given so as to do the same work, where their sizes differ much
 * @param sharedGpu what they were all given in place of their own
 */
public record SideBySide(
        Comparison comparison, List<StudiedDesign> designs, Settings sharedWork, Optional<Part> sharedGpu) {
    private static final int MOST_BAR_CHARTS = 2;

    /** Each design as it is set. */
    public static SideBySide asSet(Comparison comparison, Monitor monitor) {
        Monitor quiet = Monitor.cancelledWhen(monitor::isCancelled);
        return of(comparison, new Evaluators(), (project, evaluator) -> StudiedDesign.asSet(project, evaluator, quiet));
    }

    /** For ranking. All studies then count the faults of parts, as the value study does, so that there is one goodput. */
    public static SideBySide of(Comparison comparison, Evaluators evaluators, Monitor monitor) {
        Monitor quiet = Monitor.cancelledWhen(monitor::isCancelled);
        Settings withPartFaults = Settings.NONE.withValue(FaultSettings.PART_FAULTS, Optional.of(Toggle.ON));
        return of(comparison, evaluators, (project, evaluator) -> {
            Project counted = project.edit(alternative -> alternative.changingSettings(withPartFaults::with));
            return StudiedDesign.toRank(counted, evaluator, quiet);
        });
    }

    private static SideBySide of(
            Comparison comparison, Evaluators evaluators, BiFunction<Project, Evaluator, StudiedDesign> study) {
        Function<Project, Fabric> drawn =
                project -> evaluators.of(project.name()).expand(project).fabric();
        List<Part> gpus = comparison.projects().parallelStream()
                .map(drawn)
                .filter(fabric -> fabric.gpus() > 0)
                .map(Fabric::usualGpu)
                .toList();
        Optional<Part> gpu = FabricAlone.sharedAmong(gpus).filter(any -> comparison.hasOneGpu());
        List<Map.Entry<Project, Evaluator>> given = comparison.projects().stream()
                .map(project -> {
                    Fabric fabric = drawn.apply(project);
                    Project fitted = gpu.filter(any -> fabric.gpus() > 0)
                            .map(shared -> FabricAlone.withGpu(project, fabric.usualGpu(), shared))
                            .orElse(project);
                    return Map.entry(
                            fitted,
                            fitted.equals(project)
                                    ? evaluators.of(project.name())
                                    : evaluators.withAnotherGpu(project.name()));
                })
                .toList();
        List<SharedWorkload.Own> usual = given.parallelStream()
                .flatMap(design ->
                        SharedWorkload.usualFor(
                                design.getKey(),
                                design.getValue().expand(design.getKey()).fabric())
                                .stream())
                .toList();
        Settings workload =
                SharedWorkload.of(usual, comparison.projects().get(0).settings());
        List<StudiedDesign> designs = given.parallelStream()
                .map(design -> study.apply(design.getKey().edit(one -> one.withSettings(workload)), design.getValue()))
                .toList();
        return new SideBySide(comparison, designs, workload, gpu);
    }

    /** Runs those of {@code studies} that have not been run. */
    public SideBySide asking(List<Study<?>> studies, Monitor monitor) {
        return asking(studies, monitor, Monitor.cancelledWhen(monitor::isCancelled));
    }

    /** Only for the figures and the plots of the {@link Topic}s. */
    public SideBySide askingBriefly(List<Study<?>> studies, Monitor monitor) {
        return asking(studies, monitor, Monitor.brief(monitor::isCancelled));
    }

    private SideBySide asking(List<Study<?>> studies, Monitor monitor, Monitor ofEach) {
        AtomicInteger done = new AtomicInteger();
        LargestFirst.forEach(
                designs,
                design -> studies.forEach(study -> {
                    design.ask(study, ofEach);
                    monitor.progress((double) done.incrementAndGet() / designs.size() / studies.size());
                }));
        return this;
    }

    public Yardstick yardstick() {
        return Yardstick.of(comparison.workload());
    }

    public List<String> names() {
        return designs.stream().map(StudiedDesign::name).toList();
    }

    /** For wherever their figures stand. */
    public List<String> labels() {
        return designs.stream().map(StudiedDesign::label).toList();
    }

    /** One study that has been asked, as a result of its own. */
    public Result resultOf(Study<?> study) {
        List<Plot> plots = new ArrayList<>();
        figuresOf(study)
                .filter(Figure::headline)
                .limit(MOST_BAR_CHARTS)
                .forEach(figure -> bars(new FigureKey(study, figure.type())).ifPresent(plots::add));
        plots.addAll(overlaid(study));
        List<Finding> findings = new ArrayList<>(fairness());
        for (StudiedDesign design : designs) {
            Answer answer = design.answerTo(study);
            if (answer.result().isPresent()) {
                Comparison.assumptionsOf(design.name(), answer.result().get()).forEach(findings::add);
            } else {
                findings.add(Finding.warning("does-not-apply", design.name() + ": " + answer.problem(), ""));
            }
        }
        return Result.of(
                study.title() + " of " + Words.count(designs.size(), "design"),
                List.of(),
                plots,
                List.of(differences(), figures(study.title(), study, figure -> true, false)),
                findings);
    }

    /** Why the figures may not be like for like. */
    public List<Finding> fairness() {
        List<Finding> findings = new ArrayList<>(comparison.fairness());
        List<String> withScaleOut = designs.stream()
                .filter(design -> design.expansion().fabric().hasScaleOut())
                .map(StudiedDesign::name)
                .sorted()
                .toList();
        boolean someAssumeOne = designs.stream()
                .map(design -> design.expansion().fabric())
                .anyMatch(fabric ->
                        !fabric.hasScaleOut() && fabric.assumed().scaleOut().isPresent());
        if (!withScaleOut.isEmpty() && someAssumeOne) {
            findings.add(Finding.warning(
                    "conditions-networks-differ",
                    "A scale-out network is drawn only in " + Words.listed(withScaleOut)
                            + ". The others pay for an assumed one where they need it, which never blocks or fails.",
                    "Draw it in all or in none."));
        }
        Set<Optional<Double>> prices = new HashSet<>();
        Set<String> gpus = new HashSet<>();
        for (StudiedDesign design : designs) {
            prices.add(design.project().settings().get(BillSettings.GPU_PRICE));
            design.training().ifPresent(training -> gpus.add(training.gpu().id()));
        }
        if (prices.size() == 1 && !prices.contains(Optional.empty()) && gpus.size() > 1) {
            findings.add(Finding.warning(
                    "conditions-one-gpu-price",
                    "Different GPUs were given one price, which favours the fastest.",
                    "Leave the price per GPU at auto."));
        }
        return findings;
    }

    public Table differences() {
        return WhatDiffers.among(this);
    }

    /** A row for each of a study's figures that is chosen. */
    public Table figures(String title, Study<?> study, Predicate<Figure> chosen, boolean withMeanings) {
        List<FigureKey> keys = figuresOf(study)
                .filter(chosen)
                .map(figure -> new FigureKey(study, figure.type()))
                .toList();
        TableBuilder<FigureKey> table = byDesign("Figure", keys, (key, figure) -> figure.cell());
        return (withMeanings ? table.text("Meaning", this::meaningOf) : table).titled(title, title);
    }

    /** Rounded, with the best of each row marked. A figure that no design has is left out. */
    public Table atAGlance(String title, List<FigureKey> keys) {
        List<FigureKey> known =
                keys.stream().filter(key -> !valuesOf(key).isEmpty()).toList();
        return byDesign("", known, this::briefCell).titled(title, title);
    }

    /** A row for each fact that is given of any design. */
    public Table facts(
            String key,
            String title,
            String heading,
            Function<StudiedDesign, Stream<Map.Entry<String, Table.Cell>>> factsOf) {
        List<Map<String, Table.Cell>> all = designs.stream()
                .map(factsOf)
                .<Map<String, Table.Cell>>map(some -> some.collect(
                        toMap(Map.Entry::getKey, Map.Entry::getValue, (first, again) -> first, LinkedHashMap::new)))
                .toList();
        TableBuilder<String> table = Table.over(all.stream()
                        .flatMap(some -> some.keySet().stream())
                        .distinct()
                        .toList())
                .text(heading, name -> name);
        for (int i = 0; i < all.size(); i++) {
            Map<String, Table.Cell> own = all.get(i);
            table.column(designs.get(i).name(), name -> own.getOrDefault(name, Table.ABSENT));
        }
        return table.titled(key, title);
    }

    /** A row of a table that has a column for each design. */
    List<Table.Cell> row(String label, Function<StudiedDesign, Table.Cell> cell) {
        return Stream.concat(Stream.of(Table.cell(label)), designs.stream().map(cell))
                .toList();
    }

    public Table requirements() {
        return facts(
                "requirements",
                "Requirements",
                "Requirement",
                design -> design.verdicts().stream().map(this::factOf));
    }

    private Map.Entry<String, Table.Cell> factOf(RequirementCheck verdict) {
        String outcome = verdict.figure().isEmpty()
                ? "Fail: no figure"
                : (verdict.passes() ? "Pass: " : "Fail: ") + verdict.actual();
        return Map.entry(demandOf(verdict.requirement()), Table.cell(outcome));
    }

    /** Puts a requirement in words. A design that has the figure is preferred, since only it knows the label. */
    String demandOf(Requirement requirement) {
        return designs.stream()
                .flatMap(design -> design.verdicts().stream())
                .filter(verdict -> verdict.requirement().equals(requirement))
                .min(Comparator.comparing(verdict -> verdict.figure().isEmpty()))
                .orElseThrow()
                .demand();
    }

    /** Each design's own curve, or each one's total over time, in one plot. */
    public List<Plot> overlaid(Study<?> study) {
        return plotsOf(study).values().stream()
                .filter(plots -> plots.size() > 1)
                .flatMap(plots -> PlotOverlays.of(plots, names()).stream())
                .toList();
    }

    /** One of a study's plots, with every design that has it. */
    Optional<Plot> overlaid(Study<?> study, PlotType<?> type) {
        return Optional.ofNullable(plotsOf(study).get(type.key())).flatMap(plots -> PlotOverlays.of(plots, names()));
    }

    /** One of a study's plots for each design, and only once for those that have the same. {@code retitled} gives one the names of its designs. */
    <P extends Plot> Stream<Plot> distinct(Study<?> study, PlotType<P> type, BiFunction<P, String, Plot> retitled) {
        Map<P, List<String>> namesByPlot = new LinkedHashMap<>();
        for (StudiedDesign design : designs) {
            design.answerTo(study)
                    .result()
                    .flatMap(result -> result.plot(type))
                    .ifPresent(plot -> namesByPlot
                            .computeIfAbsent(plot, any -> new ArrayList<>())
                            .add(design.name()));
        }
        return namesByPlot.entrySet().stream()
                .map(same -> retitled.apply(
                        same.getKey(),
                        same.getValue().size() == designs.size()
                                ? same.getKey().title()
                                : Words.listed(same.getValue()) + ": "
                                        + Words.inSentence(same.getKey().title())));
    }

    private Optional<Plot> bars(FigureKey key) {
        List<Plot.Bar> bars = new ArrayList<>();
        for (int i = 0; i < designs.size(); i++) {
            StudiedDesign design = designs.get(i);
            Tone tone = Tone.nth(i);
            design.figure(key).ifPresent(own -> bars.add(new Plot.Bar(design.label(), own.value(), tone)));
        }
        return valuesOf(key).stream()
                .findFirst()
                .map(any ->
                        new Plot.Bars(key.type().key(), key.label(), new Plot.Measure(key.label(), any.unit()), bars));
    }

    private Map<String, Map<Integer, Plot>> plotsOf(Study<?> study) {
        Map<String, Map<Integer, Plot>> byKey = new LinkedHashMap<>();
        for (int i = 0; i < designs.size(); i++) {
            for (Plot plot :
                    designs.get(i).answerTo(study).result().map(Result::plots).orElse(List.of())) {
                byKey.computeIfAbsent(plot.key(), key -> new TreeMap<>()).put(i, plot);
            }
        }
        return byKey;
    }

    /** Starts a table with a row for each figure and a column for each design. */
    private TableBuilder<FigureKey> byDesign(
            String heading, List<FigureKey> keys, BiFunction<FigureKey, Figure, Table.Cell> cell) {
        TableBuilder<FigureKey> table = Table.over(keys).text(heading, FigureKey::label);
        for (StudiedDesign design : designs) {
            table.column(
                    design.label(),
                    key -> design.figure(key).map(own -> cell.apply(key, own)).orElse(Table.ABSENT));
        }
        return table;
    }

    /** A figure is marked as the best if nothing in its row beats it, and something else there is beaten. */
    Table.Cell briefCell(FigureKey key, Figure own) {
        List<Figure> all = valuesOf(key);
        Predicate<Figure> isBeaten = figure -> all.stream()
                .anyMatch(other -> other.beats(figure)
                        && !other.unit()
                                .brief(other.value())
                                .equals(figure.unit().brief(figure.value())));
        boolean isBest = all.stream().anyMatch(isBeaten) && !isBeaten.test(own);
        return new Table.Amount(own.value(), own.unit(), isBest ? Table.Amount.Style.BEST : Table.Amount.Style.BRIEF);
    }

    /** A meaning may name a design's own link or split, and is then given for each. */
    private String meaningOf(FigureKey key) {
        List<Figure> all = valuesOf(key);
        if (all.stream().map(Figure::meaning).distinct().count() > 1) {
            return designs.stream()
                    .flatMap(design -> design.figure(key).map(own -> design.name() + ": " + own.meaning()).stream())
                    .collect(joining(" "));
        }
        Figure figure = all.get(0);
        return figure.meaning()
                + (designs.size() == 1 && !figure.bandText().isEmpty()
                        ? " 5–95% of runs: " + figure.bandText() + "."
                        : "");
    }

    private List<Figure> valuesOf(FigureKey key) {
        return designs.stream().flatMap(design -> design.figure(key).stream()).toList();
    }

    private Stream<Figure> figuresOf(Study<?> study) {
        Set<String> keys = new HashSet<>();
        return designs.stream()
                .flatMap(design -> design.answerTo(study).result().stream())
                .flatMap(result -> result.figures().stream())
                .filter(figure -> keys.add(figure.key()));
    }
}
