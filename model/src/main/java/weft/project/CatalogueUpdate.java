package weft.project;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toUnmodifiableSet;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import weft.core.text.Words;
import weft.fabric.Finding;
import weft.fabric.parts.Attribute;
import weft.fabric.parts.Part;
import weft.fabric.parts.Parts;

/** Where a project's copies of parts have fallen behind the catalogue. A value that its user gave never has. */
public record CatalogueUpdate(Parts own, List<Change> changes) {
    public static final String OUTDATED = "parts-outdated";

    private static final int MOST_NAMED = 3;
    /** A value is known for the catalogue's by its source, so a source that leaves the catalogue must be added here. */
    private static final Set<String> SOURCES = Stream.concat(
                    Stream.of(
                            "0.005% of cables a day in Google's TPUv4 fleet",
                            "the low end of 10 to 30 ns", "the middle of 10 to 30 ns"),
                    Parts.catalogue().all().stream()
                            .flatMap(part -> part.values().values().stream())
                            .map(value -> value.basis().source()))
            .collect(toUnmodifiableSet());

    /** {@code part} is the project's copy, and {@code value} the catalogue's. */
    public record Change(Part part, Attribute attribute, Part.Value value) {
        public String describe() {
            return "%s, %s: from %s to %s"
                    .formatted(
                            part.name(),
                            Words.keyOf(attribute),
                            part.value(attribute).map(Part.Value::text).orElse("not given"),
                            value.text());
        }
    }

    public static CatalogueUpdate of(Parts own) {
        List<Change> changes = new ArrayList<>();
        for (Part copy : own.all()) {
            Parts.catalogue()
                    .find(copy.id())
                    .filter(stock -> stock.kind() == copy.kind()
                            && copy.values().values().stream().anyMatch(CatalogueUpdate::isStock))
                    .ifPresent(stock -> stock.values().forEach((attribute, value) -> {
                        if (copy.value(attribute)
                                .map(old -> isBehind(attribute, old, value))
                                .orElse(true)) {
                            changes.add(new Change(copy, attribute, value));
                        }
                    }));
        }
        return new CatalogueUpdate(own, List.copyOf(changes));
    }

    public Parts updated() {
        Parts parts = own;
        for (Change change : changes) {
            parts = parts.with(parts.get(change.part().id()).with(change.attribute(), Optional.of(change.value())));
        }
        return parts;
    }

    public Optional<Finding> finding() {
        List<String> names =
                changes.stream().map(change -> change.part().name()).distinct().toList();
        if (names.isEmpty()) {
            return Optional.empty();
        }
        return Optional.of(Finding.warning(
                OUTDATED,
                "The catalogue has newer values for %s of this project: %s%s."
                        .formatted(
                                Words.count(names.size(), "part"),
                                names.stream().limit(MOST_NAMED).collect(joining(", ")),
                                names.size() > MOST_NAMED ? " and others" : ""),
                "Choose Update parts from the Design menu, or run weft update. Your own prices and values stay."));
    }

    /** A price that differs while its source does not was typed over in the project's file. */
    private static boolean isBehind(Attribute attribute, Part.Value old, Part.Value stock) {
        boolean isQuote = (attribute == Attribute.PRICE || attribute == Attribute.PRICE_PER_METRE)
                && old.basis().equals(stock.basis());
        return !old.text().equals(stock.text()) && isStock(old) && !isQuote;
    }

    private static boolean isStock(Part.Value value) {
        return SOURCES.contains(value.basis().source());
    }
}
