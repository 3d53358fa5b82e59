package weft.engine.flow;

import java.util.Arrays;
import java.util.Comparator;
import java.util.function.DoubleConsumer;
import java.util.stream.IntStream;

/**
 * Finish times of flows that share resources max-min fairly. It knows nothing of networks.
 *
 * <p>Flow f has the rate x(f) and puts the share a(f, r) of it on resource r, whose capacity is c(r). Then
 *
 * <pre>
 *   for each r:  Σ a(f, r) · x(f) ≤ c(r)
 *   for each f:  some r with a(f, r) &gt; 0 is full, and no flow on r is faster than f
 * </pre>
 *
 * Rates rise together until a resource fills, and then its flows freeze. The <em>level</em> at which r would fill is the
 * capacity that frozen flows leave, over the shares of the rising ones. Levels only go up, so a resource can be frozen
 * as soon as none that shares a rising flow with it is lower.
 *
 * <p>The flows that froze together are a {@link Bottleneck}, and those stand on a stack. When a flow ends, the ones
 * below its own never met a resource that it filled, and keep their rates. The rest are solved again in their old order,
 * which is nearly always still right, and only the few flows that change their bottleneck are touched one by one.
 *
 * <p>Where thousands of flows overlap, each start or end still changes most rates a little, so the work grows with the
 * square of the flows. Past a budget, the starts and ends that are close together are therefore taken as one event.
 */
public final class MaxMinSolver {
    /** A sum of shares below this is rounding. */
    static final double NO_SHARE = 1e-9;
    /** Times and levels this close, as a share, are one. */
    private static final double TOLERANCE = 1e-12;

    /** Entries of bottlenecks that are solved again, which is about a second's work. */
    private static final long EXACT_WORK = 100_000_000;
    /** Past that, events are close if they are within this share of the mean time that the flows have been running. */
    private static final double CLOSE = 0.002;

    private static final int NONE = -1;

    private final Usage usage;

    // By resource: the flows under way on it, the capacity that frozen flows leave, and the sum of the rising flows'
    // shares.
    private final int[] firstUser;
    private final int[] lastUser;
    private final int[] users;
    private final double[] spare;
    private final double[] demand;
    private final double[] scratch;
    private final Bottleneck[] bottlenecks;

    // By flow: the resource that holds it back, and what that will have served when it ends. With none, the latter is
    // its size.
    private final int[] heldBy;
    private final double[] targets;
    private final double[] finishes;

    // The stack, and the earliest finish up to each place of it.
    private final Bottleneck[] stack;
    private final double[] earliest;
    private int frozen;

    /** Resources to freeze, the next one last. */
    private int[] pending = new int[64];

    private int pendingCount;

    /** The rising flows on the resource in hand that it does not hold yet. */
    private final int[] newcomers;

    private long work;
    private int running;
    private int ended;
    private double sumOfStarts;
    /** By flow: when it was started, which may be a little before its time. */
    private final double[] started;

    /** {@code isExact} unless events were taken together. */
    public record Finishes(double[] times, boolean isExact) {}

    private MaxMinSolver(double[] capacities, Usage all, double[] sizes) {
        usage = Slack.removedFrom(all, capacities);
        int flows = usage.flows();
        firstUser = new int[capacities.length + 1];
        for (int use = 0; use < usage.first()[flows]; use++) {
            firstUser[usage.resources()[use] + 1]++;
        }
        for (int resource = 0; resource < capacities.length; resource++) {
            firstUser[resource + 1] += firstUser[resource];
        }
        lastUser = firstUser.clone();
        users = new int[usage.first()[flows]];
        spare = capacities.clone();
        demand = new double[spare.length];
        scratch = new double[spare.length];
        bottlenecks = new Bottleneck[spare.length];
        heldBy = new int[flows];
        targets = sizes.clone();
        finishes = new double[flows];
        started = new double[flows];
        stack = new Bottleneck[flows];
        earliest = new double[flows];
        newcomers = new int[flows];
    }

    /**
     * Sizes are in the unit of the capacities times that of the starts. Every flow must use some resource.
     *
     * @param progress hears the share of the starts and ends that are done, and may throw to stop it
     */
    public static Finishes finishTimes(
            double[] capacities, Usage usage, double[] sizes, double[] starts, DoubleConsumer progress) {
        return finishTimes(capacities, usage, sizes, starts, EXACT_WORK, progress);
    }

