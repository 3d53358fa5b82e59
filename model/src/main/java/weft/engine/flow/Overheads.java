package weft.engine.flow;

import java.util.OptionalDouble;
import weft.core.text.Words;
import weft.fabric.parts.Attribute;
import weft.fabric.parts.Part;

/**
 * What real collectives take beyond their bytes. A phase whose links need T seconds takes
 *
 * <pre>
 *   steps × (step latency + path delay) + T + √(pipelining × T)
 * </pre>
 *
 * but for the steps between domains of a ring or a tree, which {@link Phase.Across} adds. A collective is launched once.
 * The root is the price of cutting data into chunks: small ones cost more each, and
 * large ones take longer to fill the pipeline. In T, each network runs at its efficiency.
 *
 * <p>The fit is to aiconfigurator's runs of two and eight A100s, H100s and B200s, and nccl-tests-cluster's of eight H100s.
 * Reduction in the switch was not measured on Ampere, which takes Hopper's efficiency. That of a tree's chain is from
 * NCCL's own tuning table: its limit for each channel, times the channels, over the scale-up rate.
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
        double chainEfficiency,
        double scaleOutEfficiency,
        double fewGpusPenalty,
        boolean hasDelays,
        OptionalDouble pathAcross) {
    public static final Overheads NONE = new Overheads(0, 0, 0, 0, 1, 1, 1, 1, 0, false, OptionalDouble.empty());
    public static final double USUAL_STEP_ACROSS = 4e-6;
    public static final double USUAL_SCALE_OUT_EFFICIENCY = 0.97;

    /** The fitted constants. A GPU that was not measured takes those of the generation with the nearest speed. */
    public enum Generation {
        AMPERE(9.1e-6, 0.80e-6, 27e-6, 0.78, 0.63, 0.47, 0.63),
        HOPPER(4.8e-6, 0.76e-6, 12e-6, 0.83, 0.63, 0.64, 0.66),
        BLACKWELL(7.7e-6, 1.23e-6, 20e-6, 0.82, 0.51, 0.43, 0.99);

        private final double launch;
        private final double step;
        private final double pipelining;
        private final double efficiency;
        private final double inSwitch;
        private final double chain;
        private final double fewGpus;

        Generation(
                double launch,
                double step,
                double pipelining,
                double efficiency,
                double inSwitch,
                double chain,
                double fewGpus) {
            this.launch = launch;
            this.step = step;
            this.pipelining = pipelining;
            this.efficiency = efficiency;
            this.inSwitch = inSwitch;
            this.chain = chain;
            this.fewGpus = fewGpus;
        }

        public static Generation of(Part gpu) {
            double peak = gpu.amount(Attribute.PEAK_FLOPS).orElse(1e15);
            return peak < 5e14 ? AMPERE : peak < 2e15 ? HOPPER : BLACKWELL;
        }
    }

    public static Overheads usualFor(Part gpu) {
        Generation usual = Generation.of(gpu);
        return new Overheads(
                usual.launch,
                usual.step,
                USUAL_STEP_ACROSS,
                usual.pipelining,
                usual.efficiency,
                usual.inSwitch,
                usual.chain,
                USUAL_SCALE_OUT_EFFICIENCY,
                usual.fewGpus,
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
                chainEfficiency,
                scaleOutEfficiency,
                fewGpusPenalty,
                hasDelays,
                OptionalDouble.of(seconds));
    }

    public static String generationOf(Part gpu) {
        return Words.capitalised(Words.keyOf(Generation.of(gpu)));
    }

    public double scaleUpEfficiency(int ranks, Phase.Within within) {
        double ofMany = switch (within) {
            case PLAIN -> scaleUpEfficiency;
            case IN_SWITCH -> inSwitchEfficiency;
            case CHAIN -> chainEfficiency;
        };
        return ofMany * (1 - fewGpusPenalty / Math.max(4.0, (double) ranks * ranks));
    }

    double scaleOutEfficiency(Phase.Across across) {
        return scaleOutEfficiency * (hasDelays ? across.efficiency() : 1);
    }
}
