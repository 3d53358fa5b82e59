package weft.views.report;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.LocalDate;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import weft.decision.compare.Comparison;
import weft.fabric.Network;
import weft.io.project.ProjectFile;
import weft.project.Drawing;
import weft.project.Evaluator;
import weft.project.Exhibit;
import weft.project.Project;
import weft.project.Range;
import weft.project.Registry;
import weft.project.ReviewPlan;
import weft.project.Section;
import weft.studies.Monitor;
import weft.testing.Projects;
import weft.views.export.DrawingFormat;
import weft.views.layout.Layout;

class AuthorsReviewTest {
    private static final Project PROJECT = Projects.set(
                    Projects.parse("cluster gpus=64"), "workload=one-job", "horizon=30d", "job.runs=2", "replay.runs=2")
            .edit(alternative -> alternative.withName("Pod"));
    private static final Exhibit PLOT =
            new Exhibit.OfPlot("By size", "Note the knee.", "Pod", "training", "mfu-by-size");
    private static final Exhibit CANVAS = new Exhibit.OfCanvas(
            "Racks",
            "",
            "Pod",
            "racks",
            Network.SCALE_OUT,
            Optional.of(new Exhibit.Colours("replay", "GPU state", 3600)),
            Optional.of(new Exhibit.Area(0, 0, 400, 300)));
    private static final Exhibit SNAPSHOT = new Exhibit.Snapshot(
            "A sweep",
            "",
            "2027-01-01",
            Base64.getEncoder().encodeToString(DrawingFormat.PNG.write(40, 20, graphics -> {})));
    private static final ReviewPlan PLAN = ReviewPlan.USUAL
            .with("recommendation", "Buy <b>two</b>.")
            .with("comment.cost", "Prices are last year's.")
            .withExhibits(List.of(PLOT, CANVAS, SNAPSHOT))
            .withRange("part:h100.price", new Range(25_000, 24_000, 26_000));

    @Test
    void theAuthorsWordsLeadThePageAndFollowTheirHeadingsAndTheirPicturesAreDrawn() {
        Document document = documentOf(PROJECT.withReview(PLAN));
        String html = HtmlReport.of(document);

        assertThat(html)
                .containsSubsequence(
                        "The author recommends",
                        "Buy &lt;b&gt;two&lt;/b&gt;.",
                        "Weft's ranking.",
                        "The author's pictures",
                        "Pod: estimated best MFU against cluster size",
                        "Note the knee.",
                        "Pod: racks",
                        "A sweep",
                        "As it was on 2027-01-01.",
                        "Cost and power",
                        "Prices are last year's.")
                .doesNotContain("cannot be drawn");
        assertThat(PdfPage.of(document)).isNotEmpty();
    }

    @Test
    void allOfItIsSavedWithTheProject(@TempDir Path folder) {
        Path file = folder.resolve("pod.weft.json");
        ProjectFile.write(PROJECT.withReview(PLAN), file);

        assertThat(ProjectFile.read(file).review()).isEqualTo(PLAN);
    }

    @Test
    void aPictureFollowsItsDesignToANewNameAndSaysWhenItIsGone() {
        Project renamed = PROJECT.withReview(ReviewPlan.USUAL
                        .adding(PLOT)
                        .adding(new Exhibit.OfPlot("Lost", "", "Other", "training", "mfu-by-tp"))
                        .adding(new Exhibit.Snapshot("Torn", "", "", "AAAA"))
                        .withSections(Set.of(Section.DECISION)))
                .edit(alternative -> alternative.withName("Hall"));

        assertThat(HtmlReport.of(documentOf(renamed)))
                .contains(
                        "Hall: estimated best MFU",
                        "'Lost' cannot be drawn",
                        "'Torn' cannot be drawn, since its picture is damaged");
    }

    @Test
    void aLargeFabricIsShownByOneUnitWithItsCount() {
        Layout layout = Layout.of(
                new Evaluator().expand(Projects.parse("cluster gpus=1152")), Drawing.AUTOMATIC, Network.SCALE_OUT);

        assertThat(RepeatedUnit.of(layout, any -> true).orElseThrow().describe())
                .isEqualTo("4 like this, of 256 GPUs each, and 128 GPUs more, joined by 32 spines");
    }

    private static Document documentOf(Project project) {
        ReviewPlan plan = project.review();
        return Review.of(Comparison.of(List.of(project)), Registry.STUDIES, plan.sections(), Monitor.NONE)
                .withExhibitsOf(plan, Monitor.NONE)
                .document(plan, LocalDate.of(2027, 1, 1), "test");
    }
}
