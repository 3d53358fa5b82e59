package weft.views.report;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import weft.study.Tone;
import weft.text.TextFile;
import weft.text.Words;
import weft.views.paint.Svg;
import weft.views.theme.Palette;

/** A review as one page that needs no other file and no network. */
final class HtmlReport {
    private final Html html = new Html();
    private final Document document;
    private int pictures;
    private int sections;

    private HtmlReport(Document document) {
        this.document = document;
    }

    static String of(Document document) {
        return new HtmlReport(document).page();
    }

    private String page() {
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
            html.text("h1", document.title()).text("p.eyebrow", document.byline());
            document.passages().forEach(this::write);
        });
        return html.markup("</html>\n").toString();
    }

    private void write(Document.Passage passage) {
        if (passage instanceof Document.Heading heading) {
            html.markup(heading.level() == 1 ? "<a id=\"section-" + sections++ + "\"></a>" : "")
                    .text("h" + (heading.level() + 1), heading.text());
        } else if (passage instanceof Document.Callout callout) {
            html.in("div.callout", () -> html.text("strong", callout.headline()).text("p", callout.text()));
        } else if (passage instanceof Document.Contents) {
            List<Document.Heading> all = document.sections();
            html.in(
                    "nav",
                    () -> IntStream.range(0, all.size())
                            .forEach(i -> html.markup("<a href=\"#section-" + i + "\">")
                                    .text("span", all.get(i).text())
                                    .markup("</a>")));
        } else if (passage instanceof Document.Paragraph paragraph) {
            html.text("p", paragraph.text());
        } else if (passage instanceof Document.Bullets bullets) {
            html.text("h5", bullets.title()).in("ul", () -> bullets.items().forEach(item -> html.text("li", item)));
        } else if (passage instanceof Document.Grid grid) {
            html.table(grid.table(), grid.compares() ? "table.compares" : "table");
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
