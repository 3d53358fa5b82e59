package weft.benchmarks;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import weft.core.parameter.Settings;
import weft.core.text.Words;
import weft.core.units.Unit;
import weft.decision.explore.Axis;
import weft.decision.search.Brief;
import weft.decision.search.DesignSearch;
import weft.decision.search.DesignSpace;
import weft.decision.search.Limits;
import weft.decision.search.SearchResult;
import weft.decision.search.TrialLog;
import weft.design.Design;
import weft.design.templates.ClusterTemplate;
import weft.project.Assignments;
import weft.project.Evaluator;
import weft.project.Project;
import weft.project.Registry;
import weft.project.Workload;
import weft.studies.Monitor;

/**
 * A space of two systems and then the usual one, from a cold memory. The baseline is one design's full evaluation: building it, checking it and running its
 * study. Each is timed once, since a search takes minutes.
 */
final class SearchBenchmark {
    private static final int GPUS = 16_384;

    /** Two systems of one generation, so that mainly the fabric varies. */
    private static final List<Axis> TWO_SYSTEMS = List.of(Axis.parse("system=dgx-b300,gb300-nvl72"));

    private SearchBenchmark() {}

    /** In seconds from the start. */
    private record Timing(SearchResult result, double firstFront, double whole) {}

    static void print() {
        System.out.println(
                "| Workload | Designs | H100 rails | The winner | First front | Whole search | Over H100 | Over the winner | A tenth of the GPUs | Ratio |");
        System.out.println("|---|--:|--:|--:|--:|--:|--:|--:|--:|--:|");
        for (Workload workload : Workload.values()) {
            print(workload, TWO_SYSTEMS);
            print(workload, List.of());
        }
    }

    private static void print(Workload workload, List<Axis> axes) {
        List<String> scenario = List.of("workload=" + Words.keyOf(workload));
        Project blank = Assignments.apply(Project.of("Blank", Design.BLANK), "", Registry.PARAMETERS, scenario);
        Timing small = search(blank, axes, GPUS / 10);
        Timing large = search(blank, axes, GPUS);
        double rails = evaluate(blank.editDesign(
                any -> Design.of(Registry.CLUSTER, Settings.NONE.withValue(ClusterTemplate.GPUS, GPUS))));
        double winner = evaluate(large.result.front().get(0).project());
        System.out.printf(
                "| `%s` | %,d | %s | %s | %s | %s | %.0f× | %.0f× | %s | %.1f× |%n",
                Words.keyOf(workload),
                DesignSpace.of(blank, axes).size(),
                Unit.SECONDS.format(rails),
                Unit.SECONDS.format(winner),
                Unit.SECONDS.format(large.firstFront),
                Unit.SECONDS.format(large.whole),
                large.whole / rails,
                large.whole / winner,
                Unit.SECONDS.format(small.whole),
                large.whole / small.whole);
    }

    private static Timing search(Project project, List<Axis> axes, int gpus) {
        long start = System.nanoTime();
        AtomicLong first = new AtomicLong(Long.MAX_VALUE);
        Brief brief = Brief.of(project, Settings.NONE.withValue(Limits.GPUS, Optional.of(gpus)), axes, Monitor.NONE);
        SearchResult result = new DesignSearch(brief, TrialLog.none(), Monitor.NONE, soFar -> {
                    if (!soFar.front().isEmpty()) {
                        first.accumulateAndGet(System.nanoTime(), Math::min);
                    }
                })
                .run();
        return new Timing(result, (first.get() - start) / 1e9, (System.nanoTime() - start) / 1e9);
    }

    private static double evaluate(Project design) {
        long start = System.nanoTime();
        Evaluator evaluator = new Evaluator();
        requireNonNull(evaluator.check(design, Registry.RULES));
        requireNonNull(evaluator.run(Workload.of(design).study(), design, Monitor.NONE));
        return (System.nanoTime() - start) / 1e9;
    }
}
