package weft.engine.flow;

import java.util.List;
import java.util.OptionalInt;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import weft.engine.flow.Phase.Across;
import weft.engine.flow.Phase.Within;

/**
 * A pattern as phases of flows between ranks. It knows no fabric: only which ranks share a domain. The steps of a ring or a
 * tree are pipelined, so they make one phase whose flows carry all the steps' data.
 *
 * @param domains the ranks of each domain, in order
 * @param isMesh whether the ranks of a domain have a link for each pair, and so do best to use them all at once
 * @param reducesInDomain whether a domain's switches can add up
 * @param channels how many of a domain's NICs NCCL's rings and trees use, or nothing if all can be used
 */
public record Collective(
        TrafficPattern pattern, List<int[]> domains, boolean isMesh, boolean reducesInDomain, OptionalInt channels) {
    /** That are listed one by one. */
    public static final int MOST_FLOWS = 1 << 20;
    /** Reduction in a switch was measured among eight GPUs, where it took as long as this many steps. */
    private static final int IN_SWITCH_STEPS = 14;
    /** NCCL has no more channels than this before it doubles them, and no more GPUs that pull from a reducing switch. */
    static final int MOST_CHANNELS = 32;
    /** NCCL reckons that each rank adds 2.8 µs to its aggregated trees, which is a third of a step across. */
    private static final int AGGREGATED_RANKS_IN_A_STEP = 3;
    /** NCCL has up to 32 sends under way. */
    private static final int PEERS_IN_A_STEP = 32;

    /** For ranks that have no domain in common. */
    public static Collective among(TrafficPattern pattern, int ranks) {
        return new Collective(
                pattern,
                IntStream.range(0, ranks).mapToObj(rank -> new int[] {rank}).toList(),
                false,
                false,
                OptionalInt.empty());
    }

    /** Each rank to the one that is {@code shift} further on. */
    public static Flows shifted(int ranks, int shift, double amount) {
        Flows flows = new Flows();
        IntStream.range(0, ranks).forEach(rank -> flows.add(rank, (rank + shift) % ranks, amount));
        return flows;
    }

    /** Every other rank to the first. */
    public static Flows incast(int ranks, double amount) {
        Flows flows = new Flows();
        IntStream.range(1, ranks).forEach(rank -> flows.add(rank, 0, amount));
        return flows;
    }

    /** One ring through ranks that have no domain in common. */
    public static Phase ring(TrafficPattern pattern, int ranks) {
        return among(pattern, ranks).rings();
    }

    /** Shift by shift, so that no rank is everyone's first. */
    public static Flows allPairs(int ranks, double amount) {
        Flows flows = new Flows();
        for (int shift = 1; shift < ranks; shift++) {
            for (int rank = 0; rank < ranks; rank++) {
                flows.add(rank, (rank + shift) % ranks, amount);
            }
        }
        return flows;
    }

    public int ranks() {
        return domains.stream().mapToInt(domain -> domain.length).sum();
    }

    public List<Phase> phases(Algorithm algorithm) {
        int ranks = ranks();
        return switch (algorithm) {
            case RING -> List.of(rings());
            case HIERARCHY -> hierarchy();
            case TREE -> List.of(trees());
            case IN_SWITCH -> List.of(inSwitch());
            case PAT -> List.of(aggregatedTrees());
            case BINARY_EXCHANGE ->
                IntStream.iterate(1, bit -> bit < ranks, bit -> 2 * bit)
                        .mapToObj(this::exchange)
                        .toList();
            case DIRECT, AUTO -> List.of(direct());
        };
    }

    /** Each ring leaves a domain by the rail on which it enters the next, and each has a rail of its own. */
    private Phase rings() {
        int rings = channelsInUse();
        double each = pattern.busFactor(ranks()) / rings;
        Flows flows = new Flows();
        for (int index = 0; index < domains.size(); index++) {
            int[] domain = domains.get(index);
            int[] next = domains.get((index + 1) % domains.size());
            int[] ringsLeaving = new int[domain.length];
            for (int ring = 0; ring < rings && domains.size() > 1; ring++) {
                int exit = ring % domain.length;
                ringsLeaving[exit]++;
                flows.add(domain[exit], next[ring % next.length], each);
            }
            addWithin(domain, place -> each * (rings - ringsLeaving[place]), flows);
        }
        int across = domains.size() == 1 ? 0 : pattern.ringSteps(domains.size() + (rails() > 1 ? 1 : 0));
        return new Phase(
                flows, 0, Math.max(0, pattern.ringSteps(ranks()) - across), across, Within.PLAIN, Across.RING, 1);
    }

    private List<Phase> hierarchy() {
        Flows within = new Flows();
        domains.forEach(domain -> addWithin(domain, any -> TrafficPattern.ALL_GATHER.busFactor(domain.length), within));
        Flows across = new Flows();
        for (int index = 0; index < domains.size() && domains.size() > 1; index++) {
            addAcross(index, (index + 1) % domains.size(), rails(), pattern.busFactor(domains.size()), across);
        }
        int repeats = pattern == TrafficPattern.ALL_REDUCE ? 2 : 1;
        return Stream.of(
                        new Phase(within, 0, isMesh ? 1 : rails() - 1, 0, Within.PLAIN, Across.IN_TURN, repeats),
                        new Phase(across, 0, 0, pattern.ringSteps(domains.size()), Within.PLAIN, Across.RING, 1))
                .filter(phase -> phase.flows().size() > 0)
                .toList();
    }

    /** Each tree carries half the data up and back down, and the leaves of one are the inner nodes of the other. */
    private Phase trees() {
        int count = domains.size();
        // The one measured run across NVL72 racks is as slow as a ring, so NCCL gains nothing from their switches.
        boolean inSwitch = reducesAmongDomains() && (channels.isEmpty() || rails() <= MOST_CHANNELS);
        int rails = inSwitch ? rails() : channelsInUse();
        Flows flows = new Flows();
        for (int index = 1; index < count; index++) {
            int lowest = Integer.lowestOneBit(index);
            int above = (index ^ lowest) | 2 * lowest;
            int parent = above < count ? above : index ^ lowest;
            for (int tree = 0; tree < 2; tree++) {
                int child = placeInTree(index, tree);
                addAcross(child, placeInTree(parent, tree), rails, 0.5, flows);
                addAcross(placeInTree(parent, tree), child, rails, 0.5, flows);
            }
        }
        Within within = inSwitch ? Within.IN_SWITCH : count > 2 && channels.isPresent() ? Within.CHAIN : Within.PLAIN;
        return overlapped(flows, 2 * levels(), within, Across.TREE);
    }

    private int placeInTree(int index, int tree) {
        return tree == 0 ? index : domains.size() % 2 == 0 ? domains.size() - 1 - index : (index + 1) % domains.size();
    }

    /** Each rank sends its data to the switch and gets the sum back, which loads the links as a flow to its neighbour does. */
    private Phase inSwitch() {
        Flows flows = new Flows();
        int rails = channels.isPresent() ? Math.min(rails(), MOST_CHANNELS) : rails();
        for (int index = 0; index < domains.size() && domains.size() > 1; index++) {
            addAcross(index, (index + 1) % domains.size(), rails, 1, flows);
        }
        boolean inDomains = domains.size() == 1 ? reducesInDomain : reducesAmongDomains();
        return overlapped(
                flows, domains.size() > 1 ? 2 : 0, inDomains ? Within.IN_SWITCH : Within.PLAIN, Across.IN_TURN);
    }

    /** Among four GPUs or fewer it saves too little. */
    private boolean reducesAmongDomains() {
        return reducesInDomain && rails() > 4;
    }

    private Phase aggregatedTrees() {
        int ranks = ranks();
        Flows flows = new Flows();
        for (int distance = 1; distance < ranks; distance *= 2) {
            // One chunk from each rank that is an odd multiple of this distance back.
            int chunks = ((ranks - 1) / distance + 1) / 2;
            for (int rank = 0; rank < ranks; rank++) {
                flows.add(rank, (rank + distance) % ranks, (double) chunks / ranks);
            }
        }
        return new Phase(
                flows, 0, 0, levels() + ranks / AGGREGATED_RANKS_IN_A_STEP, Within.PLAIN, Across.AGGREGATED, 1);
    }

    /** Adds the collective within each domain to the flows between them. */
    private Phase overlapped(Flows flows, int stepsAcross, Within within, Across across) {
        boolean inSwitch = within == Within.IN_SWITCH;
        domains.forEach(domain -> addWithin(domain, any -> inSwitch ? 1 : pattern.busFactor(domain.length), flows));
        int steps = pattern.ringSteps(rails());
        return new Phase(flows, 0, inSwitch ? Math.min(steps, IN_SWITCH_STEPS) : steps, stepsAcross, within, across, 1);
    }

    private Phase direct() {
        int ranks = ranks();
        Flows flows = pattern == TrafficPattern.PERMUTATION
                ? shifted(ranks, ranks / 2, 1)
                : pattern == TrafficPattern.INCAST ? incast(ranks, 1) : new Flows();
        boolean isAllToAll = pattern == TrafficPattern.ALL_TO_ALL;
        int across =
                domains.size() == 1 ? 0 : isAllToAll ? (ranks - rails() + PEERS_IN_A_STEP - 1) / PEERS_IN_A_STEP : 1;
        return new Phase(
                flows, isAllToAll ? 1.0 / ranks : 0, across == 0 ? 1 : 0, across, Within.PLAIN, Across.IN_TURN, 1);
    }

    private Phase exchange(int bit) {
        Flows flows = new Flows();
        IntStream.range(0, ranks()).forEach(rank -> flows.add(rank, rank ^ bit, 0.5));
        return bit < rails() ? new Phase(flows, 1, 0) : new Phase(flows, 0, 1);
    }

    /** {@code amountFrom} gives all that the rank in each place sends. */
    private void addWithin(int[] domain, IntToDoubleFunction amountFrom, Flows flows) {
        int peers = Math.min(domain.length - 1, isMesh ? domain.length : 1);
        for (int place = 0; place < domain.length; place++) {
            for (int peer = 1; peer <= peers; peer++) {
                flows.add(
                        domain[place], domain[(place + peer) % domain.length], amountFrom.applyAsDouble(place) / peers);
            }
        }
    }

    /** From one domain to another, divided among at most so many rails. */
    private void addAcross(int from, int to, int mostRails, double amount, Flows flows) {
        int[] senders = domains.get(from);
        int[] receivers = domains.get(to);
        int rails = Math.min(mostRails, Math.max(senders.length, receivers.length));
        for (int rail = 0; rail < rails; rail++) {
            flows.add(senders[rail % senders.length], receivers[rail % receivers.length], amount / rails);
        }
    }

    /** Of a binary tree over the domains. */
    private int levels() {
        return Integer.SIZE - Integer.numberOfLeadingZeros(domains.size() - 1);
    }

    private int channelsInUse() {
        return Math.min(rails(), channels.orElse(Integer.MAX_VALUE));
    }

    int rails() {
        return domains.stream().mapToInt(domain -> domain.length).max().orElseThrow();
    }
}
