package weft.app.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.OptionalDouble;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import weft.app.about.About;
import weft.project.Evaluator;
import weft.project.Project;
import weft.registry.Registry;
import weft.text.AtomicFile;
import weft.text.BadInputException;
import weft.views.report.Chapter;
import weft.views.report.HtmlReport;

@Command(
        name = "report",
        description = "Writes one self-contained page with each project's drawing, results and assumptions.")
final class ReportCommand extends Subcommand {

    @Parameters(arity = "1..*", paramLabel = "PROJECT", description = "One or more *.weft.json files.")
    private List<Path> files = new ArrayList<>();

    @Mixin
    private PartsOption parts = new PartsOption();

    @Mixin
    private InputOptions inputs = new InputOptions();

    @Option(
            names = {"-o", "--output"},
            required = true,
            paramLabel = "FILE",
            description = "The page to write, such as review.html.")
    private Path output = Path.of("");

    @Override
    public Integer call() {
        if (!output.toString().toLowerCase(Locale.ROOT).matches(".*\\.html?")) {
            throw new BadInputException(output + ": a report is written as HTML, so its name must end in .html");
        }
        Evaluator evaluator = new Evaluator();
        List<Project> projects = files.stream()
                .map(Registry.PROJECT_FILE::read)
                .map(parts::applyTo)
                .map(project -> inputs.applyTo(project, evaluator))
                .toList();
        List<Chapter> chapters = new ArrayList<>();
        for (int i = 0; i < projects.size(); i++) {
            Project project = projects.get(i);
            boolean nameIsShared = projects.stream()
                            .filter(other -> other.name().equals(project.name()))
                            .count()
                    > 1;
            Chapter chapter = Chapter.of(
                    nameIsShared ? files.get(i).toString() : project.name(),
                    project,
                    evaluator,
                    OptionalDouble.empty());
            chapters.add(chapter);
        }
        AtomicFile.write(output, HtmlReport.of(chapters, About.version()));
        chapters.forEach(chapter -> warn(chapter.findings()));
        return SUCCESS;
    }
}
