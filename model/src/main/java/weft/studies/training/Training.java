package weft.studies.training;

import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.IntUnaryOperator;
import java.util.stream.Stream;
import weft.fabric.Fabric;
import weft.fabric.Finding;
import weft.parameter.Settings;
import weft.parts.Part;
import weft.studies.parallel.AssumedScaleOut;
import weft.studies.parallel.CollectiveTimes;
import weft.studies.parallel.JobNetwork;
import weft.studies.parallel.NetworkSettings;
import weft.studies.parallel.ParallelAxis;
import weft.studies.parallel.RankLayout;
import weft.studies.parallel.RoutedTraffic;
import weft.studies.parallel.TrafficEstimate;
import weft.study.SharedSettings;
import weft.study.StudyContext;
import weft.transformer.Model;
import weft.transformer.ModelSettings;

/** The training study's output: one step at the TP size that is set, timed on the graph. */
public final class Training {
    public static final String EXTRAPOLATED = "training-extrapolated";

    /** Those that the constants were fitted to or checked on. */
    private static final Set<String> MEASURED_GPUS =
            Set.of("a100-80gb", "h100", "h800", "b200", "b300", "gb200", "gb300");

    final Settings settings;
    final String modelName;
    final JobNetwork network;
    final double reconfiguration;
    final int largestGroup;
    final ParallelismSearch search;
    final TrainingStep step;
    final RoutedTraffic traffic;

    /** The GPUs that the job may take at each TP size. */
    final IntUnaryOperator budget;

    /** The quickest split of any TP size, and the quickest of each size with whether it was timed on the graph. */
    record Alternatives(ParallelismSearch search, TrainingStep best, Map<TrainingStep, Boolean> byTp) {}

    Training(StudyContext context) {
        Fabric fabric = context.fabric();
        settings = context.settings();
        ModelSettings.Named chosen = ModelSettings.chosen(context);
        Model model = chosen.model();
        int tp = settings.get(SharedSettings.TP);
        modelName = chosen.name();
        network = JobNetwork.of(context);
        reconfiguration = NetworkSettings.reconfiguration(context, model);
        largestGroup = Math.max(network.usableGpus(tp) > 0 ? tp : 1, network.largestGroup());
        ParallelismSearch asSet = new ParallelismSearch(
                TrainingTask.of(context, model),
                TrainingHardware.of(network.gpu(), settings, model),
                settings,
                TrafficEstimate.of(network),
                Map.of());

        // A job whose replicas are given may take the whole fabric, and so may one that cannot do with less.
        boolean isSized = settings.get(SplitSettings.DP).isPresent();
        IntUnaryOperator share = size -> Math.min(
                network.usableGpus(size), SharedSettings.jobGpus(fabric, settings.withValue(SharedSettings.TP, size)));
        Finalists finalists =
                new Finalists(asSet, layout -> network.route(layout, reconfiguration, context::checkCancelled));
        Optional<TrainingStep> found = model.heads() % tp != 0
                ? Optional.empty()
                : finalists
                        .quickestOf(asSet.fitting(tp, isSized ? 0 : share.applyAsInt(tp)))
                        .or(() -> finalists.quickestOf(asSet.fitting(tp, network.usableGpus(tp))));
        step = found.orElseThrow(() -> new TrainingFit(asSet, network, largestGroup).misfit(tp));
        search = finalists.corrected();
        traffic = network.route(layout(), reconfiguration, context::checkCancelled);
        budget = size -> isSized || gpus() > share.applyAsInt(tp)
                ? (int) Math.min(network.usableGpus(size), gpus())
                : share.applyAsInt(size);
    }

    public double mfu() {
        return search.mfu(step, gpus());
    }

    public ParallelismSearch search() {
        return search;
    }

    public double stepSeconds() {
        return step.seconds();
    }

    /** Model FLOPs, with no faults. */
    public double flopsPerSecond() {
        return search.task().flops(search.hardware().isFused()) / step.seconds();
    }

    public double tokensPerSecond() {
        return search.task().tokens() / step.seconds();
    }

