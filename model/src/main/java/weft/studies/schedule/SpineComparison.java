package weft.studies.schedule;

import java.util.List;
import java.util.function.DoublePredicate;
import weft.core.units.Unit;
import weft.studies.Figure;
import weft.studies.FigureType;
import weft.studies.Table;

/**
 * How dear and how slow circuit switches may be before a {@link PacketSpine} is the better buy.
 *
 * @param cpoSeconds the collective on that spine
 * @param switchingTime the longest reconfiguration that is as quick: zero if none is, and infinite if any is
 */
record SpineComparison(PacketSpine cpo, double cpoSeconds, double switchingTime) {
    static final FigureType BREAK_EVEN_PORT_PRICE = FigureType.of(
                    "break-even.port-price", "Break-even port price", Unit.DOLLARS)
            .means(
                    "Of a circuit switch, at which this spine, with its sync plane and amplifiers, costs what a CPO spine would.");
    static final FigureType BREAK_EVEN_SWITCHING_TIME = FigureType.of(
                    "break-even.switching-time", "Break-even switching", Unit.SECONDS)
            .means("The longest reconfiguration, with recovery and guard band, that keeps up with a CPO spine.")
            .zeroIfUnreachable();

    private static final double SHORTEST = 1e-9;
    private static final double LONGEST = 100;
    private static final double PRECISION = 1.005;

    static SpineComparison of(Planner planner, PacketSpine cpo, double gap, Runnable checkCancelled) {
        double cpoSeconds =
                Math.max(planner.electricalSeconds(), planner.traffic().gpuSeconds()) + cpo.latency();
        DoublePredicate keepsUp = change -> {
            checkCancelled.run();
            return planner.plan(change, gap).seconds() <= cpoSeconds;
        };
        if (keepsUp.test(LONGEST)) {
            return new SpineComparison(cpo, cpoSeconds, Double.POSITIVE_INFINITY);
        }
        if (!keepsUp.test(SHORTEST)) {
            return new SpineComparison(cpo, cpoSeconds, 0);
        }
        double quick = SHORTEST;
        double slow = LONGEST;
        while (slow > quick * PRECISION) {
            double between = Math.sqrt(quick * slow);
            if (keepsUp.test(between)) {
                quick = between;
            } else {
                slow = between;
            }
        }
        return new SpineComparison(cpo, cpoSeconds, quick);
    }

    void addTo(List<Figure> figures) {
        if (Double.isFinite(cpo.breakEvenPortPrice())) {
            figures.add(BREAK_EVEN_PORT_PRICE.is(cpo.breakEvenPortPrice()).asHeadline());
        }
        if (Double.isFinite(switchingTime)) {
            figures.add(BREAK_EVEN_SWITCHING_TIME.is(switchingTime).asHeadline());
        }
    }

    /** Beside a schedule of {@code seconds}, whose reconfigurations each take {@code change}. */
    Table table(double seconds, double change) {
        Table.Cell longest = Double.isInfinite(switchingTime)
                ? Table.cell("any")
                : BREAK_EVEN_SWITCHING_TIME.is(switchingTime).cell();
        Table.Cell none = Table.ABSENT;
        Table.Cell evenPrice = Table.cell(cpo.breakEvenPortPrice(), Unit.DOLLARS);
        List<List<Table.Cell>> rows = List.of(
                List.of(
                        Table.cell("Price of a port"),
                        perPort(cpo.circuitSwitchDollars()),
                        evenPrice,
                        perPort(cpo.dollars())),
                List.of(Table.cell("Sync and amplifiers, a port"), perPort(cpo.supportDollars()), none, none),
                List.of(Table.cell("One reconfiguration"), time(change), longest, none),
                List.of(Table.cell("Collective"), time(seconds), none, time(cpoSeconds)));
        List<String> columns = List.of("Figure", "As drawn", "Breaks even at", "CPO spine");
        return new Table("break-even", "Against a CPO spine", columns, rows);
    }

    private Table.Cell perPort(double dollars) {
        return Table.cell(dollars / cpo.ports(), Unit.DOLLARS);
    }

    private static Table.Cell time(double seconds) {
        return Table.cell(seconds, Unit.SECONDS);
    }
}
