package weft.project;

import java.math.BigDecimal;
import java.math.MathContext;
import weft.core.parameter.Domain;
import weft.core.text.BadInputException;
import weft.core.text.Words;
import weft.core.units.Unit;

/**
 * How far an estimate may be out. The true value is below {@code low} one time in ten, and above {@code high} as often.
 *
 * @param value the estimate that it was given for
 */
public record Range(double value, double low, double high) {
    public static final String NONE = "none";

    public Range {
        if (!(low <= value && value <= high && Double.isFinite(high)) || (low <= 0 && low < high)) {
            throw new BadInputException("a range must start above 0, and must hold its value");
        }
    }

    public static Range exactly(double value) {
        return new Range(value, value, value);
    }

    /** From so many times the value to so many times it, each to three digits. */
    public static Range around(double value, double lowFactor, double highFactor) {
        MathContext digits = new MathContext(3);
        return new Range(
                value,
                Math.min(value, new BigDecimal(value * lowFactor).round(digits).doubleValue()),
                Math.max(value, new BigDecimal(value * highFactor).round(digits).doubleValue()));
    }

    /** {@code text} is as {@code 20000..30000} or {@code 40% to 55%}, or else {@code none} or empty. */
    public static Range parse(String text, double value, Domain.Amount domain) {
        if (text.isBlank() || text.strip().equalsIgnoreCase(NONE)) {
            return exactly(value);
        }
        String[] ends = text.split("\\.\\.+|–|—|\\bto\\b|(?<![eE])-", -1);
        if (ends.length != 2) {
            throw new BadInputException(Words.quote(text) + " is no range; write LOW..HIGH, or " + NONE);
        }
        double low = domain.parse(ends[0].strip());
        double high = domain.parse(ends[1].strip());
        if (low > value || high < value) {
            throw new BadInputException("%s to %s does not hold the value, which is %s"
                    .formatted(domain.format(low), domain.format(high), domain.format(value)));
        }
        return new Range(value, low, high);
    }

    public boolean isExact() {
        return low == high;
    }

    /** As {@link #parse} reads it. */
    public String text(Unit unit) {
        return isExact() ? NONE : unit.exact(low) + " to " + unit.exact(high);
    }
}
