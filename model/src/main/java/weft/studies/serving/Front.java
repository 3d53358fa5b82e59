package weft.studies.serving;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import weft.core.units.Unit;
import weft.studies.Plot;
import weft.studies.Table;
import weft.studies.Tone;

/** The most tokens for each GPU at each speed for a user, over all splits and batches. Every design has the same speeds, so that their fronts share an axis. */
final class Front {
    private static final List<Integer> SPEEDS =
            List.of(10, 20, 30, 40, 50, 60, 70, 80, 90, 100, 125, 150, 200, 250, 300, 400, 500, 750, 1000);

    /** For a design that reaches few of the others. */
    private static final List<Integer> LOW_SPEEDS = List.of(1, 2, 5);

    private final Serving serving;
    private final List<Integer> speeds;
    private final SortedMap<Integer, ServingPoint> best;

    Front(Serving serving) {
        List<Replica> replicas = serving.allReplicas();
        boolean isSlow =
                replicas.stream().allMatch(replica -> replica.atBatch(1).timePerToken() * SPEEDS.get(2) > 1);
        this.serving = serving;
        this.speeds =
                isSlow ? Stream.concat(LOW_SPEEDS.stream(), SPEEDS.stream()).toList() : SPEEDS;
        this.best = over(replicas);
    }

    /** Nothing, where no user gets a token a second. */
    Optional<Plot> plot() {
        List<Plot.Curve> curves = Stream.of(
                        curve("Best split", Tone.GOOD, best),
                        curve(serving.point.plan().describe(), Tone.KIND_1, over(List.of(serving.point.replica()))))
                .filter(curve -> !curve.points().isEmpty())
                .toList();
        return curves.isEmpty()
                ? Optional.empty()
                : Optional.of(new Plot.Curves(
                        "front",
                        "Throughput against each user's speed",
                        new Plot.Measure("Tokens/s per user", Unit.NUMBER),
                        new Plot.Measure("Tokens/s per GPU", Unit.NUMBER),
                        1 / ServingSettings.tokenLimit(serving.settings),
                        curves));
    }

    Table table() {
        return Table.over(best.entrySet())
                .amount("Tokens/s per user", Unit.NUMBER, Map.Entry::getKey)
                .text("Split", row -> row.getValue().plan().describe())
                .amount("Concurrency", Unit.NUMBER, row -> row.getValue().concurrency())
                .amount("Tokens/s per GPU", Unit.NUMBER, row -> row.getValue().tokensPerGpu())
                .amount(
                        "First token",
                        Unit.SECONDS,
                        row -> row.getValue().firstToken().median())
                .amount("A million tokens", Unit.DOLLARS, row -> serving.price.perMillionTokens(row.getValue()))
                .titled("front", "The most tokens at each speed");
    }

    private SortedMap<Integer, ServingPoint> over(List<Replica> replicas) {
        SortedMap<Integer, ServingPoint> points = new TreeMap<>();
        speeds.forEach(speed -> BatchSearch.best(
                        replicas,
                        point -> point.timePerToken() * speed <= 1
                                && point.firstToken().median() <= serving.task.firstTokenLimit()
                                && (serving.hasRoom(point) || !serving.hasRoom(serving.point)),
                        ServingPoint::gpus)
                .ifPresent(point -> points.put(speed, point)));
        return points;
    }

    private static Plot.Curve curve(String label, Tone tone, SortedMap<Integer, ServingPoint> points) {
        return new Plot.Curve(
                label,
                tone,
                points.entrySet().stream()
                        .map(point ->
                                new Plot.Point(point.getKey(), point.getValue().tokensPerGpu()))
                        .toList());
    }
}
