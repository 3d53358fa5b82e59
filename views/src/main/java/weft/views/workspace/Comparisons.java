package weft.views.workspace;

import java.time.Duration;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyDoubleProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.beans.property.ReadOnlyStringProperty;
import javafx.beans.property.ReadOnlyStringWrapper;
import javafx.beans.property.SimpleObjectProperty;
import weft.decision.compare.Comparison;
import weft.decision.compare.Evaluators;
import weft.decision.compare.Recommendation;
import weft.project.Project;
import weft.project.Registry;
import weft.project.ReviewPlan;
import weft.studies.Monitor;
import weft.studies.Result;
import weft.studies.Study;
import weft.views.report.Document;
import weft.views.report.PdfPage;
import weft.views.report.Review;

/** Keeps the comparison of the alternatives, and the review's pages, in step with the project while either is in sight. */
public final class Comparisons {
    /** What was studied of fabrics with more links than this in all is forgotten once the user goes back to drawing. */
    private static final int MOST_LINKS_KEPT = 300_000;

    private final Workspace workspace;
    private final Results results;
    private final BackgroundTask task;
    private final Duration pause;
    private final ObjectProperty<Optional<Study<?>>> study = new SimpleObjectProperty<>(Optional.empty());
    private final ReadOnlyObjectWrapper<Optional<Outcome>> outcome = new ReadOnlyObjectWrapper<>(Optional.empty());
    private final ReadOnlyStringWrapper refusal = new ReadOnlyStringWrapper("");

    /** Studies that were run for one request serve the next, as long as the designs are the same. */
    private volatile Optional<Map.Entry<Comparison, Recommendation>> latest = Optional.empty();

    /** They spare the designs that an edit has left alone from being run again. */
    private volatile Evaluators evaluators = new Evaluators();

    private Optional<Request> requested = Optional.empty();
    private String version = "";

    /**
     * {@code ofStudy} is the chosen study, run on all the designs. The {@code document} and its {@code pages} are
     * empty unless the Report workspace is open.
     */
    public record Outcome(
            Recommendation recommendation,
            Optional<Result> ofStudy,
            Optional<Document> document,
            List<PdfPage> pages) {}

    private record Request(
            Comparison comparison,
            Optional<Study<?>> study,
            Optional<ReviewPlan> plan,
            OptionalDouble moment,
            String inHand) {}

    Comparisons(Workspace workspace, Results results, Workers workers, Duration pause) {
        this.workspace = workspace;
        this.results = results;
        this.task = new BackgroundTask(workers);
        this.pause = pause;
        Changes.onAny(this::update, workspace.projectProperty(), workspace.pinned(), workspace.perspective(), study);

        workspace.projectProperty().addListener((observable, before, after) -> {
            if (workspace.perspective().get().hasCanvas() && !before.holdsTheSameAs(after)) {
                if (latest.stream()
                                .flatMap(last -> last.getValue().designs().designs().stream())
                                .mapToInt(design ->
                                        design.expansion().fabric().links().size())
                                .sum()
                        > MOST_LINKS_KEPT) {
                    evaluators = new Evaluators();
                }
                latest = Optional.empty();
                outcome.set(Optional.empty());
            }
        });
        results.reruns().addListener((observable, before, after) -> {
            latest = Optional.empty();
            requested = Optional.empty();
            update();
        });
    }

    /** Sets the version of Weft that the review names. */
    public void signWith(String weftVersion) {
        version = weftVersion;
    }

    /** The study to set side by side, in place of the recommendation. */
    public ObjectProperty<Optional<Study<?>>> study() {
        return study;
    }

    public ReadOnlyObjectProperty<Optional<Outcome>> outcome() {
        return outcome.getReadOnlyProperty();
    }

    /** Why there is no outcome; empty if nothing was refused. */
    public ReadOnlyStringProperty refusal() {
        return refusal.getReadOnlyProperty();
    }

    /** From 0 to 1. The outcome is out of date while it is under 1. */
    public ReadOnlyDoubleProperty progress() {
        return task.progress();
    }

    private void update() {
        Perspective perspective = workspace.perspective().get();
        if (perspective.hasCanvas()) {
            task.stop();
            requested = Optional.empty();
            return;
        }
        Request request = new Request(
                Comparison.of(workspace.project(), workspace.pinnedFromThisProject()),
                study.get().filter(any -> perspective == Perspective.COMPARE),
                Optional.of(workspace.project().review()).filter(any -> perspective == Perspective.REPORT),
                workspace.replayMoment(),
                workspace.project().name());
        if (!requested.equals(Optional.of(request))) {
            requested = Optional.of(request);
            task.runAfter(
                    pause,
                    monitor -> answer(request, monitor),
                    made -> {
                        refusal.set("");
                        outcome.set(Optional.of(made));
                    },
                    reason -> {
                        outcome.set(Optional.empty());
                        refusal.set(reason);
                    });
        }
    }

    private Outcome answer(Request request, Monitor monitor) {
        Recommendation recommendation = latest.filter(last -> last.getKey().equals(request.comparison()))
                .map(Map.Entry::getValue)
                .orElseGet(() -> recommend(request, monitor.part(0, 0.7)));
        monitor.checkCancelled();
        latest = Optional.of(Map.entry(request.comparison(), recommendation));
        Monitor rest = monitor.part(0.7, 1);
        Optional<Document> document = request.plan()
                .map(plan -> Review.of(recommendation, Registry.STUDIES, plan.sections(), request.moment(), rest)
                        .withExhibitsOf(plan, rest)
                        .document(plan, LocalDate.now(ZoneId.systemDefault()), version));
        Optional<Result> ofStudy = request.study()
                .map(chosen ->
                        recommendation.designs().asking(List.of(chosen), rest).resultOf(chosen));
        List<PdfPage> pages = document.isEmpty() || monitor.isCancelled() ? List.of() : PdfPage.of(document.get());
        return new Outcome(recommendation, ofStudy, document, pages);
    }

    /** The design in hand shares its runs with the strip and the open study. */
    private Recommendation recommend(Request request, Monitor monitor) {
        Evaluators kept = evaluators;
        kept.keepOnly(
                request.comparison().projects().stream().map(Project::name).toList());
        kept.share(request.inHand(), results.evaluator());
        return Recommendation.of(request.comparison().withoutUnknownFailed(), kept, monitor);
    }
}
