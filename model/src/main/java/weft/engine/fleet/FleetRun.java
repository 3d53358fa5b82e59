package weft.engine.fleet;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.summingDouble;
import static java.util.stream.Collectors.toMap;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/**
 * What happened to the jobs of one run.
 *
 * @param stints in the order in which they ended
 * @param submitted how many jobs joined the queue
 * @param shares of all the cluster's GPU time
 * @param usefulBySize the useful GPU-seconds of the jobs of each size
 */
public record FleetRun(
        int gpus,
        double seconds,
        List<Stint> stints,
        Occupancy occupancy,
        int submitted,
        Map<GpuTime, Double> shares,
        Map<Integer, Double> usefulBySize) {
    static FleetRun of(int gpus, double seconds, List<Stint> stints, Occupancy occupancy, int submitted) {
        double all = gpus * seconds;
        double fragmented = occupancy.total(Occupancy.Count.FRAGMENTED);
        double down = occupancy.total(Occupancy.Count.DOWN);
        Map<Integer, Double> usefulBySize = stints.stream()
                .collect(groupingBy(
                        stint -> stint.job().gpus(), summingDouble(stint -> stint.gpuSeconds(GpuTime.USEFUL))));
        ToDoubleFunction<GpuTime> gpuSeconds = use -> switch (use) {
            case FRAGMENTATION -> fragmented;
            case DOWN -> down;
            case IDLE -> Math.max(0, all - occupancy.total(Occupancy.Count.BUSY) - fragmented - down);
            case USEFUL ->
                usefulBySize.values().stream().mapToDouble(Double::doubleValue).sum();
            case PLACEMENT, CONTENTION, FAULTS ->
                stints.stream().mapToDouble(stint -> stint.gpuSeconds(use)).sum();
        };
        return new FleetRun(
                gpus,
                seconds,
                stints,
                occupancy,
                submitted,
                Stream.of(GpuTime.values()).collect(toMap(use -> use, use -> gpuSeconds.applyAsDouble(use) / all)),
                usefulBySize);
    }

    public double share(GpuTime use) {
        return requireNonNull(shares.get(use));
    }

    /** The share of their ideal speed that jobs kept while they computed. */
    public double pace() {
        return share(GpuTime.USEFUL) / (share(GpuTime.USEFUL) + share(GpuTime.PLACEMENT) + share(GpuTime.CONTENTION));
    }

    public List<Stint> runningAt(double time) {
        return stints.stream().filter(stint -> stint.isAt(time)).toList();
    }

    public long count(Stint.Ending ending) {
        return stints.stream().filter(stint -> stint.ending() == ending).count();
    }

    /** The first stint of each job that started. */
    public List<Stint> starts() {
        BitSet seen = new BitSet();
        List<Stint> first = new ArrayList<>();
        for (Stint stint : stints) {
            if (!seen.get(stint.number())) {
                seen.set(stint.number());
                first.add(stint);
            }
        }
        return first;
    }
}
