package weft.studies.lossless;

import java.util.EnumMap;
import java.util.Map;

/** What one port has counted. */
final class Counters {
    private final Map<Cause, Long> drops = new EnumMap<>(Cause.class);
    private final Map<Cause, Long> waits = new EnumMap<>(Cause.class);
    long dataFrames;
    long pauses;
    long marks;
    long replayedFrames;
    long flushes;
    long leakedCredits;
    long peakBuffer;

    void dropped(Cause cause) {
        drops.merge(cause, 1L, Long::sum);
    }

    void waited(Cause cause, long picos) {
        waits.merge(cause, picos, Long::sum);
    }

    long drops(Cause cause) {
        return drops.getOrDefault(cause, 0L);
    }

    long drops() {
        return sumOf(drops);
    }

    /** Summed over the port's classes. */
    double secondsWaited(Cause cause) {
        return Picos.seconds(waits.getOrDefault(cause, 0L));
    }

    double secondsWaited() {
        return Picos.seconds(sumOf(waits));
    }

    private static long sumOf(Map<Cause, Long> amounts) {
        return amounts.values().stream().mapToLong(Long::longValue).sum();
    }
}
