package weft.app;

import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaCall.Predicates.target;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.belongToAnyOf;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.properties.HasName.Predicates.name;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import com.tngtech.archunit.library.GeneralCodingRules;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import weft.engine.groups.ScaleUpRegions;
import weft.fabric.parts.Parts;
import weft.project.Evaluator;
import weft.studies.StudyRunner;
import weft.studies.replay.FaultSettings;
import weft.studies.replay.SyntheticSettings;

/** Holds the borders that {@code docs/architecture.md} describes. */
class ArchitectureTest {
    private static final List<String> MODEL = List.of(
            "core",
            "io.text",
            "fabric",
            "io.parts",
            "engine",
            "io.demand",
            "io.logs",
            "io.models",
            "io.nccl",
            "io.telemetry",
            "design",
            "studies",
            "io.topology",
            "project",
            "io.project",
            "decision");
    private static final List<String> PLAIN_VIEWS = List.of(
            "views.theme", "views.layout", "views.plan", "views.paint", "views.export", "views.chart", "views.report");
    private static final List<String> WINDOW = List.of(
            "views.workspace",
            "views.widgets",
            "views.canvas",
            "views.tools",
            "views.inspector",
            "views.files",
            "views.commands",
            "views.table",
            "views.catalogue",
            "views.sidebar",
            "views.results",
            "samples",
            "app");

    private static final List<String> ORDER =
            Stream.of(MODEL, PLAIN_VIEWS, WINDOW).flatMap(List::stream).toList();
    private static final List<String> PREFIXES =
            ORDER.stream().map(name -> "weft." + name + ".").toList();
    private static final JavaClasses CLASSES = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .withImportOption(location -> !location.contains("/weft/testing/"))
            .importPackages("weft");

    @Test
    void aPackageUsesOnlyThoseBeforeIt() {
        classes().should().resideInAnyPackage(packages(ORDER)).check(CLASSES);
        assertThat(CLASSES.stream().flatMap(type -> type.getDirectDependenciesFromSelf().stream()))
                .filteredOn(use -> placeOf(use.getTargetClass()) > placeOf(use.getOriginClass()))
                .isEmpty();
    }

    @Test
    void thereAreNoPackageCycles() {
        slices().matching("weft.(**)").should().beFreeOfCycles().check(CLASSES);
    }

    @Test
    void theModelHasNoToolkitAndNoConsole() {
        noClasses()
                .that()
                .resideInAnyPackage(packages(MODEL))
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("javafx..", "java.awt..")
                .check(CLASSES);
        noClasses()
                .that()
                .resideOutsideOfPackage("weft.app..")
                .should(GeneralCodingRules.ACCESS_STANDARD_STREAMS)
                // That rule knows an exception by its supertypes, which are not read for a library's classes.
                .orShould()
                .callMethodWhere(target(name("printStackTrace")))
                .check(CLASSES);
    }

    @Test
    void reportsAndCommandsNeedNoJavaFx() {
        noClasses()
                .that()
                .resideInAnyPackage(packages(PLAIN_VIEWS))
                .or()
                .resideInAPackage("weft.app.cli..")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("javafx..")
                .check(CLASSES);
    }

    /** They take parts from the fabric, so that a user's price or datasheet reaches every figure. */
    @Test
    void studiesAndEnginesNeverReadTheCatalogue() {
        noClasses()
                .that()
                .resideInAnyPackage("weft.studies..", "weft.engine..")
                .should()
                .callMethod(Parts.class, "catalogue")
                .check(CLASSES);
    }

    @Test
    void studiesSeeOnlyTheFabric() {
        noClasses()
                .that()
                .resideInAPackage("weft.studies..")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("weft.design.templates..")
                .check(CLASSES);
    }

    /** Failing things by hand and reading a trace are no studies, though studies share their settings. */
    @Test
    void viewsNeverNameAStudy() {
        noClasses()
                .that()
                .resideInAnyPackage("weft.views..", "weft.app..")
                .should()
                .dependOnClassesThat(resideInAPackage("weft.studies.*..")
                        .and(not(resideInAPackage("weft.studies.whatif")))
                        .and(not(belongToAnyOf(FaultSettings.class, SyntheticSettings.class))))
                .check(CLASSES);
    }

    /** The workspace hands computing to its workers, so controls that cannot reach an evaluator cannot compute. */
    @Test
    void controlsCannotCompute() {
        noClasses()
                .that()
                .resideInAnyPackage(packages(WINDOW.subList(1, WINDOW.indexOf("samples"))))
                .or()
                .resideInAPackage("weft.app.window..")
                .should()
                .dependOnClassesThat()
                .belongToAnyOf(Evaluator.class, StudyRunner.class, ScaleUpRegions.class)
                .check(CLASSES);
    }

    /** A library comes before everything. */
    private static int placeOf(JavaClass type) {
        String name = type.getBaseComponentType().getName();
        return IntStream.range(0, PREFIXES.size())
                .filter(place -> name.startsWith(PREFIXES.get(place)))
                .findFirst()
                .orElse(-1);
    }

    private static String[] packages(List<String> names) {
        return names.stream().map(name -> "weft." + name + "..").toArray(String[]::new);
    }
}
