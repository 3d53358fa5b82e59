package weft.engine.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import weft.core.units.Unit;
import weft.design.Property;
import weft.fabric.Fabric;
import weft.fabric.parts.PartKind;
import weft.project.Project;
import weft.studies.Result;
import weft.testing.Projects;

class PartFaultsTest {

    @Test
    void sixtyFiveThousandTransceiversFail258TimesAYear() {
        Project ring = Projects.of("khop-ring", "nodes=4096");
        assertThat(new PartFaults(
                                Projects.fabric(ring),
                                Optional.of(new PartFaults.Options(
                                        1, Unit.DAY, new OpticalStress(Projects.fabric(ring), 45, 1), false)),
                                365 * Unit.DAY)
                        .expectedByKind()
                        .get(PartKind.MODULE))
                .isCloseTo(258, within(0.5));
    }

    @Test
    void theBandwidthLostIsRateTimesRepairTime() {
        Project fabric = Projects.of(
                "leaf-spine", "part-faults=on", "fault-rate=0", "part-repair=1d", "replay.runs=400", "horizon=20y");
        // Faults seldom overlap. Each of 512 fibres, with its 2 modules, is 1/256 of its tier; each of 8 leaves is
        // 1/8, and each of 4 spines 1/4.
        double fit = 512 * (2 * 450 + 30) / 256.0 + 700 + 700;
        assertThat(Projects.value(Projects.run("replay", fabric), "bandwidth-lost.mean"))
                .isCloseTo(fit * 24 / 1e9, withinPercentage(8));
    }

    @Test
    void aWholeLinkFailsAboutAsOftenAsAlibabasDo() {
        Fabric rails = Projects.fabric(Projects.parse("cluster gpus=1024"));
        Map<PartKind, Double> fit = faultsOf(rails, 45, 1);
        double ofLinks = Stream.of(PartKind.MODULE, PartKind.FIBRE, PartKind.COPPER, PartKind.CONNECTOR)
                .mapToDouble(kind -> fit.getOrDefault(kind, 0.0))
                .sum();

        assertThat(ofLinks / 2048).isBetween(781 / 1.5, 781 * 1.5);
    }

    @Test
    void heatAndAThinMarginMakeModulesFailSooner() {
        Fabric ring = Projects.fabric(Projects.parse("leaf-spine"));
        double margin = Projects.value(Projects.run("summary", Projects.parse("leaf-spine")), "margin.net");
        double rated = faultsOf(ring, 45, 0).get(PartKind.MODULE);

        // Arrhenius, at 0.35 eV from 318 K to 338 K.
        assertThat(faultsOf(ring, 65, 0).get(PartKind.MODULE) / rated).isCloseTo(2.13, within(0.01));
        assertThat(faultsOf(ring, 45, margin).get(PartKind.MODULE) / rated).isCloseTo(1, within(1e-9));
        assertThat(faultsOf(ring, 45, 2 * margin).get(PartKind.MODULE) / rated).isCloseTo(Math.sqrt(2), within(0.01));
    }

    /** In FIT. */
    private static Map<PartKind, Double> faultsOf(Fabric fabric, double temperature, double safeMargin) {
        Map<PartKind, Double> faults = new PartFaults(
                        fabric,
                        Optional.of(new PartFaults.Options(
                                1, 1, new OpticalStress(fabric, temperature, safeMargin), false)),
                        Unit.HOUR)
                .expectedByKind();
        faults.replaceAll((kind, inAnHour) -> inAnHour * 1e9);
        return faults;
    }

    @Test
    void theyAreOffUnlessAskedForAndLeaveTheTracesOwnFaultsAlone() {
        Project ring = Projects.change(
                Projects.of("khop-ring", "nodes=128", "k=1", "replay.runs=10"), Property.WIDTH, "1", "all:ring");
        Result plain = Projects.run("replay", ring);
        Result withParts = Projects.run("replay", Projects.set(ring, "part-faults=on", "part-repair=60d"));
        assertThat(Projects.value(plain, "faults.parts")).isZero();
        assertThat(Projects.value(withParts, "faulty.mean"))
                .isCloseTo(Projects.value(plain, "faulty.mean"), within(1e-12));
        assertThat(Projects.value(withParts, "waste.mean")).isGreaterThan(Projects.value(plain, "waste.mean"));
    }
}
