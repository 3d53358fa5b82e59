package weft.studies.job;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.ObjDoubleConsumer;
import weft.engine.faults.FaultSchedule;
import weft.engine.groups.GroupCount;
import weft.fabric.Fabric;
import weft.fabric.Targets;

/**
 * What each change of one fault schedule does to the fabric, worked out once for any number of jobs that are tried on it.
 *
 * @param standing how many of the first changes are failures that were there before the jobs started
 * @param throughout what slows traffic from the start, whatever the schedule
 */
record FaultImpacts(FaultSchedule schedule, int standing, List<Degradation> throughout, List<Impact> changes) {
    private static final int[] NO_NODES = {};

    /**
     * The effect of one change.
     *
     * @param toggles whether it took something down or brought it back, and was neither an overlap nor brief
     * @param usableGpus after it, like {@code degradations}
     * @param rejoined the nodes that were cut off and no longer are
     * @param cutOff the nodes that it cut off
     * @param severed the nodes that can still be used, but not without a restart
     */
    record Impact(
            boolean toggles,
            int usableGpus,
            int[] rejoined,
            int[] cutOff,
            int[] severed,
            List<Degradation> degradations) {}

    static FaultImpacts classify(
            FaultSchedule schedule,
            int standing,
            List<Degradation> throughout,
            InitialGroups groups,
            FaultClassifier classifier,
            FaultEffects effects) {
        Fabric fabric = groups.fabric;
        GroupCount count = groups.regions.count(groups.tp);
        LiveFaults live = new LiveFaults(fabric, schedule, classifier, effects, throughout);
        List<Impact> changes = new ArrayList<>(schedule.size());
        for (int change = 0; change < schedule.size(); change++) {
            BitSet before = count.cutOff();
            int target = schedule.target(change);
            if (!effects.isBrief(schedule, change)) {
                count.change(target, schedule.begins(change));
            }
            boolean toggles = live.make(change);
            boolean takesPath = toggles && schedule.begins(change) && !Targets.isNode(fabric, target);
            changes.add(new Impact(
                    toggles,
                    count.usableGpus(),
                    onlyIn(before, count.cutOff()),
                    onlyIn(count.cutOff(), before),
                    takesPath ? effects.severedBy(target, live.down()) : NO_NODES,
                    live.degradations()));
        }
        return new FaultImpacts(schedule, standing, throughout, changes);
    }

    Impact of(int change) {
        return changes.get(change);
    }

    /** How often it would restart a job on the whole fabric. What comes at one moment does so once. */
    double restartsPerSecond(Fabric fabric, IntPredicate isInUse) {
        int moments = 0;
        double last = 0;
        for (int change = 0; change < schedule.size(); change++) {
            int target = schedule.target(change);
            if (schedule.begins(change)
                    && schedule.time(change) > last
                    && (Targets.isNode(fabric, target)
                            || of(change).cutOff().length > 0
                            || (of(change).severed().length > 0 && isInUse.test(target)))) {
                moments++;
                last = schedule.time(change);
            }
        }
        return moments / schedule.horizon();
    }

    /** With the seconds that it lasts, once for each change that it outlives. */
    void forEachDegradation(ObjDoubleConsumer<Degradation> action) {
        for (int change = 0; change < changes.size(); change++) {
            for (Degradation degradation : of(change).degradations()) {
                action.accept(degradation, schedule.lasts(change));
            }
        }
    }

    private static int[] onlyIn(BitSet these, BitSet others) {
        return these.equals(others)
                ? NO_NODES
                : these.stream().filter(node -> !others.get(node)).toArray();
    }
}
