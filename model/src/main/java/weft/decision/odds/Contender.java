package weft.decision.odds;

import java.util.List;
import java.util.function.ToDoubleFunction;

/**
 * A design whose cost of work depends on some estimates.
 *
 * @param cost with a value for each of the {@code estimates}, in their order
 * @param luck how far each of its runs was from their mean, as a share of it. Runs of one number meet the same luck in all designs.
 */
public record Contender(String name, List<Estimate> estimates, ToDoubleFunction<double[]> cost, List<Double> luck) {
    /** With each estimate so many standard deviations from its median, by the key of its draw. */
    double costWith(ToDoubleFunction<String> deviations) {
        return cost.applyAsDouble(estimates.stream()
                .mapToDouble(estimate -> estimate.at(deviations.applyAsDouble(estimate.draw())))
                .toArray());
    }
}
