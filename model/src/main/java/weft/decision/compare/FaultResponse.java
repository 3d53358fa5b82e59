package weft.decision.compare;

import java.util.List;
import weft.core.parameter.Domain;
import weft.core.parameter.Parameter;
import weft.core.parameter.Settings;
import weft.project.Workload;
import weft.studies.Monitor;
import weft.studies.replay.FaultSettings;

/** How a design's cost of work follows one rate of faults, from a run at the assumed rate and one at three times that. */
record FaultResponse(double assumed, double factorTried, double costRatio) {
    static final List<Parameter<Double>> RATES = List.of(FaultSettings.FAULT_RATE, FaultSettings.PART_FAULT_RATE);

    static final FaultResponse NONE = new FaultResponse(1, 2, 1);

    private static final double TRIED = 3;

    /** What checkpoints and redone work cost grows with the root of the rate, and what restarts and repairs cost in proportion to it. */
    private static final double EXPONENT = 0.75;

    /** A design that delivers nothing under some faults counts as so many times as dear. */
    private static final double HOPELESS = 100;

    static FaultResponse of(StudiedDesign design, Workload workload, Parameter<Double> rate, Monitor monitor) {
        double assumed = design.project().settings().get(rate);
        double tried = Math.min(TRIED * assumed, ((Domain.Amount) rate.domain()).max());
        return tried == assumed
                ? NONE
                : new FaultResponse(
                        assumed,
                        tried / assumed,
                        costRatio(design, workload, Settings.NONE.withValue(rate, tried), monitor));
    }

    /** How many times as much its work costs with some {@code changes}, from a real run. */
    static double costRatio(StudiedDesign design, Workload workload, Settings changes, Monitor monitor) {
        return design.deliveryWith(workload, changes, monitor)
                .map(changed ->
                        changed.cost() / design.delivery(workload).orElseThrow().cost())
                .filter(Double::isFinite)
                .orElse(HOPELESS);
    }

    /** How many times as much its work costs at that rate. It is never below half, however steeply it rises. */
    double at(double rate) {
        return Math.max(
                0.5,
                1 + (costRatio - 1) * (Math.pow(rate / assumed, EXPONENT) - 1) / (Math.pow(factorTried, EXPONENT) - 1));
    }
}
