package weft.studies.job;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Stream;
import org.apache.commons.math3.stat.StatUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import weft.core.text.BadInputException;
import weft.core.text.Words;
import weft.core.units.Unit;
import weft.project.FileReference;
import weft.project.Project;
import weft.studies.Plot;
import weft.studies.Result;
import weft.testing.Projects;
import weft.testing.RandomDesigns;

class JobStudyTest {
    private static final Project RING = Projects.parse("khop-ring nodes=20 tp=16 job-share=80% horizon=10d");

    @TempDir
    Path folder;

    /** Faults come every 8 h on average among the job's nodes, and are mended in a minute, so that spares never run out. */
    @Test
    void goodputMeetsTheClosedFormOnExponentialFaults() throws IOException {
        double[] goodputs = new double[20];
        double restart = 0;
        for (int run = 0; run < goodputs.length; run++) {
            Random random = new Random(run);
            StringBuilder rows = new StringBuilder();
            for (double hours = 0; hours < 8760; hours -= Math.log(random.nextDouble()) * 8 * 0.8) {
                rows.append("node-%d,%sh,%sh/".formatted(random.nextInt(20), hours, hours + 1.0 / 60));
            }
            Result result = run(Projects.set(RING, "horizon=365d"), rows.toString());
            goodputs[run] = Projects.value(result, "goodput");
            restart = Projects.value(result, "recovery.node");
        }
        double mean = 8 * 3600;
        assertThat(restart).isCloseTo(10 + 15 + 570, within(1.0));
        assertThat(StatUtils.mean(goodputs))
                .isCloseTo(1800 / (mean * Math.exp(restart / mean) * Math.expm1(1860 / mean)), within(0.003));
    }

    @Test
    void theUsesOfTimeSumToTheHorizonOnAnyDesign() {
        int ran = 0;
        for (int seed = 0; seed < 60; seed++) {
            Project project = Projects.set(
                    new RandomDesigns(seed).next(seed % 8),
                    "tp=" + (1 << seed % 4),
                    "job-share=" + (40 + seed) + "%",
                    "job.runs=2",
                    "jobs=" + (1 + seed % 3),
                    "when-short=" + (seed % 2 == 0 ? "wait" : "shrink"),
                    "fault-rate=9",
                    "cable-faults=on-links");
            try {
                Result result = Projects.run("job", project);
                ran++;
                double[] shares = Stream.of(TimeCategory.values())
                        .mapToDouble(category -> Projects.value(result, "time." + Words.keyOf(category)))
                        .toArray();
                assertThat(StatUtils.sum(shares)).as("seed %d", seed).isCloseTo(1, within(1e-9));
                assertThat(StatUtils.min(shares)).isGreaterThan(-1e-12);
            } catch (BadInputException refusal) {
                assertThat(refusal.isMisfit()).as(refusal.getMessage()).isTrue();
            }
        }
        assertThat(ran).isGreaterThan(30);
    }

    @Test
    void onlyAFaultOnItsOwnNodesInterruptsAJob() throws IOException {
        assertThat(Projects.value(run(RING, "node-19,1d,2d"), "interruptions")).isZero();
        Result struck = run(RING, "node-3,10min,2d");
        assertThat(seconds(struck, "redone")).isCloseTo(600, within(1e-6));
        assertThat(seconds(struck, "recovery")).isCloseTo(Projects.value(struck, "recovery.node"), within(1e-6));
    }

    @Test
    void aBypassedLinkFaultOnlyPausesIt() throws IOException {
        Result result = run(RING, "node-1--node-2,10min,2d");
        assertThat(seconds(result, "redone")).isZero();
        assertThat(seconds(result, "recovery"))
                .isCloseTo(Projects.value(result, "recovery.link"), within(1e-6))
                .isLessThan(60);
        assertThat(((Plot.Lanes) result.plot("incident").orElseThrow())
                        .lanes()
                        .get(3)
                        .spans()
                        .get(0)
                        .label())
                .isEqualTo("80 µs");
    }

    @Test
    void withNoSpareItWaitsOrShrinks() throws IOException {
        Project full = Projects.set(RING, "job-share=100%", "model=llama3-8b");
        assertThat(seconds(run(full, "node-3,1d,3d"), "waiting")).isCloseTo(2 * Unit.DAY, within(1e-6));
        assertThat(seconds(run(Projects.set(full, "when-short=shrink"), "node-3,1d,3d"), "waiting"))
                .isCloseTo(2 * Unit.DAY / 5, within(1e-6));
        assertThat(seconds(run(Projects.set(full, "jobs=5"), "node-3,1d,3d"), "waiting"))
                .isCloseTo(2 * Unit.DAY / 5, within(1e-6));
    }

    /** One of four spines takes a quarter of the bandwidth, on which a fifth of the time is said to depend. */
    @Test
    void lostBandwidthSlowsIt() throws IOException {
        Result result = run(
                Projects.parse("leaf-spine tp=32 job-share=85% horizon=10d checkpoint-time=0 communication-share=20%"),
                "spine-0,0d,10d");
        assertThat(Projects.value(result, "time.slowed")).isCloseTo(1 - 1 / (0.8 + 0.2 / 0.75), within(1e-4));
    }

    @Test
    void cableFaultsCanFallOnLinks() {
        Project ring = Projects.parse("khop-ring job.runs=2");
        assertThat(Projects.value(Projects.run("job", Projects.set(ring, "cable-faults=on-links")), "time.redone"))
                .isLessThan(Projects.value(Projects.run("job", ring), "time.redone"));
    }

    @Test
    void theBestIntervalIsNearYoungsAndMoreFaultsWantMoreSpares() {
        Result usual = Projects.run("job", Projects.of("khop-ring"));
        assertThat(Projects.value(usual, "interval.best"))
                .isCloseTo(
                        Math.sqrt(2 * 60 * 349 * Unit.DAY / Projects.value(usual, "interruptions")),
                        withinPercentage(40));
        assertThat(Projects.value(Projects.run("job", Projects.of("khop-ring", "fault-rate=4")), "spares.best"))
                .isGreaterThan(Projects.value(usual, "spares.best"));
    }

    @Test
    void aJobThatCannotFitIsToldWhatWould() {
        assertThatThrownBy(() -> Projects.run("job", Projects.parse("switch-domain tp=32 job-share=95%")))
                .hasMessageContainingAll("only 2,560 form", "job-share to 88.8% or less", "tp to 24");
    }

    private Result run(Project project, String rows) throws IOException {
        return Projects.run(
                "job",
                project.withTrace(Optional.of(new FileReference(
                        Files.writeString(
                                folder.resolve("t.csv"), "element,start,end\n" + rows.replace('/', '\n') + "\n"),
                        ""))));
    }

    private static double seconds(Result result, String category) {
        return Projects.value(result, "time." + category) * 10 * Unit.DAY;
    }
}
