package weft.app.cli;

import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;
import weft.parameter.Settings;
import weft.text.BadInputException;
import weft.trace.LogColumns;

/** {@code --log}, for the commands that read a trace. */
final class LogOption {
    @Option(
            names = "--log",
            paramLabel = "KEY=VALUE",
            description =
                    "How to read a fault log: the heading of its element, start, end, duration, time, event or cause; dates=day-first or month-first; or the unit of bare numbers.")
    private List<String> pairs = new ArrayList<>();

    Settings corrections() {
        return BadInputException.at("--log", () -> Settings.parse(pairs, LogColumns.PARAMETERS));
    }
}
