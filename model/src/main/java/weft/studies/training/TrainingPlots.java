package weft.studies.training;

import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.IntFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import weft.core.parameter.Settings;
import weft.core.units.Unit;
import weft.engine.flow.Algorithm;
import weft.engine.flow.CollectiveTimer;
import weft.engine.flow.TrafficPattern;
import weft.engine.parallelism.JobNetwork;
import weft.engine.parallelism.RankLayout;
import weft.engine.transformer.Attention;
import weft.engine.transformer.Model;
import weft.studies.Plot;
import weft.studies.PlotType;
import weft.studies.Tone;

/** The best splits of other sizes and models, by the search's estimate. */
public record TrainingPlots(Training training, Training.Alternatives alternatives, Runnable checkCancelled) {
    public static final PlotType<Plot.Curves> MFU_BY_TP = new PlotType<>("mfu-by-tp", Plot.Curves.class);
    static final int MEASURED_TP = 8;
    private static final Plot.Measure MFU = new Plot.Measure("MFU", Unit.RATIO);

    List<Plot> all() {
        return Stream.of(againstTp(), againstClusterSize(), againstImbalance(), allToAll())
                .flatMap(Optional::stream)
                .toList();
    }

    Optional<Plot> againstTp() {
        Attention attention = model().attention();
        boolean isGrouped = attention.kvHeads() < attention.heads();
        ParallelismSearch other = open().of(model().with(attention.withKvHeads(
                isGrouped ? attention.heads() : Math.min(MEASURED_TP, attention.heads()))));
        boolean isLatent = attention.latent().isPresent();
        return curves(
                MFU_BY_TP.key(),
                "Best MFU at each TP size, over the job's GPUs",
                new Plot.Measure("TP size", Unit.GPUS),
                MFU,
                training.layout().tp(),
                new Plot.Curve(
                        isLatent ? "Latent attention" : isGrouped ? "Grouped-query" : "Multi-head",
                        Tone.GOOD,
                        byTp(open(), alternatives.byTp().keySet())),
                new Plot.Curve(
                        isGrouped ? "If multi-head" : "If grouped-query",
                        Tone.KIND_1,
                        isLatent
                                ? List.of()
                                : byTp(
                                        other,
                                        other.bestByTp(
                                                training.largestGroup,
                                                training.heldGpus(alternatives),
                                                Goodput.WHOLE))));
    }

    private List<Plot.Point> byTp(ParallelismSearch search, Collection<TrainingStep> steps) {
        return steps.stream()
                .map(step -> new Plot.Point(step.plan().tp(), mfuOverBudget(search, step)))
                .toList();
    }

    private double mfuOverBudget(ParallelismSearch search, TrainingStep step) {
        return search.mfu(
                step, training.heldGpus(alternatives).applyAsInt(step.plan().tp()));
    }

    private Optional<Plot> againstClusterSize() {
        IntFunction<List<Plot.Point>> points =
                most -> IntStream.iterate(1024, gpus -> gpus <= 131_072, gpus -> 2 * gpus)
                        .boxed()
                        .parallel()
                        .flatMap(gpus ->
                                open()
                                        .bestUpTo(most, tp -> gpus)
                                        .map(step -> new Plot.Point(gpus, open().mfu(step, gpus)))
                                        .stream())
                        .toList();
        return curves(
                "mfu-by-size",
                "Estimated best MFU against cluster size, with this batch",
                new Plot.Measure("Cluster", Unit.GPUS),
                MFU,
                Double.NaN,
                new Plot.Curve("As this fabric allows", Tone.GOOD, points.apply(training.largestGroup)),
                new Plot.Curve("TP up to 8", Tone.WASTED, points.apply(MEASURED_TP)),
                new Plot.Curve("Any TP", Tone.KIND_1, points.apply(model().heads())));
    }

