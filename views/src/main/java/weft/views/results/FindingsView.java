package weft.views.results;

import atlantafx.base.theme.Styles;
import atlantafx.base.theme.Tweaks;
import java.util.Optional;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;
import weft.design.Expansion;
import weft.fabric.Finding;
import weft.text.Words;
import weft.views.widgets.Widgets;
import weft.views.workspace.Workbench;

/** What is wrong or worth knowing. Choosing a finding selects what it is about. */
final class FindingsView extends ListView<Finding> {

    FindingsView(Workbench bench, Runnable reveal) {
        setId("findings");
        getStyleClass().add(Tweaks.EDGE_TO_EDGE);
        setPlaceholder(Widgets.label("Nothing to report on this design.", "muted"));
        setCellFactory(list -> new Row(bench));
        // A name may change while the findings stay the same.
        bench.pictures().picture().addListener((observable, before, after) -> {
            if (!before.fabric().equals(after.fabric())) {
                refresh();
            }
        });
        Runnable choose = () -> Optional.ofNullable(getSelectionModel().getSelectedItem())
                .filter(finding -> !finding.subjects().isEmpty())
                .ifPresent(finding -> {
                    bench.workspace().select(finding.subjects());
                    reveal.run();
                });
        setOnMouseClicked(event -> choose.run());
        setOnKeyPressed(event -> {
            if (event.getCode() == KeyCode.ENTER) {
                choose.run();
            }
        });
    }

    private static final class Row extends ListCell<Finding> {
        private final Workbench bench;

        Row(Workbench bench) {
            this.bench = bench;
            // With no width of its own, a cell wraps to the list's.
            setPrefWidth(0);
        }

        @Override
        protected void updateItem(@Nullable Finding finding, boolean empty) {
            super.updateItem(finding, empty);
            setGraphic(finding == null ? null : row(finding));
        }

        private Node row(Finding finding) {
            boolean isError = finding.isError();
            Label code = Widgets.label(
                    Words.capitalised(Words.keyOf(finding.severity())) + " · " + finding.code(),
                    "muted",
                    "small-print");
            Label message = Widgets.paragraph(finding.textIn(bench.pictures().fabric()));
            message.maxWidthProperty().bind(getListView().widthProperty().subtract(160));
            message.prefWidthProperty().bind(message.maxWidthProperty());
            HBox row = Widgets.row(
                    10,
                    Widgets.styled(
                            new FontIcon(isError ? Feather.X_OCTAGON : Feather.ALERT_TRIANGLE),
                            isError ? Styles.DANGER : Styles.WARNING),
                    new VBox(code, message));
            if (finding.code().equals(Expansion.STALE_EDITS)) {
                Button discard = new Button("Discard");
                discard.setMinWidth(USE_PREF_SIZE);
                discard.setOnAction(event -> bench.editor().discardEdits(finding.subjects()));
                row.getChildren().add(discard);
            }
            return row;
        }
    }
}
