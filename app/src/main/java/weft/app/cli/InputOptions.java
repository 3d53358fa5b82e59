package weft.app.cli;

import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import weft.project.Evaluator;
import weft.project.FileReference;
import weft.project.Project;

/** The files that studies read, for the commands that run them. */
final class InputOptions {
    @Option(names = "--trace", paramLabel = "FILE", description = "A fault trace, in place of the project's.")
    private @Nullable Path trace;

    @Mixin
    private LogOption log = new LogOption();

    @Option(
            names = "--demand",
            paramLabel = "FILE",
            description = "A demand matrix, in place of the project's or of a collective.")
    private @Nullable Path demand;

    Project applyTo(Project project, Evaluator evaluator) {
        Optional<FileReference> own = project.trace()
                .map(file -> new FileReference(
                        file.path(), file.sha256(), file.reading().with(log.corrections())));
        Project traced =
                project.withTrace(trace == null ? own : Optional.of(evaluator.referToTrace(trace, log.corrections())));
        return demand == null ? traced : traced.withDemand(Optional.of(evaluator.referToDemand(demand)));
    }
}
