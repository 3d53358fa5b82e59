package weft.studies.health.telemetry;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import weft.text.BadInputException;
import weft.text.TextFile;

/** Reads the {@code name : value} lines of {@code ethtool -m} and of SONiC's transceiver listing. */
final class ListingReader {

    private static final Pattern SONIC_PORT = Pattern.compile("(?i)(\\S+?)\\h*:\\h*SFP EEPROM (.*)");
    private static final Pattern ETHTOOL_COMMAND = Pattern.compile(".*ethtool\\h+(?:-m|--module-info)\\h+(\\S+).*");
    private static final Pattern LANE = Pattern.compile("\\d{1,3}");

    /** Names in lower case, with only their letters: ethtool's for SFP and QSFP modules, and SONiC's. */
    private static final Map<String, Gauge> GAUGES = Map.ofEntries(
            Map.entry("moduletemperature", Gauge.TEMPERATURE),
            Map.entry("temperature", Gauge.TEMPERATURE),
            Map.entry("moduletemperaturehighalarmthreshold", Gauge.TEMPERATURE_ALARM),
            Map.entry("temphighalarm", Gauge.TEMPERATURE_ALARM),
            Map.entry("receiversignalaverageopticalpower", Gauge.RX_POWER),
            Map.entry("rcvrsignalavgopticalpowerchannel", Gauge.RX_POWER),
            Map.entry("rxpower", Gauge.RX_POWER),
            Map.entry("laserrxpowerlowalarmthreshold", Gauge.RX_POWER_ALARM),
            Map.entry("rxpowerlowalarm", Gauge.RX_POWER_ALARM),
            Map.entry("laseroutputpower", Gauge.TX_POWER),
            Map.entry("transmitavgopticalpowerchannel", Gauge.TX_POWER),
            Map.entry("txpower", Gauge.TX_POWER),
            Map.entry("laserbiascurrent", Gauge.BIAS),
            Map.entry("lasertxbiascurrentchannel", Gauge.BIAS),
            Map.entry("txbias", Gauge.BIAS));

    private final List<ModuleReport> reports = new ArrayList<>();
    private final Map<Gauge, SortedMap<Integer, Double>> lanes = new EnumMap<>(Gauge.class);
    private String port = "";
    private String model = "";
    private boolean isIdentified;

    private ListingReader() {}

    static List<ModuleReport> read(TextFile file) {
        ListingReader reader = new ListingReader();
        file.forEachLine((line, number) -> reader.accept(line));
        reader.endModule();
        return List.copyOf(reader.reports);
    }

    private void accept(String line) {
        Matcher sonic = SONIC_PORT.matcher(line);
        Matcher command = ETHTOOL_COMMAND.matcher(line);
        int colon = line.indexOf(':');
        if (sonic.matches()) {
            endModule();
            port = sonic.group(1);
            model = sonic.group(2).equalsIgnoreCase("detected") ? "" : "no module";
        } else if (command.matches()) {
            endModule();
            port = command.group(1);
        } else if (colon > 0 && !line.startsWith("#")) {
            accept(TextFile.trim(line.substring(0, colon)), TextFile.trim(line.substring(colon + 1)));
        }
    }

    private void accept(String name, String value) {
        String key = name.toLowerCase(Locale.ROOT).replaceAll("[^a-z]", "");
        Gauge gauge = GAUGES.get(key);
        if (key.equals("identifier")) {
            // Outputs of ethtool that are joined end to end have nothing else between them.
            if (isIdentified) {
                endModule();
            }
            isIdentified = true;
        } else if (key.equals("vendorpn")) {
            model = value;
        } else if (gauge != null) {
            Matcher lane = LANE.matcher(name);
            lanes.computeIfAbsent(gauge, absent -> new TreeMap<>())
                    .put(
                            lane.find() ? Integer.parseInt(lane.group()) : 0,
                            BadInputException.at(name, () -> Gauge.parse(inOurUnit(value))));
        }
    }

    /** ethtool gives milliwatts and then dBm, and Celsius and then Fahrenheit. */
    private static String inOurUnit(String value) {
        List<String> forms = List.of(value.split(" / ", -1));
        return forms.stream()
                .filter(form -> form.toLowerCase(Locale.ROOT).contains("dbm"))
                .findFirst()
                .orElse(forms.get(0));
    }

    private void endModule() {
        if (isIdentified || !model.isEmpty() || !lanes.isEmpty()) {
            Map<Gauge, List<Double>> values = new EnumMap<>(Gauge.class);
            lanes.forEach((gauge, byLane) -> values.put(gauge, List.copyOf(byLane.values())));
            reports.add(new ModuleReport(port.isEmpty() ? "Module " + (reports.size() + 1) : port, model, values));
        }
        lanes.clear();
        port = "";
        model = "";
        isIdentified = false;
    }
}
