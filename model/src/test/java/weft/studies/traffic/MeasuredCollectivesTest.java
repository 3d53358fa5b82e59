package weft.studies.traffic;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import org.apache.commons.math3.stat.descriptive.rank.Median;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import weft.project.Evaluator;
import weft.studies.Monitor;
import weft.testing.Projects;
import weft.testing.Shared;

/** Against public nccl-tests results. {@code docs/validation.md} quotes what it prints. */
class MeasuredCollectivesTest {
    private static final Map<String, String> SYSTEMS =
            Map.of("A100", "dgx-a100", "H100", "dgx-h100", "B200", "dgx-b200", "GB200", "gb200-nvl72");

    private record Gap(Map<String, String> row, double error) {
        boolean isLarge() {
            return Double.parseDouble(row.get("bytes")) >= 64 << 20;
        }

        boolean hasSeveralNodes() {
            return !row.get("nodes").equals("1");
        }

        boolean wasFitted() {
            return !hasSeveralNodes()
                    && !row.get("gpus_per_node").equals("4")
                    && !row.get("gpu").equals("GB200")
                    && !row.get("system").contains("dgxc");
        }
    }

    @Test
    void theFitHoldsOnItsOwnRowsAndOnThoseLeftOut() throws IOException {
        Map<String, Traffic.Collectives> routed = new HashMap<>();
        List<Gap> gaps = new ArrayList<>();
        // One column holds a quoted comma, which a plain split would take for a delimiter.
        List<String> lines = Files.readAllLines(Shared.file("data/measured/collectives.csv"));
        List<String> header = List.of(lines.get(0).split(",", -1));
        for (String line : lines.subList(1, lines.size())) {
            String[] cells = line.replaceAll("\"[^\"]*\"", "").split(",", -1);
            Map<String, String> row = header.stream().collect(toMap(name -> name, name -> cells[header.indexOf(name)]));
            int perNode = Integer.parseInt(row.get("gpus_per_node"));
            String design = "gpus=256 system=%s ranks-per-node=%d ranks=%d"
                    .formatted(SYSTEMS.get(row.get("gpu")), perNode, perNode * Integer.parseInt(row.get("nodes")));
            gaps.add(gapOf(row, design, routed));
        }
        assertThat(median(gaps, "all, from 64 MiB", Gap::isLarge)).isLessThan(0.04);
        assertThat(median(gaps, "all, below", gap -> !gap.isLarge())).isLessThan(0.08);
        assertThat(median(
                        gaps,
                        "one node, not fitted, from 64 MiB",
                        gap -> !gap.wasFitted() && !gap.hasSeveralNodes() && gap.isLarge()))
                .isLessThan(0.04);
        assertThat(median(
                        gaps,
                        "one node, not fitted, below",
                        gap -> !gap.wasFitted() && !gap.hasSeveralNodes() && !gap.isLarge()))
                .isLessThan(0.07);
        assertThat(median(gaps, "several nodes", Gap::hasSeveralNodes)).isLessThan(0.055);
        assertThat(median(
                        gaps,
                        "ten nodes of eight",
                        gap -> gap.row().get("nodes").equals("10")
                                && gap.row().get("gpus_per_node").equals("8")))
                .isLessThan(0.17);
    }

    /**
     * Alps is taken to have a 200G NIC for each GPU and Polaris 100G, on fabrics that never block. Both run NCCL over
     * Slingshot, whose efficiency is fitted to each one's runs under 64 GPUs. Its step is fitted to the scored runs in the
     * first case, and to those under 64 MiB in the second. The third has neither constant.
     */
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "scale-out-step=40us scale-out-efficiency=93% | scale-out-step=80us scale-out-efficiency=73% | 0.13",
                "scale-out-step=20us scale-out-efficiency=93% | scale-out-step=40us scale-out-efficiency=73% | 0.2",
                "| | 0.36"
            })
    void largeRunsOnThousandsOfGpusAreMet(String ofAlps, String ofPolaris, double limit) throws IOException {
        Map<String, String> machines = Map.of(
                "CSCS Alps", "system=dgx-h100 scale-out=tor nic-rate=200G " + Objects.toString(ofAlps, ""),
                "ALCF Polaris", "system=dgx-a100 scale-out=tor nic-rate=100G " + Objects.toString(ofPolaris, ""),
                "OCI NVL72", "system=gb300-nvl72");
        Map<String, Traffic.Collectives> routed = new HashMap<>();
        List<Gap> gaps = new ArrayList<>();
        for (Map<String, String> row : Shared.rows("data/measured/collectives-at-scale.csv")) {
            int ranks = Integer.parseInt(row.get("gpus"));
            if (ranks >= 64 && Double.parseDouble(row.get("bytes")) > 67e6) {
                String design = "gpus=%d ranks-per-node=4 ranks=%d %s"
                        .formatted(2 * ranks, ranks, machines.get(row.get("system")));
                gaps.add(gapOf(row, design.strip(), routed));
            }
        }
        machines.keySet()
                .forEach(machine ->
                        median(gaps, machine, gap -> gap.row().get("system").equals(machine)));
        assertThat(median(gaps, "at scale", any -> true)).isLessThan(limit);
    }

    private static Gap gapOf(Map<String, String> row, String cluster, Map<String, Traffic.Collectives> routed) {
        String design = "cluster failure-sweep=off " + cluster + " pattern="
                + row.get("collective").replace('_', '-').replace("alltoall", "all-to-all");
        double size = Double.parseDouble(row.get("bytes"));
        double seconds = routed.computeIfAbsent(
                        design,
                        key -> new Evaluator()
                                .output(new TrafficStudy(), Projects.parse(key), Monitor.NONE)
                                .collective()
                                .orElseThrow())
                .at(size)
                .seconds(size);
        return new Gap(row, Math.abs(seconds * 1e6 / Double.parseDouble(row.get("time_us")) - 1));
    }

    private static double median(List<Gap> gaps, String label, Predicate<Gap> chosen) {
        double[] errors = gaps.stream().filter(chosen).mapToDouble(Gap::error).toArray();
        double median = new Median().evaluate(errors);
        System.out.printf("%s: %d rows, median error %.1f%%%n", label, errors.length, 100 * median);
        return median;
    }
}
