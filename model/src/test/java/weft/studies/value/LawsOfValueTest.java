package weft.studies.value;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import weft.core.parameter.Settings;
import weft.decision.compare.Comparison;
import weft.decision.compare.CostSheet;
import weft.decision.compare.Recommendation;
import weft.decision.search.Brief;
import weft.decision.search.DesignSearch;
import weft.decision.search.DesignSpace;
import weft.decision.search.SearchResult;
import weft.design.Design;
import weft.design.Fragment;
import weft.engine.cost.Bill;
import weft.fabric.Fabric;
import weft.fabric.parts.Attribute;
import weft.fabric.parts.Part;
import weft.fabric.parts.PartKind;
import weft.fabric.parts.Parts;
import weft.project.Evaluator;
import weft.project.Project;
import weft.project.Registry;
import weft.project.Requirement;
import weft.studies.Monitor;
import weft.studies.Plot;
import weft.studies.Result;
import weft.testing.Projects;

/** What every ranking obeys under default settings, on small designs that are drawn from a seed. */
class LawsOfValueTest {
    private static final List<String> SYSTEMS =
            List.of("dgx-h100", "dgx-b200", "mi300x", "gb200-nvl72", "ring-k2", "ring-k3");
    private static final List<String> WIRINGS = List.of("rail", "tor", "rail-only");
    private static final double SLACK = 1.01;

