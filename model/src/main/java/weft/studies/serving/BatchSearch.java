package weft.studies.serving;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * Finds the split and batch that give most tokens for their GPUs, by branch and bound. A larger batch is slower for each user and
 * gives more tokens. It is not always better, since a limit on the first token may then call for far more prefill GPUs.
 */
final class BatchSearch {
    private final Predicate<ServingPoint> willDo;
    private final ToDoubleFunction<ServingPoint> gpus;
    private final Queue<Range> open = new PriorityQueue<>(
            Comparator.comparingDouble(Range::bound).reversed().thenComparingInt(Range::place));
    private @Nullable ServingPoint best;

    /** The batches between two that have been tried, of which {@code low} will do. None has more merit than {@code bound}. */
    private record Range(Replica replica, int place, int low, int high, double bound) {}

    private BatchSearch(Predicate<ServingPoint> willDo, ToDoubleFunction<ServingPoint> gpus) {
        this.willDo = willDo;
        this.gpus = gpus;
    }

    /** Where a batch {@code willDo}, so must every smaller one. */
    static Optional<ServingPoint> best(
            List<Replica> replicas, Predicate<ServingPoint> willDo, ToDoubleFunction<ServingPoint> gpus) {
        return new BatchSearch(willDo, gpus).among(replicas);
    }

    private Optional<ServingPoint> among(List<Replica> replicas) {
        for (int place = 0; place < replicas.size(); place++) {
            Replica replica = replicas.get(place);
            if (consider(replica.atBatch(1))) {
                consider(replica.atBatch(replica.largestBatch()));
                keep(replica, place, 1, replica.largestBatch());
            }
        }
        while (!open.isEmpty() && isBetter(open.element().bound)) {
            Range range = open.remove();
            int middle = (range.low + range.high) / 2;
            keep(range.replica, range.place, range.low, middle);
            if (consider(range.replica.atBatch(middle))) {
                keep(range.replica, range.place, middle, range.high);
            }
        }
        return Optional.ofNullable(best);
    }

    /** Says whether it will do. */
    private boolean consider(ServingPoint point) {
        boolean does = willDo.test(point);
        if (does && isBetter(point.tokensPerSecond() / gpus.applyAsDouble(point))) {
            best = point;
        }
        return does;
    }

    private boolean isBetter(double merit) {
        return best == null || merit > best.tokensPerSecond() / gpus.applyAsDouble(best);
    }

    private void keep(Replica replica, int place, int low, int high) {
        if (high - low > 1) {
            ServingPoint top = replica.atBatch(high);
            double fewest = gpus.applyAsDouble(top.hasSparePrefill() ? replica.atBatch(low) : top);
            open.add(new Range(replica, place, low, high, top.tokensPerSecond() / fewest));
        }
    }
}
