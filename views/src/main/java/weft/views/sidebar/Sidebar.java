package weft.views.sidebar;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ButtonBase;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.TextField;
import javafx.scene.control.ToggleButton;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;
import weft.core.text.Words;
import weft.design.Design;
import weft.design.scaleout.ScaleOutSettings;
import weft.design.templates.LeafSpineTemplate;
import weft.design.templates.Preset;
import weft.fabric.ElementKind;
import weft.project.Drawing;
import weft.project.Registry;
import weft.views.canvas.FabricCanvas;
import weft.views.canvas.Pointer;
import weft.views.canvas.Tool;
import weft.views.commands.CanvasCommands;
import weft.views.tools.AddTool;
import weft.views.tools.SelectTool;
import weft.views.widgets.Widgets;
import weft.views.workspace.ScaleOutEditor;
import weft.views.workspace.Workbench;
import weft.views.workspace.Workspace;

/** What has been drawn, and what can be. */
public final class Sidebar extends VBox {
    private static final String WIRING_HINT = "Give these nodes a rail-optimised scale-out network";

    private static final double OUTLINE_HEIGHT = 150;

    private final TextField search = Widgets.named(new TextField(), "palette-search");

    /** {@code browseParts} opens the parts window on a search. */
    public Sidebar(CanvasCommands commands, Consumer<String> browseParts) {
        Workbench bench = commands.bench();
        FabricCanvas canvas = commands.canvas();
        getStyleClass().add("sidebar");
        // It keeps its height, so that the palette stays put as the drawing grows.
        ScrollPane outline = Widgets.scrolling(new Outline(bench));
        outline.setMinHeight(OUTLINE_HEIGHT);
        outline.setPrefHeight(OUTLINE_HEIGHT);
        search.setPromptText("Search");
        search.setAccessibleText("Search fabrics, elements and parts");
        getChildren()
                .addAll(
                        Widgets.heading("Outline"),
                        outline,
                        Widgets.heading("Add"),
                        search,
                        Widgets.heading("Clusters"),
                        presetEntry(bench, canvas, Registry.PRESETS.get(0)),
                        scaleOutEntry(bench, canvas),
                        Widgets.heading("Elements"));
        Stream.of(ElementKind.values()).forEach(kind -> getChildren().add(elementEntry(bench, canvas, kind)));
        Button note = Widgets.explained(
                entry(new Button("Note"), Feather.MESSAGE_SQUARE, ""),
                "Words on the drawing. Drag it to where it should go.");
        note.setOnAction(event -> commands.addNote().action().run());
        Dragging.install(
                note, canvas, pointer -> "Note", pointer -> commands.prompts().note(pointer.at()));
        getChildren()
                .addAll(
                        note,
                        shapeEntry(commands, Drawing.Shape.ZONE, Feather.SQUARE),
                        shapeEntry(commands, Drawing.Shape.ARROW, Feather.ARROW_UP_RIGHT),
                        Widgets.heading("Fabrics"));
        Registry.PRESETS.stream().skip(1).forEach(preset -> getChildren().add(presetEntry(bench, canvas, preset)));

        Button parts =
                Widgets.styled(Widgets.button("", "browse-parts", () -> browseParts.accept(search.getText())), "entry");
        Widgets.explained(parts, "Search, compare, edit and import parts (Ctrl+P)");
        parts.setGraphic(new FontIcon(Feather.BOX));
        parts.setMaxWidth(Double.MAX_VALUE);
        parts.textProperty()
                .bind(search.textProperty().map(text -> text.isBlank() ? "Browse parts…" : "Search parts…"));
        getChildren().addAll(Widgets.heading("Parts"), new PartShelves(bench, canvas, search.textProperty()), parts);
    }

