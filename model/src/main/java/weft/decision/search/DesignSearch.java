package weft.decision.search;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import weft.design.GpuSystem;
import weft.design.templates.ClusterTemplate;
import weft.project.Project;
import weft.project.Workload;
import weft.studies.Monitor;

/**
 * Finds the front of the cost of work against the work delivered, by branch and bound. It always takes the cluster whose best case
 * costs least, and learns the next thing about it. A cluster is dropped once a finished one covers its best case, so most are
 * never built. Use each once.
 */
public final class DesignSearch {
    /** Clusters that are priced at once. It is fixed, so that the number of cores changes no answer. */
    private static final int PRICED_TOGETHER = 4;

    /** Likewise those that have a short run at once. Half of such a run uses only one core. */
    private static final int ESTIMATED_TOGETHER = 2;

    private final Brief brief;
    private final Monitor monitor;
    private final Trials trials;
    private final Knowledge known;
    private final Set<Variant> space;
    private final TrialLog log;
    private final Consumer<SearchResult> watcher;
    private final List<Prospect> finished = new ArrayList<>();
    private Optional<Trial> own = Optional.empty();

    /** {@code watcher} is shown the result so far whenever a design is finished. */
    public DesignSearch(Brief brief, TrialLog log, Monitor monitor, Consumer<SearchResult> watcher) {
        this.brief = brief;
        this.monitor = monitor;
        this.trials = new Trials(brief.scenario(), brief.limits(), Monitor.cancelledWhen(monitor::isCancelled));
        this.known = new Knowledge(brief.scenario(), brief.limits());
        this.space = new LinkedHashSet<>(brief.space().variants());
        this.log = log;
        this.watcher = watcher;
    }

    public static SearchResult of(Brief brief, Monitor monitor) {
        return new DesignSearch(brief, TrialLog.none(), monitor, soFar -> {}).run();
    }

    public SearchResult run() {
        for (Variant variant : space) {
            Stream.of(Stage.values())
                    .forEach(stage -> log.find(variant.key(), stage).ifPresent(trial -> learn(variant, stage, trial)));
        }
        Set<Variant> families = space.stream().map(Variant::family).collect(toSet());
        List<Variant> inOrder =
                brief.families().keySet().stream().filter(families::contains).toList();
        for (Variant family : inOrder) {
            if (!boundsWithoutBuilding(family)) {
                // The first is finished at once, so that there is soon something to show.
                runReference(
                        new Knowledge.Reference(family, false), finished.isEmpty() ? Stage.FINISHED : Stage.ESTIMATED);
            }
            monitor.progress(0.3 * (inOrder.indexOf(family) + 1) / inOrder.size());
        }
        brief.own().ifPresent(this::runOwn);

        for (List<Variant> open = stillOpen(space); !open.isEmpty(); open = stillOpen(open)) {
            monitor.progress(1 - 0.7 * Math.log1p(open.size()) / Math.log1p(space.size()));
            advance(open);
        }
        return result(true);
    }

    /** Runs every design in full, which is what {@link #run} must agree with. */
    SearchResult runAll() {
        for (Variant variant : space) {
            Trial sample = sampleOf(variant);
            if (!sample.isRefused() && !price(variant, sample.size()).isRefused()) {
                run(variant, Stage.FINISHED, false);
            }
        }
        return result(true);
    }

    /** The most promising first. */
    private List<Variant> stillOpen(Collection<Variant> variants) {
        monitor.checkCancelled();
        return variants.stream()
                .filter(variant -> !known.isSettled(variant))
                .map(variant -> Map.entry(variant, known.bestCase(variant)))
                .filter(hope -> finished.stream().noneMatch(rival -> rival.covers(hope.getValue())))
                .sorted(Comparator.comparingDouble((Map.Entry<Variant, Prospect> hope) ->
                                hope.getValue().cost())
                        .thenComparing(hope -> -hope.getKey().oversubscription()))
                .map(Map.Entry::getKey)
                .toList();
    }

    private void advance(List<Variant> open) {
        Variant next = open.get(0);
        Knowledge.Reference rails = new Knowledge.Reference(next.family(), next.isDualHomed());
        if (known.reference(new Knowledge.Reference(next.family(), false)).isEmpty()) {
            runReference(new Knowledge.Reference(next.family(), false), Stage.ESTIMATED);
        } else if (known.trial(next, Stage.PRICED).isEmpty()) {
            priceFirstOf(open);
        } else if (known.reference(rails)
                .flatMap(reference -> known.trial(reference, Stage.FINISHED)
                        .or(() -> known.latest(reference).filter(trial -> trial.work() == 0)))
                .isEmpty()) {
            runReference(rails, Stage.FINISHED);
        } else if (known.isEstimated(next) || !trials.canEstimate()) {
            run(next, Stage.FINISHED, false);
        } else {
            estimateFirstOf(open);
        }
    }

