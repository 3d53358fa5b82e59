package weft.design;

import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import weft.core.parameter.Settings;
import weft.fabric.Element;
import weft.fabric.Fabric;
import weft.fabric.Link;

/**
 * Elements and their links, spelt out so that copies of them can be added to any design.
 *
 * @param listed holds them under the ids that they had. A link may lead to an element that is not listed.
 */
public record Fragment(Edits listed) {
    /**
     * A design with copies in it.
     *
     * @param ids for each copy, the new id of each listed element
     */
    public record Pasted(Design design, List<Map<String, String>> ids) {}

    /** With the links among {@code elements} and, if {@code withOuterLinks}, those that join them to the rest. */
    public static Fragment of(Design design, Fabric fabric, Collection<Integer> elements, boolean withOuterLinks) {
        Set<Integer> chosen = Set.copyOf(elements);
        int[] links = chosen.stream()
                .flatMapToInt(element -> Arrays.stream(fabric.linksAt(element))
                        .filter(link -> withOuterLinks || chosen.contains(fabric.otherEnd(link, element))))
                .distinct()
                .toArray();
        Edits.NONE.requireRoomFor((long) chosen.size() + links.length);

        Map<String, Edits.AddedElement> listedElements = new HashMap<>();
        for (int index : chosen) {
            Element element = fabric.element(index);
            Settings properties = Property.of(element).with(Property.ROLE, element.role());
            Settings kept = element.name().equals(element.id()) ? properties.without(Property.NAME) : properties;
            listedElements.put(element.id(), new Edits.AddedElement(element.kind(), kept));
        }
        Map<String, Edits.AddedLink> listedLinks = new HashMap<>();
        Map<List<Object>, Settings> byBuild = new HashMap<>();
        for (int index : links) {
            Link link = fabric.link(index);
            boolean inOrder = link.id().startsWith(link.a().element() + "--");
            Settings properties = byBuild.computeIfAbsent(
                    List.of(
                            link.cabling(),
                            link.a().ports(),
                            link.b().ports(),
                            link.gpu(),
                            inOrder,
                            design.edits().followsFloor(link)),
                    key -> design.propertiesOf(link));
            listedLinks.put(link.id(), HandDrawing.link(link.id(), properties));
        }
        return new Fragment(Edits.NONE.adding(listedElements, listedLinks));
    }

    /** {@code fabric} is that of {@code design}. */
    public Pasted pasteInto(Design design, Fabric fabric, int copies) {
        design.edits()
                .requireRoomFor((long) copies
                        * (listed.elements().size() + listed.links().size()));
        Paster paster = new Paster(listed, design, fabric);
        List<Map<String, String>> ids =
                Stream.generate(paster::addCopy).limit(copies).toList();
        return new Pasted(paster.design(), ids);
    }
}
