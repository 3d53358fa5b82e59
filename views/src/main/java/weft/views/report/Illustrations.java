package weft.views.report;

import java.awt.Graphics2D;
import java.awt.geom.Rectangle2D;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import weft.core.text.Words;
import weft.core.units.Unit;
import weft.decision.compare.StudiedDesign;
import weft.fabric.Network;
import weft.studies.Overlay;
import weft.studies.Plot;
import weft.studies.Result;
import weft.views.chart.Charts;
import weft.views.chart.TilesChart;
import weft.views.layout.Frame;
import weft.views.layout.Layout;
import weft.views.layout.Positions;
import weft.views.layout.Viewport;
import weft.views.paint.Detail;
import weft.views.paint.FabricPainter;
import weft.views.paint.Picture;
import weft.views.theme.Palette;

/** The drawings and plots of a review. */
final class Illustrations {
    static final Palette PALETTE = Palette.LIGHT;
    private static final int GAP = 20;
    private static final int PLOT_HEIGHT = 230;
    private static final int ROW_HEIGHT = 22;
    private static final int LANE_HEIGHT = 32;
    private static final int MOST_DRAWING_HEIGHT = 440;
    private static final int MOST_TILES_HEIGHT = 380;
    private static final int MARGIN = 10;
    private static final int SMALL_DRAWING_HEIGHT = 200;
    private static final double LEAST_READABLE_SCALE = 0.27;
    private static final int HALF_WIDTH = (Document.WIDTH - GAP) / 2;
    private static final double CLOSE_UP_SCALE = 0.85;

    private Illustrations() {}

    /** The whole fabric as the first study with a timeline colours it, and a close-up if that is too small to read. */
    static List<Document.Passage> drawing(StudiedDesign design, Stream<Result> results, OptionalDouble moment) {
        Optional<Result> timed = results.filter(result ->
                        result.timeline().isPresent() && !result.colourings().isEmpty())
                .findFirst();
        double time = moment.orElse(
                timed.flatMap(Result::timeline).map(Plot.Timed::peakTime).orElse(0.0));
        Overlay overlay =
                timed.map(result -> result.colourings().get(0).at().apply(time)).orElse(Overlay.NONE);
        Layout layout = layoutOf(design, design.project().design().mainNetwork());
        Picture picture = new Picture(layout, overlay);
        Viewport whole = fitting(layout.bounds());
        String when = timed.isPresent() ? " at " + Unit.SECONDS.format(time) + ": " + overlay.caption() : "";
        List<Document.Passage> passages = new ArrayList<>();
        passages.add(fabric(layout.network().label() + " network" + when, picture, whole));
        passages.add(new Document.Legend(overlay.legend()));
        Positions positions = layout.positions();
        if (whole.scale() < CLOSE_UP_SCALE / 2) {
            IntStream.concat(positions.elements().filter(overlay::isDown), positions.elements())
                    .findFirst()
                    .ifPresent(focus -> closeUp(picture, focus).ifPresent(passages::add));
        }
        otherNetwork(layout).ifPresent(network -> {
            Layout other = layoutOf(design, network);
            passages.add(
                    fabric(network.label() + " network", new Picture(other, Overlay.NONE), fitting(other.bounds())));
        });
        return passages;
    }

    /** A design's networks side by side, with no result on them. One that has many equal units is shown by one of them. */
    static Document.Passage networks(StudiedDesign design) {
        Layout main = layoutOf(design, design.project().design().mainNetwork());
        List<Layout> layouts = Stream.concat(
                        Stream.of(main), otherNetwork(main).map(network -> layoutOf(design, network)).stream())
                .sorted(Comparator.comparing(Layout::network))
                .toList();
        int width = layouts.size() > 1 ? HALF_WIDTH : Document.WIDTH;
        Predicate<Rectangle2D> isReadable =
                area -> fitting(area, width, SMALL_DRAWING_HEIGHT).scale() >= LEAST_READABLE_SCALE;
        return new Document.Pictures(layouts.stream()
                .map(layout -> {
                    String title = design.name() + ": " + Words.keyOf(layout.network()) + " network";
                    Picture picture = new Picture(layout, Overlay.NONE);
                    return Optional.of(layout)
                            .filter(any -> !isReadable.test(layout.bounds()))
                            .flatMap(large -> RepeatedUnit.of(large, frame -> isReadable.test(frame.bounds())))
                            .map(unit -> clipped(
                                            title,
                                            picture,
                                            unit.frame().bounds(),
                                            fitting(unit.frame().bounds(), width, SMALL_DRAWING_HEIGHT))
                                    .captioned(unit.describe() + "."))
                            .orElseGet(
                                    () -> art(title, picture, fitting(layout.bounds(), width, SMALL_DRAWING_HEIGHT)));
                })
                .toList());
    }

    /** What the canvas showed of a design, in the given {@code area} or else whole. */
    static List<Document.Passage> canvas(String title, Picture picture, Optional<Rectangle2D> area) {
        Rectangle2D shown = area.map(picture.bounds()::createIntersection)
                .filter(part -> !part.isEmpty())
                .orElse(picture.bounds());
        return List.of(
                new Document.Pictures(
                        List.of(clipped(title, picture, shown, fitting(shown)).captioned(picture.caption()))),
                new Document.Legend(picture.legend()));
    }

    /** The fabric in those of a result's colourings that ask to be reported. */
    static List<Document.Passage> colourings(StudiedDesign design, Result result) {
        List<Document.Passage> passages = new ArrayList<>();
        for (Result.Colouring colouring : result.colourings()) {
            colouring.reportedOn().ifPresent(network -> {
                Overlay overlay = colouring.at().apply(0).on(network);
                Layout layout = layoutOf(design, network);
                passages.add(fabric(
                        colouring.label() + " on the " + Words.keyOf(network) + " network",
                        new Picture(layout, overlay),
                        fitting(layout.bounds())));
                passages.add(new Document.Legend(overlay.legend()));
            });
        }
        return passages;
    }

