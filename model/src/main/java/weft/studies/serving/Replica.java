package weft.studies.serving;

import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** One copy of the model under continuous batching, where each request that ends is replaced at once. Thread-safe. */
final class Replica {
    /** For each attention group. Beyond it a batch gains nothing. */
    private static final int MOST_REQUESTS = 4096;

    /** A request waits for the step under way, and its prompt is read in the next. */
    private static final int STEPS_TO_FIRST_TOKEN = 2;

    /** The requests that run and the wait for a first token depend on each other, and settle in so many rounds. */
    private static final int ROUNDS = 3;

    /** Keeps a time that is made to meet a limit just under it. */
    private static final double ROUNDING = 1 - 1e-9;

    private final ForwardPass pass;
    private final Optional<PrefillPool> pool;
    private final double host;

    /** For a prompt in each attention group to be computed here, or for its cache to come from the pool. */
    private final double admission;

    /** What one more prompt adds to a prefill, which reads the weights only once. */
    private final double furtherPrompt;

    private final Map<Integer, ServingPoint> byBatch = new ConcurrentHashMap<>();

    /** With no {@code pool}, it does its own prefills. */
    Replica(ForwardPass pass, Optional<PrefillPool> pool) {
        this.pass = pass;
        this.pool = pool;
        this.host = pass.hostSeconds();
        this.admission = pool.isEmpty()
                ? pass.prefill(1)
                : pass.traffic()
                        .betweenPools(
                                pass.shard().cacheBytes(pass.shard().task().input()));
        this.furtherPrompt = pool.isEmpty() ? pass.prefill(2) - admission : 0;
    }

    ForwardPass pass() {
        return pass;
    }

    Optional<PrefillPool> pool() {
        return pool;
    }

    ReplicaPlan plan() {
        return pass.shard().plan();
    }

    ServingTask task() {
        return pass.shard().task();
    }

    boolean crossesScaleOut() {
        return pass.traffic().crossesScaleOut()
                || pool.filter(PrefillPool::crossesScaleOut).isPresent();
    }

    /** The most requests in each attention group that a search tries. */
    int largestBatch() {
        return (int) Math.min(MOST_REQUESTS, pass.shard().capacity());
    }

    /** With so many requests in each attention group. */
    ServingPoint atBatch(int batch) {
        return byBatch.computeIfAbsent(batch, each -> full(each * plan().attentionGroups()));
    }

    /** With so many users. Those whose prompts are in a separate pool take no place here. */
    ServingPoint at(int concurrency) {
        int most = (int)
                Math.min(concurrency, plan().attentionGroups() * pass.shard().capacity());
        ServingPoint point = running(most);
        for (int round = 0; pool.isPresent() && round < ROUNDS; round++) {
            point = running((int)
                    Math.max(1, Math.min(most, Math.round(concurrency * point.running() / point.users()))));
        }
        return point.sharedBy(concurrency);
    }

    /** With the most users that keep no more than so many {@code requests} running. */
    private ServingPoint full(int requests) {
        ServingPoint point = running(requests);
        return point.sharedBy((int) point.users());
    }

    /** With so many requests being decoded, and none that waits for room. */
    ServingPoint running(int requests) {
        ForwardPass.Step step = pass.decode(requests);
        return pool.map(prefill -> separate(requests, step, prefill)).orElseGet(() -> joined(requests, step));
    }

    /**
     * With n requests in g attention groups and p stages, and answers of o tokens:
     *
     * <pre>
     *   token = decode + (n − 1) / (g p o) × prefill     output = n / (token + prefill / o)
     * </pre>
     */
    private ServingPoint joined(int requests, ForwardPass.Step step) {
        double output = task().output();
        double others = (requests - 1.0) / plan().attentionGroups() / plan().pp();
        TimeByCause token = step.perToken().plus(Cause.PREFILL, others / output * admission);
        // Another user's prompt joins one of a request's first steps if that user's last answer ended just before.
        double chance = STEPS_TO_FIRST_TOKEN * step.tokens() / output;
        FirstToken first = firstToken(step, FirstToken.Queue.of(others, chance, task(), furtherPrompt), admission, 0);
        return new ServingPoint(
                this, requests, requests, 0, token, first, requests / (token.total() + admission / output), 0);
    }

    /**
     * Caches come in while it decodes, and hold it up only if they take longer:
     *
     * <pre>
     *   token = max(decode, n / (g o) × cache transfer)     output = n / token
     * </pre>
     */
    private ServingPoint separate(int requests, ForwardPass.Step step, PrefillPool prefill) {
        double output = task().output();
        TimeByCause decode = step.perToken();
        TimeByCause token = decode.plus(
                Cause.HAND_OVER, Math.max(0, pass.requestsPerGroup(requests) / output * admission - decode.total()));
        FirstToken first = firstToken(
                step,
                FirstToken.Queue.of(requests - 1, 0, task(), 0),
                prefill.computing(),
                Math.max(prefill.sending(), admission));
        double gpus = prefillGpus(prefill, first, requests / token.total() / output);
        // Even a small part of the pool has a whole replica's speed while it is used.
        double each = prefill.gpuSeconds() / Math.max(gpus, prefill.plan().gpus());
        return new ServingPoint(
                this, requests, requests, 0, token, first.withPromptsOf(each), requests / token.total(), gpus);
    }

    private FirstToken firstToken(ForwardPass.Step step, FirstToken.Queue queue, double prefill, double transfer) {
        return new FirstToken(host, STEPS_TO_FIRST_TOKEN * step.time().total(), queue, prefill, transfer);
    }

    /** Enough to keep it fed, and to clear the queue within the limit on the first token if any number can. */
    private double prefillGpus(PrefillPool prefill, FirstToken first, double requestsPerSecond) {
        double slack = ROUNDING * task().firstTokenLimit() - first.withNoQueue();
        double quickEnough = slack > 0 ? first.queue().median() * prefill.gpuSeconds() / slack : 0;
        return Math.max(prefill.gpusToFeed(requestsPerSecond), quickEnough);
    }

    Replica withReconfiguration(double seconds, ServingSettings.Circuits circuits) {
        return new Replica(new ForwardPass(pass.shard(), pass.traffic().withReconfiguration(seconds, circuits)), pool);
    }
}
