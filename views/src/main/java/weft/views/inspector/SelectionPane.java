package weft.views.inspector;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.VBox;
import weft.core.text.Words;
import weft.fabric.Element;
import weft.fabric.Fabric;
import weft.fabric.parts.Part;
import weft.views.layout.Layout;
import weft.views.layout.NoteBox;
import weft.views.paint.Picture;
import weft.views.widgets.Widgets;
import weft.views.workspace.Workbench;

/** What is selected, with a form for it. A change applies to all of it that is of one kind with the first. */
final class SelectionPane extends VBox {

    /** Values are compared over this many, spread evenly, so that selecting a whole tier stays quick. */
    private static final int MOST_COMPARED = 100;

    private final Workbench bench;
    private final Label title = Widgets.paragraph("", "pane-title");
    private final Label state = Widgets.paragraph("", "muted");
    private final VBox header = new VBox(2, title, state);
    private final AdvicePane advice;
    private List<Object> madeFor = List.of();
    private Optional<Form> form = Optional.empty();

    interface Form {
        /** Shows the values of these elements or links. */
        void show(Layout layout, List<Integer> sample);
    }

    SelectionPane(Workbench bench) {
        this.bench = bench;
        this.advice = new AdvicePane(bench);
        getStyleClass().addAll("form", "inspector-section");
        bench.workspace().selection().subscribe(selection -> update());
        bench.pictures().picture().map(Picture::layout).subscribe(layout -> update());
        bench.workspace().view().subscribe(view -> update());
        bench.pictures().picture().subscribe(this::explain);
    }

    static List<String> ringOf(Fabric fabric, String node) {
        return fabric.rings().stream()
                .filter(ring -> ring.contains(node))
                .findFirst()
                .orElse(List.of());
    }

    private void update() {
        Fabric fabric = bench.pictures().fabric();
        List<Integer> elements = bench.selector().elements();
        List<Integer> links = elements.isEmpty() ? bench.selector().links() : List.of();
        Optional<NoteBox> note = bench.selector().layout().notes().stream()
                .filter(box -> bench.selector().ids().equals(Set.of(box.id())))
                .findFirst();
        Widgets.show(this, !elements.isEmpty() || !links.isEmpty() || note.isPresent());
        note.ifPresent(box -> {
            title.setText(Words.capitalised(Words.keyOf(box.note().shape())));
            show(List.of(), List.of(), () -> new NoteForm(bench, box.id()));
        });
        if (!elements.isEmpty()) {
            Element first = fabric.element(elements.get(0));
            List<Integer> alike = elements.stream()
                    .filter(element -> fabric.element(element).kind() == first.kind())
                    .toList();
            String ofAll = alike.size() < elements.size() ? " of " + elements.size() + " selected" : "";
            title.setText(
                    elements.size() == 1
                            ? first.name()
                            : Words.count(alike.size(), first.kind().noun()) + ofAll);
            int ringSize = ringOf(fabric, first.id()).size();
            show(List.of(alike.size(), first.rack(), ringSize), alike, () -> elementForm(fabric, alike));
        } else if (!links.isEmpty()) {
            title.setText(links.size() == 1 ? fabric.nameOfLink(links.get(0)) : Words.count(links.size(), "link"));
            show(List.of(links.size()), links, () -> linkForm(fabric, links));
        }
        explain(bench.pictures().picture().get());
    }

    private ElementForm elementForm(Fabric fabric, List<Integer> elements) {
        return new ElementForm(bench, elements.stream().map(fabric::element).toList());
    }

    private LinkForm linkForm(Fabric fabric, List<Integer> links) {
        List<String> ids = links.stream().map(link -> fabric.link(link).id()).toList();
        return new LinkForm(bench, ids, advice);
    }

    /** The form is kept while its fields would be the same, and with it the keyboard's focus. */
    private <F extends Node & Form> void show(List<Object> shape, List<Integer> members, Supplier<F> create) {
        List<String> partNames = bench.workspace().project().availableParts().all().stream()
                .map(Part::name)
                .toList();
        List<Object> subject = List.of(bench.workspace().selection().get(), shape, partNames);
        if (!subject.equals(madeFor)) {
            madeFor = subject;
            F made = create.get();
            form = Optional.of(made);
            getChildren().setAll(header, made);
        }
        int count = Math.min(MOST_COMPARED, members.size());
        List<Integer> sample = IntStream.range(0, count)
                .mapToObj(i -> members.get((int) ((long) i * members.size() / count)))
                .toList();
        form.ifPresent(shown -> shown.show(bench.selector().layout(), sample));
    }

    private void explain(Picture picture) {
        Set<String> selection = bench.workspace().selection().get();
        String id = selection.size() == 1 ? selection.iterator().next() : "";
        state.setText(picture.fabric().findElement(id).stream()
                        .mapToObj(picture.overlay()::explainElement)
                        .collect(joining())
                + picture.fabric().findLink(id).stream()
                        .mapToObj(picture.overlay()::explainLink)
                        .collect(joining()));
        Widgets.show(state, !state.getText().isEmpty());
    }
}
