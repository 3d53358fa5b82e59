package weft.views.results;

import atlantafx.base.theme.Styles;
import atlantafx.base.theme.Tweaks;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.Labeled;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;
import weft.core.text.Words;
import weft.design.Expansion;
import weft.fabric.Finding;
import weft.views.widgets.Widgets;
import weft.views.workspace.FieldLabels;
import weft.views.workspace.Workbench;

/** What is wrong or worth knowing. Choosing a finding selects what it is about. */
final class FindingsView extends ListView<Finding> {

    FindingsView(Workbench bench, Runnable reveal) {
        setId("findings");
        getStyleClass().add(Tweaks.EDGE_TO_EDGE);
        setPlaceholder(Widgets.label("Nothing to report on this design.", "muted"));
        bench.results().findings().subscribe(found -> getItems().setAll(found));
        setCellFactory(list -> new Row(bench));
        // A name may change while the findings stay the same.
        bench.pictures().picture().addListener((observable, before, after) -> {
            if (!before.fabric().equals(after.fabric())) {
                refresh();
            }
        });
        Widgets.onChoice(this, finding -> select(finding, bench, reveal));
    }

    /** One of a study's own findings, which selects what it is about, if anything. */
    static Node rowFor(Finding finding, Workbench bench, Runnable reveal) {
        Button button = Widgets.button("", () -> select(finding, bench, reveal));
        Labeled row = Widgets.styled(finding.subjects().isEmpty() ? new Label() : button, "study-finding");
        row.setText(FieldLabels.in(finding.textIn(bench.pictures().fabric())));
        row.setGraphic(iconOf(finding));
        row.setMnemonicParsing(false);
        row.setWrapText(true);
        row.setMinHeight(USE_PREF_SIZE);
        return row;
    }

    private static Node iconOf(Finding finding) {
        return Widgets.styled(
                new FontIcon(finding.isError() ? Feather.X_OCTAGON : Feather.ALERT_TRIANGLE),
                finding.isError() ? Styles.DANGER : Styles.WARNING);
    }

    private static void select(Finding finding, Workbench bench, Runnable reveal) {
        if (!finding.subjects().isEmpty()) {
            bench.workspace().select(finding.subjects());
            reveal.run();
        }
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
            Label code = Widgets.label(
                    Words.capitalised(Words.keyOf(finding.severity())) + " · "
                            + Words.labelOf(finding.code()).replace('-', ' '),
                    "muted",
                    "small-print");
            Label message = Widgets.paragraph(
                    FieldLabels.in(finding.textIn(bench.pictures().fabric())));
            message.maxWidthProperty().bind(getListView().widthProperty().subtract(160));
            message.prefWidthProperty().bind(message.maxWidthProperty());
            HBox row = Widgets.row(10, iconOf(finding), new VBox(code, message));
            if (finding.code().equals(Expansion.STALE_EDITS)) {
                Button discard = Widgets.button("Discard", () -> bench.editor().discardEdits(finding.subjects()));
                discard.setMinWidth(USE_PREF_SIZE);
                row.getChildren().add(discard);
            }
            return row;
        }
    }
}
