package weft.engine.flow;

import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import weft.fabric.Fabric;

/**
 * What one phase puts on the links, for each byte of the collective's size.
 *
 * <p>Flows of one size that start together end exactly when the fullest link has carried its load: its flows have the
 * lowest max-min rate, no other flow is slower, and it stays full until they end. So a phase needs no solver, and its
 * time at any size follows from one routing.
 */
public final class PhaseLoad {
    private final CapacityGraph graph;
    private final Phase phase;
    private final Loads bytes;
    private final List<CircuitDemand.Rounds> rounds;
    private final int relights;
    private final int ranks;

    /** Of each sort of resource, since each has an efficiency of its own. */
    private final List<Fullest> fullest;

    private final double delayWithin;
    private final double delayAcross;

    /** {@code seconds} are for each byte of the size. */
    private record Fullest(int resource, double seconds, boolean isScaleOut, boolean isCircuit) {}

    /** {@code bytes} is by resource, and {@code relights} is how often a ring must light other paths before it. */
    PhaseLoad(Router router, Phase phase, Loads bytes, int relights, int ranks) {
        this.graph = router.capacity();
        this.phase = phase;
        this.bytes = bytes;
        this.rounds = router.circuits().rounds();
        this.relights = relights;
        this.ranks = ranks;
        Fabric fabric = graph.fabric();
        Fullest[] bySort = new Fullest[4];
        double[] delayed = new double[2];
        double[] atGpus = new double[2];
        bytes.forEach((resource, load) -> {
            int link = graph.linkOf(resource);
            int network = graph.isScaleOut(resource) ? 1 : 0;
            boolean isCircuit = router.circuits().isCircuit(resource);
            int sort = 2 * network + (isCircuit ? 1 : 0);
            if (bySort[sort] == null || secondsAt(resource) > bySort[sort].seconds() * (1 + 1e-9)) {
                bySort[sort] = new Fullest(resource, secondsAt(resource), network == 1, isCircuit);
            }
            delayed[network] += load * graph.delays()[resource];
            atGpus[network] += (network == 0 ? link < 0 : !fabric.isBetweenSwitches(link)) ? load : 0;
        });
        this.fullest = Stream.of(bySort).filter(Objects::nonNull).toList();
        // Every byte is counted at two GPUs.
        this.delayWithin = atGpus[0] == 0 ? 0 : 2 * delayed[0] / atGpus[0];
        this.delayAcross = atGpus[1] == 0 ? 0 : 2 * delayed[1] / atGpus[1];
    }

    private PhaseLoad(PhaseLoad loaded, List<Fullest> fullest) {

        this.graph = loaded.graph;
        this.phase = loaded.phase.withoutFlows();
        this.bytes = new Loads(0);
        this.rounds = loaded.rounds;
        this.relights = loaded.relights;
        this.ranks = loaded.ranks;
        this.fullest = fullest;
        this.delayWithin = loaded.delayWithin;
        this.delayAcross = loaded.delayAcross;
    }

    /**
     * The parts of a phase's time, in seconds, with all its repeats.
     *
     * @param bottleneck the resource that sets {@code transfer}
     */
    public record Time(double transfer, double latency, double reconfiguration, int settings, int bottleneck) {
        public double total() {
            return transfer + latency + reconfiguration;
        }
    }

    /** With only a {@code share} of the circuits, if it crosses any. */
    Time time(double size, Overheads overheads, double reconfiguration, double share) {
        return rounds.stream()
                .map(some -> time(size, overheads, reconfiguration, some, share))
                .min(Comparator.comparingDouble(Time::total))
                .orElseThrow();
    }

    /** It can still be timed, and holds nothing that grows with the fabric. */
    PhaseLoad withoutLoads() {
        return new PhaseLoad(this, fullest);
    }

    /** As if scale-out links between switches were endlessly quick. It keeps no loads. */
    PhaseLoad unblocked() {
        Stream<Fullest> atNodes = bytes
                .resources()
                .filter(resource ->
                        graph.isScaleOut(resource) && !graph.fabric().isBetweenSwitches(graph.linkOf(resource)))
                .mapToObj(resource -> new Fullest(resource, secondsAt(resource), true, false))
                .max(Comparator.comparingDouble(Fullest::seconds))
                .stream();
        return new PhaseLoad(
                this,
                Stream.concat(fullest.stream().filter(sort -> !sort.isScaleOut()), atNodes)
                        .toList());
    }

    boolean crossesCircuits() {
        return fullest.stream().anyMatch(Fullest::isCircuit);
    }

    /** The share of the circuits with which it would be no slower. */
    double circuitsNeeded() {
        double slowest = fullest.stream().mapToDouble(Fullest::seconds).max().orElse(0);
        return fullest.stream()
                .filter(Fullest::isCircuit)
                .mapToDouble(sort -> Math.max(rounds.get(0).least(), sort.seconds() / slowest))
                .max()
                .orElse(0);
    }

    boolean crossesScaleOut() {
        return fullest.stream().anyMatch(Fullest::isScaleOut);
    }

    Phase phase() {
        return phase;
    }

    /** Adds how long each resource is busy at its full rate. */
    void addBusySeconds(double size, Loads busy) {
        bytes.forEach((resource, load) -> busy.add(resource, size * phase.repeats() * secondsAt(resource)));
    }

    /** For each byte of the size, and one repeat. */
    double secondsAt(int resource) {
        return Byte.SIZE * bytes.at(resource) / graph.capacities()[resource];
    }

    private Time time(
            double size, Overheads overheads, double reconfiguration, CircuitDemand.Rounds circuits, double share) {
        double transfer = 0;
        int bottleneck = 0;
        for (Fullest sort : fullest) {
            double efficiency = sort.isScaleOut()
                    ? overheads.scaleOutEfficiency(phase.across())
                    : overheads.scaleUpEfficiency(ranks, phase.within());
            double needed = size * sort.seconds() * (sort.isCircuit() ? circuits.stretch() / share : 1) / efficiency;
            if (needed > transfer) {
                transfer = needed;
                bottleneck = sort.resource();
            }
        }
        double within = overheads.stepWithin() + (overheads.hasDelays() ? delayWithin : 0);
        double across = overheads.stepAcross()
                + (overheads.hasDelays() ? overheads.pathAcross().orElse(delayAcross) : 0);
        double latency = phase.stepsWithin() * within
                + phase.across().added(phase.stepsAcross() * across, transfer)
                + Math.sqrt(overheads.pipelining() * transfer);
        // One setting is made beforehand, and costs nothing.
        int changes = relights + (circuits.count() > 1 ? circuits.count() : 0);
        return new Time(
                phase.repeats() * transfer,
                phase.repeats() * latency,
                phase.repeats() * changes * reconfiguration,
                changes,
                bottleneck);
    }
}
