package weft.studies.job;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import weft.analysis.groups.ScaleUpRegions;
import weft.fabric.Fabric;
import weft.fabric.Finding;
import weft.parameter.Settings;
import weft.parameter.Toggle;
import weft.studies.health.FabricHealth;
import weft.studies.parallel.AssumedScaleOut;
import weft.studies.parallel.NetworkSettings;
import weft.studies.replay.Faults;
import weft.study.MemoKey;
import weft.study.Plot;
import weft.study.SharedSettings;
import weft.study.StudyContext;
import weft.trace.FaultSchedule;
import weft.trace.PartFaults;
import weft.trace.TracePlacement;
import weft.units.Unit;

/** The job study's output: the runs as set, and the same faults with other intervals and sizes. */
public final class Jobs {
    private static final double[] INTERVALS = {120, 300, 600, 1200, 1800, 2700, 3600, 7200, 14_400, 28_800};
    private static final double[] SPARE_SHARES = {0, 0.01, 0.02, 0.03, 0.04, 0.06, 0.08, 0.11, 0.15, 0.2, 0.3};
    private static final int MOST_RUNS_FOR_CURVES = 4;
    private static final int MOST_RUNS_TO_ROUTE = 20;
    private static final MemoKey<InitialGroups> GROUPS = new MemoKey<>(SharedSettings.TP, NetworkSettings.SCALE_OUT);

    final Settings settings;
    final ScaleUpRegions regions;
    final TracePlacement placement;
    final List<Finding> warnings;
    final FaultRecovery recovery;
    final FabricHealth health;
    final Optional<String> paceBasis;
    final Optional<AssumedScaleOut> assumed;
    final JobRun.Plan plan;
    final List<Map<TimeCategory, Double>> shares;
    final double[] interruptions;
    final FaultImpacts example;
    final JobRun exampleRun;
    final List<Plot.Point> byInterval;
    /** The share of all GPUs that is productive, against the GPUs that are left out of the jobs. */
    final List<Plot.Point> bySpares;

