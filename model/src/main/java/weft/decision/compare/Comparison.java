package weft.decision.compare;

import static java.util.stream.Collectors.toMap;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import weft.core.parameter.Settings;
import weft.core.parameter.Toggle;
import weft.core.text.Words;
import weft.engine.optics.PartValues;
import weft.fabric.AssumedScaleOut;
import weft.fabric.Finding;
import weft.project.Alternative;
import weft.project.Evaluator;
import weft.project.Project;
import weft.project.Range;
import weft.project.Registry;
import weft.project.Requirement;
import weft.project.ReviewPlan;
import weft.project.Workload;
import weft.studies.Result;
import weft.studies.SharedSettings;
import weft.studies.fleet.FleetStudy;
import weft.studies.training.Training;

/**
 * Designs to set side by side, in one scenario and under the same requirements.
 *
 * @param projects each with one alternative, under a name that no other has
 * @param conflicts the conditions that they could not be made to share
 * @param ranges of estimates, in place of the usual ones
 * @param hasOneGpu whether they are all given the same GPU
 */
public record Comparison(
        List<Project> projects, List<SharedScenario.Conflict> conflicts, Map<String, Range> ranges, boolean hasOneGpu) {
    /** Every alternative of each project. */
    public static Comparison of(List<Project> given) {
        SharedScenario scenario = SharedScenario.sharedBy(given);
        List<Requirement> requirements = given.stream()
                .flatMap(project -> project.requirements().stream())
                .distinct()
                .sorted(Comparator.comparing(Requirement::toString))
                .toList();
        boolean keepsOwnTp = !seeksBestSplit(given);
        List<Project> designs = new ArrayList<>();
        for (Project project : given) {
            Project shared =
                    scenario.sharedWith(project).withRequirements(requirements).withReview(ReviewPlan.USUAL);
            for (Alternative alternative : shared.alternatives()) {
                Project design = shared.withOnly(alternative);
                designs.add(keepsOwnTp ? withTpFixed(design) : design);
            }
        }
        return new Comparison(DesignNames.toldApart(designs), scenario.conflicts(), rangesOf(given), hasOneGpu(given));
    }

    /** Of two ranges for one estimate the wider holds, so that the order of the projects plays no part. */
    public static Map<String, Range> rangesOf(List<Project> given) {
        return given.stream()
                .flatMap(project -> project.review().ranges().entrySet().stream())
                .collect(toMap(
                        Map.Entry::getKey,
                        Map.Entry::getValue,
                        BinaryOperator.maxBy(Comparator.comparingDouble((Range range) -> range.high() - range.low())
                                .thenComparingDouble(Range::low))));
    }

    public static boolean hasOneGpu(List<Project> given) {
        return given.stream().anyMatch(project -> project.review().settings().get(ReviewPlan.ONE_GPU) == Toggle.ON);
    }

    public static boolean seeksBestSplit(List<Project> given) {
        return given.stream().allMatch(project -> project.review().settings().get(ReviewPlan.BEST_SPLIT) == Toggle.ON);
    }

    /** With a design that was pinned earlier, unless it is still one of the alternatives. */
    public static Comparison of(Project project, Optional<Project> pinned) {
        Optional<Project> other = pinned.map(SharedScenario.of(project)::imposedOn)
                .filter(earlier -> project.alternatives().stream()
                        .map(project::withOnly)
                        .noneMatch(present -> isSame(present, earlier)))
                .map(earlier -> earlier.withOnly(earlier.alternative().withName(earlier.name() + " (pinned)"))
                        .withRequirements(List.of())
                        .withReview(project.review()));
        return of(Stream.concat(Stream.of(project), other.stream()).toList());
    }

    /** As the window studies them, where an edit may have removed something that is set as failed. */
    public Comparison withoutUnknownFailed() {
        UnaryOperator<Project> cleaned =
                project -> SharedSettings.failedNames(project.settings()).isEmpty()
                        ? project
                        : new Evaluator().withoutUnknownFailed(project);
        return new Comparison(projects.stream().map(cleaned).toList(), conflicts, ranges, hasOneGpu);
    }

    /** Where the designs were given different ones, they cannot be ranked, and any will do. */
    public Workload workload() {
        return projects.stream().map(Workload::of).sorted().findFirst().orElseThrow();
    }

    public boolean canBeRanked() {
        return canBeRanked(workload());
    }

    boolean canBeRanked(Workload workload) {
        return conflicts.stream().noneMatch(conflict -> conflict.bearsOn().contains(workload));
    }

    public List<Finding> fairness() {
        if (conflicts.isEmpty()) {
            return List.of();
        }
        List<String> names =
                conflicts.stream().map(SharedScenario.Conflict::name).toList();
        String message = "The designs were given different scenarios: they differ in " + Words.listed(names) + ".";
        return List.of(Finding.warning("conditions-differ", message, "Give them all the same."));
    }

    /** A result's warnings of an assumed network, an extrapolated speed, an unknown price or jobs that did not fit, which must follow its figures wherever they are compared. */
    public static Stream<Finding> assumptionsOf(Result result) {
        Set<String> codes = Set.of(
                AssumedScaleOut.CODE,
                Training.EXTRAPOLATED,
                PartValues.UNKNOWN,
                FleetStudy.JOBS_TOO_LARGE,
                FleetStudy.MODEL_TOO_LARGE);
        return result.findings().stream().filter(finding -> codes.contains(finding.code()));
    }

    static Stream<Finding> assumptionsOf(String name, Result result) {
        return assumptionsOf(result)
                .map(finding -> Finding.warning(finding.code(), name + ": " + finding.message(), finding.fix()));
    }

    private static Project withTpFixed(Project design) {
        Settings tp = Settings.NONE.withValue(SharedSettings.TP, Optional.of(design.tp()));
        return design.edit(alternative -> alternative.withSettings(tp));
    }

    private static boolean isSame(Project one, Project other) {
        Set<String> used = one.alternative().partIds(one.parts());
        return one.design().equals(other.design())
                && one.settings()
                        .resolved(Registry.PARAMETERS)
                        .equals(other.settings().resolved(Registry.PARAMETERS))
                && one.parts().only(used).equals(other.parts().only(used));
    }
}
