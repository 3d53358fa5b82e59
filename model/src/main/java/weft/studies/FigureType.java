package weft.studies;

import java.util.Optional;
import org.apache.commons.math3.stat.StatUtils;
import weft.core.units.Unit;

/**
 * What one number of a result is. Each is a constant beside its study, by which other code names it.
 *
 * @param key what scripts and requirements call it
 * @param ifZero what to show where zero stands for having no such value; empty where zero is a value
 */
public record FigureType(String key, String label, Unit unit, Better better, String meaning, String ifZero) {
    public static FigureType of(String key, String label, Unit unit, Better better) {
        return new FigureType(key, label, unit, better, "", "");
    }

    /** One that describes the design and does not judge it. */
    public static FigureType of(String key, String label, Unit unit) {
        return of(key, label, unit, Better.NEITHER);
    }

    /** With a sentence for a tooltip or a report. A study may give it late, to name the link or the split in question. */
    public FigureType means(String sentence) {
        return new FigureType(key, label, unit, better, sentence, ifZero);
    }

    public FigureType labelled(String newLabel) {
        return new FigureType(key, newLabel, unit, better, meaning, ifZero);
    }

    /** For the most that a target allows. Scripts get zero where nothing reaches it, and readers get words. */
    public FigureType zeroIfUnreachable() {
        return new FigureType(key, label, unit, better, meaning, "not reachable");
    }

    /** {@code value} is in the unit's base. */
    public Figure is(double value) {
        return new Figure(this, value, Optional.empty(), false);
    }

    public Figure is(long count) {
        return is((double) count);
    }

    /** The mean of one sample from each run, with their band. */
    public Figure meanOf(double[] samples) {
        Optional<Figure.Band> band = samples.length > 1 ? Optional.of(Figure.Band.of(samples)) : Optional.empty();
        return new Figure(this, StatUtils.mean(samples), band, false);
    }
}
