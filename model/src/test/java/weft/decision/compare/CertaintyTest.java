package weft.decision.compare;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.commons.math3.random.MersenneTwister;
import org.apache.commons.math3.stat.descriptive.SummaryStatistics;
import org.junit.jupiter.api.Test;
import weft.decision.odds.Contender;
import weft.decision.odds.Estimate;
import weft.decision.odds.Estimates;
import weft.decision.odds.Odds;
import weft.fabric.parts.Attribute;
import weft.fabric.parts.Parts;
import weft.project.Evaluator;
import weft.project.Project;
import weft.project.Range;
import weft.project.ReviewPlan;
import weft.project.Workload;
import weft.studies.Monitor;
import weft.studies.replay.FaultSettings;
import weft.testing.Projects;

class CertaintyTest {
    private static final Project RAILS = design("Rails", "cluster gpus=128");
    private static final Project RING =
            Projects.set(design("Ring", "cluster system=ring-k2 gpus=128"), "part:generic-4-gpu.price=30000");
    private static final Project RACKS = design("Racks", "cluster system=gb200-nvl72 gpus=144");
    private static final int FULL_RUNS = 60;

    @Test
    void aCopyHasEvenOdds() {
        Certainty certainty = of(RAILS, RAILS.edit(alternative -> alternative.withName("Copy")))
                .certainty()
                .orElseThrow();

        assertThat(certainty.odds().of("Rails")).isEqualTo(0.5);
        assertThat(certainty.odds().of("Copy")).isEqualTo(0.5);
    }

    @Test
    void oneChipWithOtherPortsHasOnePriceAndOneSpeed() {
        Recommendation decision = of(RAILS, RING);
        Odds.Gap gap = decision.certainty().orElseThrow().odds().gap("Rails", "Ring");

        assertThat(gap.high() - gap.low()).isLessThan(0.25);
        assertThat(decision.fabricAlone()).isEmpty();
        assertThat(decision.certainty().orElseThrow().levers())
                .extracting(lever -> lever.estimate().label())
                .hasSize(2)
                .noneMatch(label -> label.matches(".*(of|that) (H100|Ring GPU).*"));
    }

    @Test
    void oddsUnderFourInFiveAreTooCloseToCallUntilTheEstimatesAreKnown() {
        Project[] unsure = {ranged(RAILS, "part:dgx-h100.price", "5000..70000"), RING};
        Project known = RAILS;
        for (Estimate estimate : of(unsure).certainty().orElseThrow().estimates()) {
            known = known.withReview(known.review().withRange(estimate.key(), Range.exactly(estimate.value())));
        }

        assertThat(of(unsure).headline()).startsWith("Too close to call between ");
        assertThat(of(unsure).reasons()).anyMatch(reason -> reason.startsWith("To be surer, get a quote for DGX H100"));
        assertThat(of(known, RING).headline()).startsWith("Recommended: ");
    }

    @Test
    void everyRangeReadsBackAsItIsShown() {
        assertThat(Estimates.of(RACKS.withParts(Parts.catalogue())).all())
                .hasSizeGreaterThan(100)
                .allSatisfy(estimate ->
                        assertThat(estimate.parse(estimate.rangeText())).isEqualTo(estimate.range()));
    }

    @Test
    void aQuoteRemovesTheUsualRangeAndOneThatWasGiven() {
        Project quoted = Projects.set(ranged(RAILS, "part:h100.price", "20000..40000"), "part:h100.price=23000");

        assertThat(priceOfH100(RAILS).rangeText()).isEqualTo("$18800 to $33300");
        assertThat(priceOfH100(quoted).range().isExact()).isTrue();
        assertThat(priceOfH100(ranged(quoted, "part:h100.price", "22000..24000"))
                        .rangeText())
                .isEqualTo("$22000 to $24000");
    }

    @Test
    void theGapIsTheProductOfWhatTheGpuAndTheFabricGiveAndTheSwitchComparesTheFabrics() {
        Recommendation asDrawn = of(RAILS, RACKS);
        Recommendation fabrics = of(RAILS.withReview(ReviewPlan.USUAL.with(ReviewPlan.ONE_GPU, "on")), RACKS);
        FabricAlone alone = asDrawn.fabricAlone().orElseThrow();

        assertThat(alone.gpu().id()).isEqualTo("gb200");
        assertThat(fabrics.fabricAlone()).isEmpty();
        assertThat(fabrics.designs().designs()).allSatisfy(design -> {
            assertThat(design.gpu().amount(Attribute.PEAK_FLOPS))
                    .isEqualTo(alone.gpu().amount(Attribute.PEAK_FLOPS));
            assertThat(design.delivery(Workload.ONE_JOB).orElseThrow().cost())
                    .isEqualTo(alone.costs().get(design.name()));
        });
        assertThat(fabrics.designs().designs())
                .extracting(design -> design.gpu().amount(Attribute.RATE).orElseThrow())
                .containsExactlyInAnyOrder(3.6e12, 7.2e12);
        assertThat(fabrics.differences()).contains("All are given GB200 class");
    }

