package weft.engine.groups;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;
import weft.engine.graph.CountingSort;
import weft.fabric.Fabric;

/** The groups that some nodes make where every link works. A scheduler asks for them at every job, so it is quick. Immutable. */
public final class FreeGroups {
    private static final int NO_POOL = -1;

    private final ScaleUpRegions regions;

    /** By node. One that is in none goes by its region's own rule. */
    private final int[] poolOf;

    private final int pools;
    private final int[] ruled;

    public FreeGroups(ScaleUpRegions regions) {
        this.regions = regions;
        this.poolOf = new int[regions.fabric().elements().size()];
        Arrays.fill(poolOf, NO_POOL);
        List<Optional<List<int[]>>> byRegion =
                regions.regions().stream().map(Region::pools).toList();
        List<int[]> all = byRegion.stream()
                .flatMap(Optional::stream)
                .flatMap(List::stream)
                .toList();
        IntStream.range(0, all.size())
                .forEach(pool -> Arrays.stream(all.get(pool)).forEach(node -> poolOf[node] = pool));
        this.pools = all.size();
        this.ruled = IntStream.range(0, byRegion.size())
                .filter(region -> byRegion.get(region).isEmpty())
                .toArray();
    }

    /** The nodes of each group of {@code size} GPUs. Groups take the {@code free} nodes in the order given, and share none. */
    public List<int[]> among(int[] free, int size) {
        List<int[]> groups = new ArrayList<>();
        int[] order = CountingSort.order(free.length, place -> poolOf[free[place]] + 1, pools + 1);
        for (int first = 0, end = 0, gpus = 0; end < order.length; end++) {
            if (poolOf[free[order[end]]] != poolOf[free[order[first]]]) {
                first = end;
                gpus = 0;
            }
            gpus += regions.gpusOf(free[order[end]]);
            if (gpus >= size && poolOf[free[order[end]]] != NO_POOL) {
                groups.add(Arrays.stream(order, first, end + 1)
                        .map(place -> free[place])
                        .toArray());
                first = end + 1;
                gpus = 0;
            }
        }
        if (ruled.length > 0) {
            groups.addAll(byRules(free, size));
        }
        return groups;
    }

    /** To the rules for groups, a node that is not free is a failed one. */
    private List<int[]> byRules(int[] free, int size) {
        Fabric fabric = regions.fabric();
        BitSet isFree = new BitSet();
        int[] held = new int[regions.size()];
        for (int node : free) {
            isFree.set(node);
            held[regions.regionOf(node)] += regions.gpusOf(node);
        }
        FailureTracker others = FailureTracker.ofNodes(
                fabric,
                IntStream.range(0, poolOf.length).filter(node -> regions.gpusOf(node) > 0 && !isFree.get(node)));
        Grouping grouping = new Grouping(fabric, size);
        Arrays.stream(ruled)
                .filter(region -> held[region] >= size)
                .forEach(region -> regions.regions().get(region).form(others, size, grouping));
        Map<Integer, IntStream.Builder> members = new TreeMap<>();
        Arrays.stream(free)
                .filter(node -> grouping.groupOf(node) != Grouping.NO_GROUP)
                .forEach(node -> members.computeIfAbsent(grouping.groupOf(node), any -> IntStream.builder())
                        .add(node));
        return members.values().stream().map(its -> its.build().toArray()).toList();
    }
}
