package weft.app.cli;

import static java.util.stream.Collectors.toSet;

import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import weft.app.about.About;
import weft.core.text.BadInputException;
import weft.core.text.Words;
import weft.decision.compare.Comparison;
import weft.decision.odds.Estimates;
import weft.fabric.Finding;
import weft.fabric.parts.Parts;
import weft.io.project.ProjectFile;
import weft.io.text.OutputFile;
import weft.project.Evaluator;
import weft.project.Project;
import weft.project.Range;
import weft.project.Registry;
import weft.project.ReviewPlan;
import weft.project.Section;
import weft.studies.Monitor;
import weft.studies.Study;
import weft.views.report.Document;
import weft.views.report.Review;

/** The projects of a review, and what goes into it. */
final class ReviewOptions {
    @Parameters(arity = "1..*", paramLabel = "PROJECT", description = "One or more *.weft.json files.")
    private List<Path> files = new ArrayList<>();

    @Mixin
    private ProjectOptions options = new ProjectOptions();

    @Option(
            names = "--sections",
            split = ",",
            paramLabel = "SECTION",
            description =
                    "Some of decision, built, cost, speed, faults, optics and risks, which are a report's default; of the appendix's overview, drawings, results, materials, findings, assumptions, limits and rerun; or all.")
    private List<String> sections = new ArrayList<>();

    @Option(names = "--studies", split = ",", paramLabel = "STUDY", description = "Only these, each in full.")
    private List<String> studies = new ArrayList<>();

    @Option(
            names = "--review",
            paramLabel = "KEY=VALUE",
            description =
                    "The review's title, author, revision, date, notes, recommendation or comment.SECTION; or best-split=off; or one-gpu=on, which compares the fabrics alone.")
    private List<String> words = new ArrayList<>();

    @Option(
            names = "--range",
            paramLabel = "KEY=LOW..HIGH",
            description =
                    "How far an estimate may be out, for the odds, as in part:h100.price=22000..26000. With none, it is taken as known.")
    private List<String> ranges = new ArrayList<>();

    /**
     * A design that still has its template's name is named after its file, so that the review can tell designs apart.
     */
    List<Project> load() {
        Evaluator evaluator = new Evaluator();
        return files.stream()
                .map(file -> {
                    Project project = options.load(file, evaluator);
                    return project.isUnnamed()
                            ? project.edit(alternative -> alternative.withName(ProjectFile.nameOf(file)))
                            : project;
                })
                .toList();
    }

    /** A file to write, which must be none of those that were loaded. */
    OutputFile output(Path path) {
        return options.output(path);
    }

    /**
     * Takes the plan of the first project that has its own, and applies the flags to it. If no flag chooses the
     * sections, {@code usual} is given the plan's and returns those to use.
     */
    ReviewPlan planOf(List<Project> projects, UnaryOperator<Set<Section>> usual) {
        ReviewPlan plan = projects.stream()
                .map(Project::review)
                .filter(own -> !own.equals(ReviewPlan.USUAL))
                .findFirst()
                .orElse(ReviewPlan.USUAL);
        if (!Comparison.seeksBestSplit(projects)) {
            plan = plan.with(ReviewPlan.BEST_SPLIT, "off");
        }
        if (Comparison.hasOneGpu(projects)) {
            plan = plan.with(ReviewPlan.ONE_GPU, "on");
        }
        Parts parts = projects.stream().map(Project::parts).reduce(Parts.NONE, Parts::or);
        for (Map.Entry<String, Range> range : Comparison.rangesOf(projects).entrySet()) {
            plan = plan.withRange(range.getKey(), range.getValue());
        }
        for (String pair : ranges) {
            ReviewPlan before = plan;
            plan = BadInputException.at(
                    "--range",
                    () -> Estimates.of(projects.get(0).withParts(parts))
                            .withRange(
                                    before,
                                    Words.pair(pair).getKey(),
                                    Words.pair(pair).getValue()));
        }
        for (String pair : words) {
            ReviewPlan before = plan;
            plan = BadInputException.at(
                    "--review",
                    () -> before.with(
                            Words.pair(pair).getKey(), Words.pair(pair).getValue()));
        }
        return plan.withSections(sectionsAskedFor().orElse(usual.apply(plan.sections())));
    }

    Review review(List<Project> projects, ReviewPlan plan, Monitor monitor) {
        List<Project> planned =
                projects.stream().map(project -> project.withReview(plan)).toList();
        Comparison comparison = Comparison.of(planned);
        List<Study<?>> named =
                studies.stream().<Study<?>>map(Registry::study).distinct().toList();
        return Review.of(comparison, named.isEmpty() ? Registry.STUDIES : named, plan.sections(), monitor)
                .withExhibitsOf(plan, monitor);
    }

    static Document documentOf(Review review, ReviewPlan plan) {
        return review.document(plan, LocalDate.now(ZoneId.systemDefault()), About.version());
    }

    /** The findings that the user should hear of without reading the review. */
    static List<Finding> urgentFindings(Review review) {
        return review.findings().stream()
                .filter(finding ->
                        finding.isError() || finding.code().matches("(trace|file|demand|conditions|requirement)-.*"))
                .toList();
    }

    private Optional<Set<Section>> sectionsAskedFor() {
        if (sections.stream().anyMatch("all"::equalsIgnoreCase)) {
            return Optional.of(EnumSet.allOf(Section.class));
        }
        if (!sections.isEmpty()) {
            return Optional.of(sections.stream()
                    .map(name -> BadInputException.at("--sections", () -> Words.constant(Section.class, name)))
                    .collect(toSet()));
        }
        // Whoever names studies wants their results.
        return studies.isEmpty() ? Optional.empty() : Optional.of(EnumSet.complementOf(EnumSet.copyOf(Section.MAIN)));
    }
}
