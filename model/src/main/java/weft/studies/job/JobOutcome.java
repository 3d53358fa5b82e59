package weft.studies.job;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import weft.core.parameter.Settings;
import weft.engine.faults.TracePlacement;
import weft.fabric.Finding;
import weft.studies.training.OperatingPoint;

/**
 * The job study's output.
 *
 * @param paceBasis where the speed under faults of the network comes from, if any fault needed one
 */
public record JobOutcome(
        Settings settings,
        OperatingPoint point,
        TracePlacement placement,
        List<Finding> warnings,
        FaultRecovery recovery,
        Flaps flaps,
        Optional<String> paceBasis,
        JobTrials trials,
        List<Run> runs) {
    /** {@code shares} are of the horizon. */
    record Run(Map<TimeCategory, Double> shares, int interruptions, long restarts) {
        static Run of(JobRun jobs) {
            return new Run(
                    Stream.of(TimeCategory.values()).collect(toMap(category -> category, jobs::share)),
                    jobs.incidents().size(),
                    jobs.incidents().stream()
                            .filter(incident -> incident.restarts)
                            .count());
        }
    }

    /** Of all the jobs together. */
    public int gpus() {
        return trials.plan().jobs() * point.gpus();
    }

    /** Between checkpoints, in seconds. */
    public double interval() {
        return trials.plan().interval();
    }

    /** In each run, as a share of the horizon. */
    public double[] shares(TimeCategory category) {
        return runs.stream()
                .mapToDouble(run -> requireNonNull(run.shares().get(category)))
                .toArray();
    }

    public String traceName() {
        return placement.trace().name();
    }
}
