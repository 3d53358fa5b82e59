package weft.studies.job;

import java.util.Optional;
import weft.parameter.Basis;
import weft.parameter.Domain;
import weft.parameter.Parameter;
import weft.parameter.Toggle;
import weft.units.Unit;

/** What a job is, and how it is run. */
public final class JobSettings {
    public enum Shortage {
        WAIT,
        SHRINK
    }

    public static final Parameter<Double> INTERVAL = Parameter.of(
            "job.checkpoint-interval",
            "Checkpoint every",
            "How long a job computes between two checkpoints.",
            Domain.Amount.of(Unit.SECONDS, "1s", "1y")
                    .stoppingAt("2min", "5min", "10min", "20min", "30min", "1h", "2h", "4h", "8h"),
            "30min",
            Basis.estimate("common in large training runs"));
    static final Parameter<Double> SAVE = Parameter.of(
            "job.checkpoint-time",
            "Checkpoint takes",
            "How long a job stands still to save one.",
            Domain.Amount.of(Unit.SECONDS, "0", "1d")
                    .stoppingAt("1s", "5s", "15s", "30s", "1min", "2min", "5min", "10min"),
            "60s",
            Basis.estimate("a sharded write to fast storage"));
    static final Parameter<Shortage> SHORTAGE = Parameter.of(
            "job.when-short",
            "When GPUs are short",
            "Whether a job waits for its full size, or runs on with fewer groups.",
            new Domain.Choice<>(Shortage.class),
            "wait",
            Basis.choice("most jobs are not elastic"));
    static final Parameter<Integer> JOBS = Parameter.of(
                    "job.jobs",
                    "Jobs",
                    "How many equal jobs share the job size. When GPUs are short, those that are running keep theirs.",
                    Domain.Count.of(1, 256).stoppingAt(1, 2, 4, 8, 16, 32),
                    "1",
                    Basis.choice("one large run"))
            .asAdvanced();
    static final Parameter<Optional<Double>> COMMUNICATION = Parameter.of(
                    "job.communication-share",
                    "Time on the network",
                    "The share of a step that waits for traffic, and so stretches when bandwidth is lost. With auto the training study's own step is timed on what works.",
                    new Domain.Derived<>(Domain.Amount.of(Unit.RATIO, "0", "100%")),
                    "auto",
                    Basis.estimate("20% where the model does not fit"))
            .asAdvanced();
    static final Parameter<Toggle> LEAVES = Parameter.of(
                    "job.leave-slow-links",
                    "Leave slow links",
                    "Whether a job moves to spares when a slow link would cost it more than a restart.",
                    new Domain.Choice<>(Toggle.class),
                    "on",
                    Basis.choice("as operators drain slow nodes"))
            .asAdvanced();
    static final Parameter<Integer> RUNS = Parameter.of(
                    "job.runs",
                    "Placements",
                    "How many times the trace is shuffled onto the fabric.",
                    Domain.Count.of(1, 10_000).stoppingAt(1, 5, 10, 20, 50, 100),
                    "20",
                    Basis.choice("enough for three digits of goodput"))
            .asAdvanced();

    static final Parameter<Double> DETECT = stage(
            "detect-time", "Detect", "From a fault until the controller knows of it.", "10s", "a missed heartbeat");
    static final Parameter<Double> COMPUTE =
            stage("compute-time", "Compute paths", "Choosing the new groups and paths.", "10ms", "a graph search");
    static final Parameter<Optional<Double>> BRING_UP = Parameter.of(
                    "job.link-bring-up",
                    "Link bring-up",
                    "Resetting and training a link after its light has moved. Commodity NICs behind a circuit switch have been measured at 5.7 s.",
                    new Domain.Derived<>(DETECT.domain()),
                    "auto",
                    Basis.choice("the recovery study's"))
            .asAdvanced();
    static final Parameter<Double> REBUILD = stage(
            "rebuild-time",
            "Rebuild the group",
            "Setting up the communication group again.",
            "15s",
            "a communicator of thousands of ranks");
    public static final Parameter<Double> RESTART = Parameter.of(
            "job.restart-time",
            "Restart",
            "After a node fault: starting on a spare and loading the last checkpoint.",
            Domain.Amount.of(Unit.SECONDS, "0", "1d")
                    .stoppingAt("30s", "1min", "2min", "5min", "9.5min", "15min", "20min"),
            "9.5min",
            Basis.paper("job restarts take 5 to 20 min; with the other stages this makes about 10"));
    static final Parameter<Double> REPLAY = stage(
            "collective-time",
            "Replay a collective",
            "After a bypassed link fault, in place of a restart.",
            "100ms",
            "one large all-reduce");

    private JobSettings() {}

    private static Parameter<Double> stage(String name, String label, String meaning, String fallback, String basis) {
        return Parameter.of(
                        "job." + name,
                        label,
                        meaning,
                        Domain.Amount.of(Unit.SECONDS, "0", "1d"),
                        fallback,
                        Basis.estimate(basis))
                .asAdvanced();
    }
}
