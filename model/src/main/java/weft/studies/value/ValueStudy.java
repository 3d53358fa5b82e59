package weft.studies.value;

import java.util.List;
import java.util.Optional;
import org.apache.commons.math3.stat.StatUtils;
import weft.analysis.Purchase;
import weft.fabric.Fabric;
import weft.parameter.Basis;
import weft.parameter.Domain;
import weft.parameter.Parameter;
import weft.parameter.Settings;
import weft.studies.job.JobStudy;
import weft.studies.job.Jobs;
import weft.studies.job.TimeCategory;
import weft.studies.parallel.AssumedScaleOut;
import weft.studies.parallel.NetworkSettings;
import weft.studies.training.Training;
import weft.studies.training.TrainingStudy;
import weft.study.Result;
import weft.study.SharedSettings;
import weft.study.Study;
import weft.study.StudyContext;
import weft.study.StudyGroup;
import weft.text.BadInputException;
import weft.trace.FaultSettings;
import weft.trace.PartFaults;
import weft.transformer.ModelSettings;
import weft.units.Unit;

/** Divides what the cluster costs by the training that it delivers. */
public final class ValueStudy implements Study<ValueStudy.Output> {
    public static final Parameter<Double> TOKENS = Parameter.of(
                    "value.tokens",
                    "Tokens to train",
                    "Of one training run, such as 300B or 15T.",
                    Domain.Amount.of(Unit.TOKENS, "1", "1e18")
                            .stoppingAt("1e11", "3e11", "1e12", "2e12", "5e12", "15e12", "40e12"),
                    "1e12",
                    Basis.choice("a round figure; Llama 3 had 15 times as many"))
            .asCondition();
    static final Parameter<Optional<Double>> RENT = Parameter.of(
            "value.rent",
            "Rent of a GPU-hour",
            "What a cloud asks for the same GPU on the same network, with spares at its own cost.",
            new Domain.Derived<>(Domain.Amount.of(Unit.DOLLARS, "0.01", "1000")
                    .stoppingAt("1", "1.5", "2", "2.5", "3", "4", "6", "8", "12")),
            "auto",
            Basis.estimate("$1 for each $12,000 that a GPU costs with its server, which is about $2.70 for an H100"));

    private final JobStudy job = new JobStudy();
    private final TrainingStudy training = new TrainingStudy();

    /** {@code noTraining} says why there is no MFU, if there is none. {@code drawn} is the cost of the drawing alone. */
    public record Output(
            Fabric fabric,
            Settings settings,
            HourlyCost cost,
            HourlyCost drawn,
            Optional<AssumedScaleOut> assumed,
            Jobs jobs,
            Optional<Training> training,
            String noTraining) {
        /** The job's GPUs, as a share of all. */
        public double jobShare() {
            return (double) jobs.gpus() / cost.gpus();
        }

        public double goodput() {
            return StatUtils.mean(jobs.shares(TimeCategory.PRODUCTIVE));
        }
    }

    @Override
    public String id() {
        return "value";
    }

    @Override
    public String title() {
        return "Value";
    }

    @Override
    public StudyGroup group() {
        return StudyGroup.COST;
    }

    @Override
    public String question() {
        return "What does a useful GPU-hour cost, and what makes it up?";
    }

    @Override
    public List<Parameter<?>> parameters() {
        return Parameter.join(
                List.of(
                        Purchase.GPU_PRICE,
                        HourlyCost.LIFETIME,
                        HourlyCost.TARIFF,
                        TOKENS,
                        RENT,
                        SharedSettings.TP,
                        SharedSettings.JOB_SHARE,
                        FaultSettings.FAULT_RATE,
                        HourlyCost.PUE,
                        PartFaults.ENABLED
                                .withDefault("on", Basis.choice("a server trace leaves out the fabric's own parts"))
                                .asAdvanced()),
                Parameter.join(job.parameters(), training.parameters()).stream()
                        .<Parameter<?>>map(
                                parameter -> isWorkload(parameter) ? parameter.asProminent() : parameter.asAdvanced())
                        .toList());
    }

    @Override
    public List<String> limits() {
        return List.of(
                "The cost counts the GPUs, spares included, every network that is drawn or assumed, and self-healing if a policy is set. Storage, buildings, staff and repairs are left out.",
                "Every GPU and part draws its full power all the time. All prices are estimates.");
    }

    @Override
    public List<FileSlot> files() {
        return job.files();
    }

    @Override
    public boolean readsTrace() {
        return true;
    }

    @Override
    public Output compute(StudyContext context) {
        job.preview(this, context);
        Jobs jobs = context.outputOf(job);
        if (StatUtils.mean(jobs.shares(TimeCategory.PRODUCTIVE)) == 0) {
            throw BadInputException.misfit(
                    "The job never gets to a checkpoint on this trace, so no GPU-hour is useful. Lower the job size or the checkpoint interval.");
        }
        Optional<Training> step = Optional.empty();
        String noTraining = "";
        try {
            // The job's goodput already has what the failures cost.
            step = Optional.of(context.withNothingFailed().outputOf(training));
        } catch (BadInputException refusal) {
            if (!refusal.isMisfit()) {
                throw refusal;
            }
            noTraining = String.valueOf(refusal.getMessage());
        }
        Optional<AssumedScaleOut> assumed =
                step.isPresent() ? step.get().assumedScaleOut() : NetworkSettings.assumedScaleOut(context);
        HourlyCost cost = HourlyCost.of(context, assumed)
                .with(
                        HourlyCost.SELF_HEALING,
                        jobs.health().dollars(),
                        jobs.health().watts());
        return new Output(
                context.fabric(),
                context.settings(),
                cost,
                HourlyCost.of(context, Optional.empty()),
                assumed,
                jobs,
                step,
                noTraining);
    }

    @Override
    public Result present(Output output) {
        return new ValueResult(output).toResult();
    }

    private static boolean isWorkload(Parameter<?> parameter) {
        return parameter.key().equals(ModelSettings.PRESET.key())
                || parameter.key().equals(ModelSettings.PRECISION.key());
    }
}
