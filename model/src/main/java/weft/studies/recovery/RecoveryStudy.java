package weft.studies.recovery;

import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import weft.fabric.Fabric;
import weft.parameter.Parameter;
import weft.parameter.Settings;
import weft.parts.Attribute;
import weft.study.MemoKey;
import weft.study.Result;
import weft.study.SharedSettings;
import weft.study.Study;
import weft.study.StudyContext;
import weft.study.StudyGroup;

/** Times a scheduled reconfiguration on every switched path, and works out what traffic can afford it. */
public final class RecoveryStudy implements Study<RecoveryStudy.Output> {
    private static final MemoKey<Structures> STRUCTURES =
            new MemoKey<>(CircuitDisturbance.OCCUPANCY, SharedSettings.SEED);

    /** {@code tiers} has the worst path under each preset. */
    public record Output(
            LinkRecovery recovery,
            Bursts bursts,
            Map<Tier, RecoveryTiming> tiers,
            List<Remedy> remedies,
            RecoveryDistribution distribution,
            Optional<Structures> structures) {}

    @Override
    public String id() {
        return "recovery";
    }

    @Override
    public String title() {
        return "Recovery";
    }

    @Override
    public StudyGroup group() {
        return StudyGroup.OPTICS;
    }

    @Override
    public String question() {
        return "How long is a link dark when light is switched, and what traffic can afford that?";
    }

    @Override
    public List<Parameter<?>> parameters() {
        return Parameter.join(
                List.of(Tier.PARAMETER, Bursts.SIZE, Bursts.COUNT, Bursts.TARGET, Bursts.RATE),
                LinkRecovery.PARAMETERS,
                List.of(
                        TimeBudgets.TOLERANCE,
                        CircuitDisturbance.OCCUPANCY,
                        SharedSettings.FAILED,
                        SharedSettings.SEED));
    }

    @Override
    public List<String> limits() {
        return List.of(
                "The times are engineering budgets from Zhou and Huang's study, and our split of them. None was measured on a prototype.",
                "It covers scheduled reconfiguration, where the next path is known. Noticing a fault and choosing a new path are not counted.",
                "The health check is a lock indication. It does not prove a bit error rate.",
                "A tier changes timing only. Its switch's port count and loss, and its parts' prices, are not applied to the design.",
                "Stages vary independently and evenly within their tolerance, and never enough to change the depth of recovery.");
    }

    @Override
    public Optional<String> whyNot(Fabric fabric) {
        return PathSurvey.findsPaths(fabric)
                ? Optional.empty()
                : Optional.of(
                        "Nothing in this fabric switches light. Join two elements to a circuit switch, set a spine to optical, or use a K-hop ring.");
    }

    @Override
    public Output compute(StudyContext context) {
        Settings settings = context.settings();
        LinkRecovery recovery = LinkRecovery.of(context);
        RecoveryConfiguration configuration = recovery.configuration();
        OpticalPort a = configuration.ports().get(recovery.worst().pair().a());
        OpticalPort b = configuration.ports().get(recovery.worst().pair().b());
        Map<Tier, RecoveryTiming> tiers = new EnumMap<>(Tier.class);
        Tier.PRESETS.forEach(tier -> tiers.put(
                tier,
                RecoveryConfiguration.of(configuration.survey(), tier, settings).worst()));
        context.checkCancelled();
        Optional<Structures> structures = configuration.ports().stream()
                .filter(OpticalPort::isOnCircuitSwitch)
                .map(port -> port.switches().get(0))
                .max(Comparator.comparingDouble(
                        part -> part.amount(Attribute.PORTS).orElse(0)))
                .map(part -> context.remembered(
                        STRUCTURES.about(part.id()),
                        () -> Structures.of(
                                part, settings.get(CircuitDisturbance.OCCUPANCY), context.random("circuits", 0))));
        return new Output(
                recovery,
                Bursts.of(settings, Math.min(a.bitsPerSecond(), b.bitsPerSecond())),
                tiers,
                Remedy.ranked(configuration),
                RecoveryDistribution.of(
                        recovery.paths(), settings.get(TimeBudgets.TOLERANCE), context.random("tolerances", 0)),
                structures);
    }

    @Override
    public Result present(Output output) {
        return new RecoveryResult(output).toResult();
    }
}
