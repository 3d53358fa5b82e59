package weft.engine.flow;

import java.util.function.DoubleConsumer;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.StatUtils;

/**
 * When each of some flows ends, in seconds.
 *
 * @param busySeconds how long each resource is busy at its full rate
 * @param settings of the circuits; 0 where one serves throughout
 * @param isExact whether the rates were worked out again at every start and end
 */
public record FlowTimes(double[] starts, double[] finishes, double[] busySeconds, int settings, boolean isExact) {
    /** So many take some seconds. */
    public static final int MOST_FLOWS = 50_000;

    /** The flows' amounts are bytes. Where circuits must take turns, every flow through one waits for all the settings. */
    public static RouteResult<FlowTimes> of(
            CollectiveTimer timer, Domains domains, Flows flows, double[] starts, DoubleConsumer progress) {
        Router router = new Router(timer.graph(), domains, timer.options().router());
        return router.usage(flows, timer.checkCancelled())
                .map(usage -> solve(timer, router, usage, flows, starts, progress));
    }

    private static FlowTimes solve(
            CollectiveTimer timer, Router router, Usage usage, Flows flows, double[] starts, DoubleConsumer progress) {
        CapacityGraph graph = timer.graph();
        Overheads overheads = timer.options().overheads();
        CircuitDemand.Rounds rounds = router.circuits().rounds().get(0);
        int settings = rounds.count() > 1 ? rounds.count() : 0;

        double[] capacities = graph.capacities().clone();
        double[] onCircuits = new double[capacities.length];
        double[] onScaleOut = new double[capacities.length];
        for (int resource = 0; resource < capacities.length; resource++) {

            onScaleOut[resource] = graph.isScaleOut(resource) ? 1 : 0;
            onCircuits[resource] = router.circuits().isCircuit(resource) ? 1 : 0;
            capacities[resource] *=
                    (graph.isScaleOut(resource) ? overheads.scaleOutEfficiency() : overheads.scaleUpEfficiency())
                            / (onCircuits[resource] > 0 ? rounds.stretch() : 1);
        }
        double[] bits = IntStream.range(0, flows.size())
                .mapToDouble(flow -> Byte.SIZE * flows.amount(flow))
                .toArray();
        MaxMinSolver.Finishes solved = MaxMinSolver.finishTimes(capacities, usage, bits, starts, done -> {
            timer.checkCancelled().run();
            progress.accept(done);
        });
        double[] finishes = solved.times();
        double[] busy = new double[capacities.length];
        for (int flow = 0; flow < finishes.length; flow++) {
            finishes[flow] += (overheads.hasDelays() ? usage.sum(flow, graph.delays()) : 0)
                    + (usage.sum(flow, onScaleOut) > 0 ? overheads.stepAcross() : overheads.stepWithin())
                    + (usage.sum(flow, onCircuits) > 0
                            ? settings * timer.options().reconfiguration()
                            : 0);
            for (int use = usage.first()[flow]; use < usage.first()[flow + 1]; use++) {
                busy[usage.resources()[use]] +=
                        usage.shares()[use] * bits[flow] / graph.capacities()[usage.resources()[use]];
            }
        }
        return new FlowTimes(starts, finishes, busy, settings, solved.isExact());
    }

    public double last() {
        return StatUtils.max(finishes);
    }

    /** From each flow's own start. */
    public double meanCompletion() {
        return StatUtils.meanDifference(finishes, starts);
    }
}
