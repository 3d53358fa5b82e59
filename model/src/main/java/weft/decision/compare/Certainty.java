package weft.decision.compare;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import weft.core.parameter.Parameter;
import weft.core.text.Words;
import weft.core.units.Unit;
import weft.decision.odds.Contender;
import weft.decision.odds.Estimate;
import weft.decision.odds.Odds;
import weft.project.Range;
import weft.studies.Monitor;
import weft.studies.Plot;
import weft.studies.Table;

/**
 * How sure a ranking is.
 *
 * @param contenders the designs that qualify, cheapest first
 * @param estimates what their costs depend on, once each
 */
public record Certainty(List<String> contenders, Odds odds, List<Estimate> estimates, List<Odds.Lever> levers) {
    private static final int MOST_LEVERS = 2;

    /** A design with worse odds than these is not named in a headline. */
    private static final double IN_THE_RUNNING = 0.1;

    /** Faults are run again only where they could decide more than this share of the draws. */
    private static final double WORTH_RUNNING = 0.03;

    /** Nothing, unless several designs can be ranked. */
    static Optional<Certainty> of(Ranking ranking, Monitor monitor) {
        List<StudiedDesign> designs = ranking.qualified();
        if (!ranking.isFair() || designs.size() < 2) {
            return Optional.empty();
        }
        List<Contender> contenders = contendersOf(ranking, false, monitor);
        Odds odds = new Odds(contenders);
        if (odds.closerThan(mostThatFaultsDo(ranking, contenders)) > WORTH_RUNNING) {
            odds = new Odds(contendersOf(ranking, true, monitor));
        }
        Map<String, Estimate> byKey = new LinkedHashMap<>();
        contenders.forEach(contender -> contender.estimates().stream()
                .filter(estimate -> !estimate.isEitherOr())
                .forEach(estimate -> byKey.putIfAbsent(estimate.key(), estimate)));
        return Optional.of(new Certainty(
                designs.stream().map(StudiedDesign::name).toList(),
                odds,
                byKey.values().stream()
                        .sorted(Comparator.comparing(Estimate::label))
                        .toList(),
                odds.levers().stream().limit(MOST_LEVERS).toList()));
    }

    public boolean isTooClose() {
        return odds.of(contenders.get(0)) < Odds.SURE_ENOUGH;
    }

    /** The cheapest, and at least one rival. */
    String headline() {
        List<String> rivals = contenders.stream()
                .skip(1)
                .sorted(Comparator.comparingDouble(odds::of).reversed())
                .toList();
        List<String> named = Stream.concat(
                        Stream.of(contenders.get(0)),
                        rivals.stream()
                                .filter(rival -> rival.equals(rivals.get(0)) || odds.of(rival) >= IN_THE_RUNNING))
                .toList();
        return "Too close to call between " + Words.listed(named) + ".";
    }

    String verdict() {
        return "%s is the cheapest in %s of the draws over the estimates."
                .formatted(contenders.get(0), textOf(odds.of(contenders.get(0))));
    }

    /** Nothing, where no estimate moves the choice. */
    Optional<String> advice() {
        return Optional.of(
                        levers.stream().map(lever -> lever.estimate().advice()).collect(joining(", and ")))
                .filter(advice -> !advice.isEmpty())
                .map(advice -> "To be surer, "
                        + advice.replaceFirst("^(get a quote for .*), and get a quote for", "$1 and for") + ".");
    }

    /** Where a design is none of the contenders, it has no odds. */
    Table.Cell cellOf(String name) {
        return contenders.contains(name) ? Table.cell(textOf(odds.of(name))) : Table.ABSENT;
    }

    public Table ranges() {
        return Table.over(estimates)
                .text("Estimate", Estimate::label)
                .text("Value", Estimate::valueText)
                .text(
                        "In eight draws of ten",
                        estimate -> estimate.range().isExact()
                                ? "Taken as known"
                                : estimate.textOf(estimate.range().low()) + " to "
                                        + estimate.textOf(estimate.range().high()))
                .titled("ranges", "The estimates that the odds are drawn from");
    }

    public Plot chart() {
        String first = contenders.get(0);
        return new Plot.Spreads(
                "gaps",
                "How much dearer than " + first + ", in eight draws of ten",
                new Plot.Measure("Dearer by", Unit.RATIO),
                contenders.stream()
                        .skip(1)
                        .map(rival -> {
                            Odds.Gap gap = odds.gap(rival, first);
                            return new Plot.Spread(rival, gap.low(), gap.median(), gap.high());
                        })
                        .toList());
    }

    /** Draws never show that something is certain, or impossible. */
    private static String textOf(double odds) {
        return odds > 0.99 ? "over 99%" : odds < 0.01 ? "under 1%" : Math.round(100 * odds) + "%";
    }

    private static List<Contender> contendersOf(Ranking ranking, boolean runsFaults, Monitor monitor) {
        Map<String, Range> ranges = ranking.designs().comparison().ranges();
        return ranking.qualified().parallelStream()
                .map(design ->
                        new UncertainCost(design, ranking.yardstick(), ranges, runsFaults, monitor).toContender())
                .toList();
    }

    /** A loss grows no faster than the rate of faults, and a fault that takes a whole server adds about as much again. */
    private static double mostThatFaultsDo(Ranking ranking, List<Contender> contenders) {
        Set<String> rates = FaultResponse.RATES.stream().map(Parameter::name).collect(toSet());
        double factor = contenders.get(0).estimates().stream()
                .filter(estimate -> rates.contains(estimate.key()) && estimate.value() > 0)
                .mapToDouble(estimate -> estimate.range().high() / estimate.value())
                .max()
                .orElse(1);
        return factor
                * ranking.qualified().stream()
                        .mapToDouble(ranking::lostToFaults)
                        .max()
                        .orElseThrow();
    }
}
