package weft.app.window;

import static org.assertj.core.api.Assertions.assertThat;

import java.awt.Shape;
import java.awt.geom.CubicCurve2D;
import java.awt.geom.Point2D;
import java.awt.geom.Rectangle2D;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.geometry.Bounds;
import javafx.scene.Node;
import javafx.scene.control.ComboBox;
import javafx.scene.control.ListView;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.skin.ComboBoxListViewSkin;
import javafx.scene.input.KeyCode;
import javafx.stage.Stage;
import org.controlsfx.control.SearchableComboBox;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.testfx.robot.Motion;
import weft.core.text.Words;
import weft.engine.faults.PublicTrace;
import weft.fabric.ElementKind;
import weft.fabric.Fabric;
import weft.project.Answer;
import weft.project.Project;
import weft.project.Registry;
import weft.samples.Sample;
import weft.studies.Result;
import weft.testing.Projects;
import weft.views.canvas.FabricCanvas;
import weft.views.workspace.Perspective;
import weft.views.workspace.Workbench;

/** The real window under a robot's mouse and keyboard. It waits for work to finish, never for a time. */
abstract class WindowFixture extends QuickRobot {
    @TempDir
    Path folder;

    Workbench bench;
    Stage stage;
    MainWindow window;
    FabricCanvas canvas;

    /** What the next file dialogs will answer. */
    final Deque<Path> chosenFiles = new ArrayDeque<>();

    /** What the next questions will be answered with. Beyond those, unsaved changes are discarded. */
    final Deque<Dialogs.Answer> answers = new ArrayDeque<>();

    final List<String> asked = new CopyOnWriteArrayList<>();

    @Override
    public void start(Stage given) {
        stage = given;
        bench = open(Sample.ALL.get(0));
        PublicTrace unreachable = new PublicTrace(URI.create("http://localhost:1/trace.json"), "abc");
        window = new MainWindow(stage, bench, new ScriptedDialogs(), unreachable, folder);
        canvas = window.canvas();
        window.fillPanes();

        stage.show();
    }

    /** Nearly every step runs the study again and waits for it, so it makes few runs, and refines them at once. */
    Workbench open(Sample sample) {
        return Workbench.of(
                Projects.set(sample.load(), "replay.runs=3"), sample.study(), Platform::runLater, Duration.ZERO);
    }

    @BeforeEach
    void awaitFirstResult() {
        settle();
    }

    @Override
    public void stop() {

        stage.hide();
        bench.close();
    }

    /** Work that has just ended may start more when its result arrives, so the window must be idle twice running. */
    void settle() {
        long deadline = System.nanoTime() + TimeUnit.MINUTES.toNanos(2);
        int timesIdle = 0;
        while (timesIdle < 2) {
            assertThat(System.nanoTime()).as("the window is stuck").isLessThan(deadline);
            if (onUi(bench::isIdle)) {
                timesIdle++;
                awaitEvents();
            } else {
                timesIdle = 0;
                sleep(5);
            }
        }
    }

    void click(String query) {
        reveal(query);
        clickOn(query);
        settle();
    }

    /** Goes to the workspace or the page that has something, as a user who knows the window would. */
    void reveal(String query) {
        Registry.STUDIES.stream()
                .filter(study -> study.title().equals(query))
                .forEach(study -> click("#workspace-" + Words.keyOf(Perspective.of(study))));
        if (List.of("#findings-tab", "#table-tab").contains(query) && !isInSight(query)) {
            click("#workspace-design");
            if (!isInSight(query)) {
                click("#fold-below");
            }
        }
        for (String page : List.of("#page-selection", "#page-fabric", "#page-scenario")) {
            if (query.startsWith("#") && !isInSight(query) && !query.startsWith("#page-")) {
                clickOn(page);
            }
        }
        interact(() -> lookup(query).tryQuery().ifPresent(WindowFixture::scrollTo));
    }

    boolean isInSight(String query) {
        return onUi(() -> lookup(query)
                .match(node ->
                        Stream.iterate(node, Objects::nonNull, Node::getParent).allMatch(Node::isVisible))
                .tryQuery()
                .isPresent());
    }

    private static void scrollTo(Node node) {
        Stream.iterate(node, Objects::nonNull, Node::getParent)
                .filter(ScrollPane.class::isInstance)
                .map(ScrollPane.class::cast)
                .findFirst()
                .ifPresent(scroll -> {
                    Bounds place = node.localToScene(node.getLayoutBounds());
                    if (!scroll.localToScene(scroll.getLayoutBounds())
                            .contains(place.getCenterX(), place.getCenterY())) {
                        scroll.setVvalue(scroll.getContent().sceneToLocal(place).getCenterY()
                                / scroll.getContent().getLayoutBounds().getHeight());
                    }
                });
    }

