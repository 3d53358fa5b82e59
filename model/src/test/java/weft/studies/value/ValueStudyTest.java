package weft.studies.value;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import weft.compare.Comparison;
import weft.compare.SideBySide;
import weft.project.Evaluator;
import weft.project.Project;
import weft.registry.Registry;
import weft.study.Monitor;
import weft.study.Result;
import weft.study.Table;
import weft.testing.Projects;
import weft.units.Unit;

class ValueStudyTest {
    private static final Project POD = Projects.parse(
            "cluster system=dgx-h100 gpus=256 model=llama3-70b batch=256 part-faults=off job.runs=2 horizon=60d");

    @Test
    void theCostOfAUsefulGpuHourIsTheFormulas() {
        Project project = Projects.parse("khop-ring scale-out=tor part-faults=off job.runs=2");
        Result summary = Projects.run("summary", project);
        Result value = Projects.run("value", project);
        double hourly = (2880 * 30_000 + Projects.value(summary, "cost.total")) / (4 * 8760)
                + (2880 * 700 + Projects.value(summary, "power.total")) / 1000 * 1.2 * 0.1;
        double useful = hourly / (2432 * Projects.value(Projects.run("job", project), "goodput"));
        assertThat(Projects.value(value, "cost.per-useful-gpu-hour")).isCloseTo(useful, withinPercentage(1e-7));
        assertThat(value.tables().get(0).rows().stream()
                        .mapToDouble(row -> ((Table.Amount) row.get(1)).value())
                        .sum())
                .isCloseTo(useful, withinPercentage(1e-7));
    }

    @Test
    void itPreviewsOneRunUnlessTheJobIsAlreadyWorkedOut() {
        List<Double> previewed = new ArrayList<>();
        Monitor monitor = new Monitor() {
            @Override
            public void preview(Supplier<Result> rough) {
                previewed.add(Projects.value(rough.get(), "goodput"));
            }
        };
        Evaluator evaluator = new Evaluator();
        Result whole = evaluator.run(Registry.study("value"), POD, monitor);
        evaluator.run(Registry.study("value"), Projects.set(POD, "tariff=0.2"), monitor);

        assertThat(previewed)
                .containsExactly(Projects.value(Projects.run("value", Projects.set(POD, "job.runs=1")), "goodput"));
        assertThat(Projects.value(whole, "goodput"))
                .isEqualTo(Projects.value(Projects.run("value", POD), "goodput"))
                .isNotEqualTo(previewed.get(0));
    }

    @Test
    void aRunTakesItsTokensOverTheirRateAndCostsItsGpuHours() {
        Result training = Projects.run("training", POD);
        Result value = Projects.run("value", Projects.set(POD, "tokens=2e12", "rent=3"));
        double seconds = 2e12 / Projects.value(training, "tokens-per-second");
        double gpuHours = seconds / 3600 * Projects.value(training, "gpus.used");
        double goodput = Projects.value(value, "goodput");
        assertThat(Projects.value(value, "train.time")).isCloseTo(seconds / goodput, withinPercentage(1e-9));
        assertThat(Projects.value(value, "train.cost"))
                .isCloseTo(gpuHours * Projects.value(value, "cost.per-useful-gpu-hour"), withinPercentage(1e-9));
        assertThat(Projects.value(value, "train.rent")).isCloseTo(3 * gpuHours / goodput, withinPercentage(1e-9));
    }

    @Test
    void whereRentingCostsWhatOwningDoesOwningMustAlwaysBeBusyAndPaysBackInItsLifetime() {
        Result usual = Projects.run("value", POD);
        Result even = Projects.run(
                "value",
                Projects.set(
                        POD,
                        "rent="
                                + Projects.value(usual, "cost.per-useful-gpu-hour")
                                        * Projects.value(usual, "goodput")));
        assertThat(Projects.value(even, "own.break-even")).isCloseTo(1, within(1e-6));
        assertThat(Projects.value(even, "own.payback")).isCloseTo(4 * 365 * Unit.DAY, withinPercentage(1e-4));
    }

    @Test
    void leavingTheScaleOutUndrawnSavesNothingAndIsSaidInAComparison() {
        Project undrawn = Projects.set(POD, "scale-out=none");
        assertThat(Projects.value(Projects.run("value", undrawn), "cost.per-exaflop"))
                .isCloseTo(Projects.value(Projects.run("value", POD), "cost.per-exaflop"), withinPercentage(3));
        assertThat(Projects.codes(SideBySide.asSet(Comparison.of(List.of(POD, undrawn)), Monitor.NONE)
                        .asking(List.of(Registry.study("value")), Monitor.NONE)
                        .resultOf(Registry.study("value"))
                        .findings()))
                .containsOnlyOnce("scale-out-assumed");
    }

    @Test
    void theGpuThatIsTimedIsTheOneThatIsPaidFor() {
        assertThat(Projects.value(Projects.run("value", Projects.set(POD, "training.gpu=h200")), "cost.per-exaflop"))
                .isEqualTo(Projects.value(
                        Projects.run("value", Projects.set(POD, "block1.gpu=h200")), "cost.per-exaflop"));
    }

    @Test
    void aFailedSpineIsCountedOnce() {
        Project tor = Projects.set(POD, "scale-out=tor", "pp=4", "fsdp=off");
        Result sound = Projects.run("value", tor);
        Result failed = Projects.run("value", Projects.set(tor, "failed=spine-0"));
        assertThat(Projects.value(failed, "mfu")).isEqualTo(Projects.value(sound, "mfu"));
        assertThat(Projects.value(failed, "cost.per-exaflop")).isGreaterThan(Projects.value(sound, "cost.per-exaflop"));
    }

    @Test
    void selfHealingIsPaidForIfItIsUsed() {
        Project ring = Projects.parse("khop-ring nodes=64 scale-out=tor part-faults=off job.runs=1 horizon=30d");
        Result plain = Projects.run("value", ring);
        Result healed = Projects.run("value", Projects.set(ring, "policy=full"));
        assertThat(Projects.value(plain, "cost.all-in")).isEqualTo(Projects.value(plain, "cost.purchase"));
        assertThat(Projects.value(healed, "cost.all-in")).isGreaterThan(Projects.value(plain, "cost.all-in"));
        assertThat(Projects.value(healed, "cost.per-gpu-hour"))
                .isGreaterThan(Projects.value(plain, "cost.per-gpu-hour"));
    }
}