    static Finishes finishTimes(
            double[] capacities,
            Usage usage,
            double[] sizes,
            double[] starts,
            long exactWork,
            DoubleConsumer progress) {
        return new MaxMinSolver(capacities, usage, sizes).run(starts, exactWork, progress);
    }

    /** While all the flows run. */
    public static double[] rates(double[] capacities, Usage usage) {
        MaxMinSolver solver = new MaxMinSolver(capacities, usage, new double[usage.flows()]);
        IntStream.range(0, usage.flows()).forEach(flow -> solver.start(flow, 0));
        solver.fill(0);
        return Arrays.stream(solver.heldBy)
                .mapToDouble(resource -> solver.bottlenecks[resource].rate)
                .toArray();
    }

    private Finishes run(double[] starts, long exactWork, DoubleConsumer progress) {
        int[] arrivals = inOrderOf(starts);
        boolean isExact = true;
        for (int arrived = 0; frozen > 0 || arrived < arrivals.length; ) {
            double done = (arrived + ended) / (2.0 * arrivals.length);
            progress.accept(done);
            // A run that is sure to overspend gains nothing by spending the whole budget first.
            isExact &= work <= exactWork * Math.max(0.1, Math.min(1, 3 * done));
            double arrival = arrived < arrivals.length ? starts[arrivals[arrived]] : Double.POSITIVE_INFINITY;
            double now = frozen == 0 ? arrival : Math.min(arrival, earliest[frozen - 1]);
            double close = isExact || running == 0 ? 0 : CLOSE * (now - sumOfStarts / running);
            double due = now + Math.max(now * TOLERANCE, close);
            // A new flow can slow any other.
            for (int kept = arrival <= due ? 0 : firstEndingBy(due); frozen > kept; ) {
                thaw(stack[--frozen], now, due);
            }
            for (; arrived < arrivals.length && starts[arrivals[arrived]] <= due; arrived++) {
                start(arrivals[arrived], now);
            }
            fill(now);
        }
        Arrays.setAll(finishes, flow -> finishes[flow] + (starts[flow] - started[flow]));
        return new Finishes(finishes, isExact);
    }

    private void start(int flow, double now) {
        started[flow] = now;
        sumOfStarts += now;
        running++;
        heldBy[flow] = NONE;
        for (int use = usage.first()[flow]; use < usage.first()[flow + 1]; use++) {
            users[lastUser[usage.resources()[use]]++] = flow;
            demand[usage.resources()[use]] += usage.shares()[use];
        }
        push(usage.resources()[usage.first()[flow]]);
    }

    /** Its flows rise again, but for those that are due. */
    private void thaw(Bottleneck group, double now, double due) {
        shift(group, 1);
        work += group.size + lastUser[group.resource] - firstUser[group.resource];
        group.isRising = true;
        group.served += group.rate * (now - group.since);
        push(group.resource);
        if (group.nextFinish <= due) {
            double reached = group.nextTarget + group.rate * (due - group.nextFinish);
            // From the end, since a flow that leaves the list gives its place to the last.
            for (int at = lastUser[group.resource] - 1; at >= firstUser[group.resource]; at--) {
                if (heldBy[users[at]] == group.resource && targets[users[at]] <= reached) {
                    end(users[at], group, now);
                }
            }
        }
    }

    private void end(int flow, Bottleneck group, double now) {
        finishes[flow] = now + Math.max(0, targets[flow] - group.served) / group.rate;
        sumOfStarts -= started[flow];
        running--;
        ended++;
        group.add(usage, flow, -1);
        group.nextTarget = Double.NaN;
        for (int use = usage.first()[flow]; use < usage.first()[flow + 1]; use++) {
            int resource = usage.resources()[use];
            demand[resource] -= usage.shares()[use];
            int at = --lastUser[resource];
            while (users[at] != flow) {
                at--;
            }
            users[at] = users[lastUser[resource]];
        }
    }

