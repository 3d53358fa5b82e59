package weft.decision.explore;

import static java.util.stream.Collectors.joining;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import weft.core.parameter.Parameter;
import weft.core.text.BadInputException;
import weft.core.text.Words;
import weft.design.Edits;
import weft.design.Property;
import weft.fabric.parts.Part;
import weft.io.text.Csv;
import weft.io.text.Xlsx;
import weft.project.Answer;
import weft.project.Assignments;
import weft.project.Evaluator;
import weft.project.PartKeys;
import weft.project.Project;
import weft.studies.Figure;
import weft.studies.Monitor;
import weft.studies.Result;
import weft.studies.Study;
import weft.studies.value.BillSettings;

/** A study at every combination of some values. Its points are numbered with the last axis running fastest. */
public record Sweep(Study<?> study, Project project, List<Axis> axes) {
    private static final int MOST_POINTS = 1_000_000;

    /** A point's figures or, where its settings do not fit, the reason. */
    public record Point(int number, List<Figure> figures, String problem, Objections objections) {
        public double value(String key) {
            return figures.stream()
                    .filter(figure -> figure.key().equals(key))
                    .mapToDouble(Figure::value)
                    .findFirst()
                    .orElse(Double.NaN);
        }
    }

    /** Every key and value is checked before any point is run. */
    public Sweep {
        if (axes.stream().mapToDouble(axis -> axis.values().size()).reduce(1, (a, b) -> a * b) > MOST_POINTS) {
            throw new BadInputException("the sweep has more than the limit of " + Words.count(MOST_POINTS, "point"));
        }
        if (axes.stream().map(Axis::key).distinct().count() < axes.size()) {
            throw new BadInputException("a key is varied twice");
        }
        axes.forEach(axis -> axis.values()
                .forEach(Assignments.parameter(project, study.id(), study.parameters(), axis.key())::parse));
    }

    public int size() {
        return axes.stream().mapToInt(axis -> axis.values().size()).reduce(1, (a, b) -> a * b);
    }

    public List<Point> run(int threads, Monitor monitor) {
        Map<Integer, Point> points = new ConcurrentSkipListMap<>();
        run(IntStream.range(0, size()).toArray(), threads, monitor, point -> points.put(point.number(), point));
        return List.copyOf(points.values());
    }

    /** {@code sink} is called from any thread, in any order. */
    void run(int[] numbers, int threads, Monitor monitor, Consumer<Point> sink) {
        Monitor quiet = Monitor.cancelledWhen(monitor::isCancelled);
        ParallelTrials.run(
                numbers.length,
                threads,
                monitor,
                (evaluator, index) -> sink.accept(evaluate(numbers[index], evaluator, quiet)));
    }

    /** Gives {@code other} the settings of one point. */
    public Project appliedTo(Project other, int number) {
        List<String> values = valuesAt(number);
        List<String> assignments = IntStream.range(0, axes.size())
                .mapToObj(axis -> axes.get(axis).key() + "=" + values.get(axis))
                .toList();
        return Assignments.apply(other, study.id(), study.parameters(), assignments);
    }

    /** In words, as in {@code fault rate 2 ×, hops (K) 3}. */
    public String describe(int number) {
        return describe(number, any -> true);
    }

    /** Only the {@code chosen} of its settings; empty if there is none. */
    public String describe(int number, Predicate<Parameter<?>> chosen) {
        List<String> values = valuesAt(number);
        return IntStream.range(0, axes.size())
                .filter(axis -> chosen.test(parameterOf(axes.get(axis))))
                .mapToObj(axis -> (takesParts(axes.get(axis))
                                ? ""
                                : Words.inSentence(parameterOf(axes.get(axis)).label()) + " ")
                        + shown(axes.get(axis), values.get(axis)))
                .collect(joining(", "));
    }

    /** Parts are chosen by their price too, so such a sweep gives the purchase beside the study's own figures. */
    boolean variesParts() {
        return axes.stream().anyMatch(axis -> PartKeys.isOne(axis.key()) || takesParts(axis));
    }

    /** A value as a reader would have it: a part by its name. */
    String shown(Axis axis, String value) {
        return project.availableParts()
                .find(value)
                .filter(any -> takesParts(axis))
                .map(Part::name)
                .orElseGet(() -> parameterOf(axis).shown(value));
    }

    private boolean takesParts(Axis axis) {
        return axis.key().startsWith(Edits.selector(""))
                && !Property.kindsOf(parameterOf(axis)).isEmpty();
    }

    List<String> valuesAt(int number) {
        Deque<String> values = new ArrayDeque<>();
        int rest = number;
        for (int axis = axes.size() - 1; axis >= 0; axis--) {
            List<String> all = axes.get(axis).values();
            values.addFirst(all.get(rest % all.size()));
            rest /= all.size();
        }
        return List.copyOf(values);
    }

    Parameter<?> parameterOf(Axis axis) {
        return Assignments.parameter(project, study.id(), study.parameters(), axis.key());
    }

    /** A column for each key and each figure, in base units, and then what was found. */
    public String toCsv(List<Point> points) {
        return rows(points).map(Csv::line).collect(joining());
    }

    public byte[] toWorkbook(List<Point> points) {
        int end = axes.size() + figureKeys(points).size();
        return Xlsx.of("Sweep", column -> column >= axes.size() && column < end, rows(points)::forEachOrdered);
    }

    private Stream<List<String>> rows(List<Point> points) {
        List<String> keys = figureKeys(points);
        boolean hasProblems = points.stream().anyMatch(point -> !point.problem().isEmpty());
        List<String> header = new ArrayList<>(axes.stream().map(Axis::key).toList());
        header.addAll(keys);
        if (hasProblems) {
            header.add("problem");
        }
        header.addAll(List.of("rejected", "findings"));
        Stream<List<String>> body = points.stream().map(point -> {
            List<String> cells = new ArrayList<>(valuesAt(point.number()));
            keys.forEach(key -> cells.add(Csv.number(point.value(key))));
            if (hasProblems) {
                cells.add(point.problem());
            }
            cells.add(point.objections().rejects() ? "yes" : "no");
            cells.add(String.join(" ", point.objections().codes()));
            return cells;
        });
        return Stream.concat(Stream.of(header), body);
    }

    private static List<String> figureKeys(List<Point> points) {
        return points.stream()
                .flatMap(point -> point.figures().stream())
                .map(Figure::key)
                .distinct()
                .toList();
    }

    private Point evaluate(int number, Evaluator evaluator, Monitor monitor) {
        Project tried;
        try {
            tried = appliedTo(project, number);
        } catch (BadInputException clash) {
            return new Point(number, List.of(), String.valueOf(clash.getMessage()), Objections.NONE);
        }
        Answer answer = Answer.of(study, tried, evaluator, monitor);
        List<Figure> figures =
                new ArrayList<>(answer.result().map(Result::figures).orElse(List.of()));
        if (variesParts()
                && !figures.isEmpty()
                && answer.figure(BillSettings.COST_PURCHASE).isEmpty()) {
            figures.add(BillSettings.COST_PURCHASE.is(evaluator.purchase(tried).dollars()));
        }
        return new Point(number, figures, answer.problem(), Objections.to(tried, study, answer, evaluator, monitor));
    }
}
