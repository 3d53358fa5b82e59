package weft.app.window;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;

import java.awt.geom.Rectangle2D;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import javafx.geometry.Bounds;
import javafx.geometry.Point2D;
import javafx.scene.Node;
import javafx.scene.input.KeyCode;
import org.jfree.chart.fx.ChartCanvas;
import org.jfree.chart.plot.XYPlot;
import org.junit.jupiter.api.Test;
import weft.engine.faults.TracePlacement;
import weft.project.Project;
import weft.studies.Plot;
import weft.studies.replay.FaultSettings;

class StudyingTest extends WindowFixture {

    @Test
    void itOpensOnASampleWithResults() {
        assertThat(text("#figure-waste-mean")).matches("0\\.\\d\\d%");
        assertThat(text("#result-caption")).startsWith("Synthetic trace");
        assertThat(text("#canvas-caption")).contains("usable", "faulty");
        assertThat(text("#status-state")).isEqualTo("Up to date");
    }

    @Test
    void draggingASliderChangesTheResultInOneUndoableStep() {
        Project before = project();
        String waste = text("#figure-waste-mean");
        drag("#slide-tp .thumb").dropBy(60, 0);
        settle();
        assertThat(project().tp()).isGreaterThan(48);
        assertThat(text("#figure-waste-mean")).isNotEqualTo(waste);
        click("#undo");
        assertThat(project()).isEqualTo(before);
        assertThat(text("#figure-waste-mean")).isEqualTo(waste);
    }

    @Test
    void theCursorShowsAMomentOnTheCanvasAndPlays() throws IOException {
        chosenFiles.add(
                Files.writeString(folder.resolve("t.csv"), "element,start_days,end_days\nnode-5,0,2\nnode-6,9,10\n"));
        click("#trace");
        clickOn("Open a trace file…");
        settle();
        assertThat(text("#canvas-caption")).endsWith("4 faulty");
        click("#plot-timeline");
        assertThat(text("#canvas-caption")).endsWith(" 0 faulty");
        double before = onUi(() -> bench.pictures().time().get());
        clickOn("#play");
        while (onUi(() -> bench.pictures().time().get()) == before) {
            sleep(20);
        }
        click("#play");
        assertThat(onUi(() -> bench.pictures().time().get())).isGreaterThan(before);
    }

    @Test
    void swappingTheSerdesOfATierMovesTheTimelineAndTheEfficiency() {
        click("Recovery");
        click("Optical supernode");
        double before = efficiencyAtTheSmallestBurst();
        assertThat(stagesOfTheReceiver()).containsExactly("Blind relock 1 µs");

        click("41,472 uplinks");
        choose("serdes", "112G PAM4, synchronised");

        assertThat(text("#figure-recovery-total")).isEqualTo("100 ns");
        assertThat(stagesOfTheReceiver()).startsWith("Preload 10 ns").hasSize(4);
        // 64 B at 400G last 1.28 ns, and the guard band is 1.6 ns.
        assertThat(before).isCloseTo(1.28 / (1061.28 + 1.6), within(1e-9));
        assertThat(efficiencyAtTheSmallestBurst()).isCloseTo(1.28 / (101.28 + 1.6), within(1e-9));
        assertThat(onUi(() -> chartOf("timeline").getDomainAxis().getUpperBound()))
                .isCloseTo(100, within(1e-6));
    }

    @Test
    void aScenariosEventIsDraggedAndStretchedOnItsTimeline() {
        click("Health");
        Project before = project();

        drag(onTimeline(1, 570)).dropTo(onTimeline(1, 690));
        settle();
        assertThat(project().settings().asMap())
                .containsEntry("health.events", "heat 10 from 1min to 14min ramp 4min; dirt 30% from 9 min to 14 min");

        drag(onTimeline(1, 840)).dropTo(onTimeline(1, 1020));
        settle();
        assertThat(((Plot.Lanes) result().plot("timeline").orElseThrow())
                        .lanes()
                        .get(1)
                        .spans())
                .extracting(Plot.Span::start, Plot.Span::end)
                .containsExactly(tuple(540.0, 1020.0));

        click("#undo");
        click("#undo");
        clickOn(onTimeline(1, 570));
        settle();
        assertThat(project()).isEqualTo(before);
        assertThat(onUi(() -> bench.pictures().time().get())).isCloseTo(570, within(5.0));
    }

