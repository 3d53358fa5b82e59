package weft.engine.flow;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.math3.util.ArithmeticUtils;

/**
 * The circuits that one phase's routes ask for, and so how many settings it needs. Routes pass a circuit switch as if any
 * input reached any output. A leaf with c cables to circuit switches and k peers beyond them can then give each peer
 * ⌊c / k⌋ circuits in one setting or, in r settings, ⌊r · c / k⌋ of r · c.
 */
final class CircuitDemand {
    private final CapacityGraph capacity;
    private final boolean[] isSwitch;

    /** By leaf, its peers. */
    private final Map<Integer, Set<Integer>> sentTo = new HashMap<>();

    private final Map<Integer, Set<Integer>> heardFrom = new HashMap<>();
    private boolean isScaleOut;
    private int lastFrom = -1;
    private int lastTo = -1;

    /**
     * @param stretch how much longer the circuits take, for not dividing evenly among the peers or for carrying traffic twice
     * @param least the share of a leaf's cables that gives each peer one
     */
    record Rounds(int count, double stretch, double least) {}

    CircuitDemand(CapacityGraph capacity) {
        this.capacity = capacity;
        this.isSwitch = capacity.circuitSwitches();
    }

    boolean isSwitch(int vertex) {
        return isSwitch[vertex];
    }

    /** Whether a resource is a link to a circuit switch. */
    boolean isCircuit(int resource) {
        int link = capacity.linkOf(resource);
        return link >= 0
                && (isSwitch[capacity.fabric().endA(link)]
                        || isSwitch[capacity.fabric().endB(link)]);
    }

    /** Traffic for a node crosses {@code arc}, into a circuit switch. */
    void note(NetworkGraph graph, int arc, ShortestPaths paths, int destinationNode) {
        int from = graph.tail(arc);
        int circuitSwitch = graph.head(arc);
        int entry = graph.firstArc[circuitSwitch];
        int to = entry == paths.nextEnd(circuitSwitch) ? destinationNode : graph.head(paths.nextArc(entry));
        // A leaf's many circuits to one peer come one after another.
        if (from == lastFrom && to == lastTo) {
            return;
        }
        isScaleOut |= capacity.isScaleOut(arc);
        lastFrom = from;
        lastTo = to;
        if (sentTo.computeIfAbsent(from, key -> new HashSet<>()).add(to)) {
            heardFrom.computeIfAbsent(to, key -> new HashSet<>()).add(from);
        }
    }

    /** The ways to serve it that may be quickest: the fewest settings that reach every peer, and enough to waste no circuit. On scale-out there is also one setting, in which other leaves relay what has no circuit. */
    List<Rounds> rounds() {
        List<int[]> cablesAndPeers = Stream.of(sentTo, heardFrom)
                .flatMap(peers -> peers.entrySet().stream())
                .map(leaf -> new int[] {
                    capacity.cablesToCircuits(leaf.getKey()), leaf.getValue().size()
                })
                .filter(leaf -> leaf[0] > 0)
                .toList();
        int fewest = cablesAndPeers.stream()
                .mapToInt(leaf -> (leaf[1] + leaf[0] - 1) / leaf[0])
                .max()
                .orElse(1);
        int even = cablesAndPeers.stream()
                .mapToInt(leaf -> leaf[1] / ArithmeticUtils.gcd(leaf[0], leaf[1]))
                .max()
                .orElse(1);
        double least = Math.min(
                1,
                cablesAndPeers.stream()
                        .mapToDouble(leaf -> (double) leaf[1] / leaf[0])
                        .max()
                        .orElse(0));
        Stream<Rounds> direct = IntStream.of(fewest, even)
                .distinct()
                .mapToObj(count -> new Rounds(
                        count,
                        cablesAndPeers.stream()
                                .mapToDouble(leaf ->
                                        (double) count * leaf[0] / (count * leaf[0] - count * leaf[0] % leaf[1]))
                                .max()
                                .orElse(1),
                        least));
        // A share of the peers has circuits, and what goes to the others crosses two.
        double relaying = 2
                - cablesAndPeers.stream()
                        .mapToDouble(leaf -> (double) leaf[0] / leaf[1])
                        .min()
                        .orElse(1);
        return Stream.concat(direct, Stream.of(new Rounds(1, relaying, least)).filter(any -> isScaleOut && fewest > 1))
                .toList();
    }
}
