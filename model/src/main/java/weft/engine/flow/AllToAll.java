package weft.engine.flow;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import weft.core.text.Words;
import weft.fabric.Network;

/**
 * The sprayed loads of all-to-alls, without listing their flows. Spraying is linear, so all that goes to one class of
 * destinations is routed at once, and the GPUs that hang from one leaf send as one. The work is leaves × links, where the
 * flows are GPUs squared.
 */
final class AllToAll {
    /** About ten seconds. */
    private static final double MOST_STEPS = 4e9;

    private final Router router;
    private final Gpus gpus;
    private final Network network;
    private final NetworkRouter links;
    private final Router.Sink sink;
    /** Pairs in the same unit, a node or a domain, need no link of this network. */
    private final IntUnaryOperator unitOf;
    /** For each unit, how many of the destinations in hand are in it. */
    private final int[] destinationsInUnit;
    /** What cannot be folded: pairs that need a stand-in at the far end, and legs to stand-ins in other nodes. */
    private final Flows unfolded;

    private final Runnable checkCancelled;

    /** Why it cannot be routed, once that is known. Nothing more is then done. */
    private @Nullable RouteResult<Loads> failure;

    /** GPUs of one group and one class. Each of {@code gpus} meets the network at its entry: itself, or a stand-in. */
    private static final class Bunch {
        final int[] gpus;
        final int[] entries;
        /** Whether each has one link of its own, so that they send alike. */
        final boolean sendsAsOne;
        /** One GPU of each class that has a rail which they might prefer to their own. */
        final int[] otherRails;
        /** To the destinations in hand, if they send to those as one. */
        int distance;
        /** The flows that each has sent as one with the others, and that are not yet on its own link. */
        double sentByEach;

        Bunch(int[] gpus, int[] entries, boolean sendsAsOne, int[] otherRails) {
            this.otherRails = otherRails;
            this.gpus = gpus;
            this.entries = entries;
            this.sendsAsOne = sendsAsOne;
        }
    }

    private AllToAll(Router router, Network network, Flows unfolded, Router.Sink sink, Runnable checkCancelled) {
        this.router = router;
        this.gpus = router.capacity().gpus();
        this.network = network;
        this.links = router.over(network);
        this.sink = sink;
        this.unitOf = network == Network.SCALE_UP ? gpus::nodeOf : router.domains()::of;
        this.destinationsInUnit = new int[router.capacity().fabric().elements().size()];
        this.unfolded = unfolded;
        this.checkCancelled = checkCancelled;
    }

    /** The load on each resource, when every GPU of a group sends {@code amount} to each other GPU of it. */
    static RouteResult<Loads> loads(Router router, List<int[]> groups, double amount, Runnable checkCancelled) {
        return router.settle(() -> loadsOnce(router, groups, amount, checkCancelled));
    }

    private static RouteResult<Loads> loadsOnce(
            Router router, List<int[]> groups, double amount, Runnable checkCancelled) {
        Loads loads = new Loads(router.capacity().capacities().length);
        Router.Sink sink = (flow, resource, flows) -> loads.add(resource, flows * amount);
        Flows unfolded = new Flows();
        AllToAll within = new AllToAll(router, Network.SCALE_UP, unfolded, sink, checkCancelled);
        AllToAll across = new AllToAll(router, Network.SCALE_OUT, unfolded, sink, checkCancelled);
        for (int[] group : groups) {
            for (int[] inDomain : split(group, router.domains()::of).values()) {
                within.crossPorts(inDomain);
                within.route(inDomain);
                if (within.failure != null) {
                    return within.failure;
                }
            }
            if (router.capacity().crossedPaths().isEmpty() || !across.routeInPairs(group)) {
                across.route(group);
            }
            if (across.failure != null) {
                return across.failure;
            }
        }
        Router.Sink scaled = (flow, resource, share) -> sink.add(0, resource, share * unfolded.amount(flow));
        return router.route(unfolded, scaled, checkCancelled).map(filled -> loads);
    }

    private void crossPorts(int[] inDomain) {
        CapacityGraph capacity = router.capacity();
        for (int gpu : inDomain) {
            sink.add(0, capacity.portOut(gpu), inDomain.length - 1);
            sink.add(0, capacity.portIn(gpu), inDomain.length - 1);
            for (int other = 0; capacity.isMesh(gpus.nodeOf(gpu)) && other < inDomain.length; other++) {
                if (inDomain[other] != gpu && gpus.nodeOf(inDomain[other]) == gpus.nodeOf(gpu)) {
                    sink.add(0, capacity.meshPair(gpu, inDomain[other]), 1);
                }
            }
        }
    }

