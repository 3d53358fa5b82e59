package weft.app.cli;

import static java.util.stream.Collectors.toSet;

import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import weft.app.about.About;
import weft.compare.BestSplit;
import weft.compare.Comparison;
import weft.project.Evaluator;
import weft.project.Project;
import weft.project.ReviewPlan;
import weft.project.Section;
import weft.registry.Registry;
import weft.study.SharedSettings;
import weft.study.Study;
import weft.text.BadInputException;
import weft.text.OutputFile;
import weft.text.Words;
import weft.views.report.ReportFormat;
import weft.views.report.Review;

@Command(
        name = "report",
        description = "Writes a design review of one or more projects and their alternatives, as HTML, PDF or XLSX.")
final class ReportCommand extends Subcommand {
    @Parameters(arity = "1..*", paramLabel = "PROJECT", description = "One or more *.weft.json files.")
    private List<Path> files = new ArrayList<>();

    @Mixin
    private ProjectOptions options = new ProjectOptions();

    @Option(
            names = "--sections",
            split = ",",
            paramLabel = "SECTION",
            description =
                    "Some of decision, built, cost, speed, faults, optics and risks, which are the default; of the appendix's overview, drawings, results, materials, findings, assumptions, limits and rerun; or all.")
    private List<String> sections = new ArrayList<>();

    @Option(names = "--studies", split = ",", paramLabel = "STUDY", description = "Only these, each in full.")
    private List<String> studies = new ArrayList<>();

    @Option(
            names = "--review",
            paramLabel = "KEY=VALUE",
            description = "The review's title, author, revision, date or notes; or best-split=off.")
    private List<String> words = new ArrayList<>();

    @Option(
            names = {"-o", "--output"},
            required = true,
            paramLabel = "FILE",
            description = "review.html, review.pdf or review.xlsx.")
    private Path output = Path.of("");

    @Override
    public Integer call() {
        ReportFormat format = ReportFormat.of(output);
        Evaluator evaluator = new Evaluator();
        List<Project> projects =
                files.stream().map(file -> options.load(file, evaluator)).toList();
        OutputFile target = options.output(output);
        ReviewPlan plan = planOf(projects, format);
        Review review = Review.of(
                Comparison.of(projects.stream()
                        .map(project -> project.withReview(plan))
                        .toList()),
                studies.isEmpty()
                        ? Registry.STUDIES
                        : studies.stream()
                                .<Study<?>>map(Registry::study)
                                .distinct()
                                .toList(),
                plan.sections(),
                new ProgressLines(err()));
        target.write(format.write(review.document(plan, LocalDate.now(ZoneId.systemDefault()), About.version())));
        warn(review.findings().stream()
                .filter(finding ->
                        finding.isError() || finding.code().matches("(trace|file|demand|conditions|requirement)-.*"))
                .toList());
        return SUCCESS;
    }

    /** That of the first project that has one, with the flags laid over it. */
    private ReviewPlan planOf(List<Project> projects, ReportFormat format) {
        ReviewPlan plan = projects.stream()
                .map(Project::review)
                .filter(own -> !own.equals(ReviewPlan.USUAL))
                .findFirst()
                .orElse(ReviewPlan.USUAL);
        // A size that is just what the design advises would not otherwise count as fixed.
        if ((options.sets(SharedSettings.TP) && !projects.stream().allMatch(BestSplit::isFixed))
                || !Comparison.seeksBestSplit(projects)) {
            plan = plan.with(ReviewPlan.BEST_SPLIT, "off");
        }
        for (String pair : words) {
            ReviewPlan before = plan;
            plan = BadInputException.at(
                    "--review",
                    () -> before.with(
                            Words.pair(pair).getKey(), Words.pair(pair).getValue()));
        }
        return plan.withSections(sectionsOf(plan, format));
    }

    private Set<Section> sectionsOf(ReviewPlan plan, ReportFormat format) {
        if (sections.stream().anyMatch("all"::equalsIgnoreCase)) {
            return EnumSet.allOf(Section.class);
        }
        if (!sections.isEmpty()) {
            return sections.stream()
                    .map(name -> BadInputException.at("--sections", () -> Words.constant(Section.class, name)))
                    .collect(toSet());
        }
        // Whoever names studies wants their results, and a workbook has no pages to save.
        if (!studies.isEmpty()) {
            return EnumSet.complementOf(EnumSet.copyOf(Section.MAIN));
        }
        return format == ReportFormat.XLSX && plan.sections().equals(Section.MAIN)
                ? EnumSet.allOf(Section.class)
                : plan.sections();
    }
}
