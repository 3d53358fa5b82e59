package weft.studies.health.control;

/** What is done about a failing link, with the published time to recover from a flap and the added cost. */
public enum Policy {
    NONE("None", 0.182, 0, "BER 1.2e-9, 4.7 flaps an hour, 327 alarms a day, all-reduce 215 µs"),
    DDM("DDM and alarms", 0.5, 0, "No better BER"),
    STANDBY("Dual hot standby", 0.1, 1, "No better BER"),
    ADAPTIVE_FEC("Adaptive FEC", 0.2, 0.15, "BER 10–100 times better"),
    FULL("Full stack", 0.023, 0.22, "BER 8.7e-13, 0.03 flaps an hour, 41 alarms a day, all-reduce 198 µs");

    private final String label;
    private final double recovery;
    private final double addedCost;
    private final String published;

    Policy(String label, double recovery, double addedCost, String published) {
        this.label = label;
        this.recovery = recovery;
        this.addedCost = addedCost;
        this.published = published;
    }

    public String label() {
        return label;
    }

    public double recovery() {
        return recovery;
    }

    public double addedCost() {
        return addedCost;
    }

    /** Only ever shown: nothing is computed from it. */
    public String published() {
        return published;
    }
}
