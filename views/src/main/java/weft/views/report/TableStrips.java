package weft.views.report;

import java.awt.Color;
import java.awt.geom.Rectangle2D;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.math3.stat.StatUtils;
import weft.study.Table;
import weft.study.Tone;
import weft.views.theme.Palette;

/** Fits a table's columns to the page, and makes a strip of each row. */
final class TableStrips {
    private static final double GAP = 12;

    /** A longer cell is cut, so that its row always fits on a page. */
    private static final int MOST_LINES = 50;

    private static final int MOST_LARGE_COLUMNS = 6;
    private static final double WIDEST_DESIGN = 190;

    private final Table table;
    private final boolean compares;
    private final Typeface plain;
    private final Typeface bold;
    private final double padding;
    private final double[] widths;

    TableStrips(Document.Grid grid) {
        this.table = grid.table();
        this.compares = grid.compares() && table.columns().size() <= MOST_LARGE_COLUMNS;
        this.plain = Typeface.of(compares ? 13 : 11.5, false);
        this.bold = Typeface.of(compares ? 13 : 11.5, true);
        this.padding = compares ? 4.5 : 3;
        double room = Document.WIDTH - GAP * (table.columns().size() - 1);
        this.widths = compares ? evenWidths(room) : fittedWidths(room);
    }

    Strip head() {
        return strip(table.columns().stream().map(Table::cell).toList(), true);
    }

    Stream<Strip> rows() {
        return table.rows().stream().map(row -> strip(row, false));
    }

    private double[] evenWidths(double room) {
        int designs = table.columns().size() - 1;
        double each = Math.min(WIDEST_DESIGN, (room - Math.min(room / 2, widest(0, Stream::of))) / designs);
        return IntStream.rangeClosed(0, designs)
                .mapToDouble(column -> column == 0 ? room - each * designs : each)
                .toArray();
    }

    /** Numbers and single words keep their width, and what is left goes to the columns that would wrap most. */
    private double[] fittedWidths(double room) {
        int count = table.columns().size();
        double[] most = IntStream.range(0, count)
                .mapToDouble(column -> widest(column, Stream::of))
                .toArray();
        double[] least = IntStream.range(0, count)
                .mapToDouble(column -> Math.min(
                        room / 4,
                        widest(
                                column,
                                text -> plain.widthOf(text) < room / 10
                                        ? Stream.of(text)
                                        : Stream.of(text.split(" ", -1)))))
                .toArray();
        double spare = room - StatUtils.sum(least);
        double wanted = StatUtils.sum(most) - StatUtils.sum(least);
        return IntStream.range(0, count)
                .mapToDouble(i -> spare < 0
                        ? least[i] * room / StatUtils.sum(least)
                        : wanted <= spare
                                ? most[i] + (spare - wanted) / count
                                : least[i] + (most[i] - least[i]) * spare / wanted)
                .toArray();
    }

    private double widest(int column, Function<String, Stream<String>> pieces) {
        return 1
                + DoubleStream.concat(
                                pieces.apply(table.columns().get(column)).mapToDouble(bold::widthOf),
                                table.rows().stream()
                                        .flatMap(row ->
                                                pieces.apply(row.get(column).text()))
                                        .mapToDouble(plain::widthOf))
                        .max()
                        .orElse(0);
    }

    private Strip strip(List<Table.Cell> cells, boolean isHead) {
        Palette palette = Illustrations.PALETTE;
        IntFunction<Typeface> face = i -> isHead || cells.get(i).isBest() ? bold : plain;
        List<List<String>> lines = IntStream.range(0, cells.size())
                .mapToObj(i -> face.apply(i).wrap(cells.get(i).text(), widths[i]).stream()
                        .limit(MOST_LINES)
                        .toList())
                .toList();
        double height = lines.stream().mapToInt(List::size).max().orElse(1) * plain.lineHeight() + 2 * padding;
        return new Strip(height, isHead, graphics -> {
            double x = 0;
            for (int i = 0; i < lines.size(); i++) {
                boolean isRight = compares ? i > 0 : table.isNumeric(i);
                Color ink = cells.get(i).isBest()
                        ? palette.of(Tone.GOOD)
                        : isHead && !compares ? palette.mutedInk() : palette.ink();
                face.apply(i).paint(graphics, lines.get(i), isRight ? x + widths[i] : x, padding, isRight, ink);
                x += widths[i] + GAP;
            }
            graphics.setColor(palette.line());
            graphics.fill(new Rectangle2D.Double(0, height - 0.5, Document.WIDTH, 0.5));
        });
    }
}
