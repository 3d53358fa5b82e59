package weft.decision.explore;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import weft.core.parameter.Parameter;
import weft.core.text.BadInputException;
import weft.core.text.Words;
import weft.core.units.Unit;
import weft.fabric.Finding;
import weft.studies.Better;
import weft.studies.Figure;
import weft.studies.Plot;
import weft.studies.Result;
import weft.studies.Table;
import weft.studies.TableBuilder;
import weft.studies.Tone;
import weft.studies.value.BillSettings;

/** Presents one figure of a sweep along its first axis: a curve for each of the other values, a heat map, and where curves cross. */
public final class SweepResult {
    private static final int MOST_CURVES = 6;
    private static final int MOST_ROWS = 60;

    private final Sweep sweep;
    private final List<Sweep.Point> points;
    private final List<Sweep.Point> listed;
    private final Figure figure;
    private final Axis first;
    private final int curves;
    private final Naming naming;

    /** With no {@code key}, it is the study's first headline. */
    public SweepResult(Sweep sweep, List<Sweep.Point> points, String key, Naming naming) {
        this.naming = naming;
        this.sweep = sweep;
        this.points = points;
        this.first = sweep.axes().get(0);
        this.curves = sweep.size() / first.values().size();
        List<Figure> all = points.stream()
                .map(Sweep.Point::figures)
                .max(Comparator.comparingInt(List::size))
                .orElseThrow();
        if (all.isEmpty()) {
            throw BadInputException.misfit(
                    "No point of the sweep has a result. " + points.get(0).problem());
        }
        this.figure = Figure.pick(all, key);
        this.listed = isRanked() ? points.stream().sorted(bestFirst()).toList() : points;
    }

    /** Parts have no order of their own, so a sweep of them is listed from the best down. */
    private boolean isRanked() {
        return sweep.variesParts() && numbersOf(first).isEmpty() && figure.better() != Better.NEITHER;
    }

    private Comparator<Sweep.Point> bestFirst() {
        return Comparator.comparing((Sweep.Point point) -> point.objections().rejects())
                .thenComparingDouble(point -> (figure.better() == Better.MORE ? -1 : 1) * valueOf(point))
                .thenComparingDouble(SweepResult::priceOf);
    }

    private static double priceOf(Sweep.Point point) {
        return point.value(BillSettings.COST_PURCHASE.key());
    }

    public Result toResult() {
        List<Plot> plots = new ArrayList<>();
        Plot.Measure y = new Plot.Measure(figure.label(), figure.unit());
        String title = figure.label() + " against " + Words.inSentence(nameOf(first));
        Optional<double[]> xs = numbersOf(first);
        // Two parts' names are too long to stand beside a bar, and the table ranks them.
        if (xs.isEmpty() && !(isRanked() && sweep.axes().size() > 1)) {
            List<Plot.Bar> bars = listed.stream()
                    .filter(point -> Double.isFinite(valueOf(point)))
                    .limit(2 * MOST_CURVES)
                    .map(point -> new Plot.Bar(
                            valuesOf(point) + point.objections().mark(),
                            valueOf(point),
                            point.objections().rejects() ? Tone.FAULTY : Tone.GOOD))
                    .toList();
            plots.add(new Plot.Bars(
                    "sweep",
                    bars.size() < points.size() && isRanked() ? figure.label() + ", the best " + bars.size() : title,
                    y,
                    bars));
        } else if (xs.isPresent()) {
            List<Plot.Curve> lines = lines(xs.get());
            if (!lines.isEmpty()) {
                plots.add(new Plot.Curves("sweep", title, measureOf(first), y, Double.NaN, lines));
            }
            if (sweep.axes().size() == 2) {
                numbersOf(sweep.axes().get(1)).ifPresent(ys -> plots.add(heatMap(xs.get(), ys, y)));
            }
        }

        String caption = sweep.study().title() + " at " + Words.count(points.size(), "point");
        List<Table> tables =
                List.of(breakEven(xs.filter(along -> curves <= MOST_CURVES).orElse(new double[0])), table());
        Result.Attachment csv =
                new Result.Attachment("csv", "Every figure as CSV", "sweep.csv", () -> sweep.toCsv(points));
        return new Result(caption, List.of(), plots, tables, List.of(), findings(), List.of(), List.of(csv));
    }

    private Plot heatMap(double[] xs, double[] ys, Plot.Measure measure) {
        double[][] values = new double[curves][xs.length];
        for (Sweep.Point point : points) {
            double value = point.objections().rejects() ? Double.NaN : valueOf(point);
            values[point.number() % curves][point.number() / curves] = value;
        }
        String title = figure.label() + (firstRejected().isPresent() ? ", blank where rejected" : "");
        return new Plot.Heat(
                "heat", title, measureOf(first), measureOf(sweep.axes().get(1)), measure, xs, ys, values);
    }

    private List<Finding> findings() {
        List<Finding> findings = new ArrayList<>();
        points.stream().filter(point -> !point.problem().isEmpty()).findFirst().ifPresent(point -> {
            String message = "Some points have no result, such as " + valuesOf(point) + ": " + point.problem();
            findings.add(Finding.warning("points-do-not-fit", message, ""));
        });
        firstRejected()
                .ifPresent(point -> findings.add(Finding.warning(
                        "points-rejected",
                        "Some points cannot be built or miss a limit, such as " + valuesOf(point) + ": "
                                + against(point) + ".",
                        "Run or check that point for the details.")));
        return findings;
    }

