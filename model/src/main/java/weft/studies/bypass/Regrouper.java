package weft.studies.bypass;

import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import weft.core.text.BadInputException;
import weft.core.text.Words;
import weft.core.units.Unit;
import weft.engine.groups.Grouping;
import weft.engine.groups.ScaleUpRegions;
import weft.fabric.Fabric;
import weft.fabric.FailureState;
import weft.fabric.TargetNames;

/** One group of a ring, and the groups that take its place after one fault and after two. Thread-safe. */
final class Regrouper {
    private final ScaleUpRegions regions;
    private final FailureState failures;
    private final int tp;
    private final int[] ring;
    private final int[] intact;
    private final int victim;
    private final int[] afterFirst;
    private final Map<Integer, Optional<int[]>> afterSecond = new ConcurrentHashMap<>();

    /** {@code node} fails on top of {@code failures}. Unless it {@code isChosen}, the middle of the group that is nearest to it does. */
    private Regrouper(ScaleUpRegions regions, FailureState failures, int tp, int node, boolean isChosen) {
        Fabric fabric = regions.fabric();
        this.regions = regions;
        this.failures = failures;
        this.tp = tp;
        this.ring = ringOf(fabric, node).orElseThrow().stream()
                .mapToInt(fabric::indexOf)
                .toArray();
        this.intact = nearest(new int[] {node})
                .filter(chain -> chain.length > 1)
                .orElseThrow(() -> BadInputException.misfit("A group of " + Unit.GPUS.format(tp)
                        + " makes no chain of two or more nodes on " + (failures.isEmpty() ? "" : "what works of ")
                        + "this ring, so there is nothing to change. Set tp between one node's GPUs and the ring's."));
        this.victim = isChosen ? node : intact[intact.length / 2];
        this.afterFirst = nearest(intact, victim)
                .orElseThrow(() -> BadInputException.misfit(
                        "Once " + fabric.element(victim).name() + " fails, this ring has no chain of "
                                + Words.count(intact.length, "node") + " left. Lower tp, or add nodes or hops."));
    }

    /** The node that fails is the last of {@code failed}, if that was in a group until then. Otherwise it is one more. */
    static Regrouper of(ScaleUpRegions regions, List<String> failed, int tp) {
        Fabric fabric = regions.fabric();
        TargetNames names = new TargetNames(fabric);
        int last = failed.size() - 1;
        int node = last < 0 ? -1 : names.find(failed.get(last)).orElse(-1);
        if (node >= 0 && node < fabric.elements().size() && ringOf(fabric, node).isPresent()) {
            FailureState before = names.failing(failed.subList(0, last));
            if (regions.form(before, tp).groupOf(node) != Grouping.NO_GROUP) {
                return new Regrouper(regions, before, tp, node, true);
            }
        }
        return new Regrouper(
                regions,
                names.failing(failed),
                tp,
                fabric.indexOf(fabric.rings().get(0).get(0)),
                false);
    }

    int victim() {
        return victim;
    }

    private static Optional<List<String>> ringOf(Fabric fabric, int node) {
        return fabric.rings().stream()
                .filter(ring -> ring.contains(fabric.element(node).id()))
                .findFirst();
    }

    int[] intact() {
        return intact;
    }

    int[] afterFirst() {
        return afterFirst;
    }

    Optional<int[]> afterSecond(int node) {
        return afterSecond.computeIfAbsent(node, second -> nearest(afterFirst, victim(), second));
    }

    /** Of the groups that form while {@code down} are down, the one that shares most nodes with {@code old}, in the order of its chain. */
    private Optional<int[]> nearest(int[] old, int... down) {
        Grouping grouping = regions.form(failures.and(Arrays.stream(down)), tp);
        Set<Integer> kept = Arrays.stream(old).boxed().collect(Collectors.toSet());
        Map<Integer, List<Integer>> groups = Arrays.stream(ring)
                .filter(node -> grouping.groupOf(node) != Grouping.NO_GROUP)
                .boxed()
                .collect(Collectors.groupingBy(grouping::groupOf, TreeMap::new, Collectors.toList()));
        return groups.values().stream()
                .max(Comparator.comparingLong(
                        group -> group.stream().filter(kept::contains).count()))
                .map(group -> inChainOrder(group, grouping));
    }

    /** A chain may run past the end of the ring's order, and then its two ends stand side by side in the list. */
    private static int[] inChainOrder(List<Integer> group, Grouping grouping) {
        if (!grouping.loopsBack(group.get(0)) || !grouping.loopsBack(group.get(group.size() - 1))) {
            IntStream.range(0, group.size())
                    .filter(i -> grouping.loopsBack(group.get(i)))
                    .findFirst()
                    .ifPresent(end -> Collections.rotate(group, -(end + 1)));
        }
        return group.stream().mapToInt(Integer::intValue).toArray();
    }
}
