package weft.studies.recovery;

/** The inside of a circuit switch, which holds one-to-one circuits. */
interface SwitchCore {
    int FREE = -1;

    int ports();

    /** Both ports must be free. It may move other circuits to make way. */
    void connect(int input, int output);

    void disconnect(int input);

    /** {@link #FREE} if {@code input} has no circuit. */
    int outputOf(int input);

    /** Which way the circuit from {@code input} takes. Its light is interrupted whenever that changes. */
    int routeOf(int input);
}
