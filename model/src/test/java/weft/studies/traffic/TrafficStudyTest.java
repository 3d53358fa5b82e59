package weft.studies.traffic;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import weft.core.parameter.Settings;
import weft.core.text.BadInputException;
import weft.core.text.Words;
import weft.design.Design;
import weft.engine.flow.Algorithm;
import weft.engine.flow.RoutedCollective;
import weft.fabric.Fabric;
import weft.fabric.Link;
import weft.fabric.parts.Attribute;
import weft.fabric.parts.Part;
import weft.fabric.parts.Parts;
import weft.fabric.parts.Routing;
import weft.io.topology.Import;
import weft.io.topology.Topology;
import weft.project.Evaluator;
import weft.project.FileReference;
import weft.project.Project;
import weft.studies.Monitor;
import weft.studies.Result;
import weft.studies.Table;
import weft.testing.OrdinaryFiles;
import weft.testing.Projects;
import weft.testing.Shared;

class TrafficStudyTest {
    /** Of 1 GiB at 400G. */
    private static final double AT_NIC_RATE = 8.0 * (1 << 30) / 400e9;

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"tree", "uneven", "three-tier", "dual-homed"})
    void everyFinishIsTheReferencesWhateverTheNamesAndOrder(String name) throws IOException {
        double[] expected = Shared.rows("cases/flows/expected.csv").stream()
                .filter(row -> row.get("case").equals(name))
                .mapToDouble(row -> Double.parseDouble(row.get("finish_s")))
                .toArray();
        List<String> cables = new ArrayList<>(Files.readAllLines(Shared.file("cases/flows/" + name + "-cables.csv")));
        String flows = Files.readString(Shared.file("cases/flows/" + name + "-flows.csv"));
        for (int seed = 0; seed < 4; seed++) {
            int factor = 1 + 6 * seed;
            UnaryOperator<String> renamed = text -> Pattern.compile("(?<=[a-z]-)\\d+")
                    .matcher(text)
                    .replaceAll(number -> String.valueOf(Integer.parseInt(number.group()) * factor % 101));
            Collections.shuffle(cables.subList(1, cables.size()), new Random(seed));
            Design design = new Import(
                            Topology.read(Projects.text("c.csv", renamed.apply(String.join("\n", cables)))),
                            Settings.parse(List.of("network=scale-out", "gpus-per-node=1"), Import.PARAMETERS),
                            Map.of())
                    .design();
            Table table = table(
                    withFile(
                            Projects.set(Project.of(name, design), "overheads=off", "traffic.routing=spray"),
                            "flows",
                            renamed.apply(flows)),
                    "flows");
            assertThat(table.rows()).hasSize(expected.length);
            for (int row = 0; row < expected.length; row++) {
                assertThat(((Table.Amount) table.rows().get(row).get(4)).value())
                        .isCloseTo(expected[row], withinPercentage(1e-6));
            }
        }
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "pattern=permutation | 1 | 1",
                "pattern=permutation gpus=768 oversubscription=3 | 3 | 1",
                "pattern=permutation gpus=1024 failed=spine-0,spine-1,spine-7 | 16 | 13",
                "pattern=permutation gpus=1536 oversubscription=3 failed=spine-2 | 24 | 7",
                "pattern=all-to-all ranks-per-node=1 | 127 | 128",
                "pattern=all-to-all | 127 | 128",
                "pattern=all-to-all scale-out=rail-only | 127 | 128",
                "pattern=all-to-all scale-out=tor planes=2 | 127 | 128",
                "pattern=all-reduce ranks-per-node=1 ranks=10 | 18 | 10",
                "pattern=all-gather ranks-per-node=1 ranks=10 | 9 | 10",
                "pattern=all-reduce ranks=8 algorithm=ring | 14 | 72",
                "pattern=all-reduce algorithm=ring | 2046 | 8192",
                "pattern=all-reduce ranks=8 system=mi300x | 700 | 3584",
                "pattern=incast ranks-per-node=1 ranks=5 | 4 | 1",
                "pattern=permutation failed=leaf-0--node-0 | 2 | 1"
            })
    void matchesTheClosedForm(String settings, int numerator, int denominator) {
        assertThat(exact("cluster " + settings))
                .isCloseTo(AT_NIC_RATE * numerator / denominator, withinPercentage(1e-6));
    }

    @Test
    void aRingsGroupsRunAtTheLinkRateAndBypassAFailedNode() {
        double expected = 8.0 * (1 << 30) * 2 * 31 / 32 / 6.4e12;
        assertThat(exact("khop-ring nodes=64 groups=8")).isCloseTo(expected, withinPercentage(1e-6));
        assertThat(exact("khop-ring nodes=64 ranks=32 failed=node-3")).isCloseTo(expected, withinPercentage(1e-6));
    }

    @Test
    void halfOfARacksNvlinkSwitchesGiveHalfTheBandwidth() {
        String rack = "cluster system=gb200-nvl72 gpus=72";
        assertThat(exact(rack + " failed="
                        + IntStream.range(0, 9)
                                .mapToObj(chip -> "nvswitch-" + chip)
                                .collect(joining(","))))
                .isCloseTo(2 * exact(rack), withinPercentage(1e-6));
    }

    @Test
    void scatteredTenantsFeelOversubscriptionAndPackedOnesDoNot() {
        String tenants = "cluster gpus=1536 scale-out=tor oversubscription=3 pattern=all-to-all groups=32";
        assertThat(exact(tenants + " placement=scattered")).isGreaterThan(2.5 * exact(tenants));
    }

    @Test
    void circuitsThatMustTakeTurnsPayTheRecoveryTime() {
        String design = "leaf-spine spine=optical leaves=9 spines=1 uplink-width=2 pattern=all-to-all overheads=off";
        Result recovery = Projects.run("recovery", Projects.parse(design));
        assertThat(Projects.value(Projects.run("traffic", Projects.parse(design)), "time.reconfiguration"))
                .isCloseTo(4 * Projects.value(recovery, "recovery.total"), withinPercentage(0.1));
        assertThat(Projects.value(
                        Projects.run("traffic", Projects.parse(design + " pattern=all-reduce")),
                        "time.reconfiguration"))
                .isZero();
    }

    @Test
    void relightingARingShortensABinaryExchangesTransferAndPaysForEachRoundBetweenNodes() {
        String design = "khop-ring nodes=64 ranks=16 pattern=all-to-all algorithm=binary-exchange overheads=off";
        Result relit = Projects.run("traffic", Projects.parse(design + " traffic.binary-exchange=on"));
        assertThat(Projects.value(relit, "time.transfer")).isLessThan(exact(design));
        assertThat(Projects.value(relit, "time.reconfiguration"))
                .isCloseTo(
                        2 * Projects.value(Projects.run("recovery", Projects.parse(design)), "recovery.total"),
                        withinPercentage(0.1));
    }

    @Test
    void hashedFlowsUseAsManyUplinksAsChancePredictsAndTheLastIsFarBehindTheMean() {
        Result result = Projects.run(
                "traffic",
                Projects.parse(
                        "cluster gpus=2048 pattern=permutation traffic.routing=ecmp overheads=off failure-sweep=off"));
        Traffic.Timed timed = new Evaluator()
                .output(
                        new TrafficStudy(),
                        Projects.parse("cluster gpus=2048 pattern=permutation traffic.routing=ecmp failure-sweep=off"),
                        Monitor.NONE)
                .timed();
        long upward = IntStream.range(0, timed.busy().length)
                .filter(resource -> timed.busy()[resource] > 0
                        && timed.graph().nameOf(resource).matches("leaf.*spine.*"))
                .count();
        assertThat(upward / 2048.0).isCloseTo(1 - Math.pow(1 - 1.0 / 32, 32), within(0.02));
        assertThat(Projects.value(result, "time")).isGreaterThan(2 * Projects.value(result, "completion.mean"));
    }

    @Test
    void theEstimateOfAHugeHashedAllToAllIsNearTheListedOne() {
        String design = "cluster scale-out=tor pattern=all-to-all traffic.routing=ecmp gpus=";
        assertThat(exact(design + "1032")).isCloseTo(exact(design + "1024"), withinPercentage(10));
    }

    @Test
    void aLogIsDrawnOverThePredictionForItsOwnRanks() throws IOException {
        Project cluster = Projects.parse("cluster gpus=256 failure-sweep=off");
        Project five = withFile(
                cluster,
                "measured",
                Files.readString(Shared.file("data/measured/nccl-logs/h100-10x8-five-collectives.log")));
        assertThat(table(five, "measured").rows())
                .hasSize(50)
                .first()
                .matches(row -> row.get(0).text().equals("All-reduce of 80 ranks")
                        && row.get(2).text().equals("799 µs"));
        assertThat(Projects.run("traffic", five).findings())
                .filteredOn(finding -> finding.message().startsWith("Sendrecv of 80 ranks"))
                .singleElement()
                .matches(finding -> !finding.fix().contains("cables"));
        String unnamed = Files.readString(Shared.file("data/measured/nccl-logs/h100-1x8-all_reduce-8B-16GiB.log"));
        for (String log :
                List.of(unnamed, unnamed.replaceAll("(?m)^", " 0: "), unnamed.replaceAll("(?m)^", "[1,0]<stdout>:"))) {
            assertThat(table(withFile(cluster, "measured", log), "measured").rows())
                    .hasSize(32)
                    .allMatch(row -> row.get(0).text().equals("All-reduce of 8 ranks"));
        }
    }

    @ParameterizedTest
    @CsvSource({
        "separate-runs, 0.03, measured-no-network",
        "separate-runs-unnamed, 0.03, measured-no-network",
        "split-groups, 0.015, ''",
        "no-rank-lines, 0.03, measured-assumed measured-no-network",
        "last-rank-only, 0.1, measured-assumed",
        "sendrecv, 0.03, ''"
    })
    void aHealthyLogIsNearItsPrediction(String name, double gap, String codes) throws IOException {
        Result result = Projects.run(
                "traffic",
                withFile(
                        Projects.parse("cluster gpus=32 failure-sweep=off"),
                        "measured",
                        OrdinaryFiles.text("nccl-" + name + ".log")));

        assertThat(Projects.value(result, "measured.gap")).isLessThan(gap);
        assertThat(String.join(" ", Projects.codes(result.findings()))).isEqualTo(codes);
    }

    @Test
    void aSlowRunWithinOneNodeBlamesNoCables() throws IOException {
        Project project = withFile(
                Projects.parse("cluster gpus=32 failure-sweep=off"),
                "measured",
                "1000000000 250000000 float sum -1 50000 20.00 35.00 0");

        assertThat(Projects.run("traffic", project).findings())
                .filteredOn(finding -> finding.code().equals("measured-slower"))
                .singleElement()
                .matches(finding -> finding.fix().contains("within one node"));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "16 | gpu-b | It has 32 ranks on 4 hosts, and the design has 16 working GPUs in 2 nodes.",
                "32 | gpu-a | It has 16 ranks on one host, where a node of the design has 8 GPUs."
            })
    void aLogOfOtherMachinesIsRefused(int gpus, String secondHost, String message) throws IOException {
        Project project = withFile(
                Projects.parse("cluster gpus=" + gpus),
                "measured",
                OrdinaryFiles.text("nccl-split-groups.log").replace("gpu-b", secondHost));

        assertThatThrownBy(() -> Projects.run("traffic", project)).hasMessageEndingWith(message);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "cluster scale-out=tor failed=leaf-0 | | has no route",
                "cluster scale-out=tor failed=leaf-3 pattern=all-to-all | | has no route",
                "switch-domain | | no scale-out network is drawn",
                "cluster ranks=1025 | | Rank 1,024 does not exist",
                "cluster ranks=10 groups=3 | | cannot make 3 groups",
                "cluster pattern=all-gather algorithm=tree | | choose ring or hierarchy",
                "cluster | 0,1024,1 | row 2, column 2: rank 1024 does not exist",
                "cluster | node-1:8,node-2,1 | that node has 8 GPUs",
                "cluster | leaf-0,node-2,1 | is no node",
                "cluster failed=node-2 | node-1/gpu3,node-2,1 | from node-1:3 to node-2:0 has no route"
            })
    void whatCannotRunIsRefusedByName(String design, String flow, String message) throws IOException {
        Project project = flow == null
                ? Projects.parse(design)
                : withFile(Projects.parse(design), "flows", "source,destination,bytes\n" + flow);
        assertThatThrownBy(() -> Projects.run("traffic", project))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(message);
    }

    @Test
    void tooManyFlowsAreRefused() throws IOException {
        Project project =
                withFile(Projects.parse("cluster"), "flows", "source,destination,bytes\n" + "0,9,1\n".repeat(60_000));
        assertThatThrownBy(() -> Projects.run("traffic", project)).hasMessageContaining("limit of 50,000 flows");
    }

    @Test
    void oneFailedCableCostsAnAllToAllNoMoreThanItsShareOfTheLeafsUplinks() {
        String pod = "cluster gpus=1024 pattern=all-to-all pxn=off ";
        // Each of a leaf's 32 GPUs sends to 992 under other leaves, less the 7 in its own node, and 31 cables are left.
        double onUplinks = AT_NIC_RATE * 985 / 1024 * 32 / 31;

        assertThat(exact(pod + "failed=leaf-0--spine-0:0")).isCloseTo(onUplinks, withinPercentage(0.5));
        assertThat(exact(pod + "failed=leaf-0--spine-0:0 traffic.routing=spray"))
                .isGreaterThan(1.8 * onUplinks);
        assertThat(exact(pod + "failed=leaf-0--spine-0:0,spine-1")).isGreaterThan(onUplinks);
    }

    @Test
    void stockNcclGathersByOneRingAndOnFewOfARacksNics() {
        String racks = "cluster system=gb200-nvl72 gpus=1440 failure-sweep=off pattern=all-gather size=64MiB";
        Traffic stock = new Evaluator().output(new TrafficStudy(), Projects.parse(racks), Monitor.NONE);
        Traffic ideal =
                new Evaluator().output(new TrafficStudy(), Projects.parse(racks + " collectives=ideal"), Monitor.NONE);

        assertThat(stock.collective().orElseThrow().routed())
                .extracting(RoutedCollective::algorithm)
                .containsExactly(Algorithm.RING);
        assertThat(stock.timed().seconds()).isGreaterThan(4 * ideal.timed().seconds());
        // Eighteen NICs of 50 GB/s fill a GPU's 900 GB/s.
        assertThat(IntStream.range(0, stock.timed().busy().length)
                        .filter(resource -> stock.timed().busy()[resource] > 0
                                && stock.timed().graph().nameOf(resource).matches("node.* → leaf.*")))
                .hasSize(20 * 18);
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 7, 16, 23})
    void aggregatedTreesSendEachChunkOnceAndWinOnLittleData(int ranks) {
        String oneEach = "cluster scale-out=tor gpus=256 pattern=all-gather ranks-per-node=1 ranks=" + ranks;

        assertThat(exact(oneEach + " algorithm=pat"))
                .isCloseTo(AT_NIC_RATE * (ranks - 1) / ranks, withinPercentage(1e-6));
        assertThat(Projects.run("traffic", Projects.parse(oneEach + " size=1KiB"))
                        .caption()
                        .contains("aggregated"))
                .isEqualTo(ranks > 2);
    }

    /** The first leaf loses its uplinks one by one, and now and then another link fails. */
    @ParameterizedTest
    @ValueSource(strings = {"gpus=128", "gpus=512", "gpus=256 nodes-per-tor=2 planes=2", "gpus=256 scale-out=tor"})
    void noFurtherFailedLinkSpeedsACollectiveByOverOnePerCent(String design) {
        Fabric fabric = Projects.fabric(Projects.parse("cluster " + design));
        List<String> uplinks = fabric.links().stream()
                .map(Link::id)
                .filter(id -> id.startsWith("leaf-0--spine"))
                .toList();
        for (String pattern : List.of("all-to-all", "all-reduce", "permutation")) {
            Random random = new Random(pattern.hashCode());
            List<String> failed = new ArrayList<>();
            double slowest = 0;
            for (int round = 0; round < uplinks.size(); round++) {
                if (round % 4 == 3) {
                    failed.add(
                            fabric.link(random.nextInt(fabric.links().size())).id());
                }
                failed.add(uplinks.get(round));
                try {
                    double seconds =
                            exact("cluster " + design + " pattern=" + pattern + " failed=" + String.join(",", failed));
                    assertThat(seconds).as("%s with %s", pattern, failed).isGreaterThan(0.99 * slowest);
                    slowest = Math.max(slowest, seconds);
                } catch (BadInputException cutOff) {
                    assertThat(cutOff).hasMessageContaining("no route");
                }
            }
            assertThat(slowest).isPositive();
        }
    }

    @ParameterizedTest
    @EnumSource(Routing.class)
    void routingIsTheSwitchsOwnUnlessItIsSet(Routing routing) {
        Project stock = Projects.parse("cluster gpus=512");
        Part stating = Projects.stating(Parts.catalogue().get("qm9700"), Attribute.ROUTING, Words.keyOf(routing));
        Fabric fabric = Projects.fabric(stock.withParts(Parts.NONE.with(stating)));

        assertThat(TrafficParameters.routing(Settings.NONE, fabric)).isEqualTo(routing);
        assertThat(TrafficParameters.routing(Settings.NONE.with(TrafficParameters.ROUTING, "spray"), fabric))
                .isEqualTo(Routing.SPRAY);
    }

    private Project withFile(Project project, String slot, String content) throws IOException {
        return project.withFile(
                slot,
                Optional.of(
                        new FileReference(Files.writeString(Files.createTempFile(folder, slot, ".txt"), content), "")));
    }

    private static Table table(Project project, String key) {
        return Words.pick(Projects.run("traffic", project).tables(), Table::key, key);
    }

    private static double exact(String line) {
        return Projects.value(
                Projects.run("traffic", Projects.parse(line + " overheads=off failure-sweep=off")), "time");
    }
}
