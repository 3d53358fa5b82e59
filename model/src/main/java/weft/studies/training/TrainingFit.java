package weft.studies.training;

import static java.util.stream.Collectors.joining;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.IntStream;
import weft.core.parameter.Parameter;
import weft.core.parameter.Settings;
import weft.core.parameter.Toggle;
import weft.core.text.BadInputException;
import weft.core.text.Words;
import weft.core.units.Unit;
import weft.engine.parallelism.JobNetwork;
import weft.studies.SharedSettings;

/** Says why a model does not fit, and the nearest setting with which it would. */
record TrainingFit(ParallelismSearch search, JobNetwork network, int largestGroup) {
    /** With no TP size set, it speaks of the largest, at which each GPU holds least. */
    BadInputException misfit(Optional<Integer> givenTp) {
        int tp = givenTp.orElseGet(() -> search.tpSizes(largestGroup)
                .filter(size -> !search.plans(size, network.usableGpus(size)).isEmpty())
                .max()
                .orElse(1));
        Settings settings = search.settings();
        int heads = search.task().model().heads();
        int usable = network.usableGpus(tp);
        OptionalDouble leanest = search.leastMemory(tp, usable);
        String reason;
        if (usable == 0) {
            reason = "no group of " + Unit.GPUS.format(tp) + " forms on "
                    + (SharedSettings.failedNames(settings).isEmpty() ? "" : "what works of ") + "this fabric";
        } else if (heads % tp != 0) {
            reason = "its " + Words.count(heads, "head") + " do not divide among " + Unit.GPUS.format(tp);
        } else if (leanest.isPresent()) {
            reason = "it needs at least " + Unit.BYTES.format(leanest.getAsDouble()) + " on each GPU, which has "
                    + Unit.BYTES.format(search.hardware().memoryBytes());
        } else {
            reason = "tp × pp × dp × cp must be at most the " + Unit.GPUS.format(usable)
                    + " that form groups, and dp × microbatch at most the batch of "
                    + search.task().batch()
                    + (settings.get(SplitSettings.EP).isPresent()
                            ? "; ep must be at most tp × dp × cp / expert-tp and the number of experts"
                            : "")
                    + (settings.get(SplitSettings.EXPERT_TP).isPresent() ? "; expert-tp must divide tp" : "")
                    + (settings.get(SplitSettings.DUALPIPE)
                                    .filter(Toggle.ON::equals)
                                    .isPresent()
                            ? "; DualPipe needs an even pp and no interleaving"
                            : "");
        }
        int cutOff = network.cutOffGpus();
        return BadInputException.misfit("The model does not fit: " + reason + ". " + network.failedGpusSentence()
                + (cutOff > 0 ? cutOffSentence(cutOff) + " " : "") + nearest(tp));
    }

    static String cutOffSentence(int gpus) {
        return "No working links join " + Unit.GPUS.format(gpus) + " to the rest, so the job cannot use them.";
    }

    /** It changes one setting if that is enough. */
    private String nearest(int tp) {
        for (Parameter<?> freed :
                search.task().model().heads() % tp == 0 ? SplitSettings.PARAMETERS : List.<Parameter<?>>of()) {
            Optional<TrainingStep> fits =
                    search.with(search.settings().without(freed)).best(tp, network.usableGpus(tp));
            if (fits.isPresent()) {
                return "It fits with " + assignment(freed, fits.get().plan()) + ".";
            }
        }
        List<Integer> sizes = search.tpSizes(largestGroup)
                .boxed()
                .sorted(Comparator.comparingDouble(size -> Math.abs(Math.log((double) size / tp))))
                .toList();
        ParallelismSearch open = search.with(Settings.NONE);
        for (ParallelismSearch tried : List.of(search, open)) {
            for (int size : sizes) {
                Optional<ParallelismPlan> fits =
                        tried.best(size, network.usableGpus(size)).map(TrainingStep::plan);
                if (fits.isPresent()) {
                    return "It fits with tp=" + size
                            + (tried.equals(search)
                                    ? ""
                                    : SplitSettings.PARAMETERS.stream()
                                            .map(parameter -> ", " + assignment(parameter, fits.get()))
                                            .collect(joining()))
                            + ".";
                }
            }
        }
        return IntStream.iterate(8, gpus -> gpus <= 1 << 22, gpus -> 2 * gpus)
                .filter(gpus ->
                        open.bestUpTo(Math.max(8, largestGroup), size -> gpus).isPresent())
                .mapToObj(gpus -> "It would fit on " + Unit.GPUS.format(gpus) + ".")
                .findFirst()
                .orElse("Choose a smaller model, or a GPU with more memory.");
    }

    private static String assignment(Parameter<?> parameter, ParallelismPlan plan) {
        return parameter.name() + "=" + SplitSettings.valueOf(parameter, plan);
    }
}
