package weft.app.window;

import atlantafx.base.theme.Styles;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Stream;
import javafx.beans.property.BooleanProperty;
import javafx.collections.FXCollections;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ComboBox;
import javafx.scene.control.ToggleButton;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import org.controlsfx.control.SegmentedButton;
import org.kordamp.ikonli.feather.Feather;
import weft.core.units.Unit;
import weft.fabric.Network;
import weft.studies.SharedSettings;
import weft.views.canvas.FabricCanvas;
import weft.views.canvas.Tool;
import weft.views.plan.CanvasView;
import weft.views.tools.ConnectTool;
import weft.views.tools.FailTool;
import weft.views.tools.PathTool;
import weft.views.tools.SelectTool;
import weft.views.widgets.FilePicker;
import weft.views.widgets.Widgets;
import weft.views.workspace.Workbench;
import weft.views.workspace.Workspace;

/** Above the canvas: the alternatives, the tools, the view and the network that are shown, and the buttons that fold the panes. */
final class CanvasBar extends HBox {
    private final Workbench bench;
    private final FabricCanvas canvas;

    CanvasBar(Workbench bench, FabricCanvas canvas, FilePicker picker, Panes panes) {
        this.bench = bench;
        this.canvas = canvas;
        Workspace workspace = bench.workspace();
        Button pin = Widgets.styled(Widgets.button("", "pin", bench.alternatives()::togglePin), Styles.FLAT);
        workspace.pinned().subscribe(pinned -> {
            pin.setText(pinned.isPresent() ? "Unpin" : "Pin");
            String meaning = pinned.map(project -> project.name() + " is pinned")
                            .orElse("Keeps this design's results, to overlay them on whatever you try next")
                    + " (Ctrl+B)";
            Widgets.explained(pin, meaning);
        });
        SegmentedButton tools = new SegmentedButton(
                tool("Select", SelectTool.class, SelectTool::new),
                tool("Connect", ConnectTool.class, ConnectTool::new),
                tool("Fail", FailTool.class, FailTool::new),
                tool("Path", PathTool.class, PathTool::new));
        HBox folds = Widgets.row(
                0, fold(panes.left(), "left", 0), fold(panes.below(), "below", -90), fold(panes.right(), "right", 180));
        HBox drawing = Widgets.row(6, tools, views(), networks(), folds);
        workspace.perspective().subscribe(perspective -> Widgets.show(drawing, perspective.hasCanvas()));
        Button failed = failedByHand();
        Stream.of(failed, pin, drawing).forEach(node -> node.setMinWidth(USE_PREF_SIZE));
        AlternativeTabs tabs = new AlternativeTabs(bench, picker);
        setHgrow(tabs, Priority.ALWAYS);
        getStyleClass().add("canvas-bar");
        setAlignment(Pos.CENTER_LEFT);
        getChildren().addAll(tabs, failed, pin, drawing);
    }

    private ToggleButton tool(String label, Class<? extends Tool> type, Function<Workbench, Tool> create) {
        ToggleButton button = Widgets.explained(
                Widgets.named(new ToggleButton(label), "tool-" + label.toLowerCase(Locale.ROOT)),
                create.apply(bench).hint());
        canvas.tool().subscribe(chosen -> button.setSelected(type.isInstance(chosen)));
        button.setOnAction(event -> {
            canvas.tool().set(create.apply(bench));
            canvas.requestFocus();
        });
        return button;
    }

    /** Failures change every study and the comparison, so they are in sight in every workspace. */
    private Button failedByHand() {
        Button button = Widgets.styled(
                Widgets.button("", "failed-by-hand", bench.probes()::restoreAll),
                Styles.SMALL,
                Styles.DANGER,
                Styles.BUTTON_OUTLINED);

        bench.workspace().projectProperty().subscribe(project -> {
            int count = SharedSettings.failedNames(project.settings()).size();
            button.setText(Unit.NUMBER.format(count) + " failed: restore");
            Widgets.show(button, count > 0);
        });
        return Widgets.explained(
                button, "Every study counts what you have failed by hand. Click to restore it all (Ctrl+Shift+I).");
    }

    private Node views() {
        ComboBox<CanvasView> views =
                Widgets.named(new ComboBox<>(FXCollections.observableArrayList(CanvasView.values())), "view");
        Widgets.labelItems(views, CanvasView::label);
        views.valueProperty().bindBidirectional(bench.workspace().view());
        return Widgets.explained(
                views, "The wiring, the floor from above, the racks from the front, or the switches' ports");
    }

    private Node networks() {
        ComboBox<Network> networks =
                Widgets.named(new ComboBox<>(FXCollections.observableArrayList(Network.values())), "network");
        Widgets.labelItems(networks, Network::label);
        networks.valueProperty().bindBidirectional(bench.workspace().network());
        return Widgets.explained(networks, "The network that the canvas shows, and that new links belong to");
    }

    private static Button fold(BooleanProperty open, String where, double turn) {
        Button button = Widgets.quietButton(
                Feather.SIDEBAR,
                "Fold or unfold the pane " + (where.equals("below") ? "" : "on the ") + where,
                () -> open.set(!open.get()));
        button.getGraphic().setRotate(turn);
        return Widgets.named(button, "fold-" + where);
    }
}
