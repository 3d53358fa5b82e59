package weft.design.templates;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jgrapht.alg.connectivity.ConnectivityInspector;
import org.jgrapht.graph.MaskSubgraph;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import weft.core.parameter.Settings;
import weft.core.text.Words;
import weft.design.FloorPlan;
import weft.design.GpuSystem;
import weft.design.Property;
import weft.design.scaleout.ScaleOutSettings;
import weft.engine.cost.PowerDraw;
import weft.engine.graph.ScaleOutCounts;
import weft.fabric.Cabling;
import weft.fabric.ElementKind;
import weft.fabric.Fabric;
import weft.fabric.Finding;
import weft.fabric.Link;
import weft.fabric.Network;
import weft.io.topology.TopologyFormat;
import weft.project.Evaluator;
import weft.project.Project;
import weft.project.Registry;
import weft.studies.Table;
import weft.studies.summary.OrderList;
import weft.testing.Projects;

class ClusterTemplateTest {
    /** Counts that NVIDIA and DeepSeek publish. */
    @ParameterizedTest
    @CsvSource({
        "gpus=248, 8, 4, 0, 504",
        "gpus=512, 16, 8, 0, 1024",
        "gpus=760, 24, 16, 0, 1528",
        "gpus=1024, 32, 16, 0, 2048",
        "gpus=2048, 64, 32, 0, 4096",
        "gpus=4096, 128, 128, 64, 12288",
        "gpus=16384, 512, 512, 256, 49152",
        "system=dgx-b300 gpus=512 planes=2, 16, 8, 0, 2048",
        "scale-out=rail-only gpus=16384, 512, 256, 0, 32768"
    })
    void givesThePublishedCounts(String settings, int leaves, int spines, int cores, long cables) {
        ScaleOutCounts counts = ScaleOutCounts.of(Projects.fabric(Projects.parse("cluster " + settings)));
        assertThat(List.of(
                        counts.leaves().size(),
                        counts.spines().size(),
                        counts.cores().size()))
                .containsExactly(leaves, spines, cores);
        assertThat(counts.cables()).isEqualTo(cables);
    }

    @ParameterizedTest
    @EnumSource(GpuSystem.class)
    void everyStockSystemPassesItsChecksWithNoFinding(GpuSystem system) {
        for (int gpus : new int[] {144, 1152, 4608}) {
            assertThat(Projects.check(Projects.of("cluster", "system=" + Words.keyOf(system), "gpus=" + gpus)))
                    .isEmpty();
        }
    }

    /** As NVIDIA's list of XDR parts has it: no multimode, no passive copper, and twin-port modules in the switch. */
    @ParameterizedTest
    @ValueSource(strings = {"dgx-b300", "gb300-nvl72"})
    void xdrRunsOnSingleModeWithTwinPortModulesInTheSwitch(String system) {
        Fabric fabric = Projects.fabric(Projects.of("cluster", "system=" + system, "gpus=1152"));

        assertThat(fabric.links().stream()
                        .filter(link -> link.isOn(Network.SCALE_OUT))
                        .map(link -> List.of(
                                link.a().ports().module().orElseThrow().id(),
                                link.cabling().cable().id(),
                                link.b().ports().module().orElseThrow().id()))
                        .distinct())
                .containsExactlyInAnyOrder(
                        List.of("800g-dr4", "smf-mpo", "1600g-dr8"), List.of("1600g-dr8", "smf-mpo", "1600g-dr8"));
    }

    @ParameterizedTest
    @CsvSource({"q3400, 1, 800e9", "sn5600, 2, 400e9"})
    void aConnectX8HasOnePortOnInfinibandAndTwoOnEthernet(String packetSwitch, int cables, double rate) {
        Cabling downlink = Projects.fabric(
                        Projects.parse("cluster system=dgx-b300 gpus=8 scale-out-switch=" + packetSwitch))
                .link(0)
                .cabling();

        assertThat(downlink.width()).isEqualTo(cables);
        assertThat(downlink.rate()).isEqualTo(rate);
    }

    @Test
    void givesMetasToRsInEightPods() {
        Fabric fabric = Projects.fabric(Projects.parse(
                "cluster gpus=24576 scale-out=tor nodes-per-tor=2 pod-gpus=3072 core-oversubscription=7"));
        assertThat(ScaleOutCounts.of(fabric).leaves()).hasSize(1536);
        assertThat(new ConnectivityInspector<>(new MaskSubgraph<>(
                                fabric,
                                element -> fabric.element(element).role().equals("core"),
                                link -> false))
                        .connectedSets())
                .hasSize(8);
    }

    /** The servers' power is set from these ratings, so this shows only that nothing is left out or counted twice. */
    @ParameterizedTest
    @CsvSource({"gpus=32, 40800, 5", "system=gb200-nvl72 gpus=72, 120000, 10"})
    void drawsTheRatedPower(String settings, double watts, double percent) {
        assertThat(Arrays.stream(PowerDraw.byElement(
                                Projects.fabric(Projects.parse("cluster scale-out=none " + settings))))
                        .sum())
                .isCloseTo(watts, withinPercentage(percent));
    }

