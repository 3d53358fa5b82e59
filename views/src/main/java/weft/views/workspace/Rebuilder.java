package weft.views.workspace;

import java.awt.geom.Rectangle2D;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import weft.core.parameter.Settings;
import weft.core.text.BadInputException;
import weft.core.text.Words;
import weft.design.Block;
import weft.design.BlockConversion;
import weft.design.Design;
import weft.design.Edits;
import weft.design.HandDrawing;
import weft.design.Property;
import weft.design.Rewiring;
import weft.design.SyncTree;
import weft.design.templates.Likeness;
import weft.fabric.Element;
import weft.fabric.ElementKind;
import weft.fabric.Fabric;
import weft.fabric.Network;
import weft.project.Drawing;
import weft.project.Project;
import weft.studies.SharedSettings;
import weft.views.layout.Layout;
import weft.views.layout.Positions;

/** Changes what a drawing is made of and keeps the rest, each as one undoable step. A refused edit throws, and changes nothing. */
public record Rebuilder(Workspace workspace, Selector selector) {
    /** Puts elements of another kind in place of those among {@code targets}, with their links. */
    public void replace(Collection<String> targets, ElementKind kind) {
        Fabric fabric = selector.fabric();
        List<Element> old = targets.stream()
                .flatMapToInt(id -> fabric.findElement(id).stream())
                .mapToObj(fabric::element)
                .filter(element -> element.kind() != kind)
                .toList();
        if (old.isEmpty()) {
            throw new BadInputException("That is a " + kind.noun() + " already. Choose its part on the right.");
        }
        String part = HandDrawing.usualProperties(fabric, kind).get(Property.PART);
        if (old.stream()
                .allMatch(element -> Property.partKindsOf(element.kind()).contains(kind.partKind()))) {
            new Editor(workspace, selector)
                    .usePart(
                            workspace.project().availableParts().get(part),
                            old.stream().map(Element::id).toList());
        } else {
            recreate(old, kind);
        }
    }

    /** Moves the end of a link that is at the element {@code from}. */
    public void moveEnd(String linkId, String from, String to) {
        Fabric fabric = selector.fabric();
        if (!from.equals(to)) {
            Rewiring rewiring = new Rewiring(workspace.project().design(), fabric);
            String moved = rewiring.move(
                    fabric.link(fabric.findLink(linkId).orElseThrow()), end -> end.equals(from) ? to : end);
            workspace.editDesign("Move a link's end", design -> rewiring.design());
            workspace.select(List.of(moved));
        }
    }

    public void addSyncPlane() {
        List<String> ends = SyncTree.unreached(selector.fabric());
        if (ends.isEmpty()) {
            throw new BadInputException("Nothing here switches light, or a sync plane reaches all that does.");
        }
        workspace.editDesign(
                "Add a sync plane",
                design -> SyncTree.add(design, workspace.project().availableParts(), ends));
        workspace.tell("A grandmaster now keeps time for " + Words.count(ends.size(), "element")
                + ". The sync network shows it.");
    }

    /** Turns a hand drawing into the block that it is, which is laid out afresh where the drawing stood. */
    public void turnIntoBlock() {
        Project project = workspace.project();
        Likeness likeness = Likeness.of(project.design(), selector.fabric())
                .orElseThrow(() -> new BadInputException(
                        "Only a Leaf/Spine or a K-hop ring that is all drawn by hand can become a block."));
        BlockConversion conversion = new BlockConversion(
                project.design(),
                Design.of(likeness.template(), likeness.settings()),
                likeness.ids(),
                project.availableParts());
        Design design = conversion.design();
        Rectangle2D drawn = selector.layout()
                .positions()
                .around(selector.layout().positions().elements(), Layout.PITCH / 2);
        Map<String, Drawing.Position> corner =
                Map.of(Drawing.cornerOf(Block.FIRST), new Drawing.Position(drawn.getX(), drawn.getY()));
        List<String> failed = SharedSettings.failedNames(project.settings()).stream()
                .map(conversion::idOf)
                .toList();
        List<String> selected = selector.ids().stream().map(conversion::idOf).toList();
        workspace.editAlternative(
                "Turn into a block",
                alternative -> alternative
                        .withDesign(old -> design)
                        .changingSettings(settings -> SharedSettings.withFailed(settings, failed))
                        .withDrawing(drawing ->
                                drawing.arrangedBy(drawing.arrangement()).placing(Network.SCALE_UP, corner)));
        workspace.startAfresh();
        workspace.select(selected);
        workspace.tell("It is now a " + likeness.describe()
                + ", with sliders under Fabric. Its parts, names and exceptions are kept.");
    }

    /** A node, a switch and a clock have too little in common for one to become another, so a new one takes the place and the links. */
    private void recreate(List<Element> old, ElementKind kind) {
        Fabric fabric = selector.fabric();
        Positions positions = selector.layout().positions();
        Design design = workspace.project().design();
        Map<String, String> newIds = new LinkedHashMap<>();
        Map<String, Drawing.Position> places = new HashMap<>();
        Settings properties = HandDrawing.usualProperties(fabric, kind);
        Iterator<String> free = HandDrawing.freeIds(design, kind.stem());
        Map<String, Edits.AddedElement> added = new HashMap<>();
        for (Element element : old) {
            String id = free.next();
            int index = fabric.indexOf(element.id());
            newIds.put(element.id(), id);
            added.put(
                    id,
                    new Edits.AddedElement(
                            kind,
                            element.name().equals(element.id())
                                    ? properties
                                    : properties.with(Property.NAME, element.name())));
            if (positions.has(index)) {
                places.put(id, new Drawing.Position(positions.x(index), positions.y(index)));
            }
        }
        Rewiring rewiring = new Rewiring(design.edit(edits -> edits.adding(added, Map.of())), fabric);
        old.stream()
                .flatMapToInt(element -> Arrays.stream(fabric.linksAt(fabric.indexOf(element.id()))))
                .distinct()
                .forEach(link -> rewiring.move(fabric.link(link), end -> newIds.getOrDefault(end, end)));
        workspace.editAlternative(
                "Replace",
                alternative -> alternative
                        .withDesign(any -> rewiring.design().edit(edits -> edits.removing(newIds.keySet())))
                        .withDrawing(drawing -> drawing.without(newIds::containsKey)
                                .placing(selector.layout().network(), places)));
        workspace.select(newIds.values());
    }
}