    private Optional<Plot> againstImbalance() {
        if (!model().hasExperts()) {
            return Optional.empty();
        }
        int dealtOut = alternatives.best().plan().layout().ep();
        IntFunction<List<Plot.Point>> points = ep -> DoubleStream.of(0, 0.05, 0.1, 0.15, 0.2, 0.3, 0.5)
                .boxed()
                .flatMap(share -> {
                    ParallelismSearch search = open().on(open().hardware().withImbalance(share))
                            .with(Settings.NONE.withValue(SplitSettings.EP, Optional.of(ep)));
                    return search
                            .bestUpTo(training.largestGroup, training.heldGpus(alternatives))
                            .map(step -> new Plot.Point(share, mfuOverBudget(search, step)))
                            .stream();
                })
                .toList();
        return curves(
                "mfu-by-imbalance",
                "Expert against tensor parallelism, estimated",
                new Plot.Measure("Expert imbalance", Unit.RATIO),
                MFU,
                open().hardware().imbalance(),
                new Plot.Curve(
                        "Experts dealt out (EP)",
                        Tone.GOOD,
                        points.apply(
                                dealtOut > 1
                                        ? dealtOut
                                        : Math.min(
                                                MEASURED_TP, model().experts().count()))),
                new Plot.Curve("Experts split (TP)", Tone.KIND_1, points.apply(1)));
    }

    /** One group at the start of a ring, on the graph. */
    private Optional<Plot> allToAll() {
        JobNetwork network = training.network;
        if (network.fabric().rings().isEmpty() || !model().hasExperts()) {
            return Optional.empty();
        }
        double bytes = (double) ModelShard.VALUE_BYTES
                * training.step.plan().microbatch()
                * open().task().sequence()
                * model().hidden()
                * model().experts().topK();
        BiFunction<CollectiveTimer.Over, Algorithm, List<Plot.Point>> points =
                (over, algorithm) -> IntStream.of(8, 16, 32, 64)
                        .filter(peers -> network.usableGpus(peers) > 0)
                        .mapToObj(peers -> {
                            List<int[]> group = List.of(network.gpusFor(new RankLayout(peers, 1, 1, 1, 1)));
                            return new Plot.Point(
                                    peers,
                                    network.timer(over, () -> {})
                                            .route(TrafficPattern.ALL_TO_ALL, algorithm, group)
                                            .orRefuse()
                                            .get(0)
                                            .withReconfiguration(training.reconfiguration)
                                            .seconds(bytes));
                        })
                        .toList();
        return curves(
                "all-to-all",
                "All-to-all of " + Unit.BYTES.format(bytes) + " a GPU on the ring",
                new Plot.Measure("Peers", Unit.GPUS),
                new Plot.Measure("Time", Unit.SECONDS),
                Double.NaN,
                new Plot.Curve("Forwarded", Tone.GOOD, points.apply(CollectiveTimer.Over.SCALE_UP, Algorithm.DIRECT)),
                new Plot.Curve(
                        "Binary exchange",
                        Tone.KIND_1,
                        points.apply(CollectiveTimer.Over.SCALE_UP, Algorithm.BINARY_EXCHANGE)),
                new Plot.Curve(
                        "Over the scale-out network",
                        Tone.KIND_4,
                        points.apply(CollectiveTimer.Over.SCALE_OUT, Algorithm.DIRECT)));
    }

    /** Every search starts here, which makes it the place to stop. */
    private ParallelismSearch open() {
        checkCancelled.run();
        return alternatives.search();
    }

    private Model model() {
        return open().task().model();
    }

    private static Optional<Plot> curves(
            String key, String title, Plot.Measure x, Plot.Measure y, double current, Plot.Curve... curves) {
        List<Plot.Curve> drawn =
                Stream.of(curves).filter(curve -> !curve.points().isEmpty()).toList();
        return curves[0].points().isEmpty()
                ? Optional.empty()
                : Optional.of(new Plot.Curves(key, title, x, y, current, drawn));
    }
}
