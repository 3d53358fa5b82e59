package weft.views.inspector;

import java.util.List;
import java.util.stream.Stream;
import weft.design.Property;
import weft.parameter.Parameter;
import weft.parts.PartKind;
import weft.views.workspace.Workbench;

/** Makes the field for a property: a list of the parts that suit it, or whatever its values call for. */
final class PropertyFields {

    private PropertyFields() {}

    /** {@code kinds} are those of the parts that it takes, and none if it takes no part. */
    static ParameterField of(Workbench bench, Parameter<?> property, List<PartKind> kinds, List<String> targets) {
        ParameterField.Setter setter = (text, continues) -> bench.editor().change(targets, property, text);
        if (kinds.isEmpty()) {
            return new ParameterField(property, setter);
        }

        Stream<ParameterField.Option> parts = bench.workspace().project().availableParts().all().stream()
                .filter(part -> kinds.contains(part.kind()))
                .map(part -> new ParameterField.Option(part.id(), part.name()));
        return new ParameterField(
                property,
                Stream.concat(
                                Stream.of(new ParameterField.Option(Property.NONE, "None"))
                                        .filter(none -> Property.isOptional(property)),
                                parts)
                        .toList(),
                setter);
    }
}
