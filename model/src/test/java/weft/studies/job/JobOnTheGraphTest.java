package weft.studies.job;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import weft.core.units.Unit;
import weft.fabric.Element;
import weft.fabric.ElementKind;
import weft.project.Evaluator;
import weft.project.FileReference;
import weft.project.Project;
import weft.project.Registry;
import weft.studies.Monitor;
import weft.studies.Plot;
import weft.studies.Result;
import weft.testing.Projects;

/** Faults of the network slow or stop a job as the flow layer says. */
class JobOnTheGraphTest {
    private static final String QUIET = " horizon=30d server-faults=0 checkpoint-time=0";
    private static final String POD = "cluster system=dgx-h100 gpus=256 model=llama3-70b batch=128 tp=8" + QUIET;

    @TempDir
    Path folder;

    @Test
    void routesThatAreRememberedFromAnEarlierEditChangeNoResult() {
        Project project = Projects.parse("leaf-spine" + QUIET + " model=llama3-70b batch=128 failed=spine-0");
        Evaluator kept = new Evaluator();
        for (String edit : List.of(
                "checkpoint-interval=10min",
                "sequence=4096",
                "traffic.routing=ecmp",
                "seed=2",
                "communication-share=50%")) {
            project = Projects.set(project, edit);
            assertThat(kept.run(Registry.study("job"), project, Monitor.NONE).figures())
                    .as(edit)
                    .isEqualTo(Projects.run("job", project).figures());
        }
    }

    @Test
    void eachMoreFailedSpineCostsMoreAndTheLastStopsTheJob() {
        double[] goodputs = IntStream.of(0, 1, 3, 4)
                .mapToDouble(count -> goodput("leaf-spine model=gpt-175b tp=32 job-share=85%" + QUIET + " failed="
                        + IntStream.range(0, count)
                                .mapToObj(spine -> "spine-" + spine)
                                .collect(joining(","))))
                .toArray();
        assertThat(goodputs[0]).isOne();
        IntStream.range(1, 4).forEach(i -> assertThat(goodputs[i]).isLessThan(goodputs[i - 1]));
        assertThat(goodputs[3]).isZero();
    }

    /** With its split fixed, training times the same step on the same faults by a way of its own. */
    @ParameterizedTest
    @ValueSource(strings = {"spine-0,spine-1,spine-2,spine-3,spine-4", "leaf-0", "leaf-0--node-3,leaf-1--spine-2"})
    void aJobsPaceIsTrainingsStepOnTheSameFaults(String failed) {
        String fixed = POD + " gpus=512 training.pp=4 dp=16 microbatch=1 interleave=5 recompute=none job-share=100%";
        double sound = Projects.value(Projects.run("training", Projects.parse(fixed)), "step.time");
        double damaged =
                Projects.value(Projects.run("training", Projects.parse(fixed + " failed=" + failed)), "step.time");
        assertThat(damaged).isGreaterThan(sound);
        assertThat(1 - goodput(fixed + " failed=" + failed)).isCloseTo(1 - sound / damaged, withinPercentage(1));
    }

    @Test
    void lostSpinesCostAMixtureOfExpertsDearly() {
        String design = POD + " scale-out=tor model=qwen3-30b-a3b tp=1 training.ep=64 training.pp=1 failed=spine-0";
        assertThat(goodput(design + ",spine-1,spine-2")).isLessThan(0.8 * goodput(design));
    }

    @Test
    void withEverySwitchDownAJobWaits() throws IOException {
        Project pod = Projects.parse(POD);
        String rows = Projects.fabric(pod).elements().stream()
                .map(Element::id)
                .filter(id -> id.matches("(leaf|spine).*"))
                .map(id -> id + ",1d,30d\n")
                .collect(joining());
        Result result = run(pod, rows);
        assertThat(Projects.value(result, "time.waiting")).isCloseTo(29.0 / 30, within(1e-9));
        assertThat(Projects.value(result, "interruptions")).isLessThanOrEqualTo(2);
    }

