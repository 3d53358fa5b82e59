package weft.studies.recovery;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.aggregator.ArgumentsAccessor;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import weft.core.parameter.Basis;
import weft.design.Property;
import weft.fabric.Fabric;
import weft.fabric.parts.Attribute;
import weft.fabric.parts.Part;
import weft.fabric.parts.Parts;
import weft.project.Project;
import weft.studies.Overlay;
import weft.studies.Plot;
import weft.studies.Result;
import weft.studies.Table;
import weft.studies.Tone;
import weft.testing.Projects;

class RecoveryStudyTest {
    private static final double NS = 1e-9;
    private static final Project SUPERNODE = Projects.of("ocs-supernode", "racks=2");
    private static final Project SYNCHRONISED =
            Projects.change(SUPERNODE, Property.SERDES, "serdes-112g-sync", "all:uplink");

    /** The table of Zhou and Huang's tiers: stages in ns, then efficiency at 100G for 64 B, 500 ns and 1 µs. */
    @ParameterizedTest
    @CsvSource({
        "baseline, 10, 30, 0, 1000, 20, 1060, 0.48%, 32.05%, 48.54%",
        "synchronized, 10, 30, 10, 40, 20, 100, 4.87%, 83.33%, 90.91%",
        "practical, 5, 20, 10, 40, 15, 80, 6.02%, 86.21%, 92.59%",
        "aggressive, 5, 10, 10, 25, 10, 50, 9.29%, 90.91%, 95.24%"
    })
    void theTiersEchoThePublishedTableThatTheirPartsComeFrom(ArgumentsAccessor row) {
        Project project = Projects.set(SUPERNODE, "tier=" + row.getString(0), "rate=100G");
        Result result = run(project);
        List<String> stages = List.of("trigger", "switch", "prepare", "signal", "link", "total");
        for (int i = 0; i < stages.size(); i++) {
            assertThat(Projects.value(result, "recovery." + stages.get(i)) / NS)
                    .as(stages.get(i))
                    .isCloseTo(row.getDouble(1 + i), within(1e-6));
        }
        assertThat(Stream.of("64", "500ns", "1us")
                        .map(burst -> run(Projects.set(project, "burst=" + burst))
                                .figure("efficiency.published-formula")
                                .orElseThrow()
                                .text()))
                .containsExactly(row.getString(7), row.getString(8), row.getString(9));
    }

    /** With no time sync the clocks are 100 ns apart, and a tenth of the 300 ns of flight is unknown. */
    @Test
    void whatIsDeliveredPaysTheGuardBandToo() {
        Result result = run(Projects.set(SUPERNODE, "tier=aggressive", "time-sync=off", "burst=500ns"));

        assertThat(Projects.value(result, "efficiency")).isCloseTo(500.0 / (500 + 50 + 130), within(1e-12));
        assertThat(Projects.value(result, "efficiency.published-formula")).isCloseTo(500.0 / (500 + 50), within(1e-12));
        assertThat(Projects.value(result, "needed.burst")).isCloseTo(9 * 180 * NS * 400e9 / 8, within(1e-6));
        assertThat(Projects.value(result, "needed.recovery")).isZero();
        assertThat(Projects.value(result, "buffer.port")).isCloseTo(180 * NS * 400e9 / 8, within(1e-6));
        assertThat(((Plot.Curves) result.plot("efficiency-by-burst").orElseThrow())
                        .curves()
                        .get(0)
                        .points())
                .allSatisfy(point ->
                        assertThat(point.y()).isCloseTo(point.x() / (point.x() + 180 * NS * 400e9 / 8), within(1e-12)));
        assertThat(((Plot.Bars) result.plot("remedies").orElseThrow())
                        .bars()
                        .get(0)
                        .label())
                .isEqualTo("Time sync on");
    }

    @Test
    void theRateIsTheDrawnLinksUnlessItIsSet() {
        assertThat(run(Projects.set(SUPERNODE, "tier=aggressive", "burst=64"))
                        .figure("efficiency.published-formula")
                        .orElseThrow()
                        .text())
                .isEqualTo("2.50%");
    }