    Jobs(StudyContext context) {
        settings = context.settings();
        int tp = settings.get(SharedSettings.TP);
        Fabric fabric = context.fabric();
        regions = NetworkSettings.regions(context);
        InitialGroups initialGroups = context.remembered(GROUPS, () -> new InitialGroups(regions, tp));
        recovery = FaultRecovery.of(context);
        health = FabricHealth.of(context);
        int jobs = settings.get(JobSettings.JOBS);
        plan = new JobRun.Plan(
                jobs,
                Math.max(1, SharedSettings.jobGpus(fabric, settings) / tp / jobs),
                settings.get(JobSettings.INTERVAL),
                settings.get(JobSettings.SAVE),
                settings.get(JobSettings.SHORTAGE) == JobSettings.Shortage.SHRINK,
                settings.get(JobSettings.LEAVES) == Toggle.ON,
                recovery.seconds(true),
                recovery.seconds(false),
                speedWith(health, jobs));
        JobFit.require(regions, tp, plan.groups(), jobs);
        Faults faults = Faults.of(context);
        placement = faults.placement();
        int runs = faults.isRandom() ? settings.get(JobSettings.RUNS) : 1;
        NetworkFaults network = new NetworkFaults(context, plan.groups());
        List<Degradation> throttled = network.throttled(health.degradedLinks(), placement.horizon()).stream()
                .toList();
        IntFunction<FaultImpacts> impactsOf = run -> {
            FaultSchedule.Builder schedule = faults.builder(run);
            health.deadLinks()
                    .forEach(link ->
                            schedule.addCables(fabric, link, 1, 0, settings.get(PartFaults.REPAIR), "Dead optics"));
            return new FaultImpacts(
                    regions, network, schedule.build(), faults.failures().count(), tp, throttled);
        };
        List<FaultImpacts> first = context.inParallel(0, Math.min(runs, MOST_RUNS_TO_ROUTE), impactsOf);
        network.route(first);
        paceBasis = network.paceBasis();
        assumed = NetworkSettings.assumedScaleOut(context);
        warnings = Stream.of(placement.warnings(), faults.parts().warnings(), unrouted(network.unroutedShare()))
                .flatMap(List::stream)
                .toList();
        example = first.get(0);
        exampleRun = new JobRun(initialGroups, example, plan);
        interruptions = new double[runs];
        AtomicInteger done = new AtomicInteger();
        shares = context.inParallel(0, runs, number -> {
            JobRun run = new JobRun(
                    initialGroups, number < first.size() ? first.get(number) : impactsOf.apply(number), plan);
            interruptions[number] = run.incidents().size();
            context.progress((double) done.incrementAndGet() / runs);
            return Stream.of(TimeCategory.values()).collect(toMap(category -> category, run::share));
        });
        Function<JobRun.Plan, Double> goodput = tried -> first.stream()
                .limit(MOST_RUNS_FOR_CURVES)
                .mapToDouble(impacts -> new JobRun(initialGroups, impacts, tried).share(TimeCategory.PRODUCTIVE))
                .average()
                .orElseThrow();
        double[] intervals = DoubleStream.concat(Arrays.stream(INTERVALS), DoubleStream.of(plan.interval()))
                .distinct()
                .sorted()
                .toArray();
        byInterval = context.inParallel(
                0, intervals.length, i -> new Plot.Point(intervals[i], goodput.apply(plan.every(intervals[i]))));
        int most = initialGroups.usableGpus() / tp / jobs;
        int[] sizes = IntStream.concat(
                        Arrays.stream(SPARE_SHARES)
                                .mapToInt(spare -> Math.max(1, most - (int) Math.ceil(spare * most))),
                        IntStream.of(plan.groupsEach()))
                .distinct()
                .sorted()
                .toArray();
        bySpares = context.inParallel(0, sizes.length, i -> {
            JobRun.Plan tried = plan.sized(sizes[sizes.length - 1 - i]);
            return new Plot.Point(
                    fabric.gpus() - tried.groups() * tp, goodput.apply(tried) * tried.groups() * tp / fabric.gpus());
        });
    }

    /** Of all the jobs together. */
    public int gpus() {
        return plan.groups() * settings.get(SharedSettings.TP);
    }

    /** In each run, as a share of the horizon. */
    public double[] shares(TimeCategory category) {
        return shares.stream()
                .mapToDouble(run -> requireNonNull(run.get(category)))
                .toArray();
    }

    /** The spare GPUs with which most training is delivered, and the share of all GPUs that is then productive. */
    public Plot.Point bestSize() {
        return Collections.max(bySpares, Comparator.comparingDouble(Plot.Point::y));
    }

    public List<Finding> warnings() {
        return warnings;
    }

    public FabricHealth health() {
        return health;
    }

    /** With and without the parts' own faults it is two figures, which must not go by one name. */
    public String goodputLabel() {
        return settings.get(PartFaults.ENABLED) == Toggle.ON ? "Goodput" : "Goodput, no part faults";
    }

    public String traceName() {
        return placement.trace().name();
    }

    /** Flaps are too many and too short to play one by one. Each stalls the job that uses its link, which then repeats a collective. */
    private double speedWith(FabricHealth links, int jobs) {
        double stalled = links.flapsPerSecond()
                * settings.get(SharedSettings.JOB_SHARE)
                / jobs
                * (links.outageSeconds() + settings.get(JobSettings.REPLAY));
        return 1 / (1 + stalled);
    }

    private static List<Finding> unrouted(double share) {
        return share < 0.01
                ? List.of()
                : List.of(Finding.warning(
                        "fault-states-not-timed",
                        "The network has too many different states to time them all. For " + Unit.RATIO.format(share)
                                + " of the time the slowdown is only that of the single faults that were timed, which understates it.",
                        "Shorten the horizon or part-repair."));
    }
}
