package weft.engine.flow;

import static java.util.Objects.requireNonNullElseGet;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import weft.engine.graph.DisjointSets;
import weft.fabric.Fabric;
import weft.fabric.Network;

/** Which GPUs reach each other over scale-up links. Between domains, traffic takes the scale-out network. Not thread-safe. */
public final class Domains {
    private static final int MOST_BEYOND_THE_NODE = 72;

    private final Gpus gpus;
    private final int[] domainOfNode;
    private int[][] members = {};

    private Domains(Gpus gpus, int[] domainOfNode) {
        this.gpus = gpus;
        this.domainOfNode = domainOfNode;
    }

    /** Each node by itself, so that all traffic between nodes is scale-out. */
    public static Domains ofNodes(CapacityGraph graph) {
        return new Domains(
                graph.gpus(),
                IntStream.range(0, graph.fabric().elements().size()).toArray());
    }

    /** Whatever working scale-up links join. */
    public static Domains connected(CapacityGraph graph) {
        return new Domains(graph.gpus(), graph.domainOfNode());
    }

    /**
     * As {@link #connected}, but a ring is cut between nodes that serve different groups, since a group lights its own paths.
     *
     * @param groups each a list of GPUs
     */
    public static Domains ofGroups(CapacityGraph graph, List<int[]> groups) {
        Fabric fabric = graph.fabric();
        if (fabric.rings().isEmpty() || !fabric.hasScaleOut()) {
            return connected(graph);
        }
        BitSet[] served = new BitSet[fabric.elements().size()];
        for (int group = 0; group < groups.size(); group++) {
            for (int gpu : groups.get(group)) {
                int node = graph.gpus().nodeOf(gpu);
                served[node] = requireNonNullElseGet(served[node], BitSet::new);
                served[node].set(group);
            }
        }
        return new Domains(graph.gpus(), joinedBy(graph, link -> {
            BitSet one = served[fabric.endA(link)];
            BitSet other = served[fabric.endB(link)];
            return (one != null && other != null && one.intersects(other)) || !fabric.isRingLink(link);
        }));
    }

    /** By element, the domain that the {@code chosen} links put it in. */
    static int[] joinedBy(CapacityGraph graph, IntPredicate chosen) {
        Fabric fabric = graph.fabric();
        NetworkGraph scaleUp = graph.graph(Network.SCALE_UP);
        DisjointSets sets = new DisjointSets(fabric.elements().size());
        for (int link = 0; link < fabric.links().size(); link++) {
            if (scaleUp.cables(2 * link) > 0 && chosen.test(link)) {
                sets.join(fabric.endA(link), fabric.endB(link));
            }
        }
        return IntStream.range(0, fabric.elements().size()).map(sets::find).toArray();
    }

    /** A number below that of the fabric's elements. */
    public int of(int gpu) {
        return domainOfNode[gpus.nodeOf(gpu)];
    }

    /** The GPUs that could carry one's traffic to the scale-out network, nearest first: itself, its node's, then its domain's. */
    int[] standIns(int gpu) {
        if (members.length == 0) {
            members = membersByDomain();
        }
        int node = gpus.nodeOf(gpu);
        int inNode = gpus.countIn(node);
        int[] all = members[of(gpu)];
        int after = Arrays.binarySearch(all, gpus.firstIn(node)) + inNode;
        int[] nearest = new int[Math.min(all.length, inNode + MOST_BEYOND_THE_NODE)];
        Arrays.setAll(
                nearest,
                i -> i < inNode
                        ? gpus.firstIn(node) + (gpus.indexOf(gpu) + i) % inNode
                        : all[(after + (gpus.indexOf(gpu) + i - inNode) % (all.length - inNode)) % all.length]);
        return nearest;
    }

    private int[][] membersByDomain() {
        int[] counts = new int[domainOfNode.length];
        gpus.nodes().forEach(node -> counts[domainOfNode[node]] += gpus.countIn(node));
        int[][] all = new int[counts.length][];
        Arrays.setAll(all, domain -> new int[counts[domain]]);
        for (int gpu = gpus.count() - 1; gpu >= 0; gpu--) {
            all[of(gpu)][--counts[of(gpu)]] = gpu;
        }
        return all;
    }

    /** Whether no two nodes are in one. */
    public boolean areNodes() {
        return gpus.nodes().map(node -> domainOfNode[node]).distinct().count()
                == gpus.nodes().count();
    }
}
