package weft.app.window;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;
import weft.core.units.Unit;
import weft.decision.compare.FigureKey;
import weft.decision.compare.Recommendation;
import weft.io.text.TextFile;

/** Follows the tutorial, and holds its figures to what the window shows. */
class TutorialTest extends WindowFixture {
    @Test
    void eachStepShowsWhatItSays() {
        String tutorial =
                TextFile.read(Path.of("..", "docs", "tutorial.md")).text().replaceAll("\\s+", " ");
        shortcut(KeyCode.N);
        click("H100 servers");
        assertThat(tutorial)
                .contains("purchase price of "
                        + Unit.DOLLARS.brief(
                                result().figure(FigureKey.PURCHASE.type().key())
                                        .orElseThrow()
                                        .value()));

        click("#set-oversubscription");
        answer("3");
        assertThat(onUi(() -> bench.pictures().fabric().findElement("spine-4"))).isPresent();
        assertThat(onUi(() -> bench.pictures().fabric().findElement("spine-15")))
                .isEmpty();
        shortcut(KeyCode.Z);
        assertThat(onUi(() -> bench.pictures().fabric().findElement("spine-15")))
                .isPresent();

        click("#workspace-performance");
        choose("pattern", "Permutation");
        assertThat(tutorial).contains("The exchange takes " + text("#figure-time") + ",");
        click("#tool-fail");
        clickOn(element("spine-0"));
        settle();
        assertThat(tutorial).contains("the exchange takes " + text("#figure-time") + ".");
        assertThat(text("#canvas-caption")).contains("spine-");
        assertThat(isInSight("#restore-all")).isTrue();
        shortcut(KeyCode.Z);

        click("#alternatives");
        pick("Ring cluster");
        click("#workspace-compare");
        Recommendation decision =
                onUi(() -> bench.comparisons().outcome().get().orElseThrow().recommendation());
        assertThat(text("#recommendation")).isEqualTo("Recommended: Ring cluster.");
        assertThat(tutorial)
                .contains(
                        "wins by " + decision.reasons().get(0).replaceFirst(".*, (\\S+%) less.*", "$1"),
                        "costs "
                                + decision.reversals()
                                        .rows()
                                        .get(1)
                                        .get(2)
                                        .text()
                                        .replace(" and above", " in place of"));
    }
}
