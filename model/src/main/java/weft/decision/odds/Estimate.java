package weft.decision.odds;

import weft.core.parameter.Domain;
import weft.core.units.Unit;
import weft.project.Range;

/**
 * An input that is not known for sure.
 *
 * @param draw estimates with the same one are high or low together
 * @param advice how to pin it down, as in {@code get a quote for H100}
 * @param isEitherOr whether it is its range's low or its high, with even odds, and nothing between
 */
public record Estimate(
        String key, String draw, String label, String advice, Domain.Amount domain, Range range, boolean isEitherOr) {
    /** The standard normal distribution's 90th percentile. */
    static final double NINETIETH = 1.2815515655446004;

    public double value() {
        return range.value();
    }

    /** So many standard deviations from its median. It is log-normal on each side, with the spread that its range has there. */
    public double at(double deviations) {
        if (range.isExact() || isEitherOr) {
            return deviations <= 0 ? range.low() : range.high();
        }
        double end = deviations < 0 ? range.low() : range.high();
        double drawn = value() * Math.pow(end / value(), Math.abs(deviations) / NINETIETH);
        return Math.max(domain.min(), Math.min(domain.max(), drawn));
    }

    public String valueText() {
        return textOf(value());
    }

    /** For reading, where {@link #rangeText} is for a field. */
    public String textOf(double amount) {
        return domain.unit() == Unit.DOLLARS ? domain.unit().format(amount) : domain.format(amount);
    }

    public String rangeText() {
        return range.text(domain.unit());
    }

    /** The range that a user's text gives it. */
    public Range parse(String text) {
        return Range.parse(text, value(), domain);
    }
}
