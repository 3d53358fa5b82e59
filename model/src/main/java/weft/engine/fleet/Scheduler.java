package weft.engine.fleet;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeSet;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;
import weft.engine.flow.Gpus;

/** Starts jobs in the order of their submission, and follows them from event to event. Use each once. */
public final class Scheduler {

    /**
     * How the queue is run.
     *
     * @param backlog while fewer GPU-seconds than this are waiting, the next job is submitted at once
     * @param horizon when the run stops, if the jobs have not all ended by then
     */
    public record Policy(boolean backfills, double backlog, double horizon) {}

    /** What the scheduler must know of the jobs. */
    public interface Workload {
        /** How many neighbouring ranks scale-up links must join, in a job of so many GPUs. */
        int groupOf(int gpus);

        Pace paceOf(int gpus, Allocation allocation);
    }

    /** It computes from {@code resumed}, which is later than its start if it has had to restart. */
    private record Running(
            JobQueue.Entry entry, Allocation allocation, Pace pace, double start, double resumed, double end) {}

    /** When the first job in the queue can start at the latest, and the GPUs of the nodes that it would get. */
    private record Reservation(int number, double time, BitSet gpus) {}

    private final Allocator allocator;
    private final Gpus gpus;
    private final Workload workload;
    private final Policy policy;
    private final Runnable checkCancelled;
    private final JobQueue queue = new JobQueue();
    private final NavigableSet<Running> running = new TreeSet<>(Comparator.comparingDouble(Running::end)
            .thenComparingInt(job -> job.entry().number()));
    private final BitSet free = new BitSet();
    private final List<Stint> stints = new ArrayList<>();
    private final Occupancy occupancy = new Occupancy();
    private @Nullable Reservation reservation;
    private double now;
    private int submitted;
    private int busy;
    private int down;

    public Scheduler(Allocator allocator, Workload workload, Policy policy, Runnable checkCancelled) {
        this.allocator = allocator;
        this.gpus = allocator.near().gpus();
        this.workload = workload;
        this.policy = policy;
        this.checkCancelled = checkCancelled;
        free.set(0, gpus.count());
    }

    /** Both lists are in the order of time. */
    public FleetRun run(List<Job> jobs, List<NodeEvent> faults) {
        int fault = 0;
        while (true) {
            checkCancelled.run();
            while (!running.isEmpty() && running.first().end() <= now) {
                stop(running.first(), Stint.Ending.FINISHED);
            }
            if (now >= policy.horizon() || (submitted == jobs.size() && queue.size() == 0 && running.isEmpty())) {
                break;
            }
            for (; fault < faults.size() && faults.get(fault).time() <= now; fault++) {
                suffer(faults.get(fault));
            }
            submit(jobs);
            do {
                startJobs();
            } while (submit(jobs));
            advanceTo(DoubleStream.of(
                            running.isEmpty()
                                    ? policy.horizon()
                                    : running.first().end(),
                            submitted < jobs.size() ? jobs.get(submitted).submitted() : policy.horizon(),
                            fault < faults.size() ? faults.get(fault).time() : policy.horizon())
                    .reduce(policy.horizon(), Math::min));
        }
        List.copyOf(running).forEach(job -> stop(job, Stint.Ending.STILL_RUNNING));
        return FleetRun.of(gpus.count(), now, stints, occupancy, submitted);
    }

    /** Says whether any job was due. */
    private boolean submit(List<Job> jobs) {
        int before = submitted;
        while (submitted < jobs.size()
                && (jobs.get(submitted).submitted() <= now || queue.gpuSeconds() < policy.backlog())) {
            Job job = jobs.get(submitted);
            Job queued = job.submitted() <= now ? job : new Job(job.id(), now, job.gpus(), job.length());
            queue.add(new JobQueue.Entry(queued, submitted++, job.length(), false));
        }
        return submitted > before;
    }

    private void advanceTo(double time) {
        occupancy.extendTo(time, busy, queue.hasJobOfAtMost(freeGpus()) ? freeGpus() : 0, down, queue.size());
        now = time;
    }

    private void startJobs() {
        while (queue.size() > 0 && queue.first().gpus() <= freeGpus()) {
            Optional<Running> first = place(queue.first(), free);
            if (first.isEmpty()) {
                break;
            }
            start(first.get());
        }
        if (policy.backfills() && queue.size() > 1 && queue.hasJobOfAtMost(freeGpus())) {
            backfill();
        }
    }

    /** A job may pass the first if it ends before the first could start, or keeps off the first's nodes. */
    private void backfill() {
        Reservation held = reservationOf(queue.first());
        BitSet spare = (BitSet) free.clone();
        spare.andNot(held.gpus());
        int spareGpus = spare.cardinality();
        // Free GPUs only get fewer here, so a size that has found no room need not look again.
        BitSet noRoom = new BitSet();
        BitSet noRoomToSpare = new BitSet();
        JobQueue.Scan scan = queue.scan();
        while (queue.hasJobOfAtMost(freeGpus()) && scan.advance(freeGpus(), held.time() - now, spareGpus)) {
            JobQueue.Entry entry = scan.entry();
            Optional<Running> job = Optional.empty();
            if (now + entry.left() <= held.time()) {
                job = placeUnless(noRoom, entry, free).filter(placed -> placed.end() <= held.time());
            }
            if (job.isEmpty() && entry.gpus() <= spareGpus) {
                job = placeUnless(noRoomToSpare, entry, spare);
            }
            if (job.isPresent()) {
                start(job.get());
                spare.and(free);
                spareGpus = spare.cardinality();
            }
        }
    }

