package weft.studies.summary;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import weft.core.parameter.Settings;
import weft.core.text.Words;
import weft.core.units.Unit;
import weft.engine.cost.PowerDraw;
import weft.fabric.Fabric;
import weft.fabric.RackPosition;
import weft.studies.Overlay;
import weft.studies.Plot;
import weft.studies.Tone;

/** The racks from above, to scale, shaded by what each draws. */
public final class FloorPlot {
    /** As many as the legend shows, so that no two shades have one label. */
    private static final MathContext DIGITS = new MathContext(3);

    private static final double MARGIN = 0.3;

    /** In metres, so that two racks do not fill a sheet. */
    private static final double LEAST_LENGTH = 10;

    private static final double LEAST_DEPTH = 3;

    private FloorPlot() {}

    /** Nothing, for fewer than two racks. */
    public static Optional<Plot.Tiles> of(Fabric fabric, double[] wattsByElement, Settings settings) {
        return fabric.racks().size() < 2 ? Optional.empty() : Optional.of(draw(fabric, wattsByElement, settings));
    }

    /** Its tiles are in the order of the fabric's racks, of which there must be one. */
    public static Plot.Tiles draw(Fabric fabric, double[] wattsByElement, Settings settings) {
        double limit = settings.get(LoadRules.RACK_POWER);
        Map<String, Double> watts = PowerDraw.byRack(fabric, wattsByElement);
        Map<String, Double> withinLimit = new HashMap<>(watts);
        withinLimit.values().removeIf(drawn -> LoadRules.exceeds(drawn, limit));
        withinLimit.replaceAll((rack, drawn) -> new BigDecimal(drawn, DIGITS).doubleValue());
        Shades shades = new Shades(
                withinLimit.values().stream().mapToDouble(Double::doubleValue).toArray());

        List<Plot.Tile> tiles = new ArrayList<>();
        fabric.racks().forEach((rack, at) -> {
            Double rounded = withinLimit.get(rack);
            String kilowatts = String.valueOf(Math.round(watts.getOrDefault(rack, 0.0) / 1000));
            Tone tone = rounded == null ? Tone.FAULTY : shades.of(rounded);
            tiles.add(new Plot.Tile(kilowatts, at.x(), at.y(), RackPosition.WIDTH, RackPosition.DEPTH, tone));
        });
        List<Overlay.Key> legend = new ArrayList<>(shades.legend(Unit.WATTS));
        legend.add(new Overlay.Key("Over the limit of " + Unit.WATTS.format(limit), Tone.FAULTY));

        DoubleSummaryStatistics xs = tiles.stream().mapToDouble(Plot.Tile::x).summaryStatistics();
        DoubleSummaryStatistics ys = tiles.stream().mapToDouble(Plot.Tile::y).summaryStatistics();
        Plot.Ruler along = ruler("Along the rows (m)", xs, RackPosition.WIDTH, LEAST_LENGTH);
        Plot.Ruler across = ruler("Across (m)", ys, RackPosition.DEPTH, LEAST_DEPTH);
        return new Plot.Tiles(
                "floor",
                "Floor plan, by each rack's power in kW",
                note(fabric, watts),
                along,
                across,
                along.length() / across.length(),
                tiles,
                legend);
    }

    private static Plot.Ruler ruler(String label, DoubleSummaryStatistics corners, double rackSide, double least) {
        double end = Math.max(corners.getMax() + rackSide, corners.getMin() + least);
        return new Plot.Ruler(label, corners.getMin() - MARGIN, end + MARGIN, List.of());
    }

    private static String note(Fabric fabric, Map<String, Double> watts) {
        double total = watts.values().stream().mapToDouble(Double::doubleValue).sum();
        long unracked = fabric.elements().stream()
                .filter(element -> element.rack().isEmpty())
                .count();
        return Words.count(watts.size(), "rack") + " draw " + Unit.WATTS.format(total) + "."
                + (unracked == 0 ? "" : " Not shown: " + Words.count(unracked, "element") + " in no rack.");
    }
}
