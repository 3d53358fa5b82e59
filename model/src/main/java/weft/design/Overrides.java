package weft.design;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.BinaryOperator;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import weft.core.parameter.Parameter;
import weft.core.parameter.Settings;
import weft.core.text.Words;
import weft.fabric.Cabling;
import weft.fabric.Element;
import weft.fabric.ElementKind;
import weft.fabric.Link;
import weft.fabric.Network;
import weft.fabric.PortGroup;
import weft.fabric.parts.Part;
import weft.fabric.parts.PartKind;

/** Turns properties into elements and links: new ones, and changed copies of generated ones. */
final class Overrides {
    private static final Settings LINK_DEFAULTS = Settings.NONE
            .resolved(Property.OF_LINKS)
            .without(Property.FAR_MODULE)
            .without(Property.FAR_BREAKOUT);

    private final Map<String, Settings> changed;
    private final PartLookup parts;
    private final Set<String> usedTargets = new HashSet<>();
    private final Map<String, Settings> byRole = new HashMap<>();
    private final Map<Settings, Settings> linkProperties = new HashMap<>();

    /** Switches that an edit has turned from packet to circuit, or back. */
    private final Set<String> converted = new HashSet<>();

    private record SharedGroup(String element, String name) {
        static SharedGroup of(Link.End end) {
            return new SharedGroup(end.element(), end.ports().name());
        }
    }

    Overrides(Edits edits, PartLookup parts) {
        this.changed = edits.changed();
        this.parts = parts;
    }

    Element create(String id, Edits.AddedElement added) {
        ElementKind kind = added.kind();
        Part part = parts.required(added.properties().get(Property.PART), id, List.of(kind.partKind()));
        Element blank = kind == ElementKind.NODE
                ? Element.node(id, part, Property.GPUS.fallback())
                : Element.device(id, kind, kind.stem(), part);
        String role = added.properties().get(Property.ROLE);
        return change(role.isEmpty() ? blank : blank.withRole(role), added.properties());
    }

    Link create(String id, Element a, Element b, Settings given, FloorPlan floor) {
        Settings properties = linkProperties.computeIfAbsent(given, LINK_DEFAULTS::with);
        String role = properties
                .find(Property.ROLE)
                .filter(named -> !named.isEmpty())
                .orElseGet(() -> usualRole(a, b, properties.get(Property.NETWORK)));
        Part noCable = Part.placeholder("", PartKind.FIBRE);
        Cabling unset =
                new Cabling(Network.SCALE_UP, role, 1, 0, noCable, 1, 0, Optional.empty(), Cabling.InLine.NOTHING);
        Link bare = new Link(id, new Link.End(a.id(), PortGroup.BARE), new Link.End(b.id(), PortGroup.BARE), unset);
        return change(bare, properties, a, b, floor);
    }

    private static String usualRole(Element a, Element b, Network network) {
        if (network != Network.SCALE_UP) {
            return Words.keyOf(network);
        }
        return a.isNode() && b.isNode() ? "ring" : a.isNode() || b.isNode() ? "downlink" : "uplink";
    }

    Element applyTo(Element element) {
        Settings properties = propertiesOf(element.id(), element.role());
        return properties.isEmpty() ? element : change(element, properties);
    }

    /** Modules and SerDes belong to a port group, so changing them on one link changes them for all that share it. */
    List<Link> applyTo(List<Link> links, Map<String, Element> elements, FloorPlan floor) {
        if (changed.isEmpty()) {
            return links;
        }
        floor.targets().forEach(usedTargets::add);
        Map<SharedGroup, PortGroup> refitted = new HashMap<>();
        List<Link> result = new ArrayList<>(links.size());
        for (Link link : links) {
            Settings properties = propertiesOf(link.id(), link.cabling().role());
            Link edited = converted.isEmpty() ? link : reseated(link, elements);
            if (!properties.isEmpty()) {
                Element a = requireNonNull(elements.get(link.a().element()));
                Element b = requireNonNull(elements.get(link.b().element()));
                edited = change(edited, properties, a, b, floor);
            }
            // Of the links that share a group, one that is changed by id outranks those that a selector changes.
            BiConsumer<SharedGroup, PortGroup> refit = changesPorts(changed.getOrDefault(link.id(), Settings.NONE))
                    ? refitted::put
                    : refitted::putIfAbsent;
            if (changesPorts(properties)) {
                Stream.of(edited.a(), edited.b())
                        .filter(end -> end.ports().isShared())
                        .forEach(end -> refit.accept(SharedGroup.of(end), end.ports()));
            }
            result.add(edited);
        }
        if (!refitted.isEmpty()) {
            UnaryOperator<Link.End> current = end -> end.with(refitted.getOrDefault(SharedGroup.of(end), end.ports()));
            result.replaceAll(
                    link -> new Link(link.id(), current.apply(link.a()), current.apply(link.b()), link.cabling()));
        }
        return result;
    }

    List<String> unusedTargets() {
        return changed.keySet().stream()
                .filter(target -> !usedTargets.contains(target))
                .toList();
    }

    /** A switch that now passes light loses its modules, and one that no longer does gets those of the far end. */
    private Link reseated(Link link, Map<String, Element> elements) {
        BinaryOperator<Link.End> seat = (end, far) -> {
            if (!converted.contains(end.element()) || link.isOn(Network.SYNC)) {
                return end;
            }
            boolean passesLight = requireNonNull(elements.get(end.element())).kind() == ElementKind.CIRCUIT_SWITCH;
            return end.with(passesLight ? PortGroup.BARE : far.ports().sharedAs(""));
        };
        return new Link(link.id(), seat.apply(link.a(), link.b()), seat.apply(link.b(), link.a()), link.cabling());
    }

