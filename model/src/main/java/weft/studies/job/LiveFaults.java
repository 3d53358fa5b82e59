package weft.studies.job;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import weft.engine.faults.FaultSchedule;
import weft.fabric.Fabric;
import weft.fabric.FailureState;
import weft.fabric.Targets;

/** Follows a schedule change by change, and keeps the degradations that its faults of links and switches amount to. */
final class LiveFaults {
    private final Fabric fabric;
    private final FaultSchedule schedule;
    private final FaultClassifier classifier;
    private final FaultEffects effects;
    private final List<Degradation> throughout;

    /** By element and link. Faults of one may overlap. */
    private final int[] faults;

    /** The links, switches and cables that are down. */
    private final List<Integer> down = new ArrayList<>();

    /** When each link, switch or cable is still to be repaired, soonest first. */
    private final Map<Integer, Deque<Double>> repairs = new HashMap<>();

    private List<Degradation> degradations;
    private boolean isStale;

    LiveFaults(
            Fabric fabric,
            FaultSchedule schedule,
            FaultClassifier classifier,
            FaultEffects effects,
            List<Degradation> throughout) {
        this.effects = effects;
        this.fabric = fabric;
        this.schedule = schedule;
        this.classifier = classifier;
        this.throughout = throughout;
        this.degradations = throughout;
        this.faults = new int[Targets.count(fabric)];
        for (int change = 0; change < schedule.size(); change++) {
            if (!schedule.begins(change)
                    && !effects.isBrief(schedule, change)
                    && !Targets.isNode(fabric, schedule.target(change))) {
                repairs.computeIfAbsent(schedule.target(change), target -> new ArrayDeque<>())
                        .add(schedule.time(change));
            }
        }
    }

    /** Makes the next change, and says whether it took something down or brought it back. */
    boolean make(int change) {
        int target = schedule.target(change);
        boolean begins = schedule.begins(change);
        boolean lasts = !effects.isBrief(schedule, change);
        boolean toggles =
                lasts && (Targets.isCable(fabric, target) || (begins ? faults[target]++ == 0 : --faults[target] == 0));
        if (lasts && !Targets.isNode(fabric, target)) {
            if (!begins) {
                requireNonNull(repairs.get(target)).remove();
            }
            isStale |= toggles && (begins ? down.add(target) : down.remove(Integer.valueOf(target)));
        }
        // Faults that come at one moment are classified once, together.
        if (isStale && schedule.lasts(change) > 0) {
            degradations = classifyAll();
            isStale = false;
        }
        return toggles;
    }

    List<Integer> down() {
        return down;
    }

    List<Degradation> degradations() {
        return degradations;
    }

    private List<Degradation> classifyAll() {
        List<Degradation> all = new ArrayList<>(throughout);
        for (FailureState together : Degradation.touching(fabric, down)) {
            degradations.stream()
                    .filter(earlier -> earlier.faults().equals(together))
                    .findFirst()
                    .or(() -> classifier.classify(together, firstRepairOf(together)))
                    .ifPresent(all::add);
        }
        return all;
    }

    private double firstRepairOf(FailureState together) {
        return together.targets()
                .boxed()
                .flatMap(target -> Stream.ofNullable(repairs.get(target))
                        .flatMap(Deque::stream)
                        .limit(1))
                .reduce(schedule.horizon(), Math::min);
    }
}
