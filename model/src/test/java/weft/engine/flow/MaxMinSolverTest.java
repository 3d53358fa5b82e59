package weft.engine.flow;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.StatUtils;
import org.junit.jupiter.api.Test;

class MaxMinSolverTest {
    @Test
    void noResourceIsOverfullAndEveryFlowHasAFullOneOnWhichNoneIsFaster() {
        for (int seed = 0; seed < 300; seed++) {
            Random random = new Random(seed);
            double[] capacities = random.ints(12, 1, 5).asDoubleStream().toArray();
            Usage usage = randomUsage(random, 1 + random.nextInt(40), capacities.length);
            double[] rates = MaxMinSolver.rates(capacities, usage);
            double[] used = new double[capacities.length];
            double[] fastest = new double[capacities.length];
            for (int flow = 0; flow < rates.length; flow++) {
                for (int use = usage.first()[flow]; use < usage.first()[flow + 1]; use++) {
                    used[usage.resources()[use]] += usage.shares()[use] * rates[flow];
                    fastest[usage.resources()[use]] = Math.max(fastest[usage.resources()[use]], rates[flow]);
                }
            }
            assertThat(IntStream.range(0, used.length))
                    .as("seed %d", seed)
                    .allMatch(resource -> used[resource] <= capacities[resource] * (1 + 1e-9));
            assertThat(IntStream.range(0, rates.length))
                    .as("seed %d", seed)
                    .allMatch(flow -> Arrays.stream(usage.resources(), usage.first()[flow], usage.first()[flow + 1])
                            .anyMatch(resource -> used[resource] >= capacities[resource] * (1 - 1e-9)
                                    && rates[flow] >= fastest[resource] * (1 - 1e-9)));
        }
    }

    @Test
    void solvingOnlyTheFasterFlowsAgainEqualsSolvingAllAtEachEvent() {
        for (int seed = 0; seed < 100; seed++) {
            Random random = new Random(seed);
            double[] capacities = random.ints(8, 1, 5).asDoubleStream().toArray();
            Usage usage = randomUsage(random, 30, capacities.length);
            double[] sizes = random.ints(30, 1, 6).asDoubleStream().toArray();
            double[] starts = random.ints(30, -6, 6)
                    .mapToDouble(start -> Math.max(0, start))
                    .toArray();
            assertThat(MaxMinSolver.finishTimes(capacities, usage, sizes, starts, done -> {})
                            .times())
                    .containsExactly(eventByEvent(capacities, usage, sizes.clone(), starts), within(1e-7));
        }
    }

    @Test
    void takingCloseEventsTogetherChangesFewTimesByMuch() {
        Random random = new Random(1);
        int flows = 3000;
        double[] capacities = random.ints(200, 1, 5).asDoubleStream().toArray();
        Usage usage = randomUsage(random, flows, capacities.length);
        double[] sizes =
                random.doubles(flows).map(share -> Math.pow(100, share)).toArray();
        double[] starts = random.doubles(flows, 0, 100).toArray();
        MaxMinSolver.Finishes exact = MaxMinSolver.finishTimes(capacities, usage, sizes, starts, done -> {});
        MaxMinSolver.Finishes rough = MaxMinSolver.finishTimes(capacities, usage, sizes, starts, 0, done -> {});
        double[] errors = IntStream.range(0, flows)
                .mapToDouble(flow ->
                        Math.abs(rough.times()[flow] - exact.times()[flow]) / (exact.times()[flow] - starts[flow]))
                .toArray();

        assertThat(exact.isExact()).isTrue();
        assertThat(rough.isExact()).isFalse();
        assertThat(StatUtils.percentile(errors, 50)).isLessThan(0.001);
        assertThat(StatUtils.percentile(errors, 99)).isLessThan(0.01);
    }

    private static double[] eventByEvent(double[] capacities, Usage usage, double[] left, double[] starts) {
        double[] finishes = new double[left.length];
        double time = 0;
        while (Arrays.stream(finishes).anyMatch(finish -> finish == 0)) {
            double now = time;
            int[] active = IntStream.range(0, left.length)
                    .filter(flow -> starts[flow] <= now + 1e-9 && finishes[flow] == 0)
                    .toArray();
            Usage.Builder some = new Usage.Builder(active.length);
            for (int i = 0; i < active.length; i++) {
                for (int use = usage.first()[active[i]]; use < usage.first()[active[i] + 1]; use++) {
                    some.add(i, usage.resources()[use], usage.shares()[use]);
                }
            }
            double[] rates = MaxMinSolver.rates(capacities, some.build());
            time = DoubleStream.concat(
                            IntStream.range(0, active.length).mapToDouble(i -> now + left[active[i]] / rates[i]),
                            Arrays.stream(starts).filter(start -> start > now + 1e-9))
                    .min()
                    .orElseThrow();
            for (int i = 0; i < active.length; i++) {
                left[active[i]] -= rates[i] * (time - now);
                finishes[active[i]] = left[active[i]] < 1e-9 ? time : 0;
            }
        }
        return finishes;
    }

    private static Usage randomUsage(Random random, int flows, int resources) {
        Usage.Builder usage = new Usage.Builder(flows);
        for (int flow = 0; flow < flows; flow++) {
            for (int resource :
                    random.ints(1 + random.nextInt(4), 0, resources).distinct().toArray()) {
                usage.add(flow, resource, random.nextBoolean() ? 1 : 0.1 + 0.9 * random.nextDouble());
            }
        }
        return usage.build();
    }
}
