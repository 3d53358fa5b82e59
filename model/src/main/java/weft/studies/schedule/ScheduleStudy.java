package weft.studies.schedule;

import java.util.List;
import java.util.Optional;
import weft.analysis.Failures;
import weft.fabric.Fabric;
import weft.parameter.Basis;
import weft.parameter.Domain;
import weft.parameter.Parameter;
import weft.parameter.Settings;
import weft.studies.recovery.LinkRecovery;
import weft.study.MemoKey;
import weft.study.Result;
import weft.study.SharedSettings;
import weft.study.Study;
import weft.study.StudyContext;
import weft.study.StudyGroup;
import weft.text.BadInputException;
import weft.traffic.Workload;
import weft.units.Unit;

/** Schedules a collective, or the user's demand, on the drawn circuit switches. */
public final class ScheduleStudy implements Study<Schedule> {
    static final Parameter<Double> GAP = Parameter.of(
            "schedule.gap",
            "Gap before it",
            "How long the links are idle before each collective. A reconfiguration can hide there.",
            Domain.Amount.of(Unit.SECONDS, "0", "60s")
                    .stoppingAt("0", "50ns", "200ns", "1us", "5us", "50us", "1ms", "200ms"),
            "1us",
            Basis.estimate("the launch of a kernel"));
    static final Parameter<Configuration> CONFIGURATION = Parameter.of(
            "schedule.configuration",
            "Configuration",
            "A switch sets all its circuits at once, or one after another.",
            new Domain.Choice<>(Configuration.class),
            "batch",
            Basis.paper("Zhou and Huang's parallel batch configuration"));

    /** As many as the largest MEMS switch in the catalogue has ports. The work grows with the cube of it. */
    private static final int MOST_ISLANDS = 320;

    private static final MemoKey<CircuitFabric> SPINE = new MemoKey<>(SharedSettings.FAILED);
    private static final MemoKey<Planner> PLANNER =
            new MemoKey<>(Parameter.join(Workload.PARAMETERS, List.of(SharedSettings.FAILED)));

    private static final MemoKey<PacketSpine> CPO = new MemoKey<>(PacketSpine.PARAMETERS);
    private static final MemoKey<BreakEven> BREAK_EVEN = new MemoKey<>(
            Parameter.join(Workload.PARAMETERS, PacketSpine.PARAMETERS, List.of(GAP, SharedSettings.FAILED)));

    enum Configuration {
        BATCH,
        SERIAL
    }

    @Override
    public String id() {
        return "schedule";
    }

    @Override
    public String title() {
        return "Schedule";
    }

    @Override
    public StudyGroup group() {
        return StudyGroup.PERFORMANCE;
    }

    @Override
    public String question() {
        return "Does reconfiguring the circuits finish a collective sooner than leaving them fixed?";
    }

    @Override
    public List<Parameter<?>> parameters() {
        return Parameter.join(
                Workload.PARAMETERS,
                List.of(GAP, CONFIGURATION),
                PacketSpine.PARAMETERS,
                LinkRecovery.PARAMETERS,
                List.of(SharedSettings.FAILED));
    }

    @Override
    public List<String> limits() {
        return List.of(
                "Times count bandwidth and reconfiguration only: no latency, queueing or congestion within a box or a cube.",
                "Traffic is striped over all planes and takes one circuit. It is never relayed, which could let static circuits serve more peers.",
                "The two directions of a link are switched separately. A switch for bidirectional fibres would tie them together.",
                "Every reconfiguration is given the worst path's recovery and guard band, and darkens all the circuits of its layer.",
                "The break-even price is of the purchase alone, without power. The CPO spine has as many ports as the circuit switches, and is crossed once in a collective.",
                "The schedule is the best of a few heuristics, and not proved to be the shortest. Light that passes several switches is not scheduled.");
    }

    @Override
    public boolean readsDemand() {
        return true;
    }

    @Override
    public Optional<String> whyNot(Fabric fabric) {
        int islands = CircuitFabric.mostIslandsAtASwitch(fabric);
        if (islands > MOST_ISLANDS) {
            return Optional.of("A circuit switch here joins %s groups of GPUs, and schedules are made for up to %d."
                    .formatted(Unit.NUMBER.format(islands), MOST_ISLANDS));
        }
        return islands > 1
                ? Optional.empty()
                : Optional.of(
                        "No traffic needs a circuit switch here. Set a spine to optical, or join two separate groups of GPUs to a circuit switch.");
    }

    @Override
    public Schedule compute(StudyContext context) {
        Settings settings = context.settings();
        CircuitFabric spine = context.remembered(SPINE, () -> spineOf(context.failures()));
        Planner planner = context.remembered(
                PLANNER,
                () -> new Planner(
                        spine,
                        context.demand()
                                .map(demand -> SpineDemand.of(spine, demand))
                                .orElseGet(() -> SpineDemand.of(
                                        spine, settings.get(Workload.KIND), settings.get(Workload.MESSAGE))),
                        context::checkCancelled));
        PacketSpine cpo = context.remembered(CPO, () -> PacketSpine.of(context.fabric(), settings));
        BreakEven breakEven = context.remembered(
                BREAK_EVEN, () -> BreakEven.of(planner, cpo, settings.get(GAP), context::checkCancelled));
        return new Schedule(planner, LinkRecovery.of(context), breakEven, settings, context::checkCancelled);
    }

    /** Failures can leave nothing to schedule, or split islands into too many. */
    private CircuitFabric spineOf(Failures failures) {
        CircuitFabric spine = CircuitFabric.of(failures)
                .orElseThrow(
                        () -> BadInputException.misfit(
                                "failed: no circuit switch is left that joins two groups of GPUs. Restore a switch or a link."));
        if (!failures.isEmpty()) {
            whyNot(failures.working()).ifPresent(reason -> {
                throw BadInputException.misfit("failed: " + reason);
            });
        }
        return spine;
    }

    @Override
    public Result present(Schedule schedule) {
        return new ScheduleResult(schedule).toResult();
    }
}
