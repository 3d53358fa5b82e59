package weft.engine.groups;

import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Nodes joined directly by switching transceivers. A group is a chain of healthy nodes in ring order, each joined to
 * the next by a live link; chains take separate stretches of the ring. Vertices are places in that order.
 */
final class KHopRing implements Region {
    private final Subgraph graph;
    private final int gpusPerNode;

    /** For each place, how far back each of its links reaches. A link runs the short way round. */
    private final int[][] hopsBack;

    private final int[][] linksBack;
    private final int reach;

    KHopRing(Subgraph graph) {
        this.graph = graph;
        // Equal ranks in a chain need equal nodes, so the smallest sets the size.
        this.gpusPerNode = Arrays.stream(graph.gpus()).min().orElseThrow();
        int size = graph.size();
        this.hopsBack = new int[size][];
        this.linksBack = new int[size][];
        int longest = 1;
        for (int place = 0; place < size; place++) {
            int[] neighbours = graph.neighbours()[place];
            int[] hops = new int[neighbours.length];
            int[] links = new int[neighbours.length];
            int count = 0;
            for (int i = 0; i < neighbours.length; i++) {
                int hop = Math.floorMod(place - neighbours[i], size);
                if (2 * hop <= size) {
                    hops[count] = hop;
                    links[count++] = graph.links()[place][i];
                    longest = Math.max(longest, hop);
                }
            }
            hopsBack[place] = Arrays.copyOf(hops, count);
            linksBack[place] = Arrays.copyOf(links, count);
        }
        this.reach = longest;
    }

    Subgraph graph() {
        return graph;
    }

    int[] hopsBack(int place) {
        return hopsBack[place];
    }

    int[] linksBack(int place) {
        return linksBack[place];
    }

    /** The longest hop: K, in a regular ring. */
    int reach() {
        return reach;
    }

    @Override
    public Counter counter(FailureTracker failures, int tp) {
        return tp <= gpusPerNode ? new WithinNodes(graph, failures, tp) : new ChainCounter(chains(failures, tp));
    }

    @Override
    public void form(FailureTracker failures, int tp, Grouping grouping) {
        if (tp <= gpusPerNode) {
            WithinNodes.form(graph, failures, grouping);
            return;
        }
        int[] healthy = graph.healthyNodes(IntStream.range(0, graph.size()), failures);
        Chains chains = chains(failures, tp);
        int length = chains.length();
        grouping.leaveIdle(
                healthy,
                chains.breaks().total() == 0
                        ? "the ring's healthy nodes do not divide into linked chains of " + length
                        : "no live link crosses a break in the ring, and this stretch does not divide into chains of "
                                + length);
        chains.forEach(grouping::chain);
    }

    Chains chains(FailureTracker failures, int tp) {
        return new Chains(this, failures, (tp + gpusPerNode - 1) / gpusPerNode);
    }
}
