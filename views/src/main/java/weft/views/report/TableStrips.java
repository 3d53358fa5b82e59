package weft.views.report;

import java.awt.Color;
import java.awt.geom.Rectangle2D;
import java.util.List;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.math3.stat.StatUtils;
import weft.study.Table;

/** Fits a table's columns to the page, and makes a strip of each row. */
final class TableStrips {
    private static final Typeface CELL = Typeface.of(11.5, false);
    private static final Typeface HEAD = Typeface.of(11.5, true);
    private static final double GAP = 12;
    private static final double PADDING = 3;
    /** A longer cell is cut, so that its row always fits on a page. */
    private static final int MOST_LINES = 50;

    private final Table table;
    private final double[] widths;

    /** Numbers and single words keep their width, and what is left goes to the columns that would wrap most. */
    TableStrips(Table table) {
        this.table = table;
        int count = table.columns().size();
        double room = Document.WIDTH - GAP * (count - 1);
        double[] most = IntStream.range(0, count)
                .mapToDouble(column -> widest(column, Stream::of))
                .toArray();
        double[] least = IntStream.range(0, count)
                .mapToDouble(column -> Math.min(
                        room / 4,
                        widest(
                                column,
                                text -> CELL.widthOf(text) < room / 10
                                        ? Stream.of(text)
                                        : Stream.of(text.split(" ", -1)))))
                .toArray();
        double spare = room - StatUtils.sum(least);
        double wanted = StatUtils.sum(most) - StatUtils.sum(least);
        this.widths = IntStream.range(0, count)
                .mapToDouble(i -> spare < 0
                        ? least[i] * room / StatUtils.sum(least)
                        : wanted <= spare
                                ? most[i] + (spare - wanted) / count
                                : least[i] + (most[i] - least[i]) * spare / wanted)
                .toArray();
    }

    Strip head() {
        return strip(table.columns(), HEAD, Illustrations.PALETTE.mutedInk(), true);
    }

    Stream<Strip> rows() {
        return table.rows().stream()
                .map(row ->
                        strip(row.stream().map(Table.Cell::text).toList(), CELL, Illustrations.PALETTE.ink(), false));
    }

    private double widest(int column, Function<String, Stream<String>> pieces) {
        return 1
                + DoubleStream.concat(
                                pieces.apply(table.columns().get(column)).mapToDouble(HEAD::widthOf),
                                table.rows().stream()
                                        .flatMap(row ->
                                                pieces.apply(row.get(column).text()))
                                        .mapToDouble(CELL::widthOf))
                        .max()
                        .orElse(0);
    }

    private Strip strip(List<String> texts, Typeface face, Color ink, boolean isSticky) {
        List<List<String>> cells = IntStream.range(0, texts.size())
                .mapToObj(i -> face.wrap(texts.get(i), widths[i]).stream()
                        .limit(MOST_LINES)
                        .toList())
                .toList();
        double height = cells.stream().mapToInt(List::size).max().orElse(1) * face.lineHeight() + 2 * PADDING;
        return new Strip(height, isSticky, graphics -> {
            double x = 0;
            for (int i = 0; i < cells.size(); i++) {
                face.paint(
                        graphics,
                        cells.get(i),
                        table.isNumeric(i) ? x + widths[i] : x,
                        PADDING,
                        table.isNumeric(i),
                        ink);
                x += widths[i] + GAP;
            }
            graphics.setColor(Illustrations.PALETTE.line());
            graphics.fill(new Rectangle2D.Double(0, height - 0.5, Document.WIDTH, 0.5));
        });
    }
}