    @Test
    void aNonBlockingNetworkHasHalfItsNicsAsBisectionAndOversubscriptionThinsIt() {
        assertThat(summary("cluster", "scale-out.bisection")).isCloseTo(512 * 400e9, withinPercentage(1e-6));
        assertThat(summary("cluster gpus=1536 oversubscription=3", "scale-out.bisection"))
                .isCloseTo(768 * 400e9 / 3, withinPercentage(1e-6));
    }

    @Test
    void thePurchaseIsTheOrderListLessItsSpares() {
        Project project = Projects.parse("cluster system=gb200-nvl72 gpus=288 spare-parts=0 storage-price=0");
        double listed = OrderList.of(Projects.fabric(project), project.settings()).rows().stream()
                .mapToDouble(row -> ((Table.Amount) row.get(7)).value())
                .sum();
        assertThat(Projects.value(Projects.run("summary", project), "cost.purchase"))
                .isCloseTo(listed, withinPercentage(1e-9));
    }

    @Test
    void whatIsSaidToFitTheSiteDoes() {
        int gpus = (int) summary("cluster gpus=4096", "gpus.in-site-power");
        assertThat(summary("cluster gpus=" + gpus, "power.it")).isBetween(4.9e6, 5.02e6);
    }

    @Test
    void anyClusterIsWholeWithinItsPortsAndHasNoError() {
        Random random = new Random(1);
        List<GpuSystem> systems = List.of(GpuSystem.values());
        for (int trial = 0; trial < 30; trial++) {
            String line =
                    "cluster system=%s gpus=%d scale-out=%s planes=%d oversubscription=%d core-oversubscription=%d pod-gpus=%s"
                            .formatted(
                                    Words.keyOf(systems.get(trial % systems.size())),
                                    1 + random.nextInt(trial % 10 == 9 ? 144 : 1500),
                                    List.of("tor", "rail", "rail-only").get(random.nextInt(3)),
                                    1 + random.nextInt(2),
                                    1 + random.nextInt(4),
                                    1 + random.nextInt(3),
                                    random.nextInt(3) == 0 ? "512" : "auto");
            Project project = Projects.parse(line);
            Evaluator evaluator = new Evaluator();
            assertThat(evaluator.check(project, Registry.study("summary").rules()))
                    .as(line)
                    .noneMatch(finding -> finding.isError()
                            || finding.code()
                                    .matches("oversubscribed|uneven-uplinks|network-in-pieces|serdes-.*|unknown-.*"));
            Set<String> ports = new HashSet<>();
            for (Link link : evaluator.expand(project).fabric().links()) {
                for (Link.End end : link.isOn(Network.SCALE_OUT) ? List.of(link.a(), link.b()) : List.<Link.End>of()) {
                    IntStream.range(0, link.cabling().width())
                            .forEach(cable -> assertThat(ports.add(end.element() + ":" + (end.port() + cable)))
                                    .as(line)
                                    .isTrue());
                }
            }
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "khop-ring nodes=128",
                "leaf-spine",
                "switch-domain nodes=72",
                "cube-ocs nodes=64",
                "torus",
                "fixed-ring nodes=64",
                "ocs-supernode racks=1"
            })
    void anyBlockTakesAScaleOutNetworkOnItsOwnNodes(String block) {
        Project project = Projects.parse(block + " scale-out=rail");
        Fabric fabric = Projects.fabric(project);
        assertThat(fabric.links().stream().filter(link -> link.gpu() != Link.End.SHARED))
                .hasSize(fabric.gpus());
        assertThat(Projects.check(project)).noneMatch(Finding::isError);
        assertThat(Projects.value(Projects.run("summary", project), "cost.scale-up"))
                .isEqualTo(summary(block, "cost.scale-up"));
    }

    @Test
    void aSecondSystemJoinsTheFirstsNetworkOrIsFlagged() {
        Project two = Projects.parse("cluster gpus=512")
                .editDesign(design -> design.adding(
                        Registry.CLUSTER,
                        Settings.NONE
                                .with(ClusterTemplate.SYSTEM, "gb200-nvl72")
                                .with(ClusterTemplate.GPUS, "144")));
        assertThat(Projects.codes(Projects.check(two))).contains("network-in-pieces");
        assertThat(Projects.codes(Projects.check(Projects.set(two, "block2.scale-out=none"))))
                .contains("unreachable-gpus");
        Project joined = Projects.set(two, "block2.scale-out=shared");
        assertThat(Projects.check(joined)).noneMatch(Finding::isError);
        assertThat(ScaleOutCounts.of(Projects.fabric(joined)).leaves()).hasSize(16 + 8);
    }

