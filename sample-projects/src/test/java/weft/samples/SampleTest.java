package weft.samples;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.File;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.ToDoubleFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import weft.core.text.Words;
import weft.design.Property;
import weft.io.project.ProjectFile;
import weft.project.Project;
import weft.studies.Result;
import weft.testing.Projects;

/** Every sample opens and runs, and gives the answer that its notes claim. */
class SampleTest {

    private static final Map<List<String>, Result> RESULTS = new ConcurrentHashMap<>();

    @Test
    void everyFileIsListed() {
        assertThat(new File("projects").list())
                .containsExactlyInAnyOrderElementsOf(Sample.ALL.stream()
                        .map(sample -> sample.file() + ProjectFile.SUFFIX)
                        .toList());
    }

    @ParameterizedTest
    @CsvSource({
        "ring-k2, tp=32, waste.mean, 0.004, 0.006",
        "ring-k2, fault-scope=server, waste.mean, 0.03, 0.04",
        "ring-k3, k=3, waste.mean, 0, 0.006",
        "ring-k3, k=2, waste.mean, 0.03, 0.04",
        "nvl-72, tp=32, waste.mean, 0.095, 0.105",
        "nvl-72, tp=8, waste.mean, 0, 0.02",
        "nvl-576, tp=32, waste.fragmentation, 0, 0",
        "nvl-576, tp=32, waste.mean, 0.02, 0.04",
        "tpu-v4, tp=32, waste.mean, 0.05, 0.09",
        "leaf-spine, tp=64, waste.mean, 0.05, 0.15"
    })
    void theNotesHold(String file, String setting, String figure, double low, double high) {
        Project project = Words.pick(Sample.ALL, Sample::file, file).load();
        assertThat(Projects.value(Projects.run("replay", Projects.set(project, setting, "replay.runs=20")), figure))
                .isBetween(low, high);
    }

    @ParameterizedTest
    @CsvSource({
        "tier-baseline, recovery, recovery.total, 1.06 µs",
        "tier-synchronized, recovery, recovery.total, 100 ns",
        "tier-practical, recovery, recovery.total, 80 ns",
        "tier-aggressive, recovery, recovery.total, 50 ns",
        "tier-aggressive, schedule, gain, 11.19%",
        "superpod, traffic, time, 22.7 ms",
        "supernode, summary, latency.max, 1.34 µs",
        "supernode, summary, margin.net, 1.10 dB",
        "supernode-cpo, summary, latency.max, 2.16 µs",
        "supernode, summary, power.scale-up, 671 kW",
        "supernode-cpo, summary, power.scale-up, 906 kW"
    })
    void eachGivesTheFigureThatItsNotesQuote(String file, String study, String figure, String expected) {
        Result result = RESULTS.computeIfAbsent(
                List.of(file, study),
                key -> Projects.run(
                        study, Words.pick(Sample.ALL, Sample::file, file).load()));
        assertThat(result.figure(figure).orElseThrow().text()).isEqualTo(expected);
    }

    @Test
    void theBaselineTiersAdviceDoesWhatItSays() {
        Project sample = Words.pick(Sample.ALL, Sample::file, "tier-baseline").load();
        Project followed =
                Projects.change(Projects.set(sample, "racks=1"), Property.SERDES, "serdes-112g-sync", "all:uplink");
        Result swapped = Projects.run("recovery", followed);
        Result synchronised = Projects.run("recovery", Projects.set(followed, "time-sync=on"));

        assertThat(sample.notes())
                .contains(
                        "falls to "
                                + swapped.figure("recovery.total").orElseThrow().text(),
                        "from " + swapped.figure("guard-band").orElseThrow().text() + " to "
                                + synchronised
                                        .figure("guard-band")
                                        .orElseThrow()
                                        .text());
    }

    @Test
    void oneOfSixteenSpinesCostsTheSuperpodAFifteenthMoreTime() {
        Project whole = Words.pick(Sample.ALL, Sample::file, "superpod").load();
        Project damaged = Projects.set(whole, "failed=spine-2");
        assertThat(Projects.run("traffic", damaged).figure("time").orElseThrow().text())
                .isEqualTo("24.2 ms");
        ToDoubleFunction<Project> bare =
                project -> Projects.value(Projects.run("traffic", Projects.set(project, "overheads=off")), "time");
        assertThat(bare.applyAsDouble(damaged) / bare.applyAsDouble(whole)).isCloseTo(16.0 / 15, within(1e-9));
    }

    @ParameterizedTest
    @CsvSource({"rail-only, 0.001", "ring-or-nvl, 0.03"})
    void theFirstAlternativeTrainsAboutAsFastForLess(String file, double gap) {
        Project project =
                Projects.set(Words.pick(Sample.ALL, Sample::file, file).load(), "job.runs=2", "horizon=30d");
        Result first = Projects.run("value", project);
        Result second = Projects.run("value", Projects.set(project.showing(1), "job.runs=2", "horizon=30d"));
        assertThat(Projects.value(first, "mfu") / Projects.value(second, "mfu")).isCloseTo(1, within(gap));
        assertThat(Projects.value(first, "cost.per-exaflop"))
                .isLessThan(0.97 * Projects.value(second, "cost.per-exaflop"));
    }

    @ParameterizedTest
    @CsvSource({"0, $0.92", "1, $0.15", "2, $0.84", "3, $0.37"})
    void eachFabricServesAtThePriceThatTheNotesQuote(int alternative, String price) {
        Project project = Words.pick(Sample.ALL, Sample::file, "serving").load();
        Result result = Projects.run("serving", project.showing(alternative));

        assertThat(result.figure("cost.per-million-tokens").orElseThrow().text())
                .isEqualTo(price);
        assertThat(project.notes()).contains(price);
        result.figure("reconfiguration.tolerable")
                .ifPresent(dark -> assertThat(dark.value()).isCloseTo(8.6e-6, within(0.05e-6)));
    }

    @Test
    void aSyntheticTraceIsLabelledSo() {
        assertThat(Projects.run("replay", Projects.set(Sample.ALL.get(0).load(), "replay.runs=1"))
                        .caption())
                .startsWith("Synthetic trace");
    }

    /** InfiniteHBD publishes all but the figure for K=3. */
    @ParameterizedTest
    @CsvSource({
        "ring-k2, 720, $3.28",
        "ring-k3, 720, $4.68",
        "tpu-v4, 1024, $5.22",
        "nvl-72, 720, $10.63",
        "nvl-576, 720, $33.80"
    })
    void theReferenceFabricsCostWhatIsPublished(String file, int nodes, String perGpuPerGigabyteASecond) {
        Project sample = Words.pick(Sample.ALL, Sample::file, file).load();
        Result summary = Projects.run("summary", Projects.set(sample, "nodes=" + nodes));
        assertThat(summary.figure("cost.per-gpu-gbyte-s").orElseThrow().text()).isEqualTo(perGpuPerGigabyteASecond);
    }
}
