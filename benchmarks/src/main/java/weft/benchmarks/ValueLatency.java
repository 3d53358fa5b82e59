package weft.benchmarks;

import static java.util.Objects.requireNonNull;

import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;
import org.apache.commons.math3.stat.StatUtils;
import weft.core.units.Unit;
import weft.project.Assignments;
import weft.project.Evaluator;
import weft.project.Project;
import weft.project.Registry;
import weft.studies.Monitor;
import weft.studies.Result;
import weft.studies.Study;

/**
 * Times the value study from a slider's move to its first and its final result, in this Weft and in the checkout that
 * {@code WEFT_BASELINE} launches. Each runs its own copy of this class.
 */
final class ValueLatency {
    private static final int WARM_UP = 6, STEPS = 12, ROUNDS = 3;
    private static final List<String> DESIGNS =
            List.of("gpus=1024", "gpus=4096", "gpus=1152 system=gb200-nvl72", "gpus=1024 system=ring-k2");
    static final List<List<String>> SLIDERS = List.of(
            List.of("tariff", "0.08", "0.1", "0.15"),
            List.of("fault-rate", "0.7", "1", "1.5"),
            List.of("oversubscription", "1", "1.5", "2"));

    private ValueLatency() {}

    static void print() throws IOException, InterruptedException {
        Path own = Path.of("./weft");
        Path baseline = Path.of(System.getenv().getOrDefault("WEFT_BASELINE", own.toString()));
        System.out.println("| Design | Slider | First: baseline | Now | Ratio | Final: baseline | Now | Ratio |");
        System.out.println("|---|---|--:|--:|--:|--:|--:|--:|");
        for (String design : DESIGNS) {
            List<double[]> before = new ArrayList<>();
            List<double[]> now = new ArrayList<>();
            for (int round = 0; round < ROUNDS; round++) {
                before.add(secondsIn(baseline, design));
                now.add(secondsIn(own, design));
            }
            for (int slider = 0; slider < SLIDERS.size(); slider++) {
                System.out.printf(
                        "| `%s` | %s | %s | %s |%n",
                        design,
                        SLIDERS.get(slider).get(0),
                        cells(before, now, 2 * slider),
                        cells(before, now, 2 * slider + 1));
            }
        }
    }

    /** Prints each slider's median seconds to the first result and to the final one. */
    public static void main(String[] design) {
        for (List<String> slider : SLIDERS) {
            double[] seconds = secondsOf(Registry.VALUE, List.of(design), slider, false);
            System.out.println(seconds[0] + " " + seconds[1]);
        }
    }

    /** To the first result, and to the final one unless it {@code stopsAtFirst}. */
    static double[] secondsOf(Study<?> study, List<String> design, List<String> slider, boolean stopsAtFirst) {
        Project project = Assignments.create(Registry.CLUSTER, Registry.PARAMETERS, design);
        Evaluator evaluator = new Evaluator();
        double[] first = new double[WARM_UP + STEPS];
        double[] last = new double[first.length];
        for (int step = 0; step < first.length; step++) {
            // A new seed each step, so that no result comes from memory.
            Project moved = Assignments.apply(
                    project,
                    "",
                    Registry.PARAMETERS,
                    List.of(slider.get(0) + "=" + slider.get(1 + step % (slider.size() - 1)), "seed=" + (2 + step)));
            AtomicLong previewed = new AtomicLong(Long.MAX_VALUE);
            long start = System.nanoTime();
            try {
                evaluator.run(study, moved, new Monitor() {
                    @Override
                    public void preview(Supplier<Result> rough) {
                        requireNonNull(rough.get());
                        previewed.accumulateAndGet(System.nanoTime(), Math::min);
                    }

                    @Override
                    public boolean isCancelled() {
                        return stopsAtFirst && previewed.get() < Long.MAX_VALUE;
                    }
                });
            } catch (CancellationException stopped) {
                // As it is when the slider moves on.
            }
            last[step] = (System.nanoTime() - start) / 1e9;
            first[step] = Math.min(last[step], (previewed.get() - start) / 1e9);
        }
        return new double[] {
            StatUtils.percentile(first, WARM_UP, STEPS, 50), StatUtils.percentile(last, WARM_UP, STEPS, 50)
        };
    }

    private static double[] secondsIn(Path launcher, String design) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:Flags=" + launcher.resolveSibling("app/jvm.flags"),
                "-cp",
                launcher.resolveSibling("app/target/weft.jar")
                        + File.pathSeparator
                        + launcher.resolveSibling("benchmarks/target/classes"),
                ValueLatency.class.getName()));
        command.addAll(List.of(design.split(" ", -1)));
        return Peer.numbersFrom(new ProcessBuilder(command));
    }

    private static String cells(List<double[]> before, List<double[]> now, int column) {
        ToDoubleFunction<List<double[]>> median = rounds -> StatUtils.percentile(
                rounds.stream().mapToDouble(round -> round[column]).toArray(), 50);
        double was = median.applyAsDouble(before);
        double is = median.applyAsDouble(now);
        return "%s | %s | %.2f×".formatted(Unit.SECONDS.format(was), Unit.SECONDS.format(is), is / was);
    }
}
