package weft.decision.compare;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import weft.core.text.Words;
import weft.engine.fleet.Stint;
import weft.project.Evaluator;
import weft.project.FileReference;
import weft.project.Project;
import weft.project.Registry;
import weft.project.Workload;
import weft.studies.Monitor;
import weft.studies.Plot;
import weft.studies.fleet.FleetSettings;
import weft.testing.Projects;

class WorkloadsTest {
    private static final String SERVERS =
            "cluster gpus=256 scale-out=tor nodes-per-tor=4 job.runs=2 horizon=60d model=llama3-70b ";
    private static final Project FULL = named("Full", SERVERS);
    /** One job keeps its heavy traffic under the leaves, and jobs that land anywhere cannot. */
    private static final Project THIN = named("Thin", SERVERS + "oversubscription=15 packing=random");

    @ParameterizedTest
    @EnumSource
    void eachWorkloadRanksByWhatItsOwnStudyGives(Workload workload) {
        String chosen = "workload=" + Words.keyOf(workload);
        Yardstick yardstick = Yardstick.of(workload);

        Recommendation decision = of(Projects.set(FULL, chosen), THIN);

        Map<String, Double> alone = Stream.of(FULL, THIN)
                .collect(toMap(
                        Project::name,
                        design -> Projects.value(
                                Projects.run(workload.study().id(), design),
                                yardstick.cost().type().key())));
        assertThat(decision.winner()).contains(Collections.min(alone.keySet(), Comparator.comparing(alone::get)));
        assertThat(((Plot.Stacks) decision.charts().get(0)).stacks())
                .hasSize(2)
                .allSatisfy(
                        stack -> assertThat(stack.total()).isCloseTo(alone.get(stack.label()), withinPercentage(1e-7)));
        assertThat(decision.figures().rows().subList(1, 4))
                .extracting(row -> row.get(0).text().replaceFirst(".*, for ", ""))
                .startsWith(workload.words())
                .containsOnly("many jobs", "one job", "serving");
    }

    @Test
    void theFirstLinesSayWhereTheWorkloadsDisagree() {
        Recommendation decision = of(FULL, THIN);

        assertThat(decision.headline()).isEqualTo("Recommended: Full.");
        assertThat(decision.reasons().get(2))
                .startsWith("That is for many jobs, and the workloads disagree.")
                .containsPattern("For serving, Thin costs [\\d.]+% less than Full.");
    }

    @Test
    void theySayThatTooWhereTheWorkloadsAgree() {
        Project dearer = Projects.set(named("Dearer", SERVERS), "gpu-price=90000");

        assertThat(of(FULL, dearer).reasons()).contains("No other design is cheaper for one job or for serving.");
    }

    @Test
    void clustersOfDifferentSizesMeetTheSameJobs() {
        Recommendation decision = of(FULL, named("Small", SERVERS.replace("256", "64")));

        assertThat(decision.designs().designs())
                .extracting(design -> new Evaluator()
                        .output(Registry.FLEET, design.project(), Monitor.NONE).run().starts().stream()
                                .filter(stint -> stint.number() < 100)
                                .collect(toMap(
                                        Stint::number,
                                        stint -> List.of(
                                                stint.job().gpus(), stint.job().length()))))
                .satisfies(jobs -> assertThat(jobs.get(0)).hasSize(100).isEqualTo(jobs.get(1)));
        assertThat(decision.caveats()).anyMatch(caveat -> caveat.endsWith("the same jobs, of up to 32 GPUs."));
    }

    @Test
    void aLogOfJobsThatOneProjectHasHoldsForAll(@TempDir Path folder) throws IOException {
        Path log = Files.writeString(folder.resolve("jobs.csv"), "submit,gpus,length\n0,64,1d\n0,8,2d\n");
        Project logged = FULL.withFile(FleetSettings.LOG.key(), Optional.of(new FileReference(log, "")));

        assertThat(of(THIN, logged).designs().designs())
                .extracting(design -> design.answerTo(Registry.FLEET)
                        .figure("jobs")
                        .orElseThrow()
                        .value())
                .containsExactly(2.0, 2.0);
    }

    @Test
    void tokensThatComeTooSlowlyDoNotWin() {
        Project quick = Projects.set(FULL, "workload=serving");
        Project slow = Projects.set(THIN, "token-limit=1ms", "gpu-price=1");

        Recommendation decision = of(quick, slow);

        assertThat(decision.winner()).contains("Full");
        assertThat(decision.shortfalls()).containsExactly("Thin cannot serve within the limits on latency.");
    }

    @Test
    void designsForDifferentWorkloadsAreNotRanked() {
        assertThat(Comparison.of(List.of(Projects.set(FULL, "workload=serving"), Projects.set(THIN, "workload=fleet")))
                        .canBeRanked())
                .isFalse();
    }

    private static Project named(String name, String line) {
        return Projects.parse(line.strip()).edit(alternative -> alternative.withName(name));
    }

    private static Recommendation of(Project... designs) {
        return Recommendation.of(Comparison.of(List.of(designs)), Monitor.NONE);
    }
}
