package weft.studies.training;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import weft.core.text.BadInputException;
import weft.engine.parallelism.ParallelAxis;
import weft.engine.parallelism.RankLayout;
import weft.fabric.Element;
import weft.project.Evaluator;
import weft.project.Project;
import weft.studies.Monitor;
import weft.studies.Plot;
import weft.studies.Result;
import weft.studies.Table;
import weft.testing.Projects;
import weft.testing.RandomDesigns;

/** Change the drawing, and the step moves. */
class TrainingOnTheGraphTest {
    private static final String POD =
            "cluster system=dgx-h100 gpus=512 model=llama3-70b tp=8 training.pp=4 dp=16 batch=128 microbatch=1 interleave=5 recompute=none";

    @Test
    void aTpGroupThatSpansLeavesWaitsForThinUplinks() {
        assertThat(step("leaf-spine model=gpt-175b tp=96 spines=1 uplink-width=1"))
                .isGreaterThan(1.5 * step("leaf-spine model=gpt-175b tp=96"));
    }

    @Test
    void withEveryScaleOutSwitchFailedOnlyOneNodeIsLeft() {
        Project pod = Projects.parse("cluster system=dgx-h100 gpus=64 model=gpt-175b tp=8");
        String switches = Projects.fabric(pod).elements().stream()
                .map(Element::id)
                .filter(id -> id.matches("(leaf|spine).*"))
                .collect(joining(","));
        assertThatThrownBy(() -> output(Projects.set(pod, "failed=" + switches)))
                .hasMessageContainingAll("does not fit", "No working links join 56 GPUs");
        Result small = Projects.run("training", Projects.set(pod, "failed=" + switches, "layers=2"));
        assertThat(Projects.value(small, "gpus.used")).isEqualTo(8);
        assertThat(Projects.codes(small.findings())).contains("gpus-cut-off");
    }

    /** Each GPU sends a microbatch to the next stage, on another leaf, through uplinks at a third of the NICs' rate. */
    @Test
    void handOversTakeTheirBytesTimesTheOversubscriptionOverTheNicsRate() {
        Training training = output(
                Projects.parse(
                        "cluster system=dgx-h100 gpus=1024 scale-out=tor oversubscription=3 overheads=off model=llama3-70b tp=8 training.pp=2 dp=64 microbatch=1"));
        double bytes = 2.0 * 8192 * 8192 / 8;
        assertThat(training.collectiveBytes().get(ParallelAxis.PIPELINE)).isEqualTo(bytes);
        assertThat(training.traffic.seconds(ParallelAxis.PIPELINE, bytes))
                .isCloseTo(bytes * 3 / 50e9, withinPercentage(1e-6));
    }

    @Test
    void neitherAnotherFailedSpineNorMoreOversubscriptionSpeedsAStep() {
        for (int seed = 0; seed < 6; seed++) {
            Random random = new Random(seed);
            int tp = 2 << random.nextInt(3);
            int pp = 4 << random.nextInt(2);
            String design =
                    "cluster system=dgx-h100 gpus=512 scale-out=%s model=%s tp=%d training.pp=%d dp=%d batch=256 microbatch=1 interleave=1 recompute=full fsdp=off dualpipe=off"
                            .formatted(
                                    random.nextBoolean() ? "rail" : "tor",
                                    seed % 2 == 0 ? "llama3-70b" : "qwen3-30b-a3b training.ep=8",
                                    tp,
                                    pp,
                                    512 / tp / pp);
            List<String> spines = new ArrayList<>(Projects.fabric(Projects.parse(design)).elements().stream()
                    .map(Element::id)
                    .filter(id -> id.startsWith("spine"))
                    .toList());
            Collections.shuffle(spines, random);
            double[] byFailures = IntStream.of(0, 1, spines.size() / 2, spines.size() - 1)
                    .mapToDouble(count -> step(design + " failed=" + String.join(",", spines.subList(0, count))))
                    .toArray();
            double[] byRatio = IntStream.of(1, 3, 7)
                    .mapToDouble(ratio -> step(design + " oversubscription=" + ratio))
                    .toArray();
            for (double[] steps : List.of(byFailures, byRatio)) {
                IntStream.range(1, steps.length)
                        .forEach(i ->
                                assertThat(steps[i]).as(design).isGreaterThanOrEqualTo(steps[i - 1] * (1 - 1e-12)));
            }
            assertThat(byFailures[3]).as(design).isGreaterThan(byFailures[0]);
        }
    }

    @Test
    void hashingSlowsAStepThatSprayingDoesNot() {
        assertThat(step(POD + " traffic.routing=ecmp")).isGreaterThan(step(POD));
    }

    @Test
    void aQuickerRecoveryTierShortensTheStepOfASupernode() {
        double[] steps = Stream.of("baseline", "practical", "aggressive")
                .mapToDouble(tier -> step("ocs-supernode racks=4 tp=8 training.pp=4 dp=8 interleave=4 tier=" + tier))
                .toArray();
        assertThat(steps[0]).isGreaterThan(steps[1]);
        assertThat(steps[1]).isGreaterThanOrEqualTo(steps[2]);
    }