    /** The largest frame around an element that can be read, whole and with nothing of its neighbours. */
    private static Optional<Document.Passage> closeUp(Picture picture, int focus) {
        return picture.layout().frames().pathTo(focus).stream()
                .filter(frame -> fitting(frame.bounds()).scale() >= CLOSE_UP_SCALE / 2)
                .max(Comparator.comparingInt(frame -> frame.members().length))
                .map(frame -> closeUp(picture, frame));
    }

    private static Document.Passage closeUp(Picture picture, Frame frame) {
        double height =
                Math.min(MOST_DRAWING_HEIGHT, CLOSE_UP_SCALE * frame.bounds().getHeight());
        return new Document.Pictures(List.of(clipped(
                "Close-up of " + frame.name(), picture, frame.bounds(), fitting(frame.bounds(), Document.WIDTH, (int)
                        height))));
    }

    /** With nothing that lies outside the {@code area}. */
    private static Document.Art clipped(String title, Picture picture, Rectangle2D area, Viewport viewport) {
        Document.Art art = art(title, picture, viewport);
        Rectangle2D box = viewport.transform().createTransformedShape(area).getBounds2D();
        Consumer<Graphics2D> clip = graphics -> graphics.clip(
                new Rectangle2D.Double(box.getX() - 1, box.getY() - 1, box.getWidth() + 2, box.getHeight() + 2));
        return new Document.Art(art.title(), art.width(), art.height(), clip.andThen(art.painter()));
    }

    static Layout layoutOf(StudiedDesign design, Network network) {
        return Layout.of(design.expansion(), design.project().alternative().drawing(), network);
    }

    /** The network that is not shown, if the fabric has links on both scale-up and scale-out. */
    private static Optional<Network> otherNetwork(Layout shown) {
        Network other = shown.network() == Network.SCALE_UP ? Network.SCALE_OUT : Network.SCALE_UP;
        boolean hasBoth =
                shown.fabric().hasScaleOut() && shown.fabric().links().stream().anyMatch(link -> link.isOn(other));
        return hasBoth ? Optional.of(other) : Optional.empty();
    }

    private static Viewport fitting(Rectangle2D bounds) {
        return fitting(bounds, Document.WIDTH, MOST_DRAWING_HEIGHT);
    }

    private static Viewport fitting(Rectangle2D bounds, int width, int mostHeight) {
        double height = Math.ceil(Viewport.fitting(bounds, width, mostHeight).scale() * bounds.getHeight());
        return Viewport.fitting(bounds, width, height).resized(width, height + 2 * MARGIN);
    }

    /** Plots along time, stacks and pictures of tiles take a row each, and the others go in pairs. */
    static List<Document.Passage> plots(List<Plot> plots, double time) {
        List<Document.Passage> rows = new ArrayList<>();
        Predicate<Plot> isWide = plot -> plot instanceof Plot.Timed
                || plot instanceof Plot.Tiles
                || plot instanceof Plot.Stacks
                || plot instanceof Plot.Spreads;
        plots.stream()
                .filter(isWide)
                .forEach(plot -> rows.add(new Document.Pictures(List.of(art(plot, Document.WIDTH)))));
        List<Document.Art> small = plots.stream()
                .filter(isWide.negate())
                .map(plot -> art(plot.frozenAt(time), HALF_WIDTH))
                .toList();
        for (int i = 0; i < small.size(); i += 2) {
            rows.add(new Document.Pictures(small.subList(i, Math.min(small.size(), i + 2))));
        }
        return rows;
    }

    static Document.Passage wide(String title, Plot plot) {
        Document.Art art = art(plot, Document.WIDTH);
        return new Document.Pictures(List.of(new Document.Art(title, art.width(), art.height(), art.painter())));
    }

    private static int heightOf(Plot plot, int width) {
        if (plot instanceof Plot.Bars bars) {
            return Math.min(2 * PLOT_HEIGHT, ROW_HEIGHT * (bars.bars().size() + 3));
        }
        if (plot instanceof Plot.Stacks stacks) {
            return Math.min(2 * PLOT_HEIGHT, ROW_HEIGHT * (stacks.stacks().size() + 4));
        }
        if (plot instanceof Plot.Spreads spreads) {
            return ROW_HEIGHT * (spreads.spreads().size() + 2);
        }
        if (plot instanceof Plot.Lanes lanes) {
            return Math.min(2 * PLOT_HEIGHT, LANE_HEIGHT * (lanes.lanes().size() + 2));
        }
        return plot instanceof Plot.Tiles tiles ? TilesChart.heightAt(tiles, width, MOST_TILES_HEIGHT) : PLOT_HEIGHT;
    }

    private static Document.Art art(Plot plot, int width) {
        int height = heightOf(plot, width);
        return new Document.Art(
                plot.title(),
                width,
                height,
                graphics -> Charts.of(plot, Optional.empty(), PALETTE)
                        .draw(graphics, new Rectangle2D.Double(0, 0, width, height)));
    }

    private static Document.Passage fabric(String title, Picture picture, Viewport viewport) {
        return new Document.Pictures(List.of(art(title, picture, viewport)));
    }

    private static Document.Art art(String title, Picture picture, Viewport viewport) {
        return new Document.Art(
                title,
                (int) viewport.width(),
                (int) viewport.height(),
                graphics -> FabricPainter.paint(graphics, picture, viewport, PALETTE, Detail.PRINT));
    }
}
