package weft.views.report;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.stream.IntStream;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;
import weft.study.Table;
import weft.units.Unit;

/** A review's tables and text as a workbook, with a sheet for each section and study. Text is never written as a formula. */
final class WorkbookReport {
    private static final int COLUMN_WIDTH = 24;
    private static final int LONGEST_CELL = 32_767;
    private final Workbook book;
    private Worksheet sheet;
    private int row;

    private WorkbookReport(Workbook book) {
        this.book = book;
        this.sheet = newSheet("Review");
    }

    static byte[] of(Document document) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (Workbook book = new Workbook(bytes, "Weft", null)) {
            WorkbookReport report = new WorkbookReport(book);
            report.line(document.title(), true);
            report.line(document.byline(), false);
            List<Document.Passage> passages = document.passages();
            boolean isFirst = true;
            for (int i = 0; i < passages.size(); i++) {
                if (passages.get(i) instanceof Document.Heading heading && heading.level() < 3) {
                    if (!isFirst && hasCells(passages.subList(i + 1, passages.size()))) {
                        report.sheet = report.newSheet(heading.text());
                    } else if (!isFirst) {
                        i += lengthOf(passages.subList(i + 1, passages.size()));
                        continue;
                    }
                    isFirst = false;
                }
                report.write(passages.get(i));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    /** How many passages come before the next sheet's heading. */
    private static int lengthOf(List<Document.Passage> rest) {
        return (int) rest.stream()
                .takeWhile(passage -> !(passage instanceof Document.Heading heading && heading.level() < 3))
                .count();
    }

    private static boolean hasCells(List<Document.Passage> rest) {
        return rest.stream()
                .limit(lengthOf(rest))
                .anyMatch(passage -> passage instanceof Document.Grid || passage instanceof Document.Bullets);
    }

    private Worksheet newSheet(String name) {
        Worksheet made = book.newWorksheet(name);
        IntStream.range(0, 12).forEach(column -> made.width(column, column == 0 ? 2 * COLUMN_WIDTH : COLUMN_WIDTH));
        row = 0;
        return made;
    }

    private void write(Document.Passage passage) {
        if (passage instanceof Document.Heading heading) {
            line(heading.text(), true);
        } else if (passage instanceof Document.Paragraph paragraph) {
            line(paragraph.text(), false);
        } else if (passage instanceof Document.Bullets bullets) {
            row++;
            line(bullets.title(), true);
            bullets.items().forEach(item -> line(item, false));
        } else if (passage instanceof Document.Grid grid) {
            table(grid.table().withUnitsInHeaders());
        }
    }

    private void table(Table table) {
        row++;
        line(table.title(), true);
        List<String> columns = table.columns();
        IntStream.range(0, columns.size()).forEach(column -> text(column, columns.get(column)));
        sheet.range(row, 0, row, columns.size() - 1)
                .style()
                .bold()
                .fillColor("E9EDF1")
                .wrapText(true)
                .set();
        int first = ++row;
        int quantity = columns.indexOf("Quantity");
        int price = columns.indexOf("Price ($)");
        int cost = quantity < 0 || price < 0 ? -1 : columns.indexOf("Cost ($)");
        for (List<Table.Cell> cells : table.rows()) {
            for (int column = 0; column < cells.size(); column++) {
                if (!(cells.get(column) instanceof Table.Amount amount && Double.isFinite(amount.value()))) {
                    text(column, cells.get(column).text());
                } else if (column == cost) {
                    sheet.formula(row, column, address(row, quantity) + "*" + address(row, price));
                } else {
                    sheet.value(row, column, amount.value());
                    if (amount.unit() == Unit.RATIO) {
                        sheet.style(row, column).format("0.00%").set();
                    }
                }
            }
            row++;
        }
        if (cost >= 0) {
            text(0, "Total of what has a price");
            sheet.formula(row, cost, "SUM(" + address(first, cost) + ":" + address(row - 1, cost) + ")");
            row++;
        }
        row++;
    }

    private void line(String text, boolean isBold) {
        text(0, text);
        if (isBold) {
            sheet.style(row, 0).bold().set();
        }
        row++;
    }

    private void text(int column, String text) {
        sheet.value(row, column, text.substring(0, Math.min(LONGEST_CELL, text.length())));
    }

    /** A bill of materials has few columns, so one letter serves. */
    private static String address(int row, int column) {
        return Character.toString('A' + column) + (row + 1);
    }
}
