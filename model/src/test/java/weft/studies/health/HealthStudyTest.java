package weft.studies.health;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.DoubleUnaryOperator;
import java.util.function.ToDoubleBiFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import weft.core.parameter.Settings;
import weft.design.Property;
import weft.fabric.Fabric;
import weft.fabric.Finding;
import weft.fabric.parts.Attribute;
import weft.fabric.parts.Parts;
import weft.io.text.TextFile;
import weft.project.Project;
import weft.studies.Figure;
import weft.studies.Inputs;
import weft.studies.Monitor;
import weft.studies.Needs;
import weft.studies.Plot;
import weft.studies.Result;
import weft.studies.Study;
import weft.studies.StudyContext;
import weft.studies.StudyGroup;
import weft.studies.StudyRunner;
import weft.studies.Table;
import weft.studies.Tone;
import weft.testing.Projects;
import weft.testing.Shared;

class HealthStudyTest {
    private static final FabricHealth SOUND = new FabricHealth(Map.of(), 0, List.of(), Map.of());

    private static final Project RING = Projects.parse("khop-ring nodes=8");
    private static final Project SUPERNODE = Projects.parse("ocs-supernode racks=2");

    @Test
    void everyPolicyIsComputedAndShownBesideThePublishedOne() {
        Result result = run(SUPERNODE, Map.of());
        assertThat(result.headlines()).extracting(Figure::key).hasSize(4).contains("ber.mean", "flaps", "actions");
        assertThat(table(result, "published").rows()).hasSize(5);
        assertThat(Projects.value(result, "ber.mean"))
                .isLessThan(Projects.value(run(SUPERNODE, Map.of(), "policy=ddm"), "ber.mean") / 100);
        assertThat(run(SUPERNODE, Map.of()).figures()).isEqualTo(result.figures());
    }

    @Test
    void linksAtRiskAreMarkedOnTheCanvas() {
        Result result = run(SUPERNODE, Map.of(), "policy=none");
        Fabric fabric = Projects.fabric(SUPERNODE);
        Finding finding = result.findings().stream()
                .filter(each -> each.code().equals("link-at-risk"))
                .findFirst()
                .orElseThrow();
        assertThat(result.colourings()
                        .get(0)
                        .at()
                        .apply(0)
                        .linkTone(fabric.findLink(finding.subjects().get(0)).orElseThrow()))
                .isEqualTo(Tone.FAULTY);
    }

    @Test
    void theEyeDiagramClosesWhileTheConnectorIsDirty() {
        Plot.AtCursor eye = (Plot.AtCursor) run(RING, Map.of(), "scenario=dirt", "policy=none")
                .plot("eye-diagram")
                .orElseThrow();
        DoubleUnaryOperator inside = time -> ((Plot.Heat) eye.at().apply(time)).values()[8][20];
        assertThat(inside.applyAsDouble(600)).isGreaterThan(10 * inside.applyAsDouble(0));
    }

    @ParameterizedTest
    @CsvSource({"0.2ps, 1km, 0.2", "0.2ps, 250m, 0.1", "1.5ps, 4km, 3"})
    void pmdIsTheFibresCoefficientTimesTheRootOfItsLength(String coefficient, String length, double picoseconds) {
        Project project = Projects.change(RING, Property.LENGTH, length, "all:ring")
                .withParts(Parts.NONE.with(Projects.stating(Parts.catalogue().get("smf"), Attribute.PMD, coefficient)));

        assertThat(Projects.value(run(project, Map.of(), "run-time=1s"), "pmd.fibre") / 1e-12)
                .isCloseTo(picoseconds, within(1e-9));
    }

    @Test
    void theSameStressTroublesALongFibreAndNotAShortOne() {
        Project far = Projects.change(RING, Property.LENGTH, "2km", "all:ring");

        assertThat(Projects.value(run(RING, Map.of(), "scenario=pmd", "run-time=6min"), "actions"))
                .isZero();
        assertThat(table(run(far, Map.of(), "scenario=pmd", "run-time=6min"), "incidents")
                        .rows()
                        .get(0)
                        .get(2)
                        .text())
                .startsWith("Polarisation");
    }

