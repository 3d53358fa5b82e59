package weft.engine.fleet;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableMap;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.TreeMap;

/** The jobs that wait, in the order of their submission. One that a fault has stopped goes back to its old place. */
final class JobQueue {
    /** How many waiting jobs backfill looks at. It is the default of Slurm's {@code bf_max_job_test}. */
    private static final int BACKFILL_DEPTH = 500;

    private static final Comparator<Entry> BY_NUMBER = Comparator.comparingInt(Entry::number);

    /** The first, and those that backfill looks at. */
    private final List<Entry> front = new ArrayList<>();

    /** Their sizes and what is left of them again, since few are wanted and arrays are far quicker to pass over. */
    private final int[] sizes = new int[BACKFILL_DEPTH + 2];

    private final double[] lengths = new double[sizes.length];

    private final Queue<Entry> rest = new PriorityQueue<>(BY_NUMBER);
    private final NavigableMap<Integer, Integer> countBySize = new TreeMap<>();
    private double gpuSeconds;

    /** {@code left} is what remains of the job's length. */
    record Entry(Job job, int number, int gpus, double left, boolean restarts) {
        Entry(Job job, int number, double left, boolean restarts) {
            this(job, number, job.gpus(), left, restarts);
        }
    }

    void add(Entry entry) {
        insert(-1 - Collections.binarySearch(front, entry, BY_NUMBER), entry);
        if (front.size() > 1 + BACKFILL_DEPTH) {
            rest.add(front.remove(front.size() - 1));
        }
        countBySize.merge(entry.gpus(), 1, Integer::sum);
        gpuSeconds += entry.gpus() * entry.left();
    }

    /** One that {@link #first} or a {@link Scan} gave. */
    void remove(Entry entry) {
        int place = Collections.binarySearch(front, entry, BY_NUMBER);
        front.remove(place);
        System.arraycopy(sizes, place + 1, sizes, place, front.size() - place);
        System.arraycopy(lengths, place + 1, lengths, place, front.size() - place);
        if (!rest.isEmpty()) {
            insert(front.size(), rest.remove());
        }
        countBySize.compute(entry.gpus(), (size, count) -> count == null || count == 1 ? null : count - 1);
        gpuSeconds = front.isEmpty() ? 0 : gpuSeconds - entry.gpus() * entry.left();
    }

    int size() {
        return front.size() + rest.size();
    }

    Entry first() {
        return front.get(0);
    }

    Scan scan() {
        return new Scan();
    }

    /** One pass over the jobs that backfill looks at. Only the job that it has reached may be removed meanwhile. */
    final class Scan {
        private int place;
        private int end = front.size();
        private int waiting = size();

        /** Moves to the next job that fits in {@code room} GPUs, and either in {@code seconds} or in {@code roomForLonger}. */
        boolean advance(int room, double seconds, int roomForLonger) {
            int removed = waiting - size();
            waiting -= removed;
            end -= removed;
            for (int next = place + 1 - removed; next < end; next++) {
                if (sizes[next] <= room && (sizes[next] <= roomForLonger || lengths[next] <= seconds)) {
                    place = next;
                    return true;
                }
            }
            return false;
        }

        Entry entry() {
            return front.get(place);
        }
    }

    boolean hasJobOfAtMost(int gpus) {
        return countBySize.floorKey(gpus) != null;
    }

    double gpuSeconds() {
        return gpuSeconds;
    }

    private void insert(int place, Entry entry) {
        System.arraycopy(sizes, place, sizes, place + 1, front.size() - place);
        System.arraycopy(lengths, place, lengths, place + 1, front.size() - place);
        sizes[place] = entry.gpus();
        lengths[place] = entry.left();
        front.add(place, entry);
    }
}
