package weft.engine.flow;

/**
 * How each vertex divides traffic among its next hops toward one destination. One that sprays goes by the capacity of its
 * own links. An adaptive switch scales each link's weight by the share of the ways beyond it that is still open.
 * Not thread-safe.
 */
final class HopWeights {
    /** Keeps a product over very many hops from rounding to nothing. */
    private static final double LEAST_OPEN = 1e-100;

    private final CapacityGraph capacity;
    private final NetworkGraph graph;
    private final ShortestPaths paths;
    private final LinkBalance balance;

    // For the first vertices that the search found: the sum of their weights, and its share of their links as drawn.
    private double[] totals = {};
    private double[] open = {};
    private int weighed;
    /** By entry of {@link ShortestPaths#nextArc}. */
    private double[] weights = {};

    HopWeights(CapacityGraph capacity, NetworkGraph graph, ShortestPaths paths, LinkBalance balance) {
        this.capacity = capacity;
        this.graph = graph;
        this.paths = paths;
        this.balance = balance;
    }

    /** The destination or the balance has changed. */
    void forget() {
        weighed = 0;
    }

    /** Whether the vertex weighs its hops by more than their own capacity. */
    boolean adapts(int vertex) {
        return capacity.adapts() && !balance.isEven() && capacity.isPacketSwitch(vertex);
    }

    /** Of the next hops of a vertex that {@link #adapts}. It must be asked for before their weights are. */
    double total(int vertex) {
        // Most traffic is even from the start, and never gets here.
        if (totals.length == 0) {
            totals = new double[graph.relays.length];
            open = new double[totals.length];
            weights = new double[graph.arcs.length];
        }
        if (paths.distance(paths.found(weighed)) <= paths.distance(vertex)) {
            while (paths.distance(paths.found(weighed)) < paths.distance(vertex)) {
                weigh(paths.found(weighed++));
            }
            weigh(vertex);
        }
        return totals[vertex];
    }

    double of(int entry) {
        return weights[entry];
    }

    private void weigh(int vertex) {
        int first = graph.firstArc[vertex];
        int end = capacity.isPacketSwitch(vertex) ? paths.nextEnd(vertex) : first;
        double[] ofLinks = balance.weights();
        double total = 0;
        for (int entry = first; entry < end; entry++) {
            int arc = paths.nextArc(entry);
            weights[entry] = ofLinks[arc] * open[graph.heads[arc]];
            total += weights[entry];
        }
        totals[vertex] = total;
        open[vertex] = end == first ? 1 : Math.max(LEAST_OPEN, total / drawnCapacity(vertex, end));
    }

    private double drawnCapacity(int vertex, int end) {
        if (!capacity.hasWeakenedLinks()) {
            return paths.nextCapacity(vertex);
        }
        double drawn = 0;
        for (int entry = graph.firstArc[vertex]; entry < end; entry++) {
            drawn += capacity.drawnCapacity(paths.nextArc(entry));
        }
        return drawn;
    }
}
