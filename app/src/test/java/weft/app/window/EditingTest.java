package weft.app.window;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.nio.file.Path;
import java.util.List;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.TableView;
import javafx.scene.input.Clipboard;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import weft.design.Property;
import weft.fabric.Element;
import weft.project.Project;
import weft.project.Registry;
import weft.views.layout.Frame;

class EditingTest extends WindowFixture {
    @BeforeEach
    void startFromALeafSpine() {
        click("Leaf/Spine");
    }

    @Test
    void theContextMenuSelectsAndTheSelectionIsRenamedGroupedCopiedAndFound() {
        rightClickOn(element("spine-1"));
        pick("Select", "Select similar");
        assertThat(selection()).containsExactly("spine-0", "spine-1", "spine-2", "spine-3");

        push(KeyCode.F2);
        answer("top");
        assertThat(text("#prompt-refusal")).contains("Put # in the pattern");
        push(KeyCode.SHORTCUT, KeyCode.A);
        answer("脊-##");
        shortcut(KeyCode.G);
        answer("网络柜");
        shortcut(KeyCode.C);
        moveTo(element("node-0"));
        shortcut(KeyCode.V);
        shortcut(KeyCode.F);
        answer("脊-06");

        Element found = onUi(() -> bench.selector().requireElements(1).get(0));
        assertThat(List.of(found.id(), found.rack())).containsExactly("drawn/spine-2", "网络柜 2");
        assertThat(onUi(() -> canvas.shown().frames().all().map(Frame::label).toList()))
                .contains("网络柜", "网络柜 2");
    }

    @Test
    void fabricsPartsAndNotesAreDraggedFromThePalette() {
        click("Optics");
        reveal("#part-400g-fr4");
        drag("#part-400g-fr4").dropTo(element("spine-0"));
        settle();
        assertThat(onUi(bench.selector()::fabric).links())
                .filteredOn(link -> link.module().orElseThrow().id().equals("400g-fr4"))
                .hasSize(8);

        drag("Note").dropTo(at(60, 40));
        answer("Check the reach");
        drag("Torus").dropTo(element("node-31"));
        settle();
        assertThat(size()).startsWith("512 GPUs");
        assertThat(onUi(() -> canvas.shown().notes().get(0).lines())).containsExactly("Check the reach");

        click("#remove-block2");
        assertThat(size()).startsWith("256 GPUs");
    }

    @Test
    void theTableSortsAndEditsManyRowsAtOnce() {
        click("#table-tab");
        clickOn("#table-filter").write("leaf");
        clickOn(inTable("Name")).sleep(600).clickOn(inTable("Name"));
        TableView<?> table = lookup("#fabric-table").query();
        assertThat(table.getItems()).hasSize(8).first().asString().contains("leaf-7");

        clickOn(inTable("leaf-7"))
                .press(KeyCode.SHIFT)
                .clickOn(inTable("leaf-5"))
                .release(KeyCode.SHIFT);
        settle();
        choose("part", "Tomahawk 6");
        assertThat(project().design().edits().changed()).containsOnlyKeys("leaf-5", "leaf-6", "leaf-7");

        doubleClickOn(inTable("rack-4"));
        settle();
        write("row-B").clickOn(inTable("leaf-5"));
        settle();
        assertThat(project().design().edits().changed().get("leaf-4").get(Property.LOCATION))
                .isEqualTo("row-B");
    }

    @Test
    void failingByHandShowsTheBlastRadiusAndPathsGoRoundIt() {
        Project before = project();
        interact(() -> bench.workspace().open(Registry.study("summary")));
        click("#tool-fail");
        clickOn(element("spine-0")).clickOn(element("leaf-3"));
        click("#tool-path");
        clickOn(element("node-0")).clickOn(element("node-31"));
        settle();

        assertThat(labels("#blast-radius")).containsSequence("Fewer GPUs in groups", "32");
        assertThat(labels("#route"))
                .containsSequence("Equal-cost paths", "3")
                .contains("Latency, one way", "Margin there");
        assertThat(onUi(() -> bench.probes()
                        .answers()
                        .get()
                        .paths()
                        .orElseThrow()
                        .route()
                        .elements()))
                .doesNotContain(onUi(bench.selector()::fabric).indexOf("spine-0"));
        assertThat(text("#canvas-caption")).isEqualTo("Failed by hand: 224 GPUs usable, 32 wasted, 0 faulty");

        click("#undo");
        assertThat(text("#canvas-caption")).startsWith("Failed by hand: 256 GPUs usable");
        click("#restore-all");
        assertThat(text("#canvas-caption")).doesNotContain("by hand");
        assertThat(project()).isEqualTo(before);
    }

    @Test
    void theMinimapAppearsOnZoomingInAndMovesTheView() {
        assertThat(lookup("#minimap").query().isVisible()).isFalse();
        clickOn(element("node-0"));
        shortcut(KeyCode.J);

        clickOn("#minimap");

        assertThat(onUi(() ->
                        canvas.viewport().centreX() - canvas.shown().bounds().getCenterX()))
                .isCloseTo(0, within(20.0));
    }

    @Test
    void theDrawingIsExportedAndCopied() {
        Path file = folder.resolve("drawing.svg");
        chosenFiles.add(file);
        clickOn("_File");
        pick("Export the drawing", "As SVG…");
        push(KeyCode.SHORTCUT, KeyCode.SHIFT, KeyCode.C);
        settle();

        assertThat(file).content(UTF_8).contains("leaf-7", "In a TP group");
        assertThat(onUi(() -> Clipboard.getSystemClipboard().hasImage())).isTrue();
    }

    private Node inTable(String text) {
        return from(lookup("#fabric-table")).lookup(text).match(Node::isVisible).query();
    }

    private List<String> labels(String pane) {
        return onUi(() -> lookup(pane).lookup(".label").queryAllAs(Label.class).stream()
                .map(Label::getText)
                .toList());
    }
}
