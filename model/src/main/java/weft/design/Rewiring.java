package weft.design;

import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import weft.core.parameter.Settings;
import weft.core.text.BadInputException;
import weft.fabric.Fabric;
import weft.fabric.Link;

/**
 * Moves the ends of links to other elements. A link's id is made of its ends, so each becomes a new link with the same parts.
 */
public final class Rewiring {
    private final Design design;
    private final Fabric fabric;
    private final Set<String> removed = new HashSet<>();
    private final Map<String, Edits.AddedLink> added = new LinkedHashMap<>();
    private final Map<String, Settings> exceptions = new HashMap<>();

    /** {@code fabric} is that of {@code design}, but may lack the elements that ends are moved to. */
    public Rewiring(Design design, Fabric fabric) {
        this.design = design;
        this.fabric = fabric;
    }

    /** {@code newEnds} gives the id of the element that takes the place of each end. Returns the new link's id. */
    public String move(Link link, UnaryOperator<String> newEnds) {
        List<String> ends = Link.endsOf(link.id()).stream().map(newEnds).toList();
        if (ends.get(0).equals(ends.get(1))) {
            throw new BadInputException("A link needs two different ends.");
        }
        String id = HandDrawing.freeLinkId(
                ends.get(0),
                ends.get(1),
                candidate -> !added.containsKey(candidate) && HandDrawing.isFree(design, fabric, candidate));
        Settings own = design.propertiesOf(link);
        Settings properties = Link.endsOf(id).equals(ends) ? own : Property.reversed(own);
        removed.add(link.id());
        added.put(id, HandDrawing.link(id, properties));
        design.edits().exceptionFromRole(properties).ifPresent(kept -> exceptions.put(id, kept));
        return id;
    }

    public Design design() {
        return design.edit(
                edits -> edits.removing(removed).adding(Map.of(), added).changingEach(exceptions));
    }
}
