package weft.engine.transformer;

import java.util.function.DoubleBinaryOperator;

/**
 * What one GPU holds of a layer, counted in values, and averaged over the layers with and without experts.
 *
 * @param tp how many GPUs each matrix is divided among
 * @param ep how many sets of GPUs the experts are dealt out to
 * @param expertTp how many GPUs each such set has
 */
public record LayerShard(Model model, int tp, int ep, int expertTp) {
    public LayerShard(Model model, int tp, int ep) {
        this(model, tp, ep, tp);
    }

    static LayerShard whole(Model model) {
        return new LayerShard(model, 1, 1);
    }

    public double weights() {
        return commonWeights() + expertWeights();
    }

    /** Those that every token uses. */
    public double commonWeights() {
        return sumOverCommonMatrices((rows, columns) -> rows * columns);
    }

    public double expertWeights() {
        return model.experts().layerShare() * ownExperts() * sumOverExpertMatrices((rows, columns) -> rows * columns);
    }

    public double ownExperts() {
        return (double) model.experts().count() / ep;
    }

    /** Adds up {@code ofMatrix(rows, columns)} over attention, the dense block and the shared experts. */
    public double sumOverCommonMatrices(DoubleBinaryOperator ofMatrix) {
        Experts experts = model.experts();
        return model.attention().sumOverMatrices(model.hidden(), tp, ofMatrix)
                + (1 - experts.layerShare()) * sumOverBlock((double) model.ffn() / tp, ofMatrix)
                + experts.layerShare() * sumOverBlock((double) experts.shared() * experts.width() / tp, ofMatrix);
    }

    /** The same over one routed expert. */
    public double sumOverExpertMatrices(DoubleBinaryOperator ofMatrix) {
        return sumOverBlock((double) model.experts().width() / expertTp, ofMatrix);
    }

    /** Inside the feed-forward blocks for each token, where its experts see it {@code expertLoad} times. */
    public double feedForwardValues(double expertLoad) {
        Experts experts = model.experts();
        return ((1 - experts.layerShare()) * model.ffn()
                        + experts.layerShare() * (expertLoad + experts.shared()) * experts.width())
                / tp;
    }

    private double sumOverBlock(double own, DoubleBinaryOperator ofMatrix) {
        return own == 0
                ? 0
                : ofMatrix.applyAsDouble(model.hidden(), model.isGated() ? 2 * own : own)
                        + ofMatrix.applyAsDouble(own, model.hidden());
    }
}
