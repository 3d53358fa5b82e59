package weft.project;

import java.util.Optional;
import weft.core.parameter.Settings;
import weft.core.text.BadInputException;
import weft.engine.cost.PowerDraw;
import weft.engine.graph.ScaleOutCounts;
import weft.fabric.Fabric;
import weft.studies.Plot;
import weft.studies.summary.ElevationPlot;
import weft.studies.summary.FloorPlot;
import weft.studies.summary.LoadRules;
import weft.studies.summary.UplinkMatrix;

/** The summary's pictures of a cluster, which can be exported without running it. */
public enum ClusterPicture {
    FLOOR("Floor plan", "two racks or more"),
    RACK("Rack elevation", "a server or a switch that has a height and is in a rack"),
    MATRIX("Leaf-by-spine matrix", "a scale-out network with spines");

    private final String label;
    private final String needs;

    ClusterPicture(String label, String needs) {
        this.label = label;
        this.needs = needs;
    }

    public String label() {
        return label;
    }

    /** For the canvas, which draws even one rack. Its tiles are in the order of the fabric's racks. */
    public static Plot.Tiles floorOf(Fabric fabric, Settings settings) {
        return FloorPlot.draw(fabric, PowerDraw.byElement(fabric), settings);
    }

    public static int rackUnits(Settings settings) {
        return settings.get(LoadRules.RACK_HEIGHT);
    }

    /** It refuses a fabric that has nothing for it to show. */
    public Plot.Tiles of(Fabric fabric, Settings settings) {
        Optional<Plot.Tiles> plot = switch (this) {
            case FLOOR -> FloorPlot.of(fabric, PowerDraw.byElement(fabric), settings);
            case RACK -> ElevationPlot.of(fabric, settings);
            case MATRIX -> UplinkMatrix.of(fabric, ScaleOutCounts.of(fabric));
        };
        return plot.orElseThrow(
                () -> new BadInputException(label + ": there is nothing to draw. It needs " + needs + "."));
    }
}
