package weft.engine.fleet;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import weft.engine.flow.CapacityGraph;
import weft.engine.flow.Domains;
import weft.engine.flow.Gpus;
import weft.fabric.Fabric;
import weft.fabric.Network;

/** Which nodes are near each other: in one scale-up domain, under one leaf, or in one pod. Immutable. */
public final class Neighbourhoods {
    private final Gpus gpus;

    /** Each is by node, and is the same for the nodes that share one. */
    private final int[] domains;

    private final int[] leaves;
    private final int[] pods;
    private final boolean hasDomains;

    /** How many of each a job lies in. */
    public record Spread(int domains, int leaves) {
        static final Comparator<Spread> TIGHTEST =
                Comparator.comparingInt(Spread::domains).thenComparingInt(Spread::leaves);
    }

    public Neighbourhoods(CapacityGraph graph) {
        Fabric fabric = graph.fabric();
        Domains joined = Domains.connected(graph);
        Network network = fabric.hasScaleOut() ? Network.SCALE_OUT : Network.SCALE_UP;
        this.gpus = graph.gpus();
        this.domains = new int[fabric.elements().size()];
        this.leaves = new int[domains.length];
        this.pods = new int[domains.length];
        this.hasDomains = !joined.areNodes();
        gpus.nodes().forEach(node -> {
            domains[node] = joined.of(gpus.firstIn(node));
            leaves[node] = firstSwitchAt(fabric, node, network);
            pods[node] = leaves[node] < 0 ? -1 : firstSwitchAt(fabric, leaves[node], network);
        });
    }

    /** Of the fabric, with any network that is assumed. A domain, a leaf or a pod has the number of one. */
    int elements() {
        return domains.length;
    }

    public Gpus gpus() {
        return gpus;
    }

    /** One comes twice where the job has two separate runs of its GPUs. */
    public IntStream nodesOf(Allocation allocation) {
        IntStream.Builder nodes = IntStream.builder();
        allocation.forEachRange((first, end) -> {
            for (int gpu = first; gpu < end; gpu = gpus.endOf(gpus.nodeOf(gpu))) {
                nodes.add(gpus.nodeOf(gpu));
            }
        });
        return nodes.build();
    }

    public Spread spreadOf(IntStream nodes) {
        BitSet inDomains = new BitSet();
        BitSet underLeaves = new BitSet();
        nodes.forEach(node -> {
            inDomains.set(domains[node]);
            underLeaves.set(leaves[node] + 1);
        });
        return new Spread(inDomains.cardinality(), underLeaves.cardinality());
    }

    /** The orders in which to narrow a choice down. A domain may lie under one leaf, as a rack does, or span many, as a ring does. */
    List<List<int[]>> hierarchies() {
        return hasDomains
                ? List.of(List.of(pods, leaves, domains), List.of(domains, pods, leaves))
                : List.of(List.of(pods, leaves));
    }

    /** Nodes on rails have a leaf for each, and share them all, so the first stands for the rest. It is -1 if there is none. */
    private static int firstSwitchAt(Fabric fabric, int element, Network network) {
        return Arrays.stream(fabric.linksAt(element))
                .filter(link -> fabric.isOn(link, network))
                .map(link -> fabric.otherEnd(link, element))
                .filter(other -> !fabric.element(other).isNode())
                .min()
                .orElse(-1);
    }
}
