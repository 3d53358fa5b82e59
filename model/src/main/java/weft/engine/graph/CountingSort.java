package weft.engine.graph;

import java.util.function.IntUnaryOperator;

/** Orders numbers by small keys, with no boxing and in time that grows only with their count and the keys'. */
public final class CountingSort {
    private CountingSort() {}

    /** The numbers below {@code count}, in the order of a key from 0 to below {@code keys}. */
    public static int[] order(int count, IntUnaryOperator keyOf, int keys) {
        int[] next = new int[keys + 1];
        for (int number = 0; number < count; number++) {
            next[keyOf.applyAsInt(number) + 1]++;
        }
        for (int key = 0; key < keys; key++) {
            next[key + 1] += next[key];
        }
        int[] sorted = new int[count];
        for (int number = 0; number < count; number++) {
            sorted[next[keyOf.applyAsInt(number)]++] = number;
        }
        return sorted;
    }
}
