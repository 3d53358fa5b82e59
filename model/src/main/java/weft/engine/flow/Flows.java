package weft.engine.flow;

import java.util.Arrays;

/** A growing list of flows between ranks or GPUs, in flat arrays. */
public final class Flows {
    private int[] sources = new int[16];
    private int[] destinations = new int[16];
    private double[] amounts = new double[16];
    private int size;

    public void add(int source, int destination, double amount) {
        if (size == sources.length) {
            sources = Arrays.copyOf(sources, 2 * size);
            destinations = Arrays.copyOf(destinations, 2 * size);
            amounts = Arrays.copyOf(amounts, 2 * size);
        }
        sources[size] = source;
        destinations[size] = destination;
        amounts[size++] = amount;
    }

    public int size() {
        return size;
    }

    public int source(int flow) {
        return sources[flow];
    }

    public int destination(int flow) {
        return destinations[flow];
    }

    /** Bytes, or a share of a collective's size. */
    public double amount(int flow) {
        return amounts[flow];
    }
}
