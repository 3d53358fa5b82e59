package weft.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.geometry.Rectangle2D;
import javafx.scene.image.PixelReader;
import javafx.scene.robot.Robot;
import javafx.stage.Screen;
import org.apache.commons.math3.stat.StatUtils;
import weft.core.units.Unit;
import weft.studies.Tone;
import weft.views.theme.Palette;

/** Times a start from outside, by watching the screen, so that nothing in Weft is there for the benchmark's sake. */
final class StartUp {
    private static final int RUNS = 15;
    private static final int RUNS_OF_A_REVIEW = 3;
    /** The nodes of the ring that the window opens on, before and after a study has coloured them. */
    private static final Sight CANVAS = new Sight(
            0.4,
            0.45,
            Set.of(
                    Palette.LIGHT.of(Tone.GOOD).getRGB(),
                    Palette.LIGHT.of(Tone.BASELINE).getRGB()));

    /** A slider of the pane on the right. */
    private static final Sight PANES =
            new Sight(0.8, 0.2, Set.of(Palette.LIGHT.of(Tone.GOOD).getRGB()));

    private static final Sight EMPTY = new Sight(0.4, 0.45, Set.of(EmptyWindow.COLOUR));

    private static final String LAUNCHER = System.getenv().getOrDefault("WEFT", "./weft");

    /** Any of some colours, in a tenth of the screen's width and height that starts at these shares of them. */
    private record Sight(double left, double top, Set<Integer> colours) {
        boolean isShown() {
            return Ui.call(() -> {
                Rectangle2D screen = Screen.getPrimary().getBounds();
                int width = (int) screen.getWidth() / 10;
                int height = (int) screen.getHeight() / 10;
                PixelReader pixels = new Robot()
                        .getScreenCapture(null, left * screen.getWidth(), top * screen.getHeight(), width, height)
                        .getPixelReader();
                return IntStream.range(0, width * height)
                        .anyMatch(i -> colours.contains(pixels.getArgb(i % width, i / width)));
            });
        }
    }

    private StartUp() {}

    static void printCommand() throws IOException, InterruptedException {
        printAgainstBaseline(
                "Cold `run summary`",
                RUNS,
                samples -> List.of(
                        "run", "summary", samples.resolve("ring-k2.weft.json").toString()));
    }

    static void printReview(Path scratch) throws IOException, InterruptedException {
        printAgainstBaseline(
                "Default review of four clusters",
                RUNS_OF_A_REVIEW,
                samples -> List.of(
                        "report",
                        samples.resolve("four-clusters.weft.json").toString(),
                        "-o",
                        scratch.resolve("review.pdf").toString()));
    }

    /** Each is timed once, since the large ones take minutes. */
    static void printGrowth(Path scratch) throws IOException, InterruptedException {
        System.out.printf("| System | GPUs | Review | GPUs | Review | Ratio |%n|---|--:|--:|--:|--:|--:|%n");
        for (Map.Entry<String, Integer> small :
                new TreeMap<>(Map.of("dgx-b300", 10_240, "supernode", 1152)).entrySet()) {
            int gpus = small.getValue();
            double less = secondsToReview(small.getKey(), gpus, scratch);
            double more = secondsToReview(small.getKey(), 10 * gpus, scratch);
            System.out.printf(
                    "| `%s` | %,d | %s | %,d | %s | %.1f× |%n",
                    small.getKey(), gpus, Unit.SECONDS.format(less), 10 * gpus, Unit.SECONDS.format(more), more / less);
        }
    }

    private static double secondsToReview(String system, int gpus, Path scratch)
            throws IOException, InterruptedException {
        String project = scratch.resolve(system + gpus + ".weft.json").toString();
        secondsToEnd(List.of(
                LAUNCHER, "new", "cluster", "--set", "system=" + system, "--set", "gpus=" + gpus, "-o", project));
        return secondsToEnd(List.of("env", "JAVA_OPTS=-Xmx2g", LAUNCHER, "report", project, "-o", project + ".pdf"));
    }

