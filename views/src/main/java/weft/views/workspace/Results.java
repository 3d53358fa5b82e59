package weft.views.workspace;

import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.beans.binding.Bindings;
import javafx.beans.property.ReadOnlyBooleanProperty;
import javafx.beans.property.ReadOnlyBooleanWrapper;
import javafx.beans.property.ReadOnlyDoubleProperty;
import javafx.beans.property.ReadOnlyDoubleWrapper;
import javafx.beans.property.ReadOnlyIntegerProperty;
import javafx.beans.property.ReadOnlyIntegerWrapper;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;
import weft.core.text.BadInputException;
import weft.decision.compare.SharedScenario;
import weft.fabric.Fabric;
import weft.fabric.Finding;
import weft.project.Answer;
import weft.project.Drawing;
import weft.project.Evaluator;
import weft.project.Project;
import weft.project.Registry;
import weft.project.RequirementCheck;
import weft.project.ReviewPlan;
import weft.studies.Figure;
import weft.studies.Monitor;
import weft.studies.Result;
import weft.studies.Study;
import weft.views.chart.Baseline;

/**
 * Keeps the open study's result, and the findings, in step with the project. All the work is done off the UI thread;
 * what it publishes changes only on it.
 */
public final class Results {
    /**
     * A run that is overtaken may still deliver its first result if it is this young. Otherwise a slider that moves
     * faster than results come would show none until it stopped.
     */
    private static final Duration GRACE = Duration.ofMillis(200);

    /** Rough results closer together than this only keep the UI thread from drawing the next real one. */
    private static final Duration BETWEEN_PREVIEWS = Duration.ofMillis(700);

    private final Workspace workspace;
    private final Duration pause;
    private final Evaluator evaluator = new Evaluator();
    private final Worker studies;
    private final Worker checks;
    private final ReadOnlyObjectWrapper<Optional<StudyOutcome>> outcome = new ReadOnlyObjectWrapper<>(Optional.empty());
    private final ReadOnlyObjectWrapper<List<Finding>> designFindings = new ReadOnlyObjectWrapper<>(List.of());
    private final ReadOnlyBooleanWrapper outdated = new ReadOnlyBooleanWrapper(true);
    private final ReadOnlyIntegerWrapper reruns = new ReadOnlyIntegerWrapper();
    private final ReadOnlyDoubleWrapper progress = new ReadOnlyDoubleWrapper();
    private final ReadOnlyObjectWrapper<List<RequirementCheck>> verdicts = new ReadOnlyObjectWrapper<>(List.of());
    private final ReadOnlyBooleanWrapper areVerdictsOutdated = new ReadOnlyBooleanWrapper();

    private final ObservableValue<List<Finding>> findings = Bindings.createObjectBinding(
            () -> Stream.concat(
                            designFindings.get().stream(),
                            verdicts.get().stream()
                                    .flatMap(verdict -> verdict.finding(Finding.Severity.WARNING).stream()))
                    .toList(),
            designFindings,
            verdicts);
    private volatile Evaluator pinnedEvaluator = new Evaluator();
    private volatile @Nullable Request requested;
    private @Nullable Project checked;

    private record Request(Study<?> study, Project project, Optional<Project> pinned) {}

    /** Refining and checking wait for a {@code pause} in a drag, which leaves the cores free to draw the first result. */
    Results(Workspace workspace, Workers workers, Duration pause) {
        this.pause = pause;
        this.workspace = workspace;
        this.studies = workers.create("study");
        this.checks = workers.create("check");
    }

    /** Nothing is worked out before this. */
    public void start() {
        workspace.projectProperty().subscribe(project -> update());
        workspace.study().subscribe(study -> update());
        workspace.pinned().subscribe(pinned -> {
            // What was remembered of the last pinned design is of no more use.
            pinnedEvaluator = new Evaluator();
            update();
        });
    }

    public Evaluator evaluator() {
        return evaluator;
    }

    public ReadOnlyObjectProperty<Optional<StudyOutcome>> outcome() {
        return outcome.getReadOnlyProperty();
    }

    /** Empty while the last outcome is still that of another study. */
    Optional<StudyOutcome> outcomeOfOpenStudy() {
        return outcome.get()
                .filter(last -> last.study().equals(workspace.study().get()));
    }

    public List<Figure> figuresOfOpenStudy() {
        return outcomeOfOpenStudy()
                .flatMap(StudyOutcome::result)
                .map(Result::figures)
                .orElse(List.of());
    }

    /** What the design rules find, and the requirements that are missed. A study's own findings are in its result. */
    public ObservableValue<List<Finding>> findings() {
        return findings;
    }

    public ReadOnlyObjectProperty<List<RequirementCheck>> verdicts() {
        return verdicts.getReadOnlyProperty();
    }

    public ReadOnlyBooleanProperty areVerdictsOutdated() {
        return areVerdictsOutdated.getReadOnlyProperty();
    }

    /** Whether the outcome is of an earlier project, study or baseline than the present one. */
    public ReadOnlyBooleanProperty outdated() {
        return outdated.getReadOnlyProperty();
    }

    /** From 0 to 1, and 1 only once the outcome is final. */
    public ReadOnlyDoubleProperty progress() {
        return progress.getReadOnlyProperty();
    }

    /** Runs the study again though the project is the same, as it must when a file that it reads may have changed. */
    public void rerun() {
        requested = null;
        checked = null;
        update();
        reruns.set(reruns.get() + 1);
    }

    ReadOnlyIntegerProperty reruns() {
        return reruns.getReadOnlyProperty();
    }

