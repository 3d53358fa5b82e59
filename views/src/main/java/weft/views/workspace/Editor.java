package weft.views.workspace;

import java.awt.geom.Point2D;
import java.awt.geom.Rectangle2D;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import weft.core.parameter.Parameter;
import weft.core.parameter.Settings;
import weft.core.text.BadInputException;
import weft.core.text.Words;
import weft.design.Block;
import weft.design.Design;
import weft.design.Edits;
import weft.design.GroupKind;
import weft.design.NamePattern;
import weft.design.Property;
import weft.design.PropertyChange;
import weft.design.scaleout.ScaleOutSettings;
import weft.design.templates.Preset;
import weft.fabric.Element;
import weft.fabric.Fabric;
import weft.fabric.Network;
import weft.fabric.parts.Part;
import weft.fabric.parts.PartKind;
import weft.project.Drawing;
import weft.project.Registry;
import weft.studies.SharedSettings;
import weft.views.layout.Grid;
import weft.views.layout.Layout;

/** Changes settings, blocks and properties, each as one undoable step. A refused edit throws, and changes nothing. */
public record Editor(Workspace workspace, Selector selector) {
    public void setStudySetting(Parameter<?> parameter, String text, boolean continues) {
        Settings change = Settings.NONE.with(parameter, text);
        workspace.edit(
                "Set " + parameter.label(), continues, project -> project.withSettings(change, List.of(parameter)));
    }

    /** For settings that a gesture on a result has worked out. */
    public void setStudySettings(String label, Settings change) {
        workspace.edit(label, project -> project.withSettings(change, Registry.PARAMETERS));
    }

    public void setBlockSetting(String block, Parameter<?> parameter, String text, boolean continues) {
        Settings change = Settings.NONE.with(parameter, text);
        workspace.edit(
                "Set " + parameter.label(),
                continues,
                project -> project.editDesign(design -> design.withSettings(block, change)));
    }

    /** Swaps the whole design for a preset of the same size. */
    public void replaceWith(Preset preset) {
        replaceWith(preset.name(), sizedLike(preset, workspace.project().design()));
    }

    /** The preset with as many GPUs as {@code design}, or at its usual size unless that has exactly one block. */
    static Design sizedLike(Preset preset, Design design) {
        List<Block> blocks = design.blocks();
        return Design.of(preset.template(), blocks.size() == 1 ? preset.sizedLike(blocks.get(0)) : preset.settings());
    }

    /**
     * Keeps the study's settings, the trace and the requirements. The list of failures is cleared, since it names
     * parts of the old design.
     */
    public void replaceWith(String name, Design design) {
        workspace.restart(
                "Use " + name,
                project -> project.withNotes("")
                        .edit(alternative -> alternative
                                .withName(name)
                                .withDesign(old -> design)
                                .changingSettings(old -> old.without(SharedSettings.FAILED))
                                .withDrawing(old -> Drawing.AUTOMATIC)));
    }

    /** Adds a block under everything that is drawn. */
    public void addBlock(Preset preset) {
        Rectangle2D drawn = selector.layout().bounds();
        addBlock(preset, new Point2D.Double(drawn.getMinX(), drawn.getMaxY() + Layout.PITCH));
    }

    /** Adds a block with its top left corner at a point of the view that is shown. It shares any scale-out network that the design has. */
    public void addBlock(Preset preset, Point2D corner) {
        Design before = workspace.project().design();
        Network shown = selector.layout().network();
        boolean shares = before.blocks().stream().map(Block::settings).anyMatch(ScaleOutSettings::ownsNetwork);
        Settings settings = shares
                ? preset.settings().withValue(ScaleOutSettings.WIRING, ScaleOutSettings.Wiring.SHARED)
                : preset.settings();
        Design design = before.adding(preset.template(), settings);
        String block = design.blocks().get(design.blocks().size() - 1).id();
        Map<String, Drawing.Position> place = Map.of(
                Drawing.cornerOf(block), new Drawing.Position(Grid.snap(corner.getX()), Grid.snap(corner.getY())));
        workspace.editAlternative(
                "Add " + preset.name(),
                alternative ->
                        alternative.withDesign(old -> design).withDrawing(drawing -> drawing.placing(shown, place)));
        workspace.startAfresh();
        if (shares && shown == Network.SCALE_OUT) {
            workspace.network().set(shown);
        }
    }

