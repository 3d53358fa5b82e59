package weft.engine.flow;

import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import weft.fabric.Network;

/**
 * The paths of a ZCube. Each of a GPU's leaves has a link to just one of another GPU's, so there is a path for each of its
 * ports, with one hop between leaves. Shortest paths alone would leave half the ports dark where two GPUs share a leaf.
 * Immutable.
 */
final class CrossedPaths {
    private static final int NONE = -1;

    private final CapacityGraph capacity;
    private final NetworkGraph graph;
    private final Attachments attachments;
    /** By vertex, its number among the leaves that have links to other leaves. */
    private final int[] numbers;

    private final int[] between;
    /** By the numbers of its ends. */
    private final int[][] arcBetween;

    CrossedPaths(CapacityGraph capacity) {
        this.capacity = capacity;
        this.graph = capacity.graph(Network.SCALE_OUT);
        this.attachments = capacity.attachments(Network.SCALE_OUT);
        this.numbers = new int[graph.relays.length];
        BitSet leaves = new BitSet();
        IntStream.range(0, capacity.gpus().count())
                .mapToObj(gpu -> attachments.of(gpu).arcs())
                .filter(arcs -> arcs.length > 1)
                .flatMapToInt(Arrays::stream)
                .map(graph::head)
                .filter(capacity::isPacketSwitch)
                .forEach(leaves::set);
        this.between = Arrays.stream(graph.arcs)
                .filter(arc -> leaves.get(graph.tail(arc)) && leaves.get(graph.head(arc)))
                .toArray();
        int[] ends = Arrays.stream(between).map(graph::tail).distinct().toArray();

        Arrays.fill(numbers, NONE);
        IntStream.range(0, ends.length).forEach(number -> numbers[ends[number]] = number);
        // Pairs of leaves with a link between them, as MLAG has, are too sparse to be a ZCube.
        int count = between.length > ends.length ? ends.length : 0;
        this.arcBetween = new int[count][count];
        Stream.of(arcBetween).forEach(row -> Arrays.fill(row, NONE));
        for (int arc : count == 0 ? new int[0] : between) {
            arcBetween[numbers[graph.tail(arc)]][numbers[graph.head(arc)]] = arc;
        }
    }

    boolean isEmpty() {
        return arcBetween.length == 0;
    }

    /** Spreads a flow over its paths or, where flows are hashed, puts it on one. It says whether every path is there and works. */
    boolean send(int flow, int key, int source, int destination, Router.Sink sink) {
        int[] out = attachments.of(source).arcs();
        int[] in = attachments.of(destination).arcs();
        if (isEmpty()
                || out.length < 2
                || out.length != in.length
                || attachments.classOf(source) == attachments.classOf(destination)) {
            return false;
        }
        double total = 0;
        for (int arc : out) {
            total += graph.capacities[arc];
            if (partnerOf(arc, in) == NONE) {
                return false;
            }
        }

        if (capacity.hashes(Network.SCALE_OUT, attachments.of(source).node())) {
            int first = out[FlowHash.pick(key, attachments.of(source).node(), out.length)];
            int last = partnerOf(first, in);
            for (int arc : new int[] {first, across(first, last), last ^ 1}) {
                sink.add(flow, capacity.cable(arc, FlowHash.pick(key, graph.head(arc), graph.cables[arc])), 1);
            }
            return true;
        }
        for (int first : out) {
            int last = partnerOf(first, in);
            double share = graph.capacities[first] / total;
            sink.add(flow, first, share);
            sink.add(flow, across(first, last), share);
            sink.add(flow, last ^ 1, share);
        }
        return true;
    }

    /** Adaptive switches send what overfills a link between leaves the long way round. */
    Loads withDetours(Loads loads) {
        if (isEmpty() || !capacity.adapts()) {
            return loads;
        }
        Map<Boolean, Double> fullest = new HashMap<>();
        loads.forEach((arc, load) -> {
            if (arc < graph.cables.length && graph.cables[arc] > 0) {
                fullest.merge(capacity.isBetweenPacketSwitches(arc), load / graph.capacities[arc], Math::max);
            }
        });
        double atNics = fullest.getOrDefault(false, 0.0);
        if (fullest.getOrDefault(true, 0.0) <= atNics) {
            return loads;
        }
        double[] all = loads.toArray();
        LeafDetours.apply(graph, between, all, atNics);
        return Loads.of(all);
    }

    /** The one of {@code others} whose leaf has a link from that of {@code arc}. */
    private int partnerOf(int arc, int[] others) {
        for (int other : others) {
            if (across(arc, other) != NONE) {
                return other;
            }
        }
        return NONE;
    }

    private int across(int arc, int other) {
        int from = numbers[graph.head(arc)];
        int to = numbers[graph.head(other)];
        return from == NONE || to == NONE ? NONE : arcBetween[from][to];
    }
}
