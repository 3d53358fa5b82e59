package weft.views.paint;

import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.geom.Ellipse2D;
import java.awt.geom.Line2D;
import java.awt.geom.Point2D;
import java.awt.geom.Rectangle2D;
import java.util.Optional;
import weft.fabric.Network;
import weft.studies.Tone;
import weft.views.layout.Bundle;
import weft.views.layout.Frame;
import weft.views.layout.Layout;
import weft.views.layout.Positions;
import weft.views.theme.Palette;

/** Paints bundles, links and loopbacks. Those in use go over those that are not, faults over those, and hot spots over all. */
final class LinkPainter {
    private static final double LOOPS_FROM_PIXELS = 6;
    private static final double STANDBY_FROM_PIXELS = 10;
    private static final double LABEL_PIXELS = 10;
    private static final int MOST_LINES_FROM_AFAR = 500;
    /** From afar, more faults than this would hide the colours under them if they were bold. */
    private static final int MOST_BOLD_FAULTS = 64;

    /** A bundle's count is left out where it would cover more than this share of its bar. */
    private static final double MOST_LABEL_SHARE = 0.45;

    private final Picture picture;
    private final Layout layout;
    private final Zoom zoom;
    private final Palette palette;
    private final LabelPainter labels;
    private final Rectangle2D area;
    private final Color plain;
    private final Batch quiet = new Batch();
    private final Batch bars = new Batch();
    private final Batch marked = new Batch();
    private final Batch faults = new Batch();
    private int faultCount;

    LinkPainter(Picture picture, Zoom zoom, Palette palette, LabelPainter labels) {
        this.picture = picture;
        this.layout = picture.layout();
        this.zoom = zoom;
        this.palette = palette;
        this.labels = labels;
        this.area = zoom.viewport().area(Layout.PITCH);
        this.plain = palette.tint(palette.of(Tone.BASELINE), 0.65);
    }

    void paint(Graphics2D graphics) {
        for (int bundle = 0; bundle < layout.bundles().size(); bundle++) {
            add(layout.bundles().get(bundle), picture.bundleTone(bundle));
        }
        for (int link : picture.drawnLinks()) {
            if (layout.linkMayCross(link, area)) {
                add(link, picture.linkTone(link));
            }
        }
        addLoopbacks();
        quiet.stroke(graphics, zoom.width(1.4, 0.8));
        bars.stroke(graphics, zoom.width(4, 1.6));
        marked.stroke(graphics, zoom.width(3, 1));
        faults.stroke(graphics, zoom.width(3, faultCount > MOST_BOLD_FAULTS ? 0.4 : 1.5));
        Batch hotSpots = new Batch();
        for (int link : picture.hotSpots()) {
            hotSpots.add(palette.of(picture.linkTone(link)), layout.curve(link));
        }
        hotSpots.stroke(graphics, zoom.width(4, 2.2));
    }

    private void add(Bundle bundle, Tone tone) {
        if (!bundle.bounds().intersects(area)
                || bundle.within()
                        .filter(frame -> zoom.hidesContent(layout, frame))
                        .isPresent()) {
            return;
        }
        Color colour = tone == Tone.BASELINE ? plain : palette.of(tone);
        if (zoom.opensFrames() || bundle.lines().size() <= MOST_LINES_FROM_AFAR) {
            for (Line2D line : bundle.lines()) {
                if (line.intersects(area)) {
                    quiet.add(colour, line);
                }
            }
        }
        Line2D bar = bundle.bar();
        bars.add(palette.of(tone), bar);
        double scale = zoom.viewport().scale();
        // Inside a frame the bar runs close to elements, which a label would cover until they are large.
        if (bar.intersects(area)
                && bundle.clearance() * scale >= LABEL_PIXELS * (bundle.within().isEmpty() ? 0.5 : 2)) {
            String text = bundle.label();
            if (LabelPainter.widthOf(text) * LABEL_PIXELS < MOST_LABEL_SHARE * (bar.getX2() - bar.getX1()) * scale) {
                double middle = (bar.getX1() + bar.getX2()) / 2;
                labels.centred(text, middle, bar.getY1(), LABEL_PIXELS, palette.ink(), Optional.of(palette.line()));
            }
        }
    }

    private void add(int link, Tone tone) {
        int a = layout.fabric().endA(link);
        if (tone == Tone.FAULTY) {
            faults.add(palette.of(tone), layout.curve(link));
            faultCount++;
        } else if (isWorthDrawing(a, layout.fabric().endB(link), tone)) {
            boolean isLit = tone == Tone.GOOD && picture.overlay().lightsPaths();
            Color colour = tone == Tone.GOOD
                    ? palette.ofGroup(picture.overlay().groupOf(a))
                    : tone == Tone.BASELINE ? plain : palette.of(tone);
            (isLit ? marked : quiet).add(colour, layout.curve(link));
        }
    }

    /** From afar a band stands for the links along its row, and a closed frame for those inside it. */
    private boolean isWorthDrawing(int a, int b, Tone tone) {
        if (tone == Tone.STANDBY) {
            return zoom.viewport().elementPixels() >= STANDBY_FROM_PIXELS;
        }
        if (zoom.opensFrames()) {
            return true;
        }
        Optional<Frame> frame = layout.frames().around(a);
        boolean inBand = layout.positions().y(a) == layout.positions().y(b) && !zoom.separatesElements();
        return !inBand && (frame.isEmpty() || !frame.equals(layout.frames().around(b)));
    }

    private void addLoopbacks() {
        if (zoom.viewport().elementPixels() < LOOPS_FROM_PIXELS || layout.network() != Network.SCALE_UP) {
            return;
        }
        Positions positions = layout.positions();
        double diameter = Layout.SIZE / 2;
        positions.within(area).filter(picture.overlay()::loopsBack).forEach(node -> {
            // It is on the side away from the name.
            Point2D away = layout.outward(node);
            double reach = Layout.SIZE * 0.67;
            marked.add(
                    palette.ofGroup(picture.overlay().groupOf(node)),
                    new Ellipse2D.Double(
                            positions.x(node) - away.getX() * reach - diameter / 2,
                            positions.y(node) - away.getY() * reach - diameter / 2,
                            diameter,
                            diameter));
        });
    }
}
