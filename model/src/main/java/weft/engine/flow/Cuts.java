package weft.engine.flow;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import weft.engine.graph.DisjointSets;
import weft.fabric.Fabric;

/**
 * Sets of links whose load no choice of ways can change: each link that is not between packet switches, all of a leaf's
 * links to other switches, and all the links up from a pod.
 */
final class Cuts {
    private final CapacityGraph graph;
    private final int[] singleArcs;
    /** The arcs that leave each leaf or pod. */
    private final List<int[]> leaving = new ArrayList<>();

    Cuts(CapacityGraph graph) {
        this.graph = graph;
        Fabric fabric = graph.fabric();
        this.singleArcs = IntStream.range(0, 2 * fabric.links().size())
                .filter(arc -> !graph.isBetweenPacketSwitches(arc))
                .toArray();
        BitSet inside = new BitSet();
        Arrays.stream(singleArcs).map(this::tail).filter(graph::isPacketSwitch).forEach(inside::set);
        inside.stream().forEach(leaf -> leaving.add(arcsFrom(leaf).toArray()));

        // A pod is leaves and the spines that join them.
        DisjointSets pods = new DisjointSets(fabric.elements().size());
        for (int[] ofLeaf : leaving) {
            for (int arc : ofLeaf) {
                pods.join(tail(arc), tail(arc ^ 1));
                inside.set(tail(arc ^ 1));
            }
        }
        for (int[] pod : pods.partition(inside.stream())) {
            leaving.add(Arrays.stream(pod)
                    .flatMap(this::arcsFrom)
                    .filter(arc -> !inside.get(tail(arc ^ 1)))
                    .toArray());
        }
    }

    /** The load over the capacity of the fullest cut, which the fullest link cannot be below. */
    double leastFullness(double[] loads) {
        double[] capacities = graph.capacities();
        double bound = 0;
        for (int arc : singleArcs) {
            bound = loads[arc] > 0 ? Math.max(bound, loads[arc] / capacities[arc]) : bound;
        }
        for (int[] cut : leaving) {
            double sent = 0;
            double received = 0;
            double capacity = 0;
            for (int arc : cut) {
                sent += loads[arc];
                received += loads[arc ^ 1];
                capacity += capacities[arc];
            }
            bound = capacity > 0 ? Math.max(bound, Math.max(sent, received) / capacity) : bound;
        }
        return bound;
    }

    private IntStream arcsFrom(int element) {
        return Arrays.stream(graph.fabric().linksAt(element))
                .map(link -> 2 * link + (graph.fabric().endA(link) == element ? 0 : 1))
                .filter(graph::isBetweenPacketSwitches);
    }

    private int tail(int arc) {
        return arc % 2 == 0 ? graph.fabric().endA(arc / 2) : graph.fabric().endB(arc / 2);
    }
}
