package weft.engine.flow;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.math3.optim.MaxIter;
import org.apache.commons.math3.optim.linear.LinearConstraint;
import org.apache.commons.math3.optim.linear.LinearConstraintSet;
import org.apache.commons.math3.optim.linear.LinearObjectiveFunction;
import org.apache.commons.math3.optim.linear.NonNegativeConstraint;
import org.apache.commons.math3.optim.linear.Relationship;
import org.apache.commons.math3.optim.linear.SimplexSolver;
import org.apache.commons.math3.optim.nonlinear.scalar.GoalType;
import org.apache.commons.math3.random.MersenneTwister;
import org.apache.commons.math3.random.RandomGenerator;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import weft.fabric.Fabric;
import weft.fabric.FailureState;
import weft.fabric.parts.Routing;
import weft.testing.Projects;

class LinkBalanceTest {
    private static final double CABLE_RATE = 400e9;

    @ParameterizedTest
    @CsvSource({"192, 6, 4", "256, 8, 4", "128, 4, 2"})
    void anAllToAllIsWithinOnePerCentOfTheLinearProgram(int gpus, int leaves, int spines) {
        Fabric fabric = Projects.fabric(Projects.parse("cluster scale-out=tor gpus=" + gpus));
        for (int seed = 0; seed < 8; seed++) {
            FailureState failures =
                    FailureState.none(fabric).andRandomCables(0.025 * (1 + seed % 4), new MersenneTwister(seed));
            double[][] cables = new double[leaves][spines];
            for (int leaf = 0; leaf < leaves; leaf++) {
                for (int spine = 0; spine < spines; spine++) {
                    cables[leaf][spine] = failures.workingCables(
                            fabric.findLink("leaf-" + leaf + "--spine-" + spine).orElseThrow());
                }
            }
            double betweenLeaves = Math.pow((double) gpus / leaves, 2);
            double optimum = Math.max(gpus - 8, betweenLeaves * leastFullness(cables));

            assertThat(flowsOnFullestCable(failures, 0) / optimum).isBetween(1 - 1e-6, 1.01);
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "gpus=256 scale-out=tor",
                "gpus=512",
                "gpus=512 scale-out=tor oversubscription=3",
                "gpus=256 scale-out=tor nodes-per-tor=2 pod-gpus=64",
                "gpus=512 scale-out=tor pod-gpus=128 core-oversubscription=2"
            })
    void noFurtherFailureSpeedsACollectiveByOverOnePerCent(String design) {
        Fabric fabric = Projects.fabric(Projects.parse("cluster " + design));
        for (int shift : new int[] {0, fabric.gpus() / 2 + 41}) {
            RandomGenerator random = new MersenneTwister(shift);
            FailureState failures = FailureState.none(fabric);
            double slowest = 0;
            for (int round = 0; round < 12; round++) {
                double flows = flowsOnFullestCable(failures, shift);
                assertThat(flows).isGreaterThan(0.99 * slowest);
                slowest = Math.max(slowest, flows);
                failures = failures.andRandomCables(0.01, random);
            }
        }
    }

    /** Of an all-to-all or, with a shift, of each GPU sending to the one that far on. */
    private static double flowsOnFullestCable(FailureState failures, int shift) {
        CapacityGraph graph = new CapacityGraph(failures, Routing.ADAPTIVE, false);
        Router router = new Router(graph, Domains.connected(graph), new Router.Options(false, 1));
        int gpus = graph.gpus().count();
        double[] loads = (shift == 0
                        ? AllToAll.loads(
                                router, List.of(IntStream.range(0, gpus).toArray()), 1, () -> {})
                        : router.loads(Collective.shifted(gpus, shift, 1), () -> {}))
                .orRefuse()
                .toArray();
        return IntStream.range(0, loads.length)
                .filter(resource -> graph.isScaleOut(resource) && loads[resource] > 0)
                .mapToDouble(resource -> loads[resource] * CABLE_RATE / graph.capacities()[resource])
                .max()
                .orElseThrow();
    }

    /**
     * The least load on the fullest cable, when each leaf sends one to each other. Links are alike both ways, so the two
     * flows of a pair can take the same spines. The variables are each pair's share through each spine, and then that load.
     */
    private static double leastFullness(double[][] cables) {
        int spines = cables[0].length;
        int fullness = spines * cables.length * (cables.length - 1) / 2;
        double[][][] onLink = new double[cables.length][spines][fullness + 1];
        List<LinearConstraint> constraints = new ArrayList<>();
        for (int one = 0, variable = 0; one < cables.length; one++) {
            for (int other = 0; other < one; other++) {
                double[] shares = new double[fullness + 1];
                for (int spine = 0; spine < spines; spine++, variable++) {
                    shares[variable] = 1;
                    onLink[one][spine][variable] = 1;
                    onLink[other][spine][variable] = 1;
                }
                constraints.add(new LinearConstraint(shares, Relationship.EQ, 1));
            }
        }
        for (int leaf = 0; leaf < cables.length; leaf++) {
            for (int spine = 0; spine < spines; spine++) {
                onLink[leaf][spine][fullness] = -cables[leaf][spine];
                constraints.add(new LinearConstraint(onLink[leaf][spine], Relationship.LEQ, 0));
            }
        }
        double[] objective = new double[fullness + 1];
        objective[fullness] = 1;
        return new SimplexSolver()
                .optimize(
                        new MaxIter(100_000),
                        new LinearObjectiveFunction(objective, 0),
                        new LinearConstraintSet(constraints),
                        GoalType.MINIMIZE,
                        new NonNegativeConstraint(true))
                .getValue();
    }
}
