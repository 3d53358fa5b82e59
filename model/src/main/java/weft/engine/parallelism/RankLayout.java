package weft.engine.parallelism;

import java.util.ArrayList;
import java.util.List;
import org.apache.commons.math3.util.ArithmeticUtils;

/**
 * How ranks make groups, in Megatron's order: TP groups are neighbours, then context, data and pipeline. Each expert is
 * split among {@code expertTp} neighbours, and the experts are dealt out over {@code ep} such sets. So where
 * {@code expertTp} is less than {@code tp}, an expert group spans the ranks of a TP group.
 */
public record RankLayout(int tp, int cp, int ep, int dp, int pp, int expertTp) {
    /** With experts split as the other weights are. */
    public RankLayout(int tp, int cp, int ep, int dp, int pp) {
        this(tp, cp, ep, dp, pp, tp);
    }

    public long gpus() {
        return (long) tp * cp * dp * pp;
    }

    /** The neighbouring GPUs that between them hold every expert once. */
    public int expertGpus() {
        return ep * expertTp;
    }

    /** The fewest replicas that hold whole expert groups. */
    public int replicaStep() {
        return expertGpus() / ArithmeticUtils.gcd(expertGpus(), tp);
    }

    public RankLayout withReplicas(int replicas) {
        return new RankLayout(tp, cp, ep, replicas, pp, expertTp);
    }

    public int size(ParallelAxis axis) {
        return switch (axis) {
            case TENSOR -> tp;
            case CONTEXT -> cp;
            case EXPERT -> ep;
            case PIPELINE -> pp;
            case DATA -> cp * dp;
            case EXPERT_DATA -> ep == 1 ? 1 : tp * cp * dp / expertGpus();
        };
    }

    /** From one rank of a group to the next. */
    public int stride(ParallelAxis axis) {
        return switch (axis) {
            case TENSOR -> 1;
            case CONTEXT, DATA -> tp;
            case EXPERT -> expertTp;
            case EXPERT_DATA -> expertGpus();
            case PIPELINE -> tp * cp * dp;
        };
    }

    /** Those whose groups have more than one rank. */
    public List<ParallelAxis> axes() {
        return ParallelAxis.ALL.stream().filter(axis -> size(axis) > 1).toList();
    }

    /** With as many replicas as {@code usable} GPUs hold, and no more than now. That may be none. */
    RankLayout within(int usable) {
        return gpus() <= usable ? this : withReplicas(usable / (tp * cp * pp) / replicaStep() * replicaStep());
    }

    /** The GPUs of each group, given the GPU of each rank. */
    List<int[]> groups(ParallelAxis axis, int[] gpuOfRank) {
        int stride = stride(axis);
        int size = size(axis);
        List<int[]> groups = new ArrayList<>();
        for (int block = 0; block + stride * size <= gpuOfRank.length; block += stride * size) {
            for (int first = block; first < block + stride; first++) {
                int[] group = new int[size];
                for (int member = 0; member < size; member++) {
                    group[member] = gpuOfRank[first + member * stride];
                }
                groups.add(group);
            }
        }
        return groups;
    }
}
