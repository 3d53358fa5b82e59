package weft.engine.fleet;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IntSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.apache.commons.math3.random.RandomAdaptor;
import org.apache.commons.math3.random.RandomGenerator;
import weft.engine.flow.Gpus;
import weft.engine.groups.Grouping;
import weft.engine.groups.ScaleUpRegions;

/**
 * Chooses a job's GPUs. Whether a job fits depends only on which are free, and never on the packing or on chance. Not
 * thread-safe.
 */
public final class Allocator {
    private final ScaleUpRegions regions;
    private final Neighbourhoods near;
    private final Gpus gpus;
    private final Packing packing;
    private final RandomGenerator random;
    private final int smallestNode;
    private final int largestNode;

    /** By their size, the groups that there would be with no job running. */
    private final Map<Integer, List<Block>> groupsWhenIdle = new HashMap<>();

    private final BitSet down = new BitSet();

    /** Nodes that a job takes together, and how many of their GPUs it can use. */
    private record Block(int[] nodes, int gpus) {
        int first() {
            return nodes[0];
        }
    }

    private record Bucket(List<Block> blocks, int gpus) {}

    public Allocator(ScaleUpRegions regions, Neighbourhoods near, Packing packing, RandomGenerator random) {
        this.regions = regions;
        this.near = near;
        this.gpus = near.gpus();
        this.packing = packing;
        this.random = random;
        IntSummaryStatistics sizes = gpus.nodes().map(gpus::countIn).summaryStatistics();
        this.smallestNode = sizes.getMin();
        this.largestNode = sizes.getMax();
    }

    /** Counts the GPUs that could be in groups of some size, as more are freed. It is far quicker than to place a job. */
    final class Room {
        private final int group;
        private final int[] inRegion = new int[regions.size()];
        private int free;
        private int grouped;

        private Room(int group) {
            this.group = group;
        }

        void add(Allocation allocation) {
            allocation.forEachRange(this::add);
        }

        /** Whether the job fits is not certain, but it never does otherwise. */
        boolean mayHold(int count) {
            return free >= count && (count <= largestNode || group <= largestNode || grouped >= count - count % group);
        }

        private void add(int first, int end) {
            free += end - first;
            for (int gpu = first; gpu < end && group > largestNode; gpu = gpus.endOf(gpus.nodeOf(gpu))) {
                int node = gpus.nodeOf(gpu);
                int region = regions.regionOf(node);
                int before = inRegion[region];
                inRegion[region] += Math.min(end, gpus.endOf(node)) - gpu;
                grouped += (inRegion[region] / group - before / group) * group;
            }
        }
    }

    Room roomIn(BitSet free, int group) {
        Room room = new Room(group);
        for (int first = free.nextSetBit(0); first >= 0; first = free.nextSetBit(free.nextClearBit(first))) {
            room.add(first, free.nextClearBit(first));
        }
        return room;
    }

    /** Where it would go if no other job ran. */
    public Optional<Allocation> placeAlone(int count, int group) {
        BitSet all = new BitSet();
        all.set(0, gpus.count());
        down.stream().forEach(node -> all.clear(gpus.firstIn(node), gpus.endOf(node)));
        return place(all, count, group);
    }

    public void setDown(int node, boolean isDown) {
        down.set(node, isDown);
        groupsWhenIdle.clear();
    }

    Neighbourhoods near() {
        return near;
    }

    boolean isDown(int node) {
        return down.get(node);
    }

    /** {@code count} of the {@code free} GPUs, of which scale-up links must join each {@code group} neighbours. */
    Optional<Allocation> place(BitSet free, int count, int group) {
        int over = count % group;
        if (over == 0 || group <= largestNode) {
            return placeTogether(free, count, group);
        }
        // What is over from the groups may go anywhere.
        return placeTogether(free, count - over, group).flatMap(groups -> {
            BitSet left = (BitSet) free.clone();
            groups.mark(left, false);
            return placeTogether(left, over, 1)
                    .map(rest -> new Allocation(
                            IntStream.concat(groups.gpus(), rest.gpus()).toArray()));
        });
    }

    private Optional<Allocation> placeTogether(BitSet free, int count, int group) {
        List<Block> blocks = count <= largestNode ? nodesWithRoom(free, count) : List.of();
        if (blocks.isEmpty() && count > smallestNode) {
            blocks = wholeNodes(free, Math.min(group, largestNode));
            if (group > largestNode && gpusIn(blocks) >= count) {
                blocks = groups(blocks, count, group);
            }
        }
        if (gpusIn(blocks) < count) {
            return Optional.empty();
        }
        int[] ranks = new int[count];
        int placed = 0;
        for (Block block : choose(blocks, count)) {
            int end = Math.min(count, placed + block.gpus());
            for (int node : block.nodes()) {
                for (int gpu = gpus.firstIn(node); gpu < gpus.endOf(node) && placed < end; gpu++) {
                    if (free.get(gpu)) {
                        ranks[placed++] = gpu;
                    }
                }
            }
        }
        return Optional.of(new Allocation(ranks));
    }

    /** By topology, only the fullest, so that small jobs leave whole nodes to the large. */
    private List<Block> nodesWithRoom(BitSet free, int count) {
        List<Block> nodes = new ArrayList<>();
        int least = Integer.MAX_VALUE;
        for (int gpu = free.nextSetBit(0); gpu >= 0; gpu = free.nextSetBit(gpus.endOf(gpus.nodeOf(gpu)))) {
            int node = gpus.nodeOf(gpu);
            int room = freeIn(free, node);
            if (room >= count && packing == Packing.TOPOLOGY && room < least) {
                least = room;
                nodes.clear();
            }
            if (room >= count && room <= least) {
                nodes.add(new Block(new int[] {node}, room));
            }
        }
        return nodes;
    }