    @Test
    void theCursorLightsASchedulesLiveCircuits() {
        click("Schedule");
        click("Optical supernode");
        click("#plot-circuits");
        assertThat(text("#canvas-caption")).matches("At .*s: [1-9][\\d,]+ live circuits.*");
    }

    @Test
    void aPinnedResultIsOverlaidAndExported() {
        String ringWaste = text("#figure-waste-mean");
        click("#pin");
        click("NVL-72");
        assertThat(lookup("Pinned: " + ringWaste).tryQuery()).isPresent();
        chosenFiles.add(folder.resolve("review.html"));
        String nvlWaste = text("#figure-waste-mean");
        click("#workspace-compare");
        click("#best-split");
        shortcut(KeyCode.E);
        click("#report-html");
        assertThat(folder.resolve("review.html"))
                .content(UTF_8)
                .contains("NVL-72 against Ring, K=2 (pinned)", ringWaste, nvlWaste);
    }

    @Test
    void badInputIsExplainedAndTheDesignIsUntouched() throws IOException {
        Project before = project();

        enter("k", "99");
        assertThat(lookup("Hops (K): '99' is out of range: 1 to 16").tryQuery()).isPresent();
        push(KeyCode.ESCAPE);

        chosenFiles.add(Files.writeString(folder.resolve("cut.weft.json"), "{\"format\": \"weft-project\", \"vers"));
        shortcut(KeyCode.O);
        assertThat(notice()).contains("cut.weft.json", "truncated");
        chosenFiles.add(folder.resolve("gone.csv"));
        click("#trace");
        clickOn("Open a trace file…");
        settle();
        assertThat(notice()).contains("gone.csv", "no such file");
        clickOn("#trace").clickOn("Download the public trace");
        settle();
        assertThat(notice()).contains("could not be reached", "Save http://localhost");
        assertThat(onScreen("#notice").getMinY())
                .as("a notice covers nothing")
                .isGreaterThanOrEqualTo(onScreen(".bottom-side").getMaxY());
        assertThat(project()).isSameAs(before);
    }

    @Test
    void unsavedWorkIsNotDroppedWithoutAsking() {
        choose("fault-scope", "Server");
        Project changed = project();
        assertThat(changed.settings().get(FaultSettings.SCOPE)).isEqualTo(TracePlacement.Scope.SERVER);
        answers.add(Dialogs.Answer.CANCEL);
        shortcut(KeyCode.N);
        click("Blank canvas");
        answers.add(Dialogs.Answer.SAVE);
        shortcut(KeyCode.N);
        click("Blank canvas");
        assertThat(project()).isSameAs(changed);
    }

    private Point2D onTimeline(int lane, double time) {
        Plot.Lanes plot = (Plot.Lanes) result().plot("timeline").orElseThrow();
        return onUi(() -> {
            ChartCanvas chart = canvasOf("timeline");
            Rectangle2D area = chart.getRenderingInfo().getPlotInfo().getDataArea();
            return chart.localToScreen(
                    area.getMinX() + area.getWidth() * time / plot.duration(),
                    area.getMinY()
                            + area.getHeight() * (lane + 0.5) / plot.lanes().size());
        });
    }

    private List<String> stagesOfTheReceiver() {
        return ((Plot.Lanes) result().plot("timeline").orElseThrow())
                .lanes().get(2).spans().stream().map(Plot.Span::label).toList();
    }

    /** As the chart on the screen has it. */
    private double efficiencyAtTheSmallestBurst() {
        return onUi(() -> chartOf("efficiency-by-burst").getDataset().getYValue(0, 0)) / 100;
    }

    private XYPlot chartOf(String plot) {
        return canvasOf(plot).getChart().getXYPlot();
    }

    private ChartCanvas canvasOf(String plot) {
        return lookup("#plot-" + plot)
                .lookup((Node node) -> node instanceof ChartCanvas)
                .query();
    }

    private Bounds onScreen(String query) {
        Node node = lookup(query).query();
        return onUi(() -> node.localToScreen(node.getLayoutBounds()));
    }
}
