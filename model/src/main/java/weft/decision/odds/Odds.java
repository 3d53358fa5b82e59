package weft.decision.odds;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.math3.stat.StatUtils;
import org.apache.commons.math3.stat.descriptive.rank.Percentile;
import org.apache.commons.math3.util.MathArrays;

/** How often each design is the cheapest, over draws of the estimates that all of them share. Immutable. */
public final class Odds {
    /** Below this, a ranking is too close to call. */
    public static final double SURE_ENOUGH = 0.8;

    private static final double ROUNDING = 1e-9;

    /** The luck of more runs than this is taken in so many batches. */
    private static final int MOST_BATCHES = 32;

    private static final double[] SLICES = Draws.quantiles(40);

    private final List<Contender> contenders;

    /** By contender, and then by draw. */
    private final double[][] costs;

    /** How much dearer one design is than another, as a share: at the 10th percentile, the median and the 90th. */
    public record Gap(double low, double median, double high) {}

    /**
     * What it is worth to learn an input's true value.
     *
     * @param saving how much less the chosen design's work is then expected to cost
     * @param swing the standard deviation that the input gives the gap between the two cheapest
     */
    public record Lever(Estimate estimate, double saving, double swing) {}

    public Odds(List<Contender> contenders) {
        Draws draws = new Draws();
        this.contenders = List.copyOf(contenders);
        this.costs =
                contenders.stream().map(contender -> costsOf(contender, draws)).toArray(double[][]::new);
    }

    /** Designs that tie in a draw share it. It is 0 for one that is no contender. */
    public double of(String name) {
        int own = indexOf(name);
        return own < 0
                ? 0
                : IntStream.range(0, Draws.COUNT)
                        .mapToDouble(draw -> {
                            double[] sorted = sortedAt(draw);
                            double limit = sorted[0] * (1 + ROUNDING);
                            return costs[own][draw] > limit
                                    ? 0
                                    : 1.0
                                            / Arrays.stream(sorted)
                                                    .filter(cost -> cost <= limit)
                                                    .count();
                        })
                        .average()
                        .orElseThrow();
    }

    public Gap gap(String dearer, String cheaper) {
        Percentile ratios = new Percentile();
        ratios.setData(MathArrays.ebeDivide(costs[indexOf(dearer)], costs[indexOf(cheaper)]));
        return new Gap(ratios.evaluate(10) - 1, ratios.evaluate(50) - 1, ratios.evaluate(90) - 1);
    }

    /** The share of the draws in which the second cheapest is within {@code share} of the cheapest. */
    public double closerThan(double share) {
        return IntStream.range(0, Draws.COUNT)
                        .mapToObj(this::sortedAt)
                        .filter(sorted -> sorted[1] < sorted[0] * (1 + share))
                        .count()
                / (double) Draws.COUNT;
    }

    /** The inputs that move the choice at all, those most worth pinning down first. */
    public List<Lever> levers() {
        Map<String, Estimate> byDraw = new TreeMap<>();
        contenders.stream()
                .flatMap(contender -> contender.estimates().stream())
                .filter(estimate -> !estimate.range().isExact())
                .sorted(Comparator.comparing(Estimate::key))
                .forEach(estimate -> byDraw.putIfAbsent(estimate.draw(), estimate));
        return byDraw.values().stream()
                .map(this::leverOf)
                .filter(lever -> lever.swing > ROUNDING)
                .sorted(Comparator.comparingDouble(Lever::saving)
                        .thenComparingDouble(Lever::swing)
                        .reversed())
                .toList();
    }

    /**
     * The expected value of perfect information on one input. A design's expected cost, given that input, is taken to move as its
     * cost does with the others at their medians. That has no sampling noise, which would pass for value in a near tie.
     */
    private Lever leverOf(Estimate estimate) {
        double[][] given = new double[costs.length][];
        Arrays.setAll(given, design -> {
            double[] moved = Arrays.stream(SLICES)
                    .map(deviations ->
                            contenders.get(design).costWith(draw -> draw.equals(estimate.draw()) ? deviations : 0))
                    .toArray();
            return MathArrays.scale(StatUtils.mean(costs[design]) / StatUtils.mean(moved), moved);
        });
        Arrays.sort(given, Comparator.comparingDouble(StatUtils::mean));
        double knowing = IntStream.range(0, SLICES.length)
                .mapToDouble(slice ->
                        Stream.of(given).mapToDouble(its -> its[slice]).min().orElseThrow())
                .average()
                .orElseThrow();
        double saving = StatUtils.mean(given[0]) - knowing;
        return new Lever(
                estimate,
                saving > ROUNDING * knowing ? saving : 0,
                Math.sqrt(StatUtils.variance(MathArrays.ebeDivide(given[1], given[0]))));
    }

    private static double[] costsOf(Contender contender, Draws draws) {
        int runs = contender.luck().size();
        double[] batches = new double[runs < 2 ? 0 : Math.min(runs, MOST_BATCHES)];
        for (int run = 0; run < runs && runs > 1; run++) {
            batches[run % batches.length] += contender.luck().get(run) / Math.sqrt(runs * (runs - 1.0));
        }
        List<String> names = IntStream.range(0, batches.length)
                .mapToObj(batch -> "run " + batch)
                .toList();
        return IntStream.range(0, Draws.COUNT)
                .mapToDouble(draw -> contender.costWith(input -> draws.of(input, draw))
                        * Math.exp(IntStream.range(0, batches.length)
                                .mapToDouble(batch -> batches[batch] * draws.of(names.get(batch), draw))
                                .sum()))
                .toArray();
    }

    private double[] sortedAt(int draw) {
        return Stream.of(costs).mapToDouble(its -> its[draw]).sorted().toArray();
    }

    private int indexOf(String name) {
        return contenders.stream().map(Contender::name).toList().indexOf(name);
    }
}
