package weft.parameter;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import weft.text.BadInputException;
import weft.text.Words;
import weft.units.Unit;

/**
 * One setting.
 *
 * @param key {@code owner.name}; a template's parameters have only the name, since the block that uses them owns them
 * @param meaning one line for a tooltip or help
 * @param prominent whether it is one of the few that matter most; the others fold away
 * @param condition whether it is part of the scenario (the workload, the faults or the tariff), which designs that are
 *     compared share
 */
public record Parameter<T>(
        String key,
        String label,
        String meaning,
        Domain<T> domain,
        T fallback,
        Basis basis,
        boolean prominent,
        boolean condition) {

    public static <T> Parameter<T> of(
            String key, String label, String meaning, Domain<T> domain, String fallback, Basis basis) {
        return new Parameter<>(key, label, meaning, domain, domain.parse(fallback), basis, true, false);
    }

    /** The first of each key. A study may fold another's parameter away, or give it another default. */
    public static List<Parameter<?>> distinctByKey(Stream<Parameter<?>> parameters) {
        Set<String> keys = new HashSet<>();
        return parameters.filter(parameter -> keys.add(parameter.key())).toList();
    }

    /** The lists end to end, with the first of each key. */
    @SafeVarargs
    public static List<Parameter<?>> join(List<? extends Parameter<?>>... lists) {
        Stream.Builder<Parameter<?>> all = Stream.builder();
        for (List<? extends Parameter<?>> list : lists) {
            list.forEach(all);
        }
        return distinctByKey(all.build());
    }

    public static List<Parameter<?>> allAdvanced(List<Parameter<?>> parameters) {
        return parameters.stream().<Parameter<?>>map(Parameter::asAdvanced).toList();
    }

    public Parameter<T> asAdvanced() {
        return new Parameter<>(key, label, meaning, domain, fallback, basis, false, condition);
    }

    public Parameter<T> asCondition() {
        return new Parameter<>(key, label, meaning, domain, fallback, basis, prominent, true);
    }

    public Parameter<T> asProminent() {
        return new Parameter<>(key, label, meaning, domain, fallback, basis, true, condition);
    }

    public Parameter<T> withDefault(String text, Basis newBasis) {
        return new Parameter<>(key, label, meaning, domain, parse(text), newBasis, prominent, condition);
    }

    /** The key without its owner. */
    public String name() {
        return key.substring(key.indexOf('.') + 1);
    }

    public T parse(String text) {
        return BadInputException.at(name(), () -> domain.parse(text));
    }

    /** {@code text} as files hold it, or a complaint if it is no value of this parameter. */
    public String canonical(String text) {
        return domain.format(parse(text));
    }

    /** A value's text as a reader would have it. */
    public String shown(String text) {
        Domain<?> given = domain instanceof Domain.Derived<?> derived ? derived.given() : domain;
        if (text.equals(Domain.Derived.AUTO) || given instanceof Domain.Choice) {
            return Words.labelOf(text);
        }
        return given instanceof Domain.Count count ? Unit.NUMBER.format(count.parse(text)) : text;
    }

    public String defaultText() {
        return domain.format(fallback);
    }
}
