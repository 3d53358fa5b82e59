package weft.views.report;

import static java.util.stream.Collectors.joining;

import java.util.stream.Stream;
import weft.study.Tone;
import weft.text.TextFile;
import weft.text.Words;
import weft.views.paint.Svg;
import weft.views.theme.Palette;

/** A review as one page that needs no other file and no network. */
final class HtmlReport {
    private final Html html = new Html();
    private int pictures;

    private HtmlReport() {}

    static String of(Document document) {
        return new HtmlReport().page(document);
    }

    private String page(Document document) {
        html.markup("<!DOCTYPE html>\n<html lang=\"en\">\n")
                .in(
                        "head",
                        () -> html.markup(
                                        "<meta charset=\"utf-8\">\n<meta name=\"viewport\" content=\"width=device-width\">\n")
                                .text("title", document.title())
                                .in(
                                        "style",
                                        () -> html.markup(TextFile.resource(HtmlReport.class, "report.css")
                                                        .text())
                                                .markup(toneStyles())));
        html.in("body", () -> {
            html.text("p.eyebrow", document.byline()).text("h1", document.title());
            document.passages().forEach(this::write);
        });
        return html.markup("</html>\n").toString();
    }

    private void write(Document.Passage passage) {
        if (passage instanceof Document.Heading heading) {
            html.text("h" + (heading.level() + 1), heading.text());
        } else if (passage instanceof Document.Paragraph paragraph) {
            html.text("p", paragraph.text());
        } else if (passage instanceof Document.Bullets bullets) {
            html.text("h5", bullets.title()).in("ul", () -> bullets.items().forEach(item -> html.text("li", item)));
        } else if (passage instanceof Document.Grid grid) {
            html.table(grid.table());
        } else if (passage instanceof Document.Legend legend) {
            html.in(
                    "p.legend",
                    () -> legend.keys().forEach(key -> html.text("span." + Words.keyOf(key.tone()), key.label())));
        } else if (passage instanceof Document.Pictures row) {
            html.in(
                    "div.pictures",
                    () -> row.row()
                            .forEach(art -> html.in(
                                    art.width() == Document.WIDTH ? "figure.wide" : "figure",
                                    () -> html.text("h5", art.title())
                                            .markup(Svg.of(
                                                    "p" + ++pictures, art.width(), art.height(), art.painter())))));
        }
    }

    private static String toneStyles() {
        return Stream.of(Tone.values())
                .map(tone -> ".legend .%s::before { background: %s; }\n"
                        .formatted(Words.keyOf(tone), Palette.hex(Illustrations.PALETTE.of(tone))))
                .collect(joining());
    }
}
