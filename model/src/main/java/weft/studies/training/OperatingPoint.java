package weft.studies.training;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import weft.core.parameter.Settings;
import weft.core.text.BadInputException;
import weft.core.text.Words;
import weft.core.units.Unit;
import weft.fabric.Fabric;
import weft.fabric.Finding;
import weft.studies.DerivationList;
import weft.studies.Result;
import weft.studies.SharedSettings;
import weft.studies.StudyContext;
import weft.studies.job.policy.JobPolicy;

/**
 * How the cluster is run: the split and the job's size. Whatever the user has not set is chosen
 * to deliver most, which makes the cost of work least, since the bill is the same however the cluster is run.
 *
 * @param group the GPUs that scale-up links must join: a TP group, or an expert group that relies on those links
 * @param groups of each job
 * @param training the step with nothing failed, since a job's goodput has what failures cost
 * @param noTraining why there is no step, if there is none
 */
public record OperatingPoint(int tp, int group, int groups, Optional<Training> training, Optional<Finding> noTraining) {
    private static final String CHOSEN = "Chosen to make the cost of work least";

    public static OperatingPoint of(StudyContext context) {
        return of(context, () -> context.outputOf(new TrainingStudy()));
    }

    /** From the first split that is timed on the graph, for a preview. */
    public static OperatingPoint rough(StudyContext context) {
        return of(context, () -> new Training(context, 1));
    }

    /** The groups of each job, if the user has set the job size. */
    static Optional<Integer> groupsAskedFor(Fabric fabric, Settings settings, int group) {
        return settings.get(SharedSettings.JOB_SHARE)
                .map(any -> Math.max(
                        1, SharedSettings.jobGpus(fabric, settings, group) / group / settings.get(JobPolicy.JOBS)));
    }

    /** Of each job. */
    public int gpus() {
        return groups * group;
    }

    /** What was chosen, and was not set. The checkpoint {@code interval} is chosen once the faults are known. */
    public List<Result.Derivation> derivations(Fabric fabric, Settings settings, double interval) {
        DerivationList all = new DerivationList(settings);
        deriveSize(tp, gpus(), fabric, settings, all);
        all.addIfAuto(JobPolicy.INTERVAL, Unit.SECONDS.format(interval), CHOSEN);
        training.ifPresent(step -> deriveSplit(step, all));
        return all.toList();
    }

    static void deriveSize(Training training, DerivationList all) {
        deriveSize(training.layout().tp(), training.gpus(), training.network.fabric(), training.settings, all);
    }

    static void deriveSplit(Training training, DerivationList all) {
        SplitSettings.PARAMETERS.forEach(
                parameter -> all.addIfAuto(parameter, SplitSettings.valueOf(parameter, training.step.plan()), CHOSEN));
        boolean isUsual = training.isUsualWorkload;
        if (isUsual) {
            all.addIfAuto(ModelSettings.PRESET, training.modelName, "It suits the cluster's size");
        }
        all.addIfAuto(
                ModelSettings.PRECISION, Words.keyOf(ModelSettings.precision(training.settings)), "Every GPU has it");
        all.addIfAuto(
                TrainingTask.BATCH,
                "" + training.search.task().batch(),
                isUsual
                        ? "The model's own, doubled until each GPU has two sequences"
                        : "As the model is usually trained");
    }

    private static void deriveSize(int tp, long gpus, Fabric fabric, Settings settings, DerivationList all) {
        all.addIfAuto(SharedSettings.TP, "" + tp, CHOSEN);
        all.addIfAuto(
                SharedSettings.JOB_SHARE,
                Unit.RATIO.format((double) gpus * settings.get(JobPolicy.JOBS) / fabric.gpus()),
                CHOSEN);
    }

    private static OperatingPoint of(StudyContext context, Supplier<Training> search) {
        Training training;
        try {
            training = search.get().withNothingFailed(context);
        } catch (BadInputException refusal) {
            if (!refusal.isMisfit()) {
                throw refusal;
            }
            return withoutModel(context, Finding.warning("no-mfu", String.valueOf(refusal.getMessage()), ""));
        }
        int group = training.group();
        int groups = groupsAskedFor(context.fabric(), context.settings(), group).orElse((int) training.gpus() / group);
        int gpus = groups * group;
        if (training.gpus() > gpus) {
            return withoutModel(
                    context,
                    Finding.warning(
                            "split-and-job-differ",
                            "The job has %s, and the model's split takes %s."
                                    .formatted(Unit.GPUS.format(gpus), Unit.NUMBER.format((double) training.gpus())),
                            "Leave job-share at auto, or change the model or the split."));
        }
        return new OperatingPoint(training.layout().tp(), group, groups, Optional.of(training), Optional.empty());
    }

    /** With no step to time, every productive GPU counts the same. */
    private static OperatingPoint withoutModel(StudyContext context, Finding why) {
        Settings settings = context.settings();
        GoodputEstimate goodput = context.outputOf(GoodputEstimate.STEP);
        int tp = settings.get(SharedSettings.TP)
                .orElseGet(() -> Math.min(
                        TrainingPlots.MEASURED_TP,
                        context.outputOf(NetworkSettings.NETWORK).largestGroup()));
        int groups = groupsAskedFor(context.fabric(), settings, tp)
                .orElseGet(() -> IntStream.rangeClosed(1, context.fabric().gpus() / tp / settings.get(JobPolicy.JOBS))
                        .boxed()
                        .max(Comparator.comparingDouble(size -> size * goodput.of(tp, (long) size * tp)))
                        .orElse(1));
        return new OperatingPoint(tp, tp, groups, Optional.empty(), Optional.of(why));
    }
}
