package weft.engine.groups;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import weft.fabric.Fabric;
import weft.fabric.TargetNames;
import weft.project.Project;
import weft.testing.Projects;

class RingCutsTest {
    private static List<RingCuts> cuts(int nodes, int k, int tp, Collection<String> failed) {
        Fabric fabric = Projects.fabric(Projects.of("khop-ring", "nodes=" + nodes, "k=" + k, "nodes-per-tor=0"));
        return RingCuts.of(new ScaleUpRegions(fabric), new TargetNames(fabric).failing(failed), tp);
    }

    @Test
    void twoNeighboursCutATwoHopRingAndASecondCutStrandsAGroup() {
        Project ring = Projects.parse("khop-ring nodes=12 failed=node-3,node-4");

        assertThat(Projects.check(ring))
                .filteredOn(finding -> finding.code().equals("ring-cut"))
                .singleElement()
                .satisfies(cut -> {
                    assertThat(cut.message())
                            .contains("between node-2 and node-5", "a line of 10 nodes", "strands no GPUs yet");
                    assertThat(cut.fix()).isEqualTo("K=3 would bridge it.");
                });
        assertThat(cuts(12, 2, 32, List.of("node-3", "node-4", "node-9", "node-10")))
                .singleElement()
                .satisfies(cut ->
                        assertThat(List.of(cut.stretches(), cut.strandedGpus())).containsExactly(List.of(4, 4), 32));
        assertThat(cuts(12, 2, 32, List.of("node-3", "node-5"))).isEmpty();
    }

    @Test
    void cutsAreTheRunsOfKFailedNodesAndTheAdvisedKIsTheLeastThatMendsThem() {
        Random random = new Random(5);
        for (int trial = 0; trial < 60; trial++) {
            int k = 1 + random.nextInt(3);
            boolean[] down = new boolean[30];
            List<String> failed = new ArrayList<>();
            for (int node = 1; node < down.length; node++) {
                down[node] = random.nextDouble() < 0.3;
                if (down[node]) {
                    failed.add("node-" + node);
                }
            }
            String marks = IntStream.range(0, down.length)
                    .mapToObj(node -> down[node] ? "x" : ".")
                    .collect(Collectors.joining());
            List<Integer> runs = Stream.of(marks.split("\\.+", -1))
                    .map(String::length)
                    .filter(run -> run >= k)
                    .toList();
            List<RingCuts> found = cuts(down.length, k, 16, failed);

            assertThat(found.stream().mapToInt(cut -> cut.sides().size() / 2).sum())
                    .as(marks)
                    .isEqualTo(runs.size());
            found.forEach(cut -> {
                assertThat(cut.bridgingHops()).hasValue(Collections.max(runs) + 1);
                assertThat(cuts(down.length, cut.bridgingHops().orElseThrow(), 16, failed))
                        .isEmpty();
                assertThat(cut.strandedGpus() / 16)
                        .isEqualTo((down.length - failed.size()) / 4
                                - cut.stretches().stream()
                                        .mapToInt(nodes -> nodes / 4)
                                        .sum());
            });
        }
    }

    @Test
    void bypassShowsTheNodeThatWasFailedAndEveryStudySaysThatOneIs() {
        Project ring = Projects.parse("khop-ring nodes=64 failed=node-41 bypass.runs=5");

        assertThat(Projects.run("bypass", ring).caption()).contains("when node-41 fails");
        assertThat(Stream.of("bypass", "summary", "recovery")
                        .map(study -> Projects.run(study, ring).caption()))
                .allMatch(caption -> caption.endsWith("Failed by hand: node-41"));
    }
}
