package weft.engine.flow;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import weft.core.text.Words;
import weft.fabric.Fabric;
import weft.fabric.parts.Routing;

/** Routes a collective that several groups run at once, by each algorithm that the fabric allows. */
public record CollectiveTimer(CapacityGraph graph, Options options, Runnable checkCancelled) {

    /** Which network takes traffic between nodes. */
    public enum Over {
        /** Scale-up within a domain. On a ring, scale-out where that is quicker. */
        AUTO,
        SCALE_UP,
        SCALE_OUT
    }

    /**
     * How flows are made, routed and charged for.
     *
     * @param queuePairs how many flows each transfer is split into, each with a hash of its own
     * @param reducesAcross whether scale-out switches that can add up are allowed to
     * @param relightsRings whether a ring may light other paths for each round of a binary exchange
     * @param reconfiguration the seconds that light is dark when it is switched, with the guard band
     */
    public record Options(
            Routing routing,
            Library library,
            Router.Options router,
            Over over,
            int queuePairs,
            boolean reducesAcross,
            boolean relightsRings,
            Overheads overheads,
            double reconfiguration) {
        /** NCCL with its default settings. */
        public static Options stock(Routing routing, int seed, Overheads overheads, double reconfiguration) {
            return new Options(
                    routing,
                    Library.NCCL,
                    new Router.Options(true, seed),
                    Over.AUTO,
                    1,
                    false,
                    false,
                    overheads,
                    reconfiguration);
        }

        public Options hashedBy(int seed) {
            return new Options(
                    routing,
                    library,
                    new Router.Options(router.pxn(), seed),
                    over,
                    queuePairs,
                    reducesAcross,
                    relightsRings,
                    overheads,
                    reconfiguration);
        }

        public Options over(Over network) {
            return new Options(
                    routing,
                    library,
                    router,
                    network,
                    queuePairs,
                    reducesAcross,
                    relightsRings,
                    overheads,
                    reconfiguration);
        }
    }

    /**
     * With {@link Algorithm#AUTO} there may be several, and which is quickest depends on the size.
     *
     * @param groups each the GPUs of its ranks, and all of one size
     */
    public RouteResult<List<RoutedCollective>> route(TrafficPattern pattern, Algorithm algorithm, List<int[]> groups) {
        return route(pattern, algorithm, any -> true, groups);
    }

    /** For so much data that aggregated trees cannot win. They take far longer to route than a ring. */
    public RouteResult<List<RoutedCollective>> routeLarge(
            TrafficPattern pattern, Algorithm algorithm, List<int[]> groups) {
        return route(pattern, algorithm, each -> each != Algorithm.PAT, groups);
    }

    private RouteResult<List<RoutedCollective>> route(
            TrafficPattern pattern, Algorithm algorithm, Predicate<Algorithm> isTried, List<int[]> groups) {
        List<RouteResult<RoutedCollective>> attempts = new ArrayList<>();
        Optional<CollectiveTimer> drained =
                WeakLeaves.shutIn(graph).map(left -> new CollectiveTimer(left, options, checkCancelled));
        for (Domains domains : domainsFor(groups)) {
            AlgorithmChoice choice = new AlgorithmChoice(graph, options, pattern, groups, domains);
            List<Algorithm> chosen = algorithm == Algorithm.AUTO
                    ? choice.worthTrying().filter(isTried).toList()
                    : List.of(algorithm);
            for (Algorithm each : chosen) {
                Optional<String> obstacle = choice.whyNot(each);
                if (obstacle.isPresent()) {
                    attempts.add(new RouteResult.NoRoute<>("algorithm: " + Words.keyOf(each) + " " + obstacle.get()));
                    continue;
                }
                attempts.add(route(each, choice.collectives(), groups, domains));
                drained.ifPresent(timer -> attempts.add(timer.route(each, choice.collectives(), groups, domains)));
            }
        }
        return RouteResult.anyOf(attempts);
    }