    private static boolean changesPorts(Settings properties) {
        return properties.has(Property.MODULE)
                || properties.has(Property.FAR_MODULE)
                || properties.has(Property.SERDES)
                || properties.has(Property.BREAKOUT)
                || properties.has(Property.FAR_BREAKOUT);
    }

    Settings propertiesOf(String id, String role) {
        Settings ofRole = byRole.computeIfAbsent(role, key -> use(Edits.selector(key)));
        return changed.containsKey(id) ? Edits.overlay(ofRole, use(id)) : ofRole;
    }

    private Settings use(String target) {
        usedTargets.add(target);
        return changed.getOrDefault(target, Settings.NONE);
    }

    private Element change(Element element, Settings properties) {
        String id = element.id();
        int gpus = element.isNode() ? properties.find(Property.GPUS).orElse(element.gpus()) : 0;
        Map<Part, Integer> fittings = new HashMap<>();
        int fitted = properties
                .find(Property.FITTINGS)
                .or(() -> element.fitting().map(element.fittings()::get))
                .orElse(1);
        parts.optional(Property.FITTING, properties, id, element.fitting())
                .ifPresent(fitting -> fittings.put(fitting, fitted));
        parts.optional(Property.NIC, properties, id, element.nic())
                .filter(nic -> element.isNode())
                .ifPresent(nic -> fittings.put(nic, gpus));
        parts.optional(Property.SERVER, properties, id, element.server())
                .filter(server -> element.isNode())
                .ifPresent(server -> fittings.put(server, 1));
        Part part = properties
                .find(Property.PART)
                .map(named -> parts.required(named, id, Property.partKindsOf(element.kind())))
                .orElse(element.part());
        ElementKind kind = ElementKind.holding(part.kind()).orElse(element.kind());
        if (kind != element.kind()) {
            converted.add(id);
        }
        return new Element(
                id,
                properties.find(Property.NAME).filter(name -> !name.isEmpty()).orElse(element.name()),
                kind,
                element.role(),
                part,
                gpus,
                properties
                        .find(Property.LOCATION)
                        .filter(named -> !named.isEmpty() || !DrawnRacks.isAutomatic(element.location()))
                        .orElse(element.location()),
                properties
                        .find(Property.PLANE)
                        .map(plane -> plane.isEmpty() ? Set.<String>of() : Set.of(plane))
                        .orElse(element.tags()),
                Map.copyOf(fittings));
    }

    private Link change(Link link, Settings properties, Element a, Element b, FloorPlan floor) {
        String id = link.id();
        Cabling old = link.cabling();
        // A length of auto follows from the floor, unless a scale-out network has already chosen it.
        Supplier<Double> auto = () -> link.b().port() == Link.End.UNNUMBERED ? floor.cableLength(a, b) : old.length();
        Cabling.InLine inLine = old.inLine();
        Part cable = properties
                .find(Property.CABLE)
                .map(named -> parts.required(named, id, Property.kindsOf(Property.CABLE)))
                .orElse(old.cable());
        Cabling cabling = new Cabling(
                properties.find(Property.NETWORK).orElse(old.network()),
                old.role(),
                properties.find(Property.WIDTH).orElse(old.width()),
                properties.find(Property.RATE).orElse(old.nominalRate()),
                cable,
                properties.find(Property.STRANDS).orElse(old.strands()),
                properties
                        .find(Property.LENGTH)
                        .map(given -> given.orElseGet(auto))
                        .orElse(old.length()),
                parts.optional(Property.FEC, properties, id, old.fec()),
                new Cabling.InLine(
                        parts.optional(Property.CONNECTOR, properties, id, inLine.connector())
                                .filter(any -> cable.kind() == PartKind.FIBRE),
                        properties.find(Property.CONNECTORS).orElse(inLine.connectors()),
                        parts.optional(Property.AMPLIFIER, properties, id, inLine.amplifier())));
        String second = Link.endsOf(id).get(1);
        return new Link(
                id, change(link.a(), a, second, properties, id), change(link.b(), b, second, properties, id), cabling);
    }

    /** A circuit switch passes light through, and has no ports to fit. */
    private Link.End change(Link.End given, Element element, String secondEnd, Settings properties, String linkId) {
        Link.End end = given;
        if (element.isNode() && properties.has(Property.GPU)) {
            int gpu = properties.get(Property.GPU).orElse(Link.End.SHARED);
            end = new Link.End(given.element(), given.ports(), gpu, given.port());
        }
        if (element.kind() == ElementKind.CIRCUIT_SWITCH || !changesPorts(properties)) {
            return end;
        }
        PortGroup old = end.ports();
        Optional<Part> module = parts.optional(Property.MODULE, properties, linkId, old.module());
        boolean isFar = element.id().equals(secondEnd);
        Optional<Part> own = isFar ? parts.optional(Property.FAR_MODULE, properties, linkId, module) : module;
        Optional<Part> serdes = parts.optional(Property.SERDES, properties, linkId, old.serdes());
        Parameter<Integer> breakout =
                isFar && properties.has(Property.FAR_BREAKOUT) ? Property.FAR_BREAKOUT : Property.BREAKOUT;
        return end.with(
                new PortGroup(old.name(), own, serdes, properties.find(breakout).orElse(old.breakout())));
    }
}
