package weft.app.window;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import javafx.scene.Node;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import weft.core.units.Unit;
import weft.fabric.parts.Parts;
import weft.project.Project;
import weft.testing.Projects;

class PartsTest extends WindowFixture {

    @BeforeEach
    void openALeafSpinesSummary() {
        settle();
        click("Leaf/Spine");
        click("Summary");
    }

    @Test
    void oneOpticGoesOnAllUplinksInOneStepAndCostAndMarginFollow() {
        click("32 downlinks");
        choose("module", "400G LR4-6");
        Project before = project();
        double cost = Projects.value(result(), "cost.scale-up");
        assertThat(text("#figure-margin-net")).isEqualTo("1.89 dB");

        click("32 uplinks");
        choose("module", "400G FR4");
        assertThat(Projects.value(result(), "cost.scale-up")).isEqualTo(cost + 32 * 8 * 2 * (800 - 700 + 3 - 15));
        assertThat(text("#figure-cost-scale-up")).isEqualTo(Unit.DOLLARS.format(cost + 45_056));
        assertThat(text("#figure-margin-net")).isEqualTo("3.49 dB");
        assertThat(project().design().edits().changed()).containsOnlyKeys("all:downlink", "all:uplink");

        click("#undo");
        assertThat(project()).isEqualTo(before);
        assertThat(text("#figure-margin-net")).isEqualTo("1.89 dB");
    }

    @Test
    void aFindingSelectsItsLinkAndChooseForMeMendsIt() {
        clickOn(link("leaf-0--spine-0"));
        settle();
        enter("length", "1.5 km");
        push(KeyCode.ESCAPE).push(KeyCode.ESCAPE);
        click("#findings-tab");
        click("Error · Reach exceeded");
        assertThat(onUi(() -> bench.workspace().selection().get())).containsExactly("leaf-0--spine-0");
        click("#choose-parts");
        pick("The cheapest that closes each link");
        assertThat(notice()).contains("4×LR4, broken out 4 ways");
        assertThat(lookup("Error · Reach exceeded")
                        .match(Node::isVisible)
                        .tryQuery()
                        .filter(label -> label.getScene() != null))
                .isEmpty();
    }

    @Test
    void aPartIsSearchedCopiedEditedAndUsed() throws IOException {
        double cost = Projects.value(result(), "cost.scale-up");
        click("4 spines");
        click("#browse-parts");
        clickOn("#parts-search").write("tomahawk 6");
        click("#copy-part");
        enter("part-price", "$30000");
        click("#use-part");
        assertThat(Projects.value(result(), "cost.scale-up")).isEqualTo(cost + 4 * 2000);

        chosenFiles.add(Files.writeString(folder.resolve("prices.csv"), "part;price\ntomahawk-6-2;29000\n"));
        click("#import-parts");
        assertThat(text("#parts-message")).isEqualTo("prices.csv added or changed 1 part.");
        assertThat(Projects.value(result(), "cost.scale-up")).isEqualTo(cost + 4 * 1000);
        assertThat(Parts.catalogue().find("tomahawk-6-2")).isEmpty();
        shortcut(KeyCode.W);
    }
}
