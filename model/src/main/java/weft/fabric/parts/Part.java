package weft.fabric.parts;

import static java.util.stream.Collectors.joining;

import java.util.Collections;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import weft.core.parameter.Basis;
import weft.core.text.BadInputException;
import weft.core.text.Words;

/** A thing that can be bought or built in. A value that nobody has given is absent, never zero. */
public record Part(String id, PartKind kind, String name, Map<Attribute, Value> values) {

    /** The word that stands for every form factor. */
    public static final String ANY = "any";

    /** The form factor of optics that come with their switch, and cannot be plugged into anything else. */
    public static final String CO_PACKAGED = "cpo";

    /** {@code amount} is the value in its base unit, or not a number where it is words. */
    public record Value(String text, double amount, Basis basis) {}

    public Part {
        Map<Attribute, Value> ordered = new EnumMap<>(Attribute.class);
        ordered.putAll(values);
        values = Collections.unmodifiableMap(ordered);
    }

    /** Stands in for a part that a design names and nobody has. It states nothing, so every check on it says unknown. */
    public static Part placeholder(String id, PartKind kind) {
        return new Part(id, kind, id + " (unknown part)", Map.of());
    }

    public Optional<Value> value(Attribute attribute) {
        return Optional.ofNullable(values.get(attribute));
    }

    public OptionalDouble amount(Attribute attribute) {
        Value value = values.get(attribute);
        return value == null ? OptionalDouble.empty() : OptionalDouble.of(value.amount());
    }

    /** Whether it states that {@code attribute} is {@code option}. */
    public boolean has(Attribute attribute, Enum<?> option) {
        return value(attribute)
                .filter(value -> value.text().equals(Words.keyOf(option)))
                .isPresent();
    }

    /** For one of them, that long if it is a cable. */
    public OptionalDouble price(double metres) {
        OptionalDouble each = amount(Attribute.PRICE);
        return each.isPresent()
                ? OptionalDouble.of(each.getAsDouble()
                        + metres * amount(Attribute.PRICE_PER_METRE).orElse(0))
                : each;
    }

    /** How many connections of {@code rate} a packet switch takes. */
    public int portsAt(double rate) {
        return (int) Math.min(
                amount(Attribute.PORTS).orElse(Integer.MAX_VALUE),
                amount(Attribute.RATE).orElse(0) / rate + 1e-9);
    }

    /** How many lanes of a SerDes carry {@code bandwidth}. */
    public long lanesFor(double bandwidth) {
        return (long) Math.ceil(bandwidth / amount(Attribute.LANE_RATE).orElse(bandwidth) - 1e-9);
    }

    /** Whether a module sends its lanes as wavelengths on one fibre, and not each on a fibre of its own. */
    public boolean isMultiplexed() {
        return value(Attribute.WAVELENGTHS)
                .filter(grid -> grid.text().toUpperCase(Locale.ROOT).contains("WDM"))
                .isPresent();
    }

    /** How many links one of these can end, lighting one at a time. */
    public int paths() {
        return (int) amount(Attribute.PATHS).orElse(1);
    }

    /** With one value changed or, if none is given, made unknown. */
    public Part with(Attribute attribute, Optional<Value> value) {
        Map<Attribute, Value> changed = new HashMap<>(values);
        changed.compute(attribute, (key, old) -> value.orElse(null));
        return new Part(id, kind, name, changed).validated();
    }

    public Part renamed(String newId, String newName) {
        return new Part(newId, kind, newName, values).validated();
    }

    /** Returns this part, or refuses it for what no single value's range can show. */
    public Part validated() {
        if (id.isBlank()
                || id.length() > 100
                || !id.equals(id.strip())
                || id.equalsIgnoreCase("none")
                || name.isBlank()) {
            throw new BadInputException("a part needs a name, and an id of up to 100 characters that is not 'none'");
        }
        for (Attribute attribute : Attribute.values()) {
            boolean stated = values.containsKey(attribute);
            if (stated ? !attribute.appliesTo(kind) : kind.required().contains(attribute)) {
                throw new BadInputException(Words.quote(Words.keyOf(attribute))
                        + (stated ? " does not apply to" : " is missing, and is needed for") + " the kind "
                        + Words.keyOf(kind));
            }
        }
        if (kind == PartKind.FEC
                && 2 * amount(Attribute.CORRECTS).orElseThrow()
                        > amount(Attribute.CODEWORD_SYMBOLS).orElseThrow()
                                - amount(Attribute.DATA_SYMBOLS).orElseThrow()) {
            throw new BadInputException(
                    "'corrects' is impossible: no code corrects more than half as many symbols as it adds");
        }
        return this;
    }

    /** Whether every word of {@code query} is in its id, name, kind or values. */
    public boolean matches(String query) {
        String text = (id + " " + name + " " + kind.label() + " "
                        + values.values().stream().map(Value::text).collect(joining(" ")))
                .toLowerCase(Locale.ROOT);
        return Stream.of(query.toLowerCase(Locale.ROOT).split("\\s+", -1)).allMatch(text::contains);
    }

    /** Parts key maps once for each of a fabric's links, so the id alone is hashed. */
    @Override
    public int hashCode() {
        return id.hashCode();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return this == other
                || (other instanceof Part part
                        && id.equals(part.id)
                        && kind == part.kind
                        && name.equals(part.name)
                        && values.equals(part.values));
    }
}
