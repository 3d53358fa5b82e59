package weft.studies.traffic;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import weft.core.parameter.Basis;
import weft.core.parameter.Domain;
import weft.core.parameter.Parameter;
import weft.core.parameter.Settings;
import weft.core.parameter.Toggle;
import weft.core.units.Unit;
import weft.engine.flow.Overheads;
import weft.fabric.parts.Part;

/** The settings of a collective's {@link Overheads}. */
public final class OverheadSettings {
    private static final Basis FITTED = Basis.estimate("fitted for each GPU generation to nccl-tests runs in one node");
    private static final Domain.Amount TIME = Domain.Amount.of(Unit.SECONDS, "0", "1s");
    private static final Domain.Amount SHARE = Domain.Amount.of(Unit.RATIO, "1%", "100%");

    public static final Parameter<Toggle> ENABLED = Parameter.of("traffic.overheads", "Overheads")
            .means(
                    "Path delays, software latencies and protocols' efficiencies. With off, only bytes and link rates count.")
            .taking(Toggle.class)
            .byDefault("on", Basis.choice("as measured runs have them"));

    private static final Parameter<Optional<Double>> LAUNCH =
            fitted("launch-latency", "Launch latency", "Once for each collective.", TIME);

    private static final Parameter<Optional<Double>> STEP_WITHIN =
            fitted("scale-up-step", "Step, scale-up", "Software latency of each step within a domain.", TIME);

    private static final Parameter<Optional<Double>> PIPELINING = fitted(
            "pipelining",
            "Pipelining",
            "A phase of T seconds takes √(this × T) longer, for being cut into chunks.",
            TIME);

    private static final Parameter<Optional<Double>> SCALE_UP = fitted(
            "scale-up-efficiency", "Efficiency, scale-up", "The share of the scale-up rate that carries data.", SHARE);

    private static final Parameter<Optional<Double>> IN_SWITCH = fitted(
            "in-switch-efficiency", "Efficiency, in the switch", "The same where scale-up switches add up.", SHARE);

    private static final Parameter<Optional<Double>> FEW_GPUS = fitted(
            "few-gpus-penalty",
            "Penalty for few GPUs",
            "n GPUs reach 1 − this / n² of that efficiency.",
            Domain.Amount.of(Unit.NUMBER, "0", "3"));

    private static final Parameter<Double> STEP_ACROSS = Parameter.advanced("traffic.scale-out-step", "Step, scale-out")
            .means("Software and NIC latency of each step between domains.")
            .taking(TIME)
            .byDefault(
                    Unit.SECONDS.exact(Overheads.USUAL_STEP_ACROSS),
                    Basis.estimate("a small RDMA write through NCCL's proxy; not fitted"));

    private static final Parameter<Double> SCALE_OUT = Parameter.advanced(
                    "traffic.scale-out-efficiency", "Efficiency, scale-out")
            .means("The share of the scale-out rate that carries data.")
            .taking(SHARE)
            .byDefault(
                    Unit.RATIO.exact(Overheads.USUAL_SCALE_OUT_EFFICIENCY),
                    Basis.estimate("headers and acknowledgements on packets of 4 KiB; not fitted"));

    public static final List<Parameter<?>> PARAMETERS =
            List.of(ENABLED, LAUNCH, STEP_WITHIN, STEP_ACROSS, PIPELINING, SCALE_UP, IN_SWITCH, SCALE_OUT, FEW_GPUS);

    private OverheadSettings() {}

    public static Overheads of(Settings settings, Part gpu) {
        Overheads usual = Overheads.usualFor(gpu);
        return settings.get(ENABLED) == Toggle.OFF
                ? Overheads.NONE
                : new Overheads(
                        settings.get(LAUNCH).orElse(usual.launch()),
                        settings.get(STEP_WITHIN).orElse(usual.stepWithin()),
                        settings.get(STEP_ACROSS),
                        settings.get(PIPELINING).orElse(usual.pipelining()),
                        settings.get(SCALE_UP).orElse(usual.scaleUpEfficiency()),
                        settings.get(IN_SWITCH).orElse(usual.inSwitchEfficiency()),
                        usual.chainEfficiency(),
                        settings.get(SCALE_OUT),
                        settings.get(FEW_GPUS).orElse(usual.fewGpusPenalty()),
                        true,
                        OptionalDouble.empty());
    }

    /** For a study that can only turn them off. */
    public static Overheads usual(Settings settings, Part gpu) {
        return settings.get(ENABLED) == Toggle.OFF ? Overheads.NONE : Overheads.usualFor(gpu);
    }

    /** The values in use of the parameters whose default depends on the GPU. */
    static Map<Parameter<Optional<Double>>, Double> fittedValues(Overheads overheads) {
        Map<Parameter<Optional<Double>>, Double> values = new LinkedHashMap<>();
        values.put(LAUNCH, overheads.launch());
        values.put(STEP_WITHIN, overheads.stepWithin());
        values.put(PIPELINING, overheads.pipelining());
        values.put(SCALE_UP, overheads.scaleUpEfficiency());
        values.put(IN_SWITCH, overheads.inSwitchEfficiency());
        values.put(FEW_GPUS, overheads.fewGpusPenalty());
        return values;
    }

    private static Parameter<Optional<Double>> fitted(String name, String label, String meaning, Domain.Amount domain) {
        return Parameter.advanced("traffic." + name, label)
                .means(meaning)
                .taking(domain)
                .autoByDefault(FITTED);
    }
}
