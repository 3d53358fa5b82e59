package weft.studies.lossless;

import java.util.Arrays;

/** What one port has counted. */
final class Counters {
    private static final int CAUSES = Cause.values().length;

    private final long[] drops = new long[CAUSES];
    private final long[] waits = new long[CAUSES];
    long dataFrames;
    long dataBytes;
    long pauses;
    long marks;
    long replayedFrames;
    long flushes;
    long leakedCredits;
    long peakBuffer;
    long peakReplayBuffer;

    void dropped(Cause cause) {
        drops[cause.ordinal()]++;
    }

    void waited(Cause cause, long picos) {
        waits[cause.ordinal()] += picos;
    }

    long drops(Cause cause) {
        return drops[cause.ordinal()];
    }

    long drops() {
        return Arrays.stream(drops).sum();
    }

    /** Summed over the port's classes. */
    double secondsWaited(Cause cause) {
        return Picos.seconds(waits[cause.ordinal()]);
    }

    double secondsWaited() {
        return Picos.seconds(Arrays.stream(waits).sum());
    }
}
