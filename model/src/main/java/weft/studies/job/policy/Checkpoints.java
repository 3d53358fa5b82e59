package weft.studies.job.policy;

import java.math.BigDecimal;
import java.math.MathContext;
import weft.core.parameter.Settings;
import weft.core.units.Multiple;
import weft.core.units.Unit;

/** How often a job saves its state. */
public final class Checkpoints {
    private static final MathContext DIGITS = new MathContext(2);

    private Checkpoints() {}

    /** The interval that is set, or else the best to two digits, as an operator would set it. */
    public static double interval(Settings settings, double restartsPerSecond) {
        return settings.get(JobPolicy.INTERVAL).orElseGet(() -> {
            double best = bestInterval(settings, restartsPerSecond);
            Multiple multiple = Unit.SECONDS.multipleFor(best);
            return Math.min(
                    Unit.YEAR,
                    multiple.toBase(BigDecimal.valueOf(multiple.fromBase(best)).round(DIGITS)));
        });
    }

    /** Daly's series, from a second to a year. */
    public static double bestInterval(Settings settings, double restartsPerSecond) {
        if (restartsPerSecond == 0) {
            return Unit.YEAR;
        }
        double between = 1 / restartsPerSecond;
        double root = Math.sqrt(settings.get(JobPolicy.SAVE) / (2 * between));
        double best = root < 1 ? 2 * between * root * (1 - root / 3) * (1 - root / 3) : between;
        return Math.max(1, Math.min(Unit.YEAR, best));
    }
}
