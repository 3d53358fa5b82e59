package weft.studies.summary;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import weft.core.text.Words;
import weft.core.units.Unit;
import weft.engine.cost.BillOfMaterials;
import weft.engine.cost.Purchase;
import weft.engine.groups.BlastRadius;
import weft.engine.optics.Budget;
import weft.engine.optics.ErrorRates;
import weft.engine.optics.LatencyBudget;
import weft.engine.optics.LightPath;
import weft.engine.optics.PartValues;
import weft.fabric.Network;
import weft.fabric.Roles;
import weft.fabric.parts.Attribute;
import weft.studies.Plot;
import weft.studies.PlotType;
import weft.studies.SharedSettings;
import weft.studies.Table;
import weft.studies.Tone;

/** A summary's plots and tables. */
public record SummaryDetails(Summary summary, Budget latency) {
    public static final PlotType<Plot.Bars> LOSS_BUDGET = new PlotType<>("loss", Plot.Bars.class);
    private static final int MOST_BARS = 6;
    private static final int MOST_PATHS = 12;

    List<Plot> plots() {
        List<Plot> plots = new ArrayList<>();
        boolean isScaleUpOnly = !summary.fabric().hasScaleOut()
                && !summary.bill().on(Network.SCALE_UP).lines().isEmpty();
        Map<String, Double> byPart = new LinkedHashMap<>();
        BillOfMaterials bill = isScaleUpOnly ? summary.bill().on(Network.SCALE_UP) : summary.bill();
        for (BillOfMaterials.Line line : bill.lines()) {
            byPart.merge(line.part().name(), line.total(Attribute.PRICE).orElse(0), Double::sum);
        }
        List<Plot.Bar> costs = byPart.entrySet().stream()
                .map(part -> new Plot.Bar(part.getKey(), part.getValue(), Tone.GOOD))
                .sorted(Comparator.comparingDouble(Plot.Bar::value).reversed())
                .limit(MOST_BARS)
                .toList();
        if (!costs.isEmpty()) {
            String title = isScaleUpOnly ? "Scale-up cost by part" : "Network cost by part";
            plots.add(new Plot.Bars("cost", title, new Plot.Measure("Cost", Unit.DOLLARS), costs));
        }
        summary.worstMargin().ifPresent(worst -> {
            String title = "Loss budget of the worst light path";
            plots.add(waterfall(LOSS_BUDGET.key(), title, "Margin", Unit.DECIBELS, worst.budget()));
        });
        if (latency.isKnown() && !latency.steps().isEmpty()) {
            plots.add(waterfall("latency", "Latency between the farthest nodes", "Latency", Unit.SECONDS, latency));
        }
        FloorPlot.of(summary.fabric(), summary.watts(), summary.settings()).ifPresent(plots::add);
        ElevationPlot.of(summary.fabric(), summary.settings()).ifPresent(plots::add);
        UplinkMatrix.of(summary.fabric(), summary.scaleOut()).ifPresent(plots::add);
        return plots;
    }

    List<Table> tables() {
        return Stream.of(bill(), paths(), blast())
                .filter(table -> !table.rows().isEmpty())
                .toList();
    }

    private static Plot waterfall(String key, String title, String total, Unit unit, Budget budget) {
        List<Plot.Bar> bars = new ArrayList<>();
        double level = 0;
        for (Budget.Step step : budget.steps()) {
            bars.add(new Plot.Bar(step.label(), level, step.amount(), step.amount() < 0 ? Tone.WASTED : Tone.BASELINE));
            level += step.amount();
        }
        bars.add(new Plot.Bar(total, level, level < 0 ? Tone.FAULTY : Tone.GOOD));
        return new Plot.Bars(key, title, new Plot.Measure(total, unit), bars);
    }

