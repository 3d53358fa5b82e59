package weft.app.window;

import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ReadOnlyStringProperty;
import javafx.scene.control.CheckMenuItem;
import javafx.scene.control.Menu;
import javafx.scene.control.MenuBar;
import javafx.scene.control.MenuItem;
import javafx.stage.Stage;
import javafx.stage.WindowEvent;
import weft.app.about.About;
import weft.core.parameter.Settings;
import weft.design.templates.Preset;
import weft.io.topology.TopologyFormat;
import weft.project.ClusterPicture;
import weft.project.Registry;
import weft.samples.Sample;
import weft.views.commands.CanvasCommands;
import weft.views.commands.Command;
import weft.views.export.DrawingFormat;
import weft.views.results.ResultsPane;
import weft.views.theme.Palette;
import weft.views.widgets.Widgets;
import weft.views.workspace.PartEditor;
import weft.views.workspace.Perspective;
import weft.views.workspace.Workbench;
import weft.views.workspace.Workspace;

/** The menu bar, which reaches every command by keyboard. */
record Menus(
        CanvasCommands commands,
        FileCommands files,
        PartsWindow parts,
        StartPage startPage,
        Tour tour,
        Panes panes,
        Consumer<ResultsPane.Extra> showTab,
        Preferences preferences,
        Stage stage) {
    private static final String KEYS = """
            On the canvas:
            Arrows pan, as does a drag with Space held; + and − zoom.
            Page Down and Page Up select the next and previous element; with Shift they add it.
            Shift with an arrow moves the selection; Delete removes it.
            Enter uses the tool in hand: it adds an element, or joins or fails the selection.
            Esc goes back to Select, and then clears the selection.
            The Menu key opens the context menu.

            Everywhere:
            Tab moves between controls, arrows move a slider, F10 opens the menus.
            The menus show each command's shortcut.""";

    Workbench bench() {
        return commands.bench();
    }

    MenuBar bar() {
        return new MenuBar(file(), edit(), view(), design(), help());
    }

    List<MenuItem> traceChoices() {
        return List.of(
                item("Open a trace file…", "", files::openTrace),
                item("Columns and statistics…", "", files::reviewTrace),
                item("Download the public trace", "", files::downloadTrace),
                item("Use a synthetic trace", "", () -> bench().documents().useSyntheticTrace(Settings.NONE)));
    }

    List<MenuItem> demandChoices() {
        return List.of(
                item("Open a demand matrix…", "", files::openDemand),
                item("Use a collective", "", bench().documents()::useCollective));
    }

    private Menu file() {
        Workspace workspace = bench().workspace();
        Menu recent = menu("Open recent");
        List<MenuItem> pictures = itemsFor(
                List.of(ClusterPicture.values()),
                picture -> menu(picture.label(), formats(format -> files.exportPicture(picture, format))));
        List<MenuItem> topologies = itemsFor(
                List.of(TopologyFormat.values()),
                format -> item(format.label() + "…", "", () -> files.exportTopology(format)));
        Menu file = menu(
                "_File",
                List.of(
                        item("New…", "Shortcut+N", startPage::show),
                        item("Start page", "Shortcut+Shift+H", startPage::show),
                        item("Open…", "Shortcut+O", files::open),
                        recent,
                        menu("Open a sample", samples())),
                List.of(item("Save", "Shortcut+S", files::save), item("Save as…", "Shortcut+Shift+S", files::saveAs)),
                List.of(
                        item("Import a topology…", "Shortcut+Shift+O", files::importTopology),
                        menu("Export the topology", topologies)),
                List.of(
                        menu("Trace", traceChoices()),
                        menu("Demand", demandChoices()),
                        item("Export report…", "Shortcut+E", () -> workspace.open(Perspective.REPORT)),
                        menu(
                                "Export the drawing",
                                formats(files::exportDrawing),
                                List.of(item("To the clipboard", "Shortcut+Shift+C", files::copyDrawing))),
                        menu("Export a picture", pictures),
                        menu(
                                "Export the order list",
                                List.of(
                                        item("As CSV…", "", () -> files.exportOrderList(".csv")),
                                        item("As a workbook…", "", () -> files.exportOrderList(".xlsx"))))),
                List.of(item("Quit", "Shortcut+Q", this::quit)));
        file.setOnShowing(event -> {
            List<Path> paths = preferences.recentFiles();
            recent.getItems().setAll(itemsFor(paths, path -> item(path.toString(), "", () -> files.open(path))));
            recent.setDisable(recent.getItems().isEmpty());
        });
        return file;
    }

    private Menu edit() {
        Workspace workspace = bench().workspace();
        return menu(
                "_Edit",
                List.of(
                        history("Undo", "Shortcut+Z", workspace.undoLabel(), workspace::undo),
                        history("Redo", "Shortcut+Shift+Z", workspace.redoLabel(), workspace::redo)),
                items(commands.clipboard()),
                items(commands.selecting()));
    }

    private Menu view() {
        Workspace workspace = bench().workspace();
        CheckMenuItem dark = new CheckMenuItem("Dark theme");
        workspace.palette().subscribe(palette -> dark.setSelected(palette == Palette.DARK));
        dark.setOnAction(event -> workspace.palette().set(dark.isSelected() ? Palette.DARK : Palette.LIGHT));
        List<MenuItem> workspaces = itemsFor(
                List.of(Perspective.values()),
                perspective -> item(perspective.title(), perspective.shortcut(), () -> workspace.open(perspective)));
        return menu(
                "_View",
                List.of(
                        menu("Workspace", workspaces),
                        menu("Canvas", items(commands.viewing())),
                        item("Findings", "", () -> showTab.accept(ResultsPane.Extra.FINDINGS)),
                        item("Table", "", () -> showTab.accept(ResultsPane.Extra.TABLE)),
                        item("Sweep or search", "", () -> showTab.accept(ResultsPane.Extra.EXPLORE))),
                items(commands.looking()),
                items(List.of(commands.addToReview())),
                items(commands.arranging()),
                List.of(
                        item("Go to the canvas", "F6", () -> {
                            workspace.showCanvas();
                            commands.canvas().requestFocus();
                        }),
                        item("Pin or unpin the baseline", "Shortcut+B", bench().alternatives()::togglePin)),
                List.of(
                        check("Pane on the left", panes.left()),
                        check("Pane below", panes.below()),
                        check("Pane on the right", panes.right())),
                List.of(check("Snap to the grid", workspace.snapping()), check("Minimap", workspace.minimap()), dark));
    }

    private Menu design() {
        MenuItem restore = item("Restore all", "Shortcut+Shift+I", bench().probes()::restoreAll);
        restore.disableProperty().bind(bench().probes().isNothingFailed());
        return menu(
                "_Design",
                List.of(
                        item("Size it for me…", "", files::size),
                        menu("Use in place of the design", presets(bench().editor()::replaceWith)),
                        menu("Add beside the design", presets(bench().editor()::addBlock)),
                        commands.addNote().item(bench().workspace())),
                items(commands.addingShapes()),
                items(commands.rebuilding()),
                List.of(
                        menu("Replace with", items(commands.replacing())),
                        menu("Scale-out", items(commands.scalingOut())),
                        menu("Connect", items(commands.connecting())),
                        menu("Group", items(commands.grouping())),
                        menu("Align", items(commands.aligning())),
                        menu("What if", items(commands.failing()), List.of(restore))),
                List.of(
                        item("Compare the cabling", "", () -> showTab.accept(ResultsPane.Extra.DIFFERENCES)),
                        item("Parts…", "Shortcut+P", () -> parts.show("")),
                        item("Import parts or prices…", "", files::importParts),
                        item("Update parts", "", new PartEditor(files.bench().workspace())::update)));
    }

    private Menu help() {
        String about = "Weft " + About.version() + ", a workbench for designing GPU fabrics.\nApache License 2.0.";
        return menu(
                "_Help",
                List.of(
                        item("Tour", "", tour::start),
                        item("Keyboard", "F1", () -> files.dialogs().inform("Keyboard", KEYS)),
                        item("About Weft", "", () -> files.dialogs().inform("About Weft", about))));
    }

    private void quit() {
        stage.fireEvent(new WindowEvent(stage, WindowEvent.WINDOW_CLOSE_REQUEST));
    }

    private List<MenuItem> formats(Consumer<DrawingFormat> export) {
        return itemsFor(
                List.of(DrawingFormat.values()), format -> item("As " + format + "…", "", () -> export.accept(format)));
    }

    private List<MenuItem> samples() {
        Function<Sample, MenuItem> opener = sample -> item(sample.question(), "", () -> files.open(sample));
        return itemsFor(
                Sample.byStudy().entrySet(), group -> menu(group.getKey().title(), itemsFor(group.getValue(), opener)));
    }

    private List<MenuItem> presets(Consumer<Preset> use) {
        return itemsFor(Registry.PRESETS, preset -> item(preset.name(), "", () -> use.accept(preset)));
    }

    private MenuItem history(String verb, String keys, ReadOnlyStringProperty label, Runnable action) {
        MenuItem item = item(verb, keys, action);
        item.textProperty().bind(label.map(step -> step.isEmpty() ? verb : verb + ": " + step));
        item.disableProperty().bind(label.isEmpty());
        return item;
    }

    private List<MenuItem> items(List<Command> offered) {
        Workspace workspace = bench().workspace();
        return itemsFor(offered, command -> command.onCanvas(workspace).item(workspace));
    }

    private static <T> List<MenuItem> itemsFor(Collection<T> subjects, Function<T, MenuItem> item) {
        return subjects.stream().map(item).toList();
    }

    private MenuItem item(String text, String keys, Runnable action) {
        return new Command(text, keys, action).item(bench().workspace());
    }

    private static MenuItem check(String text, BooleanProperty property) {
        CheckMenuItem item = new CheckMenuItem(text);
        item.selectedProperty().bindBidirectional(property);
        return item;
    }

    @SafeVarargs
    @SuppressWarnings("varargs") // List.of only reads the array.
    private static Menu menu(String text, List<MenuItem>... sections) {
        Menu menu = new Menu(text);
        menu.getItems().addAll(Widgets.separated(List.of(sections)));
        return menu;
    }
}
