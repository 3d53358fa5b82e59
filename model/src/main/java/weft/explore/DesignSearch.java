package weft.explore;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import weft.analysis.BillOfMaterials;
import weft.analysis.Purchase;
import weft.compare.BestSplit;
import weft.compare.Comparison;
import weft.compare.StudiedDesign;
import weft.design.Design;
import weft.fabric.Fabric;
import weft.fabric.Finding;
import weft.parameter.Basis;
import weft.parameter.Domain;
import weft.parameter.Parameter;
import weft.parameter.Settings;
import weft.project.Alternative;
import weft.project.Answer;
import weft.project.Drawing;
import weft.project.Evaluator;
import weft.project.Project;
import weft.project.RequirementCheck;
import weft.registry.Registry;
import weft.studies.parallel.NetworkSettings;
import weft.studies.training.Training;
import weft.studies.training.TrainingStudy;
import weft.study.Figure;
import weft.study.FigureList;
import weft.study.Monitor;
import weft.study.Plot;
import weft.study.Result;
import weft.study.SharedSettings;
import weft.study.Table;
import weft.templates.LeafSpineSizing;
import weft.text.Words;
import weft.units.Unit;

/**
 * Finds the Pareto front of purchase price against delivered training, among whole clusters and the user's own design.
 * Designs are taken cheapest first, and one joins the front if it delivers more than the last by more than the runs'
 * noise. A candidate is not replayed if it could not do so even with no fault, so the front is the one that trying
 * all would give.
 */
public final class DesignSearch {
    public static final Parameter<Integer> GPUS = LeafSpineSizing.GPUS;
    public static final Parameter<Optional<Double>> BUDGET = Parameter.of(
            "budget",
            "Budget",
            "The most that GPUs and networks may cost. With auto there is no limit.",
            new Domain.Derived<>(Domain.Amount.of(Unit.DOLLARS, "0", "1e13")),
            "auto",
            Basis.choice("no limit"));

    private final Project base;
    private final String ownName;
    private final double budget;
    private final Monitor quiet;
    private final Evaluator evaluator = new Evaluator();
    private final List<Candidate> front = new ArrayList<>();
    private final Map<String, String> passedOver = new LinkedHashMap<>();
    private final Map<String, Design> designs = new LinkedHashMap<>();
    private final List<Double> jobShares;
    private int replayed;
    private int candidates;

    public record Candidate(Project project, double cost, Figure delivered, Result value) {}

    /** {@code base} gives the workload, the trace, the prices and the requirements. */
    public DesignSearch(Project base, DesignSpace space, Optional<Double> budget, Monitor monitor) {
        this.base = base;
        this.ownName = base.name() + " (yours)";
        this.budget = budget.orElse(Double.POSITIVE_INFINITY);
        this.quiet = Monitor.cancelledWhen(monitor::isCancelled);
        this.jobShares = space.jobShares();
        if (evaluator.expand(base).fabric().gpus() > 0) {
            designs.put(ownName, base.design());
        }
        designs.putAll(space.designs());
        Map<String, Double> costs = new LinkedHashMap<>();
        designs.keySet().forEach(name -> costs.put(name, costOf(name)));
        List<String> cheapestFirst =
                costs.keySet().stream().sorted(Comparator.comparing(costs::get)).toList();
        for (String name : cheapestFirst) {
            consider(name, requireNonNull(costs.get(name)));
            monitor.progress((cheapestFirst.indexOf(name) + 1.0) / costs.size());
        }
    }

    /** Cheapest first. */
    public List<Candidate> front() {
        return List.copyOf(front);
    }

