package weft.studies.lossless;

/**
 * The pool that a switch's queues draw on, under Choudhury and Hahne's dynamic thresholds.
 *
 * <p>It counts bytes and not cells, and puts no limit on an outgoing queue.
 */
final class SharedBuffer {
    private final double alpha;
    private long freeBytes;

    SharedBuffer(PortBuffer.Sharing sharing) {
        this.alpha = sharing.alpha();
        this.freeBytes = sharing.poolBytes();
    }

    /** The most that a queue may have of it now, when it has {@code borrowedBytes} already. */
    long threshold(long borrowedBytes) {
        return Math.min((long) (alpha * freeBytes), borrowedBytes + freeBytes);
    }

    /** A negative amount is given back. */
    void lend(long bytes) {
        freeBytes -= bytes;
    }
}
