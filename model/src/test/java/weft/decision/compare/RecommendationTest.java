package weft.decision.compare;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import weft.fabric.parts.Attribute;
import weft.fabric.parts.Parts;
import weft.project.Project;
import weft.project.Requirement;
import weft.project.ReviewPlan;
import weft.studies.Monitor;
import weft.studies.Plot;
import weft.studies.Result;
import weft.studies.Table;
import weft.testing.Projects;

class RecommendationTest {
    private static final Project SERVERS = cluster("Servers", "dgx-h100");
    private static final Project RING = cluster("Ring", "ring-k2");
    private static final Project RACKS = cluster("Racks", "gb200-nvl72");
    private static final Recommendation OF_ALL = of(SERVERS, RING, RACKS);

    @Test
    void theWinnerIsTheCheapestForItsWorkAndNotForItsHours() {
        Map<String, Result> alone = OF_ALL.designs().designs().stream()
                .collect(toMap(StudiedDesign::name, design -> Projects.run("value", design.project())));
        Function<String, String> cheapestBy = key ->
                Collections.min(alone.keySet(), Comparator.comparing(name -> Projects.value(alone.get(name), key)));

        assertThat(OF_ALL.winner())
                .contains(cheapestBy.apply("cost.per-exaflop"))
                .isNotEqualTo(Optional.of(cheapestBy.apply("cost.per-useful-gpu-hour")));
        double saving = 1
                - Projects.value(alone.get("Racks"), "cost.per-exaflop")
                        / Projects.value(alone.get("Ring"), "cost.per-exaflop");
        assertThat(OF_ALL.reasons().get(0)).contains(Math.round(100 * saving) + "% less than Ring");
        assertThat(((Plot.Stacks) OF_ALL.charts().get(0)).stacks())
                .hasSize(3)
                .allSatisfy(stack -> assertThat(stack.total())
                        .isCloseTo(
                                Projects.value(alone.get(stack.label()), "cost.per-exaflop"), withinPercentage(1e-7)));
    }

    @ParameterizedTest
    @ValueSource(strings = {"one-job", "fleet"})
    void eachStatedBreakEvenReversesTheRanking(String workload) {
        List<List<Project>> cases = List.of(
                List.of(RING, RACKS),
                List.of(Projects.set(RING, "block1.gpu=gb200"), RACKS),
                List.of(Projects.set(RING, "gpu-price=20000"), SERVERS));
        Set<String> kinds = new HashSet<>();
        for (List<Project> given : cases) {
            List<Project> designs = given.stream()
                    .map(design -> Projects.set(design, "workload=" + workload))
                    .toList();
            Recommendation stated = of(designs.toArray(Project[]::new));
            assertThat(stated.breakEvens()).hasSizeBetween(1, 3);
            for (BreakEven even : stated.breakEvens()) {
                assertThat(winnerOf(designs.stream().map(even.change()).toList()))
                        .as(even.assumption())
                        .contains(even.rival())
                        .isNotEqualTo(stated.winner());
                kinds.add(even.assumption().substring(0, 8));
            }
        }
        assertThat(kinds).contains("Price of", "Price pe", "Share of");
    }

    @Test
    void aPriceJustShortOfItsBreakEvenReversesNothing() {
        BreakEven even = OF_ALL.breakEvens().stream()
                .filter(found -> found.assumption().contains("Price of GB200"))
                .findFirst()
                .orElseThrow();
        Parts dearer = Parts.NONE.with(
                Projects.stating(Parts.catalogue().get("gb200"), Attribute.PRICE, "" + 0.97 * even.value()));

        assertThat(winnerOf(List.of(RING, RACKS.withParts(dearer)))).contains("Racks");
    }

    @Test
    void theOrderOfTheDesignsChangesNothing() {
        Recommendation turned = of(RACKS, SERVERS, RING);

        assertThat(List.of(
                        turned.headline(),
                        turned.reasons(),
                        turned.figures(),
                        turned.reversals(),
                        turned.charts(),
                        turned.caveats()))
                .isEqualTo(List.of(
                        OF_ALL.headline(),
                        OF_ALL.reasons(),
                        OF_ALL.figures(),
                        OF_ALL.reversals(),
                        OF_ALL.charts(),
                        OF_ALL.caveats()));
    }

    @Test
    void equalDesignsTie() {
        Recommendation twins = of(SERVERS, SERVERS);

        assertThat(twins.headline()).isEqualTo("No design wins: Servers and Servers (2) tie.");
        assertThat(twins.figures().rows().stream().flatMap(List::stream)).noneMatch(Table.Cell::isBest);
    }

