package weft.views.report;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;
import org.dhatim.fastexcel.reader.CellAddress;
import weft.core.units.Unit;
import weft.project.Section;
import weft.studies.Table;

/** A review's tables and text as a workbook, with a sheet for each section and study. Text is never written as a formula. */
final class WorkbookReport {
    private static final int COLUMN_WIDTH = 24;
    private static final int LONGEST_CELL = 32_767;
    private final Worksheet sheet;
    private final Map<List<Object>, String> priceCells;
    private int row;

    /** A section or a study: its heading, and all that comes before the next one's. */
    private record Chapter(String title, List<Document.Passage> passages) {
        boolean isFront() {
            return title.equals(Section.DECISION.title())
                    || title.equals(MainSections.NOTES)
                    || title.equals(Section.OVERVIEW.title());
        }

        boolean hasCells() {
            return passages.stream()
                    .anyMatch(passage -> passage instanceof Document.Grid
                            || passage instanceof Document.Bullets
                            || passage instanceof Document.Comment);
        }
    }

    private WorkbookReport(Workbook book, String sheetName, Map<List<Object>, String> priceCells) {
        this.priceCells = priceCells;
        sheet = book.newWorksheet(sheetName);
        IntStream.range(0, 12).forEach(column -> sheet.width(column, column == 0 ? 2 * COLUMN_WIDTH : COLUMN_WIDTH));
    }

    /** Each chapter that is not at the front has its own sheet, unless it is only pictures and their text. */
    static byte[] of(Document document) {
        List<Chapter> chapters = chaptersOf(document);
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (Workbook book = new Workbook(bytes, "Weft", null)) {
            WorkbookReport front = new WorkbookReport(book, "Review", Map.of());
            front.line(document.title(), true);
            front.line(document.byline(), false);
            chapters.stream()
                    .filter(Chapter::isFront)
                    .forEach(chapter -> chapter.passages().forEach(front::write));
            Map<List<Object>, String> priceCells = new HashMap<>();
            if (!document.costs().isEmpty()) {
                CostModelSheet model = new CostModelSheet(book.newWorksheet(CostModelSheet.TITLE), document.costs());
                model.write();
                priceCells.putAll(model.priceCells());
            }
            chapters.stream()
                    .filter(chapter -> !chapter.isFront() && chapter.hasCells())
                    .forEach(chapter ->
                            chapter.passages().forEach(new WorkbookReport(book, chapter.title(), priceCells)::write));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    private static List<Chapter> chaptersOf(Document document) {
        List<Chapter> chapters = new ArrayList<>(List.of(new Chapter(Section.DECISION.title(), new ArrayList<>())));
        for (Document.Passage passage : document.passages()) {
            if (passage instanceof Document.Heading heading && heading.level() < 3) {
                chapters.add(new Chapter(heading.text(), new ArrayList<>()));
            }
            chapters.get(chapters.size() - 1).passages().add(passage);
        }
        return chapters;
    }

    private void write(Document.Passage passage) {
        if (passage instanceof Document.Heading heading) {
            line(heading.text(), true);
        } else if (passage instanceof Document.Paragraph paragraph) {
            line(paragraph.text(), false);
        } else if (passage instanceof Document.Comment comment) {
            line(comment.text(), false);
        } else if (passage instanceof Document.Callout callout) {
            line(callout.headline(), true);
            line(callout.text(), false);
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
        int part = columns.indexOf("Part");
        int quantity = columns.indexOf("Quantity");
        int price = columns.indexOf("Price ($)");
        int cost = quantity < 0 || price < 0 ? -1 : columns.indexOf("Cost ($)");
        for (List<Table.Cell> cells : table.rows()) {
            for (int column = 0; column < cells.size(); column++) {
                if (!(cells.get(column) instanceof Table.Amount amount && Double.isFinite(amount.value()))) {
                    text(column, cells.get(column).text());
                } else if (cost >= 0
                        && column == price
                        && part >= 0
                        && priceCells.containsKey(List.of(cells.get(part).text(), amount.value()))) {
                    sheet.formula(
                            row, column, priceCells.get(List.of(cells.get(part).text(), amount.value())));
                } else if (column == cost && cells.get(0).text().equals(Table.TOTAL)) {
                    sheet.formula(row, cost, "SUM(" + address(first, cost) + ":" + address(row - 1, cost) + ")");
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

    static String address(int row, int column) {
        return new CellAddress(row, column).toString();
    }
}
