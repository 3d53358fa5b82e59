package weft.studies.lossless;

/**
 * The sender's side of credit-based flow control, for one virtual channel. On a link without CBFC it covers everything.
 *
 * <p>An update follows every frame, and takes no bandwidth.
 */
final class Credits {
    static final int CELL_BYTES = 128;

    private final Port port;
    private final int trafficClass;
    private final boolean isOn;
    private final int limit;
    private final int overhead;
    private int consumed = WrappingCounter.START;
    private int freed = WrappingCounter.START;
    private boolean hasLeaked;
    private boolean isSyncQueued;

    Credits(Port port, int trafficClass) {

        this.port = port;
        this.trafficClass = trafficClass;
        this.isOn = port.profile.layers().cbfc();
        this.limit = (int) (port.peer().profile.buffer().credit().given() / CELL_BYTES);
        this.overhead = port.profile.overheads().sending();
    }

    /** No overhead is so negative that a frame is free. */
    static int costOf(int frameBytes, int overhead) {
        return Math.max(1, (frameBytes + overhead + CELL_BYTES - 1) / CELL_BYTES);
    }

    boolean cover(int frameBytes) {
        return !isOn || costOf(frameBytes, overhead) <= available();
    }

    int available() {
        return limit - WrappingCounter.ahead(consumed, freed);
    }

    /** From 0 to 1. */
    double shareLeft() {
        return Math.max(0, Math.min(1, (double) available() / limit));
    }

    void spend(int frameBytes) {
        if (isOn) {
            int cost = costOf(frameBytes, overhead);
            consumed = WrappingCounter.plus(consumed, cost);
            hasLeaked |=
                    cost > costOf(frameBytes, port.peer().profile.overheads().receiving());
        }
    }

    /** The count is absolute, so one update makes up for any that were lost. */
    void update(int totalFreed) {
        freed = totalFreed;
        port.wake();
    }

    /** A real sender cannot know this. It only serves to name the cause of a wait. */
    void noteLeak() {
        hasLeaked = true;
    }

    boolean hasLeaked() {
        return hasLeaked;
    }

    /** Tells the receiver what has been spent, unless all of it has come back. */
    void sync() {
        if (isOn && !isSyncQueued && consumed != freed) {
            isSyncQueued = true;
            port.enqueue(EthernetFrame.ofLink(EthernetFrame.Kind.CREDIT_SYNC, trafficClass, port));
        }
    }

    /** The count is read as the frame leaves, so that it covers exactly the frames before it. */
    void stamp(EthernetFrame sync) {
        sync.number = consumed;
        isSyncQueued = false;
        hasLeaked = false;
    }
}
