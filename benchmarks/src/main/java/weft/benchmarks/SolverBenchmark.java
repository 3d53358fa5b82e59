package weft.benchmarks;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.commons.math3.random.MersenneTwister;
import org.apache.commons.math3.random.RandomGenerator;
import org.apache.commons.math3.util.MathArrays;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import weft.core.units.Unit;
import weft.engine.flow.CapacityGraph;
import weft.engine.flow.Collective;
import weft.engine.flow.Domains;
import weft.engine.flow.Flows;
import weft.engine.flow.MaxMinSolver;
import weft.engine.flow.Router;
import weft.engine.flow.Usage;
import weft.fabric.Fabric;
import weft.fabric.FailureState;
import weft.fabric.parts.Routing;
import weft.project.Assignments;
import weft.project.Evaluator;
import weft.project.Registry;

/** The max-min solver beside SimGrid's, on the same hashed routes over a two-tier rail fabric. */
@State(Scope.Benchmark)
public class SolverBenchmark {
    /** Each flow has a host of its own in a star, which gives it exactly its route and keeps SimGrid's tables small. */
    private static final String SIMGRID = """
import sys, time, simgrid
engine = simgrid.Engine(["peer", "--log=root.thres:critical", "--cfg=network/model:CM02", "--cfg=network/crosstraffic:0", "--cfg=network/TCP-gamma:0"])
zone = simgrid.NetZone.create_star_zone("fabric")
sink = zone.create_host("sink", 1).seal()
links, flows = {}, []
for number, line in enumerate(open("routes.txt")):
    size, *hops = line.split()
    for hop in hops:
        if hop not in links:
            links[hop] = zone.create_link(hop, [float(hop.split("@")[1])]).seal()
    host = zone.create_host(str(number), 1).seal()
    zone.add_route(host.netpoint, None, None, None, [simgrid.LinkInRoute(links[hop]) for hop in hops], False)
    flows.append((host, int(size)))
zone.add_route(None, sink.netpoint, None, None, [], False)
zone.seal()
sent = []
def send():
    sent.extend(simgrid.Comm.sendto_async(host, sink, size) for host, size in flows)
    if IN_ACTOR:
        simgrid.Comm.wait_all(sent)
simgrid.Actor.create("all", sink, send) if IN_ACTOR else send()
start = time.process_time()
engine.run()
print(time.process_time() - start, *(comm.finish_time for comm in sent))
""";

    /** The traffic of each row. */
    public enum Case {
        PERMUTATION("Permutation, 8,192 GPUs", 8192),
        UNEVEN("All-to-all of uneven sizes, 64 GPUs", 64),
        EVEN("All-to-all of one size, 128 GPUs", 128);

        private final String label;
        private final int gpus;

        Case(String label, int gpus) {
            this.label = label;
            this.gpus = gpus;
        }
    }

    @Param("EVEN")
    public Case traffic = Case.EVEN;

    private CapacityGraph graph = new CapacityGraph(FailureState.none(Fabric.EMPTY), Routing.ECMP, false);
    private Flows flows = new Flows();
    private Usage usage = new Usage.Builder(0).build();
    private double[] bits = {};

    static void print(Path scratch) throws IOException, InterruptedException {
        System.out.println(
                "| Traffic | Flows | Weft, warm | SimGrid | Speed-up | Weft with routing | Largest difference |");
        System.out.println("|---|--:|--:|--:|--:|--:|--:|");
        for (Case traffic : Case.values()) {
            SolverBenchmark own = new SolverBenchmark();
            own.traffic = traffic;
            own.build();
            Files.write(
                    scratch.resolve("routes.txt"),
                    IntStream.range(0, own.flows.size()).mapToObj(own::describe).toList());
            double[] peer = System.getenv("SIMGRID") == null ? new double[0] : simGrid(scratch);
            double[] finishes = own.solve();
            double difference = IntStream.range(1, peer.length)
                    .mapToDouble(flow -> Math.abs(peer[flow] / finishes[flow - 1] - 1))
                    .max()
                    .orElse(0);
            if (difference > 1e-6) {
                throw new IllegalStateException(traffic.label + ": the answers differ by " + difference);
            }
            Map<String, String> which = Map.of("traffic", traffic.name());
            double solving = Jmh.millis(SolverBenchmark.class, "solve", which) / 1000;
            System.out.printf(
                    "| %s | %,d | %s | %s | %s | %.0e |%n",
                    traffic.label,
                    finishes.length,
                    Unit.SECONDS.format(solving),
                    Peer.ratio(peer, solving),
                    Unit.SECONDS.format(Jmh.millis(SolverBenchmark.class, "routeAndSolve", which) / 1000),
                    difference);
        }
    }

    /** Its CPU time and each flow's finish. Which way of starting the flows is quicker depends on the case, so it gets the better. */
    private static double[] simGrid(Path folder) throws IOException, InterruptedException {
        double[] inActor = Peer.numbers(folder, "IN_ACTOR = True\n" + SIMGRID);
        double[] beforehand = Peer.numbers(folder, "IN_ACTOR = False\n" + SIMGRID);
        return inActor[0] < beforehand[0] ? inActor : beforehand;
    }

    /** Flows within a node are left out, so that all of them meet in the scale-out network. */
    @Setup
    public void build() {
        // The small cases use part of a larger cluster, whose leaves have as many uplinks as the part has nodes.
        List<String> design = List.of(
                "gpus=" + Math.max(256, traffic.gpus),
                "scale-out-switch=sn5600",
                "nodes-per-tor=" + Math.min(8, traffic.gpus / 64));
        graph = new CapacityGraph(
                FailureState.none(new Evaluator()
                        .expand(Assignments.create(Registry.CLUSTER, Registry.PARAMETERS, design))
                        .fabric()),
                Routing.ECMP,
                false);
        RandomGenerator random = new MersenneTwister(1);
        int[] shuffled = MathArrays.natural(traffic.gpus);
        MathArrays.shuffle(shuffled, random);
        Flows pairs = traffic == Case.PERMUTATION
                ? Collective.shifted(traffic.gpus, 1, 0)
                : Collective.allPairs(traffic.gpus, 0);
        flows = new Flows();
        for (int pair = 0; pair < pairs.size(); pair++) {
            int source = shuffled[pairs.source(pair)];
            int destination = shuffled[pairs.destination(pair)];
            if (graph.gpus().nodeOf(source) != graph.gpus().nodeOf(destination)) {
                flows.add(source, destination, traffic == Case.UNEVEN ? 1e7 + random.nextInt(190_000_000) : 1e8);
            }
        }
        usage = route();
        bits = IntStream.range(0, flows.size())
                .mapToDouble(flow -> Byte.SIZE * flows.amount(flow))
                .toArray();
    }

    @Benchmark
    public double[] solve() {
        return MaxMinSolver.finishTimes(graph.capacities(), usage, bits, new double[bits.length], done -> {})
                .times();
    }

    @Benchmark
    public double[] routeAndSolve() {
        usage = route();
        return solve();
    }

    private Usage route() {
        return new Router(graph, Domains.ofNodes(graph), new Router.Options(false, 1))
                .usage(flows, () -> {})
                .orRefuse();
    }

    /** Its bytes, and each cable of its route with the bytes a second that it carries. */
    private String describe(int flow) {
        return Arrays.stream(usage.resources(), usage.first()[flow], usage.first()[flow + 1])
                .mapToObj(resource -> resource + "@" + graph.capacities()[resource] / Byte.SIZE)
                .collect(joining(" ", (long) flows.amount(flow) + " ", ""));
    }
}
