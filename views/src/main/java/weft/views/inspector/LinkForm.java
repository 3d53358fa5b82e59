package weft.views.inspector;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.stream.IntStream;
import javafx.scene.Node;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.layout.VBox;
import weft.core.text.BadInputException;
import weft.core.text.Words;
import weft.design.Listing;
import weft.design.PartChooser;
import weft.design.Property;
import weft.fabric.Fabric;
import weft.fabric.Link;
import weft.fabric.TargetNames;
import weft.views.layout.Layout;
import weft.views.widgets.Widgets;
import weft.views.workspace.Workbench;

/** The properties of selected links. */
final class LinkForm extends VBox implements SelectionPane.Form {
    private static final int MOST_PORTS = 4;

    private final SettingsForm form;

    /** {@code advice} shows what their parts come to. */
    LinkForm(Workbench bench, List<String> ids, Node advice) {
        MenuItem cheapest = choice(bench, "The cheapest that closes each link", PartChooser.Goal.CHEAPEST);
        MenuItem lowestPower = choice(bench, "The lowest power that closes each link", PartChooser.Goal.LOWEST_POWER);
        MenuButton choose = Widgets.named(new MenuButton("Choose for me", null, cheapest, lowestPower), "choose-parts");
        choose.setMaxWidth(Double.MAX_VALUE);

        this.form = new SettingsForm(
                "link",
                Property.OF_LINKS,
                property -> PropertyFields.of(bench, property, Property.kindsOf(property), ids),
                List.of(choose),
                ids.size() == 1 ? ends(bench, ids.get(0)) : List.of());
        setSpacing(8);
        getChildren().addAll(advice, form);
        List<Listing.Sockets> ports =
                ids.size() == 1 ? bench.workspace().project().design().socketsOf(ids.get(0)) : List.of();
        if (!ports.isEmpty()) {
            String text = ports.stream()
                    .limit(MOST_PORTS)
                    .map(cable -> cable.first() + " to " + cable.second())
                    .collect(joining(", ", "Ports: ", ports.size() > MOST_PORTS ? ", …" : ""));
            getChildren().add(0, Widgets.named(Widgets.paragraph(text, "muted"), "link-ports"));
        }
    }

    @Override
    public void show(Layout layout, List<Integer> sample) {
        List<Link> links = sample.stream().map(layout.fabric()::link).toList();
        form.show(links.stream().map(Property::of).toList());
        boolean hasConnectors = links.stream()
                .anyMatch(link -> link.cabling().inLine().connector().isPresent());
        form.showOnly(Property.OF_LINKS.stream()
                .filter(property -> hasConnectors || !property.equals(Property.CONNECTORS))
                .toList());
    }

    /** What dragging an end does, for the keyboard. */
    private static List<Node> ends(Workbench bench, String link) {
        Fabric fabric = bench.selector().fabric();
        List<String> ends = Link.endsOf(link);
        return IntStream.range(0, 2)
                .<Node>mapToObj(end -> {
                    ParameterField field = new ParameterField(
                            ParameterField.freeText(
                                    "end-" + end,
                                    end == 0 ? "First end" : "Second end",
                                    "The element at this end. Name another to move it there."),
                            (name, continues) ->
                                    bench.rebuilder().moveEnd(link, ends.get(end), elementCalled(fabric, name)));
                    field.show(fabric.nameOf(ends.get(end)));
                    return field;
                })
                .toList();
    }

    private static String elementCalled(Fabric fabric, String name) {
        return new TargetNames(fabric)
                .find(name.strip()).stream()
                        .filter(target -> target < fabric.elements().size())
                        .mapToObj(element -> fabric.element(element).id())
                        .findFirst()
                        .orElseThrow(() -> new BadInputException("There is no element " + Words.quote(name) + "."));
    }

    private static MenuItem choice(Workbench bench, String label, PartChooser.Goal goal) {
        return Widgets.item(label, () -> bench.advisor().choose(goal));
    }
}
