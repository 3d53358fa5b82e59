package weft.studies.value;

import static weft.studies.Better.LESS;
import static weft.studies.Better.MORE;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.Stream;
import org.apache.commons.math3.stat.StatUtils;
import org.apache.commons.math3.util.MathArrays;
import weft.core.units.Unit;
import weft.engine.cost.Bill;
import weft.engine.cost.Purchase;
import weft.fabric.Finding;
import weft.studies.DerivationList;
import weft.studies.Figure;
import weft.studies.FigureType;
import weft.studies.Plot;
import weft.studies.Result;
import weft.studies.Table;
import weft.studies.Tone;
import weft.studies.job.JobOutcome;
import weft.studies.job.JobResult;
import weft.studies.job.TimeCategory;
import weft.studies.training.Training;
import weft.studies.training.TrainingResult;

/** Presents the cost of work as the lines of the bill, and then each loss once. */
public final class ValueResult {

    public static final FigureType COST_PER_EXAFLOP = FigureType.of(
                    "cost.per-exaflop", "Cost of an exaFLOP", Unit.DOLLARS, LESS)
            .means("The whole bill, over the model's own FLOPs that the cluster delivers, for 10¹⁸ of them.");
    public static final FigureType FLOPS_DELIVERED = FigureType.of(
                    "flops.delivered", "Delivered training", Unit.FLOPS, MORE)
            .means("Model FLOPs a second, after every loss.");
    public static final FigureType COST_PER_GPU_HOUR = FigureType.of(
                    "cost.per-gpu-hour", "Cost of any GPU-hour", Unit.DOLLARS, LESS)
            .means("The whole bill, over all GPUs.");
    public static final FigureType COST_PER_USEFUL_GPU_HOUR = FigureType.of(
                    "cost.per-useful-gpu-hour", "Cost of a useful GPU-hour", Unit.DOLLARS, LESS)
            .means("The whole bill, over the GPU-hours that are productive.");
    static final FigureType DELIVERED = FigureType.of("delivered", "Productive, of all GPUs", Unit.RATIO, MORE)
            .means("Goodput times the share of the GPUs that is in use.");
    public static final FigureType GPUS_USED =
            FigureType.of("gpus.used", "GPUs in use", Unit.GPUS).means("Those that the split computes on.");
    public static final FigureType GPUS_IDLE = FigureType.of("gpus.idle", "Spare and idle GPUs", Unit.GPUS)
            .means("All the others. They are paid for, and deliver nothing.");
    public static final FigureType INTERVAL =
            FigureType.of("interval", "Checkpoint every", Unit.SECONDS).means("As set, or else as loses least.");
    public static final FigureType COST_PER_YEAR = FigureType.of("cost.per-year", "Cost of a year", Unit.DOLLARS, LESS)
            .means("The whole bill: capital, support, facility and energy.");

    public static final FigureType TRAIN_TIME = FigureType.of("train.time", "Time to train", Unit.SECONDS, LESS)
            .means("For the tokens that are set, after every loss.");
    public static final FigureType TRAIN_COST = FigureType.of("train.cost", "Cost to train, owning", Unit.DOLLARS, LESS)
            .means("The whole bill for as long as the run takes, shared among the jobs.");
    public static final FigureType TRAIN_RENT = FigureType.of(
                    "train.rent", "Cost to train, renting", Unit.DOLLARS, LESS)
            .means("The same run on rented GPUs, with the same goodput.");
    static final FigureType OWN_BREAK_EVEN = FigureType.of("own.break-even", "Owning pays above", Unit.RATIO, LESS)
            .means("The share of its lifetime for which the cluster must be busy to cost less than renting.");
    public static final FigureType OWN_PAYBACK = FigureType.of("own.payback", "Owning pays back in", Unit.SECONDS, LESS)
            .means("Busy all the time, against renting the GPUs in use, and before interest.");

    private static final double PRICE_PER_DOLLAR_OF_RENT = 12_000;

    private final CostOfWork work;
    private final JobOutcome jobs;
    private final Bill bill;
    private final Purchase purchase;
    private final Figure goodput;
    private final double useful;
    private final double rent;

    ValueResult(CostOfWork work) {
        this.work = work;
        this.jobs = work.jobs();
        this.bill = work.bill();
        this.purchase = bill.purchase();
        this.goodput = JobResult.GOODPUT.meanOf(jobs.shares(TimeCategory.PRODUCTIVE));
        this.useful = work.perUsefulGpuHour();
        Map<Purchase.Group, Double> prices = purchase.byGroup(Purchase.Item::dollars);
        double nodes = prices.getOrDefault(Purchase.Group.GPUS, 0.0) + prices.getOrDefault(Purchase.Group.SERVERS, 0.0);
        this.rent = work.settings().get(ValueStudy.RENT).orElse(nodes / purchase.gpus() / PRICE_PER_DOLLAR_OF_RENT);
    }

    Result toResult() {
        List<Plot.Bar> costs = bill.lines().entrySet().stream()
                .map(line -> new Plot.Bar(line.getKey(), line.getValue() / purchase.gpus(), Tone.GOOD))
                .toList();
        List<Plot.Bar> losses = new ArrayList<>(
                List.of(new Plot.Bar("Spare and idle GPUs", useful * (1 - work.shareInUse()), Tone.WASTED)));
        Stream.of(TimeCategory.values())
                .filter(use -> use != TimeCategory.PRODUCTIVE)
                .forEach(use -> losses.add(new Plot.Bar(
                        use.label(), useful * work.shareInUse() * StatUtils.mean(jobs.shares(use)), Tone.WASTED)));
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
        DerivationList derived = new DerivationList(work.settings());
        derived.addIfAuto(ValueStudy.RENT, Unit.DOLLARS.format(rent), "The price of a GPU with its server");
        String caption = work.training()
                        .map(training -> training.modelName() + " at " + training.split() + ". Faults: ")
                        .orElse("Faults: ")
                + jobs.traceName();
        return new Result(caption, figures(), plots, List.of(makeUp, bought()), derived.toList(), findings(), List.of())
                .with(work.point().derivations(work.fabric(), work.settings(), jobs.interval()), List.of());
    }

