package weft.studies.health.telemetry;

import java.util.List;
import weft.text.BadInputException;
import weft.text.TextFile;

/** Tells the tools' outputs apart by their content. */
public final class Telemetry {

    private Telemetry() {}

    public static List<ModuleReport> read(TextFile file) {
        List<ModuleReport> reports =
                file.opening() == '{' ? List.of(MlxlinkReader.read(file)) : ListingReader.read(file);
        if (reports.isEmpty()) {
            throw new BadInputException(
                    file.name()
                            + ": is not the output of 'ethtool -m', 'show interfaces transceiver eeprom --dom' or 'mlxlink --json'");
        }
        return reports;
    }
}
