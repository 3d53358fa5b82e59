package weft.benchmarks;

import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.math3.random.MersenneTwister;
import org.apache.commons.math3.random.RandomGenerator;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import weft.core.parameter.Settings;
import weft.core.units.Unit;
import weft.fabric.Fabric;
import weft.io.text.TextFile;
import weft.project.Assignments;
import weft.project.Evaluator;
import weft.project.Project;
import weft.project.Registry;
import weft.studies.Inputs;
import weft.studies.Monitor;
import weft.studies.Result;
import weft.studies.StudyRunner;

/** The traffic study on a file of flows that start one after another, from reading it to the result. The baseline is a tenth of them. */
@State(Scope.Benchmark)
public class FlowsBenchmark {
    private static final int GPUS = 1024;

    @Param("0")
    public int flows;

    /** The seconds over which they start. */
    @Param("0")
    public double spread;

    @Param("")
    public String routing = "";

    private Inputs inputs = new Inputs(Fabric.EMPTY, Settings.NONE);

    static void print() {
        System.out.println("| Routing | They start over | 5,000 flows | 50,000 flows | Growth |");
        System.out.println("|---|--:|--:|--:|--:|");
        for (String routing : List.of("adaptive", "ecmp")) {
            for (String spread : List.of("0.01", "0.1", "1")) {
                double[] seconds = Stream.of("5000", "50000")
                        .mapToDouble(flows -> Jmh.millis(
                                        FlowsBenchmark.class,
                                        "run",
                                        Map.of("flows", flows, "spread", spread, "routing", routing))
                                / 1000)
                        .toArray();
                System.out.printf(
                        "| %s | %s | %s | %s | %.1f× |%n",
                        routing,
                        Unit.SECONDS.format(Double.parseDouble(spread)),
                        Unit.SECONDS.format(seconds[0]),
                        Unit.SECONDS.format(seconds[1]),
                        seconds[1] / seconds[0]);
            }
        }
    }

    @Setup
    public void build() {
        RandomGenerator random = new MersenneTwister(1);
        StringBuilder table = new StringBuilder("source,destination,bytes,start_s\n");
        for (int flow = 0; flow < flows; flow++) {
            int source = random.nextInt(GPUS);
            table.append("%d,%d,%d,%.9f\n"
                    .formatted(
                            source,
                            (source + 1 + random.nextInt(GPUS - 1)) % GPUS,
                            10_000_000 + random.nextInt(1_000_000_000),
                            spread * random.nextDouble()));
        }
        Project project = Assignments.create(
                Registry.CLUSTER, Registry.PARAMETERS, List.of("gpus=" + GPUS, "traffic.routing=" + routing));
        inputs = new Inputs(
                new Evaluator().expand(project).fabric(),
                project.settings(),
                Optional.empty(),
                Optional.empty(),
                Map.of("flows", TextFile.decode("flows.csv", table.toString().getBytes(StandardCharsets.UTF_8))));
    }

    @Benchmark
    public Result run() {
        return new StudyRunner().run(Registry.study("traffic"), inputs, Monitor.NONE);
    }
}