    public long gpus() {
        return step.plan().gpus();
    }

    public double peakFlops() {
        return search.hardware().roofline().peakFlops();
    }

    /** Of the model's own, with no faults. */
    public double exaflopsPerGpuHour() {
        return 3600 * peakFlops() * mfu() / 1e18;
    }

    /** The share of its peak that a GPU sustains on the largest products. */
    public double matrixEfficiency() {
        return search.hardware().roofline().matrixFlops() / peakFlops();
    }

    public Part gpu() {
        return network.gpu();
    }

    public String modelName() {
        return modelName;
    }

    /** As in {@code TP 8, PP 4, DP 32}. */
    public String split() {
        return step.plan().describe();
    }

    public RankLayout layout() {
        return step.plan().layout();
    }

    public double reconfiguration() {
        return reconfiguration;
    }

    /** The size of one collective of each axis. */
    public Map<ParallelAxis, Double> collectiveBytes() {
        Map<ParallelAxis, Double> bytes = new EnumMap<>(ParallelAxis.class);
        step.traffic().forEach(transfers -> bytes.put(transfers.axis(), transfers.bytes()));
        return bytes;
    }

    /** The same step, if its collectives took so many times as long. */
    public double stepSecondsStretched(Map<ParallelAxis, Double> factors) {
        return stepSecondsWith(traffic.stretched(factors));
    }

    double stepSecondsWith(CollectiveTimes times) {
        return search.timed(step.plan(), times).seconds();
    }

    /** The network that is assumed, if any of the step's traffic takes it. */
    public Optional<AssumedScaleOut> assumedScaleOut() {
        return network.assumed().filter(assumed -> step.traffic().stream().anyMatch(this::crossesScaleOut));
    }

    /** What it has that no measured run does. */
    public Optional<Finding> extrapolation() {
        if (layout().tp() > TrainingPlots.MEASURED_TP) {
            return Optional.of(Finding.warning(
                    EXTRAPOLATED,
                    "No measured run has a TP size above 8, so the MFU at " + layout().tp() + " is an extrapolation.",
                    ""));
        }
        return Optional.of(network.gpu())
                .filter(gpu -> !MEASURED_GPUS.contains(gpu.id()))
                .map(gpu -> Finding.warning(
                        EXTRAPOLATED, "No measured run is on " + gpu.name() + ", so its MFU is an extrapolation.", ""));
    }

    /** The TP size of the quickest split that this fabric allows. It searches anew each time. */
    public int bestTp() {
        return alternatives().best().plan().tp();
    }

    boolean crossesScaleOut(TrainingStep.Transfers transfers) {
        return traffic.quickest(transfers.axis(), transfers.bytes()).crossesScaleOut();
    }

    Alternatives alternatives() {
        ParallelismSearch open = search.with(Settings.NONE);
        Map<Integer, List<ParallelismPlan>> plans = new TreeMap<>();
        open.tpSizes(largestGroup).forEach(tp -> plans.put(tp, open.fitting(tp, budget.applyAsInt(tp))));
        Finalists finalists = new Finalists(open, layout -> network.route(layout, reconfiguration, () -> {}));
        List<ParallelismPlan> all = Stream.concat(
                        Stream.of(step.plan()), plans.values().stream().flatMap(List::stream))
                .toList();
        finalists.time(
                all.stream().filter(plan -> plan.layout().equals(layout())).toList());
        TrainingStep best = finalists.quickestOf(all).orElseThrow();
        Map<TrainingStep, Boolean> byTp = new LinkedHashMap<>();
        plans.forEach((tp, some) -> ParallelismSearch.quickest(some.stream().map(finalists.corrected()::estimate))
                .ifPresent(estimate -> {
                    Optional<TrainingStep> timed = finalists
                            .quickestAt(tp)
                            .filter(onGraph -> tp == best.plan().tp()
                                    || onGraph.plan()
                                            .layout()
                                            .equals(estimate.plan().layout()));
                    byTp.put(timed.orElse(estimate), timed.isPresent());
                }));
        return new Alternatives(finalists.corrected(), best, byTp);
    }
}
