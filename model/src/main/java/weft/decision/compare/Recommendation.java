package weft.decision.compare;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import weft.core.parameter.Parameter;
import weft.core.parameter.Settings;
import weft.core.text.Words;
import weft.core.units.Unit;
import weft.fabric.Finding;
import weft.project.RequirementCheck;
import weft.project.Workload;
import weft.studies.Monitor;
import weft.studies.Plot;
import weft.studies.Study;
import weft.studies.Table;
import weft.studies.fleet.FleetSettings;
import weft.studies.replay.FaultSettings;
import weft.studies.serving.ServingSettings;
import weft.studies.serving.ServingStudy;
import weft.studies.training.ModelSettings;
import weft.studies.training.Training;
import weft.studies.training.TrainingTask;
import weft.studies.value.BillSettings;
import weft.studies.value.ValueStudy;

/**
 * Which design to choose, by how much, and what would change that. The window and the review's first page both show this.
 *
 * @param designs best first
 * @param winner nothing, where designs tie, none qualifies or they cannot be compared
 * @param costs a row for each workload, with those of the odds and of the fabrics alone
 * @param certainty nothing, unless several designs can be ranked
 */
public record Recommendation(
        SideBySide designs,
        Optional<String> winner,
        String headline,
        List<String> reasons,
        List<List<Table.Cell>> costs,
        List<BreakEven> breakEvens,
        Optional<Certainty> certainty,
        Optional<FabricAlone> fabricAlone) {
    private static final int MOST_DIFFERENCES = 7;

    /** A loss that is less than this in every design gets no row. */
    private static final double WORTH_A_ROW = 0.005;

    /** Those that it rests on. */
    public static final List<Study<?>> STUDIES = Stream.of(Workload.values())
            .flatMap(workload -> Yardstick.of(workload).atAGlance().stream())
            .<Study<?>>map(FigureKey::study)
            .distinct()
            .toList();

    /** Of the settings that a reader is most likely to ask about, those that every workload has. */
    private static final List<Parameter<?>> ASSUMPTIONS = List.of(
            FaultSettings.FAULT_RATE,
            FaultSettings.SCOPE,
            BillSettings.LIFETIME,
            BillSettings.COST_OF_CAPITAL,
            BillSettings.SUPPORT,
            BillSettings.FACILITY,
            BillSettings.TARIFF,
            BillSettings.PUE,
            BillSettings.POWER_DRAWN,
            BillSettings.ALLOWANCE_PRICE);

    public static Recommendation of(Comparison comparison, Monitor monitor) {
        return of(comparison, new Evaluators(), monitor);
    }

    public static Recommendation of(Comparison comparison, Evaluators evaluators, Monitor monitor) {
        Workloads workloads = Workloads.of(
                SideBySide.of(comparison, evaluators, monitor).askingBriefly(STUDIES, monitor.part(0, 0.7)));
        Ranking ranking = workloads.own();
        Optional<StudiedDesign> winner = ranking.winner();
        Optional<FabricAlone> alone = FabricAlone.of(ranking, evaluators, monitor);
        monitor.progress(0.85);
        Optional<Certainty> certainty = Certainty.of(ranking, monitor);

        List<String> besideTheMargin = new ArrayList<>();
        certainty.ifPresent(sure -> besideTheMargin.add(sure.verdict()));
        workloads.agreement().ifPresent(besideTheMargin::add);
        winner.ifPresent(first -> alone.ifPresent(fabrics -> besideTheMargin.add(fabrics.verdict(first.name()))));
        certainty.flatMap(Certainty::advice).ifPresent(besideTheMargin::add);
        List<List<Table.Cell>> costs = new ArrayList<>(workloads.rows());
        alone.ifPresent(fabrics -> costs.addAll(1, fabrics.rows(ranking)));
        certainty.ifPresent(sure -> costs.add(
                0, ranking.designs().row("Odds of being the cheapest", design -> sure.cellOf(design.name()))));
        Optional<Certainty> tooClose = certainty.filter(sure -> winner.isPresent() && sure.isTooClose());
        return new Recommendation(
                ranking.designs(),
                winner.map(StudiedDesign::name),
                tooClose.map(Certainty::headline).orElse(ranking.headline()),
                ranking.reasons(tooClose.isPresent(), besideTheMargin),
                costs,
                winner.map(first -> new BreakEvens(ranking, first, monitor).nearest())
                        .orElse(List.of()),
                certainty,
                alone);
    }

    /** The workload, the faults and the tariff in one line. Empty, if the designs do not share them. */
    public String scenario() {
        if (!designs.comparison().canBeRanked()) {
            return "";
        }
        StudiedDesign any = designs.designs().get(0);
        Settings settings = any.project().settings();
        return "%s · Faults from %s · %s a kWh · Paid off over %s years at %s"
                .formatted(
                        workOf(any),
                        any.project().trace().map(WhatDiffers::nameOf).orElse("a synthetic trace"),
                        Unit.DOLLARS.format(settings.get(BillSettings.TARIFF)),
                        Unit.NUMBER.format(settings.get(BillSettings.LIFETIME) / Unit.YEAR),
                        settings.text(BillSettings.COST_OF_CAPITAL));
    }

    /** The settings that a reader is most likely to ask about. */
    public List<Parameter<?>> assumptions() {
        return Parameter.join(List.of(Workload.PARAMETER), designs.yardstick().assumptions(), ASSUMPTIONS);
    }

    private String workOf(StudiedDesign design) {
        Settings settings = design.project().settings();
        String precision = Words.labelOf(Words.keyOf(ModelSettings.precision(settings)));
        return switch (designs.comparison().workload()) {
            case ONE_JOB ->
                "Training %s tokens of %s in %s"
                        .formatted(
                                settings.text(ValueStudy.TOKENS),
                                design.training().map(Training::modelName).orElse("the model"),
                                precision);
            case FLEET ->
                "Many training jobs in %s, from %s"
                        .formatted(
                                precision,
                                Optional.ofNullable(design.project().files().get(FleetSettings.LOG.key()))
                                        .map(WhatDiffers::nameOf)
                                        .orElse("the mix"));
            case SERVING ->
                "Serving %s, with %s tokens in and %s out"
                        .formatted(
                                ServingStudy.modelNameFor(
                                        settings, design.project().files().containsKey(ModelSettings.FILE.key())),
                                Unit.NUMBER.format(settings.get(ServingSettings.INPUT)),
                                Unit.NUMBER.format(settings.get(ServingSettings.OUTPUT)));
        };
    }

    /** What sets the designs apart. */
    public String differences() {
        List<String> labels = WhatDiffers.factByFact(designs).rows().stream()
                .map(row -> Words.inSentence(row.get(0).text()))
                .toList();
        if (labels.isEmpty()) {
            return designs.designs().size() > 1 ? "The designs differ in no setting." : "";
        }
        return "The designs differ in "
                + (labels.size() > MOST_DIFFERENCES ? Words.count(labels.size(), "setting") : Words.listed(labels))
                + "."
                + designs.sharedGpu()
                        .map(gpu -> " All are given " + gpu.name()
                                + " in place of their own GPU, so that only their fabrics are compared.")
                        .orElse("");
    }

    public List<Plot> charts() {
        return Stream.concat(CostPlots.ofWork(designs).stream(), certainty.map(Certainty::chart).stream())
                .toList();
    }

    public Table figures() {
        Table table = designs.atAGlance(
                "At a glance",
                designs.yardstick().atAGlance().stream()
                        .filter(key -> designs.designs().stream()
                                .flatMap(design -> design.figure(key).stream())
                                .anyMatch(figure -> figure.unit() != Unit.RATIO || figure.value() >= WORTH_A_ROW))
                        .toList());
        List<List<Table.Cell>> rows = new ArrayList<>(costs);
        rows.addAll(table.rows());
        rows.addAll(designs.facts("", "", "", Recommendation::requirementsMet).rows());
        return new Table("at-a-glance", table.title(), table.columns(), rows);
    }

    private static Stream<Map.Entry<String, Table.Cell>> requirementsMet(StudiedDesign design) {
        int all = design.verdicts().size();
        Table.Cell met = Table.cell((all - design.missed().size()) + " of " + all);
        return all == 0 ? Stream.empty() : Stream.of(Map.entry("Requirements met", met));
    }

    /** A sentence for each design that misses a requirement or cannot be built. */
    public List<String> shortfalls() {
        List<String> sentences = new ArrayList<>();
        for (StudiedDesign design : designs.designs()) {
            design.error().ifPresent(error -> {
                String verdict = StudiedDesign.rulesOut(error) ? "cannot be built" : "fails the design rules";
                sentences.add(design.name() + " " + verdict + " as drawn. " + error.reason());
            });
            if (design.isTooSlow(designs.comparison().workload())) {
                sentences.add(design.name() + " cannot serve within the limits on latency.");
            }
            for (RequirementCheck missed : design.missed()) {
                String noFigure = "there is no figure for " + Words.quote(designs.demandOf(missed.requirement()));
                sentences.add(design.name() + ": "
                        + Words.inSentence(missed.shortfall().orElse(noFigure)) + ".");
            }
        }
        return sentences;
    }

    public Table reversals() {
        return Table.over(breakEvens)
                .text("Assumption", BreakEven::assumption)
                .column("Assumed", even -> Table.cell(even.assumed(), even.unit()))
                .text("At", BreakEven::reversal)
                .text("The choice is", BreakEven::rival)
                .titled("reversals", "What would reverse this");
    }

    /** What to say in place of {@link #reversals}, where a winner has rivals and none was found. */
    public Optional<String> steadiness() {
        return winner.filter(any -> breakEvens.isEmpty() && designs.designs().size() > 1)
                .map(any -> "No single %s reverses this, even at %d times more or less than is assumed."
                        .formatted(
                                designs.comparison().workload() == Workload.SERVING
                                        ? "price, term of the bill or rate of faults"
                                        : "price, term of the bill, rate of faults or GPU efficiency",
                                BreakEvens.WIDEST));
    }

    /** What the ranking takes on trust. */
    public List<String> caveats() {
        List<Finding> findings = new ArrayList<>(designs.fairness());
        if (!designs.comparison().canBeRanked()) {
            // These are already given as the reasons for the headline.
            findings.removeAll(designs.comparison().fairness());
        }
        Map<String, List<String>> namesByMessage = new LinkedHashMap<>();
        for (StudiedDesign design : designs.designs()) {
            design.answerTo(designs.comparison().workload().study()).result().stream()
                    .flatMap(Comparison::assumptionsOf)
                    .forEach(finding -> namesByMessage
                            .computeIfAbsent(finding.message(), any -> new ArrayList<>())
                            .add(design.name()));
        }
        List<String> caveats =
                new ArrayList<>(findings.stream().map(Finding::message).toList());
        namesByMessage.forEach((message, names) -> caveats.add(Words.listed(names) + ": " + message));
        if (designs.sharedWork().has(TrainingTask.BATCH)) {
            caveats.add(
                    "The designs differ in size, so all train a model that fits the smallest, in a batch that keeps the largest busy.");
        }
        designs.sharedWork()
                .get(FleetSettings.LARGEST)
                .ifPresent(
                        largest -> caveats.add("The designs differ in size, so all share out the same jobs, of up to "
                                + Unit.GPUS.format(largest) + "."));
        return caveats;
    }
}
