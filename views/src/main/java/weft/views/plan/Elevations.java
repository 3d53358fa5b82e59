package weft.views.plan;

import java.awt.geom.Point2D;
import java.awt.geom.Rectangle2D;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import weft.core.text.Words;
import weft.core.units.Unit;
import weft.fabric.Element;
import weft.fabric.Fabric;
import weft.fabric.Roles;
import weft.studies.Overlay;
import weft.studies.Tone;

/** Every rack from the front, with its nodes at the bottom and its switches above them. */
final class Elevations {
    private static final double UNIT = 10;
    private static final double WIDTH = 190;
    private static final double RAIL = 6;

    /** More devices of one role than this, if they have no height, are drawn as one. */
    private static final int MOST_UNSIZED = 16;

    /** In rack units. */
    private static final double UNSIZED = 2;

    private static final Overlay.Key NODE = new Overlay.Key("Node", Tone.GOOD);
    private static final Overlay.Key DEVICE = new Overlay.Key("Switch or clock", Tone.KIND_1);
    private static final Overlay.Key NO_HEIGHT = new Overlay.Key("Height not given", Tone.BASELINE);
    private static final Overlay.Key OVER = new Overlay.Key("No room", Tone.WASTED);

    /** One device, or several that are drawn as one. */
    private record Slot(List<Integer> elements, double units, boolean isSized) {}

    private Elevations() {}

    static Plan of(Fabric fabric, int rackUnits) {
        Map<String, List<Slot>> racks = new LinkedHashMap<>();
        Plan.racksOf(fabric).forEach((rack, elements) -> racks.put(rack, slotsOf(fabric, elements)));
        double tallest = racks.values().stream()
                .mapToDouble(slots -> unitsOf(slots.stream()))
                .reduce(rackUnits, Math::max);
        IntFunction<Point2D> corners = Plan.grid(racks.size(), WIDTH, Plan.HEADER + tallest * UNIT + RAIL);
        List<Plan.Box> boxes = new ArrayList<>();
        racks.forEach((rack, slots) -> {
            Point2D corner = corners.apply(boxes.size());
            double units = Math.max(rackUnits, unitsOf(slots.stream()));
            Rectangle2D area = new Rectangle2D.Double(
                    corner.getX(), corner.getY() + (tallest - units) * UNIT, WIDTH, Plan.HEADER + units * UNIT + RAIL);
            double used = unitsOf(slots.stream().filter(Slot::isSized));
            String label = used == 0 ? rack : "%s · %s of %d U".formatted(rack, Unit.NUMBER.format(used), rackUnits);
            Plan.Contents contents = new Plan.Contents(
                    () -> devices(fabric, slots, area, rackUnits), UNIT, unitsOf(slots.stream()) / units);
            int[] held = Plan.numbers(
                    slots.stream().flatMap(slot -> slot.elements().stream()).toList());
            boxes.add(new Plan.Box(
                    area,
                    label,
                    label,
                    (used > rackUnits ? OVER : fabric.element(held[0]).isNode() ? NODE : DEVICE).tone(),
                    held,
                    Optional.of(contents)));
        });
        long outside = fabric.elements().stream()
                .filter(element -> element.rack().isEmpty())
                .count();
        String caption = racks.isEmpty()
                ? "Nothing is in a rack."
                : Words.count(racks.size(), "rack")
                        + (outside > 0 ? ". Not shown: " + Words.count(outside, "element") + " in no rack." : "");
        return new Plan(CanvasView.RACKS, boxes, List.of(NODE, DEVICE, NO_HEIGHT, OVER), caption);
    }

    private static List<Slot> slotsOf(Fabric fabric, List<Integer> elements) {
        Map<String, List<Integer>> byRole = elements.stream()
                .sorted(Comparator.comparing(element -> !fabric.element(element).isNode()))
                .collect(Collectors.groupingBy(
                        element -> fabric.element(element).role(), LinkedHashMap::new, Collectors.toList()));
        List<Slot> slots = new ArrayList<>();
        for (List<Integer> alike : byRole.values()) {
            if (alike.size() > MOST_UNSIZED
                    && fabric.element(alike.get(0)).height().isEmpty()) {
                slots.add(new Slot(alike, 4 * UNSIZED, false));
            } else {
                for (int element : alike) {
                    OptionalDouble height = fabric.element(element).height();
                    slots.add(new Slot(List.of(element), height.orElse(UNSIZED), height.isPresent()));
                }
            }
        }
        return slots;
    }

    private static List<Plan.Box> devices(Fabric fabric, List<Slot> slots, Rectangle2D rack, int rackUnits) {
        List<Plan.Box> boxes = new ArrayList<>();
        double level = 0;
        double sized = 0;
        for (Slot slot : slots) {
            level += slot.units();
            sized += slot.isSized() ? slot.units() : 0;
            Element first = fabric.element(slot.elements().get(0));
            String label = slot.elements().size() == 1
                    ? first.name()
                    : Words.count(slot.elements().size(), Roles.elementNoun(first.role()));
            String tip = label + "\n" + first.server().orElse(first.part()).name()
                    + (slot.isSized() ? ", " + Unit.NUMBER.format(slot.units()) + " U" : "");
            Overlay.Key key = !slot.isSized() ? NO_HEIGHT : sized > rackUnits ? OVER : first.isNode() ? NODE : DEVICE;
            Rectangle2D area = new Rectangle2D.Double(
                    rack.getX() + RAIL, rack.getMaxY() - RAIL - level * UNIT, WIDTH - 2 * RAIL, slot.units() * UNIT);
            boxes.add(new Plan.Box(area, label, tip, key.tone(), Plan.numbers(slot.elements()), Optional.empty()));
        }
        return boxes;
    }

    private static double unitsOf(Stream<Slot> slots) {
        return slots.mapToDouble(Slot::units).sum();
    }
}
