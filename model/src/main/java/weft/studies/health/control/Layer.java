package weft.studies.health.control;

/** The deciding layers of the full stack. As a mode, each includes those before it. */
public enum Layer {
    RULE("Rule", 10e-6),
    FUZZY("Fuzzy logic", 5e-3),
    ML("LSTM", 2e-3);

    private final String label;
    private final double latency;

    Layer(String label, double latency) {
        this.label = label;
        this.latency = latency;
    }

    public String label() {
        return label;
    }

    public double latency() {
        return latency;
    }

    public boolean includes(Layer other) {
        return compareTo(other) >= 0;
    }
}