    @ParameterizedTest
    @ValueSource(strings = {"khop-ring nodes=8", "cube-ocs nodes=32", "leaf-spine spine=optical"})
    void aTierCanBeTriedOnAnyFabricThatSwitchesLight(String design) {
        Result result = run(Projects.set(Projects.parse(design), "tier=aggressive"));
        assertThat(nanoseconds(result)).isCloseTo(50, within(1e-6));
        assertThat(Projects.codes(result.findings())).containsExactly("sync-plane-assumed");
    }

    @Test
    void aFabricThatSwitchesNoLightIsToldWhatToAdd() {
        assertThatThrownBy(() -> run(Projects.of("leaf-spine"))).hasMessageContaining("set a spine to optical");
    }

    @Test
    void inTheBaselineAnInfinitelyFastSwitchSavesUnderThreePercent() {
        Part instant = Parts.catalogue()
                .get("eo-silicon-32")
                .with(Attribute.SETTLING_TIME, Optional.empty())
                .with(Attribute.SWITCHING_TIME, Optional.of(Attribute.SWITCHING_TIME.value("0", Basis.choice(""))));
        double saved = nanoseconds(run(SUPERNODE)) - nanoseconds(run(SUPERNODE.withParts(Parts.NONE.with(instant))));
        List<Plot.Bar> remedies = ((Plot.Bars) run(SUPERNODE).plot("remedies").orElseThrow()).bars();

        assertThat(saved / 1060).isBetween(0.02, 0.03);
        assertThat(remedies.get(0).label()).contains("SerDes");
        assertThat(remedies)
                .filteredOn(bar -> bar.label().contains("infinitely"))
                .singleElement()
                .satisfies(bar -> assertThat(bar.value() / NS).isCloseTo(saved, within(1e-6)));
    }

    @ParameterizedTest
    @CsvSource({
        "coefficient-load=0, 100",
        "coefficient-load=29ns, 100",
        "coefficient-load=45ns, 115",
        "preload=off, 110",
        "holdover=off, 1060"
    })
    void preparationCostsOnlyWhatOutlastsTheSwitch(String setting, double total) {
        assertThat(nanoseconds(run(Projects.set(SYNCHRONISED, setting)))).isCloseTo(total, within(1e-6));
    }

    @Test
    void cuttingOneRacksSyncLinkSendsOnlyItsPathsToExtendedReacquisition() {
        Project cut = Projects.remove(Projects.set(SYNCHRONISED, "racks=4"), "boundary-2--grandmaster-0");
        Fabric fabric = Projects.fabric(cut);
        Result result = run(cut);
        Overlay overlay = result.colourings().get(0).at().apply(0);

        // Of the 120 pairs among 16 boxes, 66 have neither end in the rack.
        assertThat(Projects.value(result, "paths.partial")).isCloseTo(66.0 / 120, within(1e-12));
        assertThat(Projects.value(result, "paths.extended")).isCloseTo(54.0 / 120, within(1e-12));
        assertThat(nanoseconds(result)).isCloseTo(1060, within(1e-6));
        assertThat(result.findings())
                .isNotEmpty()
                .allSatisfy(finding -> assertThat(finding.subjects())
                        .hasSize(144)
                        .allMatch(
                                id -> fabric.element(fabric.indexOf(id)).rack().equals("rack-2")));
        assertThat(fabric.elements())
                .filteredOn(element -> element.role().equals("leaf"))
                .allMatch(leaf -> overlay.elementTone(fabric.indexOf(leaf.id()))
                        == (leaf.rack().equals("rack-2") ? Tone.WASTED : Tone.GOOD));
    }

    @Test
    void aMemsSwitchOutlastsTheLinkTimeoutAndForcesFullInitialisation() {
        Project mems = Projects.change(SYNCHRONISED, Property.PART, "mems-136", "all:ocs");
        Result result = run(mems);

        assertThat(Projects.value(result, "paths.full")).isEqualTo(1);
        assertThat(Projects.value(result, "recovery.total")).isCloseTo(0.110, within(2e-6));
        assertThat(result.caption()).contains("outlasts the link timeout of 50 µs");
        assertThat(Projects.codes(result.findings())).containsExactly("link-resets");
        assertThat(run(Projects.set(mems, "link-timeout=20ms")).caption())
                .startsWith("Extended")
                .contains("outlasts the holdover");
    }

