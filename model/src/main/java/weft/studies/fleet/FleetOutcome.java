package weft.studies.fleet;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.summingDouble;

import java.util.HashMap;
import java.util.Map;
import weft.engine.fleet.FleetRun;
import weft.engine.fleet.GpuTime;
import weft.engine.fleet.Neighbourhoods;
import weft.engine.fleet.Stint;
import weft.studies.job.NodeFaults;

/**
 * A run of many jobs, with what it was made from.
 *
 * @param segments by the size of a job
 */
record FleetOutcome(
        Submissions submissions,
        SharedTraffic traffic,
        Map<Integer, Integer> segments,
        NodeFaults faults,
        Neighbourhoods near,
        FleetRun run) {
    JobSplits splits() {
        return traffic.splits();
    }

    /** The models' own, after every loss. */
    double flopsPerSecond() {
        return flopsPerSecond(1)[0];
    }

    /** In each of so many equal periods of the run. A job's work is spread evenly over its stint. */
    double[] flopsPerSecond(int periods) {
        double period = run.seconds() / periods;
        double[] rates = new double[periods];
        Map<Integer, Double> flops = new HashMap<>();
        for (Stint stint : run.stints()) {
            double work = stint.gpuSeconds(GpuTime.USEFUL)
                    * flops.computeIfAbsent(stint.job().gpus(), traffic::flopsOfAGpu);
            for (int index = (int) (stint.start() / period);
                    work > 0 && index < periods && index * period < stint.end();
                    index++) {
                double seconds = Math.min(stint.end(), (index + 1) * period) - Math.max(stint.start(), index * period);
                rates[index] += work * seconds / (stint.end() - stint.start()) / period;
            }
        }
        return rates;
    }

    /** How many times as much it would deliver, if a GPU sustained another share of its peak. */
    double speedAt(double matrixEfficiency) {
        return run.stints().stream()
                        .collect(groupingBy(
                                stint -> splits().sizeFor(stint.job().gpus()),
                                summingDouble(stint -> stint.gpuSeconds(GpuTime.USEFUL))))
                        .entrySet()
                        .stream()
                        .mapToDouble(size -> size.getValue()
                                * traffic.flopsOfAGpu(size.getKey())
                                * splits().of(size.getKey()).speedAt(matrixEfficiency))
                        .sum()
                / run.seconds()
                / flopsPerSecond();
    }
}
