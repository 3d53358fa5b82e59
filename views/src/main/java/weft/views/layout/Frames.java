package weft.views.layout;

import java.awt.geom.Point2D;
import java.awt.geom.Rectangle2D;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import weft.core.text.Words;
import weft.core.units.Unit;
import weft.design.Block;
import weft.design.DrawnRacks;
import weft.fabric.Element;
import weft.fabric.Fabric;

/**
 * A layout's frames. A planned one follows most of its members when they are moved together; a member that went
 * elsewhere is loose. Racks and planes that were made by hand are framed where that takes in nothing else.
 */
public final class Frames {
    private final NetworkView view;
    private final Fabric generated;
    private final Positions planned;
    private final Positions positions;
    private final List<Frame> roots = new ArrayList<>();
    private final Map<Frame, Frame> parents = new HashMap<>();
    private final @Nullable Frame[] innermost;
    private final BitSet inPlace = new BitSet();

    private record Shift(long x, long y) {}

    Frames(NetworkView view, AutomaticLayout automatic, Positions positions, Fabric generated) {
        this.view = view;
        this.generated = generated;
        this.planned = automatic.positions();
        this.positions = positions;
        this.innermost = new Frame[view.fabric().elements().size()];
        automatic.root().children().forEach(group -> follow(group, "").ifPresent(roots::add));
        int[] unframed =
                automatic.root().elements().stream().mapToInt(Integer::intValue).toArray();
        Function<Element, String> blockOf =
                element -> generated.findElement(element.id()).isPresent() ? Block.owning(element.id()) : "";
        for (int[] block : view.groups(unframed, blockOf).values()) {
            Arrays.stream(thoseAt(commonestShift(block), Arrays.stream(block))).forEach(inPlace::set);
        }
        roots.forEach(this::register);
        frameGroupedByHand();
    }

    public List<Frame> roots() {
        return Collections.unmodifiableList(roots);
    }

    public Stream<Frame> all() {
        return roots.stream().flatMap(Frame::andDescendants);
    }

    public Optional<Frame> around(int element) {
        return Optional.ofNullable(innermost[element]);
    }

    public Optional<Frame> parentOf(Frame frame) {
        return Optional.ofNullable(parents.get(frame));
    }

    public int depthOf(Frame frame) {
        return parentOf(frame).map(parent -> depthOf(parent) + 1).orElse(0);
    }

    /** The frames at a point, from the outermost in. */
    public List<Frame> at(Point2D point) {
        List<Frame> path = new ArrayList<>();
        for (List<Frame> level = roots; ; level = path.get(path.size() - 1).children()) {
            Optional<Frame> hit = level.stream()
                    .filter(frame -> frame.bounds().contains(point))
                    .findFirst();
            if (hit.isEmpty()) {
                return path;
            }
            path.add(hit.get());
        }
    }

    /** Whether it stands where the layout would have it, relative to those around it. */
    boolean isInPlace(int element) {
        return inPlace.get(element);
    }

    /** The frames around an element, from the outermost in. */
    public List<Frame> pathTo(int element) {
        List<Frame> path = new ArrayList<>(3);
        for (Frame frame = innermost[element]; frame != null; frame = parents.get(frame)) {
            path.add(0, frame);
        }
        return path;
    }

    private Optional<Frame> follow(AutomaticLayout.Group group, String parentPlace) {
        int[] all = group.members().toArray();
        if (all.length == 0) {
            return Optional.empty();
        }
        Shift shift = commonestShift(all);
        // A hand drawing may resemble its plan in part by chance, so there all must match.
        boolean isDrawn =
                generated.findElement(view.fabric().element(all[0]).id()).isEmpty();
        if (thoseAt(shift, Arrays.stream(all)).length < (isDrawn ? all.length : (all.length + 1) / 2)) {
            group.children().forEach(child -> follow(child, "").ifPresent(roots::add));
            return Optional.empty();
        }
        String place = placeOf(all);
        List<Frame> children = new ArrayList<>();
        for (AutomaticLayout.Group child : group.children()) {
            boolean stays = child.members().findAny().isPresent()
                    && commonestShift(child.members().toArray()).equals(shift);
            follow(child, stays ? place : "").ifPresent(stays ? children::add : roots::add);
        }
        int[] own = thoseAt(shift, group.elements().stream().mapToInt(Integer::intValue));
        Arrays.stream(own).forEach(inPlace::set);
        Rectangle2D plan = group.content();
        Rectangle2D content = new Rectangle2D.Double(
                plan.getX() + shift.x(), plan.getY() + shift.y(), plan.getWidth(), plan.getHeight());
        int[] members = IntStream.concat(
                        Arrays.stream(own), children.stream().flatMapToInt(child -> Arrays.stream(child.members())))
                .sorted()
                .toArray();
        if (members.length == 0) {
            return Optional.empty();
        }
        String label = group.label().isEmpty() ? labelOf(members, parentPlace) : group.label();
        return Optional.of(frame(content, group.header(), members, children, label));
    }

