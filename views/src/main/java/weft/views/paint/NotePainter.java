package weft.views.paint;

import java.awt.BasicStroke;
import java.awt.Graphics2D;
import java.awt.Shape;
import java.awt.geom.AffineTransform;
import java.awt.geom.Line2D;
import java.awt.geom.Path2D;
import java.awt.geom.Point2D;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import weft.project.Drawing;
import weft.views.layout.NoteBox;
import weft.views.layout.Viewport;
import weft.views.theme.Palette;

/** Paints zones under the fabric, and arrows and all words over it. */
record NotePainter(List<NoteBox> notes, Viewport viewport, Palette palette) {
    /** Each is a multiple of the words' size. */
    private static final double LINE = 1 / 7.0, HEAD = 1;

    void paintZones(Graphics2D graphics) {
        visible().filter(box -> box.note().shape() == Drawing.Shape.ZONE).forEach(box -> {
            Shape outline = FabricPainter.rounded(box.zone(), box.note().size());
            graphics.setColor(palette.tint(palette.note(), 0.3));
            graphics.fill(outline);
            graphics.setColor(palette.mutedInk());
            float line = (float) (LINE * box.note().size() / 2);
            graphics.setStroke(new BasicStroke(
                    line, BasicStroke.CAP_BUTT, BasicStroke.JOIN_ROUND, 1, new float[] {8 * line, 5 * line}, 0));
            graphics.draw(outline);
        });
    }

    /** {@code write} draws words at once, so that a later note covers an earlier one whole. */
    void paintOver(Graphics2D graphics, Consumer<LabelPainter> write) {
        visible().forEach(box -> {
            if (box.note().shape() == Drawing.Shape.ARROW) {
                paintArrow(graphics, box);
            }
            if (box.note().shape() != Drawing.Shape.ZONE && !box.note().text().isEmpty()) {
                graphics.setColor(palette.note());
                graphics.fill(FabricPainter.rounded(box.words(), box.note().size() / 2));
            }
            write.accept(wordsOf(box));
        });
    }

    private void paintArrow(Graphics2D graphics, NoteBox box) {
        Line2D line = box.line();
        double head = HEAD * box.note().size();
        Path2D point = new Path2D.Double();
        point.moveTo(0, 0);
        point.lineTo(-head, head * 0.4);
        point.lineTo(-head, -head * 0.4);
        point.closePath();
        AffineTransform turn = AffineTransform.getTranslateInstance(line.getX2(), line.getY2());
        turn.rotate(line.getX2() - line.getX1(), line.getY2() - line.getY1());
        graphics.setColor(palette.ink());
        graphics.setStroke(new BasicStroke((float) (LINE * box.note().size())));
        graphics.draw(new Line2D.Double(line.getP1(), turn.transform(new Point2D.Double(-head / 2, 0), null)));
        graphics.fill(turn.createTransformedShape(point));
    }

    private LabelPainter wordsOf(NoteBox box) {
        LabelPainter words = new LabelPainter(viewport);
        double size = box.note().size();
        for (int line = 0; line < box.lines().size() && size * viewport.scale() <= viewport.height(); line++) {
            words.fromLeft(
                    box.lines().get(line),
                    box.words().getX() + NoteBox.MARGIN * size,
                    box.words().getY() + (NoteBox.MARGIN + (line + 0.5) * NoteBox.LINE_HEIGHT) * size,
                    size * viewport.scale(),
                    palette.ink(),
                    Optional.empty());
        }
        return words;
    }

    private Stream<NoteBox> visible() {
        return notes.stream().filter(box -> box.bounds().intersects(viewport.area(0)));
    }
}
