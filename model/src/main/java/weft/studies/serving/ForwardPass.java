package weft.studies.serving;

import weft.engine.transformer.Attention;
import weft.engine.transformer.Experts;
import weft.engine.transformer.LayerShard;
import weft.engine.transformer.Model;
import weft.engine.transformer.Precision;
import weft.engine.transformer.Roofline;

/**
 * The time that a batch takes through the whole model, on the busiest GPU of a replica.
 *
 * <p>The count of the experts' kernels, the hidden share, and the use of
 * training's efficiency for the experts' products were chosen with DeepSeek's figures in view.
 */
record ForwardPass(ReplicaShard shard, ReplicaTraffic traffic) {
    /** In each layer, beside its products: for attention, norms and activations, and for sorting and summing the experts' tokens. */
    private static final int ELEMENTWISE_KERNELS = 8, ROUTING_KERNELS = 8;

    /** The bytes that those move for each value: of the stream, of a feed-forward block, and of a copy that goes to an expert. */
    private static final int STREAM_BYTES = 22, FFN_BYTES = 6, ROUTING_BYTES = 8;

    /** The share of one half-batch's all-to-alls that can hide behind the other's work. */
    private static final double HIDDEN_SHARE = 0.8;

    /**
     * Tokens that pass together.
     *
     * @param own those of the busiest attention group
     * @param all those of all groups, which share the experts
     * @param caches how many requests' KV caches the busiest group reads
     */
    record Batch(double own, double all, double caches, boolean isPrefill) {
        Batch dividedBy(double parts) {
            return new Batch(own / parts, all / parts, caches / parts, isPrefill);
        }
    }

    /** A step of decoding, which gives each request so many {@code tokens} on average. */
    record Step(Batch batch, TimeByCause time, double tokens) {
        TimeByCause perToken() {
            return time.times(1 / tokens);
        }
    }

    /** With as many drafts as give a token soonest. A large batch is bound by compute, and gains less from them. */
    Step decode(int requests) {
        Step best = decode(requests, 0, TimeByCause.NONE);
        int most = shard.task().mostDrafts();
        // A draft takes one layer and the output layer.
        TimeByCause draft = most == 0 ? TimeByCause.NONE : through(best.batch, best.batch.own, 1);
        for (int drafts = 1; drafts <= most; drafts++) {
            Step step = decode(requests, drafts, draft);
            best = step.perToken().total() < best.perToken().total() ? step : best;
        }
        return best;
    }

    /** A pipeline has a part of the requests in each stage, and so turns at its fullest stage's pace. */
    private Step decode(int requests, int drafts, TimeByCause eachDraft) {
        Batch batch = decodeBatch(requests, 1 + drafts);
        TimeByCause check =
                through(batch, batch.own, Math.max(model().layers(), microbatches(requests) * shard.layers()));
        return new Step(batch, check.plus(eachDraft.times(drafts)), shard.task().tokensKept(drafts));
    }

    /** To take a request in, and to start a prefill's kernels one by one. Those of decoding are replayed from a graph. */
    double hostSeconds() {
        return model().layers()
                * kernels(shard.common(), shard.routed())
                * shard.task().hardware().constants().hostSeconds();
    }

    /** The whole of so many prompts in each attention group. */
    double prefill(int prompts) {
        double tokens = (double) prompts * shard.task().input();
        return through(
                        new Batch(tokens, tokens * plan().attentionGroups(), 0, true),
                        prompts,
                        plan().pp() * shard.layers())
                .total();
    }

    /** What one stage has in hand, with so many {@code tokens} of each request. */
    private Batch decodeBatch(int requests, double tokens) {
        double own = requestsPerGroup(requests);
        return new Batch(own * tokens, requests * tokens, own, false).dividedBy(microbatches(requests));
    }

    double requestsPerGroup(int requests) {
        return Math.ceil((double) requests / plan().attentionGroups());
    }

    /** The size of an all-reduce. */
    double streamBytes(Batch batch) {
        return Precision.BF16.bytes() * batch.own * model().hidden();
    }

    /** Tokens go to their experts at the weights' precision. */
    double dispatchBytes(Batch batch) {
        return shard.task().precision().bytes() * dealtValues(batch);
    }

    /** They come back with 16 bits. */
    double combineBytes(Batch batch) {
        return Precision.BF16.bytes() * dealtValues(batch);
    }

    /** Decoding sends a token straight to each GPU, for the latency's sake. A prefill sends it once to each domain. */
    private double dealtValues(Batch batch) {
        return batch.own
                * model().hidden()
                / plan().tp()
                * model().experts().copies(batch.isPrefill ? traffic.expertHolders() : plan().ep())
                * skew();
    }

