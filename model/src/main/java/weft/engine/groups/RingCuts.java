package weft.engine.groups;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import weft.core.text.Words;
import weft.fabric.Fabric;
import weft.fabric.FailureState;
import weft.fabric.Finding;

/**
 * Where failures have cut a K-hop ring, so that no working link passes.
 *
 * @param sides the working nodes before and after each cut in turn, by their numbers in the fabric
 * @param stretches how many working nodes lie between each cut and the next
 * @param hops the ring's K
 * @param bridgingHops the least K at which links would pass every cut; empty if none would
 * @param strandedGpus how many more GPUs would be in groups if the ring were whole
 */
public record RingCuts(
        List<Integer> sides, List<Integer> stretches, int hops, OptionalInt bridgingHops, int strandedGpus) {
    /** One for each ring that is cut. A gap that was drawn is no cut, though it ends a stretch. */
    public static List<RingCuts> of(ScaleUpRegions regions, FailureState failures, int tp) {
        return failures.isEmpty()
                ? List.of()
                : regions.regions().stream()
                        .filter(KHopRing.class::isInstance)
                        .flatMap(ring -> of((KHopRing) ring, failures, tp).stream())
                        .toList();
    }

    private static Optional<RingCuts> of(KHopRing ring, FailureState failures, int tp) {
        FailureTracker tracker = new FailureTracker(failures);
        Chains now = ring.chains(tracker, tp);
        RingSet drawnGaps = ring.chains(new FailureTracker(FailureState.none(failures.fabric())), tp)
                .breaks();
        int size = now.size();
        IntPredicate works = place -> ring.graph().isUp(Math.floorMod(place, size), tracker);
        int[] breaks = IntStream.range(0, size).filter(now.breaks()::contains).toArray();
        IntUnaryOperator lastWorking = place -> IntStream.iterate(place - 1, back -> back - 1)
                .filter(works)
                .findFirst()
                .orElseThrow();
        int[] cuts = Arrays.stream(breaks)
                .filter(place -> IntStream.rangeClosed(lastWorking.applyAsInt(place) + 1, place)
                        .noneMatch(drawnGaps::contains))
                .toArray();
        if (cuts.length == 0) {
            return Optional.empty();
        }
        List<Integer> stretches = IntStream.range(0, breaks.length)
                .mapToObj(i ->
                        (int) IntStream.range(breaks[i], i + 1 < breaks.length ? breaks[i + 1] : breaks[0] + size)
                                .filter(works)
                                .count())
                .toList();
        // Each further hop adds the links of that length, and one of them must join working nodes across the cut.
        int bridging = Arrays.stream(cuts)
                .map(cut -> IntStream.rangeClosed(ring.reach() + 1, size / 2)
                        .filter(hop -> IntStream.range(cut - hop, cut)
                                .anyMatch(from -> works.test(from) && works.test(from + hop)))
                        .findFirst()
                        .orElse(size))
                .max()
                .orElseThrow();
        int working = stretches.stream().mapToInt(Integer::intValue).sum();
        int lostGroups = now.length() == 1
                ? 0
                : working / now.length() - ring.counter(tracker, tp).groups();
        return Optional.of(new RingCuts(
                Arrays.stream(cuts)
                        .flatMap(cut -> IntStream.of(Math.floorMod(lastWorking.applyAsInt(cut), size), cut))
                        .mapToObj(place -> ring.graph().elements()[place])
                        .toList(),
                stretches,
                ring.reach(),
                bridging < size ? OptionalInt.of(bridging) : OptionalInt.empty(),
                lostGroups * tp));
    }

    /** What has happened, what it costs at {@code tp}, and what would have prevented it. */
    public Finding toFinding(Fabric fabric, int tp) {
        String where = sides.size() == 2
                ? "between " + fabric.element(sides.get(0)).name() + " and "
                        + fabric.element(sides.get(1)).name()
                : "in " + sides.size() / 2 + " places";
        String rest = stretches.size() == 1
                ? "a line of " + Words.count(stretches.get(0), "node")
                : stretches.size() + " stretches, the longest of " + Words.count(Collections.max(stretches), "node");
        String cost = strandedGpus > 0
                ? "That strands " + Words.count(strandedGpus, "healthy GPU") + " at TP " + tp + "."
                : "At TP " + tp + " that strands no GPUs yet, but no group can cross a cut.";
        return Finding.warning(
                        "ring-cut",
                        "The ring is cut %s, since no working link of K=%d passes what has failed. What is left is %s. %s"
                                .formatted(where, hops, rest, cost),
                        bridgingHops.isPresent() ? "K=" + bridgingHops.getAsInt() + " would bridge it." : "")
                .about(sides.stream()
                        .distinct()
                        .map(node -> fabric.element(node).id())
                        .toList());
    }
}