    /** Each rank sends the whole size to the one that is {@code shift} further on, as the stages of a pipeline do. */
    public RouteResult<RoutedCollective> routeShift(int[] gpus, int shift) {
        return routeShift(List.of(gpus), shift);
    }

    /** The same in several groups of one size at once. */
    public RouteResult<RoutedCollective> routeShift(List<int[]> groups, int shift) {
        int ranks = groups.get(0).length;
        Domains domains = graph.fabric().rings().isEmpty() ? Domains.connected(graph) : Domains.ofNodes(graph);
        boolean isAcross = groups.stream()
                .anyMatch(gpus -> IntStream.range(0, ranks)
                        .anyMatch(rank -> domains.of(gpus[rank]) != domains.of(gpus[(rank + shift) % ranks])));
        Phase phase = new Phase(Collective.shifted(ranks, shift, 1), isAcross ? 0 : 1, isAcross ? 1 : 0);
        Router router = new Router(graph, domains, options.router());
        return listed(Collections.nCopies(groups.size(), phase), groups)
                .flatMap(flows -> router.loads(flows, checkCancelled))
                .map(bytes -> new RoutedCollective(
                        Algorithm.DIRECT,
                        graph,
                        domains,
                        List.of(new PhaseLoad(router, phase, bytes, 0, ranks)),
                        false,
                        options.overheads(),
                        options.reconfiguration()));
    }

    /** Of equals, the first. */
    public static RoutedCollective quickest(List<RoutedCollective> routed, double size) {
        return routed.stream()
                .reduce((best, next) -> next.seconds(size) < best.seconds(size) * (1 - 1e-9) ? next : best)
                .orElseThrow();
    }

    /** The first is the one to use for flows that are no collective. */
    public List<Domains> domainsFor(List<int[]> groups) {
        return switch (options.over()) {
            case SCALE_UP -> List.of(Domains.connected(graph));
            case SCALE_OUT -> List.of(Domains.ofNodes(graph));
            case AUTO ->
                graph.fabric().rings().isEmpty() || !graph.fabric().hasScaleOut()
                        ? List.of(Domains.connected(graph))
                        : List.of(Domains.ofGroups(graph, groups), Domains.ofNodes(graph));
        };
    }

    /** The flows of a phase of each group, between GPUs, and each split among its queue pairs. */
    RouteResult<Flows> listed(List<Phase> phases, List<int[]> groups) {
        int copies = copiesOf(phases.get(0));
        if (flowCount(phases, groups) > 4L * Collective.MOST_FLOWS) {
            return new RouteResult.NoRoute<>("This makes more than the limit of "
                    + Words.count(4L * Collective.MOST_FLOWS, "flow") + ". Lower ranks or queue-pairs.");
        }
        Flows all = new Flows();
        for (int index = 0; index < groups.size(); index++) {
            int[] gpus = groups.get(index);
            Phase phase = phases.get(index);
            Flows flows = phase.allPairs() > 0 ? Collective.allPairs(gpus.length, phase.allPairs()) : phase.flows();
            for (int flow = 0; flow < flows.size(); flow++) {
                for (int copy = 0; copy < copies; copy++) {
                    all.add(gpus[flows.source(flow)], gpus[flows.destination(flow)], flows.amount(flow) / copies);
                }
            }
        }
        return new RouteResult.Routed<>(all);
    }

    long flowCount(List<Phase> phases, List<int[]> groups) {
        long ranks = groups.get(0).length;
        return copiesOf(phases.get(0))
                * phases.stream()
                        .mapToLong(phase -> phase.allPairs() > 0
                                ? ranks * (ranks - 1)
                                : phase.flows().size())
                        .sum();
    }

    /** How many flows are hashed apart for each transfer. NCCL connects two channels for each of its rings and trees. */
    private int copiesOf(Phase phase) {
        boolean isDoubled = options.library() == Library.NCCL && phase.across() != Phase.Across.IN_TURN;
        return options.routing() == Routing.ECMP ? options.queuePairs() * (isDoubled ? 2 : 1) : 1;
    }