    private TimeByCause through(Batch batch, double sampled, double layers) {
        Roofline gpu = shard.task().hardware().roofline().in16Bits();
        double vocabulary = (double) model().vocabulary() / plan().tp();
        double reading = gpu.moving(Precision.BF16.bytes() * model().hidden() * vocabulary);
        return layer(batch)
                .times(layers)
                .plus(Cause.WEIGHTS, reading)
                .plus(Cause.COMPUTE, gpu.product(sampled, model().hidden(), vocabulary) - reading)
                .plus(
                        Cause.HAND_OVER,
                        plan().pp() == 1 ? 0 : plan().pp() * traffic.handOver(streamBytes(batch) / plan().tp()));
    }

    /** Two half-batches hide each other's all-to-alls, but each reads the weights. The quicker way is taken. */
    private TimeByCause layer(Batch batch) {
        if (plan().attentionGroups() == 1) {
            return work(batch);
        }
        TimeByCause whole = work(batch).plus(Cause.ALL_TO_ALL, allToAlls(batch));
        if (batch.own < 2) {
            return whole;
        }
        Batch half = batch.dividedBy(2);
        TimeByCause work = work(half);
        double allToAlls = allToAlls(half);
        TimeByCause halves = work.plus(Cause.ALL_TO_ALL, allToAlls - Math.min(HIDDEN_SHARE * allToAlls, work.total()))
                .times(2);
        return halves.total() < whole.total() ? halves : whole;
    }

    private double allToAlls(Batch batch) {
        return model().experts().layerShare()
                * (traffic.allToAll(dispatchBytes(batch)) + traffic.allToAll(combineBytes(batch)));
    }

    /** One layer but for its all-to-alls, averaged over those with and without experts. */
    private TimeByCause work(Batch batch) {
        ServingHardware hardware = shard.task().hardware();
        Roofline gpu = hardware.roofline();
        Experts experts = model().experts();
        LayerShard common = shard.common();
        LayerShard routed = shard.routed();
        double share = experts.layerShare();
        double load = batch.all * experts.topK() / plan().ep() * skew();
        // The GPU that the others wait for has at least one.
        double touched = Math.max(1, shard.experts() * experts.touchedShare(batch.all));

        double weights = gpu.moving(gpu.precision().bytes()
                * (common.commonWeights() + routed.expertWeights() * touched / routed.ownExperts()));
        double products = common.sumOverCommonMatrices((rows, columns) -> gpu.product(batch.own, rows, columns))
                + share
                        * routed.sumOverExpertMatrices((rows, columns) ->
                                hardware.expertRoofline().products(touched, load / touched, rows, columns));
        double cache =
                gpu.moving(batch.caches * shard.layerReadBytes(shard.task().meanContext()));
        double attention = Math.max(cache, gpu.computing(batch.own * attentionFlops(batch)));
        double elementwise =
                gpu.moving(batch.own * (STREAM_BYTES * model().hidden() + FFN_BYTES * common.feedForwardValues(0))
                        + share
                                * load
                                * (ROUTING_BYTES * model().hidden()
                                        + FFN_BYTES * (double) experts.width() / plan().expertTp()));

        // One follows attention and one the feed-forward block, unless a combine takes its place.
        double allReduces = plan().attentionGroups() == 1 ? 2 : 2 - share;
        return TimeByCause.NONE
                .plus(Cause.WEIGHTS, weights)
                .plus(Cause.KV_CACHE, cache)
                .plus(Cause.COMPUTE, products - weights + attention - cache + elementwise)
                .plus(
                        Cause.KERNELS,
                        kernels(common, routed) * hardware.constants().kernelSeconds())
                .plus(Cause.ALL_REDUCE, allReduces * traffic.allReduce(streamBytes(batch)));
    }

    /** In a layer. */
    private double kernels(LayerShard common, LayerShard routed) {
        return common.sumOverCommonMatrices((rows, columns) -> 1)
                + ELEMENTWISE_KERNELS
                + model().experts().layerShare()
                        * (routed.sumOverExpertMatrices((rows, columns) -> 1) + ROUTING_KERNELS);
    }

    /** For one token, on one GPU. */
    private double attentionFlops(Batch batch) {
        Attention attention = model().attention();
        return batch.isPrefill
                ? attention.flops(shard.task().input(), plan().tp())
                : attention.decodeFlops(shard.task().meanContext(), plan().tp());
    }

    private double microbatches(int requests) {
        return Math.min(plan().pp(), requestsPerGroup(requests));
    }

    private double skew() {
        return plan().ep() > 1 ? 1 + shard.task().imbalance() : 1;
    }

    private Model model() {
        return shard.model();
    }

    private ReplicaPlan plan() {
        return shard.plan();
    }
}
