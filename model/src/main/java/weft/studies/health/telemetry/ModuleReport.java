package weft.studies.health.telemetry;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import weft.units.Unit;

/** What was read from one port. Each gauge has one value, or one for each lane in order, however they were numbered. */
public record ModuleReport(String port, String model, Map<Gauge, List<Double>> values) {

    private static final double NO_LIGHT = -40;

    /** Without those that are not available, and without unused lanes. */
    public List<Double> known(Gauge gauge) {
        return values.getOrDefault(gauge, List.of()).stream()
                .filter(Double::isFinite)
                .toList();
    }

    /** A module that has no thresholds gives them all as zero. */
    public Optional<Double> limit(Gauge gauge) {
        return known(gauge).stream().filter(limit -> limit != 0).findFirst();
    }

    public boolean isDark() {
        return !known(Gauge.RX_POWER).isEmpty()
                && known(Gauge.RX_POWER).stream().allMatch(power -> power <= NO_LIGHT);
    }

    /** What is outside the module's own limits. Lanes count from 1. */
    public List<String> complaints() {
        if (isDark()) {
            return List.of("no light");
        }
        List<String> complaints = new ArrayList<>();
        List<Double> powers = values.getOrDefault(Gauge.RX_POWER, List.of());
        for (int lane = 0; lane < powers.size(); lane++) {
            double power = powers.get(lane);
            if (Double.isFinite(power)
                    && (power <= NO_LIGHT || power < limit(Gauge.RX_POWER_ALARM).orElse(NO_LIGHT))) {
                complaints.add("lane %d receives only %s".formatted(lane + 1, Unit.DBM.format(power)));
            }
        }
        known(Gauge.TEMPERATURE).stream()
                .filter(temperature ->
                        temperature > limit(Gauge.TEMPERATURE_ALARM).orElse(Double.POSITIVE_INFINITY))
                .forEach(temperature -> complaints.add("too hot, at " + Unit.CELSIUS.format(temperature)));
        return complaints;
    }
}
