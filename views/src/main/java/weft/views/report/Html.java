package weft.views.report;

import java.util.List;
import java.util.stream.IntStream;
import weft.study.Table;

/** Builds a page in which all text is escaped, so that users' names can never become markup. */
final class Html {
    private final StringBuilder page = new StringBuilder();

    /** {@code tag} may carry a class, as in {@code div.card}. Tags are ours, never the user's. */
    Html in(String tag, Runnable content) {
        String name = tag.replaceFirst("\\..*", "");
        page.append('<').append(name);
        if (!name.equals(tag)) {
            page.append(" class=\"")
                    .append(tag.substring(name.length() + 1).replace('.', ' '))
                    .append('"');
        }
        page.append('>');
        content.run();
        page.append("</").append(name).append(">\n");
        return this;
    }

    Html text(String tag, String text) {
        return in(
                tag,
                () -> page.append(
                        text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")));
    }

    /** For markup that is already safe: our own, or an SVG that a serialiser has escaped. */
    Html markup(String markup) {
        page.append(markup);
        return this;
    }

    Html table(Table table, String tag) {
        text("h5", table.title());
        return in(tag, () -> {
            row("th", table, table.columns().stream().map(Table::cell).toList());
            table.rows().forEach(cells -> row("td", table, cells));
        });
    }

    private void row(String tag, Table table, List<Table.Cell> cells) {
        in(
                "tr",
                () -> IntStream.range(0, cells.size())
                        .forEach(i -> text(
                                tag
                                        + (table.isNumeric(i) ? ".number" : "")
                                        + (cells.get(i).isBest() ? ".best" : ""),
                                cells.get(i).text())));
    }

    @Override
    public String toString() {
        return page.toString();
    }
}
