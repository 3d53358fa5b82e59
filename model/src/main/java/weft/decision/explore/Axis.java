package weft.decision.explore;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import weft.core.parameter.Domain;
import weft.core.parameter.Parameter;
import weft.core.text.BadInputException;
import weft.core.text.DecimalMark;
import weft.core.text.Numbers;
import weft.core.text.Words;
import weft.core.units.Unit;
import weft.project.PartKeys;

/** One key of a sweep, of the design or of the study, and the values to try. */
public record Axis(String key, List<String> values) {
    private static final int USUAL_COUNT = 7;

    private static final Pattern RANGE = Pattern.compile("([\\d.]*\\d)([^.]*)\\.\\.([\\d.]*\\d)\\2:(\\d{1,5})");

    /** {@code KEY=A,B,C}, in which {@code 1ms..9ms:5} stands for five even steps. */
    public static Axis parse(String text) {
        Map.Entry<String, String> pair = Words.pair(text);
        List<String> values = Stream.of(pair.getValue().split(",", -1))
                .map(String::strip)
                .flatMap(Axis::expand)
                .distinct()
                .toList();
        if (values.contains("")) {
            throw new BadInputException(Words.quote(text) + " has an empty value; write KEY=A,B,C");
        }
        return new Axis(pair.getKey(), values);
    }

    /** Every option of a choice, a few values from end to end of a slider, or a few around a part's own value. */
    public static Axis spanning(String key, Parameter<?> parameter) {
        if (PartKeys.isOne(key)
                && parameter.domain() instanceof Domain.Derived<?> derived
                && derived.given() instanceof Domain.Amount amount) {
            return around(key, amount, amount.parse(parameter.defaultText()));
        }
        List<String> all =
                parameter.domain() instanceof Domain.Choice<?> choice ? choice.options() : stopsOf(parameter.domain());
        if (all.isEmpty()) {
            throw new BadInputException(parameter.label() + " has no slider, so it needs its values.");
        }
        int count = parameter.domain() instanceof Domain.Choice ? all.size() : Math.min(USUAL_COUNT, all.size());
        List<String> values = IntStream.range(0, count)
                .mapToObj(i -> all.get(i * (all.size() - 1) / Math.max(1, count - 1)))
                .toList();
        return new Axis(key, values);
    }

    /** Times differ by decades between technologies, and other values by far less. */
    private static Axis around(String key, Domain.Amount domain, double present) {
        DoubleStream factors = domain.unit() == Unit.SECONDS
                ? DoubleStream.of(1e-3, 1e-2, 0.1, 1, 10, 100, 1e3)
                : DoubleStream.of(0.25, 0.5, 0.75, 1, 1.5, 2, 4);
        return new Axis(
                key,
                factors.map(factor -> new BigDecimal(factor * present, new MathContext(6)).doubleValue())
                        .filter(value -> value >= domain.min() && value <= domain.max())
                        .distinct()
                        .sorted()
                        .mapToObj(domain::format)
                        .toList());
    }

    private static <T> List<String> stopsOf(Domain<T> domain) {
        return domain.stops().stream().map(domain::format).toList();
    }

    private static Stream<String> expand(String value) {
        Matcher range = RANGE.matcher(value);
        if (!range.matches()) {
            return Stream.of(value);
        }
        BigDecimal from = Numbers.parse(range.group(1), DecimalMark.POINT);
        BigDecimal span = Numbers.parse(range.group(3), DecimalMark.POINT).subtract(from);
        int steps = Math.max(1, Integer.parseInt(range.group(4)) - 1);
        return IntStream.rangeClosed(0, steps)
                .mapToObj(step -> span.multiply(BigDecimal.valueOf(step)))
                .map(part -> from.add(part.divide(BigDecimal.valueOf(steps), new MathContext(6))))
                .map(number -> number.stripTrailingZeros().toPlainString() + range.group(2));
    }
}
