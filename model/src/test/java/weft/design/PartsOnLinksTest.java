package weft.design;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import weft.core.parameter.Parameter;
import weft.decision.explore.Axis;
import weft.decision.explore.Naming;
import weft.decision.explore.Sweep;
import weft.decision.explore.SweepResult;
import weft.decision.explore.Variable;
import weft.engine.optics.Budget;
import weft.engine.optics.LatencyBudget;
import weft.engine.optics.LightPath;
import weft.engine.optics.LightPaths;
import weft.engine.optics.LossBudget;
import weft.engine.optics.PartValues;
import weft.engine.optics.PathCheck;
import weft.engine.optics.PathStage;
import weft.fabric.ElementKind;
import weft.fabric.Fabric;
import weft.fabric.Finding;
import weft.fabric.Link;
import weft.fabric.Roles;
import weft.fabric.parts.Part;
import weft.project.Evaluator;
import weft.project.Project;
import weft.project.Registry;
import weft.studies.Monitor;
import weft.studies.Table;
import weft.testing.Projects;

class PartsOnLinksTest {
    private static final Project CLOS = Projects.parse("leaf-spine leaves=4 spines=2 nodes-per-leaf=1 uplink-width=4");
    private static final List<String> SPINES = List.of("spine-0", "spine-1");

    private static Project set(Project project, List<String> ids, Parameter<?> property, String text) {
        return project.editDesign(any -> project.changing(Projects.fabric(project))
                .set(ids, property, text)
                .design());
    }

    private static double purchase(Project project) {
        return new Evaluator().purchase(project).dollars();
    }

    @Test
    void packetSpinesThatBecomeCircuitSwitchesAreTheTemplatesOpticalOnesAndCanChangeBack() {
        Project replaced = set(CLOS, SPINES, Property.PART, "mems-136");
        Fabric fabric = Projects.fabric(replaced);

        assertThat(fabric.element(fabric.indexOf("spine-1")).kind()).isEqualTo(ElementKind.CIRCUIT_SWITCH);
        assertThat(fabric.links())
                .extracting(Link::id)
                .isEqualTo(Projects.fabric(CLOS).links().stream().map(Link::id).toList());
        assertThat(Projects.check(replaced))
                .noneMatch(finding -> finding.isError() || finding.code().equals(PathCheck.PARALLEL_FIBRES));
        assertThat(purchase(replaced)).isLessThanOrEqualTo(purchase(Projects.set(CLOS, "spine=optical")));

        Project back = set(replaced, SPINES, Property.PART, "tomahawk-5");
        assertThat(Projects.fabric(back).links())
                .allMatch(link -> link.a().ports().module().isPresent()
                        && link.b().ports().module().isPresent());
        assertThat(Projects.check(back)).noneMatch(Finding::isError);
    }

    @Test
    void aLossySwitchBringsGainAndKeepsTheOpticsThatWereChosen() {
        List<String> uplinks = Roles.members(Projects.fabric(CLOS)).get("uplink");
        Project replaced = set(set(CLOS, uplinks, Property.MODULE, "400g-fr4"), SPINES, Property.PART, "eo-silicon-32");
        Fabric fabric = Projects.fabric(replaced);

        assertThat(Property.of(fabric.link(fabric.findLink(uplinks.get(0)).orElseThrow()))
                        .asMap())
                .containsAllEntriesOf(Map.of("module", "400g-fr4", "amplifier", "soa", "connector", "lc"));
        assertThat(Projects.check(replaced)).noneMatch(Finding::isError);
    }

    @Test
    void aClustersSpinesCanBeReplacedToo() {
        Project cluster = Projects.parse("cluster gpus=512");
        Project replaced =
                set(cluster, Roles.members(Projects.fabric(cluster)).get("spine"), Property.PART, "mems-136");

        assertThat(Projects.fabric(replaced).count(ElementKind.CIRCUIT_SWITCH)).isEqualTo(8);
        assertThat(Projects.check(replaced))
                .noneMatch(finding -> finding.isError() || finding.code().equals(PathCheck.PARALLEL_FIBRES));
    }

