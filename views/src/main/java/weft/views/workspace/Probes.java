package weft.views.workspace;

import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.beans.value.ObservableValue;
import weft.core.text.BadInputException;
import weft.core.text.Words;
import weft.fabric.Element;
import weft.fabric.Fabric;
import weft.fabric.Finding;
import weft.fabric.Network;
import weft.fabric.TargetNames;
import weft.fabric.Targets;
import weft.project.Project;
import weft.studies.SharedSettings;
import weft.studies.Table;
import weft.studies.whatif.GpuPaths;
import weft.studies.whatif.RouteBudget;
import weft.studies.whatif.WhatIf;

/** Answers what is asked by hand: what the failures cost, and the paths between two selected nodes' GPUs. Worked out off the UI thread. */
public final class Probes {
    private final Workspace workspace;
    private final Results results;
    private final Worker worker;
    private final ReadOnlyObjectWrapper<Answers> answers = new ReadOnlyObjectWrapper<>(Answers.NONE);

    private final Map<String, Integer> gpuOfNode = new HashMap<>();

    /**
     * {@code ends} and {@code paths} use the numbering of {@code fabric}. {@code unknown} lists the names that are set
     * as failed but are not in that fabric.
     */
    public record Answers(
            Fabric fabric,
            Optional<Table> blastRadius,
            List<Finding> ringCuts,
            List<String> unknown,
            List<GpuPaths.End> ends,
            Optional<Table> budget,
            Optional<GpuPaths> paths) {
        static final Answers NONE = new Answers(
                Fabric.EMPTY, Optional.empty(), List.of(), List.of(), List.of(), Optional.empty(), Optional.empty());
    }

    Probes(Workspace workspace, Results results, Workers workers) {
        this.workspace = workspace;
        this.results = results;
        this.worker = workers.create("what-if");
        Changes.onAny(this::update, workspace.projectProperty(), workspace.selection(), workspace.network());
        update();
    }

    public ReadOnlyObjectProperty<Answers> answers() {
        return answers.getReadOnlyProperty();
    }

    /** Says which of a node's GPUs its paths start or end at. Until then it is the first. */
    public void chooseGpu(String nodeId, int gpu) {
        gpuOfNode.put(nodeId, gpu);
        update();
    }

    /** Fails elements and links or, if they are all down already, restores them. */
    public void toggle(Collection<String> ids) {
        Fabric fabric = results.evaluator().expand(workspace.project()).fabric();
        TargetNames targets = new TargetNames(fabric);
        // What was typed by name goes by its id from here on, which is how a click finds it.
        Set<String> failed = SharedSettings.failedNames(workspace.project().settings()).stream()
                .map(name -> targets.find(name).stream()
                        .mapToObj(target -> Targets.idOf(fabric, target))
                        .findFirst()
                        .orElse(name))
                .collect(Collectors.toCollection(LinkedHashSet::new));
        List<String> chosen =
                ids.stream().filter(id -> Targets.find(fabric, id).isPresent()).toList();
        if (chosen.isEmpty()) {
            return;
        }
        boolean fails = failed.addAll(chosen);
        if (!fails) {
            chosen.forEach(failed::remove);
        }
        workspace.attempt(() -> setFailed(fails ? "Fail" : "Restore", failed));
    }

    public void restoreAll() {
        setFailed("Restore all", List.of());
    }

    /** Drops what is set as failed but is no longer in the design. */
    public void forgetUnknown() {
        workspace.edit("Forget missing failures", results.evaluator()::withoutUnknownFailed);
    }

    public ObservableValue<Boolean> isNothingFailed() {
        return workspace
                .projectProperty()
                .map(project -> SharedSettings.failedNames(project.settings()).isEmpty());
    }

    private void setFailed(String label, Collection<String> ids) {
        workspace.editAlternative(
                label,
                alternative -> alternative.changingSettings(settings -> SharedSettings.withFailed(settings, ids)));
    }

    private void update() {
        Project project = workspace.project();

        Set<String> pair =
                workspace.selection().get().size() == 2 ? workspace.selection().get() : Set.of();
        Network network = workspace.network().get();
        Map<String, Integer> gpus = Map.copyOf(gpuOfNode);
        worker.submit(ticket -> {
            Answers next = SharedSettings.failedNames(project.settings()).isEmpty() && pair.isEmpty()
                    ? Answers.NONE
                    : answer(project, pair, gpus, network);
            worker.post(() -> answers.set(next));
        });
    }

    private Answers answer(Project project, Set<String> pair, Map<String, Integer> gpus, Network network) {
        WhatIf whatIf = results.evaluator().whatIf(project);
        Fabric fabric = whatIf.fabric();
        Optional<Table> blast = Optional.of(whatIf).filter(WhatIf::hasFailures).map(WhatIf::blastRadius);
        List<String> unknown = SharedSettings.unknownFailed(fabric, project.settings());
        List<GpuPaths.End> ends = pair.stream()
                .flatMapToInt(id -> fabric.findElement(id).stream())
                .filter(element -> fabric.element(element).isNode())
                .mapToObj(index -> {
                    Element node = fabric.element(index);
                    return new GpuPaths.End(index, Math.min(node.gpus() - 1, gpus.getOrDefault(node.id(), 0)));
                })
                .toList();
        if (ends.size() < 2) {
            return new Answers(
                    fabric, blast, whatIf.ringCuts(), unknown, List.of(), Optional.empty(), Optional.empty());
        }
        Optional<GpuPaths> paths = Optional.empty();
        String whyNone = "No " + Words.keyOf(network) + " path joins them";
        try {
            paths = whatIf.paths(network, ends.get(0), ends.get(1));
        } catch (BadInputException misfit) {
            whyNone = String.valueOf(misfit.getMessage());
        }
        Table budget = paths.map(found ->
                        RouteBudget.of(fabric, found.route(), project.settings().get(SharedSettings.TEMPERATURE)))
                .orElse(Table.ofPairs("route", whyNone, List.of()));
        return new Answers(fabric, blast, whatIf.ringCuts(), unknown, ends, Optional.of(budget), paths);
    }
}
