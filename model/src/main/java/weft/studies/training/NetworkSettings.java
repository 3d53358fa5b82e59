package weft.studies.training;

import java.util.Optional;
import weft.core.parameter.Basis;
import weft.core.parameter.Domain;
import weft.core.parameter.Parameter;
import weft.core.parameter.Settings;
import weft.core.parameter.Toggle;
import weft.core.units.Unit;
import weft.design.Substitutions;
import weft.engine.flow.CollectiveTimer;
import weft.engine.flow.Router;
import weft.engine.groups.ScaleUpRegions;
import weft.engine.parallelism.JobNetwork;
import weft.engine.transformer.Model;
import weft.fabric.ElementKind;
import weft.fabric.Fabric;
import weft.studies.Needs;
import weft.studies.SharedSettings;
import weft.studies.Step;
import weft.studies.StudyContext;
import weft.studies.recovery.SwitchedLight;
import weft.studies.traffic.OverheadSettings;
import weft.studies.traffic.TrafficParameters;

/** What a job's traffic depends on, beside the drawing and the job. */
public final class NetworkSettings {
    public static final Parameter<String> GPU = Parameter.advanced("training.gpu", "GPU in every node")
            .means(
                    "The id of a GPU, such as a100-80gb or h100, which takes the place of the drawn one in every study and in the bill.")
            .taking(new Domain.Text())
            .byDefault(Domain.Derived.AUTO, Basis.choice("the design's own"));
    public static final Parameter<Optional<Double>> SCALE_OUT = Parameter.advanced(
                    "training.scale-out-rate", "Assumed scale-out")
            .means(
                    "For each GPU, in place of a drawn network. With auto the drawn one is used; where none is, it is 200G for the A100's generation and 400G for later ones.")
            .taking(Domain.Amount.of(Unit.BITS_PER_SECOND, "1G", "100T"))
            .autoByDefault(Basis.datasheet("DGX A100 and H100"));
    static final Parameter<Toggle> BINARY_EXCHANGE = Parameter.advanced("training.binary-exchange", "Binary exchange")
            .means(
                    "Whether all-to-all on a ring may light other paths for each round, where that is quicker than forwarding.")
            .taking(Toggle.class)
            .byDefault("off", Basis.choice("it needs setting up"));

    /** The fabric as one job finds it. */
    public static final Step<JobNetwork> NETWORK = Step.of(
            Needs.of(
                    TrafficParameters.ROUTING,
                    TrafficParameters.LIBRARY,
                    TrafficParameters.PXN,
                    TrafficParameters.QUEUE_PAIRS,
                    OverheadSettings.ENABLED.asAdvanced(),
                    GPU,
                    SCALE_OUT,
                    BINARY_EXCHANGE,
                    SharedSettings.FAILED,
                    SharedSettings.SEED),
            context ->
                    JobNetwork.of(regions(context), options(context.settings(), context.fabric()), context.failures()));

    public static final Needs NEEDS = NETWORK.needs().buildingOn(SwitchedLight.NEEDS);

    /**
     * The delay through three switches and their fibres. With the drawn delays, losing the farthest spine would gain
     * a step some nanoseconds.
     */
    private static final double SCALE_OUT_PATH = 2e-6;

    private static final Step<ScaleUpRegions> REGIONS = Step.of(
            Needs.NOTHING,
            context -> context.fabric().assumed().scaleOut().isPresent()
                    ? context.scaleUpRegions().withAssumedScaleOut()
                    : context.scaleUpRegions().forOneJob());

    private NetworkSettings() {}

    /** The two of them that change what a design expands to. */
    public static Substitutions substitutions(Settings settings) {
        return new Substitutions(
                Optional.of(settings.get(GPU)).filter(id -> !id.matches("(?i)auto|")), settings.get(SCALE_OUT));
    }

    /** The groups that one job can use. */
    public static ScaleUpRegions regions(StudyContext context) {
        return context.outputOf(REGIONS);
    }

    /** How long light is dark when it is switched. A ring is switched only for the experts' traffic. */
    public static double reconfiguration(StudyContext context, Model model) {
        return model.hasExperts() || context.fabric().count(ElementKind.CIRCUIT_SWITCH) > 0
                ? SwitchedLight.reconfigurationSeconds(context.withNothingFailed())
                : 0;
    }

    private static CollectiveTimer.Options options(Settings settings, Fabric fabric) {
        return new CollectiveTimer.Options(
                TrafficParameters.routing(settings, fabric),
                settings.get(TrafficParameters.LIBRARY),
                new Router.Options(settings.get(TrafficParameters.PXN) == Toggle.ON, settings.get(SharedSettings.SEED)),
                CollectiveTimer.Over.AUTO,
                settings.get(TrafficParameters.QUEUE_PAIRS),
                false,
                settings.get(BINARY_EXCHANGE) == Toggle.ON,
                OverheadSettings.usual(settings, fabric.usualGpu()).withPathAcross(SCALE_OUT_PATH),
                0);
    }
}