    public Result toResult() {
        List<Plot.Mark> marks = new ArrayList<>();
        front.forEach(point -> marks.add(new Plot.Mark(
                String.valueOf(marks.size() + 1),
                point.cost(),
                point.delivered().value())));
        Plot plot = new Plot.Scatter(
                "front",
                "Delivered training against purchase price",
                new Plot.Measure("Purchase", Unit.DOLLARS),
                new Plot.Measure("Delivered", Unit.FLOPS),
                marks);
        Table table = Table.over(front)
                .amount("Point", Unit.NUMBER, point -> front.indexOf(point) + 1)
                .text("Design", point -> point.project().name())
                .amount("TP", Unit.NUMBER, point -> point.project().settings().get(SharedSettings.TP))
                .amount(
                        "Job size",
                        Unit.RATIO,
                        point -> point.project().settings().get(SharedSettings.JOB_SHARE))
                .amount("Purchase", Unit.DOLLARS, Candidate::cost)
                .amount("Delivered", Unit.FLOPS, point -> point.delivered().value())
                .amount(
                        "Useful GPU-hour",
                        Unit.DOLLARS,
                        point -> point.value()
                                .figure("cost.per-useful-gpu-hour")
                                .orElseThrow()
                                .value())
                .amount(
                        "Delivered exaFLOP",
                        Unit.DOLLARS,
                        point -> point.value()
                                .figure("cost.per-exaflop")
                                .orElseThrow()
                                .value())
                .titled("front", "The Pareto front");
        Table others = Table.over(passedOver.entrySet())
                .text("Design", Map.Entry::getKey)
                .text("Why", Map.Entry::getValue)
                .titled("passed-over", "Not on the front");
        FigureList figures = new FigureList();
        figures.count("front.points", "Designs on the front", front.size())
                .means("No other is cheaper and as productive, within the noise of the runs.");
        String caption = Words.count(candidates, "candidate") + ", of which " + replayed
                + " had to be replayed. Scale-out is paid for in all";
        List<Finding> findings = front.stream()
                .flatMap(point -> Comparison.assumptionsOf(point.project().name(), point.value()))
                .toList();
        return new Result(
                caption,
                figures.toList(),
                front.isEmpty() ? List.of() : List.of(plot),
                List.of(table, others),
                List.of(),
                findings,
                List.of());
    }

    /** A design at its own best split with each share of spares, and the user's own as it is set too. */
    List<Project> projectsOf(String name) {
        Project asAdvised =
                project(name).edit(alternative -> alternative.changingSettings(TrainingStudy::withOpenSplit));
        Stream<Project> asSet = name.equals(ownName) ? Stream.of(project(name)) : Stream.empty();
        Optional<Integer> tp = BestSplit.of(asAdvised, evaluator, quiet)
                .map(best -> best.settings().get(SharedSettings.TP));
        return Stream.concat(
                        asSet,
                        tp.stream().flatMap(size -> jobShares.stream().map(share -> with(asAdvised, size, share))))
                .toList();
    }

    /** Nothing, if it does not fit or misses a requirement. */
    Optional<Candidate> replay(Project project, Consumer<String> why) {
        replayed++;
        Answer value = Answer.of(Registry.study("value"), project, evaluator, quiet);
        why.accept(value.problem());
        Optional<RequirementCheck> missed = value.result().isEmpty()
                ? Optional.empty()
                : RequirementCheck.all(project, Registry.STUDIES, evaluator, quiet).stream()
                        .filter(verdict -> !verdict.passes())
                        .findFirst();
        missed.ifPresent(verdict -> why.accept("It misses: " + verdict.demand() + "."));
        return value.figure("flops.delivered")
                .filter(delivered -> missed.isEmpty())
                .map(delivered -> new Candidate(
                        project,
                        value.figure("cost.all-in").orElseThrow().value(),
                        delivered,
                        value.result().orElseThrow()));
    }

