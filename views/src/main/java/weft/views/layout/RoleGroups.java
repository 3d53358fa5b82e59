package weft.views.layout;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import weft.core.text.Words;
import weft.fabric.Element;
import weft.fabric.ElementKind;
import weft.fabric.Fabric;
import weft.fabric.Link;
import weft.fabric.Network;
import weft.fabric.Roles;

/** A fabric's elements and links, grouped by role. */
public final class RoleGroups {

    /** {@code network} is the view in which to see them. */
    public record Entry(String label, Network network, List<String> ids) {}

    private RoleGroups() {}

    static List<Entry> of(Fabric fabric) {
        Map<String, Entry> elements = new LinkedHashMap<>();
        for (int index = 0; index < fabric.elements().size(); index++) {
            Element element = fabric.element(index);
            Network network = element.isNode() ? Network.SCALE_UP : fabric.networkOf(index);
            elements.computeIfAbsent(
                            element.role(),
                            role -> new Entry(
                                    isKindsName(role) ? element.kind().noun() : Roles.elementNoun(role),
                                    network,
                                    new ArrayList<>()))
                    .ids()
                    .add(element.id());
        }
        Map<String, Entry> links = new LinkedHashMap<>();
        for (Link link : fabric.links()) {
            links.computeIfAbsent(
                            link.cabling().role(),
                            role -> new Entry(
                                    Roles.linkNoun(role), link.cabling().network(), new ArrayList<>()))
                    .ids()
                    .add(link.id());
        }
        return Stream.concat(elements.values().stream(), links.values().stream())
                .map(entry -> new Entry(
                        Words.count(entry.ids().size(), entry.label()),
                        entry.network(),
                        Collections.unmodifiableList(entry.ids())))
                .toList();
    }

    /** Circuit switches keep their role when they are replaced by packet switches. */
    private static boolean isKindsName(String role) {
        return role.equals(ElementKind.CIRCUIT_SWITCH.stem());
    }
}
