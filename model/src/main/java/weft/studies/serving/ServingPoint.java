package weft.studies.serving;

import weft.core.text.Words;

/**
 * A replica with some number of requests in flight.
 *
 * @param running those of the {@code concurrency} that decode; the rest wait for room in memory, or are in a separate pool
 * @param waiting those that wait for room
 * @param token the mean time between a request's output tokens
 * @param tokensPerSecond the replica's output
 * @param prefillGpus its part of a separate pool, which need not be a whole number
 */
record ServingPoint(
        Replica replica,
        int concurrency,
        int running,
        double waiting,
        TimeByCause token,
        FirstToken firstToken,
        double tokensPerSecond,
        double prefillGpus) {
    ReplicaPlan plan() {
        return replica.plan();
    }

    double timePerToken() {
        return token.total();
    }

    /** Whether the limit on the first token calls for more prefill GPUs than would keep it fed. */
    boolean hasSparePrefill() {
        return replica.pool()
                .filter(pool -> prefillGpus
                        > (1 + 1e-9)
                                * pool.gpusToFeed(
                                        tokensPerSecond / replica.task().output()))
                .isPresent();
    }

    /** For this replica, and the whole prefill replicas that feed it. */
    double leastGpus() {
        return plan().gpus()
                + replica.pool()
                        .map(pool -> Math.ceil(prefillGpus() / pool.plan().gpus())
                                * pool.plan().gpus())
                        .orElse(0.0);
    }

    /** With its part of a separate pool. */
    double gpus() {
        return plan().gpus() + prefillGpus;
    }

    double tokensPerGpu() {
        return tokensPerSecond / gpus();
    }

    double tokensPerDecodeGpu() {
        return tokensPerSecond / plan().gpus();
    }

    String describe() {
        return plan().describe() + ", " + Words.count(concurrency, "request");
    }

    /** How many users keep its requests running. By Little's law, it adds those who are in a separate pool. */
    double users() {
        return replica.pool().isEmpty()
                ? running
                : running
                        + firstToken.median() * tokensPerSecond / replica.task().output();
    }

    /** Where memory is full, further users queue. Otherwise the output follows their number, as {@code running} is rounded. */
    ServingPoint sharedBy(int count) {
        double extra = count - users();
        if (isMemoryFull() && extra > 0) {
            FirstToken later = firstToken.after(extra * replica.task().output() / tokensPerSecond);
            return new ServingPoint(replica, count, running, extra, token, later, tokensPerSecond, prefillGpus);
        }
        double busy = Math.min(1, count / users());
        return new ServingPoint(
                replica, count, running, 0, token, firstToken, busy * tokensPerSecond, busy * prefillGpus);
    }

    boolean queuesForMemory() {
        return waiting >= 1;
    }

    private boolean isMemoryFull() {
        return running >= plan().attentionGroups() * replica.pass().shard().capacity();
    }
}
