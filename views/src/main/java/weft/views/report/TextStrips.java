package weft.views.report;

import java.awt.Graphics2D;
import java.awt.geom.Rectangle2D;
import java.util.List;
import java.util.stream.Stream;
import weft.study.Overlay;
import weft.study.Tone;
import weft.views.theme.Palette;

/** How each kind of passage, other than a table, looks on a page. */
final class TextStrips {
    static final Typeface SMALL = Typeface.of(11, false);

    private static final Palette PALETTE = Illustrations.PALETTE;
    private static final Typeface BODY = Typeface.of(13, false);
    private static final Typeface LEAD = Typeface.of(14.5, false);
    private static final Typeface CAPTION = Typeface.of(13, true);
    private static final List<Typeface> HEADINGS =
            List.of(Typeface.of(26, true), Typeface.of(20, true), Typeface.of(17, true), Typeface.of(14.5, true));
    private static final double INSET = 16;
    private static final int MOST_LINES_TOGETHER = 4;

    private TextStrips() {}

    /** Level 0 is the title. */
    static Strip heading(int level, String text) {
        return Strip.ofText(text, HEADINGS.get(level), PALETTE.ink(), level == 0 ? 0 : level == 1 ? 24 : 16, true);
    }

    static Strip byline(String text) {
        return Strip.ofText(text, BODY, PALETTE.mutedInk(), 0, false);
    }

    /** A long one comes line by line, so that it can run over pages. */
    static List<Strip> paragraph(String text, boolean isSticky) {
        List<String> lines = BODY.wrap(text, Document.WIDTH);
        return lines.size() <= MOST_LINES_TOGETHER
                ? List.of(Strip.ofText(text, BODY, PALETTE.ink(), 0, isSticky))
                : Stream.concat(
                                lines.stream()
                                        .map(line -> new Strip(
                                                BODY.lineHeight(),
                                                false,
                                                graphics -> BODY.paint(
                                                        graphics, List.of(line), 0, 0, false, PALETTE.ink()))),
                                Stream.of(new Strip(3, false, graphics -> {})))
                        .toList();
    }

    static Strip caption(String text) {
        return Strip.ofText(text, CAPTION, PALETTE.ink(), 14, true);
    }

    static Strip bullet(String text) {
        List<String> lines = BODY.wrap(text, Document.WIDTH - INSET);
        return new Strip(lines.size() * BODY.lineHeight() + 2, false, graphics -> {
            BODY.paint(graphics, List.of("•"), 2, 0, false, PALETTE.ink());
            BODY.paint(graphics, lines, INSET, 0, false, PALETTE.ink());
        });
    }

    static Strip callout(Document.Callout callout) {
        Typeface large = HEADINGS.get(1);
        List<String> headline = large.wrap(callout.headline(), Document.WIDTH - 3 * INSET);
        List<String> text = LEAD.wrap(callout.text(), Document.WIDTH - 3 * INSET);
        double top = headline.size() * large.lineHeight() + INSET * 0.75;
        double height = top + text.size() * LEAD.lineHeight() + INSET;
        return new Strip(height + INSET, false, graphics -> {
            graphics.setColor(PALETTE.tint(PALETTE.of(Tone.GOOD), 0.1));
            graphics.fill(new Rectangle2D.Double(0, INSET * 0.75, Document.WIDTH, height));
            graphics.setColor(PALETTE.of(Tone.GOOD));
            graphics.fill(new Rectangle2D.Double(0, INSET * 0.75, 5, height));
            large.paint(graphics, headline, 1.5 * INSET, 1.5 * INSET, false, PALETTE.ink());
            LEAD.paint(graphics, text, 1.5 * INSET, top + INSET * 0.9, false, PALETTE.ink());
        });
    }

    static Strip legend(Document.Legend legend) {
        return new Strip(SMALL.lineHeight() + 4, false, graphics -> {
            double x = 0;
            for (Overlay.Key key : legend.keys()) {
                graphics.setColor(PALETTE.of(key.tone()));
                graphics.fill(new Rectangle2D.Double(x, 5, 9, 9));
                SMALL.paint(graphics, List.of(key.label()), x + 13, 2, false, PALETTE.mutedInk());
                x += SMALL.widthOf(key.label()) + 28;
            }
        });
    }

    static Strip pictures(List<Document.Art> row) {
        double above = 16
                + row.stream()
                                .mapToInt(art ->
                                        CAPTION.wrap(art.title(), art.width()).size())
                                .max()
                                .orElse(1)
                        * CAPTION.lineHeight();
        return new Strip(
                above + row.stream().mapToInt(Document.Art::height).max().orElse(0), false, graphics -> {
                    int x = 0;
                    for (Document.Art art : row) {
                        CAPTION.paint(graphics, CAPTION.wrap(art.title(), art.width()), x, 14, false, PALETTE.ink());
                        Graphics2D within = (Graphics2D) graphics.create(x, (int) above, art.width(), art.height());
                        art.painter().accept(within);
                        within.dispose();
                        x += art.width() + Illustrations.GAP;
                    }
                });
    }
}
