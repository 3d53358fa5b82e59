package weft.decision.compare;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import weft.core.units.Unit;
import weft.project.Registry;
import weft.project.Section;
import weft.studies.Plot;
import weft.studies.Result;
import weft.studies.Study;
import weft.studies.StudyGroup;
import weft.studies.Table;
import weft.studies.job.JobResult;
import weft.studies.recovery.RecoveryResult;
import weft.studies.replay.ReplayResult;
import weft.studies.serving.ServingResult;
import weft.studies.summary.ClusterFigures;
import weft.studies.summary.SummaryDetails;
import weft.studies.summary.SummaryFigures;
import weft.studies.traffic.TrafficResult;
import weft.studies.training.TrainingPlots;
import weft.studies.training.TrainingResult;
import weft.studies.value.ValueResult;

/** One question of a review, and the figures and plots that answer it for all designs at once. */
public record Topic(
        Section section, String question, List<FigureKey> figures, Function<SideBySide, Stream<Optional<Plot>>> plots) {

    private static final FigureKey MODULES = new FigureKey(Registry.SUMMARY, SummaryFigures.MODULES);

    private static final Topic BUILT = new Topic(
            Section.BUILT,
            "What would be bought and installed?",
            List.of(
                    FigureKey.GPUS,
                    new FigureKey(Registry.SUMMARY, SummaryFigures.NODES),
                    FigureKey.RACKS,
                    new FigureKey(Registry.SUMMARY, SummaryFigures.DOMAINS),
                    new FigureKey(Registry.SUMMARY, SummaryFigures.BANDWIDTH_PER_GPU),
                    new FigureKey(Registry.SUMMARY, SummaryFigures.SWITCHES),
                    new FigureKey(Registry.SUMMARY, SummaryFigures.CIRCUIT_SWITCHES),
                    new FigureKey(Registry.SUMMARY, ClusterFigures.SCALE_OUT_LEAVES),
                    new FigureKey(Registry.SUMMARY, ClusterFigures.SCALE_OUT_SPINES),
                    new FigureKey(Registry.SUMMARY, ClusterFigures.SCALE_OUT_CORES),
                    new FigureKey(Registry.SUMMARY, ClusterFigures.SCALE_OUT_CABLES),
                    new FigureKey(Registry.SUMMARY, ClusterFigures.SCALE_OUT_BISECTION)),
            designs -> Stream.empty());

    private static final Topic COST = new Topic(
            Section.COST,
            "What does it cost to buy and to run? An exaFLOP is 10¹⁸ of the model's own operations, after every loss. The figures for work are those of one job that fills the cluster.",
            List.of(
                    FigureKey.PURCHASE,
                    new FigureKey(
                            Registry.SUMMARY,
                            SummaryFigures.COST_SCALE_UP.labelled("Scale-up network, beyond the servers")),
                    new FigureKey(
                            Registry.SUMMARY, ClusterFigures.COST_SCALE_OUT.labelled("Scale-out network, as drawn")),
                    FigureKey.POWER,
                    new FigureKey(Registry.VALUE, ValueResult.COST_PER_YEAR.labelled("The whole bill, for a year")),
                    new FigureKey(Registry.VALUE, ValueResult.COST_PER_GPU_HOUR.labelled("Any GPU-hour")),
                    new FigureKey(Registry.VALUE, ValueResult.COST_PER_USEFUL_GPU_HOUR.labelled("Useful GPU-hour")),
                    new FigureKey(Registry.VALUE, ValueResult.COST_PER_EXAFLOP),
                    new FigureKey(Registry.VALUE, ValueResult.TRAIN_COST.labelled("Cost of the run, owning")),
                    new FigureKey(Registry.VALUE, ValueResult.TRAIN_RENT.labelled("Cost of the run, renting")),
                    new FigureKey(Registry.VALUE, ValueResult.OWN_PAYBACK)),
            designs -> Stream.of(CostPlots.ofPurchase(designs), CostPlots.ofPower(designs)));

    private static final Topic SPEED = new Topic(
            Section.SPEED,
            "How fast does it train, communicate and serve? MFU is the share of the GPUs' peak that the model gets.",
            List.of(
                    FigureKey.STEP,
                    new FigureKey(
                            Registry.TRAINING, TrainingResult.STEP_SCALE_UP.labelled("Of which waiting for scale-up")),
                    new FigureKey(
                            Registry.TRAINING,
                            TrainingResult.STEP_SCALE_OUT.labelled("Of which waiting for scale-out")),
                    new FigureKey(Registry.TRAINING, TrainingResult.MFU),
                    new FigureKey(Registry.VALUE, ValueResult.FLOPS_DELIVERED),
                    FigureKey.TRAINING_TIME,
                    new FigureKey(Registry.TRAFFIC, TrafficResult.TIME.labelled("Time of the test collective")),
                    new FigureKey(Registry.TRAFFIC, TrafficResult.BUS_BANDWIDTH.labelled("Its bus bandwidth")),
                    new FigureKey(
                            Registry.SERVING,
                            ServingResult.TOKENS_PER_GPU.labelled("Tokens served a second, by a GPU")),
                    new FigureKey(
                            Registry.SERVING,
                            ServingResult.COST_PER_MILLION_TOKENS.labelled("Cost of a million served tokens"))),
            designs -> Stream.of(
                    designs.overlaid(Registry.TRAINING, TrainingPlots.MFU_BY_TP),
                    designs.overlaid(Registry.TRAFFIC, TrafficResult.BY_SIZE)));

    private static final Topic FAULTS = new Topic(
            Section.FAULTS,
            "How much is lost to faults? Goodput is the share of the job's time that is productive. Wasted GPUs are healthy, but fit no TP group of the size that is usual for the design.",
            List.of(
                    FigureKey.GOODPUT,
                    new FigureKey(Registry.JOB, JobResult.INTERRUPTIONS.labelled("Interruptions over the trace")),
                    new FigureKey(Registry.JOB, JobResult.RECOVERY_NODE),
                    new FigureKey(Registry.JOB, JobResult.RECOVERY_LINK),
                    new FigureKey(Registry.VALUE, ValueResult.INTERVAL),
                    FigureKey.GPUS,
                    new FigureKey(Registry.VALUE, ValueResult.GPUS_USED.labelled("Of which in use")),
                    new FigureKey(Registry.VALUE, ValueResult.GPUS_IDLE.labelled("Of which spare or idle")),
                    new FigureKey(Registry.REPLAY, ReplayResult.FAULTY_MEAN.labelled("Faulty GPUs, on average")),
                    new FigureKey(Registry.REPLAY, ReplayResult.WASTE_MEAN.labelled("Wasted GPUs, on average")),
                    new FigureKey(Registry.REPLAY, ReplayResult.JOB_LARGEST.labelled("Largest job that always fits"))),
            designs -> Stream.of(
                    usableGpus(designs),
                    designs.overlaid(Registry.JOB, JobResult.GOODPUT_BY_INTERVAL),
                    designs.overlaid(Registry.JOB, JobResult.DELIVERED_BY_SPARES),
                    designs.overlaid(Registry.REPLAY, ReplayResult.USABLE_BY_TP),
                    designs.overlaid(Registry.REPLAY, ReplayResult.WASTE_BY_FAULT_RATIO)));

    private static final Topic OPTICS = new Topic(
            Section.OPTICS,
            "Do the optical links close, and how long is switched light dark?",
            List.of(
                    MODULES,
                    FigureKey.MARGIN,
                    new FigureKey(
                            Registry.SUMMARY, SummaryFigures.MARGIN_SCALE_UP.labelled("Worst margin in scale-up")),
                    new FigureKey(
                            Registry.SUMMARY, SummaryFigures.BER_MAX.labelled("Worst bit error rate, before FEC")),
                    new FigureKey(Registry.SUMMARY, SummaryFigures.SWITCH_LOSS_ALLOWED),
                    new FigureKey(
                            Registry.RECOVERY, RecoveryResult.RECOVERY_TOTAL.labelled("Recovery after switching")),
                    new FigureKey(
                            Registry.RECOVERY, RecoveryResult.NEEDED_BURST.labelled("Burst that makes switching pay"))),
            designs -> Stream.concat(
                    recoveries(designs),
                    designs.distinct(
                                    Registry.SUMMARY,
                                    SummaryDetails.LOSS_BUDGET,
                                    (plot, title) -> new Plot.Bars(plot.key(), title, plot.measure(), plot.bars()))
                            .map(Optional::of)));

    public static final List<Topic> ALL = List.of(BUILT, COST, SPEED, FAULTS, OPTICS);

    /** What the replay's timeline leaves of each design, at the worst of each slice of time. */
    private static Optional<Plot> usableGpus(SideBySide designs) {
        return designs.overlaid(Registry.REPLAY, ReplayResult.TIMELINE)
                .map(Plot.Series.class::cast)
                .map(lost -> new Plot.Series(
                        lost.key(),
                        "Usable GPUs through the trace",
                        new Plot.Measure("Usable", Unit.RATIO),
                        lost.duration(),
                        lost.lines().stream()
                                .map(line -> new Plot.Line(
                                        line.label(),
                                        line.tone(),
                                        line.times(),
                                        Arrays.stream(line.values())
                                                .map(share -> 1 - share)
                                                .toArray()))
                                .toList(),
                        false));
    }

    /** Where only one design switches light, its curve is shown beside those of the four tiers. */
    private static Stream<Optional<Plot>> recoveries(SideBySide designs) {
        List<Plot> curves = designs.distinct(
                        Registry.RECOVERY,
                        RecoveryResult.EFFICIENCY_BY_BURST,
                        (plot, title) ->
                                new Plot.Curves(plot.key(), title, plot.x(), plot.y(), plot.current(), plot.curves()))
                .toList();
        return Stream.concat(
                designs.distinct(
                                Registry.RECOVERY,
                                RecoveryResult.TIMELINE,
                                (plot, title) -> new Plot.Lanes(
                                        plot.key(), title, plot.duration(), plot.lanes(), plot.legend(), plot.axis()))
                        .map(Optional::of),
                Stream.of(
                        curves.size() > 1
                                ? designs.overlaid(Registry.RECOVERY, RecoveryResult.EFFICIENCY_BY_BURST)
                                : curves.stream().findFirst()));
    }

    public Stream<Study<?>> studies() {
        return figures.stream().<Study<?>>map(FigureKey::study).distinct();
    }

    /** What each of its studies ran, where that is a model or a collective. */
    public Table workloadsOf(SideBySide designs) {
        List<Study<?>> timed = studies()
                .filter(study -> study.group() == StudyGroup.PERFORMANCE)
                .toList();
        return designs.facts(
                "workloads",
                "What was run",
                "",
                design -> timed.stream().map(study -> {
                    Optional<String> caption = design.answerTo(study).result().map(Result::caption);
                    return Map.entry(study.title(), caption.map(Table::cell).orElse(Table.ABSENT));
                }));
    }

    public List<Plot> plotsOf(SideBySide designs) {
        return plots.apply(designs).flatMap(Optional::stream).toList();
    }
}
