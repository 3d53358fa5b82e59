package weft.formats;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import weft.study.Figure;
import weft.study.Result;
import weft.study.Table;
import weft.trace.Trace;
import weft.trace.TraceStatistics;
import weft.units.Unit;

/** Shows how a fault log was read, and what it comes to. */
public final class TracePreview {
    private TracePreview() {}

    public static Result of(TraceStatistics statistics) {
        Trace trace = statistics.trace();
        List<Figure> figures = Stream.of(
                        Figure.of(
                                        "faults",
                                        "Faults",
                                        "As read from the file.",
                                        trace.faults().size(),
                                        Unit.NUMBER)
                                .asHeadline(),
                        Figure.of(
                                        "span",
                                        "Span",
                                        "From time 0, or the first fault's date, to the last end.",
                                        trace.span(),
                                        Unit.SECONDS)
                                .asHeadline(),
                        Figure.of(
                                "servers.named",
                                "Servers named",
                                "Those that failed at least once.",
                                statistics.named(),
                                Unit.NUMBER),
                        Figure.of(
                                "servers",
                                "Servers watched",
                                "As many as are named, unless trace-servers says more.",
                                statistics.servers(),
                                Unit.NUMBER),
                        Figure.of(
                                        "rate",
                                        "Faults per 1,000 server-days",
                                        "Field reports give 2.3 to 6.5.",
                                        statistics.faultsPerThousandServerDays(),
                                        Unit.NUMBER)
                                .asHeadline(),
                        Figure.of(
                                "down.mean",
                                "Servers down, mean",
                                "Faults that overlap on one server count twice.",
                                statistics.meanDown(),
                                Unit.RATIO),
                        Figure.of(
                                        "repair.mean",
                                        "Mean repair",
                                        "From a fault's start to its end.",
                                        statistics.meanRepair(),
                                        Unit.SECONDS)
                                .asHeadline(),
                        Figure.of(
                                "repair.median",
                                "Median repair",
                                "Half are quicker.",
                                statistics.repairPercentile(50),
                                Unit.SECONDS),
                        Figure.of(
                                "repair.p99",
                                "Repair, p99",
                                "One in a hundred is slower.",
                                statistics.repairPercentile(99),
                                Unit.SECONDS),
                        Figure.of(
                                "gap.shape",
                                "Gap shape",
                                "Weibull shape of the gaps between faults: 1 is independent, less is burstier.",
                                statistics.gapShape(),
                                Unit.NUMBER),
                        Figure.of(
                                "repair.shape",
                                "Repair shape",
                                "Weibull shape of the repair times: less than 1 is a heavy tail.",
                                statistics.repairShape(),
                                Unit.NUMBER))
                .filter(figure -> Double.isFinite(figure.value()))
                .toList();
        Table columns = Table.ofPairs(
                "columns",
                "Read as",
                trace.reading().asMap().entrySet().stream()
                        .map(column -> Map.entry(column.getKey(), Table.cell(column.getValue())))
                        .toList());
        return new Result(trace.name(), figures, List.of(), List.of(columns), List.of(), trace.warnings(), List.of());
    }
}