    @ParameterizedTest
    @CsvSource({
        "dirt 30% from 4min to 14min, 0, 300, 900, dirt 30% from 5 min to 15 min",
        "dirt 30% from 4min to 14min, 0, 0, 840, dirt 30% to 14 min",
        "ageing 8dB from 2min ramp 16min, 0, 60, 1140, ageing 8 dB from 1 min ramp 16 min",
        "ageing 8dB from 2min, 0, 120, 600, ageing 8 dB from 2 min to 10 min",
        "pmd 4.5ps from 1min to 2min every 5min, 2, 690, 750, pmd 4.5 ps from 1.5 min to 2.5 min every 5 min",
        "heat 10 to 2min ramp 1min every 5min, 0, 0, 1000, heat 10 °C to 4 min ramp 1 min every 5 min",
        "stress 15x from 1min to 2min every 5min, 1, 0, 60, stress 15 × to 1 min every 5 min"
    })
    void aSpanThatIsMovedRewritesItsEventAndLeavesSeverityOut(
            String event, int span, double start, double end, String expected) {
        Settings settings = Settings.NONE.with(HealthSettings.EVENTS, event).with(HealthSettings.SEVERITY, "2");
        Plot.Handle handle = new EventLanes(settings, 1200)
                .all()
                .get(0)
                .spans()
                .get(span)
                .handle()
                .orElseThrow();

        assertThat(handle.moveTo(start, end).get(HealthSettings.EVENTS)).containsExactly(expected);
    }

    @Test
    void eventsOfOneCauseShareALaneUnlessTheyOverlap() {
        Settings settings =
                Settings.NONE.with(HealthSettings.EVENTS, "heat 5 from 9min; heat 2 to 3min; heat 1 from 2min to 4min");

        assertThat(new EventLanes(settings, 1200).all())
                .extracting(lane -> lane.spans().stream().map(Plot.Span::label).toList())
                .containsExactly(List.of("2 °C", "5 °C"), List.of("1 °C"));
    }

    @Test
    void filesChangeTheRun() {
        assertThat(Projects.value(run(RING, Map.of(), "scenario=grey"), "actions"))
                .isPositive();
        assertThat(Projects.value(
                        run(RING, Map.of("config", "[adaptation]\nmode = 'rule'"), "scenario=grey"), "actions"))
                .isZero();
        Result recorded = run(
                RING,
                Map.of("readings", "time (s),rx power,fan\n0,-1,3\n30,-1,3\n31,-inf,3\n40,-inf,3"),
                "policy=none");
        assertThat(Projects.value(recorded, "outage")).isBetween(9.0, 10.0);
        assertThat(Projects.codes(recorded.findings())).contains("column-ignored");
    }

    @Test
    void weightsRetrainedOnReadingsCanBeSavedAndGivenBack() {
        Result trained = run(
                RING,
                Map.of("readings", "time (s),rx power\n0,0\n60,0\n240,-9"),
                "retrain=readings",
                "training-runs=10",
                "epochs=1");
        assertThat(table(trained, "scores").rows()).hasSize(4);
        String weights = attachment(trained, "weights");
        assertThat(weights).startsWith("# Weft's outage LSTM. Trained on replays of readings, model-labelled");
        assertThat(Projects.value(run(RING, Map.of("weights", weights), "scenario=healthy"), "flaps"))
                .isZero();
    }

    @Test
    void realBurstsAreSetBesideWhatIndependencePredicts() {
        String capture = TextFile.read(Shared.file("data/telemetry/mlxlink_400g_dr4_fec_histogram.json"))
                .text();
        List<List<Table.Cell>> rows = table(run(RING, Map.of("telemetry", capture), "run-time=1s"), "measured")
                .rows();
        assertThat(rows.get(rows.size() - 1))
                .extracting(Table.Cell::text)
                .endsWith("177", "9.07e-5 if errors were independent");
    }

