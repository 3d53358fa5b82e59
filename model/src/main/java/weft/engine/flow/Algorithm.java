package weft.engine.flow;

import java.util.List;

/** How a pattern is made of flows. */
public enum Algorithm {
    /** The quickest that the fabric and the {@link Library} allow. */
    AUTO,
    /** One ring through all ranks for each channel. */
    RING,
    /** Within each domain first, and then across domains on each rail. */
    HIERARCHY,
    /** NCCL's two binary trees across domains, on each channel, overlapped with the work within them. */
    TREE,
    /** The switches add up. */
    IN_SWITCH,
    /** NCCL's parallel aggregated trees, for one rank in each domain. Half the data goes one rank on, a quarter two, and so on. */
    PAT,
    /** Every flow at once. */
    DIRECT,
    /** In round k each rank swaps half its data with the one whose number differs in bit k. */
    BINARY_EXCHANGE;

    static List<Algorithm> of(TrafficPattern pattern) {
        return switch (pattern) {
            case ALL_REDUCE -> List.of(RING, HIERARCHY, TREE, IN_SWITCH);
            case ALL_GATHER, REDUCE_SCATTER -> List.of(RING, HIERARCHY, IN_SWITCH, PAT);
            case ALL_TO_ALL -> List.of(DIRECT, BINARY_EXCHANGE);
            case PERMUTATION, INCAST -> List.of(DIRECT);
        };
    }
}
