package weft.engine.flow;

import java.util.Arrays;
import weft.fabric.Network;

/** Takes traffic over one network, to one class of destinations at a time. Not thread-safe. */
final class NetworkRouter {
    private static final int NONE = -1;
    private static final int UNLISTED = -2;

    private final CapacityGraph capacity;
    private final Network network;
    private final NetworkGraph graph;
    private final Attachments attachments;
    private final ShortestPaths paths;
    private final HopWeights weights;
    private final CircuitDemand circuits;
    private int destinationClass = NONE;
    private int destinationNode;
    private long hops;
    /** By class of sources, once it has been asked for. */
    private final int[] distances;

    // Traffic that has come as far as a vertex, and those vertices as a list for each distance.
    private final double[] amounts;
    private final int[] firstAtDistance;
    private final int[] nextInList;
    private int farthest;

    /** What has reached each of the switches that the destination hangs from. */
    private final double[] arrived;

    NetworkRouter(CapacityGraph capacity, Network network, CircuitDemand circuits, LinkBalance balance) {
        this.capacity = capacity;
        this.network = network;
        this.graph = capacity.graph(network);
        this.attachments = capacity.attachments(network);
        this.paths = new ShortestPaths(graph);
        this.weights = new HopWeights(capacity, graph, paths, balance);
        this.circuits = circuits;
        this.distances = new int[attachments.classes()];
        this.amounts = new double[graph.relays.length];
        this.arrived = new double[amounts.length];
        this.nextInList = new int[amounts.length];
        this.firstAtDistance = new int[amounts.length + 1];
        Arrays.fill(firstAtDistance, NONE);
        Arrays.fill(nextInList, UNLISTED);
    }

    Attachments attachments() {
        return attachments;
    }

    /** Callers save time by taking destinations class by class. */
    void towards(int gpu) {
        destinationNode = attachments.of(gpu).node();
        if (destinationClass != attachments.classOf(gpu)) {
            destinationClass = attachments.classOf(gpu);
            paths.towards(attachments.of(gpu));
            Arrays.fill(distances, NONE);
            weights.forget();
        }
    }

    /** Comes after each pass, since the balance may then change. */
    void reweigh() {
        weights.forget();
    }

    /** How many it has sprayed traffic over. */
    long hops() {
        return hops;
    }

    /** In hops, or {@link ShortestPaths#UNREACHED}. */
    int distanceFrom(int gpu) {
        int source = attachments.classOf(gpu);
        if (distances[source] == NONE) {
            distances[source] =
                    attachments.isLinked(gpu) ? paths.distanceFrom(attachments.of(gpu)) : ShortestPaths.UNREACHED;
        }
        return distances[source];
    }

    /** One flow, from a GPU that is {@code distance} from the destination. */
    void send(int flow, int key, int source, int destination, int distance, Router.Sink sink) {
        if (hashesFrom(source)) {
            hash(flow, key, source, destination, distance, sink);
        } else {
            inject(flow, source, distance, 1, sink);
            spray(flow, sink);
            deliver(flow, destination, 1, sink);
            clear(destination);
        }
    }

    /** Puts an amount on a GPU's first links. */
    void inject(int flow, int source, int distance, double amount, Router.Sink sink) {
        int[] arcs = attachments.of(source).arcs();
        double total = 0;
        for (int arc : arcs) {
            total += paths.startsWith(arc, distance) ? graph.capacities[arc] : 0;
        }
        for (int arc : arcs) {
            if (paths.startsWith(arc, distance)) {
                cross(flow, arc, distance - 1, amount * graph.capacities[arc] / total, sink);
            }
        }
    }

    /** Whether two GPUs have equal links to the same switches. */
    boolean enterAlike(int one, int other) {
        int[] arcs = attachments.of(one).arcs();
        int[] others = attachments.of(other).arcs();
        boolean isAlike = attachments.classOf(one) == attachments.classOf(other);
        for (int i = 0; isAlike && i < arcs.length; i++) {
            isAlike = graph.heads[arcs[i]] == graph.heads[others[i]]
                    && graph.capacities[arcs[i]] == graph.capacities[others[i]];
        }
        return isAlike;
    }

    boolean hashesFrom(int gpu) {
        return capacity.hashes(network, attachments.of(gpu).node());
    }

    /** Whether a GPU has just one link, to a packet switch. */
    boolean hasOneLink(int gpu) {
        int[] arcs = attachments.of(gpu).arcs();
        return arcs.length == 1
                && !graph.isTransit[attachments.of(gpu).node()]
                && !circuits.isSwitch(graph.heads[arcs[0]]);
    }

