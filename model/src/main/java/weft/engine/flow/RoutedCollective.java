package weft.engine.flow;

import java.util.Comparator;
import java.util.List;
import java.util.function.UnaryOperator;

/** A collective that has been routed by one algorithm, and can be timed at any size. Sizes are in bytes and times in seconds. */
public record RoutedCollective(
        Algorithm algorithm,
        CapacityGraph graph,
        Domains domains,
        List<PhaseLoad> phases,
        boolean isEstimate,
        Overheads overheads,
        double reconfiguration) {
    public double seconds(double size) {
        return secondsOn(1, size);
    }

    /** With only a share of the circuits, because other collectives hold the rest. */
    public double secondsOn(double share, double size) {
        return overheads.launch()
                + phases.stream()
                        .mapToDouble(phase -> phase.time(size, overheads, reconfiguration, share)
                                .total())
                        .sum();
    }

    /** The share of the circuits with which it would be no slower. */
    public double circuitsNeeded() {
        return phases.stream().mapToDouble(PhaseLoad::circuitsNeeded).max().orElse(0);
    }

    public List<PhaseLoad.Time> times(double size) {
        return phases.stream()
                .map(phase -> phase.time(size, overheads, reconfiguration, 1))
                .toList();
    }

    /** The fullest resource of the longest phase. */
    public int bottleneck(double size) {
        return times(size).stream()
                .max(Comparator.comparingDouble(PhaseLoad.Time::transfer))
                .orElseThrow()
                .bottleneck();
    }

    /** How long each resource is busy at its full rate. */
    public Loads busySeconds(double size) {
        Loads busy = new Loads(graph.capacities().length);
        phases.forEach(phase -> phase.addBusySeconds(size, busy));
        return busy;
    }

    /** Small enough to keep many of. It has times and a bottleneck, but no {@link #busySeconds}. */
    public RoutedCollective withoutLoads() {
        return withEachPhase(PhaseLoad::withoutLoads);
    }

    /** On a scale-out network that never blocks, and without its loads. */
    public RoutedCollective unblocked() {
        return withEachPhase(PhaseLoad::unblocked);
    }

    public RoutedCollective withReconfiguration(double seconds) {
        return new RoutedCollective(algorithm, graph, domains, phases, isEstimate, overheads, seconds);
    }

    public boolean crossesCircuits() {
        return phases.stream().anyMatch(PhaseLoad::crossesCircuits);
    }

    public boolean crossesScaleOut() {
        return phases.stream().anyMatch(PhaseLoad::crossesScaleOut);
    }

    private RoutedCollective withEachPhase(UnaryOperator<PhaseLoad> change) {
        return new RoutedCollective(
                algorithm,
                graph,
                domains,
                phases.stream().map(change).toList(),
                isEstimate,
                overheads,
                reconfiguration);
    }
}
