package weft.design;

import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import weft.core.parameter.Parameter;
import weft.core.parameter.Settings;
import weft.fabric.Cabling;
import weft.fabric.Fabric;
import weft.fabric.Link;
import weft.fabric.parts.Attribute;
import weft.fabric.parts.Part;
import weft.fabric.parts.PartKind;
import weft.fabric.parts.Parts;

/**
 * One property set on some elements or links, with whatever must change along with it.
 *
 * @param fabric that of {@code design}
 * @param parts all that may be chosen from
 * @param temperature of the modules, at which new optics must close their links
 */
public record PropertyChange(Design design, Fabric fabric, Parts parts, double temperature) {
    /** {@code refitted} says which links had to be given other parts; it is empty if none had. */
    public record Outcome(Design design, String refitted) {}

    public Outcome set(Collection<String> ids, Parameter<?> property, String text) {
        Settings given = Settings.NONE.with(property, text);
        Optional<Part> part =
                Property.kindsOf(property).isEmpty() ? Optional.empty() : parts.find(given.text(property));
        Settings change = part.filter(any -> property.equals(Property.MODULE))
                .map(module -> given.with(goingWith(module, ids)))
                .orElse(given);
        Design changed = design.edit(edits -> edits.changing(fabric, ids, change));
        boolean movesLight = property.equals(Property.PART)
                && Stream.concat(
                                part.stream(),
                                elementsOf(fabric, ids)
                                        .mapToObj(element ->
                                                fabric.element(element).part()))
                        .anyMatch(one -> one.kind() == PartKind.CIRCUIT_SWITCH);
        return movesLight ? repaired(changed, ids) : new Outcome(changed, "");
    }

    /** A breakout and a connector are folded out of sight, and would break new optics unnoticed. */
    private Settings goingWith(Part module, Collection<String> ids) {
        List<Link> links = ids.stream()
                .flatMapToInt(id -> fabric.findLink(id).stream())
                .mapToObj(fabric::link)
                .toList();
        boolean carriesBreakouts = links.stream().allMatch(link -> {
            int breakout =
                    Math.max(link.a().ports().breakout(), link.b().ports().breakout());
            return breakout == 1
                    || breakout * link.cabling().rate()
                            <= module.amount(Attribute.RATE).orElse(0);
        });
        Settings also = carriesBreakouts ? Settings.NONE : Settings.NONE.withValue(Property.BREAKOUT, 1);
        return links.stream()
                        .allMatch(link -> link.cabling().inLine().connector().isPresent())
                ? also.with(Property.CONNECTOR, Cabling.InLine.connectorFor(module))
                : also;
    }

    /** Light that passes a circuit switch needs other optics than a packet switch's links have, and perhaps gain. */
    private Outcome repaired(Design changed, Collection<String> ids) {
        Fabric now = Expansion.of(changed, parts).fabric();
        IntStream links = elementsOf(now, ids)
                .flatMap(element -> Arrays.stream(now.linksAt(element)))
                .distinct();
        PartChooser.Choices choices = PartChooser.repair(now, links, parts, temperature);
        return new Outcome(changed.edit(edits -> choices.applyTo(now, edits)), choices.describe(parts));
    }

    private static IntStream elementsOf(Fabric fabric, Collection<String> ids) {
        return ids.stream().flatMapToInt(id -> fabric.findElement(id).stream());
    }
}
