package weft.engine.faults;

import java.util.Arrays;
import java.util.List;
import weft.engine.optics.LightPaths;
import weft.engine.optics.LossBudget;
import weft.engine.optics.PartValues;
import weft.fabric.Fabric;

/**
 * How much more often than its rating a module fails, for its heat and for the margin of its light path. Each link has a
 * factor, which is 1 at the usual temperature with a safe margin.
 */
public final class OpticalStress {
    /** An activation energy of 0.35 eV, Telcordia's default for the random failures of lasers, over Boltzmann's constant. */
    private static final double ACTIVATION_KELVIN = 0.35 / 8.617e-5;

    private static final double ZERO_CELSIUS = 273.15;

    private final double[] factors;

    /**
     * Dirt and age take light away, so the less margin a path has, the sooner it fails. The rate doubles from
     * {@code safeMargin} to none, and a path that does not close counts as one that just does.
     */
    public OpticalStress(Fabric fabric, double temperature, double safeMargin) {
        double heat = Math.exp(ACTIVATION_KELVIN
                * (1 / (LossBudget.USUAL_TEMPERATURE + ZERO_CELSIUS) - 1 / (temperature + ZERO_CELSIUS)));
        factors = new double[fabric.links().size()];
        Arrays.fill(factors, heat);
        LightPaths.of(fabric).forEach((path, links) -> {
            double margin = path.isOptical()
                    ? LossBudget.of(path, temperature, new PartValues()).total()
                    : Double.NaN;
            if (margin < safeMargin && safeMargin > 0) {
                double thin = Math.pow(2, 1 - Math.max(0, margin) / safeMargin);
                links.forEach(link -> factors[link] *= thin);
            }
        });
    }

    /** The mean, for a module that serves these links. */
    double of(List<Integer> links) {
        double sum = 0;
        for (int link : links) {
            sum += factors[link];
        }
        return sum / links.size();
    }
}
