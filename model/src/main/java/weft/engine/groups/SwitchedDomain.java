package weft.engine.groups;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Nodes joined only through switches. Those that all reach each other, with {@code h} healthy GPUs, give {@code h / tp}. */
final class SwitchedDomain implements Region {
    private final Subgraph graph;
    private final HostNetwork network;
    private final Lots drawn;

    /** A reach with what a counter looks up in it, which all counters can share until a switch or a link fails. */
    private record Lots(Reach reach, int[] lotOfNode, int[] gpus) {
        static Lots of(Reach reach) {
            int[] lotOfNode = new int[reach.network().graph().size()];
            for (int lot = 0; lot < reach.lots().size(); lot++) {
                for (int host : reach.lots().get(lot)) {
                    lotOfNode[reach.network().hosts()[host][0]] = lot;
                }
            }
            return new Lots(reach, lotOfNode, reach.gpusByLot());
        }
    }

    SwitchedDomain(Subgraph graph) {
        this.graph = graph;
        this.network = HostNetwork.scaleUp(graph);
        this.drawn = Lots.of(Reach.asDrawn(network));
    }

    @Override
    public Counter counter(FailureTracker failures, int tp) {
        return new Count(failures, tp);
    }

    @Override
    public void form(FailureTracker failures, int tp, Grouping grouping) {
        Lots lots = lotsDuring(failures);
        Reach reach = lots.reach();
        List<int[]> healthy = reach.lots().stream()
                .map(hosts -> graph.healthyNodes(Arrays.stream(network.nodesOf(hosts)), failures))
                .toList();
        healthy.subList(0, reach.wholeLots())
                .forEach(nodes -> grouping.pack(nodes, graph.size() == 1 ? "node" : "domain"));
        for (Overlaps.Domain domain : reach.overlaps().divide(healthyGpus(lots, failures), tp)) {
            grouping.take(Arrays.stream(domain.lots()).mapToObj(healthy::get).toList(), domain.gpus());
        }
        healthy.subList(reach.wholeLots(), healthy.size())
                .forEach(nodes -> grouping.leaveIdle(
                        nodes, "too few spare GPUs share a network of switches with it, and hosts do not forward"));
    }

    @Override
    public Optional<List<int[]>> pools() {
        Reach reach = drawn.reach();
        return Optional.of(reach.lots())
                .filter(lots -> lots.size() == reach.wholeLots())
                .map(lots -> lots.stream()
                        .map(hosts -> Arrays.stream(network.nodesOf(hosts))
                                .map(vertex -> graph.elements()[vertex])
                                .toArray())
                        .toList());
    }

    private Lots lotsDuring(FailureTracker failures) {
        return failures.sparesTheWiring() ? drawn : Lots.of(Reach.during(failures, network));
    }

    private int[] healthyGpus(Lots lots, FailureTracker failures) {
        int[] healthy = lots.gpus().clone();
        for (int vertex = 0; !failures.isEmpty() && vertex < graph.size(); vertex++) {
            healthy[lots.lotOfNode()[vertex]] -= graph.isUp(vertex, failures) ? 0 : graph.gpus()[vertex];
        }
        return healthy;
    }

    /** A node's fault changes only its own lot. Of the other faults, few need a full count. */
    private final class Count implements Counter {
        private final FailureTracker failures;
        private final int tp;
        private Lots lots = drawn;
        private int[] healthy = {};
        private @Nullable ReachWatch watch;
        private int inWholeLots;
        private int inOverlaps;

        Count(FailureTracker failures, int tp) {
            this.failures = failures;
            this.tp = tp;
            recount();
        }

        @Override
        public int groups() {
            return inWholeLots + inOverlaps;
        }

        @Override
        public void vertexChanged(int vertex) {
            if (!graph.isNode(vertex)) {
                if (!watch().holdsAfterSwitch(vertex)) {
                    recount();
                }
                return;
            }
            // Looking up the lot would be most of an event's cost.
            int lot = healthy.length == 1 ? 0 : lots.lotOfNode()[vertex];
            int before = healthy[lot];
            healthy[lot] += graph.isUp(vertex, failures) ? graph.gpus()[vertex] : -graph.gpus()[vertex];
            if (lot < lots.reach().wholeLots()) {
                inWholeLots += healthy[lot] / tp - before / tp;
            } else {
                inOverlaps = lots.reach().overlaps().groups(healthy, tp);
            }
        }

        @Override
        public void linkChanged(int a, int b, boolean up) {
            if (!watch().holdsAfterLink(a, b, up)) {
                recount();
            }
        }

        private ReachWatch watch() {
            if (watch == null) {
                watch = new ReachWatch(lots.reach(), failures);
            }
            return watch;
        }

        private void recount() {
            lots = lotsDuring(failures);
            watch = null;
            healthy = healthyGpus(lots, failures);
            inWholeLots = 0;
            for (int lot = 0; lot < lots.reach().wholeLots(); lot++) {
                inWholeLots += healthy[lot] / tp;
            }
            inOverlaps = lots.reach().wholeLots() == healthy.length
                    ? 0
                    : lots.reach().overlaps().groups(healthy, tp);
        }
    }
}
