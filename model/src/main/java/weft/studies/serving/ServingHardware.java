package weft.studies.serving;

import java.util.List;
import java.util.Optional;
import weft.core.parameter.Basis;
import weft.core.parameter.Domain;
import weft.core.parameter.Parameter;
import weft.core.parameter.Settings;
import weft.core.parameter.Toggle;
import weft.core.units.Unit;
import weft.engine.flow.Overheads;
import weft.engine.transformer.Precision;
import weft.engine.transformer.Roofline;
import weft.fabric.parts.Attribute;
import weft.fabric.parts.Part;
import weft.studies.traffic.OverheadSettings;
import weft.studies.training.ModelSettings;

/**
 * A GPU under a serving engine.
 *
 * <p>The fitted constants minimise the sum of the absolute logarithms of predicted over measured time per token, on every other
 * run of Llama 3.1 70B in aiconfigurator's data. The host's time is fitted, with the bunching, to the first tokens of
 * every other run there and in InferenceX's data.
 *
 * @param roofline with no launch time, which is a cause of its own
 * @param expertRoofline the same for experts that are multiplied in one kernel
 * @param memoryBytes what weights and the KV cache may fill
 */
record ServingHardware(Roofline roofline, Roofline expertRoofline, double memoryBytes, Constants constants) {
    /** The rest is for activations and buffers. It is vLLM's default. */
    private static final double USABLE_MEMORY = 0.9;

    private static final Basis FITTED = Basis.estimate("fitted for each GPU generation to measured runs");
    private static final Domain.Amount SHARE = Domain.Amount.of(Unit.RATIO, "1%", "100%");

    static final Parameter<Optional<Double>> MEMORY_EFFICIENCY = fitted(
            "memory-efficiency", "Memory efficiency", "The share of its memory's rate that a GPU sustains.", SHARE);
    static final Parameter<Optional<Double>> MATRIX_EFFICIENCY = fitted(
            "matrix-efficiency",
            "Matrix efficiency",
            "The share of its peak that a GPU sustains on the largest products.",
            SHARE);
    static final Parameter<Optional<Double>> KERNEL_TIME = fitted(
            "kernel-time",
            "Time per kernel",
            "What each kernel takes beyond its bytes and FLOPs.",
            Domain.Amount.of(Unit.SECONDS, "0", "1s"));
    static final Parameter<Optional<Double>> HOST_TIME = fitted(
            "host-time",
            "Host time per kernel",
            "The host's work before a first token, for each kernel of a prefill.",
            Domain.Amount.of(Unit.SECONDS, "0", "1s"));
    static final List<Parameter<?>> PARAMETERS = List.of(MEMORY_EFFICIENCY, MATRIX_EFFICIENCY, KERNEL_TIME, HOST_TIME);

    /** All that was fitted to serving runs. */
    record Constants(double memoryEfficiency, double matrixEfficiency, double kernelSeconds, double hostSeconds) {
        private static final double HOST = 35e-6;
        private static final Constants HOPPER = new Constants(0.90, 0.74, 4.3e-6, HOST);
        private static final Constants BLACKWELL = new Constants(0.71, 0.69, 2.9e-6, HOST);

        private static final Constants IDEAL = new Constants(1, 1, 0, 0);

        private static Constants of(Part gpu) {
            Constants usual = Overheads.Generation.of(gpu) == Overheads.Generation.BLACKWELL ? BLACKWELL : HOPPER;
            return new Constants(
                    gpu.amount(Attribute.SUSTAINED_MEMORY_SHARE).orElse(usual.memoryEfficiency),
                    usual.matrixEfficiency,
                    gpu.amount(Attribute.KERNEL_TIME).orElse(usual.kernelSeconds),
                    usual.hostSeconds);
        }
    }

    /** A GPU that cannot compute in the precision still keeps its weights in it, and widens them as it reads them. */
    static ServingHardware of(Part gpu, Settings settings) {
        boolean isIdeal = settings.get(OverheadSettings.ENABLED) == Toggle.OFF;
        Constants usual = Constants.of(gpu);
        Constants constants = isIdeal
                ? Constants.IDEAL
                : new Constants(
                        settings.get(MEMORY_EFFICIENCY).orElse(usual.memoryEfficiency),
                        settings.get(MATRIX_EFFICIENCY).orElse(usual.matrixEfficiency),
                        settings.get(KERNEL_TIME).orElse(usual.kernelSeconds),
                        settings.get(HOST_TIME).orElse(usual.hostSeconds));
        Precision precision = ModelSettings.precision(settings);
        Roofline roofline = Roofline.of(
                        gpu,
                        Roofline.computesIn(gpu, precision) ? precision : Precision.BF16,
                        constants.matrixEfficiency,
                        constants.memoryEfficiency,
                        0)
                .storedIn(precision);
        return new ServingHardware(
                roofline,
                isIdeal ? roofline : roofline.multiplyingAt(Roofline.GROUPED_EFFICIENCY),
                USABLE_MEMORY * Roofline.required(gpu, Attribute.MEMORY),
                constants);
    }

    private static Parameter<Optional<Double>> fitted(String name, String label, String meaning, Domain.Amount domain) {
        return Parameter.advanced("serving." + name, label)
                .means(meaning)
                .taking(domain)
                .autoByDefault(FITTED);
    }
}
