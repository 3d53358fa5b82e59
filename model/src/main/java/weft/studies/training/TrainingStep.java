package weft.studies.training;

import static weft.studies.training.ModelShard.VALUE_BYTES;

import java.util.ArrayList;
import java.util.List;
import weft.engine.parallelism.CollectiveTimes;
import weft.engine.parallelism.ParallelAxis;
import weft.engine.parallelism.TrafficEstimate;
import weft.engine.transformer.Experts;
import weft.engine.transformer.Roofline;
import weft.studies.training.ParallelismPlan.Recompute;

/** One training step on its slowest pipeline stage: its time by cause, in seconds, and its memory. */
public record TrainingStep(
        ParallelismPlan plan,
        double matrices,
        double memoryBound,
        double recomputation,
        List<Transfers> traffic,
        double bubble,
        double seconds,
        double memoryBytes) {
    /** The bytes that the optimiser reads and writes for each weight. */
    private static final int UPDATE_BYTES = 40;

    /** The share of their time that fused software can hide, given work to hide it behind. The first is fitted. */
    private static final double HIDDEN_TENSOR = 0.8,
            HIDDEN_CONTEXT = 0.8,
            HIDDEN_HAND_OVER = 0.5,
            HIDDEN_BY_INTERLEAVING = 0.5,
            HIDDEN_BY_DUALPIPE = 0.9;

    /**
     * One axis's collectives over the step.
     *
     * @param bytes the size of one
     * @param exposed the part of their {@code seconds} for which the GPU waits
     */
    public record Transfers(ParallelAxis axis, double bytes, double seconds, double exposed) {}

    /**
     * With m microbatches and v interleaved parts of each of p stages:
     *
     * <pre>
     * stage  = layers × (compute + recomputation + exposed traffic) + logits + hand-over
     * bubble = (p − 1) / v × (stage − logits)
     * step   = m × stage + bubble + exposed gradients + optimiser
     * </pre>
     *
     * The bubble's factor is (p / 2 − 1) × 2 / 3 under DualPipe, and p − m + (m − 1) / v with fewer microbatches than stages.
     *
     * @param expertHolders how many places a token's experts may be in; see {@link TrafficEstimate#expertHolders}
     */
    static TrainingStep of(
            TrainingTask task,
            TrainingHardware hardware,
            ParallelismPlan plan,
            CollectiveTimes network,
            int expertHolders) {
        boolean isFused = hardware.isFused();
        Roofline gpu = hardware.roofline();
        ModelShard shard = ModelShard.of(task, plan, hardware);
        LayerCost compute = LayerCost.of(shard, gpu, isFused);
        TrainingMemory memory = new TrainingMemory(shard, isFused, gpu.precision());
        int microbatches = shard.microbatches();
        double passes = (double) microbatches * shard.layers();
        double matrices = compute.matrices();
        double memoryBound = compute.memoryBound();
        double redone = switch (plan.recompute()) {
            case FULL -> compute.forward();
            case SELECTIVE -> compute.selectively();
            case NONE, AUTO -> 0;
        };
        double work = matrices + memoryBound + redone;
        int sweeps = plan.recompute() == Recompute.FULL ? 3 : 2;
        Ledger ledger = new Ledger(network);

        // Each sweep has two all-reduces. Sequence parallelism gathers the inputs again, which fused software hides.
        double streamBytes = VALUE_BYTES * shard.stream();
        // Without it, each hand-over ends with a gather.
        double handOvers = plan.pp() == 1 ? 0 : 2 * plan.interleave();
        // An expert that one GPU holds whole needs none, though a shared one beside it still does.
        Experts experts = task.model().experts();
        double unsplit = plan.layout().expertTp() == 1 && experts.shared() == 0 ? experts.layerShare() : 0;
        double gathers =
                (4 - 2 * unsplit) * sweeps + (!shard.splitsSequence() ? handOvers / shard.layers() : isFused ? 0 : 2);
        double layer = work
                + ledger.add(
                        ParallelAxis.TENSOR,
                        streamBytes,
                        gathers,
                        passes,
                        isFused ? HIDDEN_TENSOR : 0,
                        3 * compute.weightProducts());
        layer += ledger.add(
                ParallelAxis.CONTEXT,
                shard.kvBytes(plan.layout().cp()),
                sweeps,
                passes,
                isFused ? HIDDEN_CONTEXT : 0,
                matrices - 3 * compute.weightProducts());
        // Tokens go out with 8 bits if products have no more, and come back with 16.
        double valueBytes = (Math.max(1, gpu.precision().bytes()) + VALUE_BYTES) / 2;
        double dealt = valueBytes
                * shard.stream()
                / plan.tp()
                * experts.copies(expertHolders)
                * shard.expertLoad()
                / experts.topK();
        layer += ledger.add(
                ParallelAxis.EXPERT,
                dealt,
                2 * sweeps * experts.layerShare(),
                passes,
                plan.isDualPipe() ? HIDDEN_BY_DUALPIPE : isFused && plan.interleave() > 1 ? HIDDEN_BY_INTERLEAVING : 0,
                work);

        // Where the layers do not divide evenly, the last stage has fewer and room for the logits.
        double logits = Math.max(
                0, compute.logits() - (shard.layers() * plan.pp() - task.model().layers()) * layer);
        double stage = shard.layers() * layer
                + ledger.add(
                        ParallelAxis.PIPELINE,
                        streamBytes / plan.tp(),
                        handOvers,
                        microbatches,
                        plan.isDualPipe() ? HIDDEN_BY_DUALPIPE : isFused ? HIDDEN_HAND_OVER : 0,
                        shard.layers() * work);

        // Gradients are scattered and weights gathered behind a microbatch, all but one layer's. Sharded weights are
        // gathered for both passes of every microbatch.
        double hideable = isFused || plan.shardsWeights() ? 1 - 1.0 / shard.layers() : 0;
        double rounds = plan.shardsWeights() ? microbatches : 1;
        double each = plan.shardsWeights() ? 1 + 2 * Math.max(1, gpu.precision().bytes()) / VALUE_BYTES : 2;
        double expertShare = shard.expertWeights() / shard.weights();
        double data = ledger.add(
                        ParallelAxis.DATA,
                        VALUE_BYTES * (shard.weights() - shard.expertWeights()),
                        each,
                        rounds,
                        hideable,
                        (1 - expertShare) * stage)
                + ledger.add(
                        ParallelAxis.EXPERT_DATA,
                        VALUE_BYTES * shard.expertWeights(),
                        each,
                        rounds,
                        hideable,
                        expertShare * stage);

        double bubble = idleStages(plan, microbatches) * stage;
        double optimiser = gpu.moving(UPDATE_BYTES * memory.optimisedWeights());
        return new TrainingStep(
                plan,
                passes * matrices + microbatches * logits,
                passes * memoryBound + optimiser,
                passes * redone,
                ledger.entries,
                bubble,
                microbatches * (stage + logits) + bubble + rounds * data + optimiser,
                memory.bytes());
    }

    /** What one layer takes over one microbatch with no traffic and no recomputation. No schedule makes it quicker. */
    static double leastLayerSeconds(TrainingTask task, TrainingHardware hardware, Shape shape) {
        ParallelismPlan plain =
                new ParallelismPlan(shape.layout(), shape.microbatch(), 1, Recompute.NONE, false, false);
        LayerCost compute = LayerCost.of(ModelShard.of(task, plain, hardware), hardware.roofline(), hardware.isFused());
        return compute.matrices() + compute.memoryBound();
    }

    private static double idleStages(ParallelismPlan plan, int microbatches) {
        double parts = plan.isDualPipe() ? 1 : plan.interleave();
        double filling = plan.isDualPipe() ? Math.max(0, plan.pp() / 2.0 - 1) * 2 / 3 : (plan.pp() - 1) / parts;
        return microbatches < plan.pp() ? plan.pp() - microbatches + (microbatches - 1) / parts : filling;
    }

    /** Times collectives, and keeps an entry for each axis. */
    private static final class Ledger {
        final List<Transfers> entries = new ArrayList<>();
        private final CollectiveTimes network;

        Ledger(CollectiveTimes network) {
            this.network = network;
        }

        /**
         * Adds {@code rounds} of {@code count} collectives, and returns what is exposed of one round. Up to the share
         * {@code hideable} of a round hides behind {@code work}.
         */
        double add(ParallelAxis axis, double bytes, double count, double rounds, double hideable, double work) {
            double seconds = count == 0 ? 0 : count * network.seconds(axis, bytes);
            double exposed = seconds - Math.min(hideable * seconds, work);
            if (seconds > 0) {
                entries.add(new Transfers(axis, bytes, rounds * seconds, rounds * exposed));
            }
            return exposed;
        }
    }
}
