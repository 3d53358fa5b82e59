package weft.studies.job;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.BitSet;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.ToDoubleFunction;
import org.apache.commons.math3.stat.StatUtils;
import weft.core.units.Unit;
import weft.engine.flow.Algorithm;
import weft.engine.flow.RoutedCollective;
import weft.engine.parallelism.JobNetwork;
import weft.engine.parallelism.ParallelAxis;
import weft.engine.parallelism.RankLayout;
import weft.fabric.FailureState;
import weft.fabric.Network;
import weft.studies.Step;
import weft.studies.StudyContext;
import weft.studies.job.policy.JobPolicy;
import weft.studies.training.NetworkSettings;
import weft.studies.training.OperatingPoint;
import weft.studies.training.Training;

/** A job's collectives on the sound fabric, and how much longer they take on a damaged one. Thread-safe. */
final class JobTraffic {
    private static final double USUAL_COMMUNICATION = 0.2;

    /** So large that only the links' rates count. */
    private static final double ENDLESS_BYTES = 1e30;

    /** The seconds of a collective that has no route. It is finite, so that sums with it stay numbers. */
    private static final double NEVER = 1e100;

    /** Loads that are alike to one part in this many count as the same. */
    private static final int LOAD_STEPS = 8;

    /** Routing a state is the slowest part of a job, and most sliders leave the states and their answers as they were. */
    private final Map<FailureState, Map<ParallelAxis, Double>> stretches;

    private final StudyContext context;
    private final JobNetwork network;
    private final RankLayout layout;
    private final Map<ParallelAxis, Double> bytes;
    private final double reconfiguration;
    private final ToDoubleFunction<Map<ParallelAxis, Double>> pace;
    private final String basis;
    private final BitSet nodes = new BitSet();
    private boolean crossesScaleOut;
    private final Map<Map<ParallelAxis, Double>, Double> paces = new ConcurrentHashMap<>();
    private final Map<ParallelAxis, Double> soundSeconds = new EnumMap<>(ParallelAxis.class);

    /** A running job keeps the algorithm that it started with, for as long as the fabric allows. */
    private final Map<ParallelAxis, Algorithm> algorithms = new EnumMap<>(ParallelAxis.class);

    /** For each link, in steps of the collective's busiest. */
    private final Map<ParallelAxis, byte[]> loads = new EnumMap<>(ParallelAxis.class);

    private JobTraffic(
            StudyContext context,
            RankLayout layout,
            Map<ParallelAxis, Double> bytes,
            double reconfiguration,
            ToDoubleFunction<Map<ParallelAxis, Double>> pace,
            String basis) {
        this.context = context;
        this.network = context.outputOf(NetworkSettings.NETWORK);
        this.stretches = context.outputOf(new Step<>(
                List.of(JobTraffic.class, layout, bytes, reconfiguration),
                NetworkSettings.NEEDS,
                any -> new ConcurrentHashMap<>()));
        this.layout = layout;
        this.bytes = bytes;
        this.reconfiguration = reconfiguration;
        this.pace = pace;
        this.basis = basis;
        Arrays.stream(network.gpusFor(layout))
                .map(network.graph().gpus()::nodeOf)
                .forEach(nodes::set);
        bytes.forEach((axis, size) -> {
            routedOn(network, layout, axis, Algorithm.AUTO).ifPresent(routed -> {
                algorithms.put(axis, routed.algorithm());
                soundSeconds.put(axis, routed.seconds(size));
                loads.put(axis, stepsOf(routed, size));
                crossesScaleOut |= routed.crossesScaleOut();
            });
        });
    }

    /** The training study's step or, without it, TP and DP groups that a set share of the time waits for. */
    static JobTraffic of(StudyContext failed, OperatingPoint point) {
        StudyContext context = failed.withNothingFailed();
        Optional<Double> typed = context.settings().get(JobSettings.COMMUNICATION);
        Optional<Training> training = typed.isPresent() ? Optional.empty() : point.training();
        if (training.isPresent()) {
            Training step = training.get();
            return new JobTraffic(
                    context,
                    step.layout(),
                    step.collectiveBytes(),
                    step.reconfiguration(),
                    stretch -> step.stepSeconds() / step.stepSecondsStretched(stretch),
                    "The training study's step, timed on what works");
        }
        double share = typed.orElse(USUAL_COMMUNICATION);
        RankLayout layout = new RankLayout(
                point.tp(), 1, 1, point.gpus() / point.tp() * context.settings().get(JobPolicy.JOBS), 1);
        Map<ParallelAxis, Double> bytes = new EnumMap<>(ParallelAxis.class);
        layout.axes().forEach(axis -> bytes.put(axis, ENDLESS_BYTES));
        return new JobTraffic(
                context,
                layout,
                bytes,
                0,
                stretch -> 1 / (1 - share + share * stretch.values().stream().reduce(1.0, Math::max)),
                Unit.RATIO.format(share) + " of a step waits for its slowest collective"
                        + (typed.isPresent() ? "" : ", since the model does not fit"));
    }

