package weft.studies.replay;

/**
 * What one placement of the trace came to. Shares are of all GPUs.
 *
 * @param jobFits the share of the time in which the job's GPUs were all usable
 * @param usableByTp the mean usable share at each of the TP sizes that are compared
 */
public record RunFigures(
        double meanWaste,
        double p99Waste,
        double maxWaste,
        double meanUsable,
        double meanFaulty,
        double maxFaulty,
        int leastUsable,
        double jobFits,
        BandwidthLoss bandwidth,
        double[] usableByTp) {}