    private void consider(String name, double cost) {
        Optional<String> refusal = cost > budget
                ? Optional.of("It costs " + Unit.DOLLARS.format(cost) + ", which is over the budget.")
                : evaluator.check(project(name), Registry.RULES).stream()
                        .filter(StudiedDesign::rulesOut)
                        .findFirst()
                        .map(Finding::reason);
        if (refusal.isPresent()) {
            passedOver.put(name, refusal.get());
            return;
        }
        List<Project> projects = projectsOf(name);
        candidates += projects.size();
        Optional<Candidate> rival = front.isEmpty() ? Optional.empty() : Optional.of(front.get(front.size() - 1));
        // The user's own is always replayed, so that they see where it stands.
        double toBeat = name.equals(ownName)
                ? 0
                : rival.map(point -> point.delivered().value()).orElse(0.0);
        List<Map.Entry<Project, Double>> bounds = projects.stream()
                .map(project -> Map.entry(
                        project,
                        BestSplit.trainingOf(project, evaluator, quiet)
                                .map(Training::flopsPerSecond)
                                .orElse(0.0)))
                .sorted(Map.Entry.<Project, Double>comparingByValue().reversed())
                .toList();
        List<String> reasons = new ArrayList<>();
        Optional<Candidate> found = Optional.empty();
        for (Map.Entry<Project, Double> bound : bounds) {
            double best = found.map(candidate -> candidate.delivered().value()).orElse(0.0);
            if (bound.getValue() > Math.max(best, toBeat)) {
                Optional<Candidate> better = replay(bound.getKey(), reasons::add)
                        .filter(candidate -> candidate.delivered().value() > best);
                found = better.isPresent() ? better : found;
            }
        }
        if (found.isPresent()) {
            rank(found.get(), rival);
        } else {
            passedOver.put(
                    name,
                    bounds.stream().allMatch(bound -> bound.getValue() == 0)
                            ? "The model fits at no TP size that was tried."
                            : reasons.stream()
                                    .filter(reason -> !reason.isEmpty())
                                    .findFirst()
                                    .orElseGet(() ->
                                            rival.map(point -> point.project().name())
                                                            .orElse("Another") + " is cheaper, and delivers more."));
        }
    }

    private void rank(Candidate candidate, Optional<Candidate> rival) {
        Figure delivered = candidate.delivered();
        Optional<Candidate> asGood = rival.filter(other -> delivered.tiesWith(other.delivered())
                || delivered.value() < other.delivered().value());
        if (asGood.isEmpty()) {
            rival.filter(other -> other.cost() >= candidate.cost()).ifPresent(other -> {
                front.remove(other);
                passedOver.put(
                        other.project().name(), candidate.project().name() + " costs no more, and delivers more.");
            });
            front.add(candidate);
            return;
        }
        String verdict = delivered.tiesWith(asGood.get().delivered())
                ? "It ties, within the noise of the runs, with "
                : "It delivers less than ";
        passedOver.put(
                candidate.project().name(),
                "%s for %s. %s%s, which costs no more."
                        .formatted(
                                delivered.text(),
                                Unit.DOLLARS.format(candidate.cost()),
                                verdict,
                                asGood.get().project().name()));
    }

    private Project project(String name) {
        Alternative own =
                base.alternative().withName(name).changingSettings(settings -> settings.without(SharedSettings.FAILED));
        return base.withOnly(
                name.equals(ownName)
                        ? own
                        : own.changingSettings(settings -> settings.without(NetworkSettings.SCALE_OUT))
                                .withDesign(design -> requireNonNull(designs.get(name)))
                                .withDrawing(drawing -> Drawing.AUTOMATIC));
    }

    private static Project with(Project project, int tp, double share) {
        return project.edit(alternative -> alternative.withSettings(
                Settings.NONE.withValue(SharedSettings.TP, tp).withValue(SharedSettings.JOB_SHARE, share)));
    }

    /** Only the user's own may have an assumed network to pay for. */
    private double costOf(String name) {
        Project project = project(name);
        Fabric fabric = evaluator.expand(project).fabric();
        Optional<Figure> allIn = name.equals(ownName)
                ? Answer.of(Registry.study("value"), project, evaluator, quiet).figure("cost.all-in")
                : Optional.empty();
        return allIn.map(Figure::value)
                .orElseGet(() -> Purchase.ofAll(fabric, BillOfMaterials.of(fabric), project.settings()));
    }
}
