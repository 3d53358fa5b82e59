package weft.views.chart;

import java.util.List;
import java.util.stream.IntStream;

/** Labels for an axis of names: as short as they can be while no two that differ look the same. */
final class TickLabels {
    private static final int LONGEST_NAME = 26;

    private TickLabels() {}

    /** Long names lose their ends or, if those are all that tells them apart, their middles. */
    static List<String> names(List<String> names) {
        long distinct = names.stream().distinct().count();
        return IntStream.of(0, LONGEST_NAME / 2)
                .mapToObj(keptAtEnd ->
                        names.stream().map(name -> shortened(name, keptAtEnd)).toList())
                .filter(labels -> labels.stream().distinct().count() == distinct)
                .findFirst()
                .orElse(names);
    }

    /** A remark in brackets at the end is kept whole, since it may say that the figure cannot be had. */
    private static String shortened(String name, int keptAtEnd) {
        int remark = name.endsWith(")") ? name.lastIndexOf(" (") : -1;
        if (remark > 0 && name.length() - remark <= LONGEST_NAME) {
            return shortened(name.substring(0, remark), keptAtEnd) + name.substring(remark);
        }
        return name.length() > LONGEST_NAME
                ? name.substring(0, LONGEST_NAME - 1 - keptAtEnd) + "…" + name.substring(name.length() - keptAtEnd)
                : name;
    }
}
