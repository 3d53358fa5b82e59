package weft.views.plan;

import java.awt.geom.Rectangle2D;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import weft.core.parameter.Settings;
import weft.core.text.Words;
import weft.core.units.Unit;
import weft.fabric.Cabling;
import weft.fabric.Fabric;
import weft.fabric.Link;
import weft.fabric.Network;
import weft.fabric.RackPosition;
import weft.project.ClusterPicture;
import weft.studies.Plot;
import weft.studies.Tone;

/** The racks from above, to scale and shaded by their power, as the exported floor plan has them. */
public final class Floor {
    public static final double UNITS_IN_A_METRE = 100;

    private Floor() {}

    /** Canvas units run downward, and the floor's metres upward. */
    public static Rectangle2D areaOf(RackPosition spot) {
        return new Rectangle2D.Double(
                spot.x() * UNITS_IN_A_METRE,
                -(spot.y() + RackPosition.DEPTH) * UNITS_IN_A_METRE,
                RackPosition.WIDTH * UNITS_IN_A_METRE,
                RackPosition.DEPTH * UNITS_IN_A_METRE);
    }

    static Plan of(Fabric fabric, Network network, Settings settings) {
        if (fabric.racks().isEmpty()) {
            return new Plan(CanvasView.FLOOR, List.of(), List.of(), "Nothing is in a rack.");
        }
        Plot.Tiles plot = ClusterPicture.floorOf(fabric, settings);
        Map<String, List<Integer>> members = Plan.racksOf(fabric);
        Iterator<Plot.Tile> tiles = plot.tiles().iterator();
        List<Plan.Box> boxes = new ArrayList<>();
        fabric.racks().forEach((rack, spot) -> {
            Plot.Tile tile = tiles.next();
            List<Integer> held = members.getOrDefault(rack, List.of());
            String tip = "%s\n%s, %s kW. Drag it to move it."
                    .formatted(rack, Words.count(held.size(), "element"), tile.label());
            boxes.add(new Plan.Box(
                    areaOf(spot),
                    rack.replaceFirst("\\brack-", "").replace('-', '\n') + "\n" + tile.label() + " kW",
                    tip,
                    tile.tone(),
                    Plan.numbers(held),
                    Optional.empty()));
        });
        Rectangle2D all = boxes.stream()
                .map(Plan.Box::area)
                .reduce(Rectangle2D::createUnion)
                .orElseThrow();
        double metres = Math.pow(10, Math.max(0, Math.rint(Math.log10(all.getWidth() / UNITS_IN_A_METRE / 5))));
        double thickness = Math.max(0.25 * UNITS_IN_A_METRE, Math.max(all.getWidth() / 60, all.getHeight() / 25));
        Rectangle2D bar =
                new Rectangle2D.Double(all.getX(), all.getMaxY() + thickness, metres * UNITS_IN_A_METRE, thickness);
        boxes.add(new Plan.Box(bar, Unit.METRES.format(metres), "", Tone.STANDBY, new int[0], Optional.empty()));
        Set<Tone> used = plot.tiles().stream().map(Plot.Tile::tone).collect(Collectors.toSet());
        return new Plan(
                CanvasView.FLOOR,
                boxes,
                plot.legend().stream().filter(key -> used.contains(key.tone())).toList(),
                plot.note() + cablesOf(fabric, network));
    }

    private static String cablesOf(Fabric fabric, Network network) {
        List<Cabling> cables = fabric.links().stream()
                .filter(link -> link.isOn(network))
                .map(Link::cabling)
                .toList();
        return cables.isEmpty()
                ? ""
                : " %s cables: %s, the longest %s."
                        .formatted(
                                network.label(),
                                Unit.METRES.format(cables.stream()
                                        .mapToDouble(cable -> cable.length() * cable.width() * cable.strands())
                                        .sum()),
                                Unit.METRES.format(cables.stream()
                                        .mapToDouble(Cabling::length)
                                        .max()
                                        .orElseThrow()));
    }
}
