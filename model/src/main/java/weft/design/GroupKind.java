package weft.design;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import weft.fabric.Element;
import weft.fabric.Fabric;
import weft.parameter.Settings;
import weft.text.BadInputException;
import weft.text.Words;

/** A way to group elements. Racks and boxes form the location tree, and planes cut across it. */
public enum GroupKind {
    RACK("racks"),
    BOX("boxes"),
    PLANE("planes");

    private final String plural;

    GroupKind(String plural) {
        this.plural = plural;
    }

    public String plural() {
        return plural;
    }

    /** A name for a new group of this kind, which {@code fabric} does not use. */
    public String suggestName(Fabric fabric) {
        Function<Element, String> name = switch (this) {
            case RACK -> Element::rack;
            case BOX ->
                element -> element.location().substring(element.location().indexOf('/') + 1);
            case PLANE -> Element::plane;
        };
        return new FreeNames(fabric.elements().stream().map(name)).like(Words.keyOf(this) + "-0");
    }

    /** The properties that put {@code elements} into groups of {@code size}, whose names count on from {@code firstName}. */
    public Map<String, Settings> assign(List<Element> elements, String firstName, int size) {
        if (firstName.isBlank() || firstName.contains("/")) {
            throw new BadInputException("A " + Words.keyOf(this) + " needs a name, without a '/'.");
        }
        FreeNames names = new FreeNames(Stream.empty());
        Map<String, Settings> properties = new HashMap<>();
        for (int first = 0; first < elements.size(); first += size) {
            String name = names.like(firstName.strip());
            elements.subList(first, Math.min(elements.size(), first + size))
                    .forEach(element -> properties.put(element.id(), placing(element, name)));
        }
        return properties;
    }

    private Settings placing(Element element, String name) {
        if (this == BOX && element.rack().isEmpty()) {
            throw new BadInputException(
                    "A box stands in a rack, and " + element.name() + " is in none. Group it into a rack first.");
        }
        return switch (this) {
            case RACK ->
                Settings.NONE.with(
                        Property.LOCATION,
                        name + element.location().substring(element.rack().length()));
            case BOX -> Settings.NONE.with(Property.LOCATION, element.rack() + "/" + name);
            case PLANE -> Settings.NONE.with(Property.PLANE, name);
        };
    }
}
