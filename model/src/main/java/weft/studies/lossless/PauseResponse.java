package weft.studies.lossless;

import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;

/**
 * How long IEEE 802.3 Annex 31B lets a sender go on after a PAUSE has reached it.
 *
 * <p>The table is as SONiC quotes it. The time comes on top of the SerDes and FEC, which errs on the safe side.
 */
final class PauseResponse {
    private static final int QUANTUM_BYTES = 64;

    private static final NavigableMap<Double, Integer> QUANTA_BY_RATE =
            new TreeMap<>(Map.of(1e9, 2, 10e9, 67, 25e9, 80, 40e9, 118, 50e9, 147, 100e9, 394, 200e9, 453, 400e9, 905));

    private PauseResponse() {}

    /** Those of the next rate up in the table, or of its last. */
    static int listedBytes(double bitsPerSecond) {
        return QUANTUM_BYTES
                * Objects.requireNonNullElse(QUANTA_BY_RATE.ceilingEntry(bitsPerSecond), QUANTA_BY_RATE.lastEntry())
                        .getValue();
    }

    /** The time is the same at 200 and 400 Gb/s, and is taken to stay so beyond the table. */
    static double seconds(double bitsPerSecond) {
        return 8.0 * listedBytes(bitsPerSecond) / Math.min(bitsPerSecond, QUANTA_BY_RATE.lastKey());
    }
}