    @Test
    void burstModeCostsItsPriceForEachLaneAtBothEnds() {
        Project burst = Projects.set(CLOS, "all:uplink.serdes=serdes-112g-burst");
        int lanes = 8 * 4 * 4 * 2;

        assertThat(purchase(burst) - purchase(CLOS)).isCloseTo(lanes * 8, within(1e-6));
        assertThat(new Evaluator().purchase(burst).watts()
                        - new Evaluator().purchase(CLOS).watts())
                .isCloseTo(lanes * 0.25, within(1e-6));
    }

    @Test
    void drawnAndGeneratedFibresPassTwoConnectorsAsAClustersDo() {
        Project drawn = Projects.connect(
                Projects.add(Projects.add(Projects.blank(), ElementKind.NODE, 1), ElementKind.PACKET_SWITCH, 1),
                "node-0",
                "switch-0");

        assertThat(Projects.value(Projects.run("summary", CLOS), "margin.net"))
                .isCloseTo(3 - 2 * 0.55 - 0.030 * 0.45, within(1e-9));
        assertThat(Projects.value(Projects.run("summary", drawn), "margin.net"))
                .isCloseTo(3 - 2 * 0.55 - 0.006 * 0.45, within(1e-9));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "leaf-spine spine=optical",
                "ocs-supernode racks=1",
                "khop-ring nodes=8",
                "cluster gpus=512",
                "switch-domain nodes=18"
            })
    void aPathsStagesAddUpToItsBudgets(String design) {
        for (LightPath path :
                LightPaths.of(Projects.fabric(Projects.parse(design))).keySet()) {
            List<PathStage> stages = PathStage.along(path);

            assertThat(stages.stream().mapToDouble(PathStage::delay).sum())
                    .isCloseTo(LatencyBudget.of(path, new PartValues()).total(), within(1e-15));
            if (path.isOptical()) {
                Budget power = LossBudget.ofPower(path, 25);
                assertThat(power.steps().get(0).amount()
                                - stages.stream().mapToDouble(PathStage::loss).sum())
                        .isCloseTo(power.total(), within(1e-9));
            }
        }
    }

    @Test
    void aSweepOfPartsIsRankedAndPricedAndAPartsValueCanBeVaried() {
        Project optical = Projects.parse("ocs-supernode racks=1");
        List<Variable> variables = Variable.all(optical, Registry.RECOVERY, Projects.fabric(optical));
        assertThat(variables.subList(0, 2))
                .extracting(Variable::label)
                .allMatch(label -> label.startsWith("Part of each") || label.equals("SerDes of each uplink"));
        assertThat(variables.get(1).choices())
                .extracting(Part::id)
                .containsExactly("serdes-112g", "serdes-112g-sync", "serdes-112g-burst");

        Sweep serdes = new Sweep(
                Registry.RECOVERY, optical, List.of(Axis.parse("all:uplink.serdes=serdes-112g,serdes-112g-burst")));
        List<List<Table.Cell>> rows = new SweepResult(serdes, serdes.run(1, Monitor.NONE), "", Naming.LABELS)
                .toResult()
                .tables()
                .get(1)
                .rows();
        assertThat(rows.get(0).get(0).text()).isEqualTo("112G PAM4, burst-mode");
        assertThat(((Table.Amount) rows.get(0).get(2)).value())
                .isEqualTo(purchase(Projects.set(optical, "all:uplink.serdes=serdes-112g-burst")));

        Project mems = Projects.parse("leaf-spine spine=optical");
        Sweep times = new Sweep(Registry.RECOVERY, mems, List.of(Axis.parse("part:mems-136.switching-time=1ms,5ms")));
        List<Sweep.Point> points = times.run(1, Monitor.NONE);
        assertThat(points.get(1).value("recovery.total") - points.get(0).value("recovery.total"))
                .isCloseTo(4e-3, within(1e-12));
        assertThatThrownBy(() -> Projects.set(mems, "part:mems-136.speed=1")).hasMessageContaining("switching-time");
    }
}
