package weft.app.cli;

import static java.util.stream.Collectors.toSet;

import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import weft.core.text.BadInputException;
import weft.decision.compare.Recommendation;
import weft.decision.compare.RecommendationJson;
import weft.project.Project;
import weft.project.ReviewPlan;
import weft.project.Section;
import weft.views.report.Review;
import weft.views.report.TextReport;

@Command(
        name = "compare",
        description =
                "Ranks the designs of one or more projects by the cost of their work, and prints a review's first page as text.")
final class CompareCommand extends Subcommand {
    @Mixin
    private ReviewOptions options = new ReviewOptions();

    @Option(names = "--json", description = "Prints the winner and each design's figures as JSON, best first.")
    private boolean json;

    @Override
    public Integer call() {
        List<Project> projects = options.load();
        ReviewPlan asked = options.planOf(projects, saved -> Set.of()).withExhibits(List.of());
        ReviewPlan plan = asked.withSections(Stream.concat(Stream.of(Section.DECISION), asked.sections().stream())
                .collect(toSet()));
        Review review = options.review(projects, plan, progress());
        Recommendation decision = review.decision()
                .orElseThrow(() -> new BadInputException("--studies: the ranking needs the value study, so add it"));
        warn(ReviewOptions.urgentFindings(review));
        if (json) {
            out().print(RecommendationJson.of(decision));
        } else {
            TextReport.print(ReviewOptions.documentOf(review, plan), out());
        }
        return SUCCESS;
    }
}
