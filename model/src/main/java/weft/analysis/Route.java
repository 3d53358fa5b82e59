package weft.analysis;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jgrapht.alg.flow.BoykovKolmogorovMFImpl;
import weft.fabric.Fabric;
import weft.fabric.Network;

/**
 * A shortest way between two elements.
 *
 * @param elements from the first node to the last
 * @param links those between them
 * @param diversity how many shortest ways there are that share no link
 * @param equalCost how many there are in all
 */
public record Route(List<Integer> elements, List<Integer> links, int diversity, double equalCost) {

    /** Over scale-up links, between two nodes that are far apart: the farthest from {@code start}, and the farthest from that. */
    public static Route longestFrom(Fabric fabric, int start) {
        int from = farthestNode(fabric, distances(fabric, start));
        int to = farthestNode(fabric, distances(fabric, from));
        return between(fabric, Network.SCALE_UP, from, to, link -> true).orElseThrow();
    }

    /** Over the {@code usable} links of one network. It passes through a node between two switches only if it must. */
    public static Optional<Route> between(Fabric fabric, Network network, int from, int to, IntPredicate usable) {
        IntPredicate isOpen = link -> fabric.link(link).isOn(network) && usable.test(link);
        IntPredicate isBystander = element -> fabric.element(element).isNode() && element != from && element != to;
        return over(
                        fabric,
                        from,
                        to,
                        isOpen.and(link -> fabric.isDirect(link)
                                || !(isBystander.test(fabric.endA(link)) || isBystander.test(fabric.endB(link)))))
                .or(() -> over(fabric, from, to, isOpen));
    }

    private static Optional<Route> over(Fabric fabric, int from, int to, IntPredicate isOpen) {
        int[] outward = Tiers.distances(fabric, isOpen, element -> element == from);
        if (outward[to] == Tiers.UNREACHED) {
            return Optional.empty();
        }
        int[] back = Tiers.distances(fabric, isOpen, element -> element == to);
        IntPredicate isOnShortest = link -> isOpen.test(link)
                && outward[fabric.endA(link)] != Tiers.UNREACHED
                && Math.min(
                                        outward[fabric.endA(link)] + back[fabric.endB(link)],
                                        outward[fabric.endB(link)] + back[fabric.endA(link)])
                                + 1
                        == outward[to];
        List<Integer> elements = new ArrayList<>(List.of(from));
        List<Integer> links = new ArrayList<>();
        for (int at = from; at != to; ) {
            int here = at;
            int link = Arrays.stream(fabric.linksAt(here))
                    .filter(candidate ->
                            isOnShortest.test(candidate) && back[fabric.otherEnd(candidate, here)] < back[here])
                    .findFirst()
                    .orElseThrow();
            at = fabric.otherEnd(link, here);
            links.add(link);
            elements.add(at);
        }
        // Of JGraphT's flows, Edmonds–Karp and Dinic recurse along the path, and a ring's is thousands of links long.
        int diversity = from == to
                ? 0
                : (int) Math.round(
                        new BoykovKolmogorovMFImpl<>(fabric.graph(isOnShortest)).getMaximumFlowValue(from, to));
        return Optional.of(new Route(
                List.copyOf(elements),
                List.copyOf(links),
                diversity,
                countWays(fabric, from, to, isOnShortest, outward)));
    }

    private static double countWays(Fabric fabric, int from, int to, IntPredicate isOnShortest, int[] outward) {
        double[] ways = new double[outward.length];
        ways[from] = 1;
        IntStream.range(0, fabric.links().size())
                .filter(isOnShortest)
                .boxed()
                .sorted(Comparator.comparingInt(link -> outward[fabric.endA(link)] + outward[fabric.endB(link)]))
                .forEachOrdered(link -> {
                    int nearer = outward[fabric.endA(link)] < outward[fabric.endB(link)]
                            ? fabric.endA(link)
                            : fabric.endB(link);
                    ways[fabric.otherEnd(link, nearer)] += ways[nearer];
                });
        return ways[to];
    }

    private static int farthestNode(Fabric fabric, int[] distances) {
        return IntStream.range(0, distances.length)
                .filter(element -> fabric.element(element).isNode())
                .reduce((best, node) -> distances[node] > distances[best] ? node : best)
                .orElseThrow();
    }

    private static int[] distances(Fabric fabric, int from) {
        return Tiers.distances(fabric, link -> fabric.link(link).isOn(Network.SCALE_UP), element -> element == from);
    }
}
