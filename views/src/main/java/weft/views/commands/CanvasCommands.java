package weft.views.commands;

import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import javafx.scene.input.Clipboard;
import weft.design.GroupKind;
import weft.design.scaleout.ScaleOutSettings;
import weft.fabric.ElementKind;
import weft.project.Drawing;
import weft.views.canvas.FabricCanvas;
import weft.views.commands.Command.Needs;
import weft.views.layout.Alignment;
import weft.views.plan.CanvasView;
import weft.views.widgets.Widgets;
import weft.views.workspace.Linker;
import weft.views.workspace.Probes;
import weft.views.workspace.ScaleOutEditor;
import weft.views.workspace.Selector;
import weft.views.workspace.Workbench;
import weft.views.workspace.Workspace;

/** The commands that work on the canvas and its selection. */
public record CanvasCommands(Workbench bench, FabricCanvas canvas, PromptCommands prompts) {
    public List<Command> clipboard() {
        return List.of(
                new Command("Cut", "Shortcut+X", Needs.ANYTHING, keepingInView(this::cut)),
                new Command("Copy", "Shortcut+C", Needs.ANYTHING, this::copy),
                new Command("Paste", "Shortcut+V", keepingInView(this::paste)),
                new Command("Duplicate…", "Shortcut+D", Needs.ANYTHING, prompts::duplicate),
                new Command("Rename…", "F2", Needs.AN_ELEMENT, prompts::rename),
                new Command("Delete", "", Needs.ANYTHING, keepingInView(bench.drawingEditor()::deleteSelection)));
    }

    public List<Command> selecting() {
        Selector selector = bench.selector();
        Workspace workspace = bench.workspace();
        return List.of(
                new Command("Select all", "Shortcut+A", selector::selectAll),
                new Command("Select similar", "Shortcut+Shift+A", Needs.ANYTHING, selector::selectSimilar),
                new Command("Select their links", "Shortcut+Shift+L", Needs.AN_ELEMENT, selector::selectLinks),
                new Command("Select their racks", "", Needs.AN_ELEMENT, () -> workspace.select(selector.racks())),
                new Command("Find…", "Shortcut+F", prompts::find));
    }

    public List<Command> connecting() {
        Linker linker = bench.linker();
        return List.of(
                new Command("Full mesh", "Shortcut+M", Needs.TWO_ELEMENTS, keepingInView(linker::fullMesh)),
                new Command(
                        "One to one, or in equal shares",
                        "Shortcut+1",
                        Needs.TWO_ELEMENTS,
                        keepingInView(linker::oneToOne)),
                new Command("By rail", "Shortcut+R", Needs.TWO_ELEMENTS, keepingInView(linker::byRail)),
                new Command("K-hop ring…", "Shortcut+K", Needs.TWO_ELEMENTS, prompts::kHop),
                new Command(
                        "In the order selected",
                        "Shortcut+L",
                        Needs.TWO_ELEMENTS,
                        keepingInView(() -> linker.connect(bench.selector().elements()))));
    }

    public List<Command> scalingOut() {
        return List.of(
                scaleOut("Rail-optimised", ScaleOutSettings.Wiring.RAIL),
                scaleOut("Top of rack", ScaleOutSettings.Wiring.TOR),
                scaleOut("Rail-only", ScaleOutSettings.Wiring.RAIL_ONLY),
                scaleOut("ZCube", ScaleOutSettings.Wiring.ZCUBE),
                scaleOut("Optical spine", ScaleOutSettings.Wiring.OPTICAL),
                scaleOut("None", ScaleOutSettings.Wiring.NONE));
    }

    public List<Command> replacing() {
        return Stream.of(ElementKind.values())
                .map(kind -> new Command(
                        kind.label(),
                        "",
                        Needs.AN_ELEMENT,
                        () -> bench.rebuilder().replace(bench.selector().ids(), kind)))
                .toList();
    }

