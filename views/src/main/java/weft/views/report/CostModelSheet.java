package weft.views.report;

import static java.util.stream.Collectors.joining;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.dhatim.fastexcel.Worksheet;
import weft.analysis.Purchase;
import weft.compare.CostSheet;

/**
 * A sheet that works out each design's cost of useful work in formulas, from prices, quantities and the tariff. A part
 * that several designs use has one price, so that one change reaches them all.
 */
final class CostModelSheet {
    static final String TITLE = "Cost model";

    private static final int PRICE = 2, POWER = 3, FIRST_DESIGN = 4;
    private static final int NAMES = 3, PURCHASE = 4, WATTS = 5, HOUR = 6, USEFUL_HOUR = 7, EXAFLOP = 8;
    private static final int YEARS = 11,
            TARIFF = 12,
            PUE = 13,
            GPUS = 16,
            JOB_SHARE = 17,
            GOODPUT = 18,
            SPEED = 19,
            FIRST_ITEM = 22;
    private static final String WHOLE = "#,##0", CENTS = "#,##0.00", FINE = "0.0000", SHARE = "0.00%";

    private final Worksheet sheet;
    private final List<CostSheet> designs;
    private final List<Purchase.Item> items;

    CostModelSheet(Worksheet sheet, List<CostSheet> designs) {
        this.sheet = sheet;
        this.designs = designs;
        this.items = designs.stream()
                .flatMap(design -> design.items().stream())
                .map(CostModelSheet::kindOf)
                .distinct()
                .sorted(Comparator.comparing(Purchase.Item::group).thenComparing(Purchase.Item::name))
                .toList();
    }

    /** The cell of each part's price, by its name and that price, for other sheets to refer to. */
    Map<List<Object>, String> priceCells() {
        Map<List<Object>, String> cells = new HashMap<>();
        IntStream.range(0, items.size())
                .forEach(i -> cells.putIfAbsent(
                        List.of(items.get(i).name(), items.get(i).dollarsEach()),
                        "'" + TITLE + "'!" + WorkbookReport.address(FIRST_ITEM + i, PRICE)));
        return cells;
    }

    void write() {
        IntStream.range(0, FIRST_DESIGN + designs.size()).forEach(column -> sheet.width(column, column == 0 ? 52 : 20));
        sheet.value(0, 0, "Change any blue cell, and the costs follow.");
        sheet.value(
                1,
                0,
                "Goodput and speed come from Weft's runs, and do not follow a quantity. Weft may choose other cables at another price.");
        heading(NAMES, "Costs");
        formulas(
                PURCHASE,
                "Purchase ($)",
                WHOLE,
                column -> "SUMPRODUCT(%s,%s)".formatted(itemsIn(PRICE), itemsIn(column)));
        formulas(
                WATTS, "IT power (W)", WHOLE, column -> "SUMPRODUCT(%s,%s)".formatted(itemsIn(POWER), itemsIn(column)));
        formulas(
                HOUR,
                "Any GPU-hour ($)",
                FINE,
                column -> over(column, "(%s/(%s*8760)+%s/1000*%s*%s)/%s", PURCHASE, YEARS, WATTS, PUE, TARIFF, GPUS));
        formulas(
                USEFUL_HOUR, "Useful GPU-hour ($)", FINE, column -> over(column, "%s/%s/%s", HOUR, JOB_SHARE, GOODPUT));
        formulas(
                EXAFLOP,
                "Delivered exaFLOP ($)",
                FINE,
                column -> over(column, "IF(%s>0,%s/%s,\"\")", SPEED, USEFUL_HOUR, SPEED));
        heading(YEARS - 1, "Scenario");
        shared(YEARS, "Lifetime (years)", CostSheet::years);
        shared(TARIFF, "Price of a kWh ($)", CostSheet::tariff);
        shared(PUE, "PUE", CostSheet::pue);
        heading(GPUS - 1, "From the designs and their runs");
        formulas(
                GPUS,
                "GPUs",
                WHOLE,
                column -> IntStream.range(0, items.size())
                        .filter(i -> items.get(i).isGpu())
                        .mapToObj(i -> WorkbookReport.address(FIRST_ITEM + i, column))
                        .collect(joining("+")));
        inputs(JOB_SHARE, "The job's share of them", SHARE, CostSheet::jobShare);
        inputs(GOODPUT, "Goodput", SHARE, CostSheet::goodput);
        inputs(SPEED, "ExaFLOPs in a GPU-hour, with no faults", FINE, CostSheet::exaflopsPerGpuHour);
        heading(FIRST_ITEM - 1, "Prices and quantities", "For", "Price ($)", "Power (W)");
        for (int i = 0; i < items.size(); i++) {
            Purchase.Item item = items.get(i);
            inputs(
                    FIRST_ITEM + i,
                    item.name(),
                    WHOLE,
                    design -> design.items().stream()
                            .filter(own -> kindOf(own).equals(item))
                            .mapToDouble(Purchase.Item::quantity)
                            .sum());
            sheet.value(FIRST_ITEM + i, 1, item.group());
            input(FIRST_ITEM + i, PRICE, item.dollarsEach(), CENTS);
            input(FIRST_ITEM + i, POWER, item.wattsEach(), CENTS);
        }
        linkRepeatedPrices();
        sheet.freezePane(1, EXAFLOP + 1);
    }

