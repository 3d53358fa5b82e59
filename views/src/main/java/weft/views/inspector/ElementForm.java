package weft.views.inspector;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.scene.control.Button;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.layout.VBox;
import weft.core.parameter.Basis;
import weft.core.parameter.Domain;
import weft.core.parameter.Parameter;
import weft.core.parameter.Settings;
import weft.core.text.Words;
import weft.design.FloorPlan;
import weft.design.Property;
import weft.fabric.Element;
import weft.fabric.Fabric;
import weft.fabric.Link;
import weft.fabric.RackPosition;
import weft.fabric.parts.PartKind;
import weft.views.layout.Layout;
import weft.views.plan.CanvasView;
import weft.views.plan.Faceplates;
import weft.views.widgets.Widgets;
import weft.views.workspace.Workbench;

/** The properties of selected elements of one kind. */
final class ElementForm extends VBox implements SelectionPane.Form {
    private static final int MOST_LISTED_LINKS = 200;

    private final Workbench bench;
    private final List<String> ids;
    private final MenuButton linkMenu = Widgets.named(new MenuButton(), "links-of-selection");
    private final Button ports;
    private final VBox runs = new VBox();
    private final Optional<Parameter<Integer>> ringPlace;
    private final SettingsForm form;

    ElementForm(Workbench bench, List<Element> elements) {
        this.bench = bench;
        this.ids = elements.stream().map(Element::id).toList();
        Element first = elements.get(0);
        boolean single = elements.size() == 1;
        this.ringPlace = Optional.of(ring())
                .filter(ring -> single && !ring.isEmpty())
                .map(ring -> Parameter.of("ring-place", "Place in ring")
                        .means("Chains run in this order.")
                        .taking(Domain.Count.of(0, ring.size() - 1))
                        .byDefault("0", Basis.choice("the order in which links are shortest")));
        List<Parameter<?>> properties = new ArrayList<>(Property.OF_ELEMENTS);
        properties.removeIf(property ->
                property.equals(Property.NAME) ? !single : !Property.of(first).has(property));
        ringPlace.ifPresent(properties::add);
        if (!first.rack().isEmpty()
                && elements.stream().allMatch(element -> element.rack().equals(first.rack()))) {
            properties.addAll(Property.OF_RACKS);
        }
        this.ports = Widgets.explained(
                Widgets.button("", "show-ports", () -> bench.workspace().view().set(CanvasView.PORTS)),
                "Show them on the canvas");
        Widgets.show(ports, !first.isNode());
        Stream.of(linkMenu, ports).forEach(control -> control.setMaxWidth(Double.MAX_VALUE));
        linkMenu.setOnShowing(event -> listLinks());
        this.form = new SettingsForm(
                "element",
                properties,
                property -> field(property, first),
                single ? List.of(linkMenu, ports, runs) : List.of(runs));
        getChildren().add(form);
    }

    @Override
    public void show(Layout layout, List<Integer> sample) {
        Fabric fabric = layout.fabric();
        int links = fabric.linksAt(sample.get(0)).length;
        linkMenu.setText(links == 1 ? "Select its link" : "Select one of its " + Words.count(links, "link"));
        Widgets.show(linkMenu, links > 0);
        ports.setText(ports.isVisible() ? Faceplates.usage(fabric, sample.get(0)) : "");
        runs.getChildren()
                .setAll(bench
                        .selector()
                        .cableRuns()
                        .filter(any -> bench.workspace().view().get() == CanvasView.FLOOR)
                        .map(found -> new PairsView(found.table()))
                        .stream()
                        .toList());
        Widgets.show(runs, !runs.getChildren().isEmpty());
        form.show(sample.stream()
                .map(fabric::element)
                .map(element -> {
                    RackPosition spot = layout.floor().spotOf(element);
                    Settings values = Property.of(element)
                            .withValue(Property.RACK_X, spot.x())
                            .withValue(Property.RACK_Y, spot.y());
                    return ringPlace
                            .map(place -> values.withValue(place, ring().indexOf(element.id())))
                            .orElse(values);
                })
                .toList());
    }

    private ParameterField field(Parameter<?> property, Element first) {
        if (ringPlace.isPresent() && property.equals(ringPlace.get())) {
            Parameter<Integer> place = ringPlace.get();
            return new ParameterField(
                    place, (text, continues) -> bench.editor().placeInRing(first.id(), ring(), place.parse(text)));
        }
        List<PartKind> kinds =
                property.equals(Property.PART) ? Property.partKindsOf(first.kind()) : Property.kindsOf(property);
        List<String> targets = Property.OF_RACKS.contains(property) ? List.of(FloorPlan.target(first.rack())) : ids;
        return PropertyFields.of(bench, property, kinds, targets);
    }

    private void listLinks() {
        Fabric fabric = bench.pictures().fabric();
        int element = fabric.indexOf(ids.get(0));
        linkMenu.getItems()
                .setAll(Arrays.stream(fabric.linksAt(element))
                        .limit(MOST_LISTED_LINKS)
                        .mapToObj(link -> linkItem(fabric.link(link), fabric.element(fabric.otherEnd(link, element))))
                        .toList());
    }

    private MenuItem linkItem(Link link, Element farEnd) {
        return Widgets.item("To " + farEnd.name(), () -> {
            bench.workspace().network().set(link.cabling().network());
            bench.workspace().select(List.of(link.id()));
        });
    }

    private List<String> ring() {
        return SelectionPane.ringOf(bench.pictures().fabric(), ids.get(0));
    }
}
