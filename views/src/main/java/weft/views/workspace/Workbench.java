package weft.views.workspace;

import java.time.Duration;
import java.util.concurrent.Executor;
import weft.project.Project;
import weft.studies.Study;

/** One window's view models, wired together. */
public record Workbench(
        Workspace workspace,
        Results results,
        Pictures pictures,
        Selector selector,
        LinkAdvisor advisor,
        PartOffers offers,
        Suggestions suggestions,
        Probes probes,
        Differences differences,
        Documents documents,
        KeyFigures totals,
        Comparisons comparisons,
        BackgroundTask task,
        Sizing sizing,
        Workers workers)
        implements AutoCloseable {
    private static final Duration PAUSE = Duration.ofMillis(200);

    public static Workbench of(Project project, Study<?> study, Executor uiThread) {
        return of(project, study, uiThread, PAUSE);
    }

    /** A rough result is refined, and the design checked, once no change has come for a {@code pause}. */
    public static Workbench of(Project project, Study<?> study, Executor uiThread, Duration pause) {
        Workbench bench = wire(project, study, uiThread, pause);
        bench.results().start();
        return bench;
    }

    /** It draws the design, but studies nothing until {@link Results#start}. */
    public static Workbench unstarted(Project project, Study<?> study, Executor uiThread) {
        return wire(project, study, uiThread, PAUSE);
    }

    private static Workbench wire(Project project, Study<?> study, Executor uiThread, Duration pause) {
        Workspace workspace = new Workspace(project);
        workspace.open(study);
        Workers workers = new Workers(uiThread);
        Results results = new Results(workspace, workers, pause);
        Differences differences = new Differences(workspace, results, workers);
        Pictures pictures = new Pictures(workspace, results, differences, workers);
        return new Workbench(
                workspace,
                results,
                pictures,
                new Selector(workspace, () -> pictures.picture().get().layout()),
                new LinkAdvisor(workspace, results, workers),
                new PartOffers(workspace, results, workers),
                new Suggestions(workspace, results, workers),
                new Probes(workspace, results, workers),
                differences,
                new Documents(workspace, results, workers),
                new KeyFigures(workspace, results, workers, pause),
                new Comparisons(workspace, results, workers, pause),
                new BackgroundTask(workers),
                new Sizing(workspace, workers),
                workers);
    }

    public Editor editor() {
        return new Editor(workspace, selector);
    }

    public ReviewEditor reviewEditor() {
        return new ReviewEditor(workspace, results, pictures);
    }

    public Alternatives alternatives() {
        return new Alternatives(workspace, documents);
    }

    public DrawingEditor drawingEditor() {
        return new DrawingEditor(workspace, selector);
    }

    public ScaleOutEditor scaleOutEditor() {
        return new ScaleOutEditor(workspace, selector);
    }

    public FloorEditor floorEditor() {
        return new FloorEditor(workspace, selector);
    }

    public Rebuilder rebuilder() {
        return new Rebuilder(workspace, selector);
    }

    public void take(Suggestions.Step step) {
        switch (step) {
            case TURN_INTO_BLOCK -> rebuilder().turnIntoBlock();
            case ADD_SYNC_PLANE -> rebuilder().addSyncPlane();
            case TAKE_LENGTHS_FROM_THE_FLOOR -> floorEditor().takeLengthsFromTheFloor();
        }
    }

    public Linker linker() {
        return new Linker(workspace, selector);
    }

    public Copier copier() {
        return new Copier(workspace, selector);
    }

    /** Whether no background work is under way. Its last results may still be on their way to the UI thread. */
    public boolean isIdle() {
        return workers.areIdle();
    }

    @Override
    public void close() {
        workers.close();
    }
}
