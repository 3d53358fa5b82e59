package weft.studies.value;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.summingDouble;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import weft.analysis.BillOfMaterials;
import weft.analysis.Purchase;
import weft.fabric.Fabric;
import weft.fabric.Network;
import weft.parameter.Basis;
import weft.parameter.Domain;
import weft.parameter.Parameter;
import weft.parameter.Settings;
import weft.parts.Attribute;
import weft.studies.parallel.AssumedScaleOut;
import weft.studies.parallel.NetworkSettings;
import weft.study.MemoKey;
import weft.study.StudyContext;
import weft.units.Unit;

/**
 * What owning a cluster costs, whatever it is used for.
 *
 */
public record HourlyCost(List<Purchase.Item> items, int gpus, Settings settings) {
    public static final Parameter<Double> LIFETIME = Parameter.of(
                    "value.lifetime",
                    "Lifetime",
                    "Over which the purchase is written off.",
                    Domain.Amount.of(Unit.SECONDS, "1d", "50y").stoppingAt("2y", "3y", "4y", "5y", "6y"),
                    "4y",
                    Basis.estimate("operators use three to six years"))
            .asCondition();
    public static final Parameter<Double> TARIFF = Parameter.of(
                    "value.tariff",
                    "Price of a kWh",
                    "Of electricity.",
                    Domain.Amount.of(Unit.DOLLARS, "0", "100")
                            .stoppingAt("0.03", "0.05", "0.08", "0.1", "0.15", "0.2", "0.3"),
                    "0.1",
                    Basis.estimate("an industrial tariff"))
            .asCondition();
    public static final Parameter<Double> PUE = Parameter.of(
                    "value.pue",
                    "PUE",
                    "The site's power over that of its equipment.",
                    Domain.Amount.of(Unit.FACTOR, "1", "5").stoppingAt("1.05", "1.1", "1.2", "1.3", "1.5", "2"),
                    "1.2",
                    Basis.estimate("a modern data centre"))
            .asCondition()
            .asAdvanced();

    public static final List<Parameter<?>> PARAMETERS = List.of(Purchase.GPU_PRICE, LIFETIME, TARIFF, PUE);

    static final double HOUR = 3600;
    public static final String POWER = "Power";
    static final String SELF_HEALING = "Self-healing";
    public static final String ASSUMED = "Assumed scale-out";
    private static final MemoKey<BillOfMaterials> BILL = new MemoKey<>();

    /** An {@code assumed} network is paid for in place of any scale-out that is drawn. */
    public static HourlyCost of(StudyContext context, Optional<AssumedScaleOut> assumed) {
        Fabric fabric = context.fabric();
        Fabric fitted = NetworkSettings.withChosenGpu(fabric, context.settings());
        BillOfMaterials bill = context.remembered(BILL, () -> BillOfMaterials.of(fabric));
        List<Purchase.Item> items = new ArrayList<>(Purchase.nodeItems(fitted, context.settings()));
        for (Network network : Network.values()) {
            if (network != Network.SCALE_OUT || assumed.isEmpty()) {
                items.addAll(Purchase.networkItems(groupOf(network), bill.on(network)));
            }
        }
        assumed.ifPresent(network -> items.add(new Purchase.Item(
                ASSUMED,
                ASSUMED + ", for one GPU",
                Optional.empty(),
                false,
                fabric.gpus(),
                network.total(Attribute.PRICE, fabric.gpus()) / fabric.gpus(),
                network.total(Attribute.POWER, fabric.gpus()) / fabric.gpus())));
        return new HourlyCost(items, fabric.gpus(), context.settings());
    }

    public static String groupOf(Network network) {
        return network.label() + " network";
    }

    /** Purchase and power, over all GPU-hours. */
    public double perGpuHour() {
        return purchase() / gpus / lifetimeHours() + powerPerGpuHour();
    }

    public double purchase() {
        return items.stream().mapToDouble(Purchase.Item::dollars).sum();
    }

    /** In dollars, by what it is for. */
    public Map<String, Double> purchases() {
        return items.stream()
                .collect(groupingBy(Purchase.Item::group, LinkedHashMap::new, summingDouble(Purchase.Item::dollars)));
    }

    /** Of all that is bought, before PUE. */
    public double watts() {
        return items.stream().mapToDouble(Purchase.Item::watts).sum();
    }

    public HourlyCost with(Settings changes) {
        return new HourlyCost(items, gpus, settings.with(changes));
    }

    public HourlyCost withPrice(String partId, double dollars) {
        return new HourlyCost(
                items.stream()
                        .map(item -> item.priced()
                                        .filter(part -> part.id().equals(partId))
                                        .isPresent()
                                ? item.at(dollars)
                                : item)
                        .toList(),
                gpus,
                settings);
    }

    /** For a cluster whose nodes are priced by the GPU. */
    public HourlyCost withNodesAt(double dollarsPerGpu) {
        return new HourlyCost(
                items.stream()
                        .map(item -> item.name().equals(Purchase.WHOLE_GPU) ? item.at(dollarsPerGpu) : item)
                        .toList(),
                gpus,
                settings);
    }

    HourlyCost with(String what, double dollars, double moreWatts) {
        Stream<Purchase.Item> added = Stream.of(
                        new Purchase.Item(what, what, Optional.empty(), false, 1, dollars, moreWatts))
                .filter(item -> dollars > 0 || moreWatts > 0);
        return new HourlyCost(Stream.concat(items.stream(), added).toList(), gpus, settings);
    }

    double powerPerGpuHour() {
        return watts() / 1000 / gpus * settings.get(PUE) * settings.get(TARIFF);
    }

    /** {@link #perGpuHour}, by what it pays for. */
    public Map<String, Double> parts() {
        Map<String, Double> parts = new LinkedHashMap<>(purchases());
        parts.replaceAll((what, dollars) -> dollars / gpus / lifetimeHours());
        parts.put(POWER, powerPerGpuHour());
        parts.values().removeIf(dollars -> dollars < 1e-12);
        return parts;
    }

    private double lifetimeHours() {
        return settings.get(LIFETIME) / HOUR;
    }
}