    void shortcut(KeyCode key) {
        push(KeyCode.SHORTCUT, key);
        settle();
    }

    void enter(String key, String value) {
        reveal("#set-" + key);
        clickOn("#set-" + key).push(KeyCode.SHORTCUT, KeyCode.A).write(value).push(KeyCode.ENTER);
        settle();
    }

    /** Types over whatever the field in focus offers, and enters it. */
    void answer(String text) {
        settle();
        write(text).push(KeyCode.ENTER);
        settle();
    }

    /** Follows open menus down. The mouse turns corners, to keep off whatever would open another menu. */
    void pick(String... labels) {
        for (String label : labels) {
            settle();
            clickOn(
                    lookup(".context-menu").lookup(label).match(Node::isVisible).<Node>query(),
                    label.equals(labels[0]) ? Motion.VERTICAL_FIRST : Motion.HORIZONTAL_FIRST);
        }
        settle();
    }

    Set<String> selection() {
        return onUi(bench.selector()::ids);
    }

    void choose(String key, String label) {
        reveal("#set-" + key);
        clickOn("#set-" + key);
        ComboBox<?> box = lookup("#set-" + key).query();
        // A list that can be searched shows another list in its place.
        ComboBox<?> shown = box instanceof SearchableComboBox
                ? (ComboBox<?>) box.getChildrenUnmodifiable().get(0)
                : box;
        ListView<?> list = (ListView<?>) ((ComboBoxListViewSkin<?>) shown.getSkin()).getPopupContent();
        interact(() -> list.scrollTo(IntStream.range(0, box.getItems().size())
                .filter(i -> box.getItems().get(i).toString().endsWith("=" + label + "]"))
                .findFirst()
                .orElseThrow()));
        settle();
        clickOn(from(list).lookup(label).match(Node::isVisible).<Node>query());
        settle();
    }

    javafx.geometry.Point2D at(double x, double y) {
        return onUi(() -> canvas.onScreen(new Point2D.Double(x, y)));
    }

    javafx.geometry.Point2D element(String id) {
        Rectangle2D box = onUi(() -> canvas.shown().box(canvas.shown().fabric().indexOf(id)));
        return at(box.getCenterX(), box.getCenterY());
    }

    javafx.geometry.Point2D link(String id) {
        Shape curve = onUi(
                () -> canvas.shown().curve(canvas.shown().fabric().findLink(id).orElseThrow()));
        if (curve instanceof CubicCurve2D bowed) {
            CubicCurve2D half = new CubicCurve2D.Double();
            bowed.subdivide(half, null);
            return at(half.getX2(), half.getY2());
        }
        return at(curve.getBounds2D().getCenterX(), curve.getBounds2D().getCenterY());
    }

    String text(String query) {
        return onUi(() -> lookup(query).queryLabeled().getText());
    }

    /** What the notice says, if one is showing. */
    String notice() {
        return isInSight("#notice") ? text("#notice") : "";
    }

    /** The size of the fabric on the canvas. */
    String size() {
        Fabric fabric = onUi(bench.pictures()::fabric);
        return Words.count(fabric.gpus(), "GPU") + " · " + Words.count(fabric.count(ElementKind.NODE), "node") + " · "
                + Words.count(fabric.links().size(), "link");
    }

    Project project() {
        return onUi(bench.workspace()::project);
    }

    Result result() {
        return onUi(() -> bench.results().outcome().get().orElseThrow().result().orElseThrow());
    }

    private final class ScriptedDialogs implements Dialogs {
        @Override
        public Optional<Path> chooseToOpen(FileKind kind) {
            return Optional.ofNullable(chosenFiles.poll());
        }

        @Override
        public Optional<Path> chooseToSave(FileKind kind, String suggestedName) {
            return Optional.ofNullable(chosenFiles.poll());
        }

        @Override
        public Answer ask(String title, String text, Answer... offered) {
            asked.add(title);
            return answers.isEmpty() ? Answer.DISCARD : answers.poll();
        }

        @Override
        public Answer askAfter(Throwable failure, String title, String text, Answer... offered) {
            return ask(title, text, offered);
        }

        @Override
        public void inform(String title, String text) {}
    }
}