    /** The first, and the next of its family that are ready and are wired in other ways. */
    private void estimateFirstOf(List<Variant> open) {
        Variant first = open.get(0);
        Set<Object> shapes = new HashSet<>();
        List<Variant> some = open.stream()
                .filter(variant -> known.trial(variant, Stage.PRICED).isPresent()
                        && !known.isEstimated(variant)
                        && variant.family().equals(first.family()))
                .filter(variant -> shapes.add(known.shapeOf(variant)))
                .limit(ESTIMATED_TOGETHER)
                .toList()
                .stream()
                .map(thin -> halfwayFrom(thin, open))
                .filter(middle -> !price(middle, sampleOf(middle).size()).isRefused())
                .toList();
        List<Project> sized = some.stream().map(this::sized).toList();
        List<Trial> estimates = sized.parallelStream()
                .map(design -> trials.run(design, Stage.ESTIMATED, false))
                .toList();
        IntStream.range(0, some.size())
                .forEach(index -> record(some.get(index), Stage.ESTIMATED, estimates.get(index)));
    }

    private Project sized(Variant priced) {
        return priced.sized(
                known.trial(priced, Stage.PRICED).orElseThrow().size().gpus(), brief.scenario());
    }

    /** Many jobs seldom bear the thinnest network, and one that proves too thin rules out all that are thinner. */
    private Variant halfwayFrom(Variant thin, List<Variant> open) {
        List<Variant> untimed = space.stream()
                .filter(other -> other.oversubscription() <= thin.oversubscription()
                        && other.chain().equals(thin.chain()))
                .sorted(Comparator.comparingDouble(Variant::oversubscription).reversed())
                .takeWhile(other -> !known.isEstimated(other))
                .filter(open::contains)
                .toList();
        return untimed.get(untimed.size() / 2);
    }

    /** One from each chain, since its price may rule the thicker ones out. */
    private void priceFirstOf(List<Variant> open) {
        Set<Variant> chains = new HashSet<>();
        List<Variant> some = open.stream()
                .takeWhile(variant -> known.trial(variant, Stage.PRICED).isEmpty())
                .filter(variant -> chains.add(variant.chain()))
                .limit(PRICED_TOGETHER)
                .toList();
        List<Trial> priced = some.parallelStream()
                .map(variant -> trials.price(variant, sampleOf(variant).size()))
                .toList();
        IntStream.range(0, some.size()).forEach(index -> record(some.get(index), Stage.PRICED, priced.get(index)));
    }

    /** A supernode has some seventy links for each GPU, and takes many times as long to train on as any other system. */
    private boolean boundsWithoutBuilding(Variant family) {
        Trial sample = sampleOf(family);
        if (family.system() != GpuSystem.SUPERNODE
                || Workload.of(brief.scenario()) == Workload.SERVING
                || sample.isRefused()) {
            return false;
        }
        Variant ideal = DesignSpace.idealFor(family);
        int gpus = Math.max(1, brief.limits().gpusLike(sample.bare(), ClusterTemplate.unitGpus(family.system())));
        Trial trial = log.find(ideal.key(), Stage.ESTIMATED)
                .orElseGet(() -> trials.run(ideal.sized(gpus, brief.scenario()), Stage.ESTIMATED, true));
        log.add(ideal.key(), Stage.ESTIMATED, trial);
        if (trial.work() > 0) {
            known.setCeiling(family, sample.bare(), trial);
        }
        return trial.work() > 0;
    }

    private void runReference(Knowledge.Reference role, Stage stage) {
        Trial sample = sampleOf(role.family());
        for (Variant rails : DesignSpace.referencesFor(role.family(), role.isDualHomed())) {
            known.setReference(role, rails);
            if (sample.isRefused()) {
                learn(rails, Stage.PRICED, sample);
            } else if (!price(rails, sample.size()).isRefused()) {
                run(rails, stage, true);
                return;
            }
        }
    }

    private Trial price(Variant variant, Footprint alike) {
        return known.trial(variant, Stage.PRICED)
                .orElseGet(() -> record(
                        variant,
                        Stage.PRICED,
                        log.find(variant.key(), Stage.PRICED).orElseGet(() -> trials.price(variant, alike))));
    }

    private void run(Variant variant, Stage asked, boolean isReference) {
        Stage stage = trials.canEstimate() ? asked : Stage.FINISHED;
        if (known.trial(variant, stage).isEmpty()) {
            record(
                    variant,
                    stage,
                    log.find(variant.key(), stage).orElseGet(() -> trials.run(sized(variant), stage, isReference)));
            if (stage == Stage.FINISHED) {
                watcher.accept(result(false));
            }
        }
    }

    private void runOwn(Project project) {
        Trial trial = log.find("", Stage.FINISHED).orElseGet(() -> trials.runOwn(project));
        log.add("", Stage.FINISHED, trial);
        own = Optional.of(trial);
        if (!trial.isRefused()) {
            finished.add(known.prospectOf(trial, brief.isOwnSold()));
        }
        watcher.accept(result(false));
    }

    private Trial record(Variant variant, Stage stage, Trial trial) {
        log.add(variant.key(), stage, trial);
        learn(variant, stage, trial);
        return trial;
    }

    private void learn(Variant variant, Stage stage, Trial trial) {
        known.add(variant, stage, trial);
        if (stage == Stage.FINISHED && !trial.isRefused() && space.contains(variant)) {
            finished.add(known.prospectOf(trial, variant.system().isSold()));
        }
    }

    private Trial sampleOf(Variant variant) {
        return requireNonNull(brief.families().get(variant.family()));
    }

    private SearchResult result(boolean isWhole) {
        return new SearchResult(brief, known, own, isWhole);
    }
}
