package weft.engine.transformer;

/**
 * The experts of the layers that have them.
 *
 * @param count 1 for a dense model
 * @param width of each one's feed-forward block
 * @param shared how many more every token passes through
 * @param layerShare the share of the layers that have experts
 * @param groups how many sets of neighbouring experts the router knows, of which a token is sent to {@code topGroups} at most
 */
public record Experts(int count, int topK, int width, int shared, double layerShare, int groups, int topGroups) {
    public static final Experts NONE = new Experts(1, 1, 0, 0, 0);

    /** With a router that may choose any of them. */
    public Experts(int count, int topK, int width, int shared, double layerShare) {
        this(count, topK, width, shared, layerShare, 1, 1);
    }

    /** How many of {@code holders} a token is sent to on average: once to each that holds any of its experts. */
    public double copies(int holders) {
        if (holders >= groups) {
            return reached((double) holders * topGroups / groups);
        }
        // A holder has several groups, and is missed only if all of them are.
        double chosen = reached(topGroups);
        double missed = 1;
        for (int group = 0; group < groups / holders; group++) {
            missed *= Math.max(0, 1 - chosen / (groups - group));
        }
        return holders * (1 - missed);
    }

    private double reached(double places) {
        return places * (1 - Math.pow(1 - 1 / places, topK));
    }

    /** The share of them that any of {@code tokens} is sent to, if all are as likely. */
    public double touchedShare(double tokens) {
        return 1 - Math.pow(1 - (double) topK / count, tokens);
    }
}
