package weft.project;

import java.util.Optional;
import weft.core.parameter.Basis;
import weft.core.parameter.Domain;
import weft.core.parameter.Parameter;
import weft.core.text.Words;
import weft.fabric.parts.Attribute;
import weft.fabric.parts.Part;
import weft.fabric.parts.Parts;

/** Keys such as {@code part:mems-136.switching-time}, each of which sets one value of a project's part. */
public final class PartKeys {
    private static final String FRONT = "part:";
    private static final Basis GIVEN = Basis.estimate("entered by the user");

    private PartKeys() {}

    public static String of(Part part, Attribute attribute) {
        return FRONT + part.id() + "." + Words.keyOf(attribute);
    }

    public static boolean isOne(String key) {
        return key.startsWith(FRONT) && key.contains(".");
    }

    /** It is a condition, since all of a project's alternatives share their parts. Its default is the part's present value. */
    static Parameter<?> parameter(Parts parts, String key) {
        Part part = partOf(parts, key);
        Attribute attribute = attributeOf(part, key);
        return parameter(
                key,
                attribute.label() + " of " + part.name(),
                attribute.domain(),
                part.value(attribute).map(Part.Value::text));
    }

    static Part applied(Parts parts, String key, String text) {
        Part part = partOf(parts, key);
        return entered(part, attributeOf(part, key), text);
    }

    /** With a value that the user has typed. A price is taken as a quote. Blank text makes it unknown. */
    public static Part entered(Part part, Attribute attribute, String text) {
        Basis basis = attribute == Attribute.PRICE ? Basis.quote(GIVEN.source()) : GIVEN;
        return part.with(attribute, text.isBlank() ? Optional.empty() : Optional.of(attribute.value(text, basis)));
    }

    private static <T> Parameter<?> parameter(String key, String label, Domain<T> domain, Optional<String> present) {
        return Parameter.of(key, label)
                .means("A value of a part.")
                .taking(new Domain.Derived<>(domain))
                .byDefault(present.orElse(""), GIVEN)
                .asCondition();
    }

    private static Part partOf(Parts parts, String key) {
        String id = key.substring(FRONT.length(), key.lastIndexOf('.'));
        return parts.all().stream()
                .filter(part -> part.id().equalsIgnoreCase(id))
                .findFirst()
                .orElseGet(() -> parts.get(id));
    }

    private static Attribute attributeOf(Part part, String key) {
        return Words.pick(part.kind().attributes(), Words::keyOf, key.substring(key.lastIndexOf('.') + 1));
    }
}
