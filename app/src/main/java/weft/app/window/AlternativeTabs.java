package weft.app.window;

import atlantafx.base.theme.Styles;
import atlantafx.base.theme.Tweaks;
import javafx.geometry.Pos;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SeparatorMenuItem;
import javafx.scene.control.Tab;
import javafx.scene.control.TabPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;
import weft.project.Project;
import weft.project.Registry;
import weft.views.widgets.FilePicker;
import weft.views.widgets.Widgets;
import weft.views.workspace.Alternatives;
import weft.views.workspace.Workbench;

/** The project's designs as tabs, with the ways to add one. Choosing a tab is no edit. */
final class AlternativeTabs extends HBox {
    private final TabPane tabs = Widgets.named(Widgets.styled(new TabPane(), Styles.DENSE), "alternative-tabs");
    private final MenuButton add = Widgets.named(
            Widgets.styled(new MenuButton("", new FontIcon(Feather.PLUS)), Styles.FLAT, Tweaks.NO_ARROW),
            "alternatives");
    private boolean showing;

    AlternativeTabs(Workbench bench, FilePicker picker) {
        Alternatives alternatives = bench.alternatives();
        MenuItem remove = Widgets.item("Remove this one", alternatives::remove);
        add.getItems()
                .addAll(
                        Widgets.item("Duplicate this one", alternatives::duplicate),
                        Widgets.item("A blank canvas", alternatives::addBlank),
                        new SeparatorMenuItem());
        Registry.CLUSTERS.forEach(preset -> add.getItems()
                .add(Widgets.item(preset.name(), () -> bench.workspace().attempt(() -> alternatives.add(preset)))));
        add.getItems()
                .addAll(
                        Widgets.item(
                                "Add from a project…",
                                () -> picker.toOpen("Weft project").ifPresent(alternatives::addFrom)),
                        new SeparatorMenuItem(),
                        remove);
        Widgets.explained(add, "Add or remove an alternative. All share the scenario, the parts and the requirements.")
                .setMinWidth(USE_PREF_SIZE);
        tabs.setTabClosingPolicy(TabPane.TabClosingPolicy.UNAVAILABLE);
        tabs.setMinWidth(0);
        setHgrow(tabs, Priority.ALWAYS);
        setAlignment(Pos.CENTER_LEFT);
        setMinWidth(0);
        getChildren().addAll(add, tabs);
        bench.workspace().projectProperty().subscribe(project -> {
            remove.setDisable(project.alternatives().size() == 1);
            show(project);
        });
        tabs.getSelectionModel().selectedIndexProperty().addListener((observable, before, index) -> {
            if (!showing) {
                alternatives.show(index.intValue());
            }
        });
    }

    private void show(Project project) {
        showing = true;
        int count = project.alternatives().size();
        while (tabs.getTabs().size() < count) {
            Tab tab = new Tab();
            tab.setId("alternative-" + tabs.getTabs().size());
            tabs.getTabs().add(tab);
        }
        tabs.getTabs().remove(count, tabs.getTabs().size());
        for (int i = 0; i < count; i++) {
            tabs.getTabs().get(i).setText(project.alternatives().get(i).name());
        }
        tabs.getSelectionModel().select(project.current());
        showing = false;
    }
}
