package weft.design;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import weft.fabric.Fabric;
import weft.fabric.Finding;
import weft.fabric.Link;
import weft.project.Project;
import weft.testing.Projects;

class PartChooserTest {

    @ParameterizedTest
    @CsvSource({
        "2m, CHEAPEST, dac-400g",
        "3m, CHEAPEST, aec-400g",
        "4m, CHEAPEST, acc-800g",
        "400m, CHEAPEST, 400g-bidi",
        "400m, LOWEST_POWER, 400g-lpo",
        "1.5km, CHEAPEST, 400g-fr4",
        "5km, CHEAPEST, 400g-lr4-6"
    })
    void itPicksTheBestPartThatReaches(String length, PartChooser.Goal goal, String expected) {
        Project project =
                choose(Projects.of("leaf-spine", "gpus-per-node=1", "cable-length=" + length), goal, link -> true);
        Link link = Projects.fabric(project).link(0);
        assertThat(link.module().orElse(link.cabling().cable()).id()).isEqualTo(expected);
        assertThat(Projects.check(project)).noneMatch(Finding::isError);
    }

    @Test
    void whatItChoosesPassesAndCostsNoMoreThanTheTemplatesParts() {
        for (Project before : List.of(
                Projects.of("khop-ring", "nodes=16"),
                Projects.of("leaf-spine", "spine=optical"),
                Projects.of("ocs-supernode", "racks=1"),
                Projects.of("cube-ocs", "nodes=32"))) {
            Project after = choose(before, PartChooser.Goal.CHEAPEST, link -> true);
            assertThat(Projects.check(after)).as(before.name()).noneMatch(Finding::isError);
            assertThat(Projects.value(Projects.run("summary", after), "cost.total"))
                    .isLessThanOrEqualTo(Projects.value(Projects.run("summary", before), "cost.total"));
        }
    }

    @Test
    void linksThatMeetAtACircuitSwitchChangeTogether() {
        Project project = choose(
                Projects.of("leaf-spine", "spine=optical"),
                PartChooser.Goal.CHEAPEST,
                link -> link.id().equals("leaf-0--spine-0"));
        assertThat(project.design().edits().changed()).hasSize(8);
        assertThat(Projects.check(project)).noneMatch(Finding::isError);
    }

    @Test
    void aLinkThatNothingClosesIsLeftAlone() {
        Project project = Projects.of("leaf-spine", "cable-length=50km");
        assertThat(choose(project, PartChooser.Goal.CHEAPEST, link -> true)).isEqualTo(project);
    }

    private static Project choose(Project project, PartChooser.Goal goal, Predicate<Link> selected) {
        Fabric fabric = Projects.fabric(project);
        List<Integer> links = IntStream.range(0, fabric.links().size())
                .filter(link -> selected.test(fabric.link(link)))
                .boxed()
                .toList();
        return Projects.edit(
                project,
                edits -> PartChooser.choose(fabric, links, project.availableParts(), goal, 45)
                        .applyTo(fabric, edits));
    }
}