    @Test
    void manyFailedCrossbarsCostMoreThanOne() {
        String design = "ocs-supernode racks=2 tp=8 job-share=100%" + QUIET;
        List<String> crossbars = Projects.fabric(Projects.parse(design)).elements().stream()
                .filter(element -> element.kind() == ElementKind.CIRCUIT_SWITCH)
                .map(Element::id)
                .toList();
        double withOne = goodput(design + " failed=" + crossbars.get(0));
        assertThat(withOne).isGreaterThan(0.99);
        assertThat(goodput(design + " failed=" + String.join(",", crossbars.subList(0, crossbars.size() * 35 / 36))))
                .isLessThan(withOne - 1e-4);
    }

    @Test
    void aJobLeavesASlowLinkOnlyWhereThatPays() throws IOException {
        Project pod = Projects.parse(POD + " tp=8 job-share=85% communication-share=20% nic-failover=on");
        Result stayed = run(Projects.set(pod, "leave-slow-links=off"), "leaf-0--node-3,1d,21d\n");
        Result left = run(pod, "leaf-0--node-3,1d,21d\n");
        // Two GPUs then share one NIC.
        assertThat(Projects.value(stayed, "time.slowed")).isCloseTo(20.0 / 30 * (1 - 1 / 1.2), withinPercentage(0.1));
        assertThat(Projects.value(left, "time.slowed")).isZero();
        assertThat(Projects.value(left, "time.recovery") * 30 * Unit.DAY)
                .isCloseTo(Projects.value(left, "recovery.node"), within(1e-6));
        assertThat(Projects.value(run(pod, "leaf-0--node-3,24h,24.5h\n"), "time.slowed"))
                .isPositive();
    }

    @Test
    void aSparesSlowLinkCountsOnceTheJobHasMovedOntoIt() throws IOException {
        Project pod = Projects.parse(POD + " tp=8 job-share=85% communication-share=20% leave-slow-links=off");
        assertThat(Projects.value(run(pod, "leaf-0--node-27,2d,22d\n"), "time.slowed"))
                .isZero();
        assertThat(Projects.value(run(pod, "node-26,1d,30d\nleaf-0--node-27,2d,22d\n"), "time.slowed"))
                .isCloseTo(20.0 / 30 * (1 - 1 / 1.2), withinPercentage(0.1));
    }

    @Test
    void theDrawnScaleOutDoesNotCountWhereAnotherIsAssumed() {
        assertThat(goodput(POD + " scale-out=tor job-share=100% failed=leaf-0")).isZero();
        assertThat(goodput(POD + " scale-out=tor job-share=100% failed=leaf-0 scale-out-rate=400G"))
                .isOne();
    }

    @Test
    void aCutFibreIsRepaired() {
        assertThat(goodput("khop-ring nodes=64 tp=32 job-share=85% scenario=fibre-cut" + QUIET))
                .isBetween(0.99, 0.99999);
    }

    @Test
    void aRingRelinksInTheRecoveryStudysTime() {
        Project ring = Projects.parse("khop-ring nodes=16 tp=8 job.runs=1 bypass.runs=1");
        double recovery = Projects.value(Projects.run("recovery", ring), "recovery.total");
        List<Plot.Lane> stages =
                ((Plot.Lanes) Projects.run("job", ring).plot("incident").orElseThrow()).lanes();
        assertThat(stages.get(4).spans().get(0).end()
                        - stages.get(3).spans().get(0).start())
                .isCloseTo(recovery, withinPercentage(0.01));
        assertThat(Projects.run("bypass", ring).derivations().get(0).value()).isEqualTo(Unit.SECONDS.format(recovery));
    }