    private List<Block> wholeNodes(BitSet free, int group) {
        List<Block> nodes = new ArrayList<>();
        for (int gpu = free.nextSetBit(0); gpu >= 0; gpu = free.nextSetBit(gpus.endOf(gpus.nodeOf(gpu)))) {
            int node = gpus.nodeOf(gpu);
            if (freeIn(free, node) == gpus.countIn(node)) {
                nodes.add(new Block(new int[] {node}, gpus.countIn(node) / group * group));
            }
        }
        return nodes;
    }

    /** To the rules for groups, a busy node is a failed one. Wiring that one fault would break, as a torus's, keeps the groups that it has when idle. */
    private List<Block> groups(List<Block> nodes, int count, int group) {
        BitSet free = new BitSet();
        nodes.forEach(node -> free.set(node.first()));
        if (regions.mostFrom(free, group) < count) {
            return List.of();
        }
        List<Block> around = groupsOf(free, group);
        return gpusIn(around) >= count
                ? around
                : groupsWhenIdle.computeIfAbsent(group, size -> groupsOf(nodesUp(), size)).stream()
                        .filter(block -> Arrays.stream(block.nodes()).allMatch(free::get))
                        .toList();
    }

    /** Two groups never share a node, so one that does not fill its last node leaves the rest of it. */
    private List<Block> groupsOf(BitSet nodes, int group) {
        Grouping grouping = regions.formFrom(nodes, (group + largestNode - 1) / largestNode * largestNode);
        Map<Integer, IntStream.Builder> members = new TreeMap<>();
        gpus.nodes()
                .filter(node -> grouping.groupOf(node) != Grouping.NO_GROUP)
                .forEach(node -> members.computeIfAbsent(grouping.groupOf(node), any -> IntStream.builder())
                        .add(node));
        return members.values().stream()
                .map(its -> its.build().toArray())
                .map(its -> new Block(
                        its,
                        Math.min(group, Arrays.stream(its).map(gpus::countIn).sum())))
                .toList();
    }

    private BitSet nodesUp() {
        BitSet up = new BitSet();
        gpus.nodes().forEach(up::set);
        up.andNot(down);
        return up;
    }

    /** In the order of their nodes, which is that of the ranks. */
    private List<Block> choose(List<Block> blocks, int count) {
        List<Block> chosen = switch (packing) {
            case FIRST_FIT -> firstOf(blocks, count);
            case RANDOM -> {
                List<Block> shuffled = new ArrayList<>(blocks);
                Collections.shuffle(shuffled, new RandomAdaptor(random));
                yield firstOf(shuffled, count);
            }
            case TOPOLOGY ->
                near.hierarchies().stream()
                        .map(levels -> gather(blocks, count, levels))
                        .min(Comparator.comparing(this::spreadOf, Neighbourhoods.Spread.TIGHTEST))
                        .orElseThrow();
        };
        return chosen.stream()
                .sorted(Comparator.comparingInt(block -> gpus.firstIn(block.first())))
                .toList();
    }

    /** At each level it takes the roomiest parts whole, and the rest from the smallest part that holds it. */
    private static List<Block> gather(List<Block> blocks, int count, List<int[]> levels) {
        if (levels.isEmpty() || blocks.size() == 1) {
            return firstOf(blocks, count);
        }
        Map<Integer, List<Block>> parts = new LinkedHashMap<>();
        blocks.forEach(block -> parts.computeIfAbsent(levels.get(0)[block.first()], any -> new ArrayList<>())
                .add(block));
        List<Bucket> buckets = parts.values().stream()
                .map(part -> new Bucket(part, gpusIn(part)))
                .sorted(Comparator.comparingInt(Bucket::gpus).reversed())
                .toList();
        List<Block> taken = new ArrayList<>();
        int left = count;
        int next = 0;
        for (; buckets.get(next).gpus() < left; next++) {
            taken.addAll(buckets.get(next).blocks());
            left -= buckets.get(next).gpus();
        }
        Bucket last = buckets.get(next);
        for (Bucket bucket : buckets.subList(next, buckets.size())) {
            last = bucket.gpus() >= left && bucket.gpus() < last.gpus() ? bucket : last;
        }
        taken.addAll(gather(last.blocks(), left, levels.subList(1, levels.size())));
        return taken;
    }

    private static List<Block> firstOf(List<Block> blocks, int count) {
        int end = 0;
        for (int taken = 0; taken < count; end++) {
            taken += blocks.get(end).gpus();
        }
        return blocks.subList(0, end);
    }

    private Neighbourhoods.Spread spreadOf(List<Block> blocks) {
        return near.spreadOf(blocks.stream().flatMapToInt(block -> Arrays.stream(block.nodes())));
    }

    private static int gpusIn(List<Block> blocks) {
        int sum = 0;
        for (Block block : blocks) {
            sum += block.gpus();
        }
        return sum;
    }

    private int freeIn(BitSet free, int node) {
        int count = 0;
        for (int gpu = gpus.firstIn(node), end = gpus.endOf(node); gpu < end; gpu++) {
            count += free.get(gpu) ? 1 : 0;
        }
        return count;
    }
}
