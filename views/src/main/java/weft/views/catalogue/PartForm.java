package weft.views.catalogue;

import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.scene.control.Label;
import javafx.scene.layout.VBox;
import weft.core.text.Words;
import weft.decision.odds.Estimate;
import weft.decision.odds.Estimates;
import weft.fabric.parts.Attribute;
import weft.fabric.parts.Part;
import weft.views.inspector.ParameterField;
import weft.views.inspector.RangeField;
import weft.views.widgets.Widgets;
import weft.views.workspace.PartEditor;
import weft.views.workspace.ReviewEditor;

/** One part's values, each editable and each with its basis. */
final class PartForm extends VBox {
    private final String id;
    private final ParameterField name;
    private final ReviewEditor review;
    private final Map<Attribute, VBox> rows = new EnumMap<>(Attribute.class);
    private final Map<Attribute, RangeField> ranges = new EnumMap<>(Attribute.class);
    private final Map<Attribute, ParameterField> fields = new EnumMap<>(Attribute.class);
    private final Map<Attribute, Label> bases = new EnumMap<>(Attribute.class);

    PartForm(PartEditor editor, ReviewEditor review, Part part) {
        this.review = review;
        this.id = part.id();
        this.name = field("part-name", "Name", "Its id, " + id + ", stays as it is.", text -> editor.rename(id, text));
        getStyleClass().add("form");
        getChildren().addAll(Widgets.heading(part.kind().label() + " · " + id), name);
        for (Attribute attribute : part.kind().attributes()) {
            ParameterField field = field(
                    "part-" + Words.keyOf(attribute),
                    attribute.label(),
                    "Takes " + attribute.domain().describe() + ". Leave it empty if it is unknown.",
                    text -> editor.setValue(id, attribute, text));
            Label basis = Widgets.paragraph("", "muted", "small-print");
            fields.put(attribute, field);
            bases.put(attribute, basis);
            VBox row = new VBox(field, basis);
            rows.put(attribute, row);
            getChildren().add(row);
        }
    }

    boolean isFor(Part part) {
        return part.id().equals(id);
    }

    void show(Part part, Estimates estimates) {
        rows.forEach((attribute, row) -> {
            Optional<Estimate> estimate = estimates.of(part, attribute);
            estimate.ifPresent(present -> ranges.computeIfAbsent(attribute, any -> {
                        RangeField range = new RangeField(review, "Its range, for the odds", present);
                        row.getChildren().add(range);
                        return range;
                    })
                    .show(present));
            Optional.ofNullable(ranges.get(attribute)).ifPresent(range -> Widgets.show(range, estimate.isPresent()));
        });
        name.show(part.name());
        fields.forEach((attribute, field) ->
                field.show(part.value(attribute).map(Part.Value::text).orElse("")));
        bases.forEach((attribute, basis) -> basis.setText(
                part.value(attribute).map(value -> value.basis().describe()).orElse("Unknown")));
    }

    private static ParameterField field(String key, String label, String meaning, Consumer<String> setter) {
        return new ParameterField(
                ParameterField.freeText(key, label, meaning), (text, continues) -> setter.accept(text));
    }
}
