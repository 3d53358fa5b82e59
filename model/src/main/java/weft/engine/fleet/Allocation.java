package weft.engine.fleet;

import java.util.Arrays;
import java.util.BitSet;
import java.util.stream.IntStream;
import weft.engine.flow.Gpus;

/** The GPUs of one job, in the order of its ranks. They are held as ranges, since a run keeps those of every job. */
public final class Allocation {
    /** The first GPU of each range, and the one after its last. */
    private final int[] bounds;

    Allocation(int[] gpus) {
        int[] all = new int[2 * gpus.length];
        int used = 0;
        for (int gpu : gpus) {
            if (used == 0 || all[used - 1] != gpu) {
                all[used] = gpu;
                used += 2;
            }
            all[used - 1] = gpu + 1;
        }
        this.bounds = Arrays.copyOf(all, used);
    }

    interface RangeVisitor {
        void visit(int first, int end);
    }

    void forEachRange(RangeVisitor visitor) {
        for (int bound = 0; bound < bounds.length; bound += 2) {
            visitor.visit(bounds[bound], bounds[bound + 1]);
        }
    }

    public IntStream gpus() {
        return IntStream.range(0, bounds.length / 2)
                .flatMap(range -> IntStream.range(bounds[2 * range], bounds[2 * range + 1]));
    }

    /** Whether it has any of the GPUs from {@code first} up to {@code end}. */
    boolean meets(int first, int end) {
        for (int bound = 0; bound < bounds.length; bound += 2) {
            if (bounds[bound] < end && first < bounds[bound + 1]) {
                return true;
            }
        }
        return false;
    }

    void mark(BitSet gpus, boolean value) {
        forEachRange((first, end) -> gpus.set(first, end, value));
    }

    /** Sets all the GPUs of the nodes that it has any of. */
    void markNodes(BitSet set, Gpus gpus) {
        forEachRange((first, end) -> set.set(gpus.firstIn(gpus.nodeOf(first)), gpus.endOf(gpus.nodeOf(end - 1))));
    }
}
