package weft.views.paint;

import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.Shape;
import java.awt.geom.AffineTransform;
import java.awt.geom.Ellipse2D;
import java.awt.geom.Line2D;
import java.awt.geom.Point2D;
import java.awt.geom.Rectangle2D;
import java.util.Arrays;
import java.util.Optional;
import weft.fabric.Element;
import weft.fabric.ElementKind;
import weft.studies.Overlay;
import weft.studies.Tone;
import weft.views.layout.Layout;
import weft.views.layout.Positions;
import weft.views.layout.Viewport;
import weft.views.theme.Palette;

/** Paints nodes, switches and clocks: bands from afar, then shapes, then their GPUs and names. */
final class ElementPainter {
    private static final double SHAPES_FROM_PIXELS = 10;
    private static final double DETAIL_FROM_PIXELS = 13;
    private static final double NAMES_FROM_PIXELS = 21;
    /** So few elements are named even in a small window, by their numbers alone if need be. */
    private static final int FEW = 48;

    private static final double SMALLEST_NAME_PIXELS = 9;
    private static final double NAME_SIZE = 10.5;
    private static final double LARGEST_NAME_PIXELS = 13;
    private static final Color GPU_MARK = new Color(255, 255, 255, 200);
    private static final int MOST_GPU_MARKS = 16;

    /** Trouble must show even where a thousand nodes share a pixel row. */
    private static final double LEAST_TROUBLE_PIXELS = 3;

    private final Picture picture;
    private final Zoom zoom;
    private final Layout layout;
    private final Overlay overlay;
    private final Viewport viewport;
    private final Palette palette;
    private final Batch bodies = new Batch();
    private final Batch trouble = new Batch();
    private final Batch marks = new Batch();
    private final Batch glyphs = new Batch();

    ElementPainter(Picture picture, Zoom zoom, Palette palette) {
        this.picture = picture;
        this.zoom = zoom;
        this.layout = picture.layout();
        this.overlay = picture.overlay();
        this.viewport = zoom.viewport();
        this.palette = palette;
    }

    void paint(Graphics2D graphics, LabelPainter labels, Detail detail) {
        Positions positions = layout.positions();
        int[] visible = positions
                .within(viewport.area(2 * Layout.PITCH))
                .filter(element -> !zoom.hides(layout, element))
                .toArray();
        Bands bands = new Bands(bodies, zoom.width(Layout.SIZE, 1.5));
        for (int element : visible) {
            Tone tone = picture.elementTone(element);
            if (zoom.separatesElements() || tone == Tone.FAULTY) {
                add(element, positions.x(element), positions.y(element));
            } else {
                bands.add(palette.of(tone), positions.x(element), positions.y(element));
            }
        }
        bodies.fill(graphics);
        trouble.fill(graphics);
        marks.fill(graphics);
        glyphs.stroke(graphics, 2.2);
        if (viewport.elementPixels() >= (visible.length <= FEW ? SHAPES_FROM_PIXELS : NAMES_FROM_PIXELS)) {
            Arrays.stream(visible).forEach(element -> name(labels, element, detail));
        }
    }

    private void add(int index, double x, double y) {
        Element element = layout.fabric().element(index);
        Tone tone = picture.elementTone(index);
        boolean detailed = viewport.elementPixels() >= DETAIL_FROM_PIXELS;
        if (!detailed && tone == Tone.GOOD && overlay.idleGpus(index) > 0) {
            double side = Layout.SIZE * Math.sqrt((double) overlay.idleGpus(index) / element.gpus());
            marks.add(palette.of(Tone.WASTED), FabricPainter.square(x, y, side));
        }
        boolean isTrouble = tone == Tone.FAULTY || tone == Tone.WASTED;
        Color colour = tone == Tone.GOOD ? palette.ofGroup(overlay.groupOf(index)) : palette.of(tone);
        double leastPixels = tone == Tone.FAULTY ? LEAST_TROUBLE_PIXELS : 1;
        Rectangle2D box = FabricPainter.square(x, y, zoom.width(Layout.SIZE, leastPixels));
        (isTrouble ? trouble : bodies).add(colour, body(element.kind(), box));
        if (!detailed) {
            return;
        }
        if (overlay.isDown(index)) {
            lines(x, y, -7, -7, 7, 7, -7, 7, 7, -7);
            return;
        }
        switch (element.kind()) {
            case NODE -> addGpus(element.gpus(), overlay.idleGpus(index), x, y);
            case PACKET_SWITCH -> lines(x, y, -9, -4, 9, -4, 5, -7, 9, -4, -9, 4, 9, 4, -9, 4, -5, 7);
            case CIRCUIT_SWITCH -> lines(x, y, -7, 0, 0, 0, 0, 0, 6, -5, 0, 0, 6, 5);
            case CLOCK -> lines(x, y, 0, -9, 0, 0, 0, 0, 6, 4);
        }
    }

