package weft.views.catalogue;

import atlantafx.base.theme.Styles;
import atlantafx.base.theme.Tweaks;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import javafx.beans.binding.Bindings;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.SelectionMode;
import javafx.scene.control.SplitPane;
import javafx.scene.control.TableCell;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableView;
import javafx.scene.control.TextField;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import weft.decision.odds.Estimates;
import weft.fabric.parts.Attribute;
import weft.fabric.parts.Part;
import weft.project.Project;
import weft.views.report.Tables;
import weft.views.widgets.TableGrid;
import weft.views.widgets.Widgets;
import weft.views.workspace.PartEditor;
import weft.views.workspace.Workbench;

/** The catalogue and the project's own parts in one list. One selected part can be edited; several are compared. */
public final class PartsBrowser extends BorderPane {
    private final Workbench bench;
    private final PartEditor editor;
    private final TextField search = Widgets.named(new TextField(), "parts-search");
    private final TableView<Part> table = Widgets.named(new TableView<>(), "parts");
    private final VBox details = Widgets.styled(new VBox(), "inspector-section");
    private final Label message = Widgets.named(Widgets.paragraph("", "muted"), "parts-message");
    private Optional<PartForm> form = Optional.empty();
    private boolean listing;

    /** {@code importFile} asks for a file of parts or prices, and loads it. */
    public PartsBrowser(Workbench bench, Runnable importFile) {
        this.bench = bench;
        this.editor = new PartEditor(bench.workspace());
        search.setPromptText("Search by name, kind or value");
        HBox.setHgrow(search, Priority.ALWAYS);
        table.getSelectionModel().setSelectionMode(SelectionMode.MULTIPLE);
        table.getStyleClass().addAll(Styles.DENSE, Tweaks.EDGE_TO_EDGE);
        table.setColumnResizePolicy(TableView.CONSTRAINED_RESIZE_POLICY_ALL_COLUMNS);
        table.setPlaceholder(Widgets.label("No part matches.", "muted"));
        table.getColumns()
                .addAll(List.of(
                        words("Part", 250, Part::name),
                        words("Kind", 120, part -> part.kind().label()),
                        amounts(Attribute.PRICE),
                        amounts(Attribute.POWER)));

        Button use = button(
                "use-part",
                "Use on the selection",
                "Gives this part to what is selected on the canvas",
                () -> bench.editor().usePart(chosen().get(0), bench.selector().ids()));
        Button copy = button(
                "copy-part",
                "Copy",
                "Makes a part of the project's own from this one",
                () -> select(List.of(editor.copy(chosen().get(0).id()))));
        Button load = button(
                "import-parts",
                "Import parts or prices…",
                "A JSON file of parts, another project, or a CSV with the columns part and price",
                importFile);
        use.disableProperty()
                .bind(Bindings.size(table.getSelectionModel().getSelectedItems())
                        .isNotEqualTo(1));
        copy.disableProperty().bind(use.disableProperty());
        setTop(Widgets.styled(Widgets.row(8, search, use, copy, load), "inspector-section"));
        ScrollPane scroll = new ScrollPane(details);
        scroll.setFitToWidth(true);
        SplitPane split = new SplitPane(table, scroll);
        split.setDividerPositions(0.5);
        setCenter(split);
        setBottom(Widgets.styled(new HBox(message), "inspector-section"));

        table.getSelectionModel().getSelectedItems().subscribe(this::showChosen);
        search.textProperty().subscribe(text -> list(List.of()));
        bench.workspace()
                .projectProperty()
                .map(Project::parts)
                .subscribe(parts -> list(chosen().stream().map(Part::id).toList()));
        bench.workspace()
                .projectProperty()
                .map(project -> project.review().ranges())
                .subscribe(this::showChosen);
        bench.workspace().onNotice(notice -> message.setText(notice.text()));
    }

    public void search(String text) {
        search.setText(text);
    }

    /** Parts with the search in their name come before those that only have its words among their values. */
    private void list(List<String> selected) {
        String query = search.getText().strip().toLowerCase(Locale.ROOT);
        listing = true;
        table.getItems()
                .setAll(bench.workspace().project().availableParts().all().stream()
                        .filter(part -> part.matches(query))
                        .sorted(Comparator.comparing((Part part) ->
                                        !part.name().toLowerCase(Locale.ROOT).contains(query))
                                .thenComparing(Part::kind))
                        .toList());
        table.sort();
        select(selected);
    }

    private void select(List<String> ids) {
        listing = true;
        table.getSelectionModel().clearSelection();
        table.getItems().stream().filter(part -> ids.contains(part.id())).forEach(table.getSelectionModel()::select);
        if (chosen().isEmpty()) {
            table.getSelectionModel().selectFirst();
        }
        listing = false;
        showChosen();
    }

    private void showChosen() {
        if (listing) {
            return;
        }
        message.setText(
                "Edits change this project's copy of a part, and can be undone. Select several to compare them.");
        List<Part> parts = chosen();
        if (parts.size() != 1) {
            form = Optional.empty();
            details.getChildren()
                    .setAll(parts.isEmpty() ? List.of() : List.of(new TableGrid(Tables.partsCompared(parts))));
            return;
        }
        if (form.filter(shown -> shown.isFor(parts.get(0))).isEmpty()) {
            form = Optional.of(new PartForm(editor, bench.reviewEditor(), parts.get(0)));
            details.getChildren().setAll(form.get());
        }
        form.orElseThrow().show(parts.get(0), Estimates.of(bench.workspace().project()));
    }

    private List<Part> chosen() {
        return List.copyOf(table.getSelectionModel().getSelectedItems());
    }

    private Button button(String id, String label, String meaning, Runnable action) {
        return Widgets.explained(
                Widgets.button(label, id, () -> bench.workspace().attempt(action)), meaning);
    }

    private static TableColumn<Part, String> words(String title, double width, Function<Part, String> text) {
        TableColumn<Part, String> column = new TableColumn<>(title);
        column.setPrefWidth(width);
        column.setCellValueFactory(row -> new SimpleStringProperty(text.apply(row.getValue())));
        return column;
    }

    /** Cells hold numbers, so that the column sorts by amount and not by spelling. */
    private static TableColumn<Part, Double> amounts(Attribute attribute) {
        TableColumn<Part, Double> column = new TableColumn<>(attribute.label());
        column.setPrefWidth(85);
        column.getStyleClass().add(Tweaks.ALIGN_RIGHT);
        column.setCellValueFactory(row ->
                new SimpleObjectProperty<>(row.getValue().amount(attribute).orElse(Double.NaN)));
        column.setCellFactory(unused -> new TableCell<>() {
            @Override
            protected void updateItem(@Nullable Double amount, boolean empty) {
                super.updateItem(amount, empty);
                setText(amount == null || amount.isNaN() ? "" : attribute.unit().format(amount));
            }
        });
        return column;
    }
}
