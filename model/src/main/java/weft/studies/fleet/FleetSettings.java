package weft.studies.fleet;

import java.util.Optional;
import weft.core.parameter.Basis;
import weft.core.parameter.Domain;
import weft.core.parameter.Parameter;
import weft.core.parameter.Settings;
import weft.core.parameter.Toggle;
import weft.core.units.Unit;
import weft.engine.fleet.Packing;
import weft.studies.FileSlot;
import weft.studies.replay.FaultSettings;

/** The jobs of a shared cluster, and how they are scheduled. */
public final class FleetSettings {
    enum Durations {
        STRETCHED,
        AS_LOGGED
    }

    public static final FileSlot LOG = new FileSlot(
            "jobs",
            "Job log",
            "The output of sacct, or any table with each job's time of submission, its GPUs, and its length or its end.",
            "the mix");

    static final Parameter<String> COLUMNS = Parameter.advanced("fleet.job-log", "Reading the job log")
            .means(
                    "What is guessed wrongly, as in gpus=Cards, unit=min. It takes the headings for submit, gpus, length, start, end and id, and a unit, dates, zone and sheet.")
            .taking(new Domain.Text())
            .byDefault("", Basis.choice("guessed"))
            .asCondition();

    public static final Parameter<Optional<Double>> LOAD = Parameter.of("fleet.load", "Load")
            .means(
                    "The GPU time that jobs ask for, over the cluster's. With auto a log keeps its own times, and the mix never lets the queue empty, which gives the cluster's capacity.")
            .taking(Domain.Amount.of(Unit.RATIO, "1%", "200%")
                    .stoppingAt("30%", "50%", "60%", "70%", "80%", "85%", "90%", "95%"))
            .autoByDefault(Basis.choice("a cluster is bought to be full"))
            .asCondition();

    public static final Parameter<Optional<Integer>> LARGEST = Parameter.of("fleet.largest-job", "Largest job")
            .means(
                    "The mix has this size and eight halvings of it. With auto it is the power of two that is nearest to a quarter of the cluster.")
            .taking(Domain.Count.of(1, 1 << 20)
                    .in(Unit.GPUS)
                    .stoppingAt(8, 16, 32, 64, 128, 256, 512, 1024, 2048, 4096, 8192, 16_384))
            .autoByDefault(Basis.choice("large enough to cross the spines, and small enough to share them"))
            .asCondition();

    public static final Parameter<Packing> PACKING = Parameter.of("fleet.packing", "Packing")
            .means(
                    "Topology takes the fewest scale-up domains and then the fewest leaves, first-fit the lowest free nodes, and random any.")
            .taking(Packing.class)
            .byDefault("topology", Basis.choice("as Slurm's block and tree plug-ins do"));

    static final Parameter<Toggle> BACKFILL = Parameter.of("fleet.backfill", "Backfill")
            .means("Whether a later job may start first, where that does not delay the job at the head of the queue.")
            .taking(Toggle.class)
            .byDefault("on", Basis.choice("Slurm's default"));

    static final Parameter<Durations> DURATIONS = Parameter.advanced("fleet.durations", "Lengths of jobs")
            .means("Whether a job takes longer where its placement or other jobs slow it.")
            .taking(Durations.class)
            .byDefault("stretched", Basis.choice("that is how the fabric shows"))
            .asCondition();

    static final Parameter<Optional<Integer>> SAMPLES = Parameter.advanced("fleet.moments", "Moments routed")
            .means("At how many moments of the run the traffic of every running job is routed.")
            .taking(Domain.Count.of(1, 10_000).stoppingAt(8, 16, 32, 64, 128, 256))
            .autoByDefault(
                    Basis.choice(
                            "until the time that jobs lose is known to 0.15% of the cluster's, from 8 to 256, and down to 4 on the largest fabrics"));

    private FleetSettings() {}

    /** What makes a run of the mix about four times as quick. Nothing, where its length is set. */
    public static Settings shortRun(Settings settings) {
        return settings.get(FaultSettings.HORIZON).isPresent()
                ? Settings.NONE
                : Settings.NONE
                        .withValue(FaultSettings.HORIZON, Optional.of(30 * Unit.DAY))
                        .withValue(SAMPLES, Optional.of(8));
    }

    /** The largest job for clusters that are compared, and so must meet the same jobs. Nothing, where each would choose the same. */
    public static Optional<Integer> largestSharedBy(int fewestGpus, int mostGpus) {
        int usual = JobMix.usualLargest(mostGpus);
        return usual == JobMix.usualLargest(fewestGpus)
                ? Optional.empty()
                : Optional.of(Math.min(usual, Math.max(1, Integer.highestOneBit(fewestGpus / 2))));
    }
}
