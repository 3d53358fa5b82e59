package weft.views.workspace;

import java.time.Duration;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import javafx.beans.property.ReadOnlyDoubleProperty;
import javafx.beans.property.ReadOnlyDoubleWrapper;
import javafx.beans.property.ReadOnlyIntegerProperty;
import javafx.beans.property.ReadOnlyIntegerWrapper;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import weft.core.parameter.Settings;
import weft.decision.diff.Diff;
import weft.design.Expansion;
import weft.fabric.Fabric;
import weft.fabric.Network;
import weft.project.Drawing;
import weft.project.LastValueCache;
import weft.project.Project;
import weft.studies.Overlay;
import weft.studies.Result;
import weft.studies.SharedSettings;
import weft.studies.whatif.WhatIf;
import weft.views.layout.Layout;
import weft.views.paint.Picture;
import weft.views.plan.CanvasView;
import weft.views.plan.Plan;

/** Keeps the canvas's picture in step with the project, the result and the time cursor, off the UI thread. */
public final class Pictures {
    /** A new fabric waits this long for its colours, so that an edit does not flash the drawing plain. */
    private static final Duration FOR_COLOURS = Duration.ofMillis(150);

    private final Workspace workspace;
    private final Results results;
    private final Differences differences;
    private final Worker worker;
    private final LastValueCache<Arrangement, Layout> layouts = new LastValueCache<>();
    private final LastValueCache<Planned, Optional<Plan>> plans = new LastValueCache<>();
    private final LastValueCache<Moment, Overlay> overlays = new LastValueCache<>();
    private final LastValueCache<Focus, Overlay> focused = new LastValueCache<>();
    private final LastValueCache<Marked, Overlay> marks = new LastValueCache<>();
    private final LastValueCache<Coloured, Picture> pictures = new LastValueCache<>();
    private final ReadOnlyObjectWrapper<Picture> picture = new ReadOnlyObjectWrapper<>(Picture.EMPTY);
    private final ReadOnlyIntegerWrapper freshStarts = new ReadOnlyIntegerWrapper(-1);
    private final ReadOnlyDoubleWrapper time = new ReadOnlyDoubleWrapper();

    private record Arrangement(Expansion expansion, Drawing drawing, Network network) {}

    private record Planned(Layout layout, CanvasView view, Settings settings) {}

    private record Coloured(Layout layout, Overlay overlay, Optional<Planned> planned) {}

    private record Marked(WhatIf whatIf, Optional<Overlay> colours) {
        Overlay overlay() {
            return whatIf.markedOn(colours.orElseGet(whatIf::states));
        }
    }

    private record Focus(Overlay overlay, int element) {}

    private record Moment(Result.Colouring colouring, double time, Network network) {}

    Pictures(Workspace workspace, Results results, Differences differences, Workers workers) {
        this.workspace = workspace;
        this.results = results;
        this.differences = differences;
        this.worker = workers.create("picture");
        Changes.onAny(
                this::update,
                workspace.projectProperty(),
                workspace.network(),
                workspace.view(),
                workspace.cursor(),
                workspace.colouring(),
                workspace.selection(),
                workspace.study(),
                workspace.freshStarts(),
                differences.diff(),
                results.outcome());
        update();
    }

    public ReadOnlyObjectProperty<Picture> picture() {
        return picture.getReadOnlyProperty();
    }

    /** The fabric that is on the canvas, which is what the user's clicks refer to. */
    public Fabric fabric() {
        return picture.get().fabric();
    }

    /** Changes once the picture of a new fabric has arrived; see {@link Workspace#startAfresh}. */
    public ReadOnlyIntegerProperty freshStarts() {
        return freshStarts.getReadOnlyProperty();
    }

    /** Where the time cursor is, in seconds. */
    public ReadOnlyDoubleProperty time() {
        return time.getReadOnlyProperty();
    }

    private void update() {
        Project project = workspace.project();
        Network network = workspace.network().get();

        CanvasView view = workspace.view().get();
        int starts = workspace.freshStarts().get();
        // The last study's colours, and with them its legend, must not outstay it.
        Optional<StudyOutcome> outcome = results.outcomeOfOpenStudy();
        outcome.flatMap(StudyOutcome::timeline)
                .ifPresent(timeline -> time.set(
                        Math.min(timeline.duration(), workspace.cursor().get().orElseGet(timeline::peakTime))));
        Optional<Moment> moment = outcome.flatMap(
                        shown -> shown.colouringCalled(workspace.colouring().get()))
                .map(colouring -> new Moment(colouring, time.get(), network));
        Optional<Diff> diff = differences.diff().get();
        Set<String> selected = workspace.selection().get();
        worker.submit(ticket -> {
            Expansion expansion = results.evaluator().expand(project);
            Layout layout = layouts.get(
                    new Arrangement(expansion, project.alternative().drawing(), network),
                    key -> Layout.of(expansion, key.drawing(), network));
            boolean coloured = outcome.isPresent() && outcome.get().fabric().equals(expansion.fabric());
            Optional<WhatIf> failed =
                    SharedSettings.failedNames(project.settings()).isEmpty()
                            ? Optional.empty()
                            : Optional.of(results.evaluator().whatIf(project)).filter(WhatIf::hasFailures);
            Optional<Overlay> compared = diff.filter(found -> found.fabric().equals(expansion.fabric()))
                    .map(Diff::overlay);
            if (coloured || compared.isPresent() || ticket.outlasts(FOR_COLOURS)) {
                Optional<Overlay> colours = compared.or(() -> moment.filter(given -> coloured)
                        .map(given -> overlays.get(
                                given,
                                key -> key.colouring().at().apply(key.time()).on(key.network())))
                        .map(whole -> focus(whole, expansion.fabric(), selected)));
                Overlay overlay = failed.map(whatIf -> marks.get(new Marked(whatIf, colours), Marked::overlay))
                        .or(() -> colours)
                        .orElse(Overlay.NONE);
                Optional<Planned> planned = Optional.of(new Planned(layout, view, project.settings()))
                        .filter(any -> view != CanvasView.WIRING);
                Optional<Plan> plan =
                        planned.flatMap(wanted -> plans.get(wanted, key -> view.planOf(layout, key.settings())));
                Picture next =
                        pictures.get(new Coloured(layout, overlay, planned), key -> new Picture(layout, overlay, plan));
                worker.post(() -> {
                    picture.set(next);
                    freshStarts.set(starts);
                });
            }
        });
    }

    private Overlay focus(Overlay whole, Fabric fabric, Set<String> selected) {
        OptionalInt element =
                selected.size() == 1 ? fabric.findElement(selected.iterator().next()) : OptionalInt.empty();
        return element.isEmpty()
                ? whole
                : focused.get(new Focus(whole, element.getAsInt()), key -> whole.focusedOn(key.element()));
    }
}