    private RouteResult<RoutedCollective> route(
            Algorithm algorithm, List<Collective> collectives, List<int[]> groups, Domains domains) {
        boolean relights = algorithm == Algorithm.BINARY_EXCHANGE
                && options.relightsRings()
                && !graph.fabric().rings().isEmpty();
        CapacityGraph used = relights ? new CapacityGraph(graph.failures(), options.routing(), true) : graph;
        List<List<Phase>> ofGroups = collectives.stream()
                .map(collective -> collective.phases(algorithm))
                .toList();
        // A group with fewer phases than the others is idle in the last ones.
        List<List<Phase>> rounds = IntStream.range(
                        0, ofGroups.stream().mapToInt(List::size).max().orElseThrow())
                .mapToObj(number -> ofGroups.stream()
                        .map(own -> number < own.size() ? own.get(number) : new Phase(new Flows(), 0, 0))
                        .toList())
                .toList();
        boolean isEstimate =
                options.routing() == Routing.ECMP && rounds.stream().anyMatch(phases -> isFolded(phases, groups));
        return RouteResult.allOf(
                        rounds, phases -> load(new Router(used, domains, options.router()), phases, groups, relights))
                .map(loads -> new RoutedCollective(
                        algorithm, used, domains, loads, isEstimate, options.overheads(), options.reconfiguration()));
    }

    /** Of one phase of each group, run at once. */
    private RouteResult<PhaseLoad> load(Router router, List<Phase> phases, List<int[]> groups, boolean relights) {
        CapacityGraph used = router.capacity();
        Phase longest = longestOf(phases);
        boolean isFolded = isFolded(phases, groups);
        RouteResult<Loads> routed = isFolded
                ? AllToAll.loads(router, groups, longest.allPairs(), checkCancelled)
                : listed(phases, groups).flatMap(flows -> router.loads(flows, checkCancelled));
        return routed.map(bytes -> {
            if (isFolded && options.routing() == Routing.ECMP) {
                addCollisions(used, bytes, longest.allPairs() / options.queuePairs());
            }
            boolean leavesNodes = relights
                    && bytes.resources()
                            .anyMatch(resource ->
                                    used.linkOf(resource) >= 0 && used.fabric().isRingLink(used.linkOf(resource)));
            return new PhaseLoad(router, longest, bytes, leavesNodes ? 1 : 0, groups.get(0).length);
        });
    }

    /** Whether its loads are worked out without listing its flows. */
    private boolean isFolded(List<Phase> phases, List<int[]> groups) {
        return longestOf(phases).allPairs() > 0
                && (options.routing() != Routing.ECMP || flowCount(phases, groups) > Collective.MOST_FLOWS);
    }

    private static Phase longestOf(List<Phase> phases) {
        return phases.stream()
                .max(Comparator.comparingInt(Phase::stepsAcross).thenComparingInt(Phase::stepsWithin))
                .orElseThrow();
    }

    /** Hashing gives a cable a Poisson number of flows about the sprayed mean m, and the most of c such cables is near m + √(2 m ln c). */
    private static void addCollisions(CapacityGraph graph, Loads bytes, double bytesPerFlow) {
        Fabric fabric = graph.fabric();
        int[] shared = bytes.resources()
                .filter(arc -> arc < 2 * fabric.links().size()
                        && fabric.isBetweenSwitches(arc / 2)
                        && fabric.cabling(arc / 2).strands() == 1)
                .toArray();
        double logOfCables = Math.log(Arrays.stream(shared)
                .map(arc -> graph.failures().workingCables(arc / 2))
                .sum());
        for (int arc : shared) {
            bytes.add(
                    arc,
                    Math.sqrt(
                            2 * logOfCables * bytesPerFlow * graph.failures().workingCables(arc / 2) * bytes.at(arc)));
        }
    }
}
