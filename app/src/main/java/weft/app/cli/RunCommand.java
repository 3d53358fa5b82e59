package weft.app.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import weft.fabric.Finding;
import weft.formats.ResultJson;
import weft.project.Evaluator;
import weft.project.Project;
import weft.registry.Registry;
import weft.study.Result;
import weft.study.Study;
import weft.text.AtomicFile;
import weft.text.BadInputException;
import weft.text.Words;

@Command(name = "run", description = "Runs a study on a project and prints its result.")
final class RunCommand extends Subcommand {

    @Parameters(index = "0", paramLabel = "STUDY", description = "'weft describe' lists them.")
    private String studyId = "";

    @Parameters(index = "1", paramLabel = "PROJECT", description = "A *.weft.json file.")
    private Path file = Path.of("");

    @Mixin
    private ProjectOptions options = new ProjectOptions();

    @Option(names = "--save", paramLabel = "KEY=FILE", description = "Writes one of the files that the result offers.")
    private List<String> saves = new ArrayList<>();

    @Option(names = "--json", description = "Prints JSON, in base units.")
    private boolean json;

    @Override
    public Integer call() {
        Study<?> study = Registry.study(studyId);
        Evaluator evaluator = new Evaluator();
        Project project = options.load(file, study, evaluator);
        Result result = evaluator.run(study, project, new ProgressLines(err()));
        List<Finding> findings = Stream.concat(
                        evaluator.check(project, study.rules()).stream(), result.findings().stream())
                .distinct()
                .toList();
        saves.stream()
                .map(Words::pair)
                .forEach(pair -> AtomicFile.write(
                        Path.of(pair.getValue()),
                        BadInputException.at(
                                        "--save",
                                        () -> Words.pick(result.attachments(), Result.Attachment::key, pair.getKey()))
                                .text()
                                .get()));
        warn(findings);
        if (json) {
            out().print(ResultJson.of(study, project.settings(), result, findings));
        } else {
            out().println(study.title() + " of " + project.name() + ". " + result.caption() + ".");
            print(result);
        }
        return SUCCESS;
    }
}
