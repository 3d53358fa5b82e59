package weft.engine.flow;

import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.math3.random.MersenneTwister;
import org.apache.commons.math3.random.RandomGenerator;
import org.apache.commons.math3.stat.StatUtils;

/**
 * How long a collective's flows take on average.
 *
 * @param isBound whether there were too many to solve, so that it is an upper bound from a sample of them
 */
public record MeanCompletion(double seconds, boolean isBound) {
    private static final int MOST_TO_SOLVE = 20_000;
    private static final int SAMPLED_DESTINATIONS = 16;
    private static final int SAMPLED_SOURCES = 64;

    /** The flows of a ring or a tree wait for each other, and so all last as long as their phase. */
    public static MeanCompletion of(CollectiveTimer timer, RoutedCollective routed, List<int[]> groups, double size) {
        List<PhaseLoad.Time> times = routed.times(size);
        double total = routed.seconds(size);
        if (routed.algorithm() != Algorithm.DIRECT) {
            return new MeanCompletion(
                    total
                            / routed.phases().stream()
                                    .mapToInt(phase -> phase.phase().repeats())
                                    .sum(),
                    false);
        }
        PhaseLoad load = routed.phases().get(0);
        List<Phase> phases = Collections.nCopies(groups.size(), load.phase());
        Router router =
                new Router(routed.graph(), routed.domains(), timer.options().router());
        double[] seconds = IntStream.range(0, routed.graph().capacities().length)
                .mapToDouble(load::secondsAt)
                .toArray();
        boolean isBound = timer.flowCount(phases, groups) > MOST_TO_SOLVE;
        Flows flows = isBound && load.phase().allPairs() > 0
                ? sample(groups)
                : timer.listed(phases, groups).orRefuse();

        // No flow is slower than its fair share of its fullest link.
        double[] finishes = new double[flows.size()];
        long[] entries = new long[1];
        Router.Sink fullest = (flow, resource, share) -> {
            finishes[flow] = Math.max(
                    finishes[flow], seconds[routed.isEstimate() ? routed.graph().arcOf(resource) : resource]);
            entries[0]++;
        };
        router.route(flows, fullest, timer.checkCancelled()).orRefuse();
        isBound |= entries[0] > Usage.MOST_ENTRIES / 4;
        if (!isBound && routed.graph().adapts()) {
            // The solver must see the routes that the switches settle on.
            router.loads(flows, timer.checkCancelled()).orRefuse();
        }
        double[] bits = IntStream.range(0, flows.size())
                .mapToDouble(flow -> Byte.SIZE * flows.amount(flow))
                .toArray();
        double mean = StatUtils.mean(
                isBound
                        ? finishes
                        : MaxMinSolver.finishTimes(
                                        routed.graph().capacities(),
                                        router.usage(flows, timer.checkCancelled())
                                                .orRefuse(),
                                        bits,
                                        new double[bits.length],
                                        done -> timer.checkCancelled().run())
                                .times());
        return new MeanCompletion(total - times.get(0).transfer() * (1 - mean / StatUtils.max(seconds)), isBound);
    }

    private static Flows sample(List<int[]> groups) {
        RandomGenerator random = new MersenneTwister(1);
        Flows flows = new Flows();
        for (int i = 0; i < SAMPLED_DESTINATIONS; i++) {
            int[] group = groups.get(random.nextInt(groups.size()));
            int destination = random.nextInt(group.length);
            for (int j = 0; j < SAMPLED_SOURCES; j++) {
                flows.add(
                        group[(destination + 1 + random.nextInt(group.length - 1)) % group.length],
                        group[destination],
                        1);
            }
        }
        return flows;
    }
}