    @Test
    void aPriceThatWasSetForOneGpuIsNotGivenToAnother() {
        assertThat(of(Projects.set(RAILS, "gpu-price=9000"), Projects.set(RACKS, "gpu-price=60000"))
                        .fabricAlone())
                .isEqualTo(of(RAILS, RACKS).fabricAlone());
    }

    /** Each draw is given to both designs as settings, and both are then run in full. Collectives have no such setting, so they are held. */
    @Test
    void interpolatedOddsAreWithinFivePointsOfFullRuns() {
        Map<String, Range> held = Map.of(
                "scale-up-time",
                Range.exactly(1),
                "scale-out-time",
                Range.exactly(1),
                "part:dgx-h100.price",
                new Range(60_000, 5000, 70_000));
        SideBySide designs = SideBySide.of(Comparison.of(List.of(RAILS, RING)), new Evaluators(), Monitor.NONE);
        List<Contender> contenders = designs.designs().stream()
                .map(design -> new UncertainCost(design, designs.yardstick(), held, true, Monitor.NONE).toContender())
                .toList();
        int[] wins = new int[2];
        SummaryStatistics errors = new SummaryStatistics();
        for (int draw = 0; draw < FULL_RUNS; draw++) {
            double[] interpolated = new double[2];
            double[] full = new double[2];
            for (int index = 0; index < 2; index++) {
                List<Estimate> estimates = contenders.get(index).estimates();
                int seed = draw;
                double[] values = estimates.stream()
                        .mapToDouble(estimate -> estimate.at(new MersenneTwister(
                                        new int[] {seed, estimate.draw().hashCode()})
                                .nextGaussian()))
                        .toArray();
                interpolated[index] = contenders.get(index).cost().applyAsDouble(values);
                full[index] = inFull(designs.designs().get(index).project(), estimates, values);
            }
            wins[0] += interpolated[0] < interpolated[1] ? 1 : 0;
            wins[1] += full[0] < full[1] ? 1 : 0;
            errors.addValue(Math.abs(interpolated[0] / interpolated[1] / (full[0] / full[1]) - 1));
        }

        assertThat(wins[1]).isBetween(FULL_RUNS / 10, FULL_RUNS * 9 / 10).isCloseTo(wins[0], within(FULL_RUNS / 20));
        assertThat(errors.getMean()).isLessThan(0.025);
    }

    @Test
    void aBreakEvenOfFaultsIsOneAtWhichARealRunChoosesTheOther() {
        Project frail = Projects.set(
                RAILS.edit(alternative -> alternative.withName("Slow to save")),
                "checkpoint-interval=12h",
                "gpu-price=31000");
        Project sturdy = Projects.set(RAILS, "gpu-price=33000");
        Recommendation decision = of(frail, sturdy);
        Ranking ranking = Ranking.of(decision.designs(), decision.designs().yardstick());
        BreakEven faults = new BreakEvens(ranking, ranking.winner().orElseThrow(), Monitor.NONE)
                .faultRate(FaultSettings.FAULT_RATE, BreakEvens.WIDEST)
                .orElseThrow();

        assertThat(faults.rival()).isNotEqualTo(decision.winner().orElseThrow());
        assertThat(of(faults.change().apply(frail), faults.change().apply(sturdy))
                        .winner())
                .contains(faults.rival());
    }

    private static double inFull(Project design, List<Estimate> estimates, double[] values) {
        String[] pairs = IntStream.range(0, values.length)
                .filter(place -> !estimates.get(place).key().endsWith("-time"))
                .mapToObj(place -> {
                    Estimate estimate = estimates.get(place);
                    return estimate.key() + "="
                            + (estimate.isEitherOr()
                                    ? (values[place] > 1 ? "server" : "node")
                                    : estimate.domain().format(values[place]));
                })
                .toArray(String[]::new);
        return new Evaluator()
                .output(Workload.ONE_JOB.study(), Projects.set(design, pairs), Monitor.NONE)
                .delivery()
                .cost();
    }

    private static Estimate priceOfH100(Project project) {
        return Estimates.of(project)
                .of(project.parts().get("h100"), Attribute.PRICE)
                .orElseThrow();
    }

    private static Project ranged(Project project, String key, String range) {
        return project.withReview(Estimates.of(project).withRange(project.review(), key, range));
    }

    private static Project design(String name, String command) {
        return Projects.set(
                        Projects.parse(command), "workload=one-job", "model=llama3-70b", "horizon=90d", "job.runs=8")
                .edit(alternative -> alternative.withName(name));
    }

    private static Recommendation of(Project... designs) {
        return Recommendation.of(Comparison.of(List.of(designs)), Monitor.NONE);
    }
}
