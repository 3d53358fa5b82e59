package weft.design;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import weft.engine.cost.BillOfMaterials;
import weft.engine.graph.Ports;
import weft.fabric.Element;
import weft.fabric.Fabric;
import weft.fabric.Link;
import weft.project.Project;
import weft.testing.Projects;

class FragmentTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "khop-ring nodes=12",
                "khop-ring nodes=12 k=3",
                "ocs-supernode racks=1 spine=electrical",
                "ocs-supernode racks=1",
                "switch-domain nodes=36 domain-gpus=144",
                "cube-ocs nodes=16",
                "torus",
                "leaf-spine pods=2 spine=optical"
            })
    void aCopyOfAWholeFabricHasItsPartsAndItsFindings(String words) {
        Project original = Projects.parse(words);
        Fabric fabric = Projects.fabric(original);
        Project copy = pasted(Projects.blank(), Fragment.of(Design.BLANK, fabric, all(fabric), false), 1)
                .edit(alternative -> alternative.withSettings(original.settings()));

        assertThat(BillOfMaterials.of(Projects.fabric(copy))).isEqualTo(BillOfMaterials.of(fabric));
        assertThat(Projects.codes(Projects.check(copy))).isEqualTo(Projects.codes(Projects.check(original)));
    }

    @Test
    void aCopyOfARailKeepsTheGpuThatItBelongsTo() {
        Fabric fabric = Projects.fabric(Projects.parse("cluster gpus=32"));
        Fabric copy =
                Projects.fabric(pasted(Projects.blank(), Fragment.of(Design.BLANK, fabric, all(fabric), false), 1));
        assertThat(copy.links().stream().map(Link::gpu).sorted())
                .contains(7)
                .isEqualTo(fabric.links().stream().map(Link::gpu).sorted().toList());
    }

    @Test
    void duplicatingARackWithItsUplinksGivesTheLargerTemplate() {
        Project small = Projects.of("leaf-spine", "leaves=1");
        Fabric fabric = Projects.fabric(small);
        List<Integer> rack = all(fabric).stream()
                .filter(element -> fabric.element(element).rack().equals("rack-0"))
                .toList();
        Fabric grown = Projects.fabric(pasted(small, Fragment.of(Design.BLANK, fabric, rack, true), 7));
        Fabric template = Projects.fabric(Projects.of("leaf-spine", "leaves=8"));

        assertThat(BillOfMaterials.of(grown)).isEqualTo(BillOfMaterials.of(template));
        assertThat(grown.elements().stream().map(Element::rack).sorted())
                .containsExactlyElementsOf(
                        template.elements().stream().map(Element::rack).sorted().toList());
    }

    /** The copy's id sorts before the spine's partner where the original's did not, so its ends are named the other way round. */
    @Test
    void eachEndOfACopiedLinkKeepsItsOwnOptics() {
        Project project = Projects.of("ocs-supernode", "racks=1", "spine=electrical");
        Fabric fabric = Projects.fabric(project);
        Fabric grown = Projects.fabric(
                pasted(project, Fragment.of(Design.BLANK, fabric, List.of(fabric.indexOf("spine-0")), true), 1));

        int copy = grown.indexOf("drawn/spine-0");
        assertThat(Ports.at(grown, copy))
                .extracting(Ports::group)
                .containsExactly(
                        Ports.at(fabric, fabric.indexOf("spine-0")).get(0).group());
    }

    @Test
    void aCopyKeepsWhatItsOriginalHadAgainstItsRole() {
        Project project = Projects.change(
                Projects.change(Projects.of("leaf-spine"), Property.PART, "tomahawk-6", "all:leaf"),
                Property.PART,
                "tomahawk-ultra",
                "leaf-3");
        Fabric fabric = Projects.fabric(project);
        Fabric grown = Projects.fabric(
                pasted(project, Fragment.of(Design.BLANK, fabric, List.of(fabric.indexOf("leaf-3")), false), 1));

        assertThat(grown.element(grown.indexOf("drawn/leaf-0")).part().id()).isEqualTo("tomahawk-ultra");
    }

    @Test
    void namesCountOn() {
        FreeNames names = new FreeNames(Stream.of("leaf-08", "leaf-09", "机柜"));

        assertThat(Stream.of("leaf-08", "leaf-08", "机柜", "spine").map(names::like))
                .containsExactly("leaf-10", "leaf-11", "机柜 2", "spine");
    }

    @Test
    void tooManyCopiesAreRefusedBeforeAnyIsMade() {
        Project ring = Projects.of("khop-ring");
        Fabric fabric = Projects.fabric(ring);

        assertThatThrownBy(() -> pasted(ring, Fragment.of(Design.BLANK, fabric, all(fabric), false), 10_000))
                .hasMessageContaining("32,400,000");
    }

    private static List<Integer> all(Fabric fabric) {
        return IntStream.range(0, fabric.elements().size()).boxed().toList();
    }

    private static Project pasted(Project into, Fragment fragment, int copies) {
        return into.editDesign(design ->
                fragment.pasteInto(design, Projects.fabric(into), copies).design());
    }
}
