package weft.decision.explore;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;
import weft.project.Evaluator;
import weft.studies.Monitor;

/** Runs independent trials on a set number of threads. The studies' own parallel work stays on those threads. */
final class ParallelTrials {
    private ParallelTrials() {}

    /** Each thread has an evaluator of its own, so that none waits for another's fabric. */
    static void run(int count, int threads, Monitor monitor, ObjIntConsumer<Evaluator> trial) {
        AtomicInteger next = new AtomicInteger();
        AtomicInteger done = new AtomicInteger();
        AtomicReference<RuntimeException> failure = new AtomicReference<>();
        Runnable worker = () -> {
            Evaluator evaluator = new Evaluator();
            try {
                for (int index = next.getAndIncrement();
                        index < count && failure.get() == null;
                        index = next.getAndIncrement()) {
                    monitor.checkCancelled();
                    trial.accept(evaluator, index);
                    monitor.progress((double) done.incrementAndGet() / count);
                }
            } catch (RuntimeException stopped) {
                failure.compareAndSet(null, stopped);
            }
        };
        ForkJoinPool pool = new ForkJoinPool(threads);
        try {
            IntStream.range(0, threads)
                    .mapToObj(thread -> CompletableFuture.runAsync(worker, pool))
                    .toList()
                    .forEach(CompletableFuture::join);
        } finally {
            pool.shutdown();
        }
        if (failure.get() != null) {
            throw failure.get();
        }
    }
}
