package weft.studies.fleet;

import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;
import weft.engine.fleet.FleetRun;
import weft.engine.fleet.GpuTime;
import weft.engine.fleet.Neighbourhoods;
import weft.engine.fleet.Stint;
import weft.fabric.Network;
import weft.studies.SpeedResponse;
import weft.studies.job.NodeFaults;
import weft.studies.training.Training;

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
        FleetRun run)
        implements SpeedResponse {
    JobSplits splits() {
        return traffic.splits();
    }

    /** The models' own, after every loss. */
    double flopsPerSecond() {
        return sumOverWork(split -> 1) / run.seconds();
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

    @Override
    public double atEfficiency(double share) {
        return meanOverWork(split -> split.atEfficiency(share));
    }

    /** What jobs lose to their placement and to each other is time on the scale-out network too. */
    @Override
    public double withSlower(Network network, double factor) {
        double ideal = meanOverWork(split -> split.withSlower(network, factor));
        return 1 / (run.pace() / ideal + (1 - run.pace()) * (network == Network.SCALE_OUT ? factor : 1));
    }

    private double meanOverWork(ToDoubleFunction<Training> amount) {
        return sumOverWork(amount) / sumOverWork(split -> 1);
    }

    /** The {@code amount} of each split, times the FLOPs that its jobs delivered. */
    private double sumOverWork(ToDoubleFunction<Training> amount) {
        Map<Integer, Double> work = new TreeMap<>();
        run.usefulBySize()
                .forEach((gpus, seconds) ->
                        work.merge(splits().sizeFor(gpus), seconds * traffic.flopsOfAGpu(gpus), Double::sum));
        return work.entrySet().stream()
                .mapToDouble(size -> size.getValue() * amount.applyAsDouble(splits().of(size.getKey())))
                .sum();
    }
}
