package weft.flow;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import weft.parameter.Basis;
import weft.parameter.Domain;
import weft.parameter.Parameter;
import weft.parameter.Settings;
import weft.parameter.Toggle;
import weft.parts.Attribute;
import weft.parts.Part;
import weft.text.Words;
import weft.units.Unit;

/**
 * What real collectives take beyond their bytes. A phase whose links need T seconds takes
 *
 * <pre>
 *   steps × (step latency + path delay) + T + √(pipelining × T)
 * </pre>
 *
 * and a collective is launched once. The root is the price of cutting data into chunks: small ones cost more each, and
 * large ones take longer to fill the pipeline. In T, each network runs at its efficiency.
 *
 * <p>The fit is to aiconfigurator's runs of two and eight A100s, H100s and B200s, and nccl-tests-cluster's of eight H100s.
 * Reduction in the switch was not measured on Ampere, which takes Hopper's efficiency.
 *
 * @param fewGpusPenalty a collective of n GPUs reaches 1 − penalty / n² of the scale-up efficiency, since they have fewer channels to drive it
 * @param pathAcross the delay of every scale-out path in a collective, in place of the drawn ones
 */
public record Overheads(
        double launch,
        double stepWithin,
        double stepAcross,
        double pipelining,
        double scaleUpEfficiency,
        double inSwitchEfficiency,
        double scaleOutEfficiency,
        double fewGpusPenalty,
        boolean hasDelays,
        OptionalDouble pathAcross) {
    public static final Overheads NONE = new Overheads(0, 0, 0, 0, 1, 1, 1, 0, false, OptionalDouble.empty());

    private static final Basis FITTED = Basis.estimate("fitted for each GPU generation to nccl-tests runs in one node");
    private static final Domain.Amount TIME = Domain.Amount.of(Unit.SECONDS, "0", "1s");
    private static final Domain.Amount SHARE = Domain.Amount.of(Unit.RATIO, "1%", "100%");

    public static final Parameter<Toggle> ENABLED = Parameter.of(
            "traffic.overheads",
            "Overheads",
            "Path delays, software latencies and protocols' efficiencies. With off, only bytes and link rates count.",
            new Domain.Choice<>(Toggle.class),
            "on",
            Basis.choice("as measured runs have them"));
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
    private static final Parameter<Double> STEP_ACROSS = Parameter.of(
                    "traffic.scale-out-step",
                    "Step, scale-out",
                    "Software and NIC latency of each step between domains.",
                    TIME,
                    "4us",
                    Basis.estimate("a small RDMA write through NCCL's proxy; not fitted"))
            .asAdvanced();
    private static final Parameter<Double> SCALE_OUT = Parameter.of(
                    "traffic.scale-out-efficiency",
                    "Efficiency, scale-out",
                    "The share of the scale-out rate that carries data.",
                    SHARE,
                    "97%",
                    Basis.estimate("headers and acknowledgements on packets of 4 KiB; not fitted"))
            .asAdvanced();

    public static final List<Parameter<?>> PARAMETERS =
            List.of(ENABLED, LAUNCH, STEP_WITHIN, STEP_ACROSS, PIPELINING, SCALE_UP, IN_SWITCH, SCALE_OUT, FEW_GPUS);

    /** The fitted constants. A GPU that was not measured takes those of the generation with the nearest speed. */
    public enum Generation {
        AMPERE(9.1e-6, 0.80e-6, 27e-6, 0.78, 0.63, 0.63),
        HOPPER(4.8e-6, 0.76e-6, 12e-6, 0.83, 0.63, 0.66),
        BLACKWELL(7.7e-6, 1.23e-6, 20e-6, 0.82, 0.51, 0.99);

        private final double launch;
        private final double step;
        private final double pipelining;
        private final double efficiency;
        private final double inSwitch;
        private final double fewGpus;

        Generation(double launch, double step, double pipelining, double efficiency, double inSwitch, double fewGpus) {
            this.launch = launch;
            this.step = step;
            this.pipelining = pipelining;
            this.efficiency = efficiency;
            this.inSwitch = inSwitch;
            this.fewGpus = fewGpus;
        }

        public static Generation of(Part gpu) {
            double peak = gpu.amount(Attribute.PEAK_FLOPS).orElse(1e15);
            return peak < 5e14 ? AMPERE : peak < 2e15 ? HOPPER : BLACKWELL;
        }
    }

    public static Overheads of(Settings settings, Part gpu) {
        Generation usual = Generation.of(gpu);
        return settings.get(ENABLED) == Toggle.OFF
                ? NONE
                : new Overheads(
                        settings.get(LAUNCH).orElse(usual.launch),
                        settings.get(STEP_WITHIN).orElse(usual.step),
                        settings.get(STEP_ACROSS),
                        settings.get(PIPELINING).orElse(usual.pipelining),
                        settings.get(SCALE_UP).orElse(usual.efficiency),
                        settings.get(IN_SWITCH).orElse(usual.inSwitch),
                        settings.get(SCALE_OUT),
                        settings.get(FEW_GPUS).orElse(usual.fewGpus),
                        true,
                        OptionalDouble.empty());
    }

    public Overheads withPathAcross(double seconds) {
        return new Overheads(
                launch,
                stepWithin,
                stepAcross,
                pipelining,
                scaleUpEfficiency,
                inSwitchEfficiency,
                scaleOutEfficiency,
                fewGpusPenalty,
                hasDelays,
                OptionalDouble.of(seconds));
    }

    /** The values in use of the parameters whose default depends on the GPU. */
    public Map<Parameter<Optional<Double>>, Double> fittedValues() {
        Map<Parameter<Optional<Double>>, Double> values = new LinkedHashMap<>();
        values.put(LAUNCH, launch);
        values.put(STEP_WITHIN, stepWithin);
        values.put(PIPELINING, pipelining);
        values.put(SCALE_UP, scaleUpEfficiency);
        values.put(IN_SWITCH, inSwitchEfficiency);
        values.put(FEW_GPUS, fewGpusPenalty);
        return values;
    }

    public static String generationOf(Part gpu) {
        return Words.capitalised(Words.keyOf(Generation.of(gpu)));
    }

    public double scaleUpEfficiency(int ranks, boolean reducesInSwitch) {
        return (reducesInSwitch ? inSwitchEfficiency : scaleUpEfficiency)
                * (1 - fewGpusPenalty / Math.max(4.0, (double) ranks * ranks));
    }

    private static Parameter<Optional<Double>> fitted(String name, String label, String meaning, Domain.Amount domain) {
        return Parameter.of("traffic." + name, label, meaning, new Domain.Derived<>(domain), "auto", FITTED)
                .asAdvanced();
    }
}
