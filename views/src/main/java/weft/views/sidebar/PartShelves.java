package weft.views.sidebar;

import java.util.List;
import java.util.Set;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ToggleButton;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;
import weft.core.text.Words;
import weft.fabric.parts.Part;
import weft.fabric.parts.PartKind;
import weft.fabric.parts.Parts;
import weft.project.Project;
import weft.views.canvas.FabricCanvas;
import weft.views.canvas.Pointer;
import weft.views.canvas.Target;
import weft.views.widgets.Widgets;
import weft.views.workspace.Changes;
import weft.views.workspace.Workbench;

/** The parts by kind, to drag onto the canvas or to click for the selection. A search opens the shelves that it finds something on. */
final class PartShelves extends VBox {
    private static final List<Shelf> SHELVES = List.of(
            new Shelf("Optics", Set.of(PartKind.MODULE)),
            new Shelf("SerDes and FEC", Set.of(PartKind.SERDES, PartKind.FEC)),
            new Shelf("Cables", Set.of(PartKind.COPPER, PartKind.FIBRE, PartKind.CONNECTOR, PartKind.AMPLIFIER)),
            new Shelf(
                    "Devices",
                    Set.of(
                            PartKind.GPU,
                            PartKind.NIC,
                            PartKind.PACKET_SWITCH,
                            PartKind.CIRCUIT_SWITCH,
                            PartKind.CLOCK)));

    private final Workbench bench;
    private final FabricCanvas canvas;

    private record Shelf(String label, Set<PartKind> kinds) {}

    PartShelves(Workbench bench, FabricCanvas canvas, ObservableValue<String> search) {
        this.bench = bench;
        this.canvas = canvas;
        ObservableValue<Parts> parts = bench.workspace().projectProperty().map(Project::parts);
        for (Shelf shelf : SHELVES) {
            ToggleButton fold = Widgets.styled(new ToggleButton(shelf.label()), "entry", "shelf");
            VBox entries = new VBox();
            fold.setMaxWidth(Double.MAX_VALUE);
            Runnable fill = () -> {
                List<Part> found = bench.workspace().project().availableParts().all().stream()
                        .filter(part -> shelf.kinds().contains(part.kind())
                                && part.matches(search.getValue().strip()))
                        .toList();
                boolean open = fold.isSelected() || !search.getValue().isBlank();
                fold.setGraphic(new FontIcon(open ? Feather.CHEVRON_DOWN : Feather.CHEVRON_RIGHT));
                Widgets.show(fold, !found.isEmpty());
                entries.getChildren()
                        .setAll(open ? found.stream().map(this::entry).toList() : List.of());
            };
            Changes.onAny(fill, fold.selectedProperty(), search, parts);
            fill.run();
            getChildren().addAll(fold, entries);
        }
    }

    private Node entry(Part part) {
        Runnable giveToSelection =
                () -> bench.editor().usePart(part, bench.selector().ids());
        Button button = Widgets.button(
                part.name(), "part-" + part.id(), () -> bench.workspace().attempt(giveToSelection));
        Widgets.listEntry(button).getStyleClass().add("part");
        button.setMnemonicParsing(false);
        Dragging.install(button, canvas, pointer -> dropHint(part, pointer), pointer -> drop(part, pointer));
        return Widgets.explained(button, "Drag it onto the canvas, or click to give it to what is selected.");
    }

    private String dropHint(Part part, Pointer pointer) {
        Target target = pointer.target();
        if (target instanceof Target.Nothing) {
            return part.name();
        }
        String noun = target instanceof Target.OnLink || target instanceof Target.OnBundle ? "link" : "element";
        return part.name() + "\non "
                + Words.count(Dragging.targets(bench, pointer).size(), noun);
    }

    private void drop(Part part, Pointer pointer) {
        if (pointer.target() instanceof Target.Nothing) {
            bench.drawingEditor().add(part, pointer.at());
        } else {
            bench.editor().usePart(part, Dragging.targets(bench, pointer));
        }
    }
}
