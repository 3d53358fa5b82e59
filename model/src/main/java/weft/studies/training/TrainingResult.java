package weft.studies.training;

import static weft.studies.Better.LESS;
import static weft.studies.Better.MORE;
import static weft.studies.training.TrainingPlots.MEASURED_TP;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import weft.core.text.Words;
import weft.core.units.Unit;
import weft.engine.parallelism.ParallelAxis;
import weft.engine.parallelism.RankLayout;
import weft.engine.parallelism.TrafficEstimate;
import weft.fabric.Finding;
import weft.fabric.Network;
import weft.studies.DerivationList;
import weft.studies.Figure;
import weft.studies.FigureType;
import weft.studies.Monitor;
import weft.studies.Plot;
import weft.studies.Result;
import weft.studies.Table;

/** Presents a step, with the best splits at other sizes. */
public final class TrainingResult {
    public static final FigureType MFU = FigureType.of("mfu", "MFU", Unit.RATIO, MORE)
            .means("The model's own FLOPs over the 16-bit peak of the GPUs in use.");
    public static final FigureType STEP_TIME =
            FigureType.of("step.time", "Step time", Unit.SECONDS, LESS).means("For one batch.");
    static final FigureType MEMORY = FigureType.of("memory", "Memory per GPU", Unit.BYTES);
    static final FigureType BEST_TP = FigureType.of("best.tp", "Best TP size", Unit.GPUS);
    static final FigureType BEST_MFU =
            FigureType.of("best.mfu", "MFU at the best split", Unit.RATIO, MORE).means("Over the GPUs that it uses.");
    static final FigureType BEST_STEP_TIME = FigureType.of(
                    "best.step.time", "Step time at the best split", Unit.SECONDS, LESS)
            .means("For the same batch.");
    public static final FigureType STEP_SCALE_UP = FigureType.of(
                    "step.scale-up", "Waiting for scale-up", Unit.SECONDS, LESS)
            .means("In each step, for traffic that no work hides.");
    public static final FigureType STEP_SCALE_OUT = FigureType.of(
                    "step.scale-out", "Waiting for scale-out", Unit.SECONDS, LESS)
            .means("In each step, for traffic that no work hides.");
    static final FigureType STEP_RECONFIGURATION = FigureType.of(
                    "step.reconfiguration", "Waiting for light to switch", Unit.SECONDS, LESS)
            .means("How much shorter the step would be if switching took no time.");
    public static final FigureType GPUS_USED =
            FigureType.of("gpus.used", "GPUs in use", Unit.GPUS).means("TP × PP × DP × CP.");
    static final FigureType TOKENS_PER_SECOND = FigureType.of("tokens-per-second", "Tokens a second", Unit.NUMBER, MORE)
            .means("With no faults but those that are set.");
    static final FigureType PARAMETERS =
            FigureType.of("parameters", "Parameters", Unit.NUMBER).means("Of the whole model.");

    private final Training training;

    private final StepTimeline timeline;
    private final TrainingTask task;
    private final TrainingHardware hardware;
    private final ParallelismPlan plan;

    TrainingResult(Training training) {
        this.training = training;

        this.timeline = new StepTimeline(training);
        this.task = training.search.task();
        this.hardware = training.search.hardware();
        this.plan = training.step.plan();
    }

    Result ofTheStep() {
        return with(List.of(), List.of(), List.of());
    }

    Result withAlternatives(Monitor monitor) {
        Training.Alternatives alternatives = training.alternatives(monitor::checkCancelled);
        TrainingPlots plots = new TrainingPlots(training, alternatives, monitor::checkCancelled);
        return with(
                figuresOf(alternatives.best()),
                monitor.wantsEveryPlot()
                        ? plots.all()
                        : plots.againstTp().stream().toList(),
                List.of(splits(alternatives)));
    }

    private Result with(List<Figure> ofBest, List<Plot> curves, List<Table> splits) {
        List<Plot> plots = Stream.concat(Stream.of(timeline.lanes(), timeline.bars()), curves.stream())
                .toList();
        List<Table> tables = Stream.concat(
                        splits.stream(),
                        Stream.of(timeline.collectives())
                                .filter(table -> !table.rows().isEmpty()))
                .toList();
        String caption = training.modelName + " on " + training.network.gpu().name() + ", "
                + Words.keyOf(hardware.roofline().precision()) + ": " + plan.describe()
                + (plan.tp() > MEASURED_TP ? ". Extrapolated" : "");
        return new Result(caption, figures(ofBest), plots, tables, derivations(), findings(), List.of());
    }

    private List<Figure> figuresOf(TrainingStep best) {
        return List.of(
                BEST_TP.means("Of the split that delivers most on this fabric: "
                                + best.plan().describe() + ".")
                        .is(best.plan().tp()),
                BEST_MFU.is(training.search.mfu(best, best.plan().gpus())),
                BEST_STEP_TIME.is(best.seconds()));
    }