    @Test
    void promtoolAcceptsTheMetrics() throws IOException, InterruptedException {
        assumeTrue(Stream.of(System.getenv("PATH").split(File.pathSeparator, -1))
                .anyMatch(folder -> Files.isExecutable(Path.of(folder, "promtool"))));
        Process promtool = new ProcessBuilder("promtool", "check", "metrics")
                .redirectErrorStream(true)
                .start();
        try (OutputStream in = promtool.getOutputStream()) {
            in.write(attachment(run(RING, Map.of()), "metrics").getBytes(UTF_8));
        }
        assertThat(promtool.getInputStream()).isEmpty();
        assertThat(promtool.waitFor()).isZero();
    }

    @Test
    void soundLinksAndCopperGiveAJobNothingToSuffer() {
        FabricHealth nothing = SOUND;
        Project copper = Projects.parse("switch-domain nodes=18");
        assertThat(feed(SUPERNODE, "policy=none")).isEqualTo(nothing);
        assertThat(feed(copper, "scenario=ageing")).isEqualTo(nothing);
        assertThat(new HealthStudy().whyNot(Projects.fabric(copper))).isPresent();
    }

    @Test
    void aWorseOpticFlapsMoreAndAPolicyTradesFlapsForBandwidth() {
        FabricHealth unaided = feed(SUPERNODE, "scenario=dirt", "policy=none");
        FabricHealth healed = feed(SUPERNODE, "scenario=dirt", "policy=full");
        assertThat(feed(
                                Projects.change(SUPERNODE, Property.LENGTH, "50m", "all:uplink"),
                                "scenario=dirt",
                                "policy=none")
                        .flapsPerSecond())
                .isGreaterThan(unaided.flapsPerSecond());
        assertThat(healed.flapsPerSecond()).isLessThan(unaided.flapsPerSecond() / 100);
        assertThat(unaided.outageSeconds()).isCloseTo(0.2, within(0.02));
        assertThat(unaided.degradedLinks()).isEmpty();
        assertThat(healed.degradedLinks().values()).isNotEmpty().allMatch(share -> share >= 0.65 && share < 1);
    }

    @Test
    void aPolicyIsPaidForOnlyWhereItIsChosen() {
        // Each node has 16 switching transceivers of $600 and 12 W, and 16 fibres of $6.80.
        ToDoubleBiFunction<String, String> added = (policy, figure) ->
                Projects.value(Projects.run("summary", Projects.set(RING, "policy=" + policy)), figure)
                        - Projects.value(Projects.run("summary", RING), figure);

        assertThat(added.applyAsDouble("full", "cost.purchase")).isCloseTo(0.22 * 8 * 16 * 606.80, within(1e-6));
        assertThat(added.applyAsDouble("full", "power.it")).isCloseTo(0.22 * 8 * 16 * 12, within(1e-6));
        assertThat(added.applyAsDouble("standby", "cost.purchase")).isCloseTo(8 * 16 * 606.80, within(1e-6));
        assertThat(feed(RING)).isEqualTo(SOUND);
        assertThat(feed(Projects.parse("switch-domain nodes=18"), "policy=full"))
                .isEqualTo(SOUND);
    }

    @ParameterizedTest
    @CsvSource({"fibre-cut, none", "fibre-cut, full", "fibre-cut, adaptive-fec", "ageing, none", "ageing, full"})
    void aCableThatIsKilledNeedsRepairAndNeitherFlapsNorSlows(String scenario, String policy) {
        FabricHealth health = feed(RING, "scenario=" + scenario, "policy=" + policy, "struck=25%");

        assertThat(health.deadLinks()).hasSize((8 * 16 + 8 * 4) / 4).isSorted();
        assertThat(health.flapsPerSecond()).isZero();
        assertThat(health.degradedLinks()).isEmpty();
    }

    @Test
    void aLinkThatCannotWorkAsBuiltIsNotSentForRepair() {
        FabricHealth health = feed(RING, "temperature=95");

        assertThat(health.deadLinks()).isEmpty();
        assertThat(health.flapsPerSecond()).isPositive();
    }

