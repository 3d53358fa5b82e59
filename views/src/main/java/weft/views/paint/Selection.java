package weft.views.paint;

import java.awt.geom.Rectangle2D;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import weft.fabric.Fabric;
import weft.views.layout.Bundle;
import weft.views.layout.Frame;
import weft.views.layout.Layout;
import weft.views.layout.NoteBox;

/** What is selected, looked up once in a layout so that marking it costs little in every frame. */
public final class Selection {
    private static final int MOST_OPENED_ELEMENTS = 4;

    /** More bundled links than this would be a hairball, so their bundles are marked in their place. */
    private static final int MOST_OPENED_LINKS = 64;

    private final Layout layout;
    private final BitSet elements = new BitSet();
    private final BitSet links = new BitSet();
    private final BitSet opened = new BitSet();
    private final List<Bundle> bundles;
    private final List<NoteBox> notes;
    private final Set<Frame> touched = new HashSet<>();

    public Selection(Layout layout, Set<String> ids) {
        this.layout = layout;
        Fabric fabric = layout.fabric();
        for (String id : ids) {
            fabric.findElement(id)
                    .ifPresentOrElse(
                            element -> elements.set(element, layout.positions().has(element)),
                            () -> fabric.findLink(id).ifPresent(link -> links.set(link, layout.showsLink(link))));
        }
        boolean many = links.cardinality() > MOST_OPENED_LINKS;
        this.bundles = layout.bundles().stream()
                .filter(bundle -> many && Arrays.stream(bundle.links()).anyMatch(links::get))
                .toList();
        bundles.forEach(bundle -> Arrays.stream(bundle.links()).forEach(links::clear));
        this.notes =
                layout.notes().stream().filter(note -> ids.contains(note.id())).toList();
        elements.stream().forEach(element -> touched.addAll(layout.frames().pathTo(element)));
        if (ids.size() <= MOST_OPENED_ELEMENTS) {
            elements.stream()
                    .flatMap(element -> Arrays.stream(fabric.linksAt(element)))
                    .filter(link -> layout.showsLink(link) && !layout.isSeparate(link))
                    .forEach(opened::set);
        }
    }

    /** Whether the selection draws this link out of its bundle, so that it can be clicked. */
    public boolean opens(int link) {
        return opened.get(link) || links.get(link);
    }

    /** Around its elements and notes; empty if it has none. */
    public Optional<Rectangle2D> bounds() {
        Stream<Rectangle2D> ofElements = elements.isEmpty()
                ? Stream.empty()
                : Stream.of(layout.positions().around(elements.stream(), Layout.SIZE / 2));
        return Stream.concat(ofElements, notes.stream().map(NoteBox::bounds)).reduce(Rectangle2D::createUnion);
    }

    /** Around all of it, links included. */
    public Optional<Rectangle2D> extent() {
        int[] ends = links.stream()
                .flatMap(link ->
                        IntStream.of(layout.fabric().endA(link), layout.fabric().endB(link)))
                .toArray();
        return Stream.of(
                        bounds().stream(),
                        bundles.stream().map(Bundle::bounds),
                        Stream.of(positions(ends)).filter(box -> ends.length > 0))
                .flatMap(boxes -> boxes)
                .reduce(Rectangle2D::createUnion);
    }

    public IntStream elements() {
        return elements.stream();
    }

    Layout layout() {
        return layout;
    }

    IntStream links() {
        return links.stream();
    }

    IntStream openedLinks() {
        return opened.stream();
    }

    List<Bundle> bundles() {
        return bundles;
    }

    List<NoteBox> notes() {
        return notes;
    }

    boolean touches(Frame frame) {
        return touched.contains(frame);
    }

    private Rectangle2D positions(int[] chosen) {
        return layout.positions().around(Arrays.stream(chosen), Layout.SIZE / 2);
    }
}
