package weft.design;

import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import weft.core.parameter.Settings;
import weft.fabric.Element;
import weft.fabric.Fabric;
import weft.fabric.Link;

/** Adds copies of a {@link Fragment} to a design, each with ids, names and racks of its own. */
final class Paster {
    private final Edits listed;
    private final Design design;
    private final Fabric fabric;
    private final Map<String, Iterator<String>> freeIds = new HashMap<>();
    private final FreeNames names;
    private final FreeNames racks;
    private final FreeNames locations;
    private final Set<String> wholeRacks;
    private final Set<String> wholeLocations;
    private final Map<Settings, Settings> reversed = new HashMap<>();
    private final Map<String, Edits.AddedElement> elements = new HashMap<>();
    private final Map<String, Edits.AddedLink> links = new HashMap<>();
    private final Map<String, Settings> exceptions = new HashMap<>();

    Paster(Edits listed, Design design, Fabric fabric) {
        this.listed = listed;
        this.design = design;
        this.fabric = fabric;
        this.names = new FreeNames(fabric.elements().stream().map(Element::name));
        this.racks = new FreeNames(fabric.elements().stream().map(Element::rack));
        this.locations = new FreeNames(fabric.elements().stream().map(Element::location));
        this.wholeRacks = whole(Element::rackOf);
        this.wholeLocations = whole(location -> location);
    }

    /** Returns the new id of each listed element. */
    Map<String, String> addCopy() {
        Map<String, String> newIds = new LinkedHashMap<>();
        Map<String, String> newPlaces = new HashMap<>();
        listed.elements().forEach((oldId, element) -> {
            String role = element.properties().get(Property.ROLE);
            String id = freeIds.computeIfAbsent(
                            role.matches("[a-z]+") ? role : element.kind().stem(),
                            stem -> HandDrawing.freeIds(design, stem))
                    .next();
            Settings properties = moved(renamed(element.properties()), newPlaces);
            newIds.put(oldId, id);
            elements.put(id, new Edits.AddedElement(element.kind(), properties));
            keepFromSelector(id, properties);
        });
        Predicate<String> isThere =
                end -> newIds.containsKey(end) || fabric.findElement(end).isPresent();
        listed.links().forEach((oldId, link) -> {
            String a = newIds.getOrDefault(link.a(), link.a());
            String b = newIds.getOrDefault(link.b(), link.b());
            boolean hasCopiedEnd = newIds.containsKey(link.a()) || newIds.containsKey(link.b());
            if (hasCopiedEnd && isThere.test(link.a()) && isThere.test(link.b())) {
                String id = Link.idOf(a, b, Link.ordinalOf(oldId));
                Settings properties = id.startsWith(a + "--")
                        ? link.properties()
                        : reversed.computeIfAbsent(link.properties(), Property::reversed);
                links.put(id, HandDrawing.link(id, properties));
                keepFromSelector(id, properties);
            }
        });
        return newIds;
    }

    Design design() {
        return design.edit(edits -> edits.adding(elements, links).changingEach(exceptions));
    }

    private Settings renamed(Settings properties) {
        return properties
                .find(Property.NAME)
                .map(name -> properties.with(Property.NAME, names.like(name)))
                .orElse(properties);
    }

    /** A copy of a whole rack is a new rack, and of a whole box a new box. A copy of part of one stays in it. */
    private Settings moved(Settings properties, Map<String, String> newPlaces) {
        String location = properties.get(Property.LOCATION);
        String rack = Element.rackOf(location);
        if (wholeRacks.contains(rack)) {
            return properties.with(
                    Property.LOCATION,
                    newPlaces.computeIfAbsent(rack, racks::like) + location.substring(rack.length()));
        }
        return wholeLocations.contains(location) && !location.equals(rack)
                ? properties.with(Property.LOCATION, newPlaces.computeIfAbsent(location, locations::like))
                : properties;
    }

    /** The places of which as many elements are listed as the fabric has. */
    private Set<String> whole(UnaryOperator<String> placeOf) {
        Map<String, Integer> leftBehind = new HashMap<>();
        fabric.elements().forEach(element -> leftBehind.merge(placeOf.apply(element.location()), 1, Integer::sum));
        listed.elements()
                .values()
                .forEach(element ->
                        leftBehind.merge(placeOf.apply(element.properties().get(Property.LOCATION)), -1, Integer::sum));
        leftBehind.entrySet().removeIf(place -> place.getKey().isEmpty() || place.getValue() > 0);
        return leftBehind.keySet();
    }

    private void keepFromSelector(String id, Settings properties) {
        design.edits().exceptionFromRole(properties).ifPresent(kept -> exceptions.put(id, kept));
    }
}
