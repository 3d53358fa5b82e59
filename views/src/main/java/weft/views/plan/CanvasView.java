package weft.views.plan;

import java.util.Optional;
import weft.core.parameter.Settings;
import weft.core.text.Words;
import weft.project.ClusterPicture;
import weft.views.layout.Layout;

/** What the canvas draws of a fabric. */
public enum CanvasView {
    WIRING,
    FLOOR,
    RACKS,
    PORTS;

    public String label() {
        return Words.capitalised(Words.keyOf(this));
    }

    /** Nothing for the wiring, which is the layout itself. */
    public Optional<Plan> planOf(Layout layout, Settings settings) {
        return switch (this) {
            case WIRING -> Optional.empty();
            case FLOOR -> Optional.of(Floor.of(layout.fabric(), layout.network(), settings));
            case RACKS -> Optional.of(Elevations.of(layout.fabric(), ClusterPicture.rackUnits(settings)));
            case PORTS -> Optional.of(Faceplates.of(layout));
        };
    }
}
