package weft.design;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import weft.core.parameter.Settings;
import weft.core.text.BadInputException;
import weft.core.units.Unit;
import weft.fabric.ElementKind;
import weft.fabric.Fabric;
import weft.fabric.Link;
import weft.fabric.Roles;

/**
 * Hand edits, as overrides and not as a log: they say how things should end up, so they outlive a change of the
 * blocks beneath them.
 *
 * @param removed ids of generated elements and links
 * @param changed properties by id, or by a selector such as {@code all:uplink}; an id wins over a selector
 * @param ringOrders orders that the user set, each a list of node ids
 */
public record Edits(
        Map<String, AddedElement> elements,
        Map<String, AddedLink> links,
        Set<String> removed,
        Map<String, Settings> changed,
        List<List<String>> ringOrders) {
    public static final Edits NONE = new Edits(Map.of(), Map.of(), Set.of(), Map.of(), List.of());

    private static final String SELECTOR = "all:";
    private static final int MOST_ADDED = 100_000;

    public record AddedElement(ElementKind kind, Settings properties) {}

    public record AddedLink(String a, String b, Settings properties) {}

    /** Ids are kept sorted, so that equal designs expand, and are saved, in the same order. */
    public Edits {
        elements = SortedIds.of(elements);
        links = SortedIds.of(links);
        removed = SortedIds.of(removed);
        changed = SortedIds.of(changed);
        ringOrders = List.copyOf(ringOrders);
    }

    /** The target that stands for every element or link with {@code role}, now and later. */
    public static String selector(String role) {
        return SELECTOR + role;
    }

    public Edits adding(Map<String, AddedElement> moreElements, Map<String, AddedLink> moreLinks) {
        requireRoomFor((long) moreElements.size() + moreLinks.size());
        return new Edits(with(elements, moreElements), with(links, moreLinks), removed, changed, ringOrders);
    }

    /** Refuses, before they are made, more elements and links than can be edited fluently one by one. */
    void requireRoomFor(long more) {
        if (elements.size() + links.size() + more > MOST_ADDED) {
            throw new BadInputException(
                    "That would add %s elements and links; a design takes %s by hand. Use a template for a fabric this large."
                            .formatted(Unit.NUMBER.format((double) more), Unit.NUMBER.format(MOST_ADDED)));
        }
    }

    /** Removes elements and links, and with an element every edit of its links. */
    public Edits removing(Set<String> ids) {
        Edits rest =
                discarding(id -> ids.contains(id) || Link.endsOf(id).stream().anyMatch(ids::contains));
        Set<String> gone = new HashSet<>(rest.removed);
        for (String id : ids) {
            boolean goesWithAnEnd = Link.endsOf(id).stream().anyMatch(ids::contains);
            // What was drawn by hand is simply forgotten, unless it stood in for something generated.
            boolean drawn = elements.containsKey(id) || links.containsKey(id);
            if (!goesWithAnEnd && (!drawn || removed.contains(id))) {
                gone.add(id);
            }
        }
        return new Edits(rest.elements, rest.links, gone, rest.changed, ringOrders);
    }

    public Edits changing(Collection<String> targets, Settings properties) {
        return changingEach(
                targets.stream().distinct().collect(Collectors.toMap(target -> target, target -> properties)));
    }

    /**
     * Changes elements and links of {@code fabric}. Where they are all that have a role, the change is stored for the
     * role: the file stays small, and what a slider adds later is changed too.
     */
    public Edits changing(Fabric fabric, Collection<String> ids, Settings properties) {
        Set<String> singly = new HashSet<>(ids);
        Map<String, Settings> kept = new HashMap<>(changed);
        List<String> targets = new ArrayList<>();
        Roles.members(fabric).forEach((role, members) -> {
            if (members.size() > 1 && singly.containsAll(members)) {
                members.forEach(singly::remove);
                members.forEach(id -> kept.computeIfPresent(
                        id, (key, earlier) -> overlay(earlier, properties).without(properties)));
                targets.add(selector(role));
            }
        });
        kept.values().removeIf(Settings::isEmpty);
        targets.addAll(singly);
        return new Edits(elements, links, removed, kept, ringOrders).changing(targets, properties);
    }

    /** Lays {@code later} over {@code earlier}. Choosing a link's optics or breakout chooses it for both ends anew. */
    static Settings overlay(Settings earlier, Settings later) {
        Settings kept = later.has(Property.MODULE) ? earlier.without(Property.FAR_MODULE) : earlier;
        return (later.has(Property.BREAKOUT) ? kept.without(Property.FAR_BREAKOUT) : kept).with(later);
    }

    /** Gives each target properties of its own. */
    public Edits changingEach(Map<String, Settings> properties) {
        Map<String, Settings> all = new HashMap<>(changed);
        properties.forEach((target, given) -> all.merge(target, given, Edits::overlay));
        return new Edits(elements, links, removed, all, ringOrders);
    }

    /** What something with these properties must be given by its id, so that an edit of its whole role does not override them. */
    Optional<Settings> exceptionFromRole(Settings properties) {
        return Optional.ofNullable(changed.get(selector(properties.get(Property.ROLE))))
                .map(ofRole -> Property.difference(Property.atBothEnds(ofRole), properties))
                .filter(kept -> !kept.isEmpty());
    }

    /** The length that has been given to a link, which may be auto. */
    Optional<Optional<Double>> lengthOf(Link link) {
        return Stream.of(
                        changed.get(link.id()),
                        changed.get(selector(link.cabling().role())),
                        Optional.ofNullable(links.get(link.id()))
                                .map(AddedLink::properties)
                                .orElse(null))
                .filter(Objects::nonNull)
                .flatMap(properties -> properties.find(Property.LENGTH).stream())
                .findFirst();
    }

    /** Whether a link has been told to take its length from the floor. */
    boolean followsFloor(Link link) {
        return lengthOf(link).filter(Optional::isEmpty).isPresent();
    }

    public Edits ordering(List<String> ring) {
        Set<String> nodes = Set.copyOf(ring);
        List<List<String>> orders = new ArrayList<>(ringOrders);
        orders.removeIf(order -> order.stream().anyMatch(nodes::contains));
        orders.add(List.copyOf(ring));
        return new Edits(elements, links, removed, changed, orders);
    }

    /** Forgets every edit whose target is one of the chosen. */
    public Edits discarding(Predicate<String> chosen) {
        Set<String> stillRemoved = removed.stream().filter(chosen.negate()).collect(Collectors.toSet());
        return new Edits(
                without(elements, chosen), without(links, chosen), stillRemoved, without(changed, chosen), ringOrders);
    }

    Edits withoutRingPlaces(Predicate<String> chosen) {
        List<List<String>> orders = ringOrders.stream()
                .map(order -> order.stream().filter(chosen.negate()).toList())
                .filter(order -> !order.isEmpty())
                .toList();
        return new Edits(elements, links, removed, changed, orders);
    }

    Stream<String> partIds() {
        Set<Settings> all = new LinkedHashSet<>();
        elements.values().forEach(element -> all.add(element.properties()));
        links.values().stream()
                .map(AddedLink::properties)
                .distinct()
                .forEach(properties -> all.add(properties.resolved(Property.OF_LINKS)));
        all.addAll(changed.values());
        return all.stream()
                .flatMap(properties -> Property.NAMING_PARTS.keySet().stream()
                        .flatMap(property -> properties.find(property).stream()));
    }

    private static <V> Map<String, V> with(Map<String, V> map, Map<String, V> more) {
        if (more.isEmpty()) {
            return map;
        }
        Map<String, V> copy = new LinkedHashMap<>(map);
        copy.putAll(more);
        return copy;
    }

    private static <V> Map<String, V> without(Map<String, V> map, Predicate<String> chosen) {
        Map<String, V> copy = new LinkedHashMap<>(map);
        copy.keySet().removeIf(chosen);
        return copy;
    }
}
