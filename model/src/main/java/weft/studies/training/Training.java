package weft.studies.training;

import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntUnaryOperator;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import weft.core.parameter.Settings;
import weft.core.text.BadInputException;
import weft.core.text.Words;
import weft.core.units.Unit;
import weft.engine.parallelism.CollectiveTimes;
import weft.engine.parallelism.JobNetwork;
import weft.engine.parallelism.ParallelAxis;
import weft.engine.parallelism.RankLayout;
import weft.engine.parallelism.RoutedTraffic;
import weft.engine.parallelism.TrafficEstimate;
import weft.engine.transformer.Model;
import weft.fabric.AssumedScaleOut;
import weft.fabric.Finding;
import weft.fabric.Network;
import weft.fabric.parts.Part;
import weft.studies.SharedSettings;
import weft.studies.SpeedResponse;
import weft.studies.StudyContext;
import weft.studies.job.policy.JobPolicy;

/** The training study's output: the split that delivers most of those that the settings leave open, with its step timed on the graph. */
public final class Training implements SpeedResponse {
    public static final String EXTRAPOLATED = "training-extrapolated";

    /** Those that the constants were fitted to or checked on. */
    public static final Set<String> MEASURED_GPUS =
            Set.of("a100-80gb", "h100", "h800", "b200", "b300", "gb200", "gb300");

    final Settings settings;
    final String modelName;
    final boolean isUsualWorkload;
    final JobNetwork network;
    final double reconfiguration;
    final int largestGroup;
    final ParallelismSearch search;
    final TrainingStep step;
    final RoutedTraffic traffic;

    /** The GPUs that one job may take at each TP size. */
    private final IntUnaryOperator budget;

    private final ToIntFunction<RankLayout> groupOf;
    private final Goodput goodput;
    private final List<TrainingStep.Transfers> betweenNodes;

    /** The best split of any TP size, and the best of each size with whether it was timed on the graph. */
    record Alternatives(ParallelismSearch search, TrainingStep best, Map<TrainingStep, Boolean> byTp) {}

    /** It times up to {@code mostTimed} layouts on the graph. */
    Training(StudyContext context, int mostTimed) {
        this(context, TrainingRequest.of(context), mostTimed);
    }

