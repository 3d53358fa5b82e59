package weft.app.window;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.geometry.Bounds;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;
import weft.core.text.Quantities;
import weft.core.units.Unit;
import weft.decision.compare.FigureKey;
import weft.decision.compare.Recommendation;
import weft.io.text.TextFile;
import weft.testing.Projects;

/** Follows the tutorial, and holds its figures to what the window shows. */
class TutorialTest extends WindowFixture {
    private static final String TUTORIAL =
            TextFile.read(Path.of("..", "docs", "tutorial.md")).text().replaceAll("\\s+", " ");

    private int gestures;

    @Test
    void anOpticalSpineIn25GesturesAndACutRingIn15More() {
        shortcut(KeyCode.N);
        click("Blank canvas");

        // Each line is a step of the tutorial, and says how many gestures it takes.
        step(3, () -> duplicate("#add-node", -200, 150, 7));
        step(3, () -> duplicate("#add-packet-switch", -70, 0, 3));
        step(2, () -> Stream.of(KeyCode.A, KeyCode.DIGIT1).forEach(this::shortcut));
        step(2, () -> IntStream.of(-30, 70).forEach(x -> place("#add-packet-switch", x, -150)));
        step(2, () -> {
            drag(at(-150, -190)).dropTo(at(220, 40));
            shortcut(KeyCode.M);
        });
        step(1, () -> click("#turn-into-block"));
        assertThat(size()).isEqualTo("32 GPUs · 8 nodes · 16 links");
        step(2, () -> fit("module", "400G FR4"));
        step(2, () -> fit("serdes", "112G PAM4, synchronised"));
        step(4, () -> {
            click("2 spines");
            clickOn("#set-part").write("silicon cross");
            settle();
            clickOn(lookup(".list-cell")
                    .lookup("Silicon crossbar, 32 ports")
                    .match(Node::isVisible)
                    .<Node>query());
        });
        step(1, () -> click("#workspace-optics"));
        assertThat(TUTORIAL).contains("dark for " + text("#figure-recovery-total"));
        step(1, () -> click("#add-sync-plane"));
        assertThat(TUTORIAL).contains("falls to " + text("#figure-recovery-total"));
        step(2, () -> Stream.of("#explore-tab", "#explore-run").forEach(this::click));
        List<String> cells =
                onUi(() -> from(lookup("#table-points").<Node>query()).lookup(".label").queryAllAs(Label.class).stream()
                        .map(Label::getText)
                        .toList());
        // The title is followed by four columns, each of a heading and 24 points.
        assertThat(TUTORIAL)
                .contains("in " + cells.get(52) + ", for " + cells.get(77))
                .contains("for " + cells.get(81) + ".");
        assertThat(cells.subList(52, 76).stream().filter(time -> Quantities.parse(time, Unit.SECONDS) <= 100e-9))
                .hasSize(8);
        assertThat(gestures).isEqualTo(25);

        step(2, () -> {
            click("#alternatives");
            pick("A blank canvas");
        });
        step(3, () -> duplicate("#add-node", -350, 0, 11));
        step(2, () -> {
            shortcut(KeyCode.K);
            answer("");
        });
        step(1, () -> click("#turn-into-block"));
        step(3, () -> {
            click("#tool-fail");
            Stream.of("node-3", "node-4").forEach(node -> {
                clickOn(element(node));
                settle();
            });
        });
        assertThat(text("#ring-cut")).contains("between node-2 and node-5", "K=3 would bridge it");
        step(2, () -> {
            click("#page-fabric");
            Bounds track = onUi(() -> lookup("#slide-k")
                    .query()
                    .localToScreen(lookup("#slide-k").query().getLayoutBounds()));
            clickOn(track.getMinX() + 0.4 * track.getWidth(), track.getCenterY());
        });
        assertThat(size()).endsWith("36 links");
        assertThat(onUi(() -> bench.probes().answers().get().ringCuts())).isEmpty();
        step(2, () -> Stream.of("#workspace-resilience", "#play").forEach(this::click));
        assertThat(text("#result-caption")).endsWith("Failed by hand: node-3 and 1 more");
        assertThat(gestures).isEqualTo(25 + 15);
    }

    private void step(int count, Runnable step) {
        step.run();
        settle();
        gestures += count;
    }

    private void place(String entry, double x, double y) {
        drag(entry).dropTo(at(x, y));
        settle();
    }

    private void duplicate(String entry, double x, double y, int copies) {
        place(entry, x, y);
        shortcut(KeyCode.D);
        answer(String.valueOf(copies));
    }

    private void fit(String stage, String part) {
        click("#stage-" + stage);
        clickOn(lookup("#part-offers").lookup(part).<Node>query());
    }

    @Test
    void aClusterAgainstARing() {

        shortcut(KeyCode.N);
        click("H100 servers");
        assertThat(TUTORIAL)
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
        assertThat(TUTORIAL).contains("The exchange takes " + text("#figure-time") + ",");
        click("#tool-fail");
        clickOn(element("spine-0"));
        settle();
        assertThat(TUTORIAL).contains("the exchange takes " + text("#figure-time") + ".");
        assertThat(text("#canvas-caption")).contains("spine-");
        assertThat(isInSight("#restore-all")).isTrue();
        shortcut(KeyCode.Z);

        click("#alternatives");
        pick("Ring cluster");
        click("#workspace-compare");
        Recommendation decision =
                onUi(() -> bench.comparisons().outcome().get().orElseThrow().recommendation());
        assertThat(text("#recommendation")).isEqualTo("Too close to call between Ring cluster and H100 servers.");
        assertThat(TUTORIAL)
                .contains(
                        "costs " + decision.reasons().get(0).replaceFirst(".*, (\\S+%) less.*", "$1") + " less",
                        decision.reasons().get(1).replaceFirst(".* (in \\d+% of the draws).*", "$1"));

        interact(() -> bench.workspace()
                .edit(
                        "Quote",
                        project ->
                                Projects.set(project, "part:dgx-h100.price=60000", "part:generic-4-gpu.price=20000")));
        settle();
        assertThat(text("#recommendation")).isEqualTo("Recommended: Ring cluster.");
    }
}
