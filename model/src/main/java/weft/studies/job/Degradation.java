package weft.studies.job;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import weft.analysis.DisjointSets;
import weft.analysis.Outages;
import weft.fabric.Fabric;

/**
 * Faults of links and switches that are down together and touch each other, and so must be timed as one.
 *
 * @param faults in order
 * @param nodes those whose traffic may cross them
 * @param until when the first of them is repaired
 * @param sort equal for degradations that may share one answer
 */
record Degradation(List<NetworkFault> faults, int[] nodes, double until, Object sort) {

    /** A link or a switch that is down, or one cable of a link. */
    record NetworkFault(int target, boolean isOneCable) {
        static final Comparator<NetworkFault> ORDER =
                Comparator.comparingInt(NetworkFault::target).thenComparing(NetworkFault::isOneCable);

        /** A link's ends, or a switch and its neighbours. */
        int[] touches(Fabric fabric) {
            int link = Outages.linkOfTarget(fabric, target);
            if (link >= 0) {
                return new int[] {fabric.endA(link), fabric.endB(link)};
            }
            BitSet touched = new BitSet();
            touched.set(target);
            for (int each : fabric.linksAt(target)) {
                touched.set(fabric.otherEnd(each, target));
            }
            return touched.stream().toArray();
        }

        int[] links(Fabric fabric) {
            int link = Outages.linkOfTarget(fabric, target);
            return link >= 0 ? new int[] {link} : fabric.linksAt(target);
        }
    }

    /** Divides faults, which are in order, into those that touch each other. */
    static List<List<NetworkFault>> touching(Fabric fabric, List<NetworkFault> faults) {
        if (faults.size() < 2) {
            return faults.isEmpty() ? List.of() : List.of(faults);
        }
        DisjointSets sets = new DisjointSets(faults.size());
        Map<Integer, Integer> firstAt = new HashMap<>();
        for (int fault = 0; fault < faults.size(); fault++) {
            for (int element : faults.get(fault).touches(fabric)) {
                sets.join(fault, firstAt.merge(element, fault, Math::min));
            }
        }
        return sets.partition(IntStream.range(0, faults.size())).stream()
                .map(set -> Arrays.stream(set).mapToObj(faults::get).toList())
                .toList();
    }
}
