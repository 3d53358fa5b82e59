package weft.engine.parallelism;

import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import weft.engine.flow.Domains;
import weft.engine.flow.Gpus;
import weft.engine.groups.Grouping;

/** The GPUs that are in whole TP groups of one size, domain by domain, and which of them a layout takes. */
final class RankPlacement {
    private final List<int[]> domains;

    RankPlacement(Grouping grouping, int tp, Gpus gpus, Domains scaleUp) {
        int[] inGroups = gpus.nodes()
                .boxed()
                .sorted(Comparator.comparingInt(grouping::groupOf))
                .flatMapToInt(
                        node -> IntStream.range(gpus.firstIn(node), gpus.firstIn(node) + grouping.usableGpus(node)))
                .toArray();
        Map<Integer, IntStream.Builder> members = new LinkedHashMap<>();
        for (int first = 0; first < inGroups.length; first += tp) {
            Arrays.stream(inGroups, first, first + tp)
                    .forEach(members.computeIfAbsent(scaleUp.of(inGroups[first]), domain -> IntStream.builder()));
        }
        this.domains = members.values().stream()
                .map(domain -> domain.build().toArray())
                .toList();
    }

    /**
     * The largest block of neighbouring ranks that need not be split between domains. A scheduler leaves 8 of a rack's
     * 72 GPUs idle before it lets an expert group of 64 span two racks.
     */
    int blockFor(RankLayout layout) {
        return IntStream.of(layout.cp() * layout.dp(), layout.replicaStep(), layout.cp())
                .map(groups -> groups * layout.tp())
                .filter(block -> domains.stream()
                                .mapToInt(domain -> domain.length / block * block)
                                .sum()
                        >= layout.gpus())
                .max()
                .orElse(layout.tp());
    }

    /** The GPU of each rank. */
    int[] gpusFor(RankLayout layout) {
        int block = blockFor(layout);
        return domains.stream()
                .flatMapToInt(domain -> Arrays.stream(domain, 0, domain.length / block * block))
                .limit(layout.gpus())
                .toArray();
    }
}