    /** In a ZCube no two GPUs have the same leaves, so nothing folds. It says whether the group was small enough. */
    private boolean routeInPairs(int[] group) {
        CrossedPaths crossed = router.capacity().crossedPaths();
        if (router.capacity().hashes(network, gpus.nodeOf(group[0]))
                || (double) group.length * group.length > MOST_STEPS) {
            return false;
        }
        for (int source : group) {
            checkCancelled.run();
            for (int destination : group) {
                if (unitOf.applyAsInt(source) != unitOf.applyAsInt(destination)
                        && !crossed.send(0, 0, source, destination, sink)) {
                    unfold(source, destination);
                }
            }
        }
        return true;
    }

    private void route(int[] group) {
        if (Arrays.stream(group).allMatch(gpu -> unitOf.applyAsInt(gpu) == unitOf.applyAsInt(group[0]))) {
            return;
        }
        Attachments attachments = links.attachments();
        Map<Integer, int[]> units = split(group, unitOf);
        Map<Integer, Bunch> bunches = new LinkedHashMap<>();
        split(group, gpu -> attachments.classOf(entryOf(gpu)))
                .forEach((key, members) -> bunches.put(
                        key,
                        new Bunch(
                                members,
                                Arrays.stream(members).map(this::entryOf).toArray(),
                                Arrays.stream(members).allMatch(links::hasOneLink),
                                otherRails(members))));
        if ((double) bunches.size()
                        * bunches.values().stream()
                                .mapToDouble(bunch -> bunch.sendsAsOne
                                        ? 1
                                        : bunch.gpus.length
                                                * (4
                                                        + attachments
                                                                .of(bunch.entries[0])
                                                                .arcs()
                                                                .length))
                                .sum()
                > MOST_STEPS) {
            failure = new RouteResult.NoRoute<>(
                    "An all-to-all of %s over this %s network has too many flows to time. Lower ranks."
                            .formatted(Words.count(group.length, "rank"), Words.keyOf(network)));
            return;
        }
        bunches.values().stream()
                .takeWhile(any -> failure == null)
                .forEach(destinations -> routeTo(destinations, bunches, units));
        for (Bunch bunch : bunches.values()) {
            for (int gpu : bunch.sendsAsOne ? bunch.gpus : new int[0]) {
                sink.add(0, attachments.of(gpu).arcs()[0], bunch.sentByEach);
            }
        }
    }

    private void routeTo(Bunch destinations, Map<Integer, Bunch> bunches, Map<Integer, int[]> units) {
        checkCancelled.run();
        links.towards(destinations.entries[0]);
        int count = destinations.gpus.length;
        int[] ownUnits = Arrays.stream(destinations.gpus)
                .map(unitOf)
                .filter(unit -> destinationsInUnit[unit]++ == 0)
                .toArray();
        // Who sends anything, by unit for the destinations' own, and in all.
        Map<Integer, Integer> sendersInUnit = new HashMap<>();
        int senders = 0;
        for (Bunch sources : bunches.values()) {
            sources.distance = distanceAsOne(sources);
            if (sources.distance != ShortestPaths.UNREACHED) {
                links.injectAtLeaf(sources.gpus[0], sources.distance, (double) sources.gpus.length * count);
                sources.sentByEach += count;
                senders += sources.gpus.length;
                continue;
            }
            for (int source : sources.gpus) {
                if (send(source, destinations)) {
                    senders++;
                    if (destinationsInUnit[unitOf.applyAsInt(source)] > 0) {
                        sendersInUnit.merge(unitOf.applyAsInt(source), 1, Integer::sum);
                    }
                } else if (failure != null) {
                    return;
                }
            }
        }
        // A bunch that sent as one sent to its own units too, which is taken back.
        for (int unit : ownUnits) {
            for (int source : requireNonNull(units.get(unit))) {
                Bunch own = bunches.get(links.attachments().classOf(source));
                if (own != null && own.distance != ShortestPaths.UNREACHED) {
                    links.inject(0, source, own.distance, -destinationsInUnit[unit], sink);
                    sendersInUnit.merge(unit, 1, Integer::sum);
                }
            }
        }
        links.spray(0, sink);
        int all = senders;
        int[] heard = Arrays.stream(destinations.gpus)
                .map(gpu -> all - sendersInUnit.getOrDefault(unitOf.applyAsInt(gpu), 0))
                .toArray();
        double sent = Arrays.stream(heard).asDoubleStream().sum();
        for (int i = 0; i < count && sent > 0; i++) {
            links.deliver(0, destinations.entries[i], heard[i] / sent, sink);
            crossToStandIn(destinations.entries[i], destinations.gpus[i], heard[i]);
        }
        links.clear(destinations.entries[0]);
        Arrays.stream(ownUnits).forEach(unit -> destinationsInUnit[unit] = 0);
    }

