package weft.design;

import java.util.EnumSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import weft.core.parameter.Domain;
import weft.core.parameter.Settings;
import weft.core.text.BadInputException;
import weft.fabric.Cabling;
import weft.fabric.Element;
import weft.fabric.ElementKind;
import weft.fabric.Fabric;
import weft.fabric.Link;
import weft.fabric.Network;
import weft.fabric.parts.Part;
import weft.fabric.parts.Parts;

/** Adds elements and links to a design, with the ids and the parts that someone drawing them would expect. */
public final class HandDrawing {
    /** Keeps hand-drawn ids clear of those that the first block may grow into. */
    static final String BESIDE_A_BLOCK = "drawn/";

    /** A saved link names these, so that it does not move when a default does. */
    private static final Settings SPELT_OUT = Settings.NONE
            .resolved(List.of(Property.MODULE, Property.SERDES, Property.CABLE, Property.RATE, Property.FEC))
            .with(Property.LENGTH, Domain.Derived.AUTO);

    static final Settings SYNC_LINK = SPELT_OUT
            .withValue(Property.NETWORK, Network.SYNC)
            .with(Property.RATE, "10G")
            .with(Property.SERDES, Property.NONE)
            .with(Property.FEC, Property.NONE);

    private HandDrawing() {}

    public static String nextId(Design design, ElementKind kind) {
        return freeIds(design, kind.stem()).next();
    }

    public static Iterator<String> freeIds(Design design, String stem) {
        String front = (design.block(Block.FIRST).isPresent() ? BESIDE_A_BLOCK : "") + stem + "-";
        return Stream.iterate(0, number -> number + 1)
                .map(number -> front + number)
                .filter(id -> !design.edits().elements().containsKey(id))
                .iterator();
    }

    /** Adds an element under {@link #nextId}. Beyond what is {@code given}, it has the {@link #usualProperties}. */
    public static Design add(Design design, Fabric fabric, ElementKind kind, Settings given) {
        Settings properties = usualProperties(fabric, kind);
        return design.edit(edits -> edits.adding(
                Map.of(nextId(design, kind), new Edits.AddedElement(kind, properties.with(given))), Map.of()));
    }

    /** A new element takes after the last of its kind in {@code fabric}. */
    public static Settings usualProperties(Fabric fabric, ElementKind kind) {
        return fabric.elements().stream()
                .filter(element -> element.kind() == kind)
                .reduce((earlier, later) -> later)
                .map(Property::of)
                .orElseGet(() -> Settings.NONE.with(Property.PART, defaultPart(kind)))
                .resolved(kind == ElementKind.NODE ? List.of(Property.PART, Property.GPUS) : List.of(Property.PART));
    }

    /** Joins two elements of {@code fabric}. */
    public static Design connect(Design design, Fabric fabric, Element a, Element b, Network network) {
        if (a.id().equals(b.id())) {
            throw new BadInputException("A link needs two different ends.");
        }
        String id = freeLinkId(a.id(), b.id(), candidate -> isFree(design, fabric, candidate));
        return design.edit(edits -> edits.adding(Map.of(), Map.of(id, link(id, linkProperties(a, b, network)))));
    }

    static String freeLinkId(String a, String b, Predicate<String> isFree) {
        return IntStream.iterate(1, ordinal -> ordinal + 1)
                .mapToObj(ordinal -> Link.idOf(a, b, ordinal))
                .filter(isFree)
                .findFirst()
                .orElseThrow();
    }

    static boolean isFree(Design design, Fabric fabric, String linkId) {
        return fabric.findLink(linkId).isEmpty() && !design.edits().links().containsKey(linkId);
    }

    static Edits.AddedLink link(String id, Settings properties) {
        List<String> ends = Link.endsOf(id);
        return new Edits.AddedLink(ends.get(0), ends.get(1), properties);
    }

    /** Two nodes get switching transceivers, so that a ring needs no more set-up. */
    static Settings linkProperties(Element a, Element b, Network network) {
        Set<ElementKind> kinds = EnumSet.of(a.kind(), b.kind());
        if (kinds.contains(ElementKind.CLOCK) || network == Network.SYNC) {
            return SYNC_LINK;
        }
        Settings properties = SPELT_OUT.withValue(Property.NETWORK, network);
        if (a.isNode() && b.isNode() && network == Network.SCALE_UP) {
            return properties
                    .with(Property.MODULE, "ocstrx-800g")
                    .with(Property.RATE, "800G")
                    .with(Property.WIDTH, "8");
        }
        Part module = Parts.catalogue().get(kinds.contains(ElementKind.CIRCUIT_SWITCH) ? "400g-fr4" : "400g-dr4");
        return properties
                .with(Property.MODULE, module.id())
                .with(Property.CONNECTOR, Cabling.InLine.connectorFor(module))
                .withValue(Property.WIDTH, Math.max(1, Math.max(a.gpus(), b.gpus())));
    }

    private static String defaultPart(ElementKind kind) {
        return switch (kind) {
            case NODE -> "ring-gpu";
            case PACKET_SWITCH -> "tomahawk-5";
            case CIRCUIT_SWITCH -> "mems-136";
            case CLOCK -> "grandmaster";
        };
    }
}
