package weft.studies.value;

import static weft.studies.Better.LESS;

import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import weft.core.parameter.Basis;
import weft.core.parameter.Domain;
import weft.core.parameter.Parameter;
import weft.core.parameter.Settings;
import weft.core.units.Unit;
import weft.engine.cost.Bill;
import weft.engine.cost.Purchase;
import weft.fabric.Fabric;
import weft.studies.FigureType;
import weft.studies.Needs;
import weft.studies.Step;
import weft.studies.StudyContext;
import weft.studies.health.HealthSettings;

/** The settings of the one {@link Bill}, from which every study takes its prices. */
public final class BillSettings {
    public static final FigureType COST_PURCHASE = FigureType.of(
                    "cost.purchase", "Cluster purchase", Unit.DOLLARS, LESS)
            .means("GPUs, servers, NICs, every network that is drawn or assumed, and the allowance for storage.");
    public static final FigureType POWER_IT = FigureType.of("power.it", "Cluster IT power", Unit.WATTS, LESS)
            .means("All that is bought, at full load and before cooling.");

    public static final Parameter<Double> LIFETIME = Parameter.of("value.lifetime", "Lifetime")
            .means("Over which the purchase is paid off.")
            .taking(Domain.Amount.of(Unit.SECONDS, "1d", "50y").stoppingAt("2y", "3y", "4y", "5y", "6y"))
            .byDefault("5y", Basis.estimate("Epoch AI's figure for IT equipment; operators use three to six years"))
            .asCondition();

    public static final Parameter<Double> COST_OF_CAPITAL = Parameter.of("value.cost-of-capital", "Cost of capital")
            .means("The yearly interest on what is still owed of the purchase.")
            .taking(Domain.Amount.of(Unit.RATIO, "0", "100%").stoppingAt("0", "5%", "7%", "9%", "11%", "13%", "15%"))
            .byDefault(
                    "9%",
                    Basis.estimate(
                            "midway between 5% for the largest owners and the 13% that SemiAnalysis gives for a GPU cloud's debt"))
            .asCondition();

    public static final Parameter<Double> SUPPORT = Parameter.advanced("value.support", "Support and repairs")
            .means("The share of the purchase that they cost each year.")
            .taking(Domain.Amount.of(Unit.RATIO, "0", "100%").stoppingAt("0", "1%", "2%", "3%", "5%", "8%", "12%"))
            .byDefault("2%", Basis.estimate("spare parts and site staff, beyond the makers' warranties"))
            .asCondition();

    public static final Parameter<Double> FACILITY = Parameter.of("value.facility", "Facility rent")
            .means("For each kW of IT power and each month, with space and cooling but without energy.")
            .taking(Domain.Amount.of(Unit.DOLLARS, "0", "1e5").stoppingAt("0", "80", "100", "125", "150", "185", "250"))
            .byDefault(
                    "150",
                    Basis.estimate(
                            "CBRE reports $184 asked for 250 to 500 kW in 2024, and a lease of megawatts costs less"))
            .asCondition();

    public static final Parameter<Double> TARIFF = Parameter.of("value.tariff", "Price of a kWh")
            .means("Of electricity.")
            .taking(Domain.Amount.of(Unit.DOLLARS, "0", "100")
                    .stoppingAt("0.03", "0.05", "0.08", "0.1", "0.15", "0.2", "0.3"))
            .byDefault("0.1", Basis.estimate("an industrial tariff"))
            .asCondition();

    public static final Parameter<Double> PUE = Parameter.advanced("value.pue", "PUE")
            .means("The site's power over that of its equipment.")
            .taking(Domain.Amount.of(Unit.FACTOR, "1", "5").stoppingAt("1.05", "1.1", "1.2", "1.3", "1.5", "2"))
            .byDefault("1.2", Basis.estimate("a modern data centre"))
            .asCondition();

    public static final Parameter<Double> POWER_DRAWN = Parameter.advanced("value.power-drawn", "Power drawn")
            .means("The share of its IT power that the cluster draws on average.")
            .taking(Domain.Amount.of(Unit.RATIO, "0", "100%").stoppingAt("50%", "60%", "70%", "80%", "90%", "100%"))
            .byDefault("80%", Basis.estimate("SemiAnalysis assumes 80%, and Epoch AI 75%"))
            .asCondition();

    /** Those that turn a purchase into a bill. */
    public static final List<Parameter<Double>> TERMS =
            List.of(LIFETIME, COST_OF_CAPITAL, FACILITY, TARIFF, PUE, POWER_DRAWN, SUPPORT);

    public static final Parameter<Optional<Double>> GPU_PRICE = Parameter.of("value.gpu-price", "Price per GPU")
            .means(
                    "With its share of the server, and without any network. With auto it is the prices of the node's own parts.")
            .taking(Domain.Amount.of(Unit.DOLLARS, "0", "1e7")
                    .stoppingAt("10000", "15000", "20000", "25000", "30000", "40000", "50000", "70000"))
            .autoByDefault(Basis.estimate(
                    "where a part has no price, $25,000 for a GPU and $5,000 for its share of a server"));

    public static final Parameter<Double> ALLOWANCE_PRICE = Parameter.advanced(
                    "value.storage-price", "Storage price per GPU")
            .means("An allowance for storage and for the front-end and management networks, which are not drawn.")
            .taking(Domain.Amount.of(Unit.DOLLARS, "0", "1e6")
                    .stoppingAt("0", "500", "1000", "1500", "2000", "3000", "5000"))
            .byDefault("1500", Basis.estimate("2 TB of fast storage at $500 a terabyte, and $500 for those networks"))
            .asCondition();

    public static final Parameter<Double> ALLOWANCE_POWER = Parameter.advanced(
                    "value.storage-power", "Storage power per GPU")
            .means("What the storage and the front-end and management networks draw.")
            .taking(Domain.Amount.of(Unit.WATTS, "0", "100kW").stoppingAt("0", "25W", "50W", "75W", "100W", "200W"))
            .byDefault(
                    "50W",
                    Basis.estimate(
                            "SemiAnalysis adds 912 W to a DGX H100 for these and for all switches, and the switches take about 500 W"))
            .asCondition();

    public static final Step<Purchase> PURCHASE = Step.of(
            Needs.of(GPU_PRICE, ALLOWANCE_PRICE, ALLOWANCE_POWER, HealthSettings.POLICY),
            context -> purchaseOf(context.fabric(), context.settings()));
    public static final Needs NEEDS = PURCHASE.needs().and(TERMS);

    private BillSettings() {}

    public static Bill billOf(StudyContext context) {
        return new Bill(context.outputOf(PURCHASE), termsOf(context.settings()));
    }

    public static Purchase purchaseOf(Fabric fabric, Settings settings) {
        return Purchase.of(
                fabric,
                new Purchase.Assumptions(
                        settings.get(GPU_PRICE),
                        settings.get(ALLOWANCE_PRICE),
                        settings.get(ALLOWANCE_POWER),
                        HealthSettings.policy(settings).addedCost()));
    }

    public static Bill.Terms termsOf(Settings settings) {
        return termsOf(settings::get);
    }

    /** With a value for each of the {@link #TERMS}. */
    public static Bill.Terms termsOf(ToDoubleFunction<Parameter<Double>> value) {
        return new Bill.Terms(
                value.applyAsDouble(LIFETIME),
                value.applyAsDouble(COST_OF_CAPITAL),
                value.applyAsDouble(SUPPORT),
                value.applyAsDouble(FACILITY),
                value.applyAsDouble(TARIFF),
                value.applyAsDouble(PUE),
                value.applyAsDouble(POWER_DRAWN));
    }
}
