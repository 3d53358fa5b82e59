package weft.studies.health.physics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import weft.design.Property;
import weft.engine.optics.ErrorRates;
import weft.engine.optics.LightPath;
import weft.engine.optics.LightPaths;
import weft.engine.optics.LossBudget;
import weft.engine.optics.PartValues;
import weft.fabric.parts.Part;
import weft.fabric.parts.Parts;
import weft.project.Project;
import weft.studies.health.scenario.Conditions;
import weft.testing.Projects;

class CalibrationTest {

    private static final Optional<Part> RS_544 = Optional.of(Parts.catalogue().get("rs-544"));
    private static final ErrorCurve CURVE = new ErrorCurve(RS_544);

    @Test
    void theSensitiveModuleIsFittedToGoFromTheFloorToOneInABillionOverTenDegrees() {
        Project project =
                Projects.parse("leaf-spine leaves=2 spines=1 link-rate=100G cable-length=80m patch-connectors=0");
        project = Projects.change(
                Projects.change(project, Property.MODULE, "100g-qsfp28", "all:uplink"),
                Property.CABLE,
                "om4",
                "all:uplink");
        LightPath path = LightPaths.of(Projects.fabric(project)).keySet().stream()
                .filter(each -> each.legs().get(0).role().equals("uplink"))
                .findFirst()
                .orElseThrow();
        Optic optic = Optic.of(path, 25, new PartValues()).orElseThrow();

        assertThat(optic.margin())
                .isCloseTo(LossBudget.of(path, 25, new PartValues()).total(), within(1e-12));
        assertThat(CURVE.postFecBer(optic.margin())).isEqualTo(1e-15);
        assertThat(CURVE.postFecBer(optic.margin() - optic.heatLoss(10))).isBetween(0.5e-9, 2e-9);
        assertThat(optic.heatLoss(15)).isCloseTo(3, within(1e-9));
    }

    @Test
    void theTableAgreesWithTheSharedCurve() {
        for (double margin = -2; margin < 2; margin += 0.0137) {
            assertThat(CURVE.codewordLoss(margin)
                            / ErrorRates.codewordLoss(ErrorRates.preFecBer(margin), RS_544.orElseThrow()))
                    .isCloseTo(1, within(0.01));
        }
        assertThat(CURVE.postFecBer(0)).isBetween(1e-15, 3e-15);
    }

    @Test
    void aDirtyConnectorClosesTheEyeByThirtyPerCentAndCostsNoPower() {
        Optic optic = new Optic(3, 25, List.of(), 400e9, 100e9, 10, 0, RS_544);
        Signal clean = new OpticalChannel(optic, 1).next(new Conditions(0, 0, 0, 0, 0, 0));
        Signal dirty = new OpticalChannel(optic, 1).next(new Conditions(0, 0.3, 0, 0, 0, 0));
        assertThat(Eye.at(dirty.margin()).height() / Eye.at(clean.margin()).height())
                .isCloseTo(0.7, within(1e-9));
        assertThat(dirty.powerLoss()).isZero();
    }
}
