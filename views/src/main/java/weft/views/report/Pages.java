package weft.views.report;

import static java.util.stream.Collectors.joining;

import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import weft.views.export.Pdf;
import weft.views.theme.Palette;

/** Sets a review on A4 pages. Each page is a painter, which serves the PDF and the preview alike. */
public final class Pages {
    public static final int WIDTH = 900;
    public static final int HEIGHT = 1273;
    private static final float POINTS_A_PIXEL = 595.28f / WIDTH;
    private static final int MARGIN = (WIDTH - Document.WIDTH) / 2;
    private static final int ROOM = HEIGHT - 2 * MARGIN - 10;
    private static final Palette PALETTE = Illustrations.PALETTE;

    /** A section starts on a new page unless this share of the last is free. */
    private static final double ROOM_TO_START = 0.6;

    private final Document document;
    private final List<List<Strip>> pages = new ArrayList<>();
    private final IdentityHashMap<Strip, Document.Heading> headings = new IdentityHashMap<>();
    private List<Strip> page = new ArrayList<>();

    public Pages(Document document) {
        this.document = document;
        add(TextStrips.heading(0, document.title()));
        add(TextStrips.byline(document.byline()));
        document.passages().forEach(this::set);
        turn();
    }

    public List<Consumer<Graphics2D>> painters() {
        return IntStream.range(0, pages.size())
                .<Consumer<Graphics2D>>mapToObj(number -> graphics -> paint(graphics, number))
                .toList();
    }

    byte[] toPdf() {
        return Pdf.ofPages(
                WIDTH,
                HEIGHT,
                POINTS_A_PIXEL,
                painters(),
                new Pdf.Front(
                        document.title(),
                        document.author(),
                        Stream.concat(Stream.of(new Pdf.Bookmark(document.title(), 0, false)), bookmarks())
                                .toList()));
    }

    private Stream<Pdf.Bookmark> bookmarks() {
        return IntStream.range(0, pages.size())
                .boxed()
                .flatMap(number -> pages.get(number).stream()
                        .flatMap(strip -> Stream.ofNullable(headings.get(strip)))
                        .filter(heading -> heading.level() < 3)
                        .map(heading -> new Pdf.Bookmark(heading.text(), number, heading.level() > 1)));
    }

    private void set(Document.Passage passage) {
        if (passage instanceof Document.Heading heading) {
            if (heading.level() == 1 && free() < ROOM_TO_START * ROOM) {
                turn();
            }
            Strip strip = TextStrips.heading(heading.level(), heading.text());
            headings.put(strip, heading);
            add(strip);
        } else if (passage instanceof Document.Paragraph paragraph) {
            TextStrips.paragraph(paragraph.text(), !page.isEmpty() && headings.containsKey(page.get(page.size() - 1)))
                    .forEach(this::add);
        } else if (passage instanceof Document.Callout callout) {
            add(TextStrips.callout(callout));
        } else if (passage instanceof Document.Contents) {
            contents();
        } else if (passage instanceof Document.Bullets bullets) {
            add(TextStrips.caption(bullets.title()));
            bullets.items().stream().map(TextStrips::bullet).forEach(this::add);
        } else if (passage instanceof Document.Grid grid) {
            table(grid);
        } else if (passage instanceof Document.Legend legend) {
            add(TextStrips.legend(legend));
        } else if (passage instanceof Document.Pictures pictures) {
            add(TextStrips.pictures(pictures.row()));
        }
    }

    /** At the foot of the page. Its page numbers are known only when it is painted, so room is kept for long ones. */
    private void contents() {
        Typeface face = TextStrips.SMALL;
        Function<Stream<String>, List<String>> lines = entries ->
                face.wrap(entries.map(entry -> entry.replace(' ', '\u00A0')).collect(joining(" · ")), Document.WIDTH);
        double height = lines.apply(document.sections().stream().map(section -> section.text() + " 999"))
                        .size()
                * face.lineHeight();
        double gap = Math.max(0, free() - height - 1);
        add(new Strip(
                gap + height,
                false,
                graphics -> face.paint(
                        graphics,
                        lines.apply(bookmarks()
                                .filter(mark -> !mark.isNested())
                                .map(mark -> mark.title() + " " + (mark.page() + 1))),
                        0,
                        gap,
                        false,
                        PALETTE.mutedInk())));
        turn();
    }

    private void table(Document.Grid grid) {
        TableStrips strips = new TableStrips(grid);
        Strip head = strips.head();
        add(TextStrips.caption(grid.table().title()));
        add(head);
        strips.rows().forEach(row -> {
            if (row.height() > free() && !page.get(page.size() - 1).isSticky()) {
                turn();
                add(head);
            }
            add(row);
        });
    }

    private void add(Strip strip) {
        if (strip.height() > free()) {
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

    private double free() {
        return ROOM - page.stream().mapToDouble(Strip::height).sum();
    }

    private void turn() {
        if (!page.isEmpty()) {
            pages.add(page);
            page = new ArrayList<>();
        }
    }

    private void paint(Graphics2D graphics, int number) {
        graphics.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
        graphics.setRenderingHint(RenderingHints.KEY_FRACTIONALMETRICS, RenderingHints.VALUE_FRACTIONALMETRICS_ON);
        graphics.setColor(PALETTE.ground());
        graphics.fillRect(0, 0, WIDTH, HEIGHT);
        Typeface small = TextStrips.SMALL;
        small.paint(
                graphics,
                small.wrap(document.title(), Document.WIDTH * 0.8).subList(0, 1),
                MARGIN,
                HEIGHT - MARGIN,
                false,
                PALETTE.mutedInk());
        small.paint(
                graphics,
                List.of("Page " + (number + 1) + " of " + pages.size()),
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
