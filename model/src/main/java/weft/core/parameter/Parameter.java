package weft.core.parameter;

import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import weft.core.text.BadInputException;
import weft.core.text.Words;
import weft.core.units.Unit;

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

    /** The start of a declaration, which goes on with what it means, what it takes and its default. */
    public record Named(String key, String label, boolean prominent, String meaning) {
        public Named means(String line) {
            return new Named(key, label, prominent, line);
        }

        public <T> Typed<T> taking(Domain<T> domain) {
            return new Typed<>(this, domain);
        }

        public <E extends Enum<E>> Typed<E> taking(Class<E> choices) {
            return taking(new Domain.Choice<>(choices));
        }
    }

    /** A declaration that lacks only its default. */
    public record Typed<T>(Named named, Domain<T> domain) {
        public Parameter<T> byDefault(String text, Basis basis) {
            return new Parameter<>(
                    named.key, named.label, named.meaning, domain, domain.parse(text), basis, named.prominent, false);
        }

        /** It is worked out from other inputs unless the user gives it. */
        public Parameter<Optional<T>> autoByDefault(Basis basis) {
            return named.taking(new Domain.Derived<>(domain)).byDefault(Domain.Derived.AUTO, basis);
        }
    }

    /** One of the few that matter most. */
    public static Named of(String key, String label) {
        return new Named(key, label, true, "");
    }

    /** One that is folded away. */
    public static Named advanced(String key, String label) {
        return new Named(key, label, false, "");
    }

    /** The first of each key. A study may fold another's parameter away. */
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

    /** For a template that shares a key with others. Studies never differ in a default. */
    public Parameter<T> withDefault(String text, Basis newBasis) {
        return new Parameter<>(key, label, meaning, domain, parse(text), newBasis, prominent, condition);
    }

    /** By key, since a study may show a parameter more or less prominently than its owner does. */
    public boolean isAmong(List<? extends Parameter<?>> parameters) {
        return parameters.stream().anyMatch(other -> other.key().equals(key));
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
        if (given instanceof Domain.Amount amount && amount.unit() == Unit.DOLLARS && !text.contains(".")) {
            return amount.parse(text) < 100 ? text : Unit.DOLLARS.format(amount.parse(text));
        }
        return given instanceof Domain.Count count ? Unit.NUMBER.format(count.parse(text)) : text;
    }

    public String defaultText() {
        return domain.format(fallback);
    }
}
