package weft.studies.health.control;

/** The state that a layer asks for, and why. */
public record Decision(LinkState state, Layer layer, String reason) {

    static final Decision ALL_CLEAR = new Decision(LinkState.NORMAL, Layer.RULE, "all clear");
}
