package weft.studies.job;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;
import weft.engine.faults.FaultSchedule;
import weft.fabric.Targets;

/** Plays jobs through one fault schedule. */
final class JobRun {
    /** @param speed what the links' flaps leave of full speed */
    record Plan(
            int jobs,
            int groupsEach,
            double interval,
            double save,
            boolean shrinks,
            boolean leavesSlowLinks,
            double restart,
            double bypass,
            double speed) {
        Plan every(double newInterval) {
            return new Plan(jobs, groupsEach, newInterval, save, shrinks, leavesSlowLinks, restart, bypass, speed);
        }

        Plan sized(int newGroupsEach) {
            return new Plan(jobs, newGroupsEach, interval, save, shrinks, leavesSlowLinks, restart, bypass, speed);
        }

        int groups() {
            return jobs * groupsEach;
        }
    }

    /** What all runs on one fabric share. */
    record Setup(InitialGroups groups, FaultClassifier classifier, FaultEffects effects, JobSpeeds speeds) {}

    /** A fault that interrupted a job, with the job's seconds that were lost until the next one. */
    static final class Incident {
        final int change;
        final boolean restarts;
        double lost;

        Incident(int change, boolean restarts) {
            this.change = change;
            this.restarts = restarts;
        }
    }

    private final class Job {
        final JobClock clock = new JobClock(plan.interval(), plan.save());
        int groups = plan.groupsEach();

        @Nullable
        Incident last;

        double accounted;

        void blame(@Nullable Incident next) {
            if (last != null) {
                last.lost += clock.lost() - accounted;
            }
            accounted = clock.lost();
            last = next;
        }
    }

    private final InitialGroups initialGroups;
    private final FaultClassifier classifier;
    private final FaultEffects effects;
    private final JobSpeeds speeds;
    private final FaultImpacts impacts;
    private final Plan plan;
    private final NodeAllocation allocation;
    private final Job[] jobs;
    private final List<Incident> incidents = new ArrayList<>();
    private List<Degradation> degraded;
    private int inUse;

    private JobRun(Setup setup, FaultImpacts impacts, Plan plan) {
        this.initialGroups = setup.groups();
        this.classifier = setup.classifier();
        this.effects = setup.effects();
        this.speeds = setup.speeds();
        this.impacts = impacts;
        this.plan = plan;
        this.allocation = new NodeAllocation(initialGroups, plan.jobs(), plan.groupsEach());
        this.jobs = new Job[plan.jobs()];
        Arrays.setAll(jobs, job -> new Job());
        this.inUse = plan.groups();
        this.degraded = impacts.throughout();
    }

    static JobRun replay(Setup setup, FaultImpacts impacts, Plan plan) {
        JobRun run = new JobRun(setup, impacts, plan);
        run.playToTheHorizon();
        return run;
    }

    /** The mean over the jobs, as a share of the horizon. */
    double share(TimeCategory category) {
        return Arrays.stream(jobs)
                        .mapToDouble(job -> job.clock.seconds(category))
                        .sum()
                / jobs.length
                / impacts.schedule().horizon();
    }

    List<Incident> incidents() {
        return incidents;
    }

    private void playToTheHorizon() {
        setSpeeds(0, initialGroups.usableGpus() / initialGroups.tp);
        if (impacts.standing() > 0) {
            startAroundFailures();
        }
        for (int change = impacts.standing(); change < impacts.schedule().size(); change++) {
            play(change);
        }
        for (Job job : jobs) {
            job.clock.advance(impacts.schedule().horizon());
            job.clock.keepWork();
            job.blame(null);
        }
    }

    /** What is down from the start moves, shrinks and slows the jobs as any fault does, but interrupts nothing. */
    private void startAroundFailures() {
        for (int change = 0; change < impacts.standing(); change++) {
            play(change);
        }
        incidents.clear();
        for (Job job : jobs) {
            job.blame(null);
            job.clock.resize((double) job.groups / plan.groupsEach(), 0);
        }
    }

    private void play(int change) {
        FaultSchedule schedule = impacts.schedule();
        int target = schedule.target(change);
        FaultImpacts.Impact impact = impacts.of(change);
        if (schedule.begins(change) && effects.isBrief(schedule, change)) {
            waitOut(change, target);
        }
        if (impact.toggles()) {
            if (Targets.isNode(initialGroups.fabric, target)) {
                if (schedule.begins(change)) {
                    loseNodes(change, target);
                } else {
                    allocation.change(target, false);
                }
            } else if (impact.rejoined().length + impact.cutOff().length > 0) {
                Arrays.stream(impact.rejoined()).forEach(node -> allocation.change(node, false));
                loseNodes(change, impact.cutOff());
                sever(change, target);
            } else if (schedule.begins(change)) {
                sever(change, target);
                losePath(change, target);
            }
            // A fault on a spare can still break a chain or leave a domain short.
            for (int job = jobs.length - 1; inUse > available(change); job--) {
                restart(job, change, 0);
            }
            for (int job = 0; inUse < plan.groups() && job < jobs.length; job++) {
                grow(job, change);
            }
        }
        if (!degraded.isEmpty() || !impact.degradations().isEmpty()) {
            degraded = impact.degradations();
            setSpeeds(schedule.time(change), available(change));
        }
    }