    private List<Figure> figures() {
        List<Figure> figures = new ArrayList<>();
        work.training().ifPresent(training -> {
            figures.add(overGoodput(COST_PER_EXAFLOP, bill.perHour() / work.gpusInUse() / work.exaflopsPerGpuHour())
                    .asHeadline());
            figures.add(timesGoodput(FLOPS_DELIVERED, work.jobCount() * training.flopsPerSecond())
                    .asHeadline());
        });
        figures.add(COST_PER_GPU_HOUR.is(bill.perGpuHour()).asHeadline());
        figures.add(overGoodput(COST_PER_USEFUL_GPU_HOUR, bill.perHour() / work.gpusInUse())
                .asHeadline());
        figures.add(timesGoodput(DELIVERED, work.shareInUse()));
        figures.add(goodput);
        figures.addAll(JobResult.stops(jobs));
        figures.add(GPUS_USED.is(work.gpusInUse()));
        figures.add(GPUS_IDLE.is(purchase.gpus() - work.gpusInUse()));
        figures.add(INTERVAL.is(jobs.interval()));

        work.training().ifPresent(training -> addRun(training, figures));
        figures.add(COST_PER_YEAR.is(bill.perHour() * Bill.HOURS_IN_A_YEAR));
        figures.add(BillSettings.COST_PURCHASE.is(purchase.dollars()));

        figures.add(BillSettings.POWER_IT.is(purchase.watts()));
        addOwning(figures);
        return figures;
    }

    /** One job's run, which pays its share of the whole bill. */
    private void addRun(Training training, List<Figure> figures) {
        double seconds = work.settings().get(ValueStudy.TOKENS) / training.tokensPerSecond();
        double hours = seconds / Unit.HOUR;
        figures.add(TrainingResult.MFU.is(training.mfu()));
        figures.add(overGoodput(TRAIN_TIME, seconds));
        figures.add(overGoodput(TRAIN_COST, bill.perHour() * hours / work.jobCount()));
        figures.add(overGoodput(TRAIN_RENT, rent * hours * training.gpus()));
    }

    private void addOwning(List<Figure> figures) {
        double renting = rent * work.gpusInUse();
        if (renting > bill.energy()) {
            figures.add(OWN_BREAK_EVEN.is((bill.perHour() - bill.energy()) / (renting - bill.energy())));
        }
        double saved = renting - (bill.perHour() - bill.capital(purchase.dollars()));
        if (saved > 0) {
            figures.add(OWN_PAYBACK.is(purchase.dollars() / saved * Unit.HOUR));
        }
    }

    private Table bought() {
        Map<Purchase.Group, Double> dollars = purchase.byGroup(Purchase.Item::dollars);
        Map<Purchase.Group, Double> watts = purchase.byGroup(Purchase.Item::watts);
        return Table.over(Stream.of(Purchase.Group.values())
                        .filter(group -> dollars.containsKey(group) || watts.containsKey(group))
                        .toList())
                .text("For", Purchase.Group::label)
                .amount("Purchase", Unit.DOLLARS, group -> dollars.getOrDefault(group, 0.0))
                .amount("IT power", Unit.WATTS, group -> watts.getOrDefault(group, 0.0))
                .titled("purchase", "What is bought");
    }

    /** An idle cluster is still paid for, all but its energy. */
    private Plot owningAgainstRenting() {
        DoubleUnaryOperator owning =
                busy -> ((bill.perHour() - bill.energy()) / busy + bill.energy()) / work.gpusInUse();
        return new Plot.Curves(
                "own-or-rent",
                "Owning against renting",
                new Plot.Measure("Busy for", Unit.RATIO),
                new Plot.Measure("Useful GPU-hour", Unit.DOLLARS),
                Double.NaN,
                List.of(
                        Plot.Curve.sampling(
                                "Owning", Tone.GOOD, 0.2, 1, busy -> owning.applyAsDouble(busy) / goodput.value()),
                        Plot.Curve.sampling("Renting", Tone.KIND_1, 0.2, 1, busy -> rent / goodput.value())));
    }

    private List<Finding> findings() {
        List<Finding> findings = new ArrayList<>(jobs.warnings());
        findings.addAll(purchase.unknowns());
        work.fabric().assumed().scaleOut().ifPresent(assumed -> findings.add(assumed.warning()));
        work.training().flatMap(Training::extrapolation).ifPresent(findings::add);
        work.point()
                .noTraining()
                .ifPresent(why -> findings.add(
                        Finding.warning(why.code(), "There is no cost per FLOP. " + why.message(), why.fix())));
        return findings;
    }

    private Figure timesGoodput(FigureType type, double amount) {
        return type.meanOf(MathArrays.scale(amount, jobs.shares(TimeCategory.PRODUCTIVE)));
    }

    /** Over the mean goodput, and not the mean of the quotients. */
    private Figure overGoodput(FigureType type, double amount) {
        double value = amount / goodput.value();
        Optional<Figure.Band> band = goodput.band()
                .filter(range -> range.low() > 0)
                .map(range -> range.scaled(amount / range.high(), amount / range.low(), -value / goodput.value()));
        return new Figure(type, value, band, false);
    }
}
