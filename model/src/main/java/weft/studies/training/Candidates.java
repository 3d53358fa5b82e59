package weft.studies.training;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntUnaryOperator;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import weft.engine.parallelism.RankLayout;
import weft.studies.Needs;
import weft.studies.Step;
import weft.studies.StudyContext;

/**
 * The shapes that a search may choose from, those with the least time to compute first. Most are never estimated,
 * because computing alone would take them longer than the best takes with all its traffic. Thread-safe.
 */
final class Candidates {

    private final ParallelismSearch search;
    private final SplitSettings split;
    private final List<Candidate> byLeastTime = new ArrayList<>();

    /** A step, and how many of them a job would finish in a second. */
    record Rated(TrainingStep step, double stepsPerSecond) {
        static Rated of(TrainingStep step, Goodput goodput) {
            return new Rated(step, goodput.of(step.plan().layout()) / step.seconds());
        }
    }

    /** A shape, with what has been worked out of it so far. */
    private static final class Candidate {
        final Shape shape;
        final double leastSeconds;

        @Nullable
        List<TrainingStep> estimates;

        @Nullable
        Candidate smaller;

        Candidate(Shape shape, double leastSeconds) {
            this.shape = shape;
            this.leastSeconds = leastSeconds;
        }
    }

    /** {@code gpus} gives those that the job may take at each TP size. */
    Candidates(ParallelismSearch search, IntStream tpSizes, IntUnaryOperator gpus) {
        this.search = search;
        this.split = search.split();
        int layers = search.task().model().layers();
        tpSizes.forEach(tp -> {
            Map<List<Integer>, Double> layerSeconds = new HashMap<>();
            for (Shape shape : split.shapes(tp, gpus.applyAsInt(tp))) {
                RankLayout layout = shape.layout();
                double each = layerSeconds.computeIfAbsent(
                        List.of(layout.cp(), layout.ep(), layout.expertTp(), shape.microbatch()),
                        any -> TrainingStep.leastLayerSeconds(search.task(), search.hardware(), shape));
                double microbatches = Math.ceil((double) search.task().batch() / layout.dp() / shape.microbatch());
                // A microbatch passes every stage in turn, however few of them there are.
                byLeastTime.add(new Candidate(
                        shape, Math.max(microbatches, layout.pp()) * Math.ceil((double) layers / layout.pp()) * each));
            }
        });
        byLeastTime.sort(Comparator.comparingDouble(candidate -> candidate.leastSeconds));
    }

    /** They depend on neither the faults nor the wiring above the nodes, so most sliders find them ready. */
    static Candidates remembered(
            StudyContext context, ParallelismSearch search, List<Integer> tpSizes, IntUnaryOperator gpus) {
        List<Object> identity = List.of(
                Candidates.class,
                search.task(),
                search.hardware(),
                search.network(),
                tpSizes,
                tpSizes.stream().map(gpus::applyAsInt).toList());
        return context.outputForAnyFabric(new Step<>(
                identity,
                Needs.of(SplitSettings.PARAMETERS),
                any -> new Candidates(search, tpSizes.stream().mapToInt(Integer::intValue), gpus)));
    }

    /**
     * Of those whose layout is {@code open}, the one that finishes most steps by the {@code corrected} estimate, if that
     * is more than {@code toBeat}. Each is tried with ever fewer replicas, for as long as the spares could make up for them.
     */
    synchronized Optional<Rated> best(
            ParallelismSearch corrected, Goodput goodput, Predicate<RankLayout> open, double toBeat) {
        Optional<Rated> best = Optional.empty();
        double bar = toBeat;
        for (Candidate largest : byLeastTime) {
            if (1 / largest.leastSeconds <= bar) {
                break;
            }
            for (Candidate next = largest; next != null; next = smaller(next)) {
                TrainingStep step = quickestWithin(1 / bar, next, corrected);
                if (step == null) {
                    // One that ends within a node may be slow where a smaller one is not.
                    if (search.network().fillsNodes(next.shape.layout())) {
                        break;
                    }
                    continue;
                }
                Rated rated = Rated.of(step, goodput);
                if (rated.stepsPerSecond() > bar && open.test(step.plan().layout())) {
                    best = Optional.of(rated);
                    bar = rated.stepsPerSecond();
                }
            }
        }
        return best;
    }

    /** The plans of one layout that fit in memory. */
    List<ParallelismPlan> fitting(RankLayout layout) {
        return split.shapes(layout).stream()
                .flatMap(shape -> split.plans(shape, search::fits).stream())
                .toList();
    }

    /** A correction that slows an axis can only lengthen a step, so most estimates need not be made again. */
    private @Nullable TrainingStep quickestWithin(double seconds, Candidate candidate, ParallelismSearch corrected) {
        if (candidate.estimates == null) {
            candidate.estimates = new ArrayList<>();
            for (ParallelismPlan plan : split.plans(candidate.shape, search::fits)) {
                candidate.estimates.add(search.estimate(plan));
            }
        }
        TrainingStep quickest = null;
        for (TrainingStep estimate : candidate.estimates) {
            double limit = quickest == null ? seconds : quickest.seconds();
            if (estimate.seconds() - mostGained(estimate, corrected) < limit) {
                TrainingStep step = corrected.corrections().equals(search.corrections())
                        ? estimate
                        : corrected.estimate(estimate.plan());
                quickest = step.seconds() < limit ? step : quickest;
            }
        }
        return quickest;
    }

    /** Where the graph has proved quicker than the closed form. */
    private static double mostGained(TrainingStep estimate, ParallelismSearch corrected) {
        double gained = 0;
        for (TrainingStep.Transfers transfers : estimate.traffic()) {
            double saved = Math.max(0, 1 - corrected.corrections().getOrDefault(transfers.axis(), 1.0));
            gained += Math.min(transfers.exposed(), saved * transfers.seconds());
        }
        return gained;
    }

    private @Nullable Candidate smaller(Candidate candidate) {
        if (candidate.smaller == null) {
            candidate.smaller = split.smaller(candidate.shape)
                    .map(shape -> new Candidate(shape, candidate.leastSeconds))
                    .orElse(null);
        }
        return candidate.smaller;
    }
}
