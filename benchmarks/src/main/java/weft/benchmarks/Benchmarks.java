package weft.benchmarks;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import javafx.application.Platform;

/** Runs the named benchmarks, and prints a Markdown table for each. */
public final class Benchmarks {

    private Benchmarks() {}

    /** Takes the folder of shared material, a scratch folder, and then the names. */
    public static void main(String[] arguments) throws IOException, InterruptedException {
        Locale.setDefault(Locale.US);
        try {
            for (String name : List.of(arguments).subList(2, arguments.length)) {
                run(name, Path.of(arguments[0]), Path.of(arguments[1]));
                System.out.println();
            }
        } finally {
            Platform.exit();
        }
    }

    private static void run(String name, Path shared, Path scratch) throws IOException, InterruptedException {
        switch (name) {
            case "replay" -> new ReplayComparison(shared, scratch).print();
            case "rules" -> RulesBenchmark.print();
            case "schedule" -> ScheduleBenchmark.print();
            case "solver" -> SolverBenchmark.print(scratch);
            case "traffic" -> TrafficBenchmark.print();
            case "flows" -> FlowsBenchmark.print();
            case "training" -> TrainingBenchmark.print();
            case "chain" -> ChainBenchmark.print();
            case "value" -> ValueLatency.print();
            case "fleet" -> FleetBenchmark.print();
            case "search" -> SearchBenchmark.print();
            case "serving" -> ServingBenchmark.print();
            case "sweep" -> SweepBenchmark.print();
            case "health" -> HealthBenchmark.print();
            case "lossless" -> LosslessBenchmark.print();
            case "readers" -> ReaderBenchmark.print(scratch);
            case "sliders" -> SliderLatency.print(scratch);
            case "command" -> StartUp.printCommand();
            case "review" -> StartUp.printReview(scratch);
            case "growth" -> StartUp.printGrowth(scratch);
            case "start" -> StartUp.print(scratch);
            case "screenshot" -> Screenshot.take(scratch);
            case "frames" -> FrameRate.print(scratch);
            default -> throw new IllegalArgumentException("no benchmark is called " + name);
        }
    }
}
