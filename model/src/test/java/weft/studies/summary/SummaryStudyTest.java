package weft.studies.summary;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;
import static weft.testing.Projects.change;
import static weft.testing.Projects.value;

import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import weft.core.units.Unit;
import weft.design.Edits;
import weft.design.FloorPlan;
import weft.design.Property;
import weft.engine.optics.LightPath;
import weft.engine.optics.LightPaths;
import weft.engine.optics.LossBudget;
import weft.fabric.ElementKind;
import weft.fabric.Fabric;
import weft.project.Project;
import weft.studies.Figure;
import weft.studies.Overlay;
import weft.studies.Result;
import weft.studies.Tone;
import weft.testing.Projects;

class SummaryStudyTest {
    private static final String UPLINKS = Edits.selector("uplink");

    @Test
    void theSupernodeHasItsPublishedCountsAndSavings() {
        Result optical = summary(Projects.of("ocs-supernode"));
        Result electrical = summary(Projects.of("ocs-supernode", "spine=electrical"));
        assertThat(Stream.of("gpus", "switches", "circuit-switches", "modules", "fibres")
                        .map(key -> value(optical, key)))
                .containsExactly(1152.0, 1152.0, 1296.0, 10_368.0, 41_472.0);
        assertThat(value(optical, "bisection")).isCloseTo(8294.4e12, withinPercentage(1e-7));
        assertThat(value(electrical, "bisection")).isCloseTo(8294.4e12, withinPercentage(1e-7));
        assertThat(1 - value(optical, "switching.electrical") / value(electrical, "switching.electrical"))
                .isCloseTo(1 / 3.0, within(1e-12));
        assertThat(1 - value(optical, "conversions") / value(electrical, "conversions"))
                .isEqualTo(0.5);
    }

    @Test
    void deletingALinkOrChangingAPriceMovesTheCostByJustThat() {
        Project ring = Projects.of("khop-ring", "nodes=16");
        double cost = value(summary(ring), "cost.scale-up");
        // Its transceivers stay, for the other link that each of them ends.
        assertThat(value(summary(Projects.remove(ring, "node-0--node-1")), "cost.scale-up"))
                .isCloseTo(cost - 8 * 6.8, within(1e-6));
        Project cheaper = ring.withPartsFrom(Projects.text("prices.csv", "part,price\nocstrx-800g,500\n"));
        assertThat(value(summary(cheaper), "cost.per-gpu-gbyte-s"))
                .isCloseTo(value(summary(ring), "cost.per-gpu-gbyte-s") - 16 * 100.0 / 4 / 800, within(1e-9));
    }

    @Test
    void aLeafSpineHasItsClosedForms() {
        Result result = summary(Projects.of(
                "leaf-spine", "leaves=16", "spines=6", "nodes-per-leaf=8", "gpus-per-node=1", "cable-length=100m"));
        assertThat(value(result, "bisection")).isEqualTo(8 * 6 * 400e9);
        assertThat(value(result, "hops.max")).isEqualTo(4);
        assertThat(value(result, "modules")).isEqualTo(2 * (128 + 96));
        assertThat(value(result, "latency.max"))
                .isCloseTo(4 * (500 + 100 + 30 + 80) * 1e-9 + 3 * 700e-9, within(1e-15));
    }

    @Test
    void aRingsBisectionIsWhatItsTransceiversCanLightAtOnce() {
        Result result = summary(Projects.of("khop-ring", "nodes=40"));
        assertThat(value(result, "bisection")).isEqualTo(2 * 2 * 6.4e12);
        assertThat(value(result, "hops.max")).isEqualTo(10);
        assertThat(value(result, "paths.disjoint")).isEqualTo(2);
    }

    @Test
    void aVeryLongRingOverflowsNoStack() {
        Project ring = Projects.of("khop-ring", "nodes=32768", "k=1", "nodes-per-tor=0");
        assertThat(value(summary(ring), "hops.max")).isEqualTo(16_384);
        assertThat(Projects.check(ring)).isEmpty();
    }

    @Test
    void aBreakoutPoolsAnElementsModules() {
        Project fabric = change(Projects.of("leaf-spine", "gpus-per-node=1"), Property.MODULE, "1600g-4lr4", UPLINKS);
        double whole = value(summary(fabric), "modules");
        assertThat(whole - value(summary(change(fabric, Property.BREAKOUT, "4", UPLINKS)), "modules"))
                .isEqualTo(64 - 16);
    }

    @Test
    void aLightPathIsTheWorstThatItsCircuitSwitchCanMake() {
        Project fabric = change(
                change(Projects.of("leaf-spine", "spine=optical"), Property.LENGTH, "1km", "leaf-1--spine-0"),
                Property.CONNECTOR,
                "lc",
                "leaf-0--spine-0");
        Fabric graph = Projects.fabric(fabric);
        LightPath path = new LightPaths(graph)
                .through(graph.findLink("leaf-1--spine-0").orElseThrow())
                .orElseThrow();
        assertThat(LossBudget.ofPower(path, 75).total())
                .isCloseTo(4 - 2 - 1.03 * 0.45 - 4 * 0.25 - 5 * 0.1, within(1e-9));
    }

