package weft.views.report;

import static java.util.stream.Collectors.joining;

import java.awt.Graphics2D;
import java.awt.geom.Rectangle2D;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import weft.analysis.Inventory;
import weft.design.Block;
import weft.design.Edits;
import weft.project.Project;
import weft.study.Figure;
import weft.study.Overlay;
import weft.study.Plot;
import weft.study.Result;
import weft.study.Study;
import weft.study.Table;
import weft.study.Tone;
import weft.text.TextFile;
import weft.text.Words;
import weft.units.Unit;
import weft.views.chart.Baseline;
import weft.views.chart.Charts;
import weft.views.layout.Layout;
import weft.views.layout.Positions;
import weft.views.layout.Viewport;
import weft.views.paint.Detail;
import weft.views.paint.FabricPainter;
import weft.views.paint.Picture;
import weft.views.paint.Svg;
import weft.views.theme.Palette;

/** A review as one page that needs no other file and no network. */
public final class HtmlReport {
    private static final Palette PALETTE = Palette.LIGHT;
    private static final int PAGE_WIDTH = 960;
    private static final int PLOT_HEIGHT = 260;
    private static final int MOST_DRAWING_HEIGHT = 520;
    private static final int MARGIN = 10;
    private static final int CLOSE_UP_HEIGHT = 300;
    private static final double CLOSE_UP_SCALE = 0.85;

    private final Html html = new Html();
    private int pictures;

    private HtmlReport() {}

    /** The first chapter's plots are overlaid with the second's, and the others' with the first's. */
    public static String of(List<Chapter> chapters, String version) {
        return new HtmlReport().page(chapters, version);
    }

    private String page(List<Chapter> chapters, String version) {
        String title = chapters.stream().map(Chapter::name).collect(joining(" against "));
        html.markup("<!DOCTYPE html>\n<html lang=\"en\">\n")
                .in(
                        "head",
                        () -> html.markup(
                                        "<meta charset=\"utf-8\">\n<meta name=\"viewport\" content=\"width=device-width\">\n")
                                .text("title", title)
                                .in(
                                        "style",
                                        () -> html.markup(TextFile.resource(HtmlReport.class, "report.css")
                                                        .text())
                                                .markup(toneStyles())));
        html.in("body", () -> {
            html.text("p.eyebrow", "Fabric design review · Weft " + version).text("h1", title);
            if (chapters.size() > 1) {
                html.table(Tables.comparison(chapters));
            }
            for (int i = 0; i < chapters.size(); i++) {
                chapter(
                        chapters.get(i),
                        chapters.size() > 1 ? Optional.of(chapters.get(i == 0 ? 1 : 0)) : Optional.empty());
            }
        });
        return html.markup("</html>\n").toString();
    }

    private void chapter(Chapter chapter, Optional<Chapter> other) {
        other.ifPresent(given -> html.text("h1.chapter", chapter.name()));
        if (!chapter.project().notes().isEmpty()) {
            html.text("p.notes", chapter.project().notes());
        }
        html.in(
                "div.cards",
                () -> chapter.sections()
                        .forEach(section -> section.result().headlines().forEach(this::card)));
        table(Tables.findings(chapter.findings(), chapter.layout().fabric()));
        drawing(chapter);
        for (Chapter.Section section : chapter.sections()) {
            study(
                    section,
                    other.flatMap(given ->
                            given.resultOf(section.study()).map(result -> new Baseline(given.name(), result))));
        }
        assumptions(chapter);
    }

    private void card(Figure figure) {
        html.in(
                "div.card",
                () -> html.text("span", figure.label())
                        .text("strong", figure.text())
                        .text("span", figure.bandText().isEmpty() ? "" : figure.bandText() + " (5–95%)"));
    }

