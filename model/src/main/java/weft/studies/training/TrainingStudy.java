package weft.studies.training;

import java.util.List;
import java.util.Optional;
import weft.core.parameter.Parameter;
import weft.core.parameter.Settings;
import weft.studies.Monitor;
import weft.studies.Needs;
import weft.studies.Result;
import weft.studies.SharedSettings;
import weft.studies.Study;
import weft.studies.StudyContext;
import weft.studies.StudyGroup;

/** Times one training step on the fabric. */
public final class TrainingStudy implements Study<Training> {
    /** Laid over other settings, it leaves all of the split to the search, but for the TP size. */
    public static final Settings OPEN_SPLIT = Settings.NONE.resolved(SplitSettings.PARAMETERS);

    public static final Parameter<Optional<Double>> MATRIX_EFFICIENCY = TrainingHardware.MATRIX_EFFICIENCY;

    @Override
    public String id() {
        return "training";
    }

    @Override
    public StudyGroup group() {
        return StudyGroup.PERFORMANCE;
    }

    @Override
    public String question() {
        return "How much of the GPUs' peak does a model reach on this fabric, and with which parallelism?";
    }

    @Override
    public Needs needs() {
        return Needs.of(ModelSettings.PRESET, ModelSettings.PRECISION, SharedSettings.TP, SharedSettings.JOB_SHARE)
                .and(SplitSettings.PARAMETERS)
                .and(ModelSettings.TRAINED, TrainingTask.BATCH, TrainingTask.SEQUENCE)
                .and(ModelSettings.SIZES)
                .and(ModelSettings.IMBALANCE, TrainingHardware.KERNELS, TrainingHardware.MATRIX_EFFICIENCY)
                .andFiles(ModelSettings.FILE)
                .and(NetworkSettings.NEEDS)
                .buildingOn(GoodputEstimate.STEP.needs())
                .tuningTheJob();
    }

    @Override
    public List<String> limits() {
        return List.of(
                "Compute is analytic, with no stragglers, and all GPUs are taken to be like the first node's. Each kind of collective has the fabric to itself: those that overlap do not slow each other.",
                "It was fitted to and checked on measured runs from the A100 to the GB300, with TP up to 8. Larger TP sizes and other GPUs are extrapolation.",
                "The search ranks splits by an estimate, and times only the best few on the graph. The curves over cluster size and imbalance are estimates, with this fabric's rates.");
    }

    @Override
    public Training compute(StudyContext context) {
        return new Training(context, Finalists.affordableOn(context.fabric()));
    }

    @Override
    public Result present(Training training) {
        return present(training, Monitor.NONE);
    }

    @Override
    public boolean hasSlowPlots() {
        return true;
    }

    /** The step comes first, since the other splits take many times as long to search. */
    @Override
    public Result present(Training training, Monitor monitor) {
        TrainingResult result = new TrainingResult(training);
        monitor.preview(result::ofTheStep);
        return result.withAlternatives(monitor);
    }

    /** Without any part of the split that has been fixed, the TP size included. */
    public static Settings withOpenSplit(Settings settings) {
        return settings.without(SharedSettings.TP).without(OPEN_SPLIT);
    }

    /** Whether any part of the split but the TP size has been fixed. */
    public static boolean hasFixedSplit(Settings settings) {
        return SplitSettings.isAnySet(settings);
    }
}
