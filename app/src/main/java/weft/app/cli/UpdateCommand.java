package weft.app.cli;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import weft.core.text.Words;
import weft.io.project.ProjectFile;
import weft.io.text.OutputFile;
import weft.project.CatalogueUpdate;
import weft.project.Project;

@Command(
        name = "update",
        description =
                "Gives a project's parts the catalogue's values, and lists what changed. Your own prices and values stay.")
final class UpdateCommand extends Subcommand {
    @Parameters(paramLabel = "PROJECT", description = "A *.weft.json file.")
    private Path file = Path.of("");

    @Option(
            names = {"-o", "--output"},
            paramLabel = "PROJECT",
            description = "The file to write. Without it the project is replaced, and a backup is kept.")
    private @Nullable Path output;

    @Override
    public Integer call() {
        Project project = ProjectFile.read(file);
        CatalogueUpdate update = CatalogueUpdate.of(project.parts());
        if (output != null || !update.changes().isEmpty()) {
            save(
                    project.withParts(update.updated()),
                    OutputFile.at(output == null ? file : output, project.referencedFiles()));
        }
        update.changes().forEach(change -> out().println(Words.oneLine(change.describe())));
        out().println(Words.count(update.changes().size(), "value") + " updated");
        return SUCCESS;
    }
}
