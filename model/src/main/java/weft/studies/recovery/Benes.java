package weft.studies.recovery;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * A Beneš network: a column of 2 × 2 switches on either side of two networks of half the size. Two circuits that
 * share an outer switch must take different halves. A new circuit takes a free way if there is one, and otherwise
 * moves the shorter chain of circuits to the other half (Paull's rearrangement).
 */
final class Benes implements SwitchCore {
    private static final int EITHER = -1;

    private final int[] outputs;
    private final int[] inputs;
    private final int[] halfOfInput;
    private final List<Benes> halves;

    /** {@code ports} is a power of two. */
    Benes(int ports) {
        outputs = new int[ports];
        inputs = new int[ports];
        halfOfInput = new int[ports];
        Arrays.fill(outputs, FREE);
        Arrays.fill(inputs, FREE);
        halves = ports > 2 ? List.of(new Benes(ports / 2), new Benes(ports / 2)) : List.of();
    }

    static int stages(int ports) {
        return 2 * Integer.numberOfTrailingZeros(ports) - 1;
    }

    @Override
    public int ports() {
        return outputs.length;
    }

    @Override
    public void connect(int input, int output) {
        if (!halves.isEmpty()) {
            if (!allows(input, output, 0) && !allows(input, output, 1)) {
                List<Integer> atInput = chain(input ^ 1, false);
                List<Integer> atOutput = chain(inputs[output ^ 1], true);
                swapHalves(atInput.size() <= atOutput.size() ? atInput : atOutput);
            }
            enter(
                    input,
                    output,
                    !allows(input, output, 0) || (!fitsIn(input, output, 0) && fitsIn(input, output, 1)) ? 1 : 0);
        }
        outputs[input] = output;
        inputs[output] = input;
    }

    @Override
    public void disconnect(int input) {
        if (!halves.isEmpty()) {
            halves.get(halfOfInput[input]).disconnect(input / 2);
        }
        inputs[outputs[input]] = FREE;
        outputs[input] = FREE;
    }

    @Override
    public int outputOf(int input) {
        return outputs[input];
    }

    /** The half that it takes at each level, the outermost in the lowest bit. */
    @Override
    public int routeOf(int input) {
        return halves.isEmpty()
                ? 0
                : halfOfInput[input] | halves.get(halfOfInput[input]).routeOf(input / 2) << 1;
    }

    /** Whether the two outer switches both have their way to {@code half} free. */
    private boolean allows(int input, int output, int half) {
        return halfTakenBy(input ^ 1) != half && halfTakenBy(inputs[output ^ 1]) != half;
    }

    /** Whether there is a way through {@code half} that moves nothing. */
    private boolean fitsIn(int input, int output, int half) {
        Benes inner = halves.get(half);
        return allows(input, output, half)
                && (inner.halves.isEmpty()
                        || inner.fitsIn(input / 2, output / 2, 0)
                        || inner.fitsIn(input / 2, output / 2, 1));
    }

    private int halfTakenBy(int input) {
        return input == FREE || outputs[input] == FREE ? EITHER : halfOfInput[input];
    }

    /** A circuit, the one that shares a switch with it on one side, the one that shares with that on the other, and so on. */
    private List<Integer> chain(int first, boolean nextSharesInput) {
        List<Integer> chain = new ArrayList<>();
        boolean atInput = nextSharesInput;
        for (int input = first; halfTakenBy(input) != EITHER; atInput = !atInput) {
            chain.add(input);
            input = atInput ? input ^ 1 : inputs[outputs[input] ^ 1];
        }
        return chain;
    }

    private void swapHalves(List<Integer> chain) {
        chain.forEach(input -> halves.get(halfOfInput[input]).disconnect(input / 2));
        chain.forEach(input -> enter(input, outputs[input], 1 - halfOfInput[input]));
    }

    private void enter(int input, int output, int half) {
        halfOfInput[input] = half;
        halves.get(half).connect(input / 2, output / 2);
    }
}
