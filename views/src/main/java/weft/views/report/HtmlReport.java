package weft.views.report;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import weft.core.text.Words;
import weft.io.text.TextFile;
import weft.studies.Tone;
import weft.views.paint.Svg;
import weft.views.theme.Palette;

/** A review as one page that needs no other file and no network. */
final class HtmlReport {
    private final Html html;
    private final Document document;
    private final Medium medium;
    private int headings;

    /** What differs between a browser and a PDF. Each method gives markup. */
    interface Medium {
        String head(Document document);

        String text(String text);

        String picture(Document.Art art);
    }

    private HtmlReport(Document document, Medium medium) {
        this.html = new Html(medium::text);
        this.document = document;
        this.medium = medium;
    }

    static String of(Document document) {
        return of(document, new Browser());
    }

    static String of(Document document, Medium medium) {
        return new HtmlReport(document, medium).page();
    }

    private String page() {
        html.markup("<!DOCTYPE html>\n<html lang=\"en\">\n")
                .in("head", () -> html.markup(medium.head(document)).in("style", () -> html.markup(toneStyles())));
        html.in("body", () -> {
            html.text("footer", document.title());
            html.markup("<h1 id=\"title\">" + medium.text(document.title()) + "</h1>\n")
                    .text("p.eyebrow", document.byline());
            document.passages().forEach(this::write);
        });
        return html.markup("</html>\n").toString();
    }

    private void write(Document.Passage passage) {
        if (passage instanceof Document.Heading heading) {
            html.markup("<h%1$s id=\"heading-%2$s\">%3$s</h%1$s>\n"
                    .formatted(heading.level() + 1, headings++, medium.text(heading.text())));
        } else if (passage instanceof Document.Callout callout) {
            html.in(
                    callout.isSecond() ? "div.callout.second" : "div.callout",
                    () -> html.text("strong", callout.headline()).text("p", callout.text()));
        } else if (passage instanceof Document.Contents) {
            List<Document.Heading> all = document.headings();
            html.in(
                    "nav",
                    () -> IntStream.range(0, all.size())
                            .filter(i -> all.get(i).level() == 1)
                            .forEach(i -> html.markup("<a href=\"#heading-" + i + "\">"
                                    + medium.text(all.get(i).text()) + "</a>\n")));
        } else if (passage instanceof Document.Paragraph paragraph) {
            html.text("p", paragraph.text());
        } else if (passage instanceof Document.Comment comment) {
            html.in("div.comment", () -> comment.text().lines().forEach(line -> html.text("p", line)));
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
                                    art.width() == Document.WIDTH ? "figure.wide" : "figure", () -> figure(art))));
        }
    }

    private void figure(Document.Art art) {
        html.text("h5", art.title()).markup(medium.picture(art));
        if (!art.caption().isEmpty()) {
            html.text("p.eyebrow", art.caption());
        }
    }

    private static String toneStyles() {
        return Stream.of(Tone.values())
                .map(tone -> ".legend .%s::before { background: %s; }\n"
                        .formatted(Words.keyOf(tone), Palette.hex(Illustrations.PALETTE.of(tone))))
                .collect(joining());
    }

    private static final class Browser implements Medium {
        private int pictures;

        @Override
        public String head(Document document) {
            return "<meta charset=\"utf-8\">\n<meta name=\"viewport\" content=\"width=device-width\">\n<title>"
                    + text(document.title()) + "</title>\n<style>"
                    + TextFile.resource(HtmlReport.class, "report.css").text() + "</style>\n";
        }

        @Override
        public String text(String text) {
            return Html.escape(text);
        }

        @Override
        public String picture(Document.Art art) {
            return art.png()
                    .map(png -> "<img alt=\"" + text(art.title()) + "\" width=\"100%\" src=\"data:image/png;base64,"
                            + text(png) + "\">")
                    .orElseGet(() -> Svg.of("p" + ++pictures, art.width(), art.height(), art.painter()));
        }
    }
}