    private Training(StudyContext context, TrainingRequest request, int mostTimed) {
        settings = context.settings();
        Model model = request.task().model();
        Optional<Integer> tp = settings.get(SharedSettings.TP);
        modelName = request.modelName();
        isUsualWorkload = request.isUsual();
        network = context.outputOf(NetworkSettings.NETWORK);
        network.requireWorkingGpus();
        reconfiguration = NetworkSettings.reconfiguration(context, model);
        largestGroup = Math.max(tp.filter(size -> network.usableGpus(size) > 0).orElse(1), network.largestGroup());
        ParallelismSearch asSet = new ParallelismSearch(
                request.task(),
                TrainingHardware.of(network.gpu(), settings, model),
                settings,
                TrafficEstimate.of(network),
                Map.of());

        int jobs = settings.get(JobPolicy.JOBS);
        IntUnaryOperator whole = size -> network.usableGpus(size) / size / jobs * size;
        IntUnaryOperator asked = size ->
                request.groups().apply(size).map(groups -> groups * size).orElse(Integer.MAX_VALUE);
        IntUnaryOperator share = size -> Math.min(whole.applyAsInt(size), asked.applyAsInt(size));
        GoodputEstimate estimate = context.outputOf(GoodputEstimate.STEP);
        JobNetwork sound = context.withNothingFailed().outputOf(NetworkSettings.NETWORK);
        groupOf = layout -> {
            int group = asSet.network().scaleUpGroup(layout);
            // Groups that there is no room for are split between domains, which the step's time then shows.
            return layout.gpus() % group == 0 && sound.usableGpus(group) >= jobs * layout.gpus() ? group : layout.tp();
        };
        goodput = layout -> {
            int group = groupOf.applyAsInt(layout);
            // A job whose size is set holds all those GPUs, however many its split uses.
            return estimate.of(
                    group,
                    Math.max(
                            layout.gpus(),
                            (long) group * request.groups().apply(group).orElse(0)));
        };

        Finalists finalists = new Finalists(
                asSet,
                goodput,
                layout -> network.route(layout, reconfiguration, context::checkCancelled)
                        .orRefuse());
        List<Integer> tpSizes = tp.map(size -> IntStream.of(size).filter(any -> model.heads() % size == 0))
                .orElseGet(() -> asSet.tpSizes(largestGroup))
                .boxed()
                .toList();
        Function<IntUnaryOperator, Optional<TrainingStep>> bestWithin =
                gpus -> finalists.bestOf(Candidates.remembered(context, asSet, tpSizes, gpus), mostTimed);
        // A job whose replicas are given may take the whole fabric, and so may one that cannot do with less.
        boolean isSized = request.mayGrow() && settings.get(SplitSettings.DP).isPresent();
        step = bestWithin
                .apply(isSized ? whole : share)
                .or(() -> request.mayGrow() ? bestWithin.apply(whole) : Optional.empty())
                .orElseThrow(() -> request.mayGrow()
                        ? new TrainingFit(asSet, network, largestGroup).misfit(tp)
                        : BadInputException.misfit(
                                modelName + " does not fit on " + Unit.GPUS.format(asked.applyAsInt(1))
                                        + tp.map(size -> " with tp=" + size).orElse("") + "."));
        search = finalists.corrected();
        betweenNodes = betweenNodes(search, step);
        traffic = network.route(layout(), reconfiguration, context::checkCancelled)
                .orRefuse();
        budget = isSized || gpus() > share.applyAsInt(layout().tp())
                ? size -> (int) Math.min(whole.applyAsInt(size), gpus())
                : share;
    }

    private Training(Training chosen, JobNetwork other, Runnable checkCancelled) {
        settings = chosen.settings;
        modelName = chosen.modelName;
        isUsualWorkload = chosen.isUsualWorkload;
        network = other;
        reconfiguration = chosen.reconfiguration;
        largestGroup = chosen.largestGroup;
        search = chosen.search;
        traffic = other.route(chosen.layout(), reconfiguration, checkCancelled).orRefuse();
        step = search.timed(chosen.step.plan(), traffic);
        betweenNodes = betweenNodes(search, step);
        budget = chosen.budget;
        groupOf = chosen.groupOf;
        goodput = chosen.goodput;
    }

    /** The split of one job among many, which has the GPUs that it asks for and no more. */
    public static Training of(StudyContext context, TrainingRequest request, int mostTimed) {
        return new Training(context, request, mostTimed);
    }

    /** The same split, timed as if nothing were set as failed. */
    Training withNothingFailed(StudyContext context) {
        return context.failures().isEmpty()
                ? this
                : new Training(
                        this, context.withNothingFailed().outputOf(NetworkSettings.NETWORK), context::checkCancelled);
    }

    /** The model FLOPs a second that the search expects of one job, after faults. */
    public double expectedFlopsPerSecond() {
        return flopsPerSecond() * goodput.of(layout());
    }

