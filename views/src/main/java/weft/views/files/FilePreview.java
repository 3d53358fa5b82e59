package weft.views.files;

import javafx.geometry.Insets;
import javafx.scene.Node;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import weft.studies.Figure;
import weft.studies.Result;
import weft.studies.Table;
import weft.views.widgets.TableGrid;
import weft.views.widgets.Widgets;

/** What a file comes to with the choices made so far, or why it cannot be read with them. */
final class FilePreview extends VBox {
    private static final double CHOICES_WIDTH = 400;

    FilePreview() {
        setSpacing(10);
        setId("reading");
    }

    /** Returns a row with {@code choices} on the left and this preview on the right. */
    Node beside(Node choices) {
        ScrollPane left = Widgets.scrolling(new StackPane(choices));
        ScrollPane right = Widgets.scrolling(this);
        StackPane.setMargin(choices, new Insets(2, 14, 2, 2));
        left.setMinWidth(CHOICES_WIDTH);
        left.setMaxWidth(CHOICES_WIDTH);
        HBox.setHgrow(right, Priority.ALWAYS);
        return new HBox(24, left, right);
    }

    void show(Result preview, Node... more) {
        Table figures = Table.over(preview.figures())
                .text("", Figure::label)
                .column("", Figure::cell)
                .titled("preview", preview.caption());
        getChildren().setAll(new TableGrid(figures));
        if (!preview.findings().isEmpty()) {
            getChildren().add(Widgets.heading("Assumed or left out"));
        }
        preview.findings().forEach(finding -> getChildren().add(Widgets.paragraph(finding.text(), "muted")));
        getChildren().addAll(more);
    }

    void refuse(String reason, Node... more) {
        getChildren().setAll(Widgets.named(Widgets.paragraph(reason, "refusal"), "reading-refusal"));
        getChildren().addAll(more);
    }
}
