package weft.views.report;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import weft.core.text.Words;
import weft.core.units.Unit;
import weft.fabric.Element;
import weft.fabric.Fabric;
import weft.fabric.Roles;
import weft.views.layout.Frame;
import weft.views.layout.Layout;

/**
 * The rack, or the unit under one set of leaves, that a large fabric has many of.
 *
 * @param count how many frames are like this one, itself included
 */
record RepeatedUnit(Layout layout, Frame frame, int count) {
    /** The largest that is {@code readable}, of those that have GPUs and come more than once. */
    static Optional<RepeatedUnit> of(Layout layout, Predicate<Frame> readable) {
        Map<List<Integer>, List<Frame>> alike = layout.frames()
                .all()
                .filter(frame -> gpusIn(layout, frame) > 0)
                .collect(groupingBy(
                        frame -> List.of(
                                frame.members().length,
                                gpusIn(layout, frame),
                                layout.frames().depthOf(frame)),
                        LinkedHashMap::new,
                        toList()));
        return alike.values().stream()
                .filter(frames -> frames.size() > 1 && readable.test(frames.get(0)))
                .map(frames -> new RepeatedUnit(layout, frames.get(0), frames.size()))
                .max(Comparator.comparingInt((RepeatedUnit unit) -> unit.count * unit.gpus())
                        .thenComparingInt(RepeatedUnit::gpus));
    }

    /** As in {@code 4 like this, of 256 GPUs each, and 128 GPUs more, joined by 18 spine switches}. */
    String describe() {
        Fabric fabric = layout.fabric();
        int rest = fabric.gpus() - count * gpus();
        Set<String> inside = Arrays.stream(frame.members())
                .mapToObj(member -> fabric.element(member).role())
                .collect(toSet());
        List<String> beyond = layout
                .positions()
                .elements()
                .mapToObj(fabric::element)
                .filter(element -> !element.isNode() && !inside.contains(element.role()))
                .collect(groupingBy(Element::role, LinkedHashMap::new, counting()))
                .entrySet()
                .stream()
                .map(role -> Words.count(role.getValue(), Roles.elementNoun(role.getKey())))
                .toList();
        return "%s like this, of %s each%s%s"
                .formatted(
                        Unit.NUMBER.format(count),
                        Unit.GPUS.format(gpus()),
                        rest > 0 ? ", and " + Unit.GPUS.format(rest) + " more" : "",
                        beyond.isEmpty() ? "" : ", joined by " + Words.listed(beyond));
    }

    private int gpus() {
        return gpusIn(layout, frame);
    }

    private static int gpusIn(Layout layout, Frame frame) {
        return Arrays.stream(frame.members())
                .map(member -> layout.fabric().element(member).gpus())
                .sum();
    }
}
