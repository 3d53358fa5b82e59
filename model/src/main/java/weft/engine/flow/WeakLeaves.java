package weft.engine.flow;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import weft.fabric.Fabric;

/**
 * Scale-out leaves that keep under half as much of their uplinks as the best leaf does. Their GPUs may do better through
 * another rail or plane, as they would if those uplinks had failed too.
 */
final class WeakLeaves {
    private WeakLeaves() {}

    /** With the last uplinks of such leaves shut, if there are any. */
    static Optional<CapacityGraph> shutIn(CapacityGraph graph) {
        if (!graph.adapts() || graph.failures().isEmpty()) {
            return Optional.empty();
        }
        Fabric fabric = graph.fabric();
        List<int[]> uplinks = IntStream.range(0, fabric.elements().size())
                .filter(element -> graph.isPacketSwitch(element) && linksAt(graph, element, false).length > 0)
                .mapToObj(leaf -> linksAt(graph, leaf, true))
                .filter(links -> links.length > 0)
                .toList();
        double best = uplinks.stream()
                .mapToDouble(links -> workingShare(graph, links))
                .max()
                .orElse(0);
        int[] shut = uplinks.stream()
                .filter(links -> workingShare(graph, links) < best / 2)
                .flatMapToInt(Arrays::stream)
                .filter(graph.failures()::isOpen)
                .toArray();
        return shut.length == 0 ? Optional.empty() : Optional.of(graph.without(shut));
    }

    private static int[] linksAt(CapacityGraph graph, int element, boolean toSwitches) {
        return Arrays.stream(graph.fabric().linksAt(element))
                .filter(link -> graph.isScaleOut(2 * link) && graph.fabric().isBetweenSwitches(link) == toSwitches)
                .toArray();
    }

    private static double workingShare(CapacityGraph graph, int[] links) {
        return Arrays.stream(links)
                        .mapToDouble(link -> graph.capacities()[2 * link])
                        .sum()
                / Arrays.stream(links)
                        .mapToDouble(link -> graph.drawnCapacity(2 * link))
                        .sum();
    }
}
