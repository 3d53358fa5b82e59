package weft.app.cli;

import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import weft.explore.Sensitivity;
import weft.project.Evaluator;
import weft.registry.Registry;
import weft.study.Study;

@Command(
        name = "sensitivity",
        description = "Ranks the settings of a design and a study by how far each moves a figure.")
final class SensitivityCommand extends Subcommand {
    @Parameters(index = "0", paramLabel = "STUDY", description = "'weft describe' lists them.")
    private String studyId = "";

    @Parameters(index = "1", paramLabel = "PROJECT", description = "A *.weft.json file.")
    private Path file = Path.of("");

    @Mixin
    private ProjectOptions options = new ProjectOptions();

    @Option(names = "--figure", paramLabel = "KEY", description = "The default is the study's first headline.")
    private String figure = "";

    @Option(names = "--json", description = "Prints JSON, in base units.")
    private boolean json;

    @Override
    public Integer call() {
        Study<?> study = Registry.study(studyId);
        show(
                Sensitivity.of(
                        study,
                        options.load(file, study, new Evaluator()),
                        figure,
                        Runtime.getRuntime().availableProcessors(),
                        new ProgressLines(err())),
                json);
        return SUCCESS;
    }
}