    private int[] otherRails(int[] members) {
        Map<Integer, Integer> byClass = new HashMap<>();
        for (int member : network == Network.SCALE_OUT && router.prefersNearestRail() ? members : new int[0]) {
            int node = gpus.nodeOf(member);
            for (int gpu = gpus.firstIn(node); gpu < gpus.firstIn(node) + gpus.countIn(node); gpu++) {
                byClass.putIfAbsent(links.attachments().classOf(gpu), gpu);
            }
        }
        return byClass.values().stream().mapToInt(Integer::intValue).toArray();
    }

    /** Where any of them would change rails, they must be taken one by one. */
    private int distanceAsOne(Bunch sources) {
        int distance = sources.sendsAsOne ? links.distanceFrom(sources.gpus[0]) : ShortestPaths.UNREACHED;
        for (int other : sources.otherRails) {
            if (links.distanceFrom(other) < distance) {
                return ShortestPaths.UNREACHED;
            }
        }
        return distance;
    }

    /** One GPU's flows to the destinations outside its unit. Returns whether they could be folded. */
    private boolean send(int source, Bunch destinations) {
        int unit = unitOf.applyAsInt(source);
        int flows = destinations.gpus.length - destinationsInUnit[unit];
        int exit = flows == 0 || network == Network.SCALE_UP ? source : router.exitFor(source);
        int distance = flows == 0 || exit == Router.NO_GPU ? ShortestPaths.UNREACHED : links.distanceFrom(exit);
        if (distance == ShortestPaths.UNREACHED) {
            Arrays.stream(destinations.gpus)
                    .filter(gpu -> unitOf.applyAsInt(gpu) != unit)
                    .forEach(gpu -> unfold(source, gpu));
            return false;
        }
        links.inject(0, exit, distance, flows, sink);
        crossToStandIn(source, exit, flows);
        return true;
    }

    private void unfold(int source, int destination) {
        if (failure != null) {
            return;
        }
        if (network == Network.SCALE_UP
                || !links.attachments().isLinked(entryOf(source))
                || !links.attachments().isLinked(entryOf(destination))) {
            failure = router.noRoute(source, destination);
        } else if (unfolded.size()
                >= Collective.MOST_FLOWS) { // Where GPUs are cut off, naming one is more use than the limit.
            Router.Sink unheard = (flow, resource, share) -> {};
            failure = router.route(unfolded, unheard, checkCancelled)
                    .flatMap(routed ->
                            new RouteResult.NoRoute<>("More than " + Words.count(Collective.MOST_FLOWS, "flow")
                                    + " of this all-to-all need another rail at both ends. Lower ranks."));
        } else {
            unfolded.add(source, destination, 1);
        }
    }

    private int entryOf(int gpu) {
        Attachments attachments = links.attachments();
        return network == Network.SCALE_UP || attachments.isLinked(gpu)
                ? gpu
                : Arrays.stream(router.domains().standIns(gpu))
                        .filter(attachments::isLinked)
                        .findFirst()
                        .orElse(gpu);
    }

    private void crossToStandIn(int from, int to, int flows) {
        if (gpus.nodeOf(from) == gpus.nodeOf(to)) {
            router.crossPorts(0, from, to, flows, sink);
        } else {
            unfolded.add(from, to, flows);
        }
    }

    private static Map<Integer, int[]> split(int[] group, IntUnaryOperator key) {
        Map<Integer, IntStream.Builder> members = new LinkedHashMap<>();
        Arrays.stream(group)
                .forEach(gpu -> members.computeIfAbsent(key.applyAsInt(gpu), unused -> IntStream.builder())
                        .add(gpu));
        Map<Integer, int[]> parts = new LinkedHashMap<>();
        members.forEach((part, builder) -> parts.put(part, builder.build().toArray()));
        return parts;
    }
}
