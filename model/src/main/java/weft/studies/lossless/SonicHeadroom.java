package weft.studies.lossless;

/**
 * The headroom that SONiC gives two switches. It allows for jumbo frames, and for small ones that fill buffer cells badly.
 *
 * <p>The constants of each chip are fitted to SONiC's tables: the SN2700's rows are met exactly, and the SN5600's within 2%.
 */
enum SonicHeadroom {
    SN2700(2),
    SN5600(3);

    private static final double KIB = 1024;
    private static final double MTU = 9100;
    private static final double MAC_AND_PHY_BYTES = 819;
    private static final double METRES_PER_SECOND = 1.98e8;

    private final int occupancy;

    SonicHeadroom(int occupancy) {
        this.occupancy = occupancy;
    }

    double bytes(double bitsPerSecond, double metres) {
        double onCable = 2 * metres * bitsPerSecond / (8 * METRES_PER_SECOND);
        return KIB * Math.ceil((KIB + occupancy * (MTU + onCable + MAC_AND_PHY_BYTES + response(bitsPerSecond))) / KIB);
    }

    private double response(double bitsPerSecond) {
        return this == SN2700 ? 3.8 * KIB : PauseResponse.listedBytes(bitsPerSecond) + 15 * bitsPerSecond / 1e9;
    }
}
