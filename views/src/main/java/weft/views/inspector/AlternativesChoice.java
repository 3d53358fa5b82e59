package weft.views.inspector;

import java.util.List;
import java.util.stream.IntStream;
import javafx.geometry.Pos;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SeparatorMenuItem;
import javafx.scene.layout.HBox;
import weft.project.Alternative;
import weft.project.Project;
import weft.views.widgets.FilePicker;
import weft.views.widgets.Widgets;
import weft.views.workspace.Alternatives;
import weft.views.workspace.Workbench;

/** Switches between the project's named designs, and adds and removes them. */
final class AlternativesChoice extends HBox {
    private final Workbench bench;
    private final FilePicker picker;
    private final MenuButton menu = Widgets.named(new MenuButton(), "alternatives");
    private List<String> shown = List.of();

    AlternativesChoice(Workbench bench, FilePicker picker) {
        this.bench = bench;
        this.picker = picker;
        menu.setPrefWidth(160);
        setAlignment(Pos.CENTER_LEFT);
        getChildren()
                .addAll(
                        Widgets.explained(
                                new Label("Alternative"),
                                "The designs of this project. They share its trace, parts and requirements."),
                        Widgets.spacer(),
                        menu);
        bench.workspace().projectProperty().subscribe(this::show);
    }

    private void show(Project project) {
        List<String> names =
                project.alternatives().stream().map(Alternative::name).toList();
        menu.setText((project.current() + 1) + " of " + names.size());
        if (names.equals(shown)) {
            return;
        }
        shown = names;
        Alternatives alternatives = bench.alternatives();
        MenuItem remove = Widgets.item("Remove this one", alternatives::remove);
        remove.setDisable(names.size() == 1);
        menu.getItems()
                .setAll(IntStream.range(0, names.size())
                        .mapToObj(i -> Widgets.item((i + 1) + "  " + names.get(i), () -> alternatives.show(i)))
                        .toList());
        menu.getItems()
                .addAll(
                        new SeparatorMenuItem(),
                        Widgets.item("Duplicate this one", alternatives::duplicate),
                        Widgets.item(
                                "Add from a project…",
                                () -> picker.toOpen("Weft project").ifPresent(alternatives::addFrom)),
                        remove);
    }
}
