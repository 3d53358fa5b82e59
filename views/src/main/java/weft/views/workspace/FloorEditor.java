package weft.views.workspace;

import java.awt.geom.Point2D;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import weft.core.parameter.Domain;
import weft.core.parameter.Settings;
import weft.core.text.BadInputException;
import weft.core.text.Words;
import weft.design.Design;
import weft.design.FloorPlan;
import weft.design.Property;
import weft.fabric.Fabric;
import weft.fabric.Link;
import weft.fabric.Network;
import weft.fabric.RackPosition;
import weft.fabric.parts.PartKind;
import weft.views.plan.Floor;

/** Moves racks on the floor, each move as one undoable step. */
public record FloorEditor(Workspace workspace, Selector selector) {
    /** Racks snap to the floor's tiles, which are as wide as they are. */
    private static final double TILE = RackPosition.WIDTH * Floor.UNITS_IN_A_METRE;

    /** How far a drag moves racks, in canvas units. */
    public Point2D step(double dx, double dy) {
        double grid = workspace.snapping().get() ? TILE : TILE / 6;
        return new Point2D.Double(Math.rint(dx / grid) * grid, Math.rint(dy / grid) * grid);
    }

    /** Where the racks of the selected elements stand. */
    public Map<String, RackPosition> selectedRacks() {
        Fabric fabric = selector.fabric();
        Map<String, RackPosition> racks = new LinkedHashMap<>(fabric.racks());
        racks.keySet()
                .retainAll(selector.elements().stream()
                        .map(element -> fabric.element(element).rack())
                        .collect(Collectors.toSet()));
        return racks;
    }

    /** By so many canvas units. No rack may end up on another. */
    public void moveSelection(double dx, double dy) {
        Map<String, RackPosition> moved = selectedRacks();
        if (moved.isEmpty() || (dx == 0 && dy == 0)) {
            return;
        }
        moved.replaceAll((rack, at) -> new RackPosition(
                Math.rint(at.x() * Floor.UNITS_IN_A_METRE + dx) / Floor.UNITS_IN_A_METRE,
                Math.rint(at.y() * Floor.UNITS_IN_A_METRE - dy) / Floor.UNITS_IN_A_METRE));
        Map<String, Settings> places = new HashMap<>();
        moved.forEach((rack, to) -> {
            selector.fabric().racks().forEach((other, at) -> {
                if (!moved.containsKey(other) && to.overlaps(at)) {
                    throw new BadInputException(
                            Words.quote(rack) + " would stand on " + Words.quote(other) + ". Move it to a free place.");
                }
            });
            places.put(
                    FloorPlan.target(rack),
                    Settings.NONE.withValue(Property.RACK_X, to.x()).withValue(Property.RACK_Y, to.y()));
        });
        workspace.editDesign(
                "Move " + Words.count(moved.size(), "rack"),
                design -> design.edit(edits -> edits.changingEach(places)));
    }

    /** The fibres of a network whose lengths were set, and so stay when a rack moves. Copper cannot be stretched. */
    static List<String> fibresOfSetLength(Design design, Fabric fabric, Network network) {
        return fabric.links().stream()
                .filter(link -> link.isOn(network)
                        && link.cabling().cable().kind() == PartKind.FIBRE
                        && design.hasSetLength(link))
                .map(Link::id)
                .toList();
    }

    public void takeLengthsFromTheFloor() {
        List<String> links = fibresOfSetLength(
                workspace.project().design(),
                selector.fabric(),
                selector.layout().network());
        if (links.isEmpty()) {
            throw new BadInputException("Every fibre of this network takes its length from the floor already.");
        }
        new Editor(workspace, selector).change(links, Property.LENGTH, Domain.Derived.AUTO);
    }
}
