package weft.compare;

import java.util.List;
import weft.analysis.Purchase;
import weft.studies.training.Training;
import weft.studies.value.HourlyCost;
import weft.units.Unit;

/**
 * All that a design's cost of useful work follows from, for a spreadsheet to work it out again.
 *
 * @param exaflopsPerGpuHour with no faults; not a number where the model does not fit
 */
public record CostSheet(
        String name,
        List<Purchase.Item> items,
        double years,
        double tariff,
        double pue,
        double jobShare,
        double goodput,
        double exaflopsPerGpuHour) {
    /** Of those that the value study has an answer for. */
    public static List<CostSheet> of(SideBySide designs) {
        return designs.designs().stream()
                .flatMap(design -> design.value().stream()
                        .map(value -> new CostSheet(
                                design.name(),
                                value.cost().items(),
                                value.settings().get(HourlyCost.LIFETIME) / Unit.YEAR,
                                value.settings().get(HourlyCost.TARIFF),
                                value.settings().get(HourlyCost.PUE),
                                value.jobShare(),
                                value.goodput(),
                                value.training()
                                        .map(Training::exaflopsPerGpuHour)
                                        .orElse(Double.NaN))))
                .toList();
    }
}