    private String labelOf(int[] members, String parentPlace) {
        String place = placeOf(members);
        return place.isEmpty() || place.equals(parentPlace)
                ? describe(members)
                : place.substring(place.startsWith(parentPlace + "/") ? parentPlace.length() + 1 : 0);
    }

    private static Frame frame(Rectangle2D content, double header, int[] members, List<Frame> children, String label) {
        double widestChild = children.stream()
                .mapToDouble(child -> child.bounds().getWidth())
                .max()
                .orElse(0);
        return new Frame(label, Frame.around(content, header), header, members, List.copyOf(children), widestChild);
    }

    /** For a frame that is no rack, box or plane. */
    private String describe(int[] members) {
        List<Element> elements =
                Arrays.stream(members).mapToObj(view.fabric()::element).toList();
        int gpus = elements.stream().mapToInt(Element::gpus).sum();
        if (elements.stream().allMatch(Element::isNode)) {
            return "from " + elements.get(0).name();
        }
        return gpus > 0 ? Unit.GPUS.format(gpus) : Words.count(members.length, "element");
    }

    private String placeOf(int[] members) {
        return Stream.<Function<Element, String>>of(Element::location, Element::rack, Element::plane)
                .map(key -> view.shared(members, key))
                .filter(place -> !place.isEmpty()
                        && (!DrawnRacks.isAutomatic(place)
                                || view.shared(members, Element::plane).isEmpty()))
                .findFirst()
                .orElse("");
    }

    private void register(Frame frame) {
        Arrays.stream(frame.members()).forEach(member -> innermost[member] = frame);
        frame.children().forEach(child -> {
            parents.put(child, frame);
            register(child);
        });
    }

    private Shift shiftOf(int element) {
        return new Shift(
                Math.round(positions.x(element) - planned.x(element)),
                Math.round(positions.y(element) - planned.y(element)));
    }

    private Shift commonestShift(int[] elements) {
        Map<Shift, Integer> counts = new LinkedHashMap<>();
        Arrays.stream(elements).forEach(element -> counts.merge(shiftOf(element), 1, Integer::sum));
        return Collections.max(
                        counts.entrySet(),
                        Map.Entry.<Shift, Integer>comparingByValue()
                                .thenComparing(entry -> entry.getKey().equals(new Shift(0, 0))))
                .getKey();
    }

    private int[] thoseAt(Shift shift, IntStream elements) {
        return elements.filter(element -> shiftOf(element).equals(shift)).toArray();
    }

    private void frameGroupedByHand() {
        int[] grouped = positions
                .elements()
                .filter(index -> innermost[index] == null)
                .filter(index -> {
                    Element element = view.fabric().element(index);
                    boolean isGrouped = !DrawnRacks.isAutomatic(element.location())
                            || !element.plane().isEmpty();
                    return isGrouped
                            && generated.findElement(element.id()).stream()
                                    .mapToObj(generated::element)
                                    .noneMatch(original -> original.location().equals(element.location())
                                            && original.tags().equals(element.tags()));
                })
                .toArray();
        int firstNew = roots.size();
        view.groups(grouped, element -> DrawnRacks.isAutomatic(element.rack()) ? "" : element.rack())
                .forEach((rack, members) -> {
                    if (rack.isEmpty()) {
                        view.groups(members, Element::plane)
                                .tailMap("\0")
                                .values()
                                .forEach(plane ->
                                        tightFrame(plane, List.of(), "").ifPresent(roots::add));
                        return;
                    }
                    SortedMap<String, int[]> places = view.groups(members, Element::location);
                    List<Frame> boxes = places.size() == 1
                            ? List.of()
                            : places.tailMap(rack + "/").values().stream()
                                    .flatMap(box -> tightFrame(box, List.of(), rack).stream())
                                    .toList();
                    tightFrame(members, boxes, "").ifPresentOrElse(roots::add, () -> roots.addAll(boxes));
                });
        roots.subList(firstNew, roots.size()).forEach(this::register);
    }

    private Optional<Frame> tightFrame(int[] members, List<Frame> children, String parentPlace) {
        Rectangle2D content = positions.around(Arrays.stream(members), Layout.PITCH * 0.45);
        children.forEach(child -> content.add(child.bounds()));
        boolean holdsOthers = positions.within(content).anyMatch(element -> Arrays.binarySearch(members, element) < 0);
        double header = Frame.headerFor(content.getWidth(), content.getHeight());
        return holdsOthers
                ? Optional.empty()
                : Optional.of(frame(content, header, members, children, labelOf(members, parentPlace)));
    }
}
