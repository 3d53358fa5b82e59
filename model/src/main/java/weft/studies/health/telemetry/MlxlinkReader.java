package weft.studies.health.telemetry;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import weft.text.Json;
import weft.text.JsonValue;
import weft.text.TextFile;

/** Reads {@code mlxlink --json}, with whichever of its module, counter and histogram sections were asked for. */
final class MlxlinkReader {

    /** Such as {@code 3.583,3.253 [-9.914..6.999]}: the lanes, and then the alarm limits. */
    private static final Pattern WITH_LIMITS = Pattern.compile("([^\\[]*)\\[(.*)\\.\\.(.*)]\\h*");

    private final Map<Gauge, List<Double>> values = new EnumMap<>(Gauge.class);

    private MlxlinkReader() {}

    static ModuleReport read(TextFile file) {
        JsonValue root = Json.read(file);
        root.find("status")
                .filter(status -> status.find("code").map(JsonValue::number).orElse(0.0) != 0)
                .ifPresent(status -> {
                    throw status.complaint("mlxlink failed: " + status.text("message", "no reason given"));
                });
        JsonValue output = root.get("result").get("output");
        MlxlinkReader reader = new MlxlinkReader();
        output.find("Module Info").ifPresent(reader::readModule);
        output.find("Physical Counters and BER Info").ifPresent(counters -> {
            counters.find("Raw Physical BER").ifPresent(rate -> reader.readLanes(Gauge.PRE_FEC_BER, rate));
            counters.find("Effective Physical BER").ifPresent(rate -> reader.readLanes(Gauge.POST_FEC_BER, rate));
        });
        output.find("Histogram of FEC Errors").ifPresent(reader::readHistogram);
        if (reader.values.isEmpty()) {
            throw output.complaint("has no readings; run mlxlink with -m and -c");
        }
        return new ModuleReport(
                "Module 1",
                output.find("Module Info")
                        .map(module -> module.text("Vendor Part Number", ""))
                        .orElse(""),
                reader.values);
    }

    private void readModule(JsonValue module) {
        module.find("Temperature [C]").ifPresent(field -> {
            readLanes(Gauge.TEMPERATURE, field);
            readLimit(Gauge.TEMPERATURE_ALARM, field, "$3");
        });
        module.find("Rx Power Current [dBm]").ifPresent(field -> {
            readLanes(Gauge.RX_POWER, field);
            readLimit(Gauge.RX_POWER_ALARM, field, "$2");
        });
        module.find("Tx Power Current [dBm]").ifPresent(field -> readLanes(Gauge.TX_POWER, field));
        module.find("Bias Current [mA]").ifPresent(field -> readLanes(Gauge.BIAS, field));
    }

    private void readLanes(Gauge gauge, JsonValue field) {
        values.put(
                gauge,
                field.as(text -> Stream.of(
                                WITH_LIMITS.matcher(text).replaceFirst("$1").split(",", -1))
                        .map(Gauge::parse)
                        .toList()));
    }

    private void readLimit(Gauge gauge, JsonValue field, String group) {
        Matcher limits = WITH_LIMITS.matcher(field.text());
        if (limits.matches()) {
            values.put(gauge, List.of(field.checked(() -> Gauge.parse(limits.replaceFirst(group)))));
        }
    }

    private void readHistogram(JsonValue histogram) {
        List<Double> counts = new ArrayList<>();
        for (int bin = 0; histogram.find("Bin " + bin).isPresent(); bin++) {
            JsonValue row = histogram.get("Bin " + bin);
            List<JsonValue> cells = row.items("values");
            if (cells.size() != 2) {
                throw row.complaint("expected a range and a count");
            }
            counts.add(cells.get(1).as(Gauge::parse));
        }
        values.put(Gauge.FEC_HISTOGRAM, counts);
    }
}
