package weft.studies.value;

import static java.util.Objects.requireNonNull;
import static weft.studies.value.HourlyCost.HOUR;
import static weft.study.Better.LESS;
import static weft.study.Better.MORE;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.apache.commons.math3.stat.StatUtils;
import org.apache.commons.math3.util.MathArrays;
import weft.analysis.Purchase;
import weft.fabric.Finding;
import weft.studies.job.Jobs;
import weft.studies.job.TimeCategory;
import weft.studies.training.Training;
import weft.study.Better;
import weft.study.Figure;
import weft.study.FigureList;
import weft.study.Plot;
import weft.study.Result;
import weft.study.Table;
import weft.study.Tone;
import weft.units.Unit;

/** Presents the cost of a useful GPU-hour as what a GPU-hour costs, and then each loss once. */
final class ValueResult {
    /** Of the job's GPUs. A split seldom divides them exactly. */
    private static final double LEAST_USED = 0.8;

    private static final double PRICE_PER_DOLLAR_OF_RENT = 12_000;

    private final ValueStudy.Output output;
    private final Jobs jobs;
    private final HourlyCost cost;
    private final double jobShare;
    private final Figure goodput;
    private final double useful;
    private final double rent;

    ValueResult(ValueStudy.Output output) {
        this.output = output;
        this.jobs = output.jobs();
        this.cost = output.cost();
        this.jobShare = output.jobShare();
        this.goodput = Figure.meanOf(
                        "goodput",
                        jobs.goodputLabel(),
                        "From the job study.",
                        jobs.shares(TimeCategory.PRODUCTIVE),
                        Unit.RATIO)
                .betterIf(MORE);
        this.useful = cost.perGpuHour() / jobShare / goodput.value();
        this.rent = output.settings()
                .get(ValueStudy.RENT)
                .orElse(requireNonNull(cost.purchases().get(Purchase.GPUS)) / cost.gpus() / PRICE_PER_DOLLAR_OF_RENT);
    }

    Result toResult() {
        List<Plot.Bar> costs = cost.parts().entrySet().stream()
                .map(part -> new Plot.Bar(part.getKey(), part.getValue(), Tone.GOOD))
                .toList();
        List<Plot.Bar> losses =
                new ArrayList<>(List.of(new Plot.Bar("Spare and idle GPUs", useful * (1 - jobShare), Tone.WASTED)));
        Stream.of(TimeCategory.values())
                .filter(use -> use != TimeCategory.PRODUCTIVE)
                .forEach(use -> losses.add(
                        new Plot.Bar(use.label(), useful * jobShare * StatUtils.mean(jobs.shares(use)), Tone.WASTED)));
        Plot.Measure perHour = new Plot.Measure("For each useful GPU-hour", Unit.DOLLARS);
        List<Plot> plots = new ArrayList<>();
        if (!costs.isEmpty()) {
            plots.add(new Plot.Bars("costs", "What the useful hour itself costs", perHour, costs));
        }
        plots.addAll(List.of(
                new Plot.Bars("losses", "What the other hours add to it", perHour, losses), owningAgainstRenting()));
        Table makeUp = Table.over(Stream.concat(costs.stream(), losses.stream()).toList())
                .text("Part", Plot.Bar::label)
                .amount("For each useful GPU-hour", Unit.DOLLARS, Plot.Bar::value)
                .amount("Share", Unit.RATIO, bar -> useful == 0 ? 0 : bar.value() / useful)
                .titled("make-up", "What makes it up");
        String scaleOut = output.assumed().isPresent()
                ? ", and so is an assumed scale-out network"
                : output.fabric().hasScaleOut()
                        ? ", and so is the scale-out network"
                        : "; no scale-out network is needed";
        List<Result.Derivation> derived = output.settings().get(ValueStudy.RENT).isPresent()
                ? List.of()
                : List.of(new Result.Derivation(
                        ValueStudy.RENT.key(),
                        ValueStudy.RENT.label(),
                        Unit.DOLLARS.format(rent),
                        "The price of a GPU with its server"));
        return new Result(
                "On " + jobs.traceName() + ". Spares are included" + scaleOut,
                figures(),
                plots,
                List.of(makeUp),
                derived,
                findings(),
                List.of());
    }

    private List<Figure> figures() {
        FigureList figures = new FigureList();
        figures.add(overGoodput(
                        "cost.per-useful-gpu-hour",
                        "Useful GPU-hour",
                        "Purchase and power, over the productive GPU-hours.",
                        cost.perGpuHour() / jobShare,
                        Unit.DOLLARS)
                .betterIf(LESS)
                .asHeadline());
        figures.headline(
                        "cost.at-best-size",
                        "At the best job size",
                        cost.perGpuHour() / Math.max(jobs.bestSize().y(), jobShare * goodput.value()),
                        Unit.DOLLARS)
                .betterIf(LESS)
                .means("The same with " + Unit.GPUS.format(jobs.bestSize().x()) + " spare, which delivers most.");
        figures.add(timesGoodput(
                        "delivered",
                        "Productive, of all GPUs",
                        "Goodput times the job's share of the fabric.",
                        jobShare,
                        Unit.RATIO)
                .betterIf(MORE)
                .asHeadline());
        output.training().ifPresent(training -> addTraining(training, figures));
        figures.add("cost.per-gpu-hour", "Any GPU-hour", cost.perGpuHour(), Unit.DOLLARS)
                .betterIf(LESS)
                .means("Purchase and power, over all GPU-hours.");
        figures.add(goodput);
        figures.add("cost.purchase", "Purchase", output.drawn().purchase(), Unit.DOLLARS)
                .betterIf(LESS)
                .means("GPUs and every network that is drawn.");
        figures.add("cost.all-in", "Purchase, all in", cost.purchase(), Unit.DOLLARS)
                .betterIf(LESS)
                .means("With an assumed scale-out network and self-healing, where they are used.");
        figures.add("power.all", "Power", output.drawn().watts(), Unit.WATTS)
                .betterIf(LESS)
                .means("GPUs and drawn networks, before PUE.");
        double saved = rent * jobShare - cost.powerPerGpuHour();
        if (saved > 0) {
            figures.add(
                            "own.break-even",
                            "Owning pays above",
                            (cost.perGpuHour() - cost.powerPerGpuHour()) / saved,
                            Unit.RATIO)
                    .betterIf(LESS)
                    .means("The share of its lifetime for which the cluster must be busy to cost less than renting.");
            figures.add(
                            "own.payback",
                            "Owning pays back in",
                            cost.purchase() / cost.gpus() / saved * HOUR,
                            Unit.SECONDS)
                    .betterIf(LESS)
                    .means("Busy all the time, against renting the job's GPUs.");
        }
        return figures.toList();
    }

