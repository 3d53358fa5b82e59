package weft.decision.compare;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.DoubleUnaryOperator;
import weft.core.parameter.Parameter;
import weft.core.parameter.Settings;
import weft.decision.odds.Contender;
import weft.decision.odds.Estimate;
import weft.decision.odds.Estimates;
import weft.engine.cost.Purchase;
import weft.engine.faults.TracePlacement;
import weft.fabric.Network;
import weft.fabric.parts.Attribute;
import weft.fabric.parts.Part;
import weft.project.Range;
import weft.project.Workload;
import weft.studies.Figure;
import weft.studies.Monitor;
import weft.studies.SpeedResponse;
import weft.studies.replay.FaultSettings;
import weft.studies.training.Training;
import weft.studies.value.BillSettings;
import weft.studies.value.Delivery;

/** A design's cost of work as a function of its estimates. Prices go straight through the bill, and the rest is interpolated. */
final class UncertainCost {
    private final StudiedDesign design;
    private final Yardstick yardstick;
    private final Delivery delivery;
    private final Estimates source;
    private final double purchased;
    private final double watts;

    /** The terms of the bill come first, in the order of {@link BillSettings#TERMS}. */
    private final List<Estimate> estimates = new ArrayList<>();

    /** By the place of an estimate: how many are bought at that price, or what its value does to the cost of work. */
    private final Map<Integer, Double> quantities = new TreeMap<>();

    private final Map<Integer, DoubleUnaryOperator> factors = new TreeMap<>();

    /** Without {@code runsFaults}, the estimates of faults are listed but move nothing. */
    UncertainCost(
            StudiedDesign design, Yardstick yardstick, Map<String, Range> ranges, boolean runsFaults, Monitor monitor) {
        this.design = design;
        this.yardstick = yardstick;
        this.delivery = design.delivery(yardstick.workload()).orElseThrow();
        this.purchased = delivery.bill().purchase().dollars();
        this.watts = delivery.bill().purchase().watts();
        this.source = new Estimates(design.project(), ranges);
        BillSettings.TERMS.forEach(term -> estimates.add(source.of(term)));
        delivery.bill().purchase().items().forEach(this::addPrice);
        addSpeeds();
        for (Parameter<Double> rate : FaultResponse.RATES) {
            Estimate estimate = source.of(rate);
            FaultResponse response = runsFaults && !estimate.range().isExact()
                    ? FaultResponse.of(design, yardstick.workload(), rate, monitor)
                    : FaultResponse.NONE;
            add(estimate, response::at);
        }
        Estimate scope = source.scope();
        double ofServers = runsFaults && !scope.range().isExact() && hasNodesSmallerThanAServer()
                ? FaultResponse.costRatio(
                        design,
                        yardstick.workload(),
                        Settings.NONE.withValue(FaultSettings.SCOPE, TracePlacement.Scope.SERVER),
                        monitor)
                : 1;
        add(scope, value -> value == scope.value() ? 1 : ofServers);
    }

    Contender toContender() {
        Figure cost = design.figure(yardstick.cost()).orElseThrow();
        List<Double> luck = cost.band().stream()
                .flatMap(band -> band.deviations().stream())
                .map(deviation -> deviation / cost.value())
                .toList();
        return new Contender(design.name(), List.copyOf(estimates), values -> cost.value() * timesAsDear(values), luck);
    }

    private double timesAsDear(double[] values) {
        double dollars = purchased;
        for (Map.Entry<Integer, Double> bought : quantities.entrySet()) {
            dollars += bought.getValue()
                    * (values[bought.getKey()] - estimates.get(bought.getKey()).value());
        }
        double ratio = BillSettings.termsOf(term -> values[BillSettings.TERMS.indexOf(term)])
                        .perHour(dollars, watts)
                / delivery.bill().terms().perHour(purchased, watts);
        for (Map.Entry<Integer, DoubleUnaryOperator> factor : factors.entrySet()) {
            ratio *= factor.getValue().applyAsDouble(values[factor.getKey()]);
        }
        return ratio;
    }

    private void addPrice(Purchase.Item item) {
        Optional<Estimate> price = item.group() == Purchase.Group.STORAGE
                ? Optional.of(source.of(BillSettings.ALLOWANCE_PRICE))
                : item.priced().flatMap(part -> source.of(part, Attribute.PRICE));
        price.filter(estimate -> estimate.value() > 0).ifPresent(estimate -> {
            quantities.put(estimates.size(), item.quantity());
            estimates.add(estimate);
        });
    }

    private void addSpeeds() {
        Part gpu = design.gpu();
        SpeedResponse speed = delivery.speed();
        if (yardstick.workload() == Workload.SERVING) {
            add(source.servingSpeed(gpu), factor -> 1 / factor);
        } else {
            design.training()
                    .map(Training::matrixEfficiency)
                    .or(() -> gpu.amount(Attribute.SUSTAINED_SHARE).stream()
                            .boxed()
                            .findFirst())
                    .ifPresent(share -> addInterpolated(
                            source.sustainedShare(gpu, share), value -> 1 / value, speed::atEfficiency));
        }
        for (Network network : List.of(Network.SCALE_UP, Network.SCALE_OUT)) {
            addInterpolated(source.collectives(network), value -> value, factor -> speed.withSlower(network, factor));
        }
    }

    /** On each side, the time of a step is taken to be linear in {@code scale}, through its time at that end of the range. */
    private void addInterpolated(Estimate estimate, DoubleUnaryOperator scale, DoubleUnaryOperator speedAt) {
        double middle = scale.applyAsDouble(estimate.value());
        DoubleUnaryOperator slopeTo = end -> end == estimate.value()
                ? 0
                : (1 / speedAt.applyAsDouble(end) - 1) / (scale.applyAsDouble(end) - middle);
        double below = slopeTo.applyAsDouble(estimate.range().low());
        double above = slopeTo.applyAsDouble(estimate.range().high());
        add(estimate, value -> 1 + (value < estimate.value() ? below : above) * (scale.applyAsDouble(value) - middle));
    }

    private void add(Estimate estimate, DoubleUnaryOperator factor) {
        factors.put(estimates.size(), factor);
        estimates.add(estimate);
    }

    private boolean hasNodesSmallerThanAServer() {
        int server = design.project().settings().get(FaultSettings.SERVER_GPUS);
        return design.expansion().fabric().elements().stream()
                .anyMatch(element -> element.isNode() && element.gpus() < server);
    }
}
