package weft.engine.flow;

/**
 * Flows that run at once, each with a share of the collective's size.
 *
 * @param allPairs where it is above 0, every rank also sends this share to every other
 * @param stepsWithin how many hops within a domain follow one another; likewise {@code stepsAcross}
 * @param repeats how often it runs
 */
public record Phase(
        Flows flows, double allPairs, int stepsWithin, int stepsAcross, Within within, Across across, int repeats) {
    /** How data moves within a domain. Each way has an efficiency of its own. */
    public enum Within {
        PLAIN,
        /** The switches add up or copy. */
        IN_SWITCH,
        /** Along the chain of an inner node of a tree, whose GPUs also serve several peers across the network. */
        CHAIN
    }

    /** How the steps between domains add to the transfer. */
    public enum Across {
        /** They wait for it. */
        IN_TURN,
        /** Once the data is large enough to keep the links busy, the steps hide behind it. */
        RING,
        /** Each chunk climbs the whole tree, so small chunks pay for many steps and large ones are slow to fill it. */
        TREE,
        /** They wait for it, and gathering the chunks of many ranks into one message slows the NIC. */
        AGGREGATED;

        /** NCCL's own figure for its aggregated trees. */
        private static final double AGGREGATED_EFFICIENCY = 0.75;

        /** The seconds that {@code steps} add to a {@code transfer}. */
        public double added(double steps, double transfer) {
            return switch (this) {
                case IN_TURN, AGGREGATED -> steps;
                case RING -> Math.sqrt(steps * steps + transfer * transfer) - transfer;
                case TREE -> steps + 2 * Math.sqrt(steps * transfer);
            };
        }

        double efficiency() {
            return this == AGGREGATED ? AGGREGATED_EFFICIENCY : 1;
        }
    }

    Phase(Flows flows, int stepsWithin, int stepsAcross) {
        this(flows, 0, stepsWithin, stepsAcross, Within.PLAIN, Across.IN_TURN, 1);
    }

    Phase withoutFlows() {
        return new Phase(new Flows(), allPairs, stepsWithin, stepsAcross, within, across, repeats);
    }
}
