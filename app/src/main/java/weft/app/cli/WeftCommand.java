package weft.app.cli;

import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;
import weft.app.about.About;
import weft.core.text.BadInputException;
import weft.core.text.Words;
import weft.core.units.Unit;
import weft.io.project.ProjectFile;
import weft.project.Project;

/** The root command, which opens the window. */
@Command(
        name = "weft",
        description = "A workbench for designing GPU fabrics. With no command, it opens the window.",
        mixinStandardHelpOptions = true,
        scope = CommandLine.ScopeType.INHERIT)
public final class WeftCommand implements Runnable {
    static final int BAD_INPUT = 2;

    /** Not 1, which scripts take for a failed check. */
    private static final int INTERNAL_ERROR = 70;

    private static final List<Class<? extends Subcommand>> SUBCOMMANDS = List.of(
            NewCommand.class,
            RunCommand.class,
            CheckCommand.class,
            UpdateCommand.class,
            DescribeCommand.class,
            TraceCommand.class,
            ImportCommand.class,
            ExportCommand.class,
            DiffCommand.class,
            CompareCommand.class,
            ReportCommand.class,
            SweepCommand.class,
            SensitivityCommand.class,
            SearchCommand.class);

    private final Window window;

    @Parameters(
            arity = "0..1",
            paramLabel = "PROJECT",
            description = "A project to open in the window.",
            scope = CommandLine.ScopeType.LOCAL)
    private @Nullable Path project;

    /** Shows a project, or a sample if there is none, until the user closes the window. */
    public interface Window {
        void open(Optional<Path> file, Optional<Project> project);
    }

    private WeftCommand(Window window) {
        this.window = window;
    }

    /** Returns the exit code. */
    public static int run(String[] arguments, PrintWriter out, PrintWriter err, Window window) {
        try {
            // With nothing to parse, the window need not wait for the parser.
            if (arguments.length == 0) {
                new WeftCommand(window).run();
                return 0;
            }
            int exit = parserFor(arguments, out, err, window).execute(arguments);
            // A PrintWriter keeps its failures to itself.
            if (out.checkError()) {
                throw new BadInputException(
                        "standard output: cannot write, so what it holds is cut short. The disk may be full, or a pipe closed.");
            }
            return exit;
        } catch (RuntimeException problem) {
            return report(problem, err);
        } catch (OutOfMemoryError tooLarge) {
            err.println("weft: this needs more than the "
                    + Unit.BYTES.format((double) Runtime.getRuntime().maxMemory())
                    + " of memory that Java may use. Allow more, as in JAVA_OPTS=-Xmx8g.");
            return BAD_INPUT;
        } finally {
            out.flush();
        }
    }

    private static CommandLine parserFor(String[] arguments, PrintWriter out, PrintWriter err, Window window) {
        CommandLine commands = new CommandLine(new WeftCommand(window));
        subcommandsFor(arguments).forEach(commands::addSubcommand);
        commands.setOut(out)
                .setErr(err)
                .setExpandAtFiles(false)
                .setParameterExceptionHandler((problem, given) -> {
                    err.println("weft: " + problem.getMessage() + ". See '"
                            + problem.getCommandLine().getCommandSpec().qualifiedName() + " --help'.");
                    return BAD_INPUT;
                })
                .setExecutionExceptionHandler((problem, command, parsed) -> report(problem, err));
        Stream.concat(Stream.of(commands), commands.getSubcommands().values().stream())
                .forEach(command -> command.getCommandSpec().version("Weft " + About.version()));
        return commands;
    }

    private static int report(Exception problem, PrintWriter err) {
        if (problem instanceof BadInputException) {
            err.println("weft: " + problem.getMessage());
            return BAD_INPUT;
        }
        problem.printStackTrace(err);
        return INTERNAL_ERROR;
    }

    /** Reading every command's options takes longer than a small study, so only those that may be meant are read. */
    private static List<Class<? extends Subcommand>> subcommandsFor(String[] arguments) {
        List<Class<? extends Subcommand>> named = SUBCOMMANDS.stream()
                .filter(type -> type.getAnnotation(Command.class).name().equals(arguments[0]))
                .toList();
        return named.isEmpty() ? SUBCOMMANDS : named;
    }

    @Override
    public void run() {
        Optional<Path> file = Optional.ofNullable(project);
        if (project != null && !Files.exists(project) && project.toString().matches("[a-z-]+")) {
            throw new BadInputException(
                    Words.quote(project.toString()) + " is neither a command nor a file. See 'weft --help'.");
        }
        // Not a method reference, which would load the registry before the toolkit even with no file.
        window.open(file, file.map(given -> ProjectFile.read(given)));
    }
}