    public List<Command> rebuilding() {
        return List.of(
                new Command("Turn the drawing into a block", "", bench.rebuilder()::turnIntoBlock),
                new Command("Add a sync plane", "", bench.rebuilder()::addSyncPlane),
                new Command("Take lengths from the floor", "", bench.floorEditor()::takeLengthsFromTheFloor));
    }

    public List<Command> viewing() {
        List<CanvasView> views = List.of(CanvasView.values());
        return views.stream()
                .map(view -> new Command(
                        view.label(),
                        "Shortcut+Alt+" + (views.indexOf(view) + 1),
                        () -> bench.workspace().view().set(view)))
                .toList();
    }

    public List<Command> addingShapes() {
        return List.of(
                new Command("Add a zone", "", () -> canvas.tool().set(prompts.shapeTool(Drawing.Shape.ZONE))),
                new Command("Add an arrow", "", () -> canvas.tool().set(prompts.shapeTool(Drawing.Shape.ARROW))));
    }

    public List<Command> grouping() {
        return Stream.of(GroupKind.values())
                .map(kind -> new Command(
                        "Into " + kind.plural() + "…",
                        kind == GroupKind.RACK ? "Shortcut+G" : "",
                        Needs.AN_ELEMENT,
                        () -> prompts.group(kind)))
                .toList();
    }

    public List<Command> aligning() {
        return Stream.of(Alignment.values())
                .map(alignment -> new Command(
                        alignment.label(),
                        "",
                        Needs.TWO_ELEMENTS,
                        keepingInView(() -> bench.drawingEditor().align(alignment))))
                .toList();
    }

    public List<Command> arranging() {
        return List.of(
                new Command("Arrange in tiers and rings", "Shortcut+T", () -> arrange(Drawing.Arrangement.WIRING)),
                new Command("Arrange by rack", "Shortcut+Shift+T", () -> arrange(Drawing.Arrangement.RACKS)));
    }

    public List<Command> failing() {
        Probes probes = bench.probes();
        Selector selector = bench.selector();
        return List.of(
                new Command("Fail or restore", "Shortcut+I", Needs.ANYTHING, () -> probes.toggle(selector.ids())),
                new Command(
                        "Fail or restore their racks", "", Needs.AN_ELEMENT, () -> probes.toggle(selector.racks())));
    }

    public List<Command> looking() {
        return List.of(
                new Command("Fit the fabric", "Shortcut+0", canvas::fit),
                new Command("Zoom to the selection", "Shortcut+J", Needs.ANYTHING, canvas::zoomToSelection));
    }

    public Command addToReview() {
        return new Command(
                "Add this view to the review",
                "Shortcut+Shift+E",
                () -> bench.reviewEditor().addCanvas(canvas.viewport().area(0)));
    }

    public Command addNote() {
        return new Command("Add a note…", "Shortcut+Shift+N", () -> prompts.note(canvas.insertionPoint()));
    }

    private Command scaleOut(String label, ScaleOutSettings.Wiring wiring) {
        ScaleOutEditor editor = bench.scaleOutEditor();
        return new Command(label, "", Needs.AN_ELEMENT, () -> editor.wire(wiring));
    }

    /** A drawing command leaves the view where it is, unless what it made would be out of sight. */
    private Runnable keepingInView(Runnable command) {
        return () -> {
            command.run();
            canvas.keepSelectionInView();
        };
    }

    private void arrange(Drawing.Arrangement arrangement) {
        bench.drawingEditor().arrange(arrangement);
        canvas.fit();
    }

    private void cut() {
        Widgets.copyToClipboard(bench.copier().cut());
    }

    private void copy() {
        Widgets.copyToClipboard(bench.copier().copy());
    }

    private void paste() {
        String text = Objects.requireNonNullElse(Clipboard.getSystemClipboard().getString(), "");
        bench.copier().paste(text, canvas.insertionPoint());
    }
}