    /** A run pays for the GPUs that its split uses, with their share of the spares. */
    private void addTraining(Training training, FigureList figures) {
        double perGpuHour = cost.perGpuHour() / jobShare;
        double pace = Math.min(1, (double) jobs.gpus() / training.gpus());
        double seconds = output.settings().get(ValueStudy.TOKENS) / training.tokensPerSecond();
        double gpuHours = seconds / HOUR * training.gpus();
        figures.add(overGoodput(
                        "cost.per-exaflop",
                        "Delivered exaFLOP",
                        "What 10¹⁸ of the model's own FLOPs cost, at its MFU.",
                        perGpuHour / training.exaflopsPerGpuHour(),
                        Unit.DOLLARS)
                .betterIf(LESS)
                .asHeadline());
        figures.add(overGoodput(
                        "train.time",
                        "Time to train",
                        "For the tokens that are set, after every loss.",
                        seconds / pace,
                        Unit.SECONDS)
                .betterIf(LESS));
        figures.add(overGoodput(
                        "train.cost",
                        "Cost to train, owning",
                        "That run's share of the purchase and the power.",
                        perGpuHour * gpuHours,
                        Unit.DOLLARS)
                .betterIf(LESS));
        figures.add(overGoodput(
                        "train.rent",
                        "Cost to train, renting",
                        "The same run on rented GPUs, with the same goodput.",
                        rent * gpuHours,
                        Unit.DOLLARS)
                .betterIf(LESS));
        figures.add("mfu", "MFU", training.mfu(), Unit.RATIO).betterIf(MORE).means("From the training study.");
        figures.add(timesGoodput(
                        "flops.delivered",
                        "Delivered training",
                        "Model FLOPs a second, after every loss.",
                        training.flopsPerSecond() * pace,
                        Unit.FLOPS)
                .betterIf(MORE));
    }

    /** An idle cluster is still paid for, and draws no power. */
    private Plot owningAgainstRenting() {
        double capital = cost.perGpuHour() - cost.powerPerGpuHour();
        Function<DoubleUnaryOperator, List<Plot.Point>> points =
                perHour -> DoubleStream.of(0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1)
                        .mapToObj(busy -> new Plot.Point(busy, perHour.applyAsDouble(busy) / goodput.value()))
                        .toList();
        return new Plot.Curves(
                "own-or-rent",
                "Owning against renting",
                new Plot.Measure("Busy for", Unit.RATIO),
                new Plot.Measure("Useful GPU-hour", Unit.DOLLARS),
                Double.NaN,
                List.of(
                        new Plot.Curve(
                                "Owning",
                                Tone.GOOD,
                                points.apply(busy -> (capital / busy + cost.powerPerGpuHour()) / jobShare)),
                        new Plot.Curve("Renting", Tone.KIND_1, points.apply(busy -> rent))));
    }

    private List<Finding> findings() {
        List<Finding> findings = new ArrayList<>(jobs.warnings());
        output.assumed().ifPresent(assumed -> findings.add(assumed.warning()));
        output.training()
                .filter(training -> training.gpus() > jobs.gpus() || training.gpus() < LEAST_USED * jobs.gpus())
                .ifPresent(training -> findings.add(Finding.warning(
                        "split-and-job-differ",
                        "The job has %s, and the model's split takes %s. The costs of an hour and of an exaFLOP are as if the split filled the job."
                                .formatted(Unit.GPUS.format(jobs.gpus()), Unit.NUMBER.format((double) training.gpus())),
                        "Change the job size, the batch or the split.")));
        output.training().flatMap(Training::extrapolation).ifPresent(findings::add);
        if (output.training().isEmpty()) {
            findings.add(Finding.warning("no-mfu", "There is no cost per FLOP. " + output.noTraining(), ""));
        }
        return findings;
    }

    private Figure timesGoodput(String key, String label, String meaning, double amount, Unit unit) {
        return Figure.meanOf(key, label, meaning, MathArrays.scale(amount, jobs.shares(TimeCategory.PRODUCTIVE)), unit);
    }

    /** Over the mean goodput, and not the mean of the quotients. */
    private Figure overGoodput(String key, String label, String meaning, double amount, Unit unit) {
        double value = amount / goodput.value();
        Optional<Figure.Band> band = goodput.band()
                .filter(range -> range.low() > 0)
                .map(range -> new Figure.Band(
                        amount / range.high(), amount / range.low(), value * range.error() / goodput.value()));
        return new Figure(key, label, meaning, value, unit, band, false, Better.NEITHER);
    }
}
