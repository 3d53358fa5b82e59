package weft.studies.training;

import weft.engine.parallelism.RankLayout;

/**
 * How a step is divided over the GPUs, and scheduled.
 *
 * @param shardsWeights whether each replica keeps only its share of the weights, and gathers the rest when it needs them
 * @param isDualPipe whether microbatches enter the pipeline from both ends, so that one's traffic hides behind another's work
 */
public record ParallelismPlan(
        RankLayout layout,
        int microbatch,
        int interleave,
        Recompute recompute,
        boolean shardsWeights,
        boolean isDualPipe) {
    /** Selective comes with sequence parallelism, and so does none. */
    public enum Recompute {
        AUTO,
        NONE,
        SELECTIVE,
        FULL
    }

    int tp() {
        return layout.tp();
    }

    int pp() {
        return layout.pp();
    }

    long gpus() {
        return layout.gpus();
    }

    String describe() {
        return "TP %d, PP %d, %s %d".formatted(tp(), pp(), shardsWeights ? "sharded DP" : "DP", layout.dp())
                + (layout.cp() > 1 ? ", CP " + layout.cp() : "")
                + (layout.ep() > 1 ? ", EP " + layout.ep() : "")
                + (layout.expertTp() != tp() ? " with expert TP " + layout.expertTp() : "")
                + (isDualPipe ? ", DualPipe" : "");
    }
}
