package weft.engine.flow;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.apache.commons.math3.random.MersenneTwister;
import org.apache.commons.math3.stat.StatUtils;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import weft.fabric.Fabric;
import weft.fabric.FailureState;
import weft.fabric.Targets;
import weft.fabric.parts.Routing;
import weft.testing.Projects;

class AllToAllTest {
    @ParameterizedTest
    @CsvSource({
        "cluster gpus=128 scale-out=tor oversubscription=3 pod-gpus=32 nodes-per-tor=2, '', false, 1",
        "cluster gpus=256 nodes-per-tor=2, leaf-3 leaf-1--node-9 spine-0, false, 4",
        "cluster gpus=256 nodes-per-tor=1 pod-gpus=128, leaf-3 leaf-1--node-2, true, 1",
        "cluster system=gb200-nvl72 gpus=288, leaf-1--node-2, true, 1",
        "cluster gpus=200 scale-out=rail-only nodes-per-tor=1, leaf-3 node-20, false, 1",
        "cluster gpus=256 nodes-per-tor=2 planes=2, spine-1 leaf-0--node-0, true, 2",
        "cluster system=gb200-nvl72 gpus=216 scale-out=tor, nvswitch-0 leaf-1, false, 1",
        "cluster system=mi300x gpus=128 scale-out=tor nodes-per-tor=2, '', false, 1",
        "khop-ring nodes=16, node-4, false, 1",
        "torus x=3 z=2, node-5, false, 1",
        "leaf-spine spine=optical leaves=3 nodes-per-leaf=2, spine-0, false, 1"
    })
    void foldedLoadsEqualThoseOfEveryFlowListed(String design, String failed, boolean pxn, int groupCount) {
        Fabric fabric = Projects.fabric(Projects.parse(design));
        int[] down = Stream.of(failed.split(" ", -1))
                .filter(id -> !id.isEmpty())
                .mapToInt(id -> Targets.find(fabric, id).orElseThrow())
                .toArray();
        CapacityGraph graph = new CapacityGraph(
                FailureState.of(fabric, Arrays.stream(down)).andRandomCables(0.02, new MersenneTwister(1)),
                Routing.SPRAY,
                false);
        List<int[]> groups = RankMap.groups(
                graph, Optional.empty(), 8, groupCount, RankMap.Placement.SCATTERED, new MersenneTwister(2));
        Router router = new Router(graph, Domains.connected(graph), new Router.Options(pxn, 1));
        double[] listed = new double[graph.capacities().length];
        Flows flows = new Flows();
        groups.forEach(group -> Arrays.stream(group)
                .forEach(from -> Arrays.stream(group).filter(to -> to != from).forEach(to -> flows.add(from, to, 1))));

        double[] folded = AllToAll.loads(router, groups, 1, () -> {}).orRefuse().toArray();
        Arrays.setAll(folded, resource -> folded[resource] == 0 ? 0 : folded[resource] / graph.capacities()[resource]);
        router.route(
                flows, (flow, resource, share) -> listed[resource] += share / graph.capacities()[resource], () -> {});

        assertThat(StatUtils.max(folded)).isCloseTo(StatUtils.max(listed), withinPercentage(1));
        assertThat(StatUtils.sum(folded)).isCloseTo(StatUtils.sum(listed), withinPercentage(1));
        double[] sizes = DoubleStream.generate(() -> 1).limit(flows.size()).toArray();
        if (flows.size() < 4000) {
            assertThat(StatUtils.max(MaxMinSolver.finishTimes(
                                    graph.capacities(),
                                    router.usage(flows, () -> {}).orRefuse(),
                                    sizes,
                                    new double[sizes.length],
                                    done -> {})
                            .times()))
                    .isCloseTo(StatUtils.max(listed), withinPercentage(1e-6));
        }
    }
}
