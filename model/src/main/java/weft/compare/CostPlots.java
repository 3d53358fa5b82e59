package weft.compare;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.summingDouble;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import weft.analysis.Purchase;
import weft.fabric.Network;
import weft.studies.value.HourlyCost;
import weft.studies.value.ValueStudy;
import weft.study.Plot;
import weft.study.Tone;
import weft.units.Unit;

/** What each design's money and power go to. */
final class CostPlots {
    private static final String SPARES = "Spares", LOST = "Faults and checkpoints";
    private static final Map<String, Tone> TONES = Map.of(
            Purchase.GPUS,
            Tone.GOOD,
            HourlyCost.groupOf(Network.SCALE_UP),
            Tone.KIND_2,
            HourlyCost.groupOf(Network.SCALE_OUT),
            Tone.KIND_1,
            HourlyCost.ASSUMED,
            Tone.KIND_4,
            HourlyCost.groupOf(Network.SYNC),
            Tone.KIND_3,
            HourlyCost.POWER,
            Tone.WASTED,
            SPARES,
            Tone.BASELINE,
            LOST,
            Tone.FAULTY);

    private CostPlots() {}

    static Optional<Plot> ofWork(SideBySide designs) {
        return stacks("cost-of-work", "Cost of a delivered exaFLOP", "Cost", Unit.DOLLARS, designs, value -> {
            Map<String, Double> parts = new LinkedHashMap<>();
            value.training().ifPresent(training -> {
                double hourly = value.cost().perGpuHour();
                parts.putAll(value.cost().parts());
                parts.put(SPARES, hourly * (1 / value.jobShare() - 1));
                parts.put(LOST, hourly / value.jobShare() * (1 / value.goodput() - 1));
                parts.replaceAll((what, dollars) -> dollars / training.exaflopsPerGpuHour());
            });
            return parts;
        });
    }

    static Optional<Plot> ofPurchase(SideBySide designs) {
        return stacks(
                "purchase",
                "What is bought",
                "Purchase",
                Unit.DOLLARS,
                designs,
                value -> value.drawn().purchases());
    }

    static Optional<Plot> ofPower(SideBySide designs) {
        return stacks(
                "power",
                "What draws power",
                "IT power",
                Unit.WATTS,
                designs,
                value -> value.drawn().items().stream()
                        .collect(groupingBy(
                                Purchase.Item::group, LinkedHashMap::new, summingDouble(Purchase.Item::watts))));
    }

    private static Optional<Plot> stacks(
            String key,
            String title,
            String measure,
            Unit unit,
            SideBySide designs,
            Function<ValueStudy.Output, Map<String, Double>> partsOf) {
        List<Plot.Stack> stacks = designs.designs().stream()
                .map(design -> new Plot.Stack(
                        design.name(),
                        design.value().map(partsOf).orElse(Map.of()).entrySet().stream()
                                .filter(part -> part.getValue() > 0)
                                .map(part -> new Plot.Bar(
                                        part.getKey(), part.getValue(), TONES.getOrDefault(part.getKey(), Tone.KIND_5)))
                                .toList()))
                .filter(stack -> !stack.parts().isEmpty())
                .toList();
        return stacks.isEmpty()
                ? Optional.empty()
                : Optional.of(new Plot.Stacks(key, title, new Plot.Measure(measure, unit), stacks));
    }
}
