package weft.views.workspace;

import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.stream.Stream;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import weft.analysis.Route;
import weft.analysis.optics.LossBudget;
import weft.fabric.Fabric;
import weft.fabric.Network;
import weft.project.Project;
import weft.study.Table;
import weft.text.Words;
import weft.whatif.RouteBudget;
import weft.whatif.WhatIf;

/** Answers what is asked by hand: what the failures cost, and the path between two selected nodes. Worked out off the UI thread. */
public final class Probes implements AutoCloseable {
    private final Workspace workspace;
    private final Results results;
    private final Executor uiThread;
    private final Worker worker = new Worker("what-if");
    private final ReadOnlyObjectWrapper<Answers> answers = new ReadOnlyObjectWrapper<>(Answers.NONE);

    /** {@code route} is in the numbers of {@code fabric}. */
    public record Answers(Fabric fabric, Optional<Table> blastRadius, Optional<Table> path, Optional<Route> route) {
        static final Answers NONE = new Answers(Fabric.EMPTY, Optional.empty(), Optional.empty(), Optional.empty());
    }

    Probes(Workspace workspace, Results results, Executor uiThread) {
        this.workspace = workspace;
        this.results = results;
        this.uiThread = uiThread;
        Stream.of(workspace.projectProperty(), workspace.selection(), workspace.failed(), workspace.network())
                .forEach(input -> input.addListener((observable, before, after) -> update()));
    }

    public ReadOnlyObjectProperty<Answers> answers() {
        return answers.getReadOnlyProperty();
    }

    /** Fails elements and links or, if they are all down already, restores them. */
    public void toggle(Collection<String> ids) {
        Set<String> failed = new HashSet<>(workspace.failed().get());
        boolean fails = failed.addAll(ids);
        if (!fails) {
            ids.forEach(failed::remove);
        }
        workspace.setFailed(fails ? "Fail" : "Restore", failed);
    }

    public void restoreAll() {
        workspace.setFailed("Restore all", Set.of());
    }

    boolean isIdle() {
        return worker.isIdle();
    }

    @Override
    public void close() {
        worker.close();
    }

    private void update() {
        Project project = workspace.project();
        Set<String> failed = workspace.failed().get();
        Set<String> pair =
                workspace.selection().get().size() == 2 ? workspace.selection().get() : Set.of();
        Network network = workspace.network().get();
        worker.submit(ticket -> {
            Answers next = failed.isEmpty() && pair.isEmpty() ? Answers.NONE : answer(project, failed, pair, network);
            uiThread.execute(() -> answers.set(next));
        });
    }

    private Answers answer(Project project, Set<String> failed, Set<String> pair, Network network) {
        WhatIf whatIf = results.evaluator().whatIf(project, failed);
        Fabric fabric = whatIf.fabric();
        Optional<Table> blast = Optional.of(whatIf).filter(WhatIf::hasFailures).map(WhatIf::blastRadius);
        int[] nodes = pair.stream()
                .flatMapToInt(id -> fabric.findElement(id).stream())
                .filter(element -> fabric.element(element).isNode())
                .toArray();
        if (nodes.length < 2) {
            return new Answers(fabric, blast, Optional.empty(), Optional.empty());
        }
        Optional<Route> route = whatIf.route(network, nodes[0], nodes[1]);
        Table path = route.map(found ->
                        RouteBudget.of(fabric, found, project.settings().get(LossBudget.TEMPERATURE)))
                .orElseGet(() -> Table.ofPairs("route", "No " + Words.keyOf(network) + " path joins them", List.of()));
        return new Answers(fabric, blast, Optional.of(path), route);
    }
}