    static IntStream seeds() {
        return IntStream.rangeClosed(1, Integer.getInteger("weft.seeds", 8));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void theCostOfWorkTimesTheWorkIsTheWholeBill(int seed) {
        Random random = randomOf(seed);
        Project project = Projects.set(
                cluster(random), pick(random, List.of("jobs=1", "jobs=2", "job-share=70%", "when-short=shrink")));
        Result value = Projects.run("value", project);
        double bill = Projects.value(value, "cost.per-gpu-hour")
                * Projects.fabric(project).gpus();

        assertThat(Projects.value(value, "cost.per-exaflop") * Projects.value(value, "flops.delivered") * 3600 / 1e18)
                .isCloseTo(bill, withinPercentage(1e-9));
        assertThat(Projects.value(value, "cost.per-year") / 8760).isCloseTo(bill, withinPercentage(1e-9));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void failingOrThinningAnythingDeliversNoMore(int seed) {
        Random random = randomOf(seed);
        Project whole = cluster(random);
        Fabric fabric = Projects.fabric(whole);
        String link = pick(random, fabric.links()).id();
        double most = SLACK * delivered(whole);

        for (String change : List.of(
                "failed=" + pick(random, fabric.elements()).id(),
                "failed=" + link,
                "oversubscription=" + pick(random, List.of(2, 3, 7, 15)),
                "nic-rate=200G")) {
            assertThat(delivered(Projects.set(whole, change))).as(change).isLessThanOrEqualTo(most);
        }
        assertThat(delivered(Projects.remove(whole, link)))
                .as("without " + link)
                .isLessThanOrEqualTo(most);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void moreGpusDeliverNoLess(int seed) {
        Random random = randomOf(seed);
        Project small = Projects.set(
                cluster(random),
                "model=" + pick(random, List.of("llama3-70b", "qwen3-30b-a3b")),
                "batch=" + pick(random, List.of(16, 128, 1024)));
        int gpus = Projects.fabric(small).gpus();

        assertThat(delivered(Projects.set(small, "block1.gpus=" + (gpus + 8 * (1 + random.nextInt(16))))))
                .isGreaterThanOrEqualTo(delivered(small) / SLACK);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void aHigherPriceNeverLowersTheCostAndRaisesItIfThePartIsUsed(int seed) {
        Random random = randomOf(seed);
        Project project = random.nextBoolean()
                ? cluster(random)
                : Projects.parse(pick(
                        random,
                        List.of("khop-ring nodes=24", "switch-domain nodes=36", "leaf-spine", "cube-ocs nodes=32")));
        CostOfWork before = workOf(project);

        for (Part part : project.parts().all()) {
            // A SerDes that costs nothing is not on the bill until it does.
            if (part.price(0).isPresent()
                    && (part.kind() != PartKind.SERDES || part.price(0).getAsDouble() > 0)) {
                Project dearer = project.withParts(Parts.NONE.with(Projects.stating(
                        part,
                        Attribute.PRICE,
                        "" + (1 + part.price(0).getAsDouble() * (1 + 2 * random.nextDouble())))));
                double bill = new Bill(
                                BillSettings.purchaseOf(Projects.fabric(dearer), dearer.settings()),
                                BillSettings.termsOf(dearer.settings()))
                        .perHour();
                boolean isUsed = before.bill().purchase().items().stream()
                        .anyMatch(item -> item.priced().equals(Optional.of(part)));

                assertThat(Double.compare(bill, before.bill().perHour()))
                        .as(part.id())
                        .isEqualTo(isUsed ? 1 : 0);
            }
        }
        double cost = Projects.value(Projects.run("value", project), "cost.per-exaflop");
        String term = pick(
                random,
                List.of(
                        "tariff=0.2",
                        "facility=200",
                        "support=5%",
                        "cost-of-capital=12%",
                        "storage-price=2000",
                        "gpu-price=90000"));
        assertThat(Projects.value(Projects.run("value", Projects.set(project, term)), "cost.per-exaflop"))
                .as(term)
                .isGreaterThan(cost);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void oneClusterHasOneBillHoweverItWasMade(int seed) {
        Random random = randomOf(seed);
        String wiring = " scale-out=" + pick(random, WIRINGS) + " scale-out-switch=sn5600";
        int racks = 1 + random.nextInt(3);
        List<String> twins = pick(
                random,
                List.of(
                        List.of("cluster system=ring-k2 gpus=" + 72 * racks, "khop-ring k=2 nodes=" + 18 * racks),
                        List.of("cluster system=gb200-nvl72 gpus=" + 72 * racks, "switch-domain nodes=" + 18 * racks),
                        List.of("cluster system=supernode gpus=144", "ocs-supernode racks=1")));
        Project cluster = Projects.parse(twins.get(0) + wiring);
        Project generated = Projects.parse("khop-ring nodes=" + (8 + random.nextInt(8)) + wiring);
        Fabric fabric = Projects.fabric(generated);
        Fragment all = Fragment.of(
                Design.BLANK,
                fabric,
                IntStream.range(0, fabric.elements().size()).boxed().toList(),
                false);
        Project byHand = Project.of(
                "By hand", all.pasteInto(Design.BLANK, Fabric.EMPTY, 1).design());

        assertThat(billOf(Projects.parse(twins.get(1) + wiring))).isCloseTo(billOf(cluster), withinPercentage(1e-9));
        assertThat(billOf(byHand)).isCloseTo(billOf(generated), withinPercentage(1e-9));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void whatCheckRejectsIsMarkedWhereverItsFigureStands(int seed) {
        Random random = randomOf(seed);
        Project sound = Projects.set(cluster(random), "job.runs=2").edit(alternative -> alternative.withName("Sound"));
        Project rejected = pick(
                        random,
                        List.<UnaryOperator<Project>>of(
                                project -> Projects.set(project, "rack-power=1kW"),
                                project -> Projects.set(project, "system=dgx-h100", "scale-out=none"),
                                project -> Projects.set(project, "gpu-price=1e6")
                                        .requiring(List.of(Requirement.parse("summary.cost.purchase<=3e7")))))
                .apply(sound)
                .edit(alternative -> alternative.withName("Rejected"));
        Recommendation decision = Recommendation.of(Comparison.of(List.of(sound, rejected)), Monitor.NONE);
        SearchResult search =
                DesignSearch.of(Brief.of(rejected, Settings.NONE, DesignSpace.NONE, Monitor.NONE), Monitor.NONE);

        Stream<String> headings = Stream.of(
                        decision.figures().columns().stream(),
                        decision.designs().resultOf(Registry.study("value")).tables().get(1).columns().stream(),
                        ((Plot.Stacks) decision.charts().get(0))
                                .stacks().stream().map(Plot.Stack::label),
                        CostSheet.of(decision.designs()).stream().map(CostSheet::name))
                .flatMap(some -> some);
        assertThat(headings.filter(heading -> heading.startsWith("Rejected")))
                .hasSizeGreaterThanOrEqualTo(4)
                .allMatch(heading -> heading.matches("Rejected.* \\((fails the design rules|misses a requirement)\\)"));
        assertThat(search.front()).isEmpty();
        assertThat(decision.shortfalls()).anyMatch(shortfall -> shortfall.startsWith("Rejected"));
    }

    /** Neighbouring seeds would otherwise make the same first draws. */
    private static Random randomOf(int seed) {
        return new Random(new SplittableRandom(seed).nextLong());
    }

    private static Project cluster(Random random) {
        return Projects.parse("cluster system=%s gpus=%d scale-out=%s"
                .formatted(pick(random, SYSTEMS), 8 * (8 + random.nextInt(17)), pick(random, WIRINGS)));
    }

    private static CostOfWork workOf(Project project) {
        return new Evaluator().output(new ValueStudy(), project, Monitor.NONE);
    }

    private static double delivered(Project project) {
        return Projects.value(Projects.run("value", project), "flops.delivered");
    }

    private static double billOf(Project project) {
        return new Bill(
                        BillSettings.purchaseOf(Projects.fabric(project), project.settings()),
                        BillSettings.termsOf(project.settings()))
                .perHour();
    }

    private static <T> T pick(Random random, List<T> options) {
        return options.get(random.nextInt(options.size()));
    }
}