    /** Shape, not colour alone, tells the kinds apart. */
    private Shape body(ElementKind kind, Rectangle2D box) {
        if (viewport.elementPixels() < SHAPES_FROM_PIXELS) {
            return box;
        }
        return switch (kind) {
            case NODE -> FabricPainter.rounded(box, Layout.SIZE * 0.4);
            case PACKET_SWITCH ->
                FabricPainter.rounded(
                        new Rectangle2D.Double(box.getX() - 4, box.getY() + 3, box.getWidth() + 8, box.getHeight() - 6),
                        5);
            case CIRCUIT_SWITCH ->
                AffineTransform.getRotateInstance(Math.PI / 4, box.getCenterX(), box.getCenterY())
                        .createTransformedShape(
                                FabricPainter.square(box.getCenterX(), box.getCenterY(), box.getWidth() * 0.82));
            case CLOCK -> new Ellipse2D.Double(box.getX(), box.getY(), box.getWidth(), box.getHeight());
        };
    }

    private void addGpus(int gpus, int idle, double x, double y) {
        int shown = Math.min(gpus, MOST_GPU_MARKS);
        int columns = shown == 8 ? 4 : (int) Math.ceil(Math.sqrt(shown));
        int rows = (shown + columns - 1) / columns;
        double step = Layout.SIZE * 0.68 / Math.max(2, columns);
        for (int gpu = 0; gpu < shown; gpu++) {
            int row = gpu / columns;
            boolean isIdle = (long) (shown - gpu - 1) * gpus < (long) idle * shown;
            double markX = x + (gpu % columns - (columns - 1) / 2.0) * step;
            double markY = y + (row - (rows - 1) / 2.0) * step;
            marks.add(isIdle ? palette.of(Tone.WASTED) : GPU_MARK, FabricPainter.square(markX, markY, step * 0.76));
        }
    }

    /** Adds strokes given as offsets from the centre: x1, y1, x2, y2, and so on. */
    private void lines(double x, double y, int... offsets) {
        for (int i = 0; i < offsets.length; i += 4) {
            glyphs.add(
                    Color.WHITE,
                    new Line2D.Double(x + offsets[i], y + offsets[i + 1], x + offsets[i + 2], y + offsets[i + 3]));
        }
    }

    /** A long name takes the room that its neighbours leave, is then set smaller, and only then is cut to its number or its end. */
    private void name(LabelPainter labels, int element, Detail detail) {
        String name = layout.fabric().element(element).name();
        Positions positions = layout.positions();
        double x = positions.x(element);
        double y = positions.y(element);
        double width = LabelPainter.widthOf(name);
        double size = Math.max(
                detail == Detail.PRINT ? 0 : SMALLEST_NAME_PIXELS,
                Math.min(LARGEST_NAME_PIXELS, NAME_SIZE * viewport.scale()));
        double room = (Layout.PITCH - 5) * viewport.scale();
        if (width * size > room) {
            Rectangle2D around =
                    new Rectangle2D.Double(x - 2 * Layout.PITCH, y - Layout.SIZE, 4 * Layout.PITCH, 2.5 * Layout.SIZE);
            double toNeighbour = positions
                    .within(around)
                    .filter(other -> other != element)
                    .mapToDouble(other -> Math.max(Layout.PITCH, Math.abs(positions.x(other) - x)))
                    .min()
                    .orElse(1.6 * Layout.PITCH);
            room = (toNeighbour - 5) * viewport.scale();
        }
        double fitted = Math.min(size, Math.max(room / width, detail == Detail.PRINT ? 0 : LabelPainter.LEAST_PIXELS));
        Color ground = layout.frames().around(element).isPresent() ? palette.panel() : palette.ground();
        String text = LabelPainter.cut(
                width * fitted > room + 0.01 ? name.replaceFirst("^.*-(?=\\d+$)", "") : name, room / fitted + 0.01);
        Point2D away = layout.outward(element);
        labels.centred(
                text,
                x + away.getX() * (Layout.SIZE / 2 + 6 + LabelPainter.widthOf(text) * fitted / 2 / viewport.scale()),
                y + away.getY() * (Layout.SIZE / 2 + 4.5 + size * 0.6 / viewport.scale()),
                fitted,
                palette.mutedInk(),
                Optional.of(Palette.translucent(ground, 0.7)));
    }
}