    private void fill(double now) {
        while (pendingCount > 0) {
            int resource = pending[pendingCount - 1];
            if (demand[resource] < NO_SHARE) {
                pendingCount--;
                continue;
            }
            if (bottlenecks[resource] == null) {
                bottlenecks[resource] = new Bottleneck(resource);
            }
            Bottleneck group = bottlenecks[resource];
            double level = spare[resource] / demand[resource];
            int lower = lowerAmong(group.resources, 0, group.size, level);
            int count = lower == NONE && demand[resource] > group.ownWeight + NO_SHARE ? findNewcomers(resource) : 0;
            for (int i = 0; i < count && lower == NONE; i++) {
                lower = lowerAmong(
                        usage.resources(), usage.first()[newcomers[i]], usage.first()[newcomers[i] + 1], level);
            }
            if (lower == NONE) {
                pendingCount--;
                freeze(group, count, level, now);
            } else {
                push(lower);
            }
        }
    }

    /** The lowest of some resources, if it is below {@code level}. */
    private int lowerAmong(int[] resources, int from, int to, double level) {
        int lowest = NONE;
        double bar = level - level * TOLERANCE;
        for (int entry = from; entry < to; entry++) {
            int resource = resources[entry];
            if (spare[resource] < bar * demand[resource] && demand[resource] >= NO_SHARE) {
                lowest = resource;
                bar = spare[resource] / demand[resource];
            }
        }
        return lowest;
    }

    private int findNewcomers(int resource) {
        int count = 0;
        for (int at = firstUser[resource]; at < lastUser[resource]; at++) {
            int holder = heldBy[users[at]];
            if (holder != resource && (holder == NONE || bottlenecks[holder].isRising)) {
                newcomers[count++] = users[at];
            }
        }
        return count;
    }

    private void freeze(Bottleneck group, int newcomerCount, double rate, double now) {
        for (int i = 0; i < newcomerCount; i++) {
            move(newcomers[i], group);
        }
        if (Double.isNaN(group.nextTarget)) {
            group.nextTarget = Double.POSITIVE_INFINITY;
            for (int at = firstUser[group.resource]; at < lastUser[group.resource]; at++) {
                if (heldBy[users[at]] == group.resource && targets[users[at]] < group.nextTarget) {
                    group.nextTarget = targets[users[at]];
                }
            }
        }
        group.tidy(scratch);
        group.isRising = false;
        group.rate = rate;
        group.since = now;
        group.nextFinish = now + Math.max(0, group.nextTarget - group.served) / rate;
        shift(group, -1);
        earliest[frozen] = frozen == 0 ? group.nextFinish : Math.min(earliest[frozen - 1], group.nextFinish);
        stack[frozen++] = group;
    }

    private void move(int flow, Bottleneck to) {
        if (heldBy[flow] != NONE) {
            Bottleneck from = bottlenecks[heldBy[flow]];
            from.add(usage, flow, -1);
            from.nextTarget = targets[flow] == from.nextTarget ? Double.NaN : from.nextTarget;
            targets[flow] -= from.served;
        }
        heldBy[flow] = to.resource;
        targets[flow] += to.served;
        to.add(usage, flow, 1);
        // This leaves one that is not a number as it is.
        to.nextTarget = Math.min(to.nextTarget, targets[flow]);
    }

    /** With {@code sign} 1 its flows give their capacity back and rise, and with −1 they take it and freeze. */
    private void shift(Bottleneck group, int sign) {
        double rate = sign * group.rate;
        int[] resources = group.resources;
        double[] weights = group.weights;
        for (int entry = 0; entry < group.size; entry++) {
            spare[resources[entry]] += weights[entry] * rate;
            demand[resources[entry]] += weights[entry] * sign;
        }
        spare[group.resource] += group.ownWeight * rate;
        demand[group.resource] += group.ownWeight * sign;
    }

    private void push(int resource) {
        if (pendingCount == pending.length) {
            pending = Arrays.copyOf(pending, 2 * pendingCount);
        }
        pending[pendingCount++] = resource;
    }

    private int firstEndingBy(double due) {
        int low = 0;
        for (int high = frozen - 1; low < high; ) {
            int middle = (low + high) >>> 1;
            if (earliest[middle] <= due) {
                high = middle;
            } else {
                low = middle + 1;
            }
        }
        return low;
    }

    private static int[] inOrderOf(double[] starts) {
        boolean isInOrder = IntStream.range(1, starts.length).allMatch(flow -> starts[flow - 1] <= starts[flow]);
        return isInOrder
                ? IntStream.range(0, starts.length).toArray()
                : IntStream.range(0, starts.length)
                        .boxed()
                        .sorted(Comparator.comparingDouble(flow -> starts[flow]))
                        .mapToInt(Integer::intValue)
                        .toArray();
    }
}
