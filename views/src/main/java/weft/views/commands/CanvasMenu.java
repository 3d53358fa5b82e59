package weft.views.commands;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.Menu;
import javafx.scene.control.MenuItem;
import javafx.scene.input.MouseEvent;
import weft.views.canvas.FabricCanvas;
import weft.views.canvas.Pointer;
import weft.views.canvas.Target;
import weft.views.widgets.Widgets;
import weft.views.workspace.Workspace;

/** The canvas's context menu. It offers only what applies to the selection. */
public final class CanvasMenu {
    private final CanvasCommands commands;
    private final ContextMenu menu = new ContextMenu();

    public CanvasMenu(CanvasCommands commands) {
        this.commands = commands;
        commands.canvas().addEventFilter(MouseEvent.MOUSE_PRESSED, event -> menu.hide());
        // Its items' shortcuts are the menu bar's, and are here only to be read.
        menu.setOnHidden(event -> Platform.runLater(() -> {
            if (!menu.isShowing()) {
                menu.getItems().clear();
            }
        }));
    }

    public void show(Pointer pointer) {
        FabricCanvas canvas = commands.canvas();
        boolean onNothing = pointer.target() instanceof Target.Nothing
                && commands.bench().selector().ids().isEmpty();
        List<Command> ofView = new ArrayList<>(List.of(commands.addNote()));
        if (onNothing) {
            ofView.addAll(commands.arranging());
        }
        ofView.addAll(commands.looking());
        List<MenuItem> submenus = Stream.of(
                        submenu("Replace with", commands.replacing(), pointer),
                        submenu("Scale-out", commands.scalingOut(), pointer),
                        submenu("Connect", commands.connecting(), pointer),
                        submenu("Group", commands.grouping(), pointer),
                        submenu("Align", commands.aligning(), pointer),
                        submenu("Select", commands.selecting(), pointer))
                .flatMap(Optional::stream)
                .toList();
        menu.getItems()
                .setAll(Widgets.separated(List.of(
                        items(commands.clipboard(), pointer),
                        submenus,
                        items(commands.failing(), pointer),
                        items(ofView, pointer))));
        javafx.geometry.Point2D place = canvas.onScreen(pointer.at());
        menu.show(canvas, place.getX(), place.getY());
    }

    private Optional<MenuItem> submenu(String label, List<Command> offered, Pointer pointer) {
        return Optional.of(items(offered, pointer))
                .filter(items -> !items.isEmpty())
                .map(items -> new Menu(label, null, items.toArray(MenuItem[]::new)));
    }

    /**
     * The mouse has left the canvas by the time an item is chosen. Each item first restores the pointer, so that Paste
     * and Add a note use the place that was clicked.
     */
    private List<MenuItem> items(List<Command> offered, Pointer pointer) {
        Workspace workspace = commands.bench().workspace();
        return offered.stream()
                .filter(command -> command.needs().isMetBy(workspace.selection().get()))
                .map(command -> new Command(command.label(), command.keys(), () -> {
                            commands.canvas().hint(pointer, "");
                            command.action().run();
                        })
                        .item(workspace))
                .toList();
    }
}
