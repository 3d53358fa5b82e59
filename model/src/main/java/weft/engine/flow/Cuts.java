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
    private static final int NONE = -1;

    private final CapacityGraph graph;

    /** By arc, the leaf's or pod's cut that it leaves by. */
    private final int[] cutOf;

    private final double[] cutCapacities;

    Cuts(CapacityGraph graph) {
        this.graph = graph;
        Fabric fabric = graph.fabric();
        this.cutOf = new int[2 * fabric.links().size()];
        List<int[]> leaving = new ArrayList<>();
        BitSet inside = new BitSet();
        IntStream.range(0, cutOf.length)
                .filter(arc -> !graph.isBetweenPacketSwitches(arc))
                .map(this::tail)
                .filter(graph::isPacketSwitch)
                .forEach(inside::set);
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
        this.cutCapacities = new double[leaving.size()];
        Arrays.fill(cutOf, NONE);
        for (int cut = 0; cut < cutCapacities.length; cut++) {
            for (int arc : leaving.get(cut)) {
                cutOf[arc] = cut;
                cutCapacities[cut] += graph.capacities()[arc];
            }
        }
    }

    /** The load over the capacity of the fullest cut, which the fullest link cannot be below. */
    double leastFullness(Loads loads) {
        double[] sent = new double[cutCapacities.length];
        double[] received = new double[sent.length];
        double[] bound = {0};
        loads.forEach((arc, load) -> {
            if (arc >= cutOf.length) {
                return;
            }
            if (!graph.isBetweenPacketSwitches(arc)) {
                bound[0] = Math.max(bound[0], load / graph.capacities()[arc]);
            }
            if (cutOf[arc] != NONE) {
                sent[cutOf[arc]] += load;
            }
            if (cutOf[arc ^ 1] != NONE) {
                received[cutOf[arc ^ 1]] += load;
            }
        });
        for (int cut = 0; cut < sent.length; cut++) {
            if (cutCapacities[cut] > 0) {
                bound[0] = Math.max(bound[0], Math.max(sent[cut], received[cut]) / cutCapacities[cut]);
            }
        }
        return bound[0];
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