    private Table bill() {
        Purchase purchase = summary.purchase();
        Table items = Table.over(purchase.items().stream()
                        .filter(item -> item.quantity() > 0)
                        .toList())
                .text("For", item -> item.group().label())
                .text("Part", Purchase.Item::name)
                .amount("Quantity", Unit.NUMBER, Purchase.Item::quantity)
                .amount("Price", Unit.DOLLARS, item -> ifKnown(item, Attribute.PRICE, item.dollarsEach()))
                .amount("Cost", Unit.DOLLARS, item -> ifKnown(item, Attribute.PRICE, item.dollars()))
                .amount("Power", Unit.WATTS, item -> ifKnown(item, Attribute.POWER, item.watts()))
                .titled("bill-of-materials", "Bill of materials");
        List<Table.Cell> total = List.of(
                Table.cell(Table.TOTAL),
                Table.cell(""),
                Table.cell(""),
                Table.cell(""),
                Table.cell(purchase.dollars(), Unit.DOLLARS),
                Table.cell(purchase.watts(), Unit.WATTS));
        return new Table(
                items.key(),
                items.title(),
                items.columns(),
                Stream.concat(items.rows().stream(), Stream.of(total)).toList());
    }

    /** The bill counts nothing for what a part does not state, which must not pass for a price or a power of 0. */
    private static double ifKnown(Purchase.Item item, Attribute attribute, double amount) {
        return amount == 0
                        && item.priced()
                                .filter(part -> part.value(attribute).isEmpty())
                                .isPresent()
                ? Double.NaN
                : amount;
    }

    /** Paths that differ only in their hosts make one row. */
    private Table paths() {
        record Row(String role, String module, double metres, double margin, double latency) {}
        Map<Row, Integer> links = new LinkedHashMap<>();
        for (Summary.Margin margin : summary.margins()) {
            LightPath path = margin.path();
            String role = path.legs().get(0).role();
            String module = path.modules().get(0).name();
            double seconds = LatencyBudget.of(path, new PartValues()).total();
            Row row = new Row(role, module, path.length(), margin.budget().total(), seconds);
            links.merge(row, margin.links().size(), Integer::sum);
        }
        return Table.over(links.keySet().stream().limit(MOST_PATHS).toList())
                .text("Role", Row::role)
                .text("Module", Row::module)
                .amount("Length", Unit.METRES, Row::metres)
                .amount("Margin", Unit.DECIBELS, Row::margin)
                .amount("Pre-FEC BER", Unit.NUMBER, row -> ErrorRates.preFecBer(row.margin()))
                .amount("Latency", Unit.SECONDS, Row::latency)
                .amount("Links", Unit.NUMBER, row -> links.getOrDefault(row, 0))
                .titled("light-paths", links.size() > MOST_PATHS ? "The light paths with least margin" : "Light paths");
    }

    private Table blast() {
        record Worst(int lost, int cutOff, int slowed) {
            Worst and(Worst other) {
                return new Worst(
                        Math.max(lost, other.lost), Math.max(cutOff, other.cutOff), Math.max(slowed, other.slowed));
            }
        }
        Map<String, Worst> byKind = new LinkedHashMap<>();
        for (BlastRadii.FaultType type : summary.blast().types()) {
            String noun = type.isLink() ? Roles.linkNoun(type.role()) : Roles.elementNoun(type.role());
            BlastRadius radius = type.radius();
            byKind.merge(
                    Words.capitalised(noun),
                    new Worst(radius.lostGpus(), type.cutOff(), radius.slowedGpus()),
                    Worst::and);
        }
        return Table.over(byKind.entrySet())
                .text("What fails", Map.Entry::getKey)
                .amount("Out of groups", Unit.GPUS, kind -> kind.getValue().lost())
                .amount("Cut off", Unit.GPUS, kind -> kind.getValue().cutOff())
                .amount("Slowed", Unit.GPUS, kind -> kind.getValue().slowed())
                .titled("blast-radius", "Blast radius of one fault, at TP " + SharedSettings.tp(summary.settings()));
    }
}