    /** A job that loses any restarts once. */
    private void loseNodes(int change, int... nodes) {
        BitSet struck = new BitSet();
        for (int node : nodes) {
            int holder = allocation.holderOf(node);
            if (holder != NodeAllocation.NOBODY) {
                struck.set(holder);
            }
            allocation.change(node, true);
        }
        for (int job = struck.nextSetBit(0); job >= 0; job = struck.nextSetBit(job + 1)) {
            restart(job, change, initialGroups.placeOf[nodes[nodes.length - 1]]);
        }
    }

    /** A job that restarts leaves those nodes for spares, if there are enough. Otherwise it runs on with what they have left. */
    private void sever(int change, int target) {
        int[] severed = impacts.of(change).severed();
        for (int job = 0; job < jobs.length && change >= impacts.standing(); job++) {
            if (jobs[job].groups > 0 && allocation.holdsAny(job, severed) && classifier.isInUse(target)) {
                restart(job, change, 0);
                if (plan.leavesSlowLinks()) {
                    allocation.swap(job, severed, (available(change) - inUse) * initialGroups.tp);
                }
            }
        }
    }

    /** A job restarts if the fault breaks groups that it may be using, and pauses if its traffic must be rerouted. */
    private void losePath(int change, int target) {
        int usableBefore = change == 0
                ? initialGroups.usableGpus()
                : impacts.of(change - 1).usableGpus();
        boolean breaksGroups = !isRingLink(target) && impacts.of(change).usableGpus() < usableBefore;
        for (int job = 0; job < jobs.length; job++) {
            if (isBehind(job, target)) {
                if (breaksGroups || inUse > available(change)) {
                    restart(job, change, 0);
                } else if (effects.needsRerouting(target) && classifier.isInUse(target)) {
                    pause(job, change, plan.bypass());
                }
            }
        }
    }

    private void waitOut(int change, int target) {
        for (int job = 0; job < jobs.length; job++) {
            if (isBehind(job, target) && effects.stalls(target) && classifier.isInUse(target)) {
                double outage = impacts.schedule().duration(change);
                // A ring lights another path, if that is sooner.
                pause(job, change, isRingLink(target) ? Math.min(outage, plan.bypass()) : outage);
            }
        }
    }

    private boolean isBehind(int job, int target) {
        return jobs[job].groups > 0
                && (isRingLink(target)
                        ? allocation.userOf(Targets.linkOf(initialGroups.fabric, target)) == job
                        : allocation.holdsAny(job, classifier.nodesBehind(target)));
    }

    private boolean isRingLink(int target) {
        int link = Targets.linkOf(initialGroups.fabric, target);
        return link >= 0 && initialGroups.fabric.isRingLink(link);
    }

    private void pause(int job, int change, double seconds) {
        interrupt(jobs[job], change, false);
        jobs[job].clock.pause(seconds);
    }

    private void restart(int index, int change, int near) {
        Job job = jobs[index];
        if (job.groups > 0) {
            interrupt(job, change, true);
            job.clock.crash(resize(index, change, near), plan.restart());
        }
    }

    /** Growing costs a restart, so a job that has shrunk grows only to its full size. */
    private void grow(int index, int change) {
        Job job = jobs[index];
        int offered = offer(job, change);
        if (offered > job.groups && (job.groups == 0 || offered == plan.groupsEach())) {
            job.clock.advance(impacts.schedule().time(change));
            job.clock.resize(resize(index, change, 0), plan.restart());
        }
    }

    private double resize(int index, int change, int near) {
        Job job = jobs[index];
        int offered = offer(job, change);
        inUse += offered - job.groups;
        job.groups = offered;
        double share = (double) offered / plan.groupsEach();
        allocation.fit(index, share, near);
        return share;
    }

    private int offer(Job job, int change) {
        int left = Math.max(0, Math.min(plan.groupsEach(), available(change) - inUse + job.groups));
        return plan.shrinks() || left == plan.groupsEach() ? left : 0;
    }

    private int available(int change) {
        return impacts.of(change).usableGpus() / initialGroups.tp;
    }

    private void interrupt(Job job, int change, boolean restarts) {
        job.clock.advance(impacts.schedule().time(change));
        // A module or a rack takes several things down at once, which is one interruption.
        if (job.last != null
                && impacts.schedule().time(job.last.change)
                        == impacts.schedule().time(change)
                && (job.last.restarts || !restarts)) {
            return;
        }
        Incident incident = new Incident(change, restarts);
        incidents.add(incident);
        job.blame(incident);
    }

    private void setSpeeds(double time, int availableGroups) {
        for (int index = 0; index < jobs.length; index++) {
            Job job = jobs[index];
            job.clock.advance(time);
            List<Degradation> felt = new ArrayList<>();
            for (Degradation degradation : degraded) {
                if (job.groups > 0
                        && allocation.holdsAny(index, degradation.nodes())
                        && !leaves(index, degradation, time, availableGroups)) {
                    felt.add(degradation);
                }
            }
            job.clock.setSpeed(plan.speed() * speeds.under(felt));
        }
    }

    /** It saves and restarts on spares, if there are enough and that costs less than running slowly until the repair. */
    private boolean leaves(int index, Degradation degradation, double time, int availableGroups) {
        double cost = plan.save() + plan.restart();
        boolean moves = plan.leavesSlowLinks()
                && (1 - speeds.under(List.of(degradation))) * (degradation.until() - time) > cost
                && allocation.swap(index, degradation.nodes(), (availableGroups - inUse) * initialGroups.tp);
        if (moves) {
            jobs[index].clock.resize((double) jobs[index].groups / plan.groupsEach(), cost);
        }
        return moves;
    }
}
