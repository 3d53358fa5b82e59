package weft.design;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import weft.core.parameter.Settings;
import weft.engine.graph.Mode;
import weft.fabric.Element;
import weft.fabric.Fabric;
import weft.fabric.Link;
import weft.fabric.Roles;
import weft.fabric.parts.Parts;

/**
 * Turns a hand drawing into a block with edits on top. What most of a role have is stored for the role, so that it also goes
 * to what a slider adds. The block brings its own racks and fittings, where none were chosen.
 */
public final class BlockConversion {
    private final Design drawing;
    private final Fabric drawn;
    private final Design block;
    private final Fabric generated;
    private final Map<String, String> ids;
    private final Set<String> idsInBlock;
    private final Map<String, Settings> changed = new HashMap<>();

    /** What a generated element or link has, and what it is to have. */
    private record Match(String id, String role, Settings has, Settings wanted) {}

    /** {@code ids} has the id in {@code block} of each drawn element that is in it. */
    public BlockConversion(Design drawing, Design block, Map<String, String> ids, Parts parts) {
        this.drawing = drawing;
        this.drawn = Expansion.of(drawing, parts).fabric();
        this.block = block;
        this.generated = Expansion.of(block, parts).fabric();
        this.ids = ids;
        this.idsInBlock = Set.copyOf(ids.values());
    }

    /** What an element or a link of the drawing is called afterwards. Any other id stays as it is. */
    public String idOf(String old) {
        if (drawn.findLink(old).isPresent()) {
            List<String> ends = Link.endsOf(old);
            return Link.idOf(idOf(ends.get(0)), idOf(ends.get(1)), Link.ordinalOf(old));
        }
        boolean needsPrefix = drawn.findElement(old).isPresent() && !ids.containsKey(old);
        return needsPrefix ? HandDrawing.BESIDE_A_BLOCK + old.replace('/', '-') : ids.getOrDefault(old, old);
    }

    public Design design() {
        List<Match> matches = new ArrayList<>();
        Map<String, Edits.AddedElement> elements = new HashMap<>();
        for (Element element : drawn.elements()) {
            String id = idOf(element.id());
            generated
                    .findElement(id)
                    .ifPresentOrElse(
                            twin -> matches.add(match(element, generated.element(twin))),
                            () -> elements.put(
                                    id,
                                    new Edits.AddedElement(
                                            element.kind(), Property.of(element).with(Property.ROLE, element.role()))));
        }
        Map<String, Edits.AddedLink> links = new HashMap<>();
        for (Link link : drawn.links()) {
            String id = idOf(link.id());
            boolean keepsOrder = id.startsWith(idOf(Link.endsOf(link.id()).get(0)) + "--");
            Settings wanted = keepsOrder ? drawing.propertiesOf(link) : Property.reversed(drawing.propertiesOf(link));
            generated
                    .findLink(id)
                    .ifPresentOrElse(
                            twin -> matches.add(new Match(
                                    id,
                                    generated.link(twin).cabling().role(),
                                    Property.of(generated.link(twin)),
                                    wanted)),
                            () -> links.put(id, HandDrawing.link(id, wanted)));
        }
        matches.stream().collect(Collectors.groupingBy(Match::role)).forEach(this::store);
        Set<String> missing = Roles.members(generated).values().stream()
                .flatMap(List::stream)
                .collect(Collectors.toCollection(HashSet::new));
        matches.forEach(match -> missing.remove(match.id()));
        changed.values().removeIf(Settings::isEmpty);
        Edits edits = Edits.NONE.removing(missing).adding(elements, links).changingEach(changed);
        Map<String, Settings> exceptions = new HashMap<>();
        elements.forEach(
                (id, added) -> edits.exceptionFromRole(added.properties()).ifPresent(kept -> exceptions.put(id, kept)));
        links.forEach(
                (id, added) -> edits.exceptionFromRole(added.properties()).ifPresent(kept -> exceptions.put(id, kept)));
        drawn.racks().keySet().stream()
                .filter(rack -> !DrawnRacks.isAutomatic(rack))
                .map(FloorPlan::target)
                .forEach(rack -> exceptions.compute(
                        rack, (key, none) -> drawing.edits().changed().get(rack)));
        return block.edit(none -> edits.changingEach(exceptions));
    }

    private Match match(Element element, Element twin) {
        Settings wanted = Property.of(element);
        // A switch that nobody named takes the name of its tier. Nodes that only trade places keep theirs.
        if (element.name().equals(element.id()) && !idsInBlock.contains(element.id())) {
            wanted = wanted.without(Property.NAME);
        }
        if (wanted.get(Property.LOCATION).isEmpty()) {
            wanted = wanted.without(Property.LOCATION);
        }
        if (element.fitting().isEmpty()) {
            wanted = wanted.without(Property.FITTING).without(Property.FITTINGS);
        }
        return new Match(twin.id(), twin.role(), Property.of(twin), wanted);
    }

    private void store(String role, List<Match> members) {
        Settings usual = Mode.of(
                        members.stream()
                                .map(member -> Property.difference(member.has(), member.wanted())
                                        .without(Property.NAME)
                                        .without(Property.LOCATION)),
                        Comparator.comparing(Settings::toString))
                .orElseThrow();
        changed.put(Edits.selector(role), usual);
        for (Match member : members) {
            Settings wanted = member.has().with(member.wanted());
            changed.put(member.id(), Property.difference(member.has().with(Property.atBothEnds(usual)), wanted));
        }
    }
}
