package weft.app.cli;

import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import weft.project.Evaluator;
import weft.project.Project;

/** The files that studies read, for the commands that run them. */
final class InputOptions {
    @Option(names = "--trace", paramLabel = "FILE", description = "A fault trace, in place of the project's.")
    private @Nullable Path trace;

    @Option(
            names = "--demand",
            paramLabel = "FILE",
            description = "A demand matrix, in place of the project's or of a collective.")
    private @Nullable Path demand;

    Project applyTo(Project project, Evaluator evaluator) {
        Project traced = trace == null ? project : project.withTrace(Optional.of(evaluator.referToTrace(trace)));
        return demand == null ? traced : traced.withDemand(Optional.of(evaluator.referToDemand(demand)));
    }
}