    public void removeBlock(String block) {
        workspace.editAlternative("Remove " + block, alternative -> alternative.withoutBlock(block));
    }

    public void rename(String name) {
        workspace.editAlternative("Rename", alternative -> alternative.withName(name));
    }

    public void change(Collection<String> ids, Parameter<?> property, String text) {
        if (property.equals(Property.NAME) && !text.isBlank()) {
            NamePattern.requireFree(Property.NAME.parse(text), Set.copyOf(ids), fabric());
        }
        String refitted = set(ids, property, text);
        if (!refitted.isEmpty()) {
            workspace.tell(refitted.strip());
        }
    }

    /** Returns a sentence on what else had to change, after a space, or nothing. */
    private String set(Collection<String> ids, Parameter<?> property, String text) {
        PropertyChange.Outcome outcome = workspace.project().changing(fabric()).set(ids, property, text);
        workspace.editDesign("Set " + property.label(), design -> outcome.design());
        return outcome.refitted().isEmpty() ? "" : " Its links needed other parts: " + outcome.refitted();
    }

    /** Names the selected elements, in the order they were selected. */
    public void renameSelection(NamePattern pattern) {
        Map<String, Settings> names = pattern.applyTo(selector.requireElements(1), fabric());
        editByHand("Rename", edits -> edits.changingEach(names));
    }

    /** Puts the selected elements into groups of {@code size}, in the order they were selected. */
    public void group(GroupKind kind, String firstName, int size) {
        Map<String, Settings> places = kind.assign(selector.requireElements(1), firstName, size);
        editByHand("Group into " + kind.plural(), edits -> edits.changingEach(places));
    }

    /** Gives {@code part} to those of {@code targets} that can take it. A part for links goes to the links of elements. */
    public void usePart(Part part, Collection<String> targets) {
        Parameter<String> property = Property.taking(part.kind());
        boolean isForLinks = Property.OF_LINKS.contains(property);
        List<String> ids = isForLinks ? linksOf(targets) : elementsTaking(part.kind(), targets);
        if (ids.isEmpty()) {
            throw new BadInputException("Nothing there takes " + part.name() + ". Select, or drop it on, "
                    + (isForLinks ? "some links." : "an element of its kind."));
        }
        String refitted = set(ids, property, part.id());
        workspace.tell(part.name() + " is now on " + Words.count(ids.size(), isForLinks ? "link" : "element") + "."
                + refitted);
    }

    /** Moves a node to another place in its ring's order, counting from 0. */
    public void placeInRing(String node, List<String> ring, int place) {
        List<String> order = new ArrayList<>(ring);
        order.remove(node);
        order.add(place, node);
        editByHand("Reorder ring", edits -> edits.ordering(order));
    }

    public void discardEdits(Collection<String> targets) {
        editByHand("Discard edits", edits -> edits.discarding(Set.copyOf(targets)::contains));
    }

    /** The links among {@code targets}, and then those that the canvas shows at the elements among them. */
    private List<String> linksOf(Collection<String> targets) {
        Fabric fabric = fabric();
        IntStream named = targets.stream().flatMapToInt(id -> fabric.findLink(id).stream());
        IntStream attached = targets.stream()
                .flatMapToInt(id -> fabric.findElement(id).stream())
                .flatMap(element -> Arrays.stream(fabric.linksAt(element)))
                .filter(selector.layout()::showsLink);
        return selector.layout().linkIdsOf(IntStream.concat(named, attached).distinct());
    }

    private List<String> elementsTaking(PartKind kind, Collection<String> targets) {
        boolean isForNodes = kind == PartKind.NIC || kind == PartKind.SERVER;
        return targets.stream()
                .flatMapToInt(id -> fabric().findElement(id).stream())
                .mapToObj(fabric()::element)
                .filter(element -> isForNodes
                        ? element.isNode()
                        : Property.partKindsOf(element.kind()).contains(kind))
                .map(Element::id)
                .toList();
    }

    private void editByHand(String label, UnaryOperator<Edits> change) {
        workspace.editDesign(label, design -> design.edit(change));
    }

    private Fabric fabric() {
        return selector.fabric();
    }
}
