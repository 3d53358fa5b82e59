package weft.studies.health;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.StatUtils;
import weft.core.parameter.Basis;
import weft.core.parameter.Domain;
import weft.core.parameter.Parameter;
import weft.core.parameter.Settings;
import weft.core.units.Unit;
import weft.engine.flow.Algorithm;
import weft.engine.flow.CapacityGraph;
import weft.engine.flow.CollectiveTimer;
import weft.engine.flow.RankMap;
import weft.engine.flow.RouteResult;
import weft.engine.flow.RoutedCollective;
import weft.engine.flow.TrafficPattern;
import weft.engine.graph.DisjointSets;
import weft.fabric.ElementKind;
import weft.fabric.Fabric;
import weft.fabric.FailureState;
import weft.fabric.Network;
import weft.studies.Needs;
import weft.studies.SharedSettings;
import weft.studies.Step;
import weft.studies.StudyContext;
import weft.studies.health.simulation.LinkService;
import weft.studies.recovery.SwitchedLight;
import weft.studies.traffic.OverheadSettings;
import weft.studies.traffic.TrafficParameters;

/**
 * An all-reduce on the fabric's first GPUs, timed by the flow engine, and what it comes to with every optical link in one state.
 *
 * @param load how busy the busiest optical link is, as a share of how busy the bottleneck is
 */
record AllReduce(RoutedCollective routed, int ranks, double bytes, double load) {
    static final Parameter<Double> SIZE = Parameter.advanced("health.all-reduce-size", "All-reduce size")
            .means("Of the all-reduce on up to 128 GPUs by which policies are compared.")
            .taking(Domain.Amount.of(Unit.BYTES, "1", "1024GiB")
                    .stoppingAt("64KiB", "1MiB", "16MiB", "64MiB", "256MiB", "1GiB"))
            .byDefault("64MiB", Basis.choice("one layer's activations in tensor parallelism"));

    private static final Step<Routes> ROUTES = Step.of(
            Needs.of(OverheadSettings.PARAMETERS)
                    .and(SwitchedLight.NEEDS)
                    .and(TrafficParameters.ROUTING.asAdvanced(), SharedSettings.SEED),
            AllReduce::route);
    static final Needs NEEDS = Needs.of(SIZE).and(ROUTES.needs());

    /** As in the published test. */
    private static final int MOST_RANKS = 128;

    private record Routes(int ranks, List<RoutedCollective> candidates) {}

    /** Nothing where no two GPUs can reach each other. */
    static Optional<AllReduce> of(StudyContext context, OpticsSurvey survey) {
        Routes routes = context.outputOf(ROUTES);
        if (routes.candidates().isEmpty()) {
            return Optional.empty();
        }
        double bytes = context.settings().get(SIZE);
        RoutedCollective routed = CollectiveTimer.quickest(routes.candidates(), bytes);
        double[] busy = routed.busySeconds(bytes).toArray();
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

    /** The mean time of all-reduces that run back to back for {@code duration}, waits included. */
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
        if (fabric.gpus() < 2 || !CapacityGraph.knowsRatesOf(fabric)) {
            return new Routes(0, List.of());
        }
        double reconfiguration = fabric.count(ElementKind.CIRCUIT_SWITCH) > 0
                ? SwitchedLight.reconfigurationSeconds(context.withNothingFailed())
                : 0;
        CollectiveTimer.Options options = CollectiveTimer.Options.stock(
                TrafficParameters.routing(settings, fabric),
                settings.get(SharedSettings.SEED),
                OverheadSettings.of(settings, fabric.usualGpu()),
                reconfiguration);
        CapacityGraph graph = new CapacityGraph(context.failures(), options.routing(), false);
        CollectiveTimer timer = new CollectiveTimer(graph, options, context::checkCancelled);
        int[] gpus = firstGpus(graph);
        if (gpus.length < 2) {
            return new Routes(gpus.length, List.of());
        }
        // The followed link's own figures do not depend on there being a route.
        RouteResult<List<RoutedCollective>> routed =
                timer.route(TrafficPattern.ALL_REDUCE, Algorithm.AUTO, List.of(gpus));
        return new Routes(gpus.length, routed.found().orElse(List.of()));
    }

    /** Of the largest set of nodes that can reach each other. */
    private static int[] firstGpus(CapacityGraph graph) {
        FailureState failures = graph.failures();

        Fabric fabric = graph.fabric();
        DisjointSets pieces = new DisjointSets(fabric.elements().size());
        IntStream.range(0, fabric.links().size())
                .filter(link -> failures.isOpen(link) && !fabric.isOn(link, Network.SYNC))
                .forEach(link -> pieces.join(fabric.endA(link), fabric.endB(link)));
        return pieces.partition(graph.gpus().nodes().filter(failures::isUp)).stream()
                .max(Comparator.comparingInt(piece -> piece.length))
                .stream()
                .flatMapToInt(nodes -> Arrays.stream(RankMap.places(graph.gpus(), nodes, Integer.MAX_VALUE)))
                .limit(MOST_RANKS)
                .toArray();
    }
}