    @Test
    void pathsBeyondTheTableOfProfilesReacquire() {
        Part small = Parts.catalogue()
                .get("serdes-112g-sync")
                .with(Attribute.DSP_PROFILES, Optional.of(Attribute.DSP_PROFILES.value("3", Basis.choice(""))));
        Result result = run(SYNCHRONISED.withParts(Parts.NONE.with(small)));
        assertThat(Projects.value(result, "paths.partial")).isCloseTo(3.0 / 7, within(1e-12));
        assertThat(result.findings())
                .singleElement()
                .satisfies(finding -> assertThat(finding.message()).contains("3 profiles for 7 peers"));
    }

    @Test
    void aMechanismWhoseNeedIsUnmetDoesNotApplyAndSaysSo() {
        Result result = run(Projects.set(SYNCHRONISED, "power-control=on"));
        assertThat(nanoseconds(result)).isCloseTo(100, within(1e-6));
        assertThat(result.findings())
                .singleElement()
                .satisfies(finding -> assertThat(finding.message()).contains("Power control", "no SOA or VOA"));
    }

    @Test
    void theGuardBandFollowsTheFibresAndTheSyncPlane() {
        Project longer = Projects.change(SYNCHRONISED, Property.LENGTH, "100m", "all:uplink");
        assertThat(Projects.value(run(longer), "flight") / NS).isCloseTo(1000, within(1e-6));
        assertThat(Projects.value(run(longer), "guard-band") / NS).isCloseTo(1 + 2, within(1e-6));
        assertThat(Projects.value(run(Projects.set(longer, "time-sync=off")), "guard-band") / NS)
                .isCloseTo(100 + 100, within(1e-6));
    }

    /** The catalogue's Beneš has 13 stages, which lose 7 dB and leak 1%. */
    @Test
    void aBenesLosesLessThanACrossbarAndLeaksMore() {
        Table structures = run(SUPERNODE).tables().stream()
                .filter(table -> table.key().equals("structures"))
                .findFirst()
                .orElseThrow();
        double leak = 0.01 * 9 / 13;

        assertThat(structures.rows().get(1).subList(2, 5))
                .extracting(cell -> ((Table.Amount) cell).value())
                .zipSatisfy(
                        List.of(
                                7.0 * 9 / 13,
                                10 * Math.log10(leak),
                                7.0 * 9 / 13 - 10 * Math.log10(1 - 3.4917 * 3.4917 * leak)),
                        (found, expected) -> assertThat(found).isCloseTo(expected, within(1e-3)));
    }

    @Test
    void theInverseMeetsTheTarget() {
        Project project = Projects.set(SYNCHRONISED, "target-efficiency=97%", "bursts-per-reconfiguration=3");
        Result needed = run(Projects.set(project, "burst=" + Projects.value(run(project), "needed.burst")));
        assertThat(Projects.value(needed, "efficiency")).isCloseTo(0.97, within(1e-9));
        assertThat(Projects.value(needed, "needed.recovery") / NS).isCloseTo(100, within(1e-6));
    }

    /** One stage of 1,000 ns dwarfs the rest, so the spread is nearly that of one uniform draw. */
    @Test
    void theSpreadFollowsTheTolerance() {
        Result result = run(SUPERNODE);
        assertThat(Projects.value(result, "recovery.p50") / NS).isCloseTo(1060, within(4.0));
        assertThat(Projects.value(result, "recovery.p99") / NS).isCloseTo(1158, within(2.0));
        assertThat(Projects.value(result, "recovery.max") / NS).isCloseTo(1166, within(1e-6));
    }

    private static Result run(Project project) {
        return Projects.run("recovery", project);
    }

    private static double nanoseconds(Result result) {
        return Projects.value(result, "recovery.total") / NS;
    }
}
