package weft.views.workspace;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import weft.core.parameter.Settings;
import weft.core.text.Words;
import weft.core.units.Unit;
import weft.design.PartChooser;
import weft.engine.optics.Budget;
import weft.engine.optics.ErrorRates;
import weft.engine.optics.LatencyBudget;
import weft.engine.optics.LightPath;
import weft.engine.optics.LightPaths;
import weft.engine.optics.LossBudget;
import weft.engine.optics.PartValues;
import weft.engine.optics.PathCheck;
import weft.engine.optics.PathStage;
import weft.fabric.Fabric;
import weft.fabric.Finding;
import weft.fabric.parts.Parts;
import weft.project.Project;
import weft.studies.SharedSettings;
import weft.studies.Table;

/** What the selected links' parts come to, and which parts would do better. Worked out off the UI thread. */
public final class LinkAdvisor {
    private final Workspace workspace;
    private final Results results;
    private final Worker worker;
    private final ReadOnlyObjectWrapper<Optional<Advice>> advice = new ReadOnlyObjectWrapper<>(Optional.empty());

    /** The selection's worst light path with what that comes to, and what is wrong with any of its paths. */
    public record Advice(LightPath path, Table budget, List<Finding> findings) {}

    LinkAdvisor(Workspace workspace, Results results, Workers workers) {
        this.workspace = workspace;
        this.results = results;
        this.worker = workers.create("links");
        workspace.selection().subscribe(selection -> update());
        workspace.projectProperty().subscribe(project -> update());
    }

    public ReadOnlyObjectProperty<Optional<Advice>> advice() {
        return advice.getReadOnlyProperty();
    }

    /** Gives the selected links the best parts that close them, as one undoable step. */
    public void choose(PartChooser.Goal goal) {
        Project project = workspace.project();
        Set<String> selection = workspace.selection().get();
        worker.enqueue(() -> {
            Fabric fabric = results.evaluator().expand(project).fabric();
            PartChooser.Choices choices = PartChooser.choose(
                    fabric,
                    linksIn(fabric, selection).boxed().toList(),
                    project.availableParts(),
                    goal,
                    project.settings().get(SharedSettings.TEMPERATURE));
            Project chosen = project.editDesign(design -> design.edit(edits -> choices.applyTo(fabric, edits)));
            worker.post(() -> {
                if (!workspace.project().equals(project)) {
                    workspace.complain("The design changed while parts were being chosen, so nothing was applied.");
                    return;
                }
                workspace.edit("Choose parts", current -> chosen);
                report(choices, project.availableParts());
            });
        });
    }

    private void report(PartChooser.Choices choices, Parts parts) {
        String chosen = choices.describe(parts);
        if (choices.unclosed().isEmpty()) {
            workspace.tell(
                    chosen.isEmpty() ? "Sync links carry their own optics, so there is nothing to choose." : chosen);
        } else {
            workspace.complain((chosen.isEmpty() ? "" : chosen + " ") + "No known part closes "
                    + Words.count(choices.unclosed().size(), "link") + ", such as "
                    + choices.unclosed().get(0)
                    + ", with the present rate, SerDes, length and losses. Those are unchanged.");
        }
    }

    private void update() {
        Project project = workspace.project();
        Set<String> selection = workspace.selection().get();
        worker.submit(ticket -> {
            Optional<Advice> next = selection.isEmpty()
                    ? Optional.empty()
                    : advise(results.evaluator().expand(project).fabric(), selection, project.settings());
            worker.post(() -> advice.set(next));
        });
    }

    private static Optional<Advice> advise(Fabric fabric, Set<String> selection, Settings settings) {
        double temperature = settings.get(SharedSettings.TEMPERATURE);
        Set<LightPath> paths = LightPaths.of(fabric, linksIn(fabric, selection)).keySet();
        List<Finding> findings = paths.stream()
                .flatMap(path -> PathCheck.of(path, temperature).stream())
                .distinct()
                .sorted(Comparator.comparing(Finding::severity))
                .toList();
        return paths.stream()
                .min(Comparator.comparingDouble(path -> path.isOptical()
                        ? LossBudget.of(path, temperature, new PartValues()).total()
                        : Double.NaN))
                .map(worst -> new Advice(worst, budget(worst, temperature, paths.size() > 1), findings));
    }

    private static Table budget(LightPath path, double temperature, boolean oneOfSeveral) {
        List<Map.Entry<String, Table.Cell>> rows = new ArrayList<>();
        BiConsumer<String, Table.Cell> row = (label, value) -> rows.add(Map.entry(label, value));
        List<PathStage> stages = PathStage.along(path);
        if (path.isOptical()) {
            Budget loss = LossBudget.of(path, temperature, new PartValues());
            double ofParts = stages.stream().mapToDouble(PathStage::loss).sum();
            row.accept(
                    loss.steps().get(0).label(), Table.cell(loss.steps().get(0).amount(), Unit.DECIBELS));
            row.accept("Lost in the parts", Table.cell(ofParts, Unit.DECIBELS));
            double penalties = loss.steps().get(0).amount() - ofParts - loss.total();
            if (penalties > 1e-9) {
                row.accept("Crosstalk, noise and heat", Table.cell(penalties, Unit.DECIBELS));
            }
            row.accept("Margin", Table.cell(loss.total(), Unit.DECIBELS));
            row.accept("Pre-FEC BER, estimated", Table.cell(ErrorRates.preFecBer(loss.total()), Unit.NUMBER));
        }
        row.accept(
                "Latency", Table.cell(LatencyBudget.of(path, new PartValues()).total(), Unit.SECONDS));
        row.accept(
                "Price",
                Table.cell(stages.stream().mapToDouble(PathStage::dollars).sum(), Unit.DOLLARS));
        row.accept(
                "Power",
                Table.cell(stages.stream().mapToDouble(PathStage::watts).sum(), Unit.WATTS));
        return Table.ofPairs("link-budget", oneOfSeveral ? "One connection, at worst" : "One connection", rows);
    }

    private static IntStream linksIn(Fabric fabric, Set<String> ids) {
        return ids.stream().flatMapToInt(id -> fabric.findLink(id).stream());
    }
}
