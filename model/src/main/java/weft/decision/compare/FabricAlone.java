package weft.decision.compare;

import static java.util.Objects.requireNonNull;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import weft.core.parameter.Settings;
import weft.core.text.Words;
import weft.core.units.Unit;
import weft.engine.cost.Bill;
import weft.fabric.parts.Attribute;
import weft.fabric.parts.Part;
import weft.fabric.parts.PartKind;
import weft.fabric.parts.Parts;
import weft.project.Evaluator;
import weft.project.Project;
import weft.project.Workload;
import weft.studies.Monitor;
import weft.studies.Table;
import weft.studies.training.NetworkSettings;
import weft.studies.training.TrainingStudy;
import weft.studies.value.BillSettings;
import weft.studies.value.Delivery;

/**
 * Designs that differ in their GPU, run again with the same one. What is left of a gap between them is then their fabrics'.
 *
 * @param costs of their work with that GPU, by their names
 */
public record FabricAlone(Part gpu, Map<String, Double> costs) {
    /** A GPU's ports belong to its fabric, so each design keeps its own. */
    private static final Set<Attribute> OF_PORTS = Set.of(Attribute.RATE, Attribute.FORM_FACTOR);

    private static final Set<Attribute> OF_THE_BILL = Set.of(Attribute.PRICE, Attribute.POWER);

    /** The quickest of the {@code gpus}, since a fabric must keep up with that. Nothing, if they are all alike. */
    static Optional<Part> sharedAmong(List<Part> gpus) {
        return gpus.stream()
                .max(Comparator.comparingDouble(
                                (Part gpu) -> gpu.amount(Attribute.PEAK_FLOPS).orElse(0)
                                        * gpu.amount(Attribute.SUSTAINED_SHARE).orElse(0))
                        .thenComparing(Part::id, Comparator.reverseOrder())
                        .thenComparingDouble(gpu -> gpu.price(0).orElse(0)))
                .filter(gpu -> !gpus.stream().allMatch(other -> areAlike(gpu, other)));
    }

    /** A design whose GPU is {@code own}, with {@code shared} in its place. A price or a speed that was set for one design's GPU no longer holds. */
    static Project withGpu(Project given, Part own, Part shared) {
        Project design = given.edit(alternative -> alternative.changingSettings(
                settings -> settings.without(BillSettings.GPU_PRICE).without(TrainingStudy.MATRIX_EFFICIENCY)));
        if (areAlike(own, shared)) {
            return design;
        }
        Part fitted = shared;
        for (Attribute attribute : OF_PORTS) {
            fitted = fitted.with(attribute, own.value(attribute));
        }
        return design.withParts(Parts.NONE.with(fitted))
                .edit(alternative ->
                        alternative.withSettings(Settings.NONE.withValue(NetworkSettings.GPU, shared.id())));
    }

    /** Nothing, unless the designs that qualify differ in their GPU, and several can do the work with one. */
    static Optional<FabricAlone> of(Ranking ranking, Evaluators evaluators, Monitor monitor) {
        List<StudiedDesign> designs = ranking.isFair() ? ranking.qualified() : List.of();
        Workload workload = ranking.yardstick().workload();
        return sharedAmong(designs.stream().map(StudiedDesign::gpu).toList())
                .map(gpu -> {
                    Map<String, Double> costs = new ConcurrentHashMap<>();
                    LargestFirst.forEach(
                            designs,
                            design -> costWith(gpu, design, workload, evaluators, monitor)
                                    .filter(Double::isFinite)
                                    .ifPresent(cost -> costs.put(design.name(), cost)));
                    return new FabricAlone(gpu, Map.copyOf(costs));
                })
                .filter(alone -> alone.costs.size() > 1
                        && alone.costs.containsKey(designs.get(0).name()));
    }

    /** A GPU that differs only in what it costs and draws does the same work, and so needs no run. */
    private static Optional<Double> costWith(
            Part gpu, StudiedDesign design, Workload workload, Evaluators evaluators, Monitor monitor) {
        Project fitted = withGpu(design.project(), design.gpu(), gpu);
        Evaluator evaluator = evaluators.withAnotherGpu(design.name());
        if (design.project().settings().get(TrainingStudy.MATRIX_EFFICIENCY).isPresent()
                || differences(design.gpu(), gpu).anyMatch(attribute -> !OF_THE_BILL.contains(attribute))) {
            return StudiedDesign.deliveryOf(fitted, workload, evaluator, monitor)
                    .map(Delivery::cost);
        }
        return design.delivery(workload)
                .map(work -> fitted.equals(design.project())
                        ? work.cost()
                        : new Bill(evaluator.purchase(fitted), work.bill().terms()).perHour() / work.perHour());
    }

    /** Whether the {@code first} of the ranking owes its place to its fabric. */
    String verdict(String first) {
        String rival = costs.keySet().stream()
                .filter(name -> !name.equals(first))
                .sorted()
                .min(Comparator.comparing(this::costOf))
                .orElseThrow();
        double ratio = costOf(rival) / costOf(first);
        return ratio >= 1
                ? "With %s in every design, %s still leads, by %s over %s."
                        .formatted(gpu.name(), first, Words.percent(1 - 1 / ratio), rival)
                : "%s leads through its GPU: with %s in every design, %s costs %s less."
                        .formatted(first, gpu.name(), rival, Words.percent(1 - ratio));
    }

    /** Each design's gap to the first, as the product of what its GPU and its fabric give. */
    List<List<Table.Cell>> rows(Ranking ranking) {
        StudiedDesign first = ranking.qualified().get(0);
        ToDoubleFunction<StudiedDesign> ofFabric = design -> costOf(design.name()) / costOf(first.name());
        Map<String, Function<StudiedDesign, Table.Cell>> rows = new LinkedHashMap<>();
        rows.put("The same, all with " + gpu.name(), design -> Table.cell(costOf(design.name()), Unit.DOLLARS));
        rows.put(
                "Dearer through its fabric",
                design -> design.equals(first)
                        ? Table.cell("")
                        : Table.cell(Words.change(ofFabric.applyAsDouble(design) - 1)));
        rows.put(
                "Dearer through its GPU",
                design -> design.equals(first)
                        ? Table.cell("")
                        : Table.cell(Words.change(
                                ranking.costOf(design) / ranking.costOf(first) / ofFabric.applyAsDouble(design) - 1)));
        return rows.entrySet().stream()
                .map(row -> ranking.designs()
                        .row(
                                row.getKey(),
                                design -> costs.containsKey(design.name())
                                        ? row.getValue().apply(design)
                                        : Table.ABSENT))
                .toList();
    }

    private double costOf(String name) {
        return requireNonNull(costs.get(name));
    }

    private static boolean areAlike(Part one, Part other) {
        return differences(one, other).findAny().isEmpty();
    }

    private static Stream<Attribute> differences(Part one, Part other) {
        return PartKind.GPU.attributes().stream()
                .filter(attribute ->
                        !OF_PORTS.contains(attribute) && !one.amount(attribute).equals(other.amount(attribute)));
    }
}