    /** Meta reports 419 unplanned interruptions of Llama 3's training, 42 of them from the network. No rate here was set from those. */
    @ParameterizedTest
    @CsvSource({"1, 419, 1.5", "0, 42, 2"})
    void llama3sInterruptionsAreMet(int faultRate, double reported, double factor) {
        Result result = Projects.run(
                "job",
                Projects.parse(
                        "cluster gpus=18432 scale-out=tor nodes-per-tor=2 pod-gpus=3072 core-oversubscription=7 job-share=88.89% tp=8 model=llama3-405b"
                                + " training.pp=16 dp=128 horizon=54d part-faults=on job.runs="
                                + (faultRate == 0 ? 40 : 2) + " fault-rate=" + faultRate));
        assertThat(Projects.value(result, "restarts")).isBetween(reported / factor, reported * factor);
        assertThat(Projects.value(result, "goodput")).isGreaterThan(0.8);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "| leaf-0--node-3,1d,2d | 1 | 1",
                "| leaf-0,1d,2d | 1 | 1",
                "scale-out=tor | leaf-0,1d,2d | 1 | 1",
                "| leaf-0--node-3,86400s,86520s | 1 | 1",
                "| leaf-0--node-3,86400s,86460s | 1 | 0",
                "scale-out=tor | leaf-0,86400s,86460s | 1 | 0",
                "nic-failover=on | leaf-0,1d,2d | 0 | 0",
                "planes=2 | leaf-0,1d,2d | 0 | 0",
                "planes=2 | leaf-0--node-3,86400s,86460s | 0 | 0",
                "planes=2 leave-slow-links=off | leaf-0--node-3,1d,3d/leaf-8--node-3,2d,3d | 1 | 1",
                "| spine-0,1d,2d | 0 | 0",
                "traffic.routing=ecmp | spine-0,1d,2d | 1 | 0",
                "| leaf-0--node-31,1d,2d | 0 | 0",
                "system=gb200-nvl72 nic-failover=on | nvswitch-0,1d,2d | 1 | 1",
                "system=gb200-nvl72 gpus=72 | leaf-0--node-3,1d,2d | 0 | 0"
            })
    void aLastingLossOfAGpusOnlyLinkRestartsTheJobAndABriefOneStallsIt(
            String settings, String rows, int interruptions, int restarts) throws IOException {
        Result result = run(
                Projects.parse(
                        (POD + " job-share=85% checkpoint-interval=7h " + Objects.toString(settings, "")).strip()),
                rows.replace('/', '\n') + "\n");

        assertThat(Projects.value(result, "interruptions")).isEqualTo(interruptions);
        assertThat(Projects.value(result, "restarts")).isEqualTo(restarts);
        assertThat(Projects.value(result, "time.redone") > 0).isEqualTo(restarts > 0);
    }

    @Test
    void aBriefOutageCostsItsOwnLength() throws IOException {
        Result result = run(Projects.parse(POD + " job-share=85%"), "leaf-0--node-3,86400s,86445s\n");

        assertThat((1 - Projects.value(result, "goodput")) * 30 * Unit.DAY).isCloseTo(45, within(1e-3));
    }

    @ParameterizedTest
    @ValueSource(strings = {"tor", "rail"})
    void aFailedLeafCostsTwoPlanesFarLessThanOne(String wiring) throws IOException {
        Project pod =
                Projects.parse(POD + " gpus=512 batch=2048 job-share=100% checkpoint-interval=7h scale-out=" + wiring);
        double onePlane = 1 - Projects.value(run(pod, "leaf-0,24h,28h\n"), "goodput");
        double twoPlanes = 1 - Projects.value(run(Projects.set(pod, "planes=2"), "leaf-0,24h,28h\n"), "goodput");

        assertThat(twoPlanes).isPositive().isLessThan(onePlane / 10);
    }

    @Test
    void scaleOutOpticsFlapAndOnlyThoseAtTheNicsStallAJob() {
        String flapping =
                "cluster gpus=1024 tp=8 model=llama3-70b part-faults=on job.runs=1 horizon=1h server-faults=0 checkpoint-time=0 flaps-per-failure=1e5";
        Result one = Projects.run("job", Projects.parse(flapping));
        Result two = Projects.run("job", Projects.parse(flapping + " planes=2"));

        assertThat(Projects.value(one, "time.slowed") * Unit.HOUR)
                .isPositive()
                .isLessThan(10 * Projects.value(one, "flaps"));
        assertThat(Projects.value(two, "flaps")).isPositive();
        assertThat(Projects.value(two, "time.slowed")).isZero();
    }

    private static double goodput(String line) {
        return Projects.value(Projects.run("job", Projects.parse(line)), "goodput");
    }

    private Result run(Project project, String rows) throws IOException {
        return Projects.run(
                "job",
                project.withTrace(Optional.of(new FileReference(
                        Files.writeString(folder.resolve("t.csv"), "element,start,end\n" + rows), ""))));
    }
}
