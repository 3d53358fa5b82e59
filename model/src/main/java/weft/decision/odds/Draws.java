package weft.decision.odds;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.commons.math3.random.MersenneTwister;
import org.apache.commons.math3.special.Erf;
import org.apache.commons.math3.util.MathArrays;

/**
 * Standard normal numbers for each uncertain input, in a Latin hypercube. An input's numbers follow from its name alone, so they are
 * the same whatever else is drawn, and in whatever order. Not thread-safe.
 */
final class Draws {
    /** Odds from so many are good to about one point. */
    static final int COUNT = 4000;

    private static final double[] QUANTILES = quantiles(COUNT);

    private final Map<String, double[]> byInput = new HashMap<>();

    /** The middles of so many slices of equal chance. */
    static double[] quantiles(int count) {
        return IntStream.range(0, count)
                .mapToDouble(slice -> Math.sqrt(2) * Erf.erfInv((2.0 * slice + 1) / count - 1))
                .toArray();
    }

    double of(String input, int draw) {
        return byInput.computeIfAbsent(input, Draws::shuffled)[draw];
    }

    private static double[] shuffled(String input) {
        int[] order = MathArrays.natural(COUNT);
        MathArrays.shuffle(order, new MersenneTwister(input.chars().toArray()));
        return Arrays.stream(order).mapToDouble(place -> QUANTILES[place]).toArray();
    }
}
