package weft.studies.lossless;

/** One class's buffer at a port. A frame counts against it until it has left the element. It sends the PAUSEs and returns the credits. */
final class Ingress {
    private final Simulation simulation;
    private final Port port;
    private final int trafficClass;
    private final PortProfile.Layers layers;
    private final long capacity;
    private long bytes;
    private boolean hasPaused;
    private int creditsReceived = Wrapping.START;
    private int creditsFreed = Wrapping.START;

    Ingress(Simulation simulation, Port port, int trafficClass) {
        this.simulation = simulation;
        this.port = port;
        this.trafficClass = trafficClass;
        this.layers = port.profile.layers();
        this.capacity = port.profile.capacity();
    }

    /** Takes {@code frame} in, or drops it for want of room. */
    boolean admit(Frame frame) {
        if (layers.cbfc()) {
            creditsReceived = Wrapping.plus(creditsReceived, costOf(frame));
        }
        if (bytes + frame.bytes > capacity) {
            returnCredits(frame);
            simulation.drop(frame, port.peer(), overflow());
            return false;
        }
        bytes += frame.bytes;
        frame.buffer = this;
        port.counters.peakBuffer = Math.max(port.counters.peakBuffer, bytes);
        if (layers.pfc() && !hasPaused && bytes > port.profile.xoff()) {
            hasPaused = true;
            port.counters.pauses++;
            port.enqueue(Frame.ofLink(Frame.Kind.PAUSE, trafficClass, port));
        }
        return true;
    }

    private Cause overflow() {
        if (layers.cbfc()) {
            return Cause.CREDITS_EXCEEDED;
        }
        return layers.pfc() ? Cause.HEADROOM_FULL : Cause.BUFFER_FULL;
    }

    void release(Frame frame) {
        bytes -= frame.bytes;
        returnCredits(frame);
        if (hasPaused && bytes <= port.profile.xon()) {
            hasPaused = false;
            port.enqueue(Frame.ofLink(Frame.Kind.RESUME, trafficClass, port));
        }
    }

    /** The sender's count arrives in order with its frames, so whatever it spent that has not come was lost. */
    void resynchronise(int consumed) {
        int leaked = Wrapping.ahead(consumed, creditsReceived);
        creditsReceived = consumed;
        port.counters.leakedCredits += Math.max(0, leaked);
        free(leaked);
    }

    private void returnCredits(Frame frame) {
        if (layers.cbfc()) {
            free(costOf(frame));
        }
    }

    private void free(int credits) {
        creditsFreed = Wrapping.plus(creditsFreed, credits);
        int total = creditsFreed;
        Credits sender = port.peer().egress[trafficClass].credits;
        port.signal(simulation.rules.losses().creditUpdates(), () -> sender.update(total));
    }

    private int costOf(Frame frame) {
        return Credits.costOf(frame.bytes, simulation.rules.crediting().receiverOverhead());
    }
}
