package weft.studies.value;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import weft.analysis.BillOfMaterials;
import weft.analysis.PowerDraw;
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
 * @param purchases in dollars, by what is bought
 * @param watts of all that is bought, before PUE
 */
public record HourlyCost(Map<String, Double> purchases, double watts, int gpus, Settings settings) {
    static final Parameter<Double> LIFETIME = Parameter.of(
                    "value.lifetime",
                    "Lifetime",
                    "Over which the purchase is written off.",
                    Domain.Amount.of(Unit.SECONDS, "1d", "50y").stoppingAt("2y", "3y", "4y", "5y", "6y"),
                    "4y",
                    Basis.estimate("operators use three to six years"))
            .asCondition();
    static final Parameter<Double> TARIFF = Parameter.of(
                    "value.tariff",
                    "Price of a kWh",
                    "Of electricity.",
                    Domain.Amount.of(Unit.DOLLARS, "0", "100")
                            .stoppingAt("0.03", "0.05", "0.08", "0.1", "0.15", "0.2", "0.3"),
                    "0.1",
                    Basis.estimate("an industrial tariff"))
            .asCondition();
    static final Parameter<Double> PUE = Parameter.of(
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
    static final String GPUS = "GPUs", ASSUMED = "Assumed scale-out", SELF_HEALING = "Self-healing";
    private static final MemoKey<BillOfMaterials> BILL = new MemoKey<>();

    /** An {@code assumed} network is paid for in place of any scale-out that is drawn. */
    public static HourlyCost of(StudyContext context, Optional<AssumedScaleOut> assumed) {
        Fabric fabric = context.fabric();
        Fabric fitted = NetworkSettings.withChosenGpu(fabric, context.settings());
        BillOfMaterials bill = context.remembered(BILL, () -> BillOfMaterials.of(fabric));
        BillOfMaterials scaleOut = bill.on(Network.SCALE_OUT);
        double scaleUp = bill.on(Network.SCALE_UP).total(Attribute.PRICE);
        Map<String, Double> purchases = new LinkedHashMap<>();
        purchases.put(GPUS, Purchase.ofNodes(fitted, context.settings()));
        purchases.put("Scale-up network", scaleUp);
        purchases.put(
                "Other networks",
                bill.total(Attribute.PRICE) - scaleUp - (assumed.isPresent() ? scaleOut.total(Attribute.PRICE) : 0));
        HourlyCost drawn = new HourlyCost(
                purchases, Arrays.stream(PowerDraw.byElement(fitted)).sum(), fabric.gpus(), context.settings());
        return assumed.map(network -> drawn.with(
                        ASSUMED,
                        network.total(Attribute.PRICE, fabric.gpus()),
                        network.total(Attribute.POWER, fabric.gpus()) - scaleOut.total(Attribute.POWER)))
                .orElse(drawn);
    }

    /** Purchase and power, over all GPU-hours. */
    public double perGpuHour() {
        return purchase() / gpus / lifetimeHours() + powerPerGpuHour();
    }

    public double purchase() {
        return purchases.values().stream().mapToDouble(Double::doubleValue).sum();
    }

    HourlyCost with(String what, double dollars, double moreWatts) {
        Map<String, Double> all = new LinkedHashMap<>(purchases);
        all.put(what, dollars);
        return new HourlyCost(all, watts + moreWatts, gpus, settings);
    }

    double powerPerGpuHour() {
        return watts / 1000 / gpus * settings.get(PUE) * settings.get(TARIFF);
    }

    /** {@link #perGpuHour}, by what it pays for. */
    Map<String, Double> parts() {
        Map<String, Double> parts = new LinkedHashMap<>(purchases);
        parts.replaceAll((what, dollars) -> dollars / gpus / lifetimeHours());
        parts.put("Power", powerPerGpuHour());
        parts.values().removeIf(dollars -> dollars < 1e-12);
        return parts;
    }

    private double lifetimeHours() {
        return settings.get(LIFETIME) / HOUR;
    }
}
