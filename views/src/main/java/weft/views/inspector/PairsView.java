package weft.views.inspector;

import java.util.List;
import javafx.scene.control.Label;
import javafx.scene.layout.VBox;
import weft.studies.Table;
import weft.views.widgets.Widgets;

/** A table of named values, narrow enough for the inspector. */
final class PairsView extends VBox {
    PairsView(Table table) {
        setId(table.key());
        setSpacing(2);
        getChildren().add(Widgets.paragraph(table.title(), "plot-title"));
        for (List<Table.Cell> row : table.rows()) {
            Label value = Widgets.label(row.get(1).text());
            Label name = Widgets.paragraph(row.get(0).text(), "muted");
            (row.get(1).text().length() <= row.get(0).text().length() || row.get(1) instanceof Table.Amount
                            ? value
                            : name)
                    .setMinWidth(USE_PREF_SIZE);
            getChildren().add(Widgets.row(6, name, Widgets.spacer(), value));
        }
    }
}
