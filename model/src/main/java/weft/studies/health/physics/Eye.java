package weft.studies.health.physics;

/** The opening of the received eye: its height as a share of the swing, and its width in unit intervals. */
public record Eye(double height, double width) {

    // Estimates that put the published limits for degrading, 0.4 and 0.35 UI, a little above zero margin.
    private static final double HEIGHT_AT_ZERO_MARGIN = 0.36;
    private static final double WIDTH_AT_ZERO_MARGIN = 0.32;
    private static final double WIDEST = 0.8;
    private static final double NEPERS_PER_DECIBEL = Math.log(10) / 10;

    /** The height grows with the Q factor, and the jitter that noise causes shrinks with it. */
    public static Eye at(double margin) {
        double q = Math.exp(margin * NEPERS_PER_DECIBEL);
        return new Eye(
                Math.min(1, HEIGHT_AT_ZERO_MARGIN * q), Math.max(0, WIDEST - (WIDEST - WIDTH_AT_ZERO_MARGIN) / q));
    }

    /** The margin that an eye of this height shows. */
    public static double marginOf(double height) {
        return 10 * Math.log10(Math.max(height, 0.01) / HEIGHT_AT_ZERO_MARGIN);
    }
}
