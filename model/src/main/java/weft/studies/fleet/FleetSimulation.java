package weft.studies.fleet;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import weft.core.parameter.Settings;
import weft.core.parameter.Toggle;
import weft.core.units.Unit;
import weft.engine.fleet.Allocation;
import weft.engine.fleet.Allocator;
import weft.engine.fleet.FleetRun;
import weft.engine.fleet.Pace;
import weft.engine.fleet.Scheduler;
import weft.studies.Needs;
import weft.studies.Step;
import weft.studies.StudyContext;
import weft.studies.job.NodeFaults;
import weft.studies.job.policy.Checkpoints;
import weft.studies.job.policy.JobPolicy;
import weft.studies.replay.FaultSettings;

/** Schedules the jobs of a plan through some faults. */
final class FleetSimulation implements Scheduler.Workload {
    static final Needs NEEDS = Needs.of(
                    FleetSettings.PACKING, FleetSettings.BACKFILL, FleetSettings.DURATIONS, FleetSettings.SAMPLES)
            .and(Submissions.NEEDS)
            .and(JobPolicy.INTERVAL, JobPolicy.SAVE)
            .and(JobSplits.NEEDS)
            .and(NodeFaults.NEEDS);

    static final Step<FleetOutcome> STEP = Step.of(NEEDS, context -> outcomeOf(context, false));

    /** Four days at full speed, with no faults of parts, give the cost to within a few percent unless the network is thin. */
    private static final Settings ROUGHLY = Settings.NONE
            .withValue(FleetSettings.DURATIONS, FleetSettings.Durations.AS_LOGGED)
            .withValue(JobPolicy.RUNS, 1)
            .withValue(FaultSettings.HORIZON, Optional.of(4 * Unit.DAY))
            .withValue(FaultSettings.PART_FAULTS, Optional.of(Toggle.OFF));

    private final StudyContext context;
    private final FleetPlan plan;
    private final NodeFaults faults;
    private final Optional<SampledSpeeds> speeds;
    private final double save;
    private final Map<Integer, Double> intervals = new HashMap<>();

    FleetSimulation(StudyContext context, FleetPlan plan, NodeFaults faults) {
        this.context = context;
        this.plan = plan;
        this.faults = faults;
        this.speeds = plan.samples()
                .map(samples ->
                        new SampledSpeeds(plan.traffic().cancelledBy(context::checkCancelled), plan.near(), samples));
        this.save = context.settings().get(JobPolicy.SAVE);
    }

    static FleetOutcome rough(StudyContext context) {
        return outcomeOf(context.quietlyWith(ROUGHLY), true);
    }

    private static FleetOutcome outcomeOf(StudyContext context, boolean isRough) {
        FleetPlan plan = FleetPlan.of(context, isRough);
        double horizon = plan.submissions().horizon();
        NodeFaults faults = NodeFaults.of(context, horizon);
        return new FleetOutcome(
                plan.submissions(),
                plan.traffic(),
                plan.segments(),
                faults,
                plan.near(),
                new FleetSimulation(context, plan, faults).run(horizon));
    }

    FleetRun run(double seconds) {
        Settings settings = context.settings();
        Scheduler.Policy policy = new Scheduler.Policy(
                settings.get(FleetSettings.BACKFILL) == Toggle.ON,
                plan.submissions().backlog(),
                seconds);
        Allocator allocator = new Allocator(
                context.scaleUpRegions(),
                plan.near(),
                settings.get(FleetSettings.PACKING),
                context.random("packing", 0));
        return new Scheduler(allocator, this, policy, context::checkCancelled)
                .run(plan.submissions().jobs(), faults.events());
    }

    @Override
    public int groupOf(int gpus) {
        return requireNonNull(plan.segments().get(gpus));
    }

    @Override
    public Pace paceOf(int gpus, Allocation allocation) {
        double share = (double) gpus / plan.near().gpus().count();
        return new Pace(
                speeds.map(sampled -> sampled.of(gpus, allocation)).orElse(Pace.Speed.FULL),
                plan.traffic().crossesLinks(gpus) ? share * faults.stalled() : 0,
                intervals.computeIfAbsent(
                        gpus, any -> Checkpoints.interval(context.settings(), share * faults.restartsPerSecond())),
                save,
                faults.restart());
    }
}
