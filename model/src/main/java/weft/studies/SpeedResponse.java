package weft.studies;

import weft.fabric.Network;

/** How many times as quickly a cluster would work, with the same splits, if the model were wrong in some way. */
public interface SpeedResponse {
    SpeedResponse NONE = new SpeedResponse() {};

    /** If its GPUs sustained another share of their peak in training. */
    default double atEfficiency(double share) {
        return 1;
    }

    /** If its collectives over one network took so many times as long. */
    default double withSlower(Network network, double factor) {
        return 1;
    }
}
