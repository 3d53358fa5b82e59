package weft.studies.fleet;

import static java.util.stream.Collectors.toMap;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.commons.math3.random.RandomGenerator;
import weft.engine.fleet.Allocation;
import weft.engine.fleet.Contention;
import weft.engine.fleet.Pace;
import weft.engine.fleet.Stint;
import weft.engine.flow.CapacityGraph;
import weft.engine.flow.Loads;
import weft.engine.flow.PhaseLoad;
import weft.engine.flow.RoutedCollective;
import weft.engine.parallelism.JobNetwork;
import weft.engine.parallelism.ParallelAxis;
import weft.engine.parallelism.RoutedTraffic;
import weft.studies.training.Training;
import weft.studies.training.TrainingStep;

/** Routes the collectives of jobs on the GPUs that they got, and times their steps alone and together. Thread-safe. */
final class SharedTraffic {
    private final Runnable checkCancelled;
    private final JobNetwork network;
    private final JobSplits splits;
    private final Map<Training, Double> idealSteps;

    /** Jobs that run together, in one order. */
    record Moment(List<Stint> jobs, List<Contention.Load> loads, Contention contention, List<Pace.Speed> speeds) {}

    SharedTraffic(JobNetwork network, JobSplits splits, Runnable checkCancelled) {
        this(network, splits, new ConcurrentHashMap<>(), checkCancelled);
    }

    private SharedTraffic(
            JobNetwork network, JobSplits splits, Map<Training, Double> idealSteps, Runnable checkCancelled) {
        this.network = network;
        this.splits = splits;
        this.idealSteps = idealSteps;
        this.checkCancelled = checkCancelled;
    }

    /** For use in another run than the one that made it. */
    SharedTraffic cancelledBy(Runnable check) {
        return new SharedTraffic(network, splits, idealSteps, check);
    }

    JobSplits splits() {
        return splits;
    }

    CapacityGraph graph() {
        return network.graph();
    }

    /** Packed as the training study packs it, on a scale-out network that never blocks. */
    double idealStep(Training split) {
        return idealSteps.computeIfAbsent(
                split,
                any -> Math.min(
                        split.stepSeconds(),
                        split.stepSecondsStretched(stretches(
                                split,
                                route(split, network.gpusFor(split.layout())).unblocked()))));
    }

    /** What one GPU of such a job computes in a second at its ideal speed, in the model's own FLOPs. */
    double flopsOfAGpu(int gpus) {
        Training split = splits.of(gpus);
        return split.flopsPerSecond() * split.stepSeconds() / idealStep(split) / splits.sizeFor(gpus);
    }

    /** Whether where it runs could make any difference. */
    boolean crossesLinks(int gpus) {
        return splits.isTimed(gpus) && !splits.of(gpus).transfersBetweenNodes().isEmpty();
    }

    double speedAlone(int gpus, Allocation allocation) {
        return speedOf(gpus, loadOf(gpus, allocation).stepAlone());
    }

    /** Jobs that cross no links are left out. */
    Moment of(List<Stint> running, RandomGenerator random) {
        return of(running, random, this::loadOf);
    }

    /** For a caller that may know the loads of some. */
    Moment of(List<Stint> running, RandomGenerator random, Function<Stint, Contention.Load> loadOf) {
        List<Stint> jobs = running.stream()
                .filter(stint -> crossesLinks(stint.job().gpus()))
                .toList();
        List<Contention.Load> loads = jobs.stream().map(loadOf).toList();
        Contention contention = new Contention(loads, graph().capacities().length, random);
        List<Pace.Speed> speeds = IntStream.range(0, jobs.size())
                .mapToObj(job -> new Pace.Speed(
                        speedOf(jobs.get(job).job().gpus(), loads.get(job).stepAlone()),
                        speedOf(jobs.get(job).job().gpus(), contention.stepOf(job))))
                .toList();
        return new Moment(jobs, loads, contention, speeds);
    }

    private double speedOf(int gpus, double step) {
        return Math.min(1, idealStep(splits.of(gpus)) / step);
    }

    Contention.Load loadOf(Stint stint) {
        return loadOf(stint.job().gpus(), stint.allocation());
    }

    private Contention.Load loadOf(int gpus, Allocation allocation) {
        Training split = splits.of(gpus);
        RoutedTraffic routed =
                route(split, allocation.gpus().limit(split.gpus()).toArray());
        Map<ParallelAxis, Double> alone = stretches(split, routed);
        return new Contention.Load(
                split.transfersBetweenNodes().stream()
                        .map(transfers -> burstOf(transfers, routed, split.stretchOf(transfers, routed)))
                        .toList(),
                more -> {
                    Map<ParallelAxis, Double> both = new HashMap<>(alone);
                    more.forEach((axis, times) -> both.merge(axis, times, (a, b) -> a * b));
                    return split.stepSecondsStretched(both);
                });
    }

    /** The fullest link is full for as long as data flows. A ring's links are left out, since each job lights its own. So are those that adaptive switches go round, since bursts leave room for that. */
    private Contention.Burst burstOf(TrainingStep.Transfers transfers, RoutedTraffic routed, double stretch) {
        RoutedCollective collective = routed.quickest(transfers.axis(), transfers.bytes());
        Loads busy = collective.busySeconds(transfers.bytes());
        double flowing = collective.times(transfers.bytes()).stream()
                        .mapToDouble(PhaseLoad.Time::transfer)
                        .sum()
                / collective.seconds(transfers.bytes());
        int[] used = busy.resources().toArray();
        double fullest = Arrays.stream(used).mapToDouble(busy::at).max().orElse(0);
        int[] resources = Arrays.stream(used)
                .filter(resource -> graph().linkOf(resource) >= 0
                        && !graph().hasDetours(resource)
                        && !graph().fabric().isRingLink(graph().linkOf(resource)))
                .toArray();
        return new Contention.Burst(
                transfers.axis(),
                stretch * transfers.seconds(),
                resources,
                Arrays.stream(resources)
                        .mapToDouble(resource -> flowing * busy.at(resource) / fullest)
                        .toArray(),
                routed.holdsCircuits(transfers.axis(), transfers.bytes()));
    }

    private RoutedTraffic route(Training split, int[] gpus) {
        List<ParallelAxis> axes = split.transfersBetweenNodes().stream()
                .map(TrainingStep.Transfers::axis)
                .toList();
        return network.routeOn(gpus, split.layout(), axes, split.reconfiguration(), checkCancelled)
                .orRefuse();
    }

    private static Map<ParallelAxis, Double> stretches(Training split, RoutedTraffic routed) {
        return split.transfersBetweenNodes().stream()
                .collect(toMap(TrainingStep.Transfers::axis, transfers -> split.stretchOf(transfers, routed)));
    }
}
