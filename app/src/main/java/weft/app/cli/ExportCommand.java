package weft.app.cli;

import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import weft.fabric.Network;
import weft.project.Evaluator;
import weft.project.Project;
import weft.registry.Registry;
import weft.study.Overlay;
import weft.text.AtomicFile;
import weft.text.BadInputException;
import weft.text.Words;
import weft.views.export.DrawingFormat;
import weft.views.layout.Layout;
import weft.views.paint.Picture;
import weft.views.theme.Palette;

@Command(name = "export", description = "Writes a project's whole drawing.")
final class ExportCommand extends Subcommand {
    @Parameters(paramLabel = "PROJECT", description = "A *.weft.json file.")
    private Path file = Path.of("");

    @Option(
            names = "--format",
            paramLabel = "FORMAT",
            description = "svg, pdf or png. Without it, the output's suffix decides.")
    private String format = "";

    @Option(
            names = "--network",
            paramLabel = "NETWORK",
            description = "scale-up, which is the default, scale-out or sync.")
    private String network = Words.keyOf(Network.SCALE_UP);

    @Option(
            names = {"-o", "--output"},
            required = true,
            paramLabel = "FILE",
            description = "The file to write.")
    private Path output = Path.of("");

    @Override
    public Integer call() {
        String suffix = output.toString().substring(output.toString().lastIndexOf('.') + 1);
        DrawingFormat chosen = BadInputException.at(
                "--format", () -> Words.constant(DrawingFormat.class, format.isEmpty() ? suffix : format));
        Network view = BadInputException.at("--network", () -> Words.constant(Network.class, network));
        Project project = Registry.PROJECT_FILE.read(file);
        Picture picture = new Picture(
                Layout.of(new Evaluator().expand(project), project.alternative().drawing(), view), Overlay.NONE);
        AtomicFile.write(output, BadInputException.at(file.toString(), () -> chosen.write(picture, Palette.LIGHT)));
        return SUCCESS;
    }
}
