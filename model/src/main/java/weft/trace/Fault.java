package weft.trace;

import weft.text.BadInputException;
import weft.text.Words;

/**
 * One entry of a trace. It covers {@code [start, end)}, in seconds from the trace's origin.
 *
 * @param subject the name of what failed, as the trace gives it
 * @param rackWide whether it takes the subject's whole rack down
 * @param place the file and line, for messages
 */
public record Fault(String subject, double start, double end, String cause, boolean rackWide, String place) {
    static final String UNKNOWN_CAUSE = "Not given";

    public double duration() {
        return end - start;
    }

    BadInputException complaint(String problem) {
        return new BadInputException(place + ": the fault on " + Words.quote(subject) + " " + problem);
    }
}