    @Test
    void nodesDrawnByHandGetANetwork() {
        Project drawn = Projects.add(Projects.blank(), ElementKind.NODE, 3)
                .editDesign(design -> design.withScaleOut(List.of("node-0"), ScaleOutSettings.Wiring.TOR));
        assertThat(ScaleOutCounts.of(Projects.fabric(drawn)).cables()).isEqualTo(12);
    }

    @Test
    void aSizeOutOfReachGetsTheNearest() {
        Project project = Projects.parse("cluster gpus=131072");
        assertThatThrownBy(() -> Projects.run("summary", project)).hasMessageContainingAll("QM9700", "65,536 GPUs");
        assertThat(Projects.codes(Projects.check(project))).contains("scale-out-impossible");
    }

    @Test
    void theMediumFollowsTheLengthAndAPartThatIsSetWins() {
        Project tor = Projects.parse("cluster gpus=256 scale-out=tor");
        Function<Project, Link> first = project -> Projects.fabric(project).link(0);
        assertThat(Stream.of("1.5m", "7m", "30m", "200m")
                        .map(length -> first.apply(Projects.set(tor, "all:downlink.length=" + length))
                                .cabling()
                                .cable()
                                .id()))
                .containsExactly("dac-400g", "aec-400g", "om4-mpo", "smf-mpo");
        Project chosen = Projects.set(tor, "all:downlink.module=400g-dr4");
        assertThat(first.apply(chosen).cabling().cable().id()).isEqualTo("smf-mpo");
        assertThat(Projects.check(chosen)).noneMatch(Finding::isError);
        Project moved = Projects.change(
                Projects.set(tor, "scale-out=rail"), Property.RACK_Y, "101m", FloorPlan.target("rack-0"));
        assertThat(first.apply(moved).cabling().length()).isGreaterThan(100);
    }

    @Test
    void oneMoreNodeKeepsEveryCablesLabelAndPorts() {
        Function<Integer, List<String>> schedule = gpus -> {
            Project project = Projects.parse("cluster gpus=" + gpus);
            return new String(
                            TopologyFormat.NETBOX
                                    .write(project.design(), Projects.fabric(project), Optional.empty())
                                    .content(),
                            UTF_8)
                    .lines()
                    .map(line -> line.replaceFirst(",[a-z-]+,planned,([^,]*),.*", ",$1"))
                    .toList();
        };
        assertThat(schedule.apply(776))
                .containsAll(schedule.apply(768))
                .anyMatch(line -> line.contains("node-0,dcim.interface,nic1"));
    }

    @Test
    void tpFollowsTheSystemUnlessTheUserHasSetIt() {
        Project ring = Projects.parse("cluster system=ring-k2");
        assertThat(Projects.set(ring, "system=dgx-h100").tp()).isEqualTo(8);
        assertThat(Projects.set(Projects.set(ring, "tp=4"), "system=dgx-h100").tp())
                .isEqualTo(4);
    }

    @ParameterizedTest
    @CsvSource({
        "cluster gpus=1001, setting-adjusted",
        "cluster nodes-per-tor=2, setting-adjusted",
        "leaf-spine pods=2 cores=3, setting-adjusted",
        "leaf-spine pods=2 cores=2, setting-adjusted",
        "leaf-spine wiring=rail-optimised, setting-adjusted",
        "cluster nodes-per-rack=8, rack-height-exceeded",
        "cluster rack-power=40kW, rack-power-exceeded",
        "switch-domain, unreachable-gpus",
        "cluster all:uplink.width=3, ports-exceeded",
        "leaf-spine all:uplink.serdes=serdes-224g, serdes-unsupported",
        "khop-ring all:ring.serdes=serdes-224g, serdes-underused",
        "cluster all:downlink.serdes=serdes-56g, lanes-exceeded",
        "leaf-spine patch-connectors=0 all:uplink.connectors=6, connector-not-chosen"
    })
    void eachRuleTripsWhereItShouldAndNotOnAPlainCluster(String line, String code) {
        assertThat(Projects.codes(Projects.check(Projects.parse(line)))).contains(code);
        assertThat(Projects.codes(Projects.check(Projects.parse("cluster gpus=256"))))
                .doesNotContain(code);
    }

    @Test
    void aMissingUplinkIsUneven() {
        assertThat(Projects.check(Projects.remove(Projects.parse("cluster"), "leaf-3--spine-0")))
                .filteredOn(finding -> finding.code().equals("uneven-uplinks"))
                .singleElement()
                .extracting(Finding::subjects)
                .isEqualTo(List.of("leaf-3"));
    }

    @Test
    void aSlowOpticSlowsItsLink() {
        assertThat(summary("leaf-spine link-rate=800G all:uplink.module=400g-dr4", "bisection"))
                .isEqualTo(summary("leaf-spine link-rate=800G", "bisection") / 2);
    }

    private static double summary(String line, String figure) {
        return Projects.value(Projects.run("summary", Projects.parse(line)), figure);
    }
}
