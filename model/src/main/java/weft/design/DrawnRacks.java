package weft.design;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import weft.fabric.Element;

/** Racks for what is drawn by hand and given none. Nodes fill theirs in the order of their ids, and devices have their own. */
public final class DrawnRacks {
    private static final String NAME = "auto-rack-";

    /** As in the Leaf/Spine and the K-hop ring. */
    private static final int GPUS_IN_A_RACK = 32;

    private static final int MOST_ELEMENTS = 8;

    /** The least of the usual racks. */
    private static final double RACK_UNITS = 42;

    private DrawnRacks() {}

    public static boolean isAutomatic(String rack) {
        return rack.startsWith(NAME);
    }

    /** Puts those of {@code drawn} that are in no rack into one. */
    static void assign(Map<String, Element> drawn) {
        List<Element> unracked = drawn.values().stream()
                .filter(element -> element.location().isEmpty())
                .sorted(Comparator.comparing(element -> !element.isNode()))
                .toList();
        List<Element> filling = new ArrayList<>();
        int rack = 0;
        for (Element element : unracked) {
            filling.add(element);
            if (filling.size() > 1 && !fit(filling)) {
                rack++;
                filling.subList(0, filling.size() - 1).clear();
            }
            drawn.put(element.id(), element.at(NAME + rack));
        }
    }

    private static boolean fit(List<Element> elements) {
        return elements.size() <= MOST_ELEMENTS
                && elements.stream().map(Element::isNode).distinct().count() == 1
                && elements.stream().mapToInt(Element::gpus).sum() <= GPUS_IN_A_RACK
                && elements.stream()
                                .mapToDouble(element -> element.height().orElse(0))
                                .sum()
                        <= RACK_UNITS;
    }
}