    /** A part that serves two networks has two rows, of which the second follows the first. */
    private void linkRepeatedPrices() {
        Map<List<Object>, Integer> firstRows = new HashMap<>();
        for (int i = 0; i < items.size(); i++) {
            Integer first = firstRows.putIfAbsent(
                    List.of(items.get(i).name(), items.get(i).dollarsEach()), FIRST_ITEM + i);
            if (first != null) {
                follow(FIRST_ITEM + i, PRICE, first, PRICE);
            }
        }
    }

    private void heading(int row, String... labels) {
        IntStream.range(0, labels.length).forEach(column -> sheet.value(row, column, labels[column]));
        IntStream.range(0, designs.size())
                .forEach(i -> sheet.value(row, FIRST_DESIGN + i, designs.get(i).name()));
        sheet.range(row, 0, row, FIRST_DESIGN + designs.size() - 1)
                .style()
                .bold()
                .fillColor("E9EDF1")
                .wrapText(true)
                .set();
    }

    private void formulas(int row, String label, String format, IntFunction<String> formula) {
        sheet.value(row, 0, label);
        for (int column = FIRST_DESIGN; column < FIRST_DESIGN + designs.size(); column++) {
            sheet.formula(row, column, formula.apply(column));
            sheet.style(row, column).format(format).set();
        }
    }

    private void inputs(int row, String label, String format, ToDoubleFunction<CostSheet> value) {
        sheet.value(row, 0, label);
        IntStream.range(0, designs.size())
                .forEach(i -> input(row, FIRST_DESIGN + i, value.applyAsDouble(designs.get(i)), format));
    }

    /** Designs that agree with the first follow its cell. */
    private void shared(int row, String label, ToDoubleFunction<CostSheet> value) {
        inputs(row, label, CENTS, value);
        IntStream.range(1, designs.size())
                .filter(i -> value.applyAsDouble(designs.get(i)) == value.applyAsDouble(designs.get(0)))
                .forEach(i -> follow(row, FIRST_DESIGN + i, row, FIRST_DESIGN));
    }

    private void input(int row, int column, double value, String format) {
        sheet.value(row, column, Double.isFinite(value) ? value : 0);
        sheet.style(row, column).format(format).fontColor("0072B2").set();
    }

    private void follow(int row, int column, int sourceRow, int sourceColumn) {
        sheet.formula(row, column, WorkbookReport.address(sourceRow, sourceColumn));
        sheet.style(row, column).format(CENTS).fontColor("000000").set();
    }

    private String itemsIn(int column) {
        return WorkbookReport.address(FIRST_ITEM, column) + ":"
                + WorkbookReport.address(FIRST_ITEM + items.size() - 1, column);
    }

    private static String over(int column, String formula, int... rows) {
        return formula.formatted(IntStream.of(rows)
                .mapToObj(row -> WorkbookReport.address(row, column))
                .toArray());
    }

    private static Purchase.Item kindOf(Purchase.Item item) {
        return new Purchase.Item(
                item.group(), item.name(), Optional.empty(), item.isGpu(), 0, item.dollarsEach(), item.wattsEach());
    }
}