    @Test
    void aPathThroughTwoCircuitSwitchesPaysForBoth() {
        Project project =
                Projects.add(Projects.add(Projects.blank(), ElementKind.NODE, 2), ElementKind.CIRCUIT_SWITCH, 2);
        project = Projects.connect(
                Projects.connect(Projects.connect(project, "node-0", "ocs-0"), "ocs-0", "ocs-1"), "ocs-1", "node-1");
        LightPath path =
                LightPaths.of(Projects.fabric(project)).keySet().iterator().next();
        assertThat(LossBudget.ofPower(path, 45).total())
                .isCloseTo(4 - 2 * 2 - 6 * 0.25 - (6 + 1.5 + 6) / 1000 * 0.45, within(1e-9));
    }

    @Test
    void lengthsCanFollowFromWhereRacksStand() {
        Project fabric = change(
                Projects.of("khop-ring", "nodes=32", "nodes-per-tor=0"),
                Property.LENGTH,
                "auto",
                Edits.selector("ring"));
        Fabric moved = Projects.fabric(change(fabric, Property.RACK_Y, "10m", FloorPlan.target("rack-1")));
        Function<String, Double> length =
                id -> moved.link(moved.findLink(id).orElseThrow()).cabling().length();
        assertThat(Stream.of("node-0--node-1", "node-7--node-8", "node-23--node-24")
                        .map(length))
                .containsExactly(1.5, 16.0, 6.0);
    }

    @Test
    void anUnknownValueGivesNoFigureAndIsSaid() {
        Result result = summary(change(
                Projects.of("khop-ring", "nodes=8", "nodes-per-tor=0"),
                Property.MODULE,
                "acme",
                Edits.selector("ring")));
        assertThat(result.figure("margin.net")).isEmpty();
        assertThat(result.findings()).anyMatch(finding -> finding.message().contains("price of acme"));
    }

    @Test
    void aLinkThatCannotWorkIsNotShownAsHealthy() {
        Result tooLong = summary(Projects.of("leaf-spine", "cable-length=2km"));
        assertThat(tooLong.colourings().get(0).at().apply(0).linkTone(0)).isEqualTo(Tone.FAULTY);
        assertThat(tooLong.caption()).contains("64 links cannot work");
        assertThat(summary(change(
                                Projects.of("leaf-spine"),
                                Property.MODULE,
                                "800g-sr8",
                                UPLINKS,
                                Edits.selector("downlink")))
                        .figure("margin.net"))
                .isEmpty();
    }

    @Test
    void theHeadlineIsPerLinkedBandwidthWhereMostOfTheGpusIsNotLinked() {
        Result result = summary(Projects.of("leaf-spine"));
        assertThat(result.headlines())
                .extracting(Figure::key)
                .contains("cost.per-linked-gbyte-s")
                .doesNotContain("cost.per-gpu-gbyte-s");
        assertThat(value(result, "cost.per-linked-gbyte-s"))
                .isCloseTo(value(result, "cost.scale-up") / 256 / 50, within(1e-9));
    }

    @Test
    void overlaysColourByMarginPartPowerAndBlastRadius() {
        Project project = change(
                Projects.of("leaf-spine", "spine=optical", "patch-connectors=0"),
                Property.CONNECTOR,
                "mpo",
                "leaf-0--spine-0");
        Fabric fabric = Projects.fabric(project);
        Map<String, Overlay> overlays = summary(project).colourings().stream()
                .collect(Collectors.toMap(
                        Result.Colouring::label, colouring -> colouring.at().apply(0)));
        int lossy = fabric.findLink("leaf-0--spine-0").orElseThrow();
        int leaf = fabric.indexOf("leaf-0");
        assertThat(overlays.get("Margin").linkTone(lossy)).isEqualTo(Tone.WASTED);
        assertThat(overlays.get("Margin").linkTone(lossy + 1)).isEqualTo(Tone.GOOD);
        assertThat(overlays.get("Part").linkTone(lossy))
                .isNotEqualTo(overlays.get("Part").linkTone(0));
        assertThat(overlays.get("Power").explainElement(leaf)).contains(Unit.WATTS.format(500 + 32 * 10.5 + 32 * 12));
        assertThat(overlays.get("Blast radius").elementTone(leaf)).isEqualTo(Tone.LEVEL_4);
        assertThat(overlays.get("Blast radius").linkTone(lossy)).isEqualTo(Tone.LEVEL_1);
    }

    private static Result summary(Project project) {
        return Projects.run("summary", project);
    }
}