    /** The GPUs of each group that must stay within one scale-up domain, or one stretch of a ring. */
    public int group() {
        return groupOf.applyAsInt(layout());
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

    /** The share of its peak that a GPU sustains on the largest products. */
    public double matrixEfficiency() {
        return search.hardware().roofline().matrixFlops()
                / search.hardware().roofline().peakFlops();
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

    /** Those of the axes whose groups span nodes, which are all that depend on where the job runs. */
    public List<TrainingStep.Transfers> transfersBetweenNodes() {
        return betweenNodes;
    }

    private static List<TrainingStep.Transfers> betweenNodes(ParallelismSearch search, TrainingStep step) {
        return step.traffic().stream()
                .filter(transfers -> search.network().leavesNode(step.plan().layout(), transfers.axis()))
                .toList();
    }

    /** How many times as long they take with other {@code times}. */
    public double stretchOf(TrainingStep.Transfers transfers, CollectiveTimes times) {
        return times.seconds(transfers.axis(), transfers.bytes())
                / traffic.seconds(transfers.axis(), transfers.bytes());
    }

    /** The same step, if its collectives took so many times as long. */
    public double stepSecondsStretched(Map<ParallelAxis, Double> factors) {
        return stepSecondsWith(traffic.stretched(factors));
    }

    @Override
    public double withSlower(Network slower, double factor) {
        Map<ParallelAxis, Double> factors = new EnumMap<>(ParallelAxis.class);
        step.traffic().stream()
                .filter(transfers -> crossesScaleOut(transfers) == (slower == Network.SCALE_OUT))
                .forEach(transfers -> factors.put(transfers.axis(), factor));
        return stepSecondsWith(traffic) / stepSecondsStretched(factors);
    }

    @Override
    public double atEfficiency(double matrixEfficiency) {
        Settings other = settings.withValue(TrainingHardware.MATRIX_EFFICIENCY, Optional.of(matrixEfficiency));
        return stepSecondsWith(traffic)
                / search.on(TrainingHardware.of(gpu(), other, search.task().model()))
                        .timed(step.plan(), traffic)
                        .seconds();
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
                        EXTRAPOLATED,
                        "No run that Weft was checked against is on " + gpu.name() + ", which is taken to sustain "
                                + Words.percent(matrixEfficiency()) + " of its peak.",
                        ""));
    }

    boolean crossesScaleOut(TrainingStep.Transfers transfers) {
        return traffic.quickest(transfers.axis(), transfers.bytes()).crossesScaleOut();
    }

    Alternatives alternatives(Runnable checkCancelled) {
        ParallelismSearch open = search.with(Settings.NONE);
        Finalists finalists = new Finalists(
                open,
                goodput,
                layout -> network.route(layout, reconfiguration, checkCancelled).orRefuse());
        finalists.time(List.of(step.plan()));
        TrainingStep best = settings.get(SharedSettings.TP).isEmpty() && !SplitSettings.isAnySet(settings)
                ? step
                : bestWithNothingSet(open, finalists);
        Map<TrainingStep, Boolean> byTp = new LinkedHashMap<>();
        for (TrainingStep estimate : finalists.corrected().bestByTp(largestGroup, budget, goodput)) {
            int tp = estimate.plan().tp();
            Optional<TrainingStep> timed = finalists
                    .bestAt(tp)
                    .filter(onGraph -> tp == best.plan().tp()
                            || onGraph.plan().layout().equals(estimate.plan().layout()));
            byTp.put(timed.orElse(estimate), timed.isPresent());
        }
        return new Alternatives(finalists.corrected(), best, byTp);
    }

    private TrainingStep bestWithNothingSet(ParallelismSearch open, Finalists finalists) {
        Candidates all = new Candidates(open, open.tpSizes(largestGroup), budget);
        finalists.time(Stream.concat(Stream.of(step.plan()), all.fitting(layout()).stream())
                .toList());
        return finalists.bestOf(all, Finalists.affordableOn(network.fabric())).orElseThrow();
    }

    /** Those that the job holds, at any TP size: all that it asks for or, where its size is chosen, the most that any good split takes. */
    IntUnaryOperator heldGpus(Alternatives alternatives) {
        long most = settings.get(SharedSettings.JOB_SHARE).isPresent()
                ? Long.MAX_VALUE
                : alternatives.byTp().keySet().stream()
                        .mapToLong(other -> other.plan().gpus())
                        .reduce(gpus(), Math::max);
        return tp -> (int) Math.min(most, budget.applyAsInt(tp));
    }
}
