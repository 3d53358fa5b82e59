package weft.app.window;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.awt.geom.Rectangle2D;
import java.util.List;
import java.util.Optional;
import javafx.geometry.Point2D;
import javafx.scene.Node;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;
import weft.fabric.ElementKind;
import weft.fabric.Fabric;
import weft.fabric.RackPosition;
import weft.project.Project;
import weft.testing.Projects;
import weft.views.plan.Floor;
import weft.views.workspace.Perspective;

/** The gestures that reshape a drawing, and those on the floor and the ports. */
class GripsAndPlansTest extends WindowFixture {
    private void start(String design) {
        interact(() -> {
            bench.documents().start(Projects.parse(design), Optional.empty());
            bench.workspace().open(Perspective.DESIGN);
        });
        settle();
    }

    private Fabric fabric() {
        return onUi(bench.pictures()::fabric);
    }

    @Test
    void aTierIsReplacedALinksEndIsDraggedAndALineOfTheOutlineIsDeleted() {
        start("leaf-spine leaves=2 spines=2 nodes-per-leaf=1");
        double palette =
                onUi(() -> lookup("#add-node").query().localToScreen(0, 0).getY());
        click("2 spines");
        drag("#add-circuit-switch").dropTo(element("spine-0"));
        settle();
        assertThat(fabric().count(ElementKind.CIRCUIT_SWITCH)).isEqualTo(2);
        assertThat(fabric().elements()).hasSize(6);

        interact(() -> bench.workspace().select(List.of("leaf-0--spine-1")));
        settle();
        Point2D spine = element("spine-1");
        double reach = onUi(() -> canvas.viewport().elementPixels());
        drag(spine.add(element("leaf-0").subtract(spine).normalize().multiply(reach)))
                .dropTo(element("spine-0"));
        settle();
        assertThat(selection()).containsExactly("leaf-0--spine-0#2");

        click("2 spines");
        push(KeyCode.DELETE);
        settle();
        assertThat(size()).endsWith("2 nodes · 2 links");
        assertThat(onUi(() -> lookup("#add-node").query().localToScreen(0, 0).getY()))
                .isEqualTo(palette);
    }

    @Test
    void aSearchOfTwoWordsFitsThePartThatItFoundAndEscapeFitsNone() {
        start("leaf-spine leaves=2 spines=2 nodes-per-leaf=1");
        Project before = project();
        click("2 spines");
        clickOn("#set-part").write("mems 32").push(KeyCode.ESCAPE);
        settle();
        assertThat(project()).isEqualTo(before);

        click("2 spines");
        clickOn("#set-part").write("mems 13");
        settle();
        clickOn(lookup(".list-cell")
                .lookup("MEMS, 136 ports")
                .match(Node::isVisible)
                .<Node>query());
        settle();
        assertThat(fabric().element(fabric().indexOf("spine-0")).part().id()).isEqualTo("mems-136");
    }

    @Test
    void aZoneIsDrawnLabelledAndStretched() {
        start("leaf-spine leaves=2 spines=1 nodes-per-leaf=1");
        click("#add-zone");
        drag(at(-60, -20)).dropTo(at(-10, 60));
        answer("Hall A");
        drag(at(-10, 60)).dropTo(at(-10, 160));
        settle();

        assertThat(project().alternative().drawing().notes().values())
                .singleElement()
                .satisfies(zone -> {
                    assertThat(zone.text()).isEqualTo("Hall A");
                    assertThat(zone.reach().y()).isCloseTo(180, within(2.0));
                });
    }

    @Test
    void aRackIsDraggedOnTheFloorAndAPortSelectsItsLink() {
        start("cluster gpus=256");
        push(KeyCode.SHORTCUT, KeyCode.ALT, KeyCode.DIGIT2);
        settle();
        Rectangle2D rack = Floor.areaOf(fabric().racks().get("rack-0"));
        drag(at(rack.getCenterX(), rack.getCenterY())).dropTo(at(rack.getCenterX(), rack.getCenterY() - 180));
        settle();
        assertThat(fabric().racks().get("rack-0").y()).isCloseTo(RackPosition.ROW_PITCH + 1.8, within(1e-9));
        assertThat(isInSight("#cable-runs")).isTrue();

        interact(() -> bench.workspace().select(List.of("leaf-0")));
        click("#show-ports");
        Rectangle2D port = onUi(() -> canvas.picture()
                .plan()
                .orElseThrow()
                .boxes()
                .get(0)
                .inside(1)
                .get(1)
                .area());
        clickOn(at(port.getCenterX(), port.getCenterY()));
        settle();
        assertThat(selection()).containsExactly("leaf-0--node-1");
        assertThat(isInSight("#link-diagram")).isTrue();
    }
}
