package weft.studies.health;

import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import weft.studies.Step;

/**
 * What the health of its optics does to a fabric, for the studies that build on it.
 *
 * @param flapRates each second, for each drawn link whose living cables flap
 * @param outageSeconds the mean of one flap
 * @param deadLinks drawn links in order, each once for every cable of it that the scenario kills
 * @param degradedLinks for each drawn link that is slowed, the mean share of their bandwidth that its living cables keep
 */
public record FabricHealth(
        Map<Integer, Double> flapRates,
        double outageSeconds,
        List<Integer> deadLinks,
        Map<Integer, Double> degradedLinks) {

    public static final Step<FabricHealth> STEP = Step.of(
            HealthSettings.OF_SETUP.and(OpticsSurvey.STEP.needs()), context -> new CableTally(context).toHealth());

    public double flapsPerSecond() {
        return flapsPerSecond(link -> true);
    }

    /** Of the links that are {@code chosen}. */
    public double flapsPerSecond(IntPredicate chosen) {
        return flapRates.entrySet().stream()
                .filter(link -> chosen.test(link.getKey()))
                .mapToDouble(Map.Entry::getValue)
                .sum();
    }
}
