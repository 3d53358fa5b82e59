package weft.views.inspector;

import javafx.scene.layout.VBox;
import weft.decision.odds.Estimate;
import weft.views.workspace.ReviewEditor;

/** How far an estimate may be out. It stands beside the estimate's value. */
public final class RangeField extends VBox {
    private static final double WIDTH = 175;

    private final ParameterField field;
    private Estimate estimate;

    public RangeField(ReviewEditor editor, String label, Estimate first) {
        this.estimate = first;
        this.field = new ParameterField(
                ParameterField.freeText(
                        "range-" + first.key().replaceAll("\\W", "-"),
                        label,
                        "The true value is below this one time in ten, and above it as often. Write LOW to HIGH, or none."),
                (text, continues) -> editor.setRange(estimate, text));
        field.widen(WIDTH);
        getChildren().add(field);
        show(first);
    }

    public void show(Estimate present) {
        estimate = present;
        field.show(present.rangeText());
    }
}
