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
    private static final Set<Integer> DRAWN = Set.of(
            Palette.LIGHT.of(Tone.GOOD).getRGB(),
            Palette.LIGHT.of(Tone.BASELINE).getRGB());

    private static final String LAUNCHER = System.getenv().getOrDefault("WEFT", "./weft");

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
        double[] weft = new double[RUNS];
        for (int run = 0; run < RUNS; run++) {
            baseline[run] = seconds(empty, Set.of(EmptyWindow.COLOUR), scratch);
            weft[run] = seconds(List.of(LAUNCHER), DRAWN, scratch);
        }
        double ours = StatUtils.percentile(weft, 50);
        double theirs = StatUtils.percentile(baseline, 50);
        System.out.printf(
                "| Empty window | Weft, with a sample on its canvas | Ratio |%n|--:|--:|--:|%n| %s | %s | %.1f× |%n",
                Unit.SECONDS.format(theirs), Unit.SECONDS.format(ours), ours / theirs);
    }

    private static double seconds(List<String> command, Set<Integer> colours, Path scratch)
            throws IOException, InterruptedException {
        ProcessBuilder builder =
                new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(ProcessBuilder.Redirect.DISCARD);
        builder.environment().put("XDG_DATA_HOME", scratch.toString());
        while (shows(colours)) {
            Thread.sleep(50);
        }
        long start = System.nanoTime();
        Process process = builder.start();
        try {
            while (!shows(colours)) {
                if (!process.isAlive()) {
                    throw new IllegalStateException(command.get(0) + " ended with no window");
                }
                if (System.nanoTime() - start > Duration.ofMinutes(1).toNanos()) {
                    throw new IllegalStateException(
                            "no canvas came to the middle of the screen. Is a window manager running?");
                }
                Thread.sleep(25);
            }
            return (System.nanoTime() - start) / 1e9;
        } finally {
            process.destroyForcibly().waitFor();
        }
    }

    private static boolean shows(Set<Integer> colours) {
        return Ui.call(() -> {
            Rectangle2D screen = Screen.getPrimary().getBounds();
            int width = (int) screen.getWidth() / 10;
            int height = (int) screen.getHeight() / 10;
            PixelReader middle = new Robot()
                    .getScreenCapture(null, 4 * width, 4.5 * height, width, height)
                    .getPixelReader();
            return IntStream.range(0, width * height)
                    .anyMatch(i -> colours.contains(middle.getArgb(i % width, i / width)));
        });
    }
}