    /** Puts an amount at the far end of a GPU's {@link #hasOneLink one link}, without loading that. */
    void injectAtLeaf(int source, int distance, double amount) {
        reach(graph.heads[attachments.of(source).arcs()[0]], distance - 1, amount);
    }

    /** Takes all that has been injected as far as the destination's switches. */
    void spray(int flow, Router.Sink sink) {
        for (int distance = farthest; distance > 0; distance--) {
            while (firstAtDistance[distance] != NONE) {
                int vertex = firstAtDistance[distance];
                firstAtDistance[distance] = nextInList[vertex];
                nextInList[vertex] = UNLISTED;
                int end = paths.nextEnd(vertex);
                boolean adapts = weights.adapts(vertex);
                double perWeight = amounts[vertex] / (adapts ? weights.total(vertex) : paths.nextCapacity(vertex));
                arrived[vertex] = end == graph.firstArc[vertex] ? amounts[vertex] : 0;
                amounts[vertex] = 0;
                for (int entry = graph.firstArc[vertex]; entry < end; entry++) {
                    int arc = paths.nextArc(entry);
                    cross(
                            flow,
                            arc,
                            distance - 1,
                            perWeight * (adapts ? weights.of(entry) : graph.capacities[arc]),
                            sink);
                }
            }
        }
        farthest = 0;
    }

    /** The last hop, for the {@code share} of what has arrived that is this GPU's. */
    void deliver(int flow, int destination, double share, Router.Sink sink) {
        if (graph.isTransit[attachments.of(destination).node()]) {
            return;
        }
        int[] arcs = attachments.of(destination).arcs();
        // The amounts are all 0 now, and serve to add up parallel links.
        for (int arc : arcs) {
            amounts[graph.heads[arc]] += graph.capacities[arc];
        }
        for (int arc : arcs) {
            int last = graph.heads[arc];
            if (arrived[last] > 0) {
                sink.add(flow, arc ^ 1, share * arrived[last] * graph.capacities[arc] / amounts[last]);
            }
        }
        for (int arc : arcs) {
            amounts[graph.heads[arc]] = 0;
        }
    }

    void clear(int destination) {
        for (int arc : attachments.of(destination).arcs()) {
            arrived[graph.heads[arc]] = 0;
        }
    }

    private void cross(int flow, int arc, int distanceLeft, double amount, Router.Sink sink) {
        sink.add(flow, arc, amount);
        hops++;
        int vertex = graph.heads[arc];
        if (circuits.isSwitch(vertex)) {
            circuits.note(graph, arc, paths, destinationNode);
        }
        reach(vertex, distanceLeft, amount);
    }

    private void reach(int vertex, int distanceLeft, double amount) {
        if (distanceLeft > 0) {
            if (nextInList[vertex] == UNLISTED) {
                nextInList[vertex] = firstAtDistance[distanceLeft];
                firstAtDistance[distanceLeft] = vertex;
                farthest = Math.max(farthest, distanceLeft);
            }
            amounts[vertex] += amount;
        }
    }

    private void hash(int flow, int key, int source, int destination, int distance, Router.Sink sink) {
        int vertex = attachments.of(source).node();
        int target = attachments.of(destination).node();
        int[] ways = Arrays.stream(attachments.of(source).arcs())
                .filter(arc -> paths.startsWith(arc, distance))
                .toArray();
        int cable = 0;
        while (true) {
            int cables = 0;
            for (int arc : ways) {
                cables += graph.cables[arc];
            }
            // A circuit joins one cable to another, so its switch makes no choice of its own.
            cable = circuits.isSwitch(vertex) ? cable % cables : FlowHash.pick(key, vertex, cables);
            int way = 0;
            for (; cable >= graph.cables[ways[way]]; way++) {
                cable -= graph.cables[ways[way]];
            }
            sink.add(flow, capacity.cable(ways[way], cable), 1);
            vertex = graph.heads[ways[way]];
            if (vertex == target) {
                return;
            }
            if (circuits.isSwitch(vertex)) {
                circuits.note(graph, ways[way], paths, destinationNode);
            }
            ways = paths.nextArcs(vertex);
            ways = ways.length > 0 ? ways : lastHops(vertex, destination);
        }
    }

    private int[] lastHops(int vertex, int destination) {
        return Arrays.stream(attachments.of(destination).arcs())
                .filter(arc -> graph.heads[arc] == vertex)
                .map(arc -> arc ^ 1)
                .toArray();
    }
}