    @Test
    void aBriefDarknessOrAStandbyKillsNothing() {
        FabricHealth brief = feed(RING, "events=ageing 30dB from 1min to 70s");

        assertThat(brief.deadLinks()).isEmpty();
        assertThat(brief.outageSeconds()).isCloseTo(10.182, within(0.11));
        assertThat(feed(RING, "scenario=fibre-cut", "policy=standby").deadLinks())
                .isEmpty();
    }

    @Test
    void oneSlowedCableCostsItsLinkAnEighthOfWhatItLoses() {
        FabricHealth health =
                feed(RING, "events=ageing 2.65dB", "policy=full", "deciders=rule", "run-time=1min", "struck=0.1%");

        assertThat(health.degradedLinks().values())
                .singleElement()
                .satisfies(share -> assertThat(share).isCloseTo(1 - 0.25 / 8, within(1e-3)));
    }

    @ParameterizedTest
    @ValueSource(strings = {"khop-ring nodes=32", "leaf-spine leaves=4", "ocs-supernode racks=1"})
    void aSoundAllReduceTakesWhatTheTrafficStudySays(String design) {
        Project project = Projects.parse(design);
        Result traffic = Projects.run(
                "traffic",
                Projects.set(project, "traffic.size=64MiB", "ranks=128", "traffic.routing=spray", "failure-sweep=off"));

        assertThat(Projects.value(run(project, Map.of(), "scenario=healthy", "run-time=1s"), "all-reduce.mean"))
                .isCloseTo(Projects.value(traffic, "time"), withinPercentage(1e-6));
    }

    @Test
    void aRingAtLevel1TakesAThirdLongerOverItsBytes() {
        Result result = run(RING, Map.of(), "events=ageing 2.65dB", "deciders=rule", "run-time=5min", "overheads=off");

        assertThat(Projects.value(result, "all-reduce.mean") / Projects.value(result, "all-reduce.sound"))
                .isCloseTo(4.0 / 3, within(1e-3));
    }

    private static Result run(Project project, Map<String, String> texts, String... pairs) {
        HealthStudy study = new HealthStudy();
        Map<String, TextFile> files = texts.entrySet().stream()
                .collect(Collectors.toMap(Map.Entry::getKey, text -> Projects.text(text.getKey(), text.getValue())));
        return new StudyRunner()
                .run(
                        study,
                        new Inputs(
                                Projects.fabric(project),
                                Settings.parse(List.of(pairs), study.parameters()),
                                Optional.empty(),
                                Optional.empty(),
                                files),
                        Monitor.NONE);
    }

    private static FabricHealth feed(Project project, String... pairs) {
        return new StudyRunner()
                .output(
                        new Downstream(),
                        new Inputs(
                                Projects.fabric(project),
                                Settings.parse(List.of(pairs), new Downstream().parameters())),
                        Monitor.NONE);
    }

    private static Table table(Result result, String key) {
        return result.tables().stream()
                .filter(table -> table.key().equals(key))
                .findFirst()
                .orElseThrow();
    }

    private static String attachment(Result result, String key) {
        return result.attachments().stream()
                .filter(each -> each.key().equals(key))
                .findFirst()
                .orElseThrow()
                .text()
                .get();
    }

    /** The least study that builds on the fabric's health. */
    private static final class Downstream implements Study<FabricHealth> {
        @Override
        public String id() {
            return "downstream";
        }

        @Override
        public StudyGroup group() {
            return StudyGroup.COST;
        }

        @Override
        public String question() {
            return id();
        }

        @Override
        public Needs needs() {
            return FabricHealth.STEP.needs();
        }

        @Override
        public List<String> limits() {
            return List.of();
        }

        @Override
        public FabricHealth compute(StudyContext context) {
            return context.outputOf(FabricHealth.STEP);
        }

        @Override
        public Result present(FabricHealth output) {
            throw new UnsupportedOperationException();
        }
    }
}
