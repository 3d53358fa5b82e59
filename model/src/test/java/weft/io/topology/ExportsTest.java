package weft.io.topology;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.ResourceLock;
import org.junit.jupiter.api.parallel.Resources;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import weft.design.Property;
import weft.fabric.Network;
import weft.project.Project;
import weft.testing.Projects;

/** Holds each export to what the other tool's source asks of it. */
class ExportsTest {
    @ParameterizedTest
    @CsvSource({
        "cluster system=gb200-nvl72 gpus=144, 144, 72, 7200",
        "switch-domain nodes=18, 72, 72, 7200",
        "cluster gpus=256, 256, 8, 3600"
    })
    void simAiGivesEachGpuItsNvLinkOnceAndEachServerOneSwitch(String design, int gpus, int inAServer, double gigabits) {
        List<String[]> lines = lines(export(Projects.parse(design), TopologyFormat.SIMAI));
        List<String[]> nvLinks = lines.stream()
                .skip(2)
                .filter(link -> Integer.parseInt(link[1]) < gpus + gpus / inAServer)
                .toList();

        assertThat(List.of(lines.get(0)[1], lines.get(0)[2])).containsExactly("" + inAServer, "" + gpus / inAServer);
        assertThat(nvLinks)
                .hasSize(gpus)
                .allMatch(link -> Integer.parseInt(link[1]) == gpus + Integer.parseInt(link[0]) / inAServer
                        && rateOf(link) == gigabits);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "cluster gpus=512",
                "cluster gpus=768 oversubscription=3",
                "cluster gpus=4096",
                "cluster system=gb200-nvl72 gpus=288"
            })
    void simAiGetsEveryScaleOutCableAtItsOwnRate(String design) {
        Project project = Projects.parse(design);
        TopologyFormat.Export export = export(project, TopologyFormat.SIMAI);
        List<String[]> lines = lines(export);
        int firstSwitch = Integer.parseInt(lines.get(0)[0]) - Integer.parseInt(lines.get(0)[3]);

        assertThat(lines.stream().skip(2).map(link -> link[0] + " " + link[1]))
                .doesNotHaveDuplicates()
                .hasSize(Integer.parseInt(lines.get(0)[4]));
        assertThat(lines.stream()
                        .skip(2)
                        .filter(link -> Integer.parseInt(link[1]) >= firstSwitch)
                        .map(ExportsTest::rateOf))
                .containsOnly(400.0)
                .hasSize(Projects.fabric(project).links().stream()
                        .filter(link -> link.isOn(Network.SCALE_OUT))
                        .mapToInt(link -> link.cabling().width())
                        .sum());
        assertThat(export.losses()).noneMatch(loss -> loss.contains("stops"));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "SIMAI | khop-ring nodes=12 | cannot route round a ring",
                "SIMAI | cube-ocs nodes=32 | through a cube",
                "SIMAI | switch-domain nodes=36 | No network of switches reaches all 144 hosts",
                "SIMAI | switch-domain nodes=20 | some here have 8",
                "SIMAI | cluster system=dgx-b300 gpus=64 | KMAX_MAP 1 800000000000 6400; KMIN_MAP 1 800000000000 1600; PMAX_MAP 1 800000000000 0.2",
                "NS3 | leaf-spine | 3200000000000 51200"
            })
    void whatWouldStopTheSimulatorIsSaid(TopologyFormat format, String design, String warning) {
        assertThat(export(Projects.parse(design), format).losses()).anyMatch(loss -> loss.contains(warning));
    }

    @Test
    void slurmsTreeHasOneRootAndItsBlocksAreTheDomains() {
        Project racks = Projects.parse("cluster system=gb200-nvl72 gpus=144");

        assertThat(text(export(Projects.parse("cluster gpus=512"), TopologyFormat.SLURM)))
                .startsWith(
                        "SwitchName=leaf-0 Nodes=node-[0-31]\nSwitchName=leaf-8 Nodes=node-[32-63]\nSwitchName=spine-0 Switches=leaf-0,leaf-8\n")
                .endsWith("SwitchName=weft-root Switches=spine-[0-7]\n");
        assertThat(text(export(racks, TopologyFormat.SLURM)))
                .endsWith("BlockName=block-0 Nodes=node-[0-17]\nBlockName=block-1 Nodes=node-[18-35]\nBlockSizes=18\n");
        assertThat(Imports.fabric(Imports.of(text(export(racks, TopologyFormat.SLURM_YAML))))
                        .links())
                .filteredOn(link -> link.isOn(Network.SCALE_UP))
                .hasSize(36);
    }

    @Test
    void aNameThatSlurmCannotTakeIsReported() {
        Project project = Projects.change(Projects.of("leaf-spine"), Property.NAME, "Köln-1", "node-1");

        assertThat(export(project, TopologyFormat.SLURM).losses())
                .anyMatch(loss -> loss.contains("changed: 'Köln-1 → node-1'."));
    }

    @Test
    void netboxGetsTwoDecimalsAndAirAnEdgeForEachCable() {
        Project project = Imports.project(Imports.of("From,To,Length\nnode-0,leaf-0,10 ft\n"));

        assertThat(text(export(project, TopologyFormat.NETBOX))).endsWith(",3.05,m\n");
        assertThat(text(export(Projects.of("leaf-spine"), TopologyFormat.DOT))
                        .lines()
                        .filter(line -> line.contains(" -- "))
                        .flatMap(line -> Stream.of(
                                line.replaceFirst(" \\[.*", "").strip().split(" -- ", -1))))
                .hasSize(2 * 512)
                .doesNotHaveDuplicates();
    }

    @ParameterizedTest
    @ValueSource(strings = {"cluster gpus=32", "cluster system=gb200-nvl72 gpus=72"})
    void airGetsServersAnOsAndLinuxPorts(String design) {
        String dot = text(export(Projects.parse(design), TopologyFormat.DOT));
        List<String> ports = Pattern.compile("\"node-0\":\"(\\w+)\"")
                .matcher(dot)
                .results()
                .map(port -> port.group(1))
                .toList();

        assertThat(dot)
                .contains(
                        "\"node-0\" [function=\"server\" os=\"generic/ubuntu2404\" ",
                        "\"leaf-0\" [function=\"leaf\" os=\"cumulus-vx-");
        assertThat(ports).contains("eth1").doesNotHaveDuplicates().allMatch(port -> port.matches("eth[1-9]\\d*"));
    }

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "XLSX")
    @ResourceLock(Resources.GLOBAL)
    void noExportDependsOnTheLocale(TopologyFormat format) {
        Supplier<String> written = () -> text(export(Projects.parse("cluster gpus=32"), format));
        String usual = written.get();
        Locale before = Locale.getDefault(Locale.Category.FORMAT);
        Locale.setDefault(Locale.Category.FORMAT, Locale.forLanguageTag("ar-EG"));
        try {
            assertThat(written.get()).isEqualTo(usual);
        } finally {
            Locale.setDefault(Locale.Category.FORMAT, before);
        }
    }

    private static TopologyFormat.Export export(Project project, TopologyFormat format) {
        return format.write(project.design(), Projects.fabric(project), Optional.empty());
    }

    private static String text(TopologyFormat.Export export) {
        return new String(export.content(), UTF_8);
    }

    private static List<String[]> lines(TopologyFormat.Export export) {
        return text(export).lines().map(line -> line.split(" ", -1)).toList();
    }

    private static double rateOf(String[] link) {
        return Double.parseDouble(link[2].replace("Gbps", ""));
    }
}