    /** A whole command, in turn with the launcher of the checkout that {@code WEFT_BASELINE} names. */
    private static void printAgainstBaseline(String title, int runs, Function<Path, List<String>> arguments)
            throws IOException, InterruptedException {
        // An earlier build may not read a later sample, so each has its own. With no baseline, the ratio shows the
        // noise.
        Path samples = Path.of("sample-projects", "projects");
        Path other = Path.of(System.getenv().getOrDefault("WEFT_BASELINE", "./weft"));
        List<String> theirs = Stream.concat(
                        Stream.of(other.toString()), arguments.apply(other.resolveSibling(samples)).stream())
                .toList();
        List<String> ours = Stream.concat(Stream.of(LAUNCHER), arguments.apply(samples).stream())
                .toList();
        // Either may have to build itself first.
        secondsToEnd(List.of(other.toString(), "--version"));
        secondsToEnd(List.of(LAUNCHER, "--version"));
        double[] baseline = new double[runs];
        double[] weft = new double[runs];
        for (int run = 0; run < runs; run++) {
            baseline[run] = secondsToEnd(theirs);
            weft[run] = secondsToEnd(ours);
        }
        double before = StatUtils.percentile(baseline, 50);
        double now = StatUtils.percentile(weft, 50);
        System.out.printf(
                "| Baseline | %s | Share |%n|--:|--:|--:|%n| %s | %s | %.0f%% |%n",
                title, Unit.SECONDS.format(before), Unit.SECONDS.format(now), 100 * now / before);
    }

    private static double secondsToEnd(List<String> command) throws IOException, InterruptedException {
        long start = System.nanoTime();
        int code = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .start()
                .waitFor();
        if (code != 0) {
            throw new IllegalStateException(String.join(" ", command) + " ended with code " + code);
        }
        return (System.nanoTime() - start) / 1e9;
    }

    static void print(Path scratch) throws IOException, InterruptedException {
        Files.writeString(
                Files.createDirectories(scratch.resolve("weft")).resolve("window.json"),
                "{\"start-page\": \"false\", \"tour-seen\": \"true\"}");
        List<String> empty = List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "--module-path",
                System.getProperty("jdk.module.path"),
                "--add-modules",
                "javafx.controls",
                "-cp",
                System.getProperty("java.class.path"),
                EmptyWindow.class.getName());
        double[] baseline = new double[RUNS];
        double[] drawn = new double[RUNS];
        double[] whole = new double[RUNS];
        for (int run = 0; run < RUNS; run++) {
            baseline[run] = secondsTo(EMPTY, empty, scratch);
            drawn[run] = secondsTo(CANVAS, List.of(LAUNCHER), scratch);
            whole[run] = secondsTo(PANES, List.of(LAUNCHER), scratch);
        }
        double ours = StatUtils.percentile(drawn, 50);
        double theirs = StatUtils.percentile(baseline, 50);
        System.out.printf(
                "| Empty window | A sample on the canvas | Ratio | The side panes too |%n|--:|--:|--:|--:|%n| %s | %s | %.1f× | %s |%n",
                Unit.SECONDS.format(theirs),
                Unit.SECONDS.format(ours),
                ours / theirs,
                Unit.SECONDS.format(StatUtils.percentile(whole, 50)));
    }

    private static double secondsTo(Sight sight, List<String> command, Path scratch)
            throws IOException, InterruptedException {
        ProcessBuilder builder =
                new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(ProcessBuilder.Redirect.DISCARD);
        builder.environment().put("XDG_DATA_HOME", scratch.toString());
        while (sight.isShown()) {
            Thread.sleep(50);
        }
        long start = System.nanoTime();
        Process process = builder.start();
        try {
            while (!sight.isShown()) {
                if (!process.isAlive()) {
                    throw new IllegalStateException(command.get(0) + " ended with no window");
                }
                if (System.nanoTime() - start > Duration.ofMinutes(1).toNanos()) {
                    throw new IllegalStateException(
                            "its window did not come to the middle of the screen. Is a window manager running?");
                }
                Thread.sleep(25);
            }
            return (System.nanoTime() - start) / 1e9;
        } finally {
            process.destroyForcibly().waitFor();
        }
    }
}
