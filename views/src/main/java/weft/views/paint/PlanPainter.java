package weft.views.paint;

import static java.util.Objects.requireNonNull;

import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.Shape;
import java.awt.geom.Path2D;
import java.awt.geom.Rectangle2D;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import weft.fabric.Fabric;
import weft.fabric.Targets;
import weft.studies.Tone;
import weft.views.layout.Viewport;
import weft.views.plan.CableRuns;
import weft.views.plan.CanvasView;
import weft.views.plan.Floor;
import weft.views.plan.Plan;
import weft.views.theme.Palette;

/** Paints a plan's boxes, with what is down marked on them. */
public final class PlanPainter {
    private static final double LABEL_PIXELS = 11;
    private static final double THREE_DIGITS = LabelPainter.widthOf("000");
    private static final double STRIP_SHARE = 0.2;

    /** Neighbours are parted by a hairline once they are this wide. */
    private static final double PARTED_FROM_PIXELS = 4;

    /** More runs than this would hide the racks. */
    private static final int MOST_RUNS = 80;

    private final Picture picture;
    private final Viewport viewport;
    private final Palette palette;
    private final LabelPainter labels;
    private final Batch panels = new Batch();
    private final Batch boxes = new Batch();
    private final Batch faults = new Batch();

    private PlanPainter(Picture picture, Viewport viewport, Palette palette, LabelPainter labels) {
        this.picture = picture;
        this.viewport = viewport;
        this.palette = palette;
        this.labels = labels;
    }

    /** {@code graphics} is in canvas units. */
    static void paint(
            Graphics2D graphics, Plan plan, Picture picture, Viewport viewport, Palette palette, LabelPainter labels) {
        PlanPainter painter = new PlanPainter(picture, viewport, palette, labels);
        visible(plan, viewport).forEach(painter::add);
        Stream.of(painter.panels, painter.boxes, painter.faults).forEach(batch -> batch.fill(graphics));
    }

    /** Outlines what is selected and, on the floor, draws the cables that leave its rack. {@code graphics} is in pixels. */
    public static void paintSelection(
            Graphics2D target,
            Plan plan,
            Fabric fabric,
            Set<String> ids,
            Optional<CableRuns> runs,
            Viewport viewport,
            Palette palette) {
        if (ids.isEmpty()) {
            return;
        }
        Graphics2D graphics = (Graphics2D) target.create();
        FabricPainter.enterCanvas(graphics, viewport, Detail.SCREEN);
        Batch marks = new Batch();
        LabelPainter lengths = new LabelPainter(viewport);
        visible(plan, viewport)
                .filter(box -> plan.view() != CanvasView.RACKS
                        || box.inside(viewport.scale()).isEmpty())
                .filter(box -> !Collections.disjoint(ids, box.ids(fabric)))
                .forEach(box -> marks.add(palette.ink(), box.area()));
        runs.filter(found ->
                        plan.view() == CanvasView.FLOOR && found.byFarRack().size() <= MOST_RUNS)
                .ifPresent(found -> {
                    Batch cables = new Batch();
                    Rectangle2D from =
                            Floor.areaOf(requireNonNull(fabric.racks().get(found.rack())));
                    found.byFarRack()
                            .forEach((rack, links) -> Optional.ofNullable(
                                            fabric.racks().get(rack))
                                    .map(Floor::areaOf)
                                    .ifPresent(to -> {
                                        cables.add(palette.of(Tone.KIND_1), run(from, to));
                                        String text = CableRuns.lengthsOf(links);
                                        double size = Math.min(
                                                LABEL_PIXELS,
                                                to.getWidth() * viewport.scale() / (LabelPainter.widthOf(text) + 0.4));
                                        if (size >= LabelPainter.LEAST_PIXELS) {
                                            lengths.centred(
                                                    text,
                                                    to.getCenterX(),
                                                    to.getY() - to.getHeight() / 6,
                                                    size,
                                                    palette.ink(),
                                                    Optional.of(palette.ground()));
                                        }
                                    }));
                    cables.stroke(graphics, 2 / viewport.scale());
                });
        marks.stroke(graphics, 2 / viewport.scale());
        graphics.dispose();
        lengths.paint(target);
    }

    /** Across the rows to the aisle before the far rack, and then along it. */
    private static Shape run(Rectangle2D from, Rectangle2D to) {
        double aisle = to.getY() - to.getHeight() / 2.5;
        Path2D path = new Path2D.Double();
        path.moveTo(from.getCenterX(), aisle < from.getY() ? from.getY() : from.getMaxY());
        path.lineTo(from.getCenterX(), aisle);
        path.lineTo(to.getCenterX(), aisle);
        path.lineTo(to.getCenterX(), to.getY());
        return path;
    }

