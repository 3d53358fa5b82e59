package weft.app.window;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import javafx.application.Platform;
import javafx.event.ActionEvent;
import javafx.scene.Node;
import javafx.scene.control.TextArea;
import javafx.scene.control.TextField;
import javafx.scene.image.ImageView;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;
import weft.decision.compare.Yardstick;
import weft.project.Project;
import weft.project.Registry;
import weft.project.Section;
import weft.project.Workload;
import weft.samples.Sample;
import weft.testing.Projects;
import weft.views.workspace.Workbench;

class WorkspacesTest extends WindowFixture {
    @Override
    Workbench open(Sample sample) {
        Project servers = Projects.parse(
                        "cluster gpus=128 model=llama3-70b batch=256 replay.runs=2 job.runs=2 horizon=20d")
                .edit(alternative -> alternative.withName("Servers"));
        return Workbench.of(servers, Registry.study("summary"), Platform::runLater, Duration.ZERO);
    }

    @Test
    void inDesignTheCanvasHasMostOfASmallWindowAndPanesResizeFoldAndAreRemembered() throws IOException {
        interact(() -> {
            stage.setMinWidth(0);
            stage.setMinHeight(0);
            stage.setWidth(1366);
            stage.setHeight(768);
        });
        click("#workspace-design");
        assertThat(canvas.getWidth() * canvas.getHeight()).isGreaterThan(0.6 * 1366 * 768);

        double width = canvas.getWidth();
        drag(".right-side > .grip").dropBy(-100, 0);
        click("#fold-left");

        assertThat(canvas.getWidth()).isEqualTo(width - 100 + 156);
        assertThat(Files.readString(folder.resolve("window.json")))
                .containsPattern("right-width\" *: \"366")
                .containsPattern("left-open\" *: \"false");
    }

    @Test
    void lookingAtAnotherAlternativeIsNoEdit() {
        click("#alternatives");
        pick("Ring cluster");
        interact(() -> bench.documents().save(folder.resolve("both.weft.json")));

        click("#alternative-0");

        assertThat(project().name()).isEqualTo("Servers");
        assertThat(onUi(() -> bench.documents().unsaved().get())).isFalse();
        assertThat(onUi(() -> bench.workspace().undoLabel().get())).isEqualTo("Add Ring cluster");

        shortcut(KeyCode.Z);
        shortcut(KeyCode.Y);
        assertThat(project().name()).as("redo shows what it did").isEqualTo("Ring cluster");
    }

    @Test
    void theTotalsSayWhatTheLastEditDidAndTheFindingsAreCountedAlikeEverywhere() {
        interact(bench.totals()::start);
        settle();

        enter("gpus", "256");

        assertThat(List.of(text("#total-gpus"), text("#change-gpus"))).containsExactly("256", "+100%");
        assertThat(text("#total-cost-per-exaflop"))
                .isEqualTo(Projects.run("fleet", project())
                        .figure("cost.per-exaflop")
                        .orElseThrow()
                        .text());

        enter("rack-power", "10kW");
        String count = text("#total-findings");
        assertThat(List.of(text("#change-gpus"), text("#change-findings"))).containsExactly("", "+1");
        for (String study : List.of("Serving", "Replay")) {
            click(study);
            assertThat(text("#total-findings")).isEqualTo(count).isNotEqualTo("none");
        }
    }

    @Test
    void theTotalsAreThoseOfTheComparison() {
        interact(bench.totals()::start);
        click("#alternatives");
        pick("Ring cluster");
        click("#workspace-compare");
        String compared = onUi(
                () -> bench.comparisons().outcome().get().orElseThrow().recommendation().designs().designs().stream()
                        .filter(design -> design.name().equals("Ring cluster"))
                        .findFirst()
                        .orElseThrow()
                        .figure(Yardstick.of(Workload.FLEET).cost())
                        .orElseThrow()
                        .text());

        assertThat(text("#total-cost-per-exaflop")).isEqualTo(compared);
    }