    private static String against(Sweep.Point point) {
        return String.join(", ", point.objections().against());
    }

    private List<Plot.Curve> lines(double[] xs) {
        int stride = (curves + MOST_CURVES - 1) / MOST_CURVES;
        List<Plot.Curve> lines = new ArrayList<>();
        for (int curve = 0; curve < curves; curve += stride) {
            List<Plot.Point> line = new ArrayList<>();
            for (int i = 0; i < xs.length; i++) {
                line.add(new Plot.Point(xs[i], at(i, curve), Optional.empty(), isRejected(i, curve)));
            }
            line.removeIf(point -> !Double.isFinite(point.y()));
            lines.add(new Plot.Curve(nameOf(curve), Tone.nth(curve / stride), line));
        }
        return lines.stream().filter(curve -> !curve.points().isEmpty()).toList();
    }

    private Table table() {
        TableBuilder<Sweep.Point> table = Table.over(listed.subList(0, Math.min(MOST_ROWS, points.size())));
        for (int i = 0; i < sweep.axes().size(); i++) {
            int axis = i;
            table.text(
                    nameOf(sweep.axes().get(axis)),
                    point -> shownValues(point.number()).get(axis));
        }
        table.column(
                figure.label(),
                point -> point.problem().isEmpty()
                        ? figure.type().is(valueOf(point)).cell()
                        : Table.cell("does not fit"));
        if (sweep.variesParts() && !figure.isOf(BillSettings.COST_PURCHASE)) {
            table.amount("Purchase", Unit.DOLLARS, SweepResult::priceOf);
        }
        if (firstRejected().isPresent()) {
            table.text("Rejected for", SweepResult::against);
        }
        return table.titled(
                "points",
                (points.size() > MOST_ROWS ? "The first " + MOST_ROWS + " points" : "Points")
                        + (isRanked() ? ", from the best down" : ""));
    }

    private String valuesOf(Sweep.Point point) {
        return String.join(", ", shownValues(point.number()));
    }

    private List<String> shownValues(int point) {
        List<String> values = sweep.valuesAt(point);
        return naming == Naming.KEYS
                ? values
                : IntStream.range(0, values.size())
                        .mapToObj(axis -> sweep.shown(sweep.axes().get(axis), values.get(axis)))
                        .toList();
    }

    /** Between two points, each curve is taken as straight. */
    private Table breakEven(double[] xs) {
        List<List<Table.Cell>> rows = new ArrayList<>();
        for (int one = 0; one < curves && xs.length > 0; one++) {
            for (int other = one + 1; other < curves; other++) {
                for (int i = 1; i < xs.length; i++) {
                    double before = at(i - 1, one) - at(i - 1, other);
                    double after = at(i, one) - at(i, other);
                    if (before != 0 && before * after <= 0) {
                        double crossing = xs[i - 1] + (xs[i] - xs[i - 1]) * before / (before - after);
                        rows.add(List.of(
                                Table.cell(crossing, measureOf(first).unit()),
                                Table.cell(nameAround(i, before < 0 ? one : other)),
                                Table.cell(nameAround(i, before < 0 ? other : one))));
                    }
                }
            }
        }
        List<String> columns = List.of(nameOf(first), "Lower before", "Lower after");
        return new Table("break-even", "Break-even points, interpolated", columns, rows);
    }

    /** A curve's name at a crossing, which rests on the points at {@code along} and before it. */
    private String nameAround(int along, int curve) {
        return nameOf(curve)
                + points.get((isRejected(along, curve) ? along : along - 1) * curves + curve)
                        .objections()
                        .mark();
    }

    private Optional<Sweep.Point> firstRejected() {
        return points.stream()
                .filter(point -> point.problem().isEmpty() && point.objections().rejects())
                .findFirst();
    }

    private boolean isRejected(int along, int curve) {
        return points.get(along * curves + curve).objections().rejects();
    }

    private double at(int along, int curve) {
        return valueOf(points.get(along * curves + curve));
    }

    private double valueOf(Sweep.Point point) {
        return point.value(figure.key());
    }

    private String nameOf(int curve) {
        List<String> values = shownValues(curve);
        return values.size() == 1
                ? sweep.project().name()
                : IntStream.range(1, values.size())
                        .mapToObj(axis ->
                                nameOf(sweep.axes().get(axis)) + (naming == Naming.KEYS ? "=" : " ") + values.get(axis))
                        .collect(joining(", "));
    }

    private String nameOf(Axis axis) {
        return naming.of(axis.key(), sweep.parameterOf(axis));
    }

    private Plot.Measure measureOf(Axis axis) {
        Parameter<?> parameter = sweep.parameterOf(axis);
        return new Plot.Measure(Variable.labelOf(axis.key(), parameter), Magnitudes.unitOf(parameter.domain()));
    }

    private Optional<double[]> numbersOf(Axis axis) {
        double[] numbers = axis.values().stream()
                .mapToDouble(value -> Magnitudes.of(sweep.parameterOf(axis), value))
                .toArray();
        return Optional.of(numbers).filter(all -> Arrays.stream(all).allMatch(Double::isFinite));
    }
}
