package weft.studies.training;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import weft.core.parameter.Settings;
import weft.engine.faults.FaultSchedule;
import weft.engine.groups.GroupCount;
import weft.engine.groups.ScaleUpRegions;
import weft.fabric.Targets;
import weft.studies.Needs;
import weft.studies.Step;
import weft.studies.StudyContext;
import weft.studies.job.policy.Checkpoints;
import weft.studies.job.policy.JobPolicy;
import weft.studies.replay.Faults;

/**
 * The goodput of a job of any size, quickly enough for a search: the share of the time for which the trace leaves it
 * its groups, times what checkpoints and restarts leave of that time. Faults of the network's own parts are left out,
 * since the trace has about as many. Thread-safe.
 */
final class GoodputEstimate {
    static final Step<GoodputEstimate> STEP =
            Step.of(Needs.of(JobPolicy.PARAMETERS).and(Faults.OF_TRACE), GoodputEstimate::new);
    private static final int MOST_RUNS = 20;

    /** A job that never runs is still ranked, by its speed. */
    private static final double LEAST = 1e-9;

    private final Settings settings;
    private final ScaleUpRegions regions;
    private final List<FaultSchedule> schedules;
    private final double faultsPerGpuSecond;
    private final Map<Integer, double[]> presenceByGroup = new ConcurrentHashMap<>();

    private GoodputEstimate(StudyContext context) {
        Faults faults = Faults.ofTrace(context);
        this.settings = context.settings();
        this.regions = NetworkSettings.regions(context);
        this.schedules = context.inParallel(
                0, faults.isRandom() ? Math.min(MOST_RUNS, settings.get(JobPolicy.RUNS)) : 1, faults::schedule);
        this.faultsPerGpuSecond = schedules.stream()
                        .mapToDouble(this::nodeFaultsPerSecond)
                        .average()
                        .orElseThrow()
                / context.fabric().gpus();
    }

    /**
     * For a job of {@code gpus} in scale-up groups of {@code group}. With faults at the rate λ, a cycle of work τ and a checkpoint C takes e^(λR) × (e^(λ(τ + C)) − 1) / λ on average,
     * where R is a restart (Daly, 2006).
     */
    double of(int group, long gpus) {
        double[] presence = presenceByGroup.computeIfAbsent(group, this::presence);
        int groups = (int) (gpus / group);
        double rate = faultsPerGpuSecond * gpus;
        double interval = settings.get(JobPolicy.INTERVAL).orElseGet(() -> Checkpoints.bestInterval(settings, rate));
        double cycle = interval + settings.get(JobPolicy.SAVE);
        double taken =
                rate == 0 ? cycle : Math.exp(rate * settings.get(JobPolicy.RESTART)) * Math.expm1(rate * cycle) / rate;
        return Math.max(LEAST, groups < presence.length ? presence[groups] * interval / taken : 0);
    }

    /** Nodes that fail at one moment interrupt a job once. */
    private double nodeFaultsPerSecond(FaultSchedule schedule) {
        int moments = 0;
        double last = 0;
        for (int change = 0; change < schedule.size(); change++) {
            if (schedule.begins(change)
                    && schedule.time(change) > last
                    && Targets.isNode(regions.fabric(), schedule.target(change))) {
                moments++;
                last = schedule.time(change);
            }
        }
        return moments / schedule.horizon();
    }

    /** By the groups that each job asks for: the share of them that the jobs have, on average. */
    private double[] presence(int group) {
        int most = regions.fabric().gpus() / group;
        double[] atLeast = new double[most + 2];
        schedules.parallelStream()
                .map(schedule -> timeByGroups(schedule, group))
                .forEachOrdered(
                        time -> Arrays.setAll(atLeast, groups -> atLeast[groups] + time[groups] / schedules.size()));
        for (int groups = most; groups >= 0; groups--) {
            atLeast[groups] += atLeast[groups + 1];
        }
        int jobs = settings.get(JobPolicy.JOBS);
        boolean shrinks = settings.get(JobPolicy.SHORTAGE) == JobPolicy.Shortage.SHRINK;
        double[] presence = new double[most / jobs + 1];
        double groupsHeld = 0;
        for (int each = 1; each < presence.length; each++) {
            // Jobs that shrink hold the n-th group whenever n form. Jobs that wait run only when they are whole.
            double jobsWhole = 0;
            for (int job = 1; job <= jobs; job++) {
                groupsHeld += atLeast[(each - 1) * jobs + job];
                jobsWhole += atLeast[job * each];
            }
            presence[each] = (shrinks ? groupsHeld / each : jobsWhole) / jobs;
        }
        return presence;
    }

    /** The share of one run for which just so many groups form. */
    private double[] timeByGroups(FaultSchedule schedule, int group) {
        GroupCount count = regions.count(group);
        double[] time = new double[regions.fabric().gpus() / group + 2];
        double since = 0;
        for (int change = 0; change < schedule.size(); change++) {
            time[count.usableGpus() / group] += (schedule.time(change) - since) / schedule.horizon();
            since = schedule.time(change);
            count.change(schedule.target(change), schedule.begins(change));
        }
        time[count.usableGpus() / group] += 1 - since / schedule.horizon();
        return time;
    }
}
