package weft.studies.fleet;

import static java.util.stream.Collectors.toMap;

import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import weft.core.parameter.Settings;
import weft.core.parameter.Toggle;
import weft.core.units.Unit;
import weft.engine.fleet.FleetRun;
import weft.engine.fleet.Neighbourhoods;
import weft.engine.fleet.Packing;
import weft.engine.parallelism.JobNetwork;
import weft.studies.Step;
import weft.studies.StudyContext;
import weft.studies.job.NodeFaults;
import weft.studies.replay.FaultSettings;
import weft.studies.training.NetworkSettings;

/**
 * What the jobs are, how they are split, and how quickly they run where they land. It is found in a trial with no faults, so that
 * runs which differ only in their faults share it.
 *
 * @param segments by the size of a job, how many of its GPUs must be in one scale-up domain
 * @param samples none, where every job runs at full speed
 */
record FleetPlan(
        Submissions submissions,
        Neighbourhoods near,
        SharedTraffic traffic,
        Map<Integer, Integer> segments,
        Optional<List<SampledSpeeds.Sample>> samples) {
    private static final Settings NO_FAULTS = Settings.NONE
            .withValue(FaultSettings.FAULT_RATE, 0.0)
            .withValue(FaultSettings.SCOPE, FaultSettings.SCOPE.fallback())
            .withValue(FaultSettings.PART_FAULTS, Optional.of(Toggle.OFF))
            .withValue(FaultSettings.PART_FAULT_RATE, 0.0);

    /** Layouts that are timed on the graph, for each size of job. */
    private static final int MOST_TIMED = 4;

    /** The mix is steady, so this much of it shows enough. */
    private static final double TRIAL = 90 * Unit.DAY;

    /** Slow jobs stay longer, and so meet each other more than at full speed. Past this share of their time, there is a second trial. */
    private static final double SLOWED_ENOUGH_TO_MATTER = 0.03;

    static FleetPlan of(StudyContext context, boolean isRough) {
        return context.with(NO_FAULTS)
                .outputOf(new Step<>(
                        List.of(FleetPlan.class, isRough), FleetSimulation.NEEDS, sound -> find(sound, isRough)));
    }

    private static FleetPlan find(StudyContext context, boolean isRough) {
        Settings settings = context.settings();
        JobNetwork network = context.outputOf(NetworkSettings.NETWORK);
        network.requireWorkingGpus();
        Neighbourhoods near = new Neighbourhoods(network.graph());
        Submissions submissions = Submissions.of(context, network.usableGpus(1));
        JobSplits splits = JobSplits.of(context, submissions, network.usableGpus(1), isRough ? 1 : MOST_TIMED);
        SharedTraffic traffic = new SharedTraffic(network, splits, context::checkCancelled);
        Segments segments = new Segments(
                context, near, traffic, !isRough && settings.get(FleetSettings.PACKING) == Packing.TOPOLOGY);
        Set<Integer> sizes = new HashSet<>(splits.bySize().keySet());
        submissions.jobs().forEach(job -> sizes.add(job.gpus()));
        Supplier<FleetPlan> atFullSpeed = () -> new FleetPlan(
                submissions,
                near,
                traffic.cancelledBy(() -> {}),
                sizes.stream().collect(toMap(size -> size, segments::of)),
                Optional.empty());
        if (settings.get(FleetSettings.DURATIONS) == FleetSettings.Durations.AS_LOGGED) {
            return atFullSpeed.get();
        }
        NodeFaults failed = NodeFaults.of(context, submissions.horizon());
        FleetPlan plan;
        do {
            plan = atFullSpeed.get().afterTrial(context, failed);
        } while (segments.enlargeFor(plan.samples.orElseThrow()));
        return plan.slowed() > SLOWED_ENOUGH_TO_MATTER ? plan.afterTrial(context, failed) : plan;
    }

    private FleetPlan afterTrial(StudyContext context, NodeFaults failed) {
        double seconds = submissions.log().isEmpty() ? Math.min(TRIAL, submissions.horizon()) : submissions.horizon();
        FleetRun trial = new FleetSimulation(context, this, failed).run(seconds);
        return new FleetPlan(
                submissions,
                near,
                traffic,
                segments,
                Optional.of(Moments.sample(context, traffic.cancelledBy(context::checkCancelled), trial)));
    }

    /** The share of their speed that the sampled jobs lose, by their GPUs. */
    private double slowed() {
        List<SampledSpeeds.Sample> all = samples.orElseThrow();
        return all.stream()
                        .mapToDouble(job ->
                                job.stint().job().gpus() * (1 - job.speed().shared()))
                        .sum()
                / all.stream().mapToDouble(job -> job.stint().job().gpus()).sum();
    }
}
