package weft.engine.fleet;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.commons.math3.random.RandomAdaptor;
import org.apache.commons.math3.random.RandomGenerator;
import weft.engine.flow.Gpus;
import weft.engine.groups.FreeGroups;
import weft.engine.groups.ScaleUpRegions;

/**
 * Chooses a job's GPUs. Whether a job fits depends only on which are free, and never on the packing or on chance. Not
 * thread-safe.
 */
public final class Allocator {
    private final ScaleUpRegions regions;
    private final FreeGroups freeGroups;
    private final Neighbourhoods near;
    private final Gpus gpus;
    private final Packing packing;
    private final RandomGenerator random;
    private final int smallestNode;
    private final int largestNode;

    /** By their size, the groups that there would be with no job running. */
    private final Map<Integer, List<Block>> groupsWhenIdle = new HashMap<>();

    private final BitSet down = new BitSet();

    /** For {@link #gather} to count in, by one more than the number of a domain, a leaf or a pod. It is all 0 between its calls. */
    private final int[] room;

    /** Nodes that a job takes together, and how many of their GPUs it can use. */
    private record Block(int[] nodes, int gpus) {
        int first() {
            return nodes[0];
        }
    }

    public Allocator(ScaleUpRegions regions, Neighbourhoods near, Packing packing, RandomGenerator random) {
        this.regions = regions;
        this.freeGroups = new FreeGroups(regions);
        this.near = near;
        this.gpus = near.gpus();
        this.packing = packing;
        this.random = random;
        this.room = new int[near.elements() + 1];
        IntSummaryStatistics sizes = gpus.nodes().map(gpus::countIn).summaryStatistics();
        this.smallestNode = sizes.getMin();
        this.largestNode = sizes.getMax();
    }

    /** Counts the GPUs that could be in groups of some size, as more are freed. It is far quicker than to place a job. */
    final class Room {
        private final int group;
        private final int[] inRegion = new int[regions.size()];
        private int free;

        private Room(int group) {
            this.group = group;
        }

        void add(Allocation allocation) {
            allocation.forEachRange(this::add);
        }

        /** Whether the job fits is not certain, but it never does otherwise. */
        boolean mayHold(int count) {
            return free >= count
                    && (count <= largestNode
                            || group <= largestNode
                            || Arrays.stream(inRegion)
                                            .map(held -> held - held % group)
                                            .sum()
                                    >= count - count % group);
        }

        private void add(int first, int end) {
            free += end - first;
            for (int gpu = first; gpu < end && group > largestNode; gpu = gpus.endOf(gpus.nodeOf(gpu))) {
                int node = gpus.nodeOf(gpu);
                inRegion[regions.regionOf(node)] += Math.min(end, gpus.endOf(node)) - gpu;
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
        if (leavesNoneOver(count, group)) {
            return placeTogether(free, count, group);
        }
        int over = count % group;
        // What is over from the groups may go anywhere.
        return placeTogether(free, count - over, group).flatMap(groups -> {
            BitSet left = (BitSet) free.clone();
            groups.mark(left, false);
            return placeTogether(left, over, 1)
                    .map(rest -> new Allocation(
                            IntStream.concat(groups.gpus(), rest.gpus()).toArray()));
        });
    }

    /** It is quicker than to place the job, since nothing is chosen. */
    boolean fits(BitSet free, int count, int group) {
        return leavesNoneOver(count, group)
                ? gpusIn(blocksFor(free, count, group)) >= count
                : place(free, count, group).isPresent();
    }

    private boolean leavesNoneOver(int count, int group) {
        return count % group == 0 || group <= largestNode;
    }

    private List<Block> blocksFor(BitSet free, int count, int group) {
        List<Block> blocks = count <= largestNode ? nodesWithRoom(free, count) : List.of();
        if (!blocks.isEmpty() || count <= smallestNode) {
            return blocks;
        }
        List<Block> nodes = wholeNodes(free, Math.min(group, largestNode));
        return group > largestNode && gpusIn(nodes) >= count ? groups(nodes, count, group) : nodes;
    }

    private Optional<Allocation> placeTogether(BitSet free, int count, int group) {
        List<Block> blocks = blocksFor(free, count, group);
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

    /** Wiring that one busy node would break, as a torus's, keeps the groups that it has when idle. */
    private List<Block> groups(List<Block> nodes, int count, int group) {
        int[] free = nodes.stream().mapToInt(Block::first).toArray();
        List<Block> around = groupsOf(free, group);
        if (gpusIn(around) >= count) {
            return around;
        }
        BitSet isFree = new BitSet();
        Arrays.stream(free).forEach(isFree::set);
        return groupsWhenIdle
                .computeIfAbsent(
                        group,
                        size -> groupsOf(
                                gpus.nodes().filter(node -> !down.get(node)).toArray(), size))
                .stream()
                .filter(block -> isFree.get(block.first())
                        && Arrays.stream(block.nodes()).allMatch(isFree::get))
                .toList();
    }

    /** Two groups never share a node, so one that does not fill its last node leaves the rest of it. */
    private List<Block> groupsOf(int[] nodes, int group) {
        return freeGroups.among(nodes, (group + largestNode - 1) / largestNode * largestNode).stream()
                .map(its -> new Block(
                        its,
                        Math.min(group, Arrays.stream(its).map(gpus::countIn).sum())))
                .toList();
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
            case TOPOLOGY -> tightest(blocks, count);
        };
        return chosen.size() == 1
                ? chosen
                : chosen.stream()
                        .sorted(Comparator.comparingInt(block -> gpus.firstIn(block.first())))
                        .toList();
    }

    private List<Block> tightest(List<Block> blocks, int count) {
        List<Block> best = List.of();
        for (List<int[]> levels : near.hierarchies()) {
            List<Block> gathered = gather(blocks, count, levels);
            if (best.isEmpty() || Neighbourhoods.Spread.TIGHTEST.compare(spreadOf(gathered), spreadOf(best)) < 0) {
                best = gathered;
            }
            if (best.size() == 1 && best.get(0).nodes().length == 1) {
                break;
            }
        }
        return best;
    }

    /** At each level it takes the roomiest parts whole, and the rest from the smallest part that holds it. */
    private List<Block> gather(List<Block> blocks, int count, List<int[]> levels) {
        if (levels.isEmpty() || blocks.size() == 1) {
            return firstOf(blocks, count);
        }
        int[] partOf = levels.get(0);
        List<Integer> parts = new ArrayList<>();
        for (Block block : blocks) {
            int part = partOf[block.first()] + 1;
            if (room[part] == 0 && block.gpus() > 0) {
                parts.add(part);
            }
            room[part] += block.gpus();
        }
        parts.sort((one, other) -> room[other] - room[one]);
        int left = count;
        int next = 0;
        for (; room[parts.get(next)] < left; next++) {
            left -= room[parts.get(next)];
        }
        int last = parts.get(next);
        for (int part : parts.subList(next, parts.size())) {
            last = room[part] >= left && room[part] < room[last] ? part : last;
        }
        // From here on, only the parts that are taken whole have room.
        parts.subList(next, parts.size()).forEach(part -> room[part] = 0);
        List<Block> taken = new ArrayList<>();
        List<Block> ofLast = new ArrayList<>();
        for (Block block : blocks) {
            int part = partOf[block.first()] + 1;
            if (part == last) {
                ofLast.add(block);
            } else if (room[part] > 0) {
                taken.add(block);
            }
        }
        parts.forEach(part -> room[part] = 0);
        taken.addAll(gather(ofLast, left, levels.subList(1, levels.size())));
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
