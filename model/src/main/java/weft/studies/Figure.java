package weft.studies;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.apache.commons.math3.stat.StatUtils;
import org.apache.commons.math3.stat.descriptive.rank.Percentile;
import org.apache.commons.math3.util.MathArrays;
import weft.core.text.BadInputException;
import weft.core.text.Words;
import weft.core.units.Unit;

/**
 * One number of a result, in its unit's base.
 *
 * @param band from the 5th to the 95th percentile over runs, where there were several
 * @param headline whether it is one of the few that are shown first
 */
public record Figure(FigureType type, double value, Optional<Band> band, boolean headline) {

    /** {@code deviations} are those of each run from the mean, in order; none where the runs are not known. */
    public record Band(double low, double high, List<Double> deviations) {
        public Band(double low, double high) {
            this(low, high, List.of());
        }

        public static Band of(double[] samples) {
            Percentile percentile = new Percentile().withEstimationType(Percentile.EstimationType.R_7);
            double mean = StatUtils.mean(samples);
            return new Band(
                    percentile.evaluate(samples, 5),
                    percentile.evaluate(samples, 95),
                    Arrays.stream(samples).mapToObj(sample -> sample - mean).toList());
        }

        /** With other ends, and each deviation so many times as large. */
        public Band scaled(double newLow, double newHigh, double factor) {
            return new Band(
                    newLow,
                    newHigh,
                    deviations.stream().map(deviation -> deviation * factor).toList());
        }
    }

    /** The one with {@code key} or, with no key, the first headline. */
    public static Figure pick(List<Figure> figures, String key) {
        return key.isEmpty()
                ? figures.stream().filter(Figure::headline).findFirst().orElse(figures.get(0))
                : BadInputException.at("figure", () -> Words.pick(figures, Figure::key, key));
    }

    /** Whether the two differ by no more than twice the standard error of their difference, or by rounding. */
    public boolean tiesWith(Figure other) {
        double[] own = deviations();
        double[] theirs = other.deviations();
        // Runs of one number draw the same faults, so the luck that two designs share is no noise between them.
        double error = own.length == theirs.length
                ? standardError(MathArrays.ebeSubtract(own, theirs))
                : Math.hypot(standardError(own), standardError(theirs));
        return Math.abs(value - other.value) <= 2 * error + 1e-9 * Math.abs(value);
    }

    public String key() {
        return type.key();
    }

    public String label() {
        return type.label();
    }

    public String meaning() {
        return type.meaning();
    }

    public Unit unit() {
        return type.unit();
    }

    public Better better() {
        return type.better();
    }

    /** Whatever its label and meaning have become. */
    public boolean isOf(FigureType declared) {
        return key().equals(declared.key());
    }

    public Figure asHeadline() {
        return new Figure(type, value, band, true);
    }

    public Figure times(double factor) {
        return new Figure(
                type,
                value * factor,
                band.map(range -> range.scaled(range.low() * factor, range.high() * factor, factor)),
                headline);
    }

    /** Whether it is the better of the two, by more than the noise. */
    public boolean beats(Figure other) {
        return better().welcomes(value - other.value) && !tiesWith(other);
    }

    public String text() {
        return cell().text();
    }

    public Table.Cell cell() {
        return value == 0 && !type.ifZero().isEmpty() ? Table.cell(type.ifZero()) : Table.cell(value, unit());
    }

    /** Empty where there is no band, or its ends read the same. */
    public String bandText() {
        return band.filter(range -> !unit().format(range.low()).equals(unit().format(range.high())))
                .map(range -> unit().formatRange(range.low(), range.high()))
                .orElse("");
    }

    private double[] deviations() {
        return band.stream()
                .flatMap(range -> range.deviations().stream())
                .mapToDouble(Double::doubleValue)
                .toArray();
    }

    private static double standardError(double[] deviations) {
        return deviations.length < 2 ? 0 : Math.sqrt(StatUtils.variance(deviations) / deviations.length);
    }
}