    /**
     * The project without its drawing, its review and its other alternatives. No result depends on those, so changing
     * them reruns nothing.
     */
    static Project studied(Project project) {
        return project.withOnly(project.alternative().withDrawing(drawing -> Drawing.AUTOMATIC))
                .withReview(ReviewPlan.USUAL);
    }

    boolean isIdle() {
        return studies.isIdle() && checks.isIdle();
    }

    private void update() {
        Project undrawn = studied(workspace.project());
        Request request =
                new Request(workspace.study().get(), undrawn, workspace.pinned().get());
        if (request.equals(requested)) {
            return;
        }
        requested = request;
        outdated.set(true);
        progress.set(0);
        studies.submit(ticket -> new Run(request, ticket).execute());
        if (!undrawn.equals(checked)) {
            checked = undrawn;
            check(undrawn);
        }
    }

    private void check(Project undrawn) {
        areVerdictsOutdated.set(true);
        checks.submit(ticket -> {
            if (ticket.outlasts(pause)) {
                List<Finding> found = evaluator.check(undrawn, Registry.RULES);
                Fabric fabric = evaluator.expand(undrawn).fabric();
                Map<Study<?>, String> reasons = new HashMap<>();
                Registry.STUDIES.forEach(study -> study.whyNot(fabric).ifPresent(reason -> reasons.put(study, reason)));
                checks.post(() -> {
                    designFindings.set(found);
                    workspace.obstacles().set(reasons);
                });
                judge(evaluator.withoutUnknownFailed(undrawn), ticket);
            }
        });
    }

    private void judge(Project project, Worker.Ticket ticket) {
        try {
            List<RequirementCheck> found = verdictsOn(project, Monitor.cancelledWhen(ticket::isSuperseded));
            checks.post(() -> {
                verdicts.set(found);
                areVerdictsOutdated.set(ticket.isSuperseded());
            });
        } catch (CancellationException overtaken) {
            // The check that overtook it is next in line.
        }
    }

    private List<RequirementCheck> verdictsOn(Project project, Monitor monitor) {
        try {
            return RequirementCheck.all(project, Registry.STUDIES, evaluator, monitor);
        } catch (BadInputException refusal) {
            Answer none = new Answer(Optional.empty(), String.valueOf(refusal.getMessage()));
            return project.requirements().stream()
                    .map(requirement -> RequirementCheck.of(requirement, none))
                    .toList();
        }
    }

    private final class Run implements Monitor {
        private final Request request;
        private final Worker.Ticket ticket;
        private final long started = System.nanoTime();
        private final AtomicInteger percent = new AtomicInteger();
        private Optional<Baseline> baseline = Optional.empty();
        private volatile long lastShown;

        Run(Request request, Worker.Ticket ticket) {
            this.request = request;
            this.ticket = ticket;
        }

        void execute() {
            try {
                baseline = request.pinned()
                        .map(SharedScenario.of(request.project())::imposedOn)
                        .flatMap(this::baseline);
                Result result = evaluator.run(request.study(), evaluator.withoutUnknownFailed(request.project()), this);
                publish(Optional.of(result), "", true);
            } catch (BadInputException refusal) {
                publish(Optional.empty(), String.valueOf(refusal.getMessage()), true);
            } catch (CancellationException overtaken) {
                // The run that overtook it is next in line.
            } catch (RuntimeException | OutOfMemoryError failure) {
                publish(Optional.empty(), "The study failed: " + failure, true);
                throw failure;
            }
        }

        @Override
        public boolean isCancelled() {
            return ticket.isSuperseded() && (lastShown != 0 || System.nanoTime() - started > GRACE.toNanos());
        }

        @Override
        public void progress(double fraction) {
            // In steps of 5%, so that a thousand runs do not post a thousand events.
            int now = Math.min(95, 5 * (int) Math.floor(fraction * 20));
            if (percent.getAndAccumulate(now, Math::max) < now) {
                studies.postIfLatest(ticket, () -> progress.set(now / 100.0));
            }
        }

        @Override
        public void preview(Supplier<Result> rough) {
            if (lastShown == 0 || System.nanoTime() - lastShown > BETWEEN_PREVIEWS.toNanos()) {
                boolean isFirst = lastShown == 0;
                try {
                    publish(Optional.of(rough.get()), "", false);
                } catch (BadInputException onTooFewRuns) {
                    // If it holds for all the runs, they are about to say so.
                    return;
                }
                if (isFirst) {
                    ticket.outlasts(pause);
                }
            }
        }

        /** A baseline that the study does not apply to is left out. It is computed once, and remembered. */
        private Optional<Baseline> baseline(Project pinned) {
            try {
                Result result = pinnedEvaluator.run(
                        request.study(),
                        pinnedEvaluator.withoutUnknownFailed(pinned),
                        Monitor.cancelledWhen(this::isBaselineUnwanted));
                return Optional.of(new Baseline(pinned.name() + " (pinned)", result));
            } catch (BadInputException notApplicable) {
                return Optional.empty();
            }
        }

        private boolean isBaselineUnwanted() {
            Request now = requested;
            return now != null
                    && (!now.study().equals(request.study())
                            || now.pinned().isEmpty()
                            || !SharedScenario.of(now.project()).equals(SharedScenario.of(request.project())))
                    && ticket.isSuperseded();
        }

        private void publish(Optional<Result> result, String problem, boolean isFinal) {
            lastShown = System.nanoTime();
            Fabric fabric = evaluator.expand(request.project()).fabric();
            StudyOutcome next =
                    new StudyOutcome(request.study(), request.project(), fabric, result, problem, baseline, isFinal);
            studies.post(() -> {
                outcome.set(Optional.of(next));
                outdated.set(ticket.isSuperseded());
                if (isFinal && !ticket.isSuperseded()) {
                    progress.set(1);
                }
            });
        }
    }
}
