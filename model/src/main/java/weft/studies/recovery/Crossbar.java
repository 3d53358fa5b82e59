package weft.studies.recovery;

import java.util.Arrays;

/** Every input crosses every output, and a circuit turns at the crossing of its own row and column. */
final class Crossbar implements SwitchCore {
    private final int[] columnOfRow;

    Crossbar(int ports) {
        columnOfRow = new int[ports];
        Arrays.fill(columnOfRow, FREE);
    }

    @Override
    public int ports() {
        return columnOfRow.length;
    }

    @Override
    public void connect(int input, int output) {
        columnOfRow[input] = output;
    }

    @Override
    public void disconnect(int input) {
        columnOfRow[input] = FREE;
    }

    @Override
    public int outputOf(int input) {
        return columnOfRow[input];
    }

    @Override
    public int routeOf(int input) {
        return input * ports() + columnOfRow[input];
    }
}