    @Test
    void aStudyThatDoesNotApplyIsDimmedAndSaysWhatWouldMakeItApply() {
        click("Bypass");

        assertThat(lookup(".inapplicable").<Node>queryAll())
                .extracting(Node::getId)
                .containsExactly("study-bypass");
        assertThat(text("#problem")).contains("K-hop ring", "Add one");
    }

    @Test
    void aRangeMovesTheOddsAndTheAuthorsWordsAndPicturesReachTheReview() {
        click("#alternatives");
        pick("Ring cluster");
        click("#workspace-design");
        push(KeyCode.SHORTCUT, KeyCode.SHIFT, KeyCode.E);
        settle();
        click("#workspace-compare");
        Supplier<Double> odds = () -> onUi(() -> bench.comparisons()
                .outcome()
                .get()
                .orElseThrow()
                .recommendation()
                .certainty()
                .orElseThrow()
                .odds()
                .of("Servers"));
        double before = odds.get();
        interact(() -> {
            TextField range = lookup("#set-range-part-dgx-h100-price").query();
            range.setText("$100 to $60000");
            range.fireEvent(new ActionEvent());
        });
        settle();
        assertThat(odds.get()).isGreaterThan(before + 0.05);

        click("#workspace-report");
        interact(() -> lookup("#review-recommendation").<TextArea>query().setText("Wait for the quotes."));
        settle();
        chosenFiles.add(folder.resolve("review.html"));
        click("#report-html");
        assertThat(folder.resolve("review.html"))
                .content(UTF_8)
                .containsSubsequence("Wait for the quotes.", "The author's pictures", "Ring cluster: scale-");

        click("#remove-picture-0");
        assertThat(project().review().exhibits()).isEmpty();
    }

    @Test
    void aPinFromAnotherProjectIsNoneOfThisOnesDesigns() {
        interact(() -> {
            bench.alternatives().togglePin();
            bench.documents().start(Projects.parse("cluster gpus=64 horizon=20d job.runs=2"), Optional.empty());
        });
        click("#workspace-compare");

        assertThat(onUi(() -> bench.comparisons()
                        .outcome()
                        .get()
                        .orElseThrow()
                        .recommendation()
                        .designs()
                        .designs()))
                .hasSize(1);
        assertThat(onUi(() -> bench.workspace().pinned().get())).isPresent();
    }

    @Test
    void theWindowAndTheReviewRecommendTheSameAndThePlanIsKeptWithTheProject() throws IOException {
        click("#alternatives");
        pick("Ring cluster");
        click("#workspace-compare");
        enter("tariff", "0.2");
        String headline = text("#recommendation");

        shortcut(KeyCode.E);
        enter("title", "Hall 2");
        click("#section-optics");
        chosenFiles.add(folder.resolve("review.html"));
        click("#report-html");

        assertThat(headline).contains("Ring cluster");
        assertThat(folder.resolve("review.html"))
                .content(UTF_8)
                .contains(">Hall 2</h1>", headline, "$0.20 a kWh")
                .doesNotContain(">Optics</h2>");
        assertThat(project().review().sections()).hasSize(Section.MAIN.size() - 1);

        Project before = project();
        Path blocked = Files.writeString(folder.resolve("file"), "kept");
        chosenFiles.add(blocked.resolve("review.pdf"));
        click("#report-pdf");

        assertThat(blocked).hasContent("kept");
        assertThat(project()).isEqualTo(before);
        assertThat(notice()).contains("review.pdf");

        Node pages = lookup("#report-pages").query();
        Supplier<Long> images = () -> onUi(() -> pages.lookupAll(".image-view").stream()
                .filter(view -> ((ImageView) view).getImage() != null)
                .count());
        assertThat(images.get()).isBetween(1L, 2L);
        click("#workspace-design");
        assertThat(images.get()).isZero();
    }
}
