package weft.studies.health;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.StatUtils;
import weft.analysis.DisjointSets;
import weft.analysis.Failures;
import weft.fabric.ElementKind;
import weft.fabric.Fabric;
import weft.fabric.Network;
import weft.flow.Algorithm;
import weft.flow.CapacityGraph;
import weft.flow.CollectiveTimer;
import weft.flow.Damage;
import weft.flow.Overheads;
import weft.flow.RankMap;
import weft.flow.RoutedCollective;
import weft.flow.Router;
import weft.flow.Routing;
import weft.flow.TrafficPattern;
import weft.parameter.Basis;
import weft.parameter.Domain;
import weft.parameter.Parameter;
import weft.parameter.Settings;
import weft.studies.health.simulation.LinkService;
import weft.studies.recovery.LinkRecovery;
import weft.study.MemoKey;
import weft.study.SharedSettings;
import weft.study.StudyContext;
import weft.text.BadInputException;
import weft.units.Unit;

/**
 * An all-reduce on the fabric's first GPUs, timed by the flow engine, and what it comes to with every optical link in one state.
 *
 * @param load how busy the busiest optical link is, as a share of how busy the bottleneck is
 */
record AllReduce(RoutedCollective routed, int ranks, double bytes, double load) {
    static final Parameter<Double> SIZE = Parameter.of(
                    "health.all-reduce-size",
                    "All-reduce size",
                    "Of the all-reduce on up to 128 GPUs by which policies are compared.",
                    Domain.Amount.of(Unit.BYTES, "1", "1024GiB")
                            .stoppingAt("64KiB", "1MiB", "16MiB", "64MiB", "256MiB", "1GiB"),
                    "64MiB",
                    Basis.choice("one layer's activations in tensor parallelism"))
            .asAdvanced();

    private static final List<Parameter<?>> OF_ROUTING = Parameter.join(
            Overheads.PARAMETERS, LinkRecovery.PARAMETERS, List.of(SharedSettings.FAILED, SharedSettings.SEED));
    static final List<Parameter<?>> PARAMETERS = Parameter.allAdvanced(Parameter.join(List.of(SIZE), OF_ROUTING));

    /** As in the published test. */
    private static final int MOST_RANKS = 128;

    private static final MemoKey<Routes> ROUTES = new MemoKey<>(OF_ROUTING);

    private record Routes(int ranks, List<RoutedCollective> candidates) {}

    /** Nothing where no two GPUs can reach each other. */
    static Optional<AllReduce> of(StudyContext context, OpticsSurvey survey) {
        Routes routes = context.remembered(ROUTES, () -> route(context));
        if (routes.candidates().isEmpty()) {
            return Optional.empty();
        }
        double bytes = context.settings().get(SIZE);
        RoutedCollective routed = CollectiveTimer.quickest(routes.candidates(), bytes);
        double[] busy = routed.busySeconds(bytes);
        Set<Integer> optical =
                survey.links().values().stream().flatMap(List::stream).collect(Collectors.toSet());
        double busiest = IntStream.range(0, busy.length)
                .filter(resource -> optical.contains(routed.graph().linkOf(resource)))
                .mapToDouble(resource -> busy[resource])
                .max()
                .orElse(0);
        return Optional.of(new AllReduce(routed, routes.ranks(), bytes, busiest / StatUtils.max(busy)));
    }

    double soundSeconds() {
        return routed.seconds(bytes);
    }

    /** The mean of those that follow one another through a run of {@code duration}, waits included. */
    double meanSeconds(LinkService service, double duration) {
        if (load == 0) {
            return soundSeconds();
        }
        double done = service.usefulTime().entrySet().stream()
                .mapToDouble(spell -> spell.getValue() / secondsAt(spell.getKey()))
                .sum();
        return duration / Math.max(1, done);
    }

    /** A slowed link costs nothing until it is the bottleneck, and from there as much as more data would. */
    private double secondsAt(LinkService.Pace pace) {
        return routed.seconds(bytes * Math.max(1, load / pace.bandwidth())) + (pace.latency() - 1) * routed.seconds(0);
    }

    private static Routes route(StudyContext context) {
        Fabric fabric = context.fabric();
        Settings settings = context.settings();
        if (fabric.gpus() < 2) {
            return new Routes(0, List.of());
        }
        try {
            CollectiveTimer timer = new CollectiveTimer(
                    new CapacityGraph(
                            new Damage(fabric, SharedSettings.failedTargets(fabric, settings)), Routing.SPRAY, false),
                    new CollectiveTimer.Options(
                            Routing.SPRAY,
                            new Router.Options(true, settings.get(SharedSettings.SEED)),
                            CollectiveTimer.Over.AUTO,
                            1,
                            false,
                            false,
                            Overheads.of(settings, fabric.usualGpu()),
                            fabric.count(ElementKind.CIRCUIT_SWITCH) > 0
                                    ? LinkRecovery.reconfigurationSeconds(context)
                                    : 0),
                    context::checkCancelled);
            int[] gpus = firstGpus(timer.graph(), context.failures());
            return new Routes(
                    gpus.length,
                    gpus.length < 2
                            ? List.of()
                            : timer.route(TrafficPattern.ALL_REDUCE, Algorithm.AUTO, List.of(gpus)));
        } catch (BadInputException unroutable) {
            // The followed link's own figures do not depend on it.
            return new Routes(0, List.of());
        }
    }

    /** Of the largest set of nodes that can reach each other. */
    private static int[] firstGpus(CapacityGraph graph, Failures failures) {
        Fabric fabric = graph.fabric();
        DisjointSets pieces = new DisjointSets(fabric.elements().size());
        IntStream.range(0, fabric.links().size())
                .filter(link -> failures.isOpen(link) && !fabric.link(link).isOn(Network.SYNC))
                .forEach(link -> pieces.join(fabric.endA(link), fabric.endB(link)));
        return pieces.partition(graph.gpus().nodes().filter(graph.damage().outages()::isUp)).stream()
                .max(Comparator.comparingInt(piece -> piece.length))
                .stream()
                .flatMapToInt(nodes -> Arrays.stream(RankMap.places(graph.gpus(), nodes, Integer.MAX_VALUE)))
                .limit(MOST_RANKS)
                .toArray();
    }
}
