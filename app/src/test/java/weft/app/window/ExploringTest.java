package weft.app.window;

import static org.assertj.core.api.Assertions.assertThat;

import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;

class ExploringTest extends WindowFixture {
    @Test
    void aRequirementPassesAndFailsAsTheDesignChanges() {
        click("#require");
        click("#require-bound");
        write("2%");
        push(KeyCode.ENTER);
        settle();
        assertThat(text(".verdict")).startsWith("Pass: ");
        click("NVL-72");
        assertThat(text(".verdict")).startsWith("Fail: ");
    }

    @Test
    void aSweepIsKeptBesideTheCanvasAndAPointOpensAsAnAlternative() {
        click("#explore-tab");
        enter("first-values", "1,3");
        click("#explore-run");
        click("#workspace-design");
        click("#workspace-resilience");
        click("#explore-tab");

        assertThat(isInSight("#canvas")).isTrue();
        assertThat(text("#plot-sweep .plot-title")).isEqualTo("Wasted GPUs, mean against hops (K)");

        click("#open-point");
        pick("Hops (K) 3");

        assertThat(project().alternatives()).hasSize(2);
        assertThat(project().design().blocks().get(0).settings().asMap()).containsEntry("k", "3");
    }
}