    @Test
    void aDesignThatMissesARequirementLosesUntilTheLimitIsEased() {
        double watts = Projects.value(Projects.run("summary", RACKS), "power.it");
        List<Project> designs =
                List.of(SERVERS.requiring(List.of(Requirement.of("summary", "power.it", false, 0.99 * watts))), RACKS);
        Recommendation held = of(designs.toArray(Project[]::new));

        assertThat(held.winner()).contains("Servers");
        assertThat(held.shortfalls()).singleElement().asString().startsWith("Racks: cluster IT power is ");
        assertThat(winnerOf(
                        designs.stream().map(held.breakEvens().get(0).change()).toList()))
                .contains("Racks");
        assertThat(of(SERVERS.requiring(List.of(Requirement.parse("summary.racks<=1"))), RACKS)
                        .headline())
                .isEqualTo("No design meets every requirement.");
    }

    @Test
    void designsInDifferentScenariosAreNotRanked() {
        Recommendation apart = of(Projects.set(SERVERS, "tariff=0.05"), Projects.set(RACKS, "tariff=0.2"));

        assertThat(apart.winner()).isEmpty();
        assertThat(apart.headline() + " " + apart.reasons()).contains("cannot be compared", "price of a kWh");
    }

    @Test
    void eachRunsAtItsBestTpSizeUnlessOneWasSet() {
        ToIntFunction<Project> tpOf = project -> of(project)
                .designs()
                .designs()
                .get(0)
                .value()
                .orElseThrow()
                .point()
                .tp();

        assertThat(tpOf.applyAsInt(RING))
                .isEqualTo((int) Projects.value(Projects.run("training", RING), "best.tp"))
                .isNotEqualTo(32);
        assertThat(tpOf.applyAsInt(Projects.set(RING, "tp=32"))).isEqualTo(32);
        assertThat(tpOf.applyAsInt(RING.withReview(ReviewPlan.USUAL.with(ReviewPlan.BEST_SPLIT, "off"))))
                .isEqualTo(32);
    }

    @Test
    void designsOfDifferentSizesTrainTheSameModelInTheSameBatch() {
        Recommendation both = of(
                Projects.parse("cluster gpus=32 job.runs=2 horizon=30d"),
                Projects.parse("cluster gpus=256 job.runs=2"));

        assertThat(both.designs().designs())
                .extracting(design -> design.training().orElseThrow())
                .extracting(training ->
                        training.modelName() + " " + training.search().task().batch())
                .containsExactly("Qwen3-30B-A3B 1280", "Qwen3-30B-A3B 1280");
        assertThat(Projects.run("serving", both.designs().designs().get(0).project())
                        .caption())
                .startsWith("Llama 3 70B");
        assertThat(both.caveats()).anyMatch(caveat -> caveat.contains("differ in size"));
    }

    @Test
    void theRoomUnderALimitIsABreakEven() {
        double price = Projects.value(
                Projects.run("summary", RACKS), FigureKey.PURCHASE.type().key());
        List<Project> designs = List.of(
                RACKS.requiring(List.of(
                        Requirement.of("summary", FigureKey.PURCHASE.type().key(), false, 1.05 * price))),
                SERVERS);
        BreakEven nearest = of(designs.toArray(Project[]::new)).breakEvens().get(0);

        assertThat(nearest.value()).isBetween(0.99 * price, price);
        assertThat(winnerOf(designs.stream().map(nearest.change()).toList()))
                .contains(nearest.rival())
                .contains("Servers");
    }

    @Test
    void twoQuotesForOnePartEachHaveTheirBreakEven() {
        Project dearer = cluster("Dearer", "dgx-h100")
                .withParts(Parts.NONE.with(Projects.stating(Parts.catalogue().get("h100"), Attribute.PRICE, "30000")));

        assertThat(of(SERVERS, dearer).breakEvens())
                .filteredOn(even -> even.assumption().startsWith("Price of H100 in Servers"))
                .singleElement()
                .satisfies(even -> assertThat(even.value()).isBetween(30_000.0, 30_600.0));
    }

    @Test
    void whatTheRankingDoesNotReadCannotBlockIt() {
        Project racks = Projects.set(RACKS, "lossless.senders=3");
        Project ring = Projects.set(RING, "lossless.senders=5")
                .requiring(List.of(Requirement.parse("recovery.recovery.total<=1s")));
        Recommendation ranked = of(racks, ring);

        assertThat(ranked.winner()).contains("Racks");
        assertThat(ranked.caveats()).anyMatch(caveat -> caveat.contains("differ in senders"));
    }

    private static Project cluster(String name, String system) {
        return Projects.parse(
                        "cluster gpus=144 model=llama3-70b batch=256 job.runs=2 horizon=30d workload=one-job system="
                                + system)
                .edit(alternative -> alternative.withName(name));
    }

    private static Recommendation of(Project... designs) {
        return Recommendation.of(Comparison.of(List.of(designs)), Monitor.NONE);
    }

    private static Optional<String> winnerOf(List<Project> designs) {
        SideBySide studied = SideBySide.of(Comparison.of(designs), new Evaluators(), Monitor.NONE);
        return Ranking.of(
                        studied.asking(List.of(studied.yardstick().cost().study()), Monitor.NONE), studied.yardstick())
                .winner()
                .map(StudiedDesign::name);
    }
}
