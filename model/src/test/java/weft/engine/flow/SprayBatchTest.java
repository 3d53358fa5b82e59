package weft.engine.flow;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import weft.fabric.Fabric;
import weft.fabric.FailureState;
import weft.fabric.Targets;
import weft.fabric.parts.Routing;
import weft.testing.Projects;

class SprayBatchTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "cluster gpus=512",
                "cluster gpus=288 system=gb200-nvl72 planes=2",
                "leaf-spine",
                "ocs-supernode racks=2",
                "torus",
                "khop-ring nodes=32 scale-out=tor"
            })
    void flowsSprayedTogetherLoadEveryLinkAsTheyDoOneByOne(String design) {
        Fabric fabric = Projects.fabric(Projects.parse(design));
        Random random = new Random(1);
        FailureState failures = FailureState.of(
                fabric,
                random.ints(20, 0, fabric.links().size())
                        .distinct()
                        .filter(link -> fabric.link(link).cabling().width() > 1)
                        .map(link -> Targets.ofCable(fabric, link)));
        CapacityGraph graph = new CapacityGraph(failures, Routing.SPRAY, false);
        Flows flows = new Flows();
        IntStream.range(0, fabric.gpus())
                .forEach(gpu -> flows.add(
                        gpu, (gpu + fabric.gpus() / 2 + random.nextInt(9)) % fabric.gpus(), random.nextDouble()));
        Router router = new Router(graph, Domains.connected(graph), new Router.Options(false, 1));
        double[] oneByOne = new double[graph.capacities().length];
        router.route(flows, (flow, resource, share) -> oneByOne[resource] += share * flows.amount(flow), () -> {});
        assertThat(router.loads(flows, () -> {}).orRefuse().toArray()).containsExactly(oneByOne, within(1e-9));
    }
}
