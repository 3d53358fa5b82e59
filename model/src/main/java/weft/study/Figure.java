package weft.study;

import java.util.List;
import java.util.Optional;
import org.apache.commons.math3.stat.StatUtils;
import org.apache.commons.math3.stat.descriptive.rank.Percentile;
import weft.text.BadInputException;
import weft.text.Words;
import weft.units.Unit;

/**
 * One number of a result, in its unit's base.
 *
 * @param band from the 5th to the 95th percentile over runs, where there were several
 * @param headline whether it is one of the few that are shown first
 */
public record Figure(
        String key,
        String label,
        String meaning,
        double value,
        Unit unit,
        Optional<Band> band,
        boolean headline,
        Better better) {

    /** {@code error} is the standard error of the mean. */
    public record Band(double low, double high, double error) {
        public Band(double low, double high) {
            this(low, high, 0);
        }

        public static Band of(double[] samples) {
            Percentile percentile = new Percentile().withEstimationType(Percentile.EstimationType.R_7);
            return new Band(
                    percentile.evaluate(samples, 5),
                    percentile.evaluate(samples, 95),
                    Math.sqrt(StatUtils.variance(samples) / samples.length));
        }
    }

    public static Figure of(String key, String label, String meaning, double value, Unit unit) {
        return new Figure(key, label, meaning, value, unit, Optional.empty(), false, Better.NEITHER);
    }

    /** The mean of one sample from each run. */
    public static Figure meanOf(String key, String label, String meaning, double[] samples, Unit unit) {
        Optional<Band> band = samples.length > 1 ? Optional.of(Band.of(samples)) : Optional.empty();
        return new Figure(key, label, meaning, StatUtils.mean(samples), unit, band, false, Better.NEITHER);
    }

    /** The one with {@code key} or, with no key, the first headline. */
    public static Figure pick(List<Figure> figures, String key) {
        return key.isEmpty()
                ? figures.stream().filter(Figure::headline).findFirst().orElse(figures.get(0))
                : BadInputException.at("figure", () -> Words.pick(figures, Figure::key, key));
    }

    /** Whether the two differ by no more than twice the standard error of their difference, or by rounding. */
    public boolean tiesWith(Figure other) {
        double noise = 2
                * Math.hypot(
                        band.map(Band::error).orElse(0.0),
                        other.band.map(Band::error).orElse(0.0));
        return Math.abs(value - other.value) <= noise + 1e-9 * Math.abs(value);
    }

    public Figure asHeadline() {
        return new Figure(key, label, meaning, value, unit, band, true, better);
    }

    public Figure times(double factor) {
        Optional<Band> scaled =
                band.map(range -> new Band(range.low() * factor, range.high() * factor, range.error() * factor));
        return new Figure(key, label, meaning, value * factor, unit, scaled, headline, better);
    }

    public Figure betterIf(Better way) {
        return new Figure(key, label, meaning, value, unit, band, headline, way);
    }

    /** Whether it is the better of the two, by more than the noise. */
    public boolean beats(Figure other) {
        return better.welcomes(value - other.value) && !tiesWith(other);
    }

    public String text() {
        return unit.format(value);
    }

    /** Empty where there is no band, or all runs agree. */
    public String bandText() {
        return band.filter(range -> range.low() < range.high())
                .map(range -> unit.formatRange(range.low(), range.high()))
                .orElse("");
    }
}