    /** Links that keep only a share of their bandwidth stretch what crosses them by at most its inverse. */
    Map<ParallelAxis, Double> stretchThrottled(Map<Integer, Double> shareOfLink) {
        Map<ParallelAxis, Double> stretch = new EnumMap<>(ParallelAxis.class);
        shareOfLink.forEach((link, share) ->
                loadOn(new int[] {link}).keySet().forEach(axis -> stretch.merge(axis, 1 / share, Math::max)));
        return stretch;
    }

    /** Where the pace comes from. */
    String basis() {
        return basis;
    }

    boolean uses(Network used) {
        return used != Network.SCALE_OUT || crossesScaleOut;
    }

    boolean hasRanksOn(int node) {
        return nodes.get(node);
    }

    /** The share of its speed that a job keeps when its collectives take so many times as long. */
    double pace(Map<ParallelAxis, Double> stretch) {
        return stretch.isEmpty() ? 1 : paces.computeIfAbsent(stretch, pace::applyAsDouble);
    }

    /** The most that each collective loads any of these links. Those that cross none are left out. */
    Map<ParallelAxis, Integer> loadOn(int[] links) {
        Map<ParallelAxis, Integer> most = new EnumMap<>(ParallelAxis.class);
        loads.forEach((axis, steps) -> {
            for (int link : links) {
                if (steps[link] > 0) {
                    most.merge(axis, (int) steps[link], Math::max);
                }
            }
        });
        return most;
    }

    /** Asks the flow layer, about the collectives that cross these faults. Where no job could run, nothing is stretched. */
    Map<ParallelAxis, Double> stretchUnder(FailureState faults) {
        Map<ParallelAxis, Double> stretch = stretches.get(faults);
        if (stretch == null) {
            stretch = route(faults);
            stretches.put(faults, stretch);
        }
        return stretch;
    }

    private Map<ParallelAxis, Double> route(FailureState faults) {
        JobNetwork damaged = network.under(faults, layout.tp());
        int[] links = faults.targets()
                .flatMap(target -> Arrays.stream(Degradation.linksOf(network.fabric(), target)))
                .toArray();
        Map<ParallelAxis, Double> stretch = new EnumMap<>(ParallelAxis.class);
        damaged.fitted(layout).ifPresent(left -> {
            for (ParallelAxis axis : loadOn(links).keySet()) {
                double size = requireNonNull(bytes.get(axis));
                double times = left.size(axis) == 1
                        ? 1
                        : routedOn(damaged, left, axis, requireNonNull(algorithms.get(axis)))
                                        .or(() -> routedOn(damaged, left, axis, Algorithm.AUTO))
                                        .map(routed -> routed.seconds(size))
                                        .orElse(NEVER)
                                / requireNonNull(soundSeconds.get(axis));
                if (times > 1 + 1e-9) {
                    stretch.put(axis, times);
                }
            }
        });
        return stretch;
    }

    /** Nothing, if one of its flows has no route. */
    private Optional<RoutedCollective> routedOn(
            JobNetwork working, RankLayout ranks, ParallelAxis axis, Algorithm algorithm) {
        return working.loads(
                        ranks,
                        axis,
                        algorithm,
                        requireNonNull(bytes.get(axis)),
                        reconfiguration,
                        context::checkCancelled)
                .found();
    }

    private static byte[] stepsOf(RoutedCollective routed, double size) {
        double[] busy = routed.busySeconds(size).toArray();
        double busiest = StatUtils.max(busy);
        byte[] steps = new byte[routed.graph().fabric().links().size()];
        for (int resource = 0; resource < busy.length; resource++) {
            int link = routed.graph().linkOf(resource);
            if (link >= 0 && busy[resource] > 0) {
                steps[link] =
                        (byte) Math.max(steps[link], Math.ceil(LOAD_STEPS * busy[resource] / busiest * (1 - 1e-9)));
            }
        }
        return steps;
    }
}