    /** Each before those within it. */
    private static Stream<Plan.Box> visible(Plan plan, Viewport viewport) {
        Rectangle2D area = viewport.area(0);
        return plan.boxes().stream()
                .filter(box -> box.area().intersects(area))
                .flatMap(box -> Stream.concat(Stream.of(box), box.inside(viewport.scale()).stream()));
    }

    private void add(Plan.Box box) {
        Rectangle2D area = box.area();
        if (box.contents().filter(contents -> contents.showAt(viewport.scale())).isPresent()) {
            panels.add(palette.tint(palette.line(), 0.45), area);
            writeHeader(box, isDown(box.targets()[0]) && box.targets().length == 1);
            return;
        }
        long down = Arrays.stream(box.targets()).filter(this::isDown).count();
        Color colour = palette.of(down > 0 && down == box.targets().length ? Tone.FAULTY : box.tone());
        box.contents().ifPresentOrElse(contents -> addGauge(area, contents.share(), colour), () -> {
            double gap = Math.min(area.getWidth(), area.getHeight()) * viewport.scale() >= PARTED_FROM_PIXELS
                    ? 1 / viewport.scale()
                    : 0;
            boxes.add(
                    colour,
                    new Rectangle2D.Double(
                            area.getX() + gap / 2,
                            area.getY() + gap / 2,
                            area.getWidth() - gap,
                            area.getHeight() - gap));
            writeInside(box, Palette.inkOn(colour));
        });
        if (down > 0) {
            faults.add(
                    palette.of(Tone.FAULTY),
                    new Rectangle2D.Double(area.getX(), area.getY(), area.getWidth(), STRIP_SHARE * area.getHeight()));
        }
    }

    /** A rack fills from the bottom, and a switch from the left. */
    private void addGauge(Rectangle2D area, double share, Color colour) {
        panels.add(palette.line(), area);
        boxes.add(
                colour,
                area.getWidth() > area.getHeight()
                        ? new Rectangle2D.Double(area.getX(), area.getY(), share * area.getWidth(), area.getHeight())
                        : new Rectangle2D.Double(
                                area.getX(),
                                area.getMaxY() - share * area.getHeight(),
                                area.getWidth(),
                                share * area.getHeight()));
    }

    /** It loses its last details, one by one, until it fits. */
    private void writeHeader(Plan.Box box, boolean isDown) {
        double size = Math.min(LABEL_PIXELS, Math.max(LabelPainter.LEAST_PIXELS, Plan.HEADER * viewport.scale() * 0.8));
        double room = box.area().getWidth() * viewport.scale() / size - 1;
        String text = box.label();
        while (LabelPainter.widthOf(text) > room && text.contains(" · ")) {
            text = text.substring(0, text.lastIndexOf(" · "));
        }
        labels.fromLeft(
                LabelPainter.cut(text, room),
                box.area().getX() + Plan.HEADER / 4,
                box.area().getY() + Plan.HEADER / 2,
                size,
                isDown ? palette.of(Tone.FAULTY) : palette.ink(),
                Optional.empty());
    }

    /** Those of its lines that can be read. */
    private void writeInside(Plan.Box box, Color ink) {
        double width = box.area().getWidth() * viewport.scale() - 2;
        double height = box.area().getHeight() * viewport.scale() - 1;
        // Boxes of one size are all labelled or none is, so there must be room for three digits.
        if (width < LabelPainter.LEAST_PIXELS * THREE_DIGITS || height < LabelPainter.LEAST_PIXELS) {
            return;
        }
        List<String> lines = box.label()
                .lines()
                .filter(line -> LabelPainter.widthOf(line) * LabelPainter.LEAST_PIXELS <= width)
                .toList();
        double size = lines.stream()
                .mapToDouble(line -> width / LabelPainter.widthOf(line))
                .reduce(Math.min(LABEL_PIXELS, height / lines.size()), Math::min);
        for (int line = 0; line < lines.size() && size >= LabelPainter.LEAST_PIXELS; line++) {
            double below = (line - (lines.size() - 1) / 2.0) * 1.25 * size / viewport.scale();
            labels.centred(
                    lines.get(line),
                    box.area().getCenterX(),
                    box.area().getCenterY() + below,
                    size,
                    ink,
                    Optional.empty());
        }
    }

    private boolean isDown(int target) {
        int link = Targets.linkOf(picture.fabric(), target);
        return link < 0 ? picture.overlay().isDown(target) : picture.overlay().isLinkDown(link);
    }
}