    private void drawing(Chapter chapter) {
        Optional<Result> timed = chapter.sections().stream()
                .map(Chapter.Section::result)
                .filter(result ->
                        result.timeline().isPresent() && !result.colourings().isEmpty())
                .findFirst();
        double time = chapter.moment()
                .orElse(timed.flatMap(Result::timeline)
                        .map(Plot.Timed::peakTime)
                        .orElse(0.0));
        Overlay overlay =
                timed.map(result -> result.colourings().get(0).at().apply(time)).orElse(Overlay.NONE);
        Layout layout = chapter.layout();
        Picture picture = new Picture(layout, overlay);
        Rectangle2D bounds = layout.bounds();
        double fittedHeight =
                Viewport.fitting(bounds, PAGE_WIDTH, MOST_DRAWING_HEIGHT).scale() * bounds.getHeight();
        Viewport whole = Viewport.fitting(bounds, PAGE_WIDTH, Math.ceil(fittedHeight))
                .resized(PAGE_WIDTH, Math.ceil(fittedHeight) + 2 * MARGIN);

        html.text("h2", "Drawing");
        html.text(
                "p",
                "The scale-up network"
                        + (timed.isPresent() ? " at " + Unit.SECONDS.format(time) + ": " + overlay.caption() : "")
                        + ".");
        html.in(
                "p.legend",
                () -> overlay.legend().forEach(key -> html.text("span." + Words.keyOf(key.tone()), key.label())));
        fabric(picture, whole);
        if (whole.scale() < CLOSE_UP_SCALE / 2) {
            Positions positions = layout.positions();
            int focus = IntStream.concat(positions.elements().filter(overlay::isDown), positions.elements())
                    .findFirst()
                    .orElseThrow();
            html.text("h4", "Close-up around " + layout.fabric().element(focus).name());
            fabric(
                    picture,
                    new Viewport(positions.x(focus), positions.y(focus), CLOSE_UP_SCALE, PAGE_WIDTH, CLOSE_UP_HEIGHT)
                            .keptWithin(bounds));
        }
    }

    private void fabric(Picture picture, Viewport viewport) {
        html.in(
                "figure.drawing",
                () -> svg(
                        (int) viewport.width(),
                        (int) viewport.height(),
                        graphics -> FabricPainter.paint(graphics, picture, viewport, PALETTE, Detail.PRINT)));
    }

    private void study(Chapter.Section section, Optional<Baseline> baseline) {
        Result result = section.result();
        html.text("h2", section.study().title())
                .text("p", section.study().question())
                .text("p.muted", result.caption() + ".");
        html.in(
                "div.plots",
                () -> result.plots().forEach(plot -> {
                    boolean wide = plot instanceof Plot.Timed;
                    int width = wide ? PAGE_WIDTH : PAGE_WIDTH / 2 - 12;
                    html.in(wide ? "figure.wide" : "figure", () -> {
                        html.text("h4", plot.title());
                        svg(
                                width,
                                PLOT_HEIGHT,
                                graphics -> Charts.of(plot, baseline, PALETTE)
                                        .draw(graphics, new Rectangle2D.Double(0, 0, width, PLOT_HEIGHT)));
                    });
                }));
        table(Tables.figures(result));
        result.tables().forEach(this::table);
    }

    private void assumptions(Chapter chapter) {
        Project project = chapter.project();
        html.text("h2", "Assumptions and limits");
        for (Block block : project.design().blocks()) {
            table(Tables.settings(
                    block.template().title() + " (" + block.id() + ")",
                    block.template().parameters(),
                    block.settings()));
        }
        Edits edits = project.design().edits();
        if (!edits.equals(Edits.NONE)) {
            html.text(
                    "p",
                    "By hand: %s and %s added, %d removed, %d changed."
                            .formatted(
                                    Words.count(edits.elements().size(), "element"),
                                    Words.count(edits.links().size(), "link"),
                                    edits.removed().size(),
                                    edits.changed().size()));
        }
        for (Chapter.Section section : chapter.sections()) {
            Study<?> study = section.study();
            table(Tables.settings(
                    study.title() + ": settings", project.inEffect(study.parameters()), project.settings()));
            table(Tables.derivations(section.result()));
            html.text("h4", study.title() + ": limits")
                    .in("ul", () -> study.limits().forEach(limit -> html.text("li", limit)));
        }
        table(Tables.parts(Inventory.parts(chapter.layout().fabric()).stream()));
    }

    private void table(Table table) {
        if (!table.rows().isEmpty()) {
            html.table(table);
        }
    }

    private void svg(int width, int height, Consumer<Graphics2D> painter) {
        html.markup(Svg.of("p" + ++pictures, width, height, painter));
    }

    private static String toneStyles() {
        return Stream.of(Tone.values())
                .map(tone -> ".legend .%s::before { background: %s; }\n"
                        .formatted(Words.keyOf(tone), Palette.hex(PALETTE.of(tone))))
                .collect(joining());
    }
}
