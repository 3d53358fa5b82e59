package weft.studies.training;

import weft.engine.parallelism.ParallelAxis;
import weft.engine.parallelism.RankLayout;
import weft.engine.transformer.LayerShard;
import weft.engine.transformer.Model;

/**
 * What one GPU holds of a transformer in training, counted in values. Activations are of one layer and one microbatch.
 *
 * @param expertLoad how many times the busiest GPU's experts see each token
 * @param splitsSequence whether the residual stream is divided within a TP group too
 */
record ModelShard(
        TrainingTask task,
        ParallelismPlan plan,
        LayerShard layer,
        double tokens,
        double expertLoad,
        boolean splitsSequence) {
    /** Weights, activations and the gradients that are sent have 16 bits. */
    static final int VALUE_BYTES = 2;

    /** A gated activation reads two values and writes one, where a plain one reads one and writes one. */
    static final double GATED_VALUES = 1.5;

    static ModelShard of(TrainingTask task, ParallelismPlan plan, TrainingHardware hardware) {
        RankLayout layout = plan.layout();
        return new ModelShard(
                task,
                plan,
                new LayerShard(task.model(), layout.tp(), layout.ep(), layout.expertTp()),
                (double) plan.microbatch() * task.sequence() / layout.cp(),
                task.model().experts().topK() * (layout.ep() > 1 ? 1 + hardware.imbalance() : 1),
                hardware.isFused() || plan.recompute() != ParallelismPlan.Recompute.FULL);
    }

    Model model() {
        return task.model();
    }

    int layers() {
        return (model().layers() + plan.pp() - 1) / plan.pp();
    }

    int microbatches() {
        return (int) Math.ceil((double) task.batch() / plan.layout().dp() / plan.microbatch());
    }

    /** The residual stream of the whole TP group. */
    double stream() {
        return tokens * model().hidden();
    }

    double ownStream() {
        return splitsSequence ? stream() / plan.tp() : stream();
    }

    /** The copies of the stream that go to the GPU's experts, averaged over all layers. */
    double routedStream() {
        return model().experts().layerShare() * expertLoad * stream();
    }

    double scores() {
        return tokens * task.sequence() * model().heads() / plan.tp();
    }

    double ffnValues() {
        return tokens * layer.feedForwardValues(expertLoad) * (model().isGated() ? GATED_VALUES : 1);
    }

    /** The keys and values of {@code shards} such shards of a sequence. */
    double kvBytes(int shards) {
        return VALUE_BYTES * tokens * shards * model().attention().keysAndValues(plan.tp());
    }

    /** Those that are dealt out, and so have fewer replicas than the rest. */
    double expertWeights() {
        return plan.layout().ep() == 1 ? 0 : stages() * layers() * layer.expertWeights();
    }

    /** Of all its layers, and the embedding. */
    double weights() {
        return stages() * layers() * layer.weights() + (double) model().vocabulary() * model().hidden() / plan.tp();
    }

    /** Its share, where the replicas divide the weights among them. */
    double shardedWeights() {
        return (weights() - expertWeights()) / plan.layout().size(ParallelAxis.DATA)
                + expertWeights() / plan.layout().size(ParallelAxis.EXPERT_DATA);
    }

    /** Under DualPipe a GPU holds a stage of each direction. */
    private int stages() {
        return plan.isDualPipe() ? 2 : 1;
    }
}