    private Node presetEntry(Workbench bench, FabricCanvas canvas, Preset preset) {
        Workspace workspace = bench.workspace();
        String description = preset.template().description();
        Button button = entry(new Button(preset.name()), Feather.LAYERS, description);
        Widgets.explained(
                button, description + "\nClick to use it in place of the design; drag it onto the canvas to add it.");
        boolean isRails = preset.settings()
                .find(LeafSpineTemplate.WIRING)
                .equals(Optional.of(LeafSpineTemplate.NodeWiring.RAIL_OPTIMISED));
        Function<Pointer, Optional<String>> nodeToWire =
                pointer -> isRails ? bench.scaleOutEditor().nodeAt(pointer.at()) : Optional.empty();
        Dragging.install(
                button,
                canvas,
                pointer -> nodeToWire.apply(pointer).isPresent() ? WIRING_HINT : "Add " + preset.name(),
                pointer -> nodeToWire
                        .apply(pointer)
                        .ifPresentOrElse(
                                node -> bench.scaleOutEditor().wire(List.of(node), ScaleOutSettings.Wiring.RAIL),
                                () -> bench.editor().addBlock(preset, pointer.at())));
        button.setOnAction(event -> workspace.attempt(() -> {
            boolean wasBlank = workspace.project().design().equals(Design.BLANK);
            bench.editor().replaceWith(preset);
            if (!wasBlank) {
                workspace.tell(preset.name()
                        + " has replaced the design. Undo brings that back; drag a fabric in to add it instead.");
            }
        }));
        Runnable addBeside = () -> workspace.attempt(() -> bench.editor().addBlock(preset));
        Widgets.addContextMenu(button, List.of(Widgets.item("Add beside the design", addBeside)));
        return button;
    }

    private Node scaleOutEntry(Workbench bench, FabricCanvas canvas) {
        ScaleOutEditor editor = bench.scaleOutEditor();
        String description = "A rail-optimised network on the NICs of nodes that are already drawn.";
        Button button = Widgets.explained(
                entry(new Button("Scale-out network"), Feather.SHARE_2, description),
                description + "\nClick to give it to the selection, or to all; or drag it onto some nodes.");
        button.setOnAction(event -> bench.workspace().attempt(() -> editor.wire(ScaleOutSettings.Wiring.RAIL)));
        Dragging.install(
                button,
                canvas,
                pointer -> editor.nodeAt(pointer.at()).isPresent() ? WIRING_HINT : "Drop it on some nodes",
                pointer -> editor.wire(editor.nodeAt(pointer.at()).stream().toList(), ScaleOutSettings.Wiring.RAIL));
        return button;
    }

    private Node elementEntry(Workbench bench, FabricCanvas canvas, ElementKind kind) {
        Feather icon = switch (kind) {
            case NODE -> Feather.CPU;
            case PACKET_SWITCH -> Feather.REPEAT;
            case CIRCUIT_SWITCH -> Feather.SHUFFLE;
            case CLOCK -> Feather.CLOCK;
        };
        Tool tool = new AddTool(bench, kind);
        ToggleButton button = Widgets.explained(entry(new ToggleButton(kind.label()), icon, ""), tool.hint());
        Dragging.install(
                button,
                canvas,
                pointer -> kind.label()
                        + (pointer.element().isEmpty()
                                ? ""
                                : "\nin place of "
                                        + Words.count(
                                                Dragging.targets(bench, pointer).size(), "element")),
                pointer -> pointer.element()
                        .ifPresentOrElse(
                                any -> bench.rebuilder().replace(Dragging.targets(bench, pointer), kind),
                                () -> bench.drawingEditor().add(kind, pointer.at())));
        button.setId("add-" + Words.keyOf(kind));
        canvas.tool().subscribe(chosen -> button.setSelected(chosen.equals(tool)));
        button.setOnAction(event -> {
            canvas.tool().set(button.isSelected() ? tool : new SelectTool(bench));
            canvas.requestFocus();
        });
        return button;
    }

    private Node shapeEntry(CanvasCommands commands, Drawing.Shape shape, Feather icon) {
        Tool tool = commands.prompts().shapeTool(shape);
        String name = Words.capitalised(Words.keyOf(shape));
        Button button = Widgets.button(name, "add-" + Words.keyOf(shape), () -> {
            commands.canvas().tool().set(tool);
            commands.canvas().requestFocus();
        });
        Dragging.install(button, commands.canvas(), pointer -> name, pointer -> tool.confirm(pointer.at()));
        return Widgets.explained(entry(button, icon, ""), "Click here, and then draw it. " + tool.hint() + ".");
    }

    private <B extends ButtonBase> B entry(B button, Feather icon, String description) {
        String words = (button.getText() + " " + description).toLowerCase(Locale.ROOT);
        search.textProperty()
                .subscribe(
                        text -> Widgets.show(button, words.contains(text.strip().toLowerCase(Locale.ROOT))));
        button.setGraphic(new FontIcon(icon));
        return Widgets.listEntry(button);
    }
}