    private List<Figure> figures(List<Figure> ofBest) {
        TrainingStep step = training.step;
        List<Figure> figures = new ArrayList<>();
        figures.add(MFU.is(training.mfu()).asHeadline());
        figures.add(STEP_TIME.is(step.seconds()).asHeadline());
        figures.add(MEMORY.means("Weights, optimiser state and activations, of "
                        + Unit.BYTES.format(hardware.memoryBytes()) + ".")
                .is(step.memoryBytes())
                .asHeadline());
        figures.addAll(ofBest);
        figures.add(STEP_SCALE_UP.is(timeline.exposedOn(Network.SCALE_UP)));
        figures.add(STEP_SCALE_OUT.is(timeline.exposedOn(Network.SCALE_OUT)));
        if (training.reconfiguration > 0) {
            figures.add(STEP_RECONFIGURATION.is(
                    step.seconds() - training.stepSecondsWith(training.traffic.withReconfiguration(0))));
        }
        figures.add(GPUS_USED.is(plan.gpus()).asHeadline());
        figures.add(TOKENS_PER_SECOND.is(training.tokensPerSecond()));
        figures.add(PARAMETERS.is(task.model().parameters()));
        return figures;
    }

    private Table splits(Training.Alternatives alternatives) {
        return Table.over(alternatives.byTp().keySet())
                .text("Split", step -> step.plan().describe())
                .amount("Microbatch", Unit.NUMBER, step -> step.plan().microbatch())
                .amount("Interleave", Unit.NUMBER, step -> step.plan().interleave())
                .text("Recompute", step -> Words.keyOf(step.plan().recompute()))
                .amount("GPUs", Unit.NUMBER, step -> step.plan().gpus())
                .amount("Step", Unit.SECONDS, TrainingStep::seconds)
                .amount(
                        "MFU",
                        Unit.RATIO,
                        step -> training.search.mfu(step, step.plan().gpus()))
                .amount("Memory", Unit.BYTES, TrainingStep::memoryBytes)
                .text("Timed", step -> alternatives.byTp().getOrDefault(step, false) ? "on the graph" : "by estimate")
                .titled("splits", "The best split at each TP size");
    }

    private List<Result.Derivation> derivations() {
        DerivationList all = new DerivationList(training.settings);
        OperatingPoint.deriveSize(training, all);
        OperatingPoint.deriveSplit(training, all);
        all.addIfAuto(TrainingTask.SEQUENCE, "" + task.sequence(), "As the model is usually trained");
        ModelSettings.deriveSizes(task.model(), all);
        TrafficEstimate rates = training.search.network();
        all.addIfAuto(
                TrainingHardware.KERNELS,
                hardware.isFused() ? "fused" : "unfused",
                "The GPU's generation, and the model");
        all.addIfAuto(
                TrainingHardware.MATRIX_EFFICIENCY,
                Unit.RATIO.format(training.matrixEfficiency()),
                "The GPU's part, or else the least that has been measured");
        boolean hasScaleOut = training.network.graph().fabric().hasScaleOut();
        all.addIfAuto(
                NetworkSettings.SCALE_OUT,
                Unit.BITS_PER_SECOND.format(hasScaleOut ? Byte.SIZE * rates.scaleOut() : 0),
                training.network.assumed().isPresent()
                        ? "The GPU's generation"
                        : hasScaleOut
                                ? "Not assumed: it is the drawn links'"
                                : "None is needed: scale-up links join every node");
        all.add(
                "training.scale-up-rate",
                "Scale-up per GPU",
                Unit.BITS_PER_SECOND.format(Byte.SIZE * rates.scaleUp()),
                "The lesser of the GPU's rate and its drawn links'");
        all.add(
                "training.hop",
                "One hop of a collective",
                Unit.SECONDS.format(rates.overheads().stepWithin()),
                "The traffic study's software latency, to which each drawn scale-up path adds its own");
        if (training.reconfiguration > 0) {
            all.add(
                    "training.reconfiguration",
                    "Reconfiguration",
                    Unit.SECONDS.format(training.reconfiguration),
                    "The recovery study's slowest path, with its guard band");
        }
        return all.toList();
    }

    private List<Finding> findings() {
        List<Finding> findings = new ArrayList<>();
        training.assumedScaleOut().ifPresent(assumed -> findings.add(assumed.warning()));
        int cutOff = training.network.cutOffGpus();
        if (cutOff > 0) {
            findings.add(Finding.warning("gpus-cut-off", TrainingFit.cutOffSentence(cutOff), ""));
        }
        RankLayout layout = plan.layout();
        if (layout.stride(ParallelAxis.PIPELINE) % layout.expertGpus() != 0
                || task.model().experts().count() % layout.ep() != 0
                || plan.interleave() > Math.ceil((double) task.model().layers() / plan.pp())
                || plan.pp() > task.model().layers()) {
            findings.add(
                    Finding.warning(
                            "split-uneven",
                            "No framework could run this split, so its time is only a guide.",
                            "Make ep divide the experts, and ep × expert-tp divide tp × dp × cp, and give every stage and each of its interleaved parts a layer."));
        }
        training.extrapolation().ifPresent(findings::add);
        if (!training.network.fabric().rings().isEmpty() && task.model().hasExperts()) {
            findings.add(Finding.warning(
                    "experts-on-a-ring",
                    "A ring must forward all-to-all traffic. Training can split its experts by TP instead, but inference with experts lives on all-to-all and suits a ring poorly.",
                    ""));
        }
        return findings;
    }
}
