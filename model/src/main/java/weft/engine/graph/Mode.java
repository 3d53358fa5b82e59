package weft.engine.graph;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import java.util.Comparator;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The most common of some values. */
public final class Mode {
    private Mode() {}

    /** A tie goes to the greater, since a cable is more often lost than added. */
    public static <T extends Comparable<T>> Optional<T> of(Stream<T> values) {
        return of(values, Comparator.<T>naturalOrder());
    }

    public static <T> Optional<T> of(Stream<T> values, Comparator<T> order) {
        return values.collect(groupingBy(value -> value, counting())).entrySet().stream()
                .max(Map.Entry.<T, Long>comparingByValue().thenComparing(Map.Entry.comparingByKey(order)))
                .map(Map.Entry::getKey);
    }
}