    /** It holds until another job is first, or a fault changes what is running. */
    private Reservation reservationOf(JobQueue.Entry first) {
        if (reservation == null || reservation.number() != first.number()) {
            reservation = reserve(first);
        }
        return reservation;
    }

    /** More free GPUs never fit a job less, so the fewest jobs that must end are found by halving. */
    private Reservation reserve(JobQueue.Entry first) {
        Iterator<Running> later = running.iterator();
        List<Running> ended = new ArrayList<>();
        Allocator.Room room = allocator.roomIn(free, workload.groupOf(first.gpus()));
        while (later.hasNext() && (ended.isEmpty() || !room.mayHold(first.gpus()))) {
            ended.add(later.next());
            room.add(ended.get(ended.size() - 1).allocation());
        }
        // That count is right unless the wiring keeps free nodes apart.
        Optional<Reservation> soonest = reserveAfter(ended, first);
        if (soonest.isPresent()) {
            return soonest.get();
        }
        int low = ended.size() + 1;
        later.forEachRemaining(ended::add);
        for (int high = ended.size(); low < high; ) {
            int count = (low + high) / 2;
            if (allocator.fits(freeAfter(ended.subList(0, count)), first.gpus(), workload.groupOf(first.gpus()))) {
                high = count;
            } else {
                low = count + 1;
            }
        }
        // With none found, it must wait for a repair, and nobody knows when that will be.
        return reserveAfter(ended.subList(0, Math.min(low, ended.size())), first)
                .orElseGet(() -> new Reservation(first.number(), Double.POSITIVE_INFINITY, new BitSet()));
    }

    private Optional<Reservation> reserveAfter(List<Running> ended, JobQueue.Entry first) {
        return allocator
                .place(freeAfter(ended), first.gpus(), workload.groupOf(first.gpus()))
                .map(allocation -> {
                    BitSet held = new BitSet();
                    allocation.markNodes(held, gpus);
                    return new Reservation(
                            first.number(), ended.get(ended.size() - 1).end(), held);
                });
    }

    private BitSet freeAfter(List<Running> ended) {
        BitSet then = (BitSet) free.clone();
        ended.forEach(job -> job.allocation().mark(then, true));
        return then;
    }

    private Optional<Running> placeUnless(BitSet sizesWithNoRoom, JobQueue.Entry entry, BitSet among) {
        Optional<Running> job = sizesWithNoRoom.get(entry.gpus()) ? Optional.empty() : place(entry, among);
        if (job.isEmpty()) {
            sizesWithNoRoom.set(entry.gpus());
        }
        return job;
    }

    private Optional<Running> place(JobQueue.Entry entry, BitSet among) {
        return allocator
                .place(among, entry.gpus(), workload.groupOf(entry.gpus()))
                .map(allocation -> {
                    Pace pace = workload.paceOf(entry.gpus(), allocation);
                    double resumed = now + (entry.restarts() ? pace.restart() : 0);
                    return new Running(entry, allocation, pace, now, resumed, resumed + pace.secondsFor(entry.left()));
                });
    }

    private void start(Running job) {
        queue.remove(job.entry());
        running.add(job);
        job.allocation().mark(free, false);
        busy += job.entry().gpus();
    }

    private void stop(Running job, Stint.Ending ending) {
        JobQueue.Entry entry = job.entry();
        Pace.Speed speed = job.pace().speed();
        double computing = ending == Stint.Ending.FINISHED
                ? entry.left() / speed.shared()
                : job.pace().computingIn(Math.max(0, now - job.resumed()), ending == Stint.Ending.STRUCK);
        running.remove(job);
        job.allocation().mark(free, true);
        busy -= entry.gpus();
        stints.add(
                new Stint(entry.job(), entry.number(), job.allocation(), job.start(), now, speed, computing, ending));
        if (ending == Stint.Ending.STRUCK) {
            queue.add(new JobQueue.Entry(entry.job(), entry.number(), entry.left() - computing * speed.shared(), true));
        }
    }

    private void suffer(NodeEvent event) {
        int node = event.node();
        int first = gpus.firstIn(node);
        int count = gpus.countIn(node);
        boolean isSevered = event.kind() == NodeEvent.Kind.SEVERED;
        running.stream()
                .filter(job -> job.allocation().meets(first, first + count))
                .filter(job -> !isSevered || job.entry().gpus() > count)
                .toList()
                .forEach(job -> stop(job, Stint.Ending.STRUCK));
        boolean isDown = event.kind() == NodeEvent.Kind.DOWN;
        if (!isSevered && isDown != allocator.isDown(node)) {
            allocator.setDown(node, isDown);
            free.set(first, first + count, !isDown);
            down += isDown ? count : -count;
        }
        reservation = null;
    }

    private int freeGpus() {
        return gpus.count() - busy - down;
    }
}
