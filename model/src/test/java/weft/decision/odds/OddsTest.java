package weft.decision.odds;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.math3.distribution.NormalDistribution;
import org.apache.commons.math3.stat.StatUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import weft.core.parameter.Domain;
import weft.core.text.BadInputException;
import weft.core.units.Unit;
import weft.project.Range;

class OddsTest {
    private static final Domain.Amount DOLLARS = Domain.Amount.of(Unit.DOLLARS, "0", "1e9");
    private static final NormalDistribution NORMAL = new NormalDistribution();

    @ParameterizedTest
    @CsvSource({"100, 1.2, 110, 1.5", "100, 2, 300, 1.1", "100, 1.05, 101, 1.05", "100, 1.3, 90, 1.000001"})
    void twoLogNormalPricesGiveTheClosedForm(double one, double itsFactor, double other, double othersFactor) {
        Odds odds = new Odds(
                List.of(paying("A", price("a", one, itsFactor)), paying("B", price("b", other, othersFactor))));
        double deviation =
                Math.hypot(Math.log(itsFactor), Math.log(othersFactor)) / NORMAL.inverseCumulativeProbability(0.9);

        assertThat(odds.of("A"))
                .isCloseTo(NORMAL.cumulativeProbability(Math.log(other / one) / deviation), within(0.015));
        assertThat(odds.of("A") + odds.of("B")).isCloseTo(1, within(1e-9));
        assertThat(1 + odds.gap("B", "A").high())
                .isCloseTo(
                        other / one * Math.exp(NORMAL.inverseCumulativeProbability(0.9) * deviation),
                        withinPercentage(2));
    }

    @Test
    void aRangeHoldsEightDrawsInTenOnEitherSideOfItsValue() {
        Estimate skewed = new Estimate("a", "a", "", "", DOLLARS, new Range(100, 90, 200), false);
        Odds odds = new Odds(List.of(paying("A", skewed), paying("B", price("b", 100, 1))));

        assertThat(odds.gap("A", "B").low()).isCloseTo(-0.1, within(0.002));
        assertThat(odds.gap("A", "B").high()).isCloseTo(1, within(0.005));
    }

    @Test
    void equalDesignsShareEveryDraw() {
        Estimate shared = price("a", 100, 2);
        Odds odds = new Odds(List.of(paying("A", shared), paying("B", shared), paying("C", shared)));

        assertThat(Stream.of("A", "B", "C").map(odds::of))
                .allSatisfy(each -> assertThat(each).isCloseTo(1.0 / 3, within(1e-9)));
        assertThat(odds.levers()).isEmpty();
    }

    @Test
    void theOrderOfDesignsAndOfTheirEstimatesChangesNothing() {
        Estimate gpu = price("gpu", 1000, 1.3);
        Estimate optics = price("optics", 100, 1.5);
        Estimate copper = price("copper", 90, 2);
        Odds odds = new Odds(List.of(paying("A", gpu, optics), paying("B", gpu, copper)));
        Odds turned = new Odds(List.of(paying("B", copper, gpu), paying("A", optics, gpu)));

        assertThat(turned.of("A")).isEqualTo(odds.of("A"));
        assertThat(turned.gap("B", "A")).isEqualTo(odds.gap("B", "A"));
        assertThat(turned.levers()).isEqualTo(odds.levers());
    }

    @Test
    void aPriceThatAllShareMovesNoOddsAndOnlyScalesTheGap() {
        Estimate optics = price("optics", 100, 1.5);
        Estimate copper = price("copper", 90, 1.5);
        Odds known = new Odds(
                List.of(paying("A", price("gpu", 1000, 1), optics), paying("B", price("gpu", 1000, 1), copper)));
        Odds unsure = new Odds(
                List.of(paying("A", price("gpu", 1000, 2), optics), paying("B", price("gpu", 1000, 2), copper)));
        ToDoubleFunction<Odds> spread =
                odds -> odds.gap("A", "B").high() - odds.gap("A", "B").low();

        assertThat(unsure.of("B")).isEqualTo(known.of("B"));
        assertThat(spread.applyAsDouble(unsure))
                .isBetween(spread.applyAsDouble(known) / 2, 1.2 * spread.applyAsDouble(known));
        assertThat(unsure.levers()).extracting(lever -> lever.estimate().key()).startsWith("optics", "copper");
    }

    /** Knowing a log-normal price, against a fixed one, saves as much as a put option on it is worth (Black, 1976). */
    @Test
    void whatAQuoteSavesIsTheClosedForm() {
        double deviation = Math.log(1.5) / NORMAL.inverseCumulativeProbability(0.9);
        double mean = 100 * Math.exp(deviation * deviation / 2);
        double d = Math.log(mean / 95) / deviation + deviation / 2;
        Odds odds = new Odds(List.of(paying("A", price("a", 100, 1.5)), paying("B", price("b", 95, 1))));

        assertThat(odds.levers().get(0).saving())
                .isCloseTo(
                        95 * NORMAL.cumulativeProbability(deviation - d) - mean * NORMAL.cumulativeProbability(-d),
                        withinPercentage(3));
    }

    @Test
    void theLuckOfTheRunsIsTheStandardErrorOfTheirMean() {
        List<Double> luck = IntStream.range(0, 20)
                .mapToObj(run -> run % 2 == 0 ? 0.05 : -0.05)
                .toList();
        Odds odds = new Odds(List.of(
                new Contender("A", List.of(), values -> 1, luck),
                new Contender("B", List.of(), values -> 1.01, List.of())));

        assertThat(odds.of("A"))
                .isCloseTo(NORMAL.cumulativeProbability(Math.log(1.01) / (0.05 / Math.sqrt(19))), within(0.015));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"80..120", "$80 to $120", "80-120", " 80 – 120 ", "8e1..1.2e2"})
    void aRangeIsReadAsPeopleTypeIt(String text) {
        assertThat(price("a", 100, 2).parse(text)).isEqualTo(new Range(100, 80, 120));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "120..80 | does not hold the value",
                "110..120 | does not hold the value",
                "80 | write LOW..HIGH",
                "0..120 | must start above 0"
            })
    void aRangeThatMakesNoSenseIsRefused(String text, String message) {
        assertThatThrownBy(() -> price("a", 100, 2).parse(text))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(message);
    }

    private static Estimate price(String key, double value, double factor) {
        return new Estimate(key, key, key, "", DOLLARS, new Range(value, value / factor, value * factor), false);
    }

    private static Contender paying(String name, Estimate... prices) {
        return new Contender(name, List.of(prices), StatUtils::sum, List.of());
    }
}
