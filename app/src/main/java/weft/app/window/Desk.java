package weft.app.window;

import java.util.stream.Stream;
import javafx.beans.binding.Bindings;
import javafx.beans.binding.BooleanBinding;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.geometry.Side;
import javafx.scene.Node;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.StackPane;
import weft.views.canvas.CanvasPane;
import weft.views.canvas.FabricCanvas;
import weft.views.commands.CanvasMenu;
import weft.views.inspector.Inspector;
import weft.views.results.ComparePane;
import weft.views.results.ExportMenus;
import weft.views.results.ReportPane;
import weft.views.results.ResultsPane;
import weft.views.sidebar.Sidebar;
import weft.views.widgets.Dock;
import weft.views.widgets.Lazy;
import weft.views.widgets.Widgets;
import weft.views.workspace.Perspective;
import weft.views.workspace.Workbench;

/** What is under the top bar: the canvas with its panes, or the comparison, or the review's pages. Each pane is made when it is first shown. */
final class Desk extends BorderPane {
    /** On a small screen the side panes are as narrow as their controls allow. */
    private static final double SMALL_SCREEN = 1500;

    private static final double LEAST_CANVAS_HEIGHT = 170;

    private final Workbench bench;
    private final Panes panes;
    private final Lazy<ResultsPane> results;
    private final BooleanProperty isReady = new SimpleBooleanProperty();

    /** {@code overCanvas} are the cards that lie on the drawing. */
    Desk(Menus menus, WindowMemory memory, Node... overCanvas) {
        bench = menus.bench();
        panes = menus.panes();
        FabricCanvas canvas = menus.commands().canvas();
        ExportMenus exports = menus.files().exports();
        ReadOnlyObjectProperty<Perspective> perspective = bench.workspace().perspective();
        BooleanBinding hasCanvas =
                Bindings.createBooleanBinding(() -> perspective.get().hasCanvas(), perspective);
        BorderPane centre = new BorderPane();
        results = new Lazy<>(() -> new ResultsPane(exports, canvas::revealSelection));

        Dock left = new Dock(
                Side.LEFT,
                156,
                widthProperty().multiply(0.25),
                isReady,
                () -> Widgets.scrolling(new Sidebar(menus.commands(), menus.parts()::show)));
        Dock right = new Dock(
                Side.RIGHT,
                266,
                widthProperty().multiply(0.4),
                isReady,
                () -> new Inspector(bench, menus.files().dialogs(), menus.traceChoices(), menus.demandChoices()));
        Dock below = new Dock(Side.BOTTOM, 120, heightProperty().subtract(LEAST_CANVAS_HEIGHT), isReady, results::get);
        BooleanBinding isSmall = memory.stage().widthProperty().lessThan(SMALL_SCREEN);
        memory.keepSize("left-width", left, Bindings.when(isSmall).then(156).otherwise(196));
        memory.keepSize("right-width", right, Bindings.when(isSmall).then(266).otherwise(310));
        memory.keepSize("below-height", below, heightProperty().multiply(memory.shareBelow()));
        left.open().bind(panes.left().and(hasCanvas));
        right.open().bind(panes.right().and(perspective.isNotEqualTo(Perspective.REPORT)));
        below.open().bind(panes.below().and(hasCanvas));

        StackPane drawing = new StackPane(new CanvasPane(bench, canvas, new CanvasMenu(menus.commands())::show));
        drawing.getChildren().addAll(overCanvas);
        drawing.setMinSize(0, 0);
        Lazy<Node> comparison = new Lazy<>(() -> new ComparePane(exports));
        Lazy<Node> report = new Lazy<>(() -> new ReportPane(exports));
        perspective.subscribe(open -> centre.setCenter(
                open == Perspective.COMPARE ? comparison.get() : open == Perspective.REPORT ? report.get() : drawing));
        centre.setTop(new CanvasBar(bench, canvas, menus.files().dialogs(), panes));
        centre.setBottom(below);
        centre.setMinSize(0, 0);
        // Whatever sticks out of the middle must not take the clicks that are meant for a pane.
        Stream.of(centre, drawing).forEach(middle -> middle.setViewOrder(1));
        setLeft(left);
        setRight(right);
        setCenter(centre);
        setMinSize(0, 0);
    }

    /** The panes round the canvas are empty until this is called. */
    void fillPanes() {
        isReady.set(true);
    }

    /** Opens the workspace that has a tab of the pane below, and shows it. */
    void show(ResultsPane.Extra tab) {
        Perspective open = bench.workspace().perspective().get();
        if (!tab.isIn(open)) {
            bench.workspace().open(tab.isIn(Perspective.DESIGN) ? Perspective.DESIGN : Perspective.COST);
        }
        panes.below().set(true);
        results.get().show(tab);
    }
}