    @Test
    void anAssumedNetworkIsSaidAndIsAsQuickAsADrawnOneThatNeverBlocks() {
        Result assumed = Projects.run("training", Projects.parse(POD + " scale-out=none"));
        assertThat(Projects.codes(assumed.findings())).containsExactly("scale-out-assumed");
        assertThat(Projects.run("training", Projects.parse(POD)).findings()).isEmpty();
        assertThat(Projects.value(assumed, "step.time")).isCloseTo(step(POD), withinPercentage(0.1));
        assertThat(step(POD + " scale-out-rate=50G")).isGreaterThan(1.01 * step(POD));
    }

    @Test
    void anExpertGroupStaysInOneRackWhereThereIsRoom() {
        Result result = Projects.run(
                "training",
                Projects.parse(
                        "cluster system=gb200-nvl72 gpus=144 model=gpt-oss-120b tp=1 training.pp=1 dp=128 training.ep=64"));
        assertThat(result.tables().get(1).rows().get(0).subList(0, 2))
                .containsExactly(Table.cell("Expert traffic"), Table.cell("Scale-up"));
    }

    @Test
    void theTimelineAddsUpToTheStep() {
        Result result = Projects.run("training", Projects.parse(POD));
        assertThat(((Plot.Lanes) result.plot("timeline").orElseThrow()).duration())
                .isCloseTo(Projects.value(result, "step.time"), withinPercentage(1e-9));
    }

    @Test
    void aTypedInterleaveIsHonouredEvenWithFewerMicrobatchesThanStages() {
        Training training =
                output(Projects.parse("khop-ring model=llama3-405b tp=8 training.pp=16 interleave=8 batch=64"));
        assertThat(training.step.plan().interleave()).isEqualTo(8);
        // Even one microbatch must pass through every layer.
        assertThat(training.step.bubble()).isGreaterThan(training.step.matrices());
    }

    @Test
    void theSearchFindsWhatTimingEverySplitOnAThinNetworkWould() {
        Training training = output(
                Projects.parse(
                        "cluster system=dgx-h100 gpus=512 scale-out=tor oversubscription=15 model=llama3-70b batch=256 tp=4 job-share=100%"));
        double best = training.search.split().shapes(4, training.network.usableGpus(4)).stream()
                .flatMap(shape -> training.search.split().plans(shape, training.search::fits).stream())
                .mapToDouble(plan -> training.search
                        .timed(
                                plan,
                                training.network
                                        .route(plan.layout(), 0, () -> {})
                                        .orRefuse())
                        .seconds())
                .min()
                .orElseThrow();
        assertThat(training.stepSeconds()).isCloseTo(best, withinPercentage(1));
    }

    @Test
    void theSearchDealsExpertsOutEvenlyAndAnUnevenSplitIsWarnedOf() {
        String line = "cluster gpus=128 model=qwen3-30b-a3b tp=1 training.pp=2 dp=12 batch=60";
        assertThat(12 % output(Projects.parse(line)).layout().ep()).isZero();
        assertThat(Projects.codes(Projects.run("training", Projects.parse(line + " training.ep=8"))
                        .findings()))
                .contains("split-uneven");
    }

    @Test
    void anyDesignIsTimedOrRefusedWithItsReason() {
        int timed = 0;
        for (int seed = 0; seed < 100; seed++) {
            Project project = Projects.set(
                    new RandomDesigns(seed).next(seed % 12),
                    "tp=" + (1 << seed % 5),
                    "model=qwen3-30b-a3b",
                    "training.layers=4",
                    "batch=64",
                    "job-share=60%");
            try {
                Training training = output(project);
                assertThat(training.network.gpusFor(training.layout()))
                        .as("seed %d", seed)
                        .hasSize((int) training.gpus())
                        .doesNotHaveDuplicates();
                timed++;
            } catch (BadInputException refusal) {
                assertThat(refusal.isMisfit()).as(refusal.getMessage()).isTrue();
            }
        }
        assertThat(timed).isGreaterThan(50);
    }

    @Test
    void aGpuWithoutAPrecisionSaysSo() {
        assertThatThrownBy(() -> step(POD + " precision=fp4")).hasMessageContaining("H100 has no peak-fp4");
    }

    private static double step(String line) {
        return output(Projects.parse(line)).stepSeconds();
    }

    private static Training output(Project project) {
        return new Evaluator().output(new TrainingStudy(), project, Monitor.NONE);
    }

    @Test
    void anExpertGroupMaySpanTpRanks() {
        Result result = Projects.run(
                "training",
                Projects.parse(
                        "cluster system=gb200-nvl72 gpus=144 model=deepseek-v3 tp=2 training.pp=4 dp=16 training.ep=32"));
        RankLayout layout = new RankLayout(2, 1, 32, 32, 4, 1);

        assertThat(result.caption()).contains("EP 32 with expert TP 1");
        assertThat(Projects.value(result, "gpus.used")).isEqualTo(128);
        assertThat(Projects.codes(result.findings())).doesNotContain("split-uneven");
        assertThat(layout.stride(ParallelAxis.EXPERT)).isOne();
        assertThat(layout.size(ParallelAxis.EXPERT_DATA)).isEqualTo(2);
    }
}
