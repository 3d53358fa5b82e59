package weft.views.report;

import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.geom.Rectangle2D;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import weft.study.Overlay;
import weft.study.Table;
import weft.views.theme.Palette;

/** Sets a review on A4 pages. Each page is a painter, which serves the PDF and the preview alike. */
public final class Pages {
    public static final int WIDTH = 900;
    public static final int HEIGHT = 1273;
    static final float POINTS_A_PIXEL = 595.28f / WIDTH;
    private static final int MARGIN = (WIDTH - Document.WIDTH) / 2;
    private static final int ROOM = HEIGHT - 2 * MARGIN - 10;
    private static final Palette PALETTE = Illustrations.PALETTE;
    private static final Typeface BODY = Typeface.of(13, false);
    private static final Typeface CAPTION = Typeface.of(13, true);
    private static final Typeface SMALL = Typeface.of(11, false);
    private static final List<Typeface> HEADINGS =
            List.of(Typeface.of(26, true), Typeface.of(20, true), Typeface.of(17, true), Typeface.of(14.5, true));
    private final List<List<Strip>> pages = new ArrayList<>();
    private List<Strip> page = new ArrayList<>();
    private int sections;

    private Pages() {}

    public static List<Consumer<Graphics2D>> of(Document document) {
        Pages setter = new Pages();
        setter.add(Strip.ofText(document.byline(), BODY, PALETTE.mutedInk(), 0, true));
        setter.add(Strip.ofText(document.title(), HEADINGS.get(0), PALETTE.ink(), 0, false));
        document.passages().forEach(setter::set);
        setter.pages.add(setter.page);
        return IntStream.range(0, setter.pages.size())
                .<Consumer<Graphics2D>>mapToObj(number -> graphics -> setter.paint(graphics, number, document.byline()))
                .toList();
    }

    private void set(Document.Passage passage) {
        if (passage instanceof Document.Heading heading) {
            // The first section has its page to itself, so that it can be handed round alone.
            if (heading.level() == 1 && ++sections == 2) {
                turn();
            }
            add(Strip.ofText(heading.text(), HEADINGS.get(heading.level()), PALETTE.ink(), 16, true));
        } else if (passage instanceof Document.Paragraph paragraph) {
            add(Strip.ofText(
                    paragraph.text(),
                    BODY,
                    PALETTE.ink(),
                    0,
                    !page.isEmpty() && page.get(page.size() - 1).isSticky()));
        } else if (passage instanceof Document.Bullets bullets) {
            caption(bullets.title());
            bullets.items().stream()
                    .map(item -> BODY.wrap(item, Document.WIDTH - 16))
                    .forEach(lines -> add(new Strip(lines.size() * BODY.lineHeight() + 2, false, graphics -> {
                        BODY.paint(graphics, List.of("•"), 2, 0, false, PALETTE.ink());
                        BODY.paint(graphics, lines, 16, 0, false, PALETTE.ink());
                    })));
        } else if (passage instanceof Document.Grid grid) {
            table(grid.table());
        } else if (passage instanceof Document.Legend legend) {
            add(new Strip(SMALL.lineHeight() + 4, false, graphics -> paintLegend(graphics, legend)));
        } else if (passage instanceof Document.Pictures pictures) {
            pictures(pictures.row());
        }
    }

    private void caption(String text) {
        add(Strip.ofText(text, CAPTION, PALETTE.ink(), 12, true));
    }

    private void table(Table table) {
        TableStrips strips = new TableStrips(table);
        Strip head = strips.head();
        caption(table.title());
        add(head);
        strips.rows().forEach(row -> {
            if (!fits(row) && !page.get(page.size() - 1).isSticky()) {
                turn();
                add(head);
            }
            add(row);
        });
    }

    private void pictures(List<Document.Art> row) {
        double above = 12
                + row.stream()
                                .mapToInt(art ->
                                        CAPTION.wrap(art.title(), art.width()).size())
                                .max()
                                .orElse(1)
                        * CAPTION.lineHeight();
        add(new Strip(above + row.stream().mapToInt(Document.Art::height).max().orElse(0), false, graphics -> {
            int x = 0;
            for (Document.Art art : row) {
                CAPTION.paint(graphics, CAPTION.wrap(art.title(), art.width()), x, 10, false, PALETTE.ink());
                Graphics2D within = (Graphics2D) graphics.create(x, (int) above, art.width(), art.height());
                art.painter().accept(within);
                within.dispose();
                x += art.width() + Illustrations.GAP;
            }
        }));
    }

    private static void paintLegend(Graphics2D graphics, Document.Legend legend) {
        double x = 0;
        for (Overlay.Key key : legend.keys()) {
            graphics.setColor(PALETTE.of(key.tone()));
            graphics.fill(new Rectangle2D.Double(x, 5, 9, 9));
            SMALL.paint(graphics, List.of(key.label()), x + 13, 2, false, PALETTE.mutedInk());
            x += SMALL.widthOf(key.label()) + 28;
        }
    }

    private void add(Strip strip) {
        if (!fits(strip)) {
            int kept = page.size();
            while (kept > 1 && page.get(kept - 1).isSticky()) {
                kept--;
            }
            List<Strip> leading = page.subList(kept, page.size());
            List<Strip> carried = List.copyOf(leading);
            leading.clear();
            turn();
            page.addAll(carried);
        }
        page.add(strip);
    }

    private boolean fits(Strip strip) {
        return page.stream().mapToDouble(Strip::height).sum() + strip.height() <= ROOM;
    }

    private void turn() {
        pages.add(page);
        page = new ArrayList<>();
    }

    private void paint(Graphics2D graphics, int number, String byline) {
        graphics.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
        graphics.setRenderingHint(RenderingHints.KEY_FRACTIONALMETRICS, RenderingHints.VALUE_FRACTIONALMETRICS_ON);
        graphics.setColor(PALETTE.ground());
        graphics.fillRect(0, 0, WIDTH, HEIGHT);
        SMALL.paint(
                graphics,
                List.of(byline + " · page " + (number + 1) + " of " + pages.size()),
                WIDTH - MARGIN,
                HEIGHT - MARGIN,
                true,
                PALETTE.mutedInk());
        graphics.translate(MARGIN, MARGIN);
        for (Strip strip : pages.get(number)) {
            strip.painter().accept(graphics);
            graphics.translate(0, strip.height());
        }
    }
}
