package weft.decision.search;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import weft.design.templates.ClusterTemplate;
import weft.engine.cost.Bill;
import weft.fabric.parts.Parts;
import weft.project.Project;
import weft.project.Workload;
import weft.studies.value.BillSettings;

/**
 * The trials that a search has made, and the best that they leave possible for each cluster. Three things are taken as true:
 * no wiring delivers more than non-blocking rails, thinning a network never makes it deliver more, and thinning it never makes it
 * cost more. Not thread-safe.
 */
final class Knowledge {
    /** The most that a second port on each NIC is taken to gain, until that has been run. */
    private static final double GAIN_OF_TWO_PORTS = 1.03;

    /** The most that nodes of one GPU are taken to gain on servers of eight, which lose more to each fault. */
    private static final double GAIN_OF_SMALL_NODES = 1.1;

    private final Limits limits;
    private final Bill.Terms terms;
    private final Parts parts;
    private final boolean isOneJob;
    private final Map<Variant, Map<Stage, Trial>> trials = new LinkedHashMap<>();
    private final Map<Variant, Kin> kin = new HashMap<>();
    private final Map<Object, List<Variant>> tried = new HashMap<>();
    private final Map<Reference, Variant> references = new HashMap<>();

    private final Map<Variant, Prospect> ceilings = new HashMap<>();

    /** The keys under which a variant's relatives are found. They are kept, since each is asked for very often. */
    private record Kin(Reference own, Reference other, Variant chain, List<Object> shape) {}

    record Reference(Variant family, boolean isDualHomed) {}

    Knowledge(Project scenario, Limits limits) {
        this.limits = limits;
        this.terms = BillSettings.termsOf(scenario.settings());
        this.parts = scenario.availableParts();
        this.isOneJob = Workload.of(scenario) == Workload.ONE_JOB;
    }

    void add(Variant variant, Stage stage, Trial trial) {
        if (!trials.containsKey(variant)) {
            Stream.of(kinOf(variant).chain(), kinOf(variant).shape())
                    .forEach(key ->
                            tried.computeIfAbsent(key, any -> new ArrayList<>()).add(variant));
        }
        trials.computeIfAbsent(variant, any -> new EnumMap<>(Stage.class)).put(stage, trial);
    }

    void setReference(Reference role, Variant variant) {
        references.put(role, variant);
    }

    /** Until a family has a reference, it is bounded by what its GPUs deliver on an {@code ideal} network, with no scale-out to pay for. */
    void setCeiling(Variant family, Footprint bare, Trial ideal) {
        ceilings.put(
                family,
                Prospect.of(
                        bare.scaledTo(ideal.size().gpus()),
                        GAIN_OF_SMALL_NODES * ideal.mostWork() * ideal.size().gpus() / ideal.gpusInUse(),
                        family.system().isSold(),
                        terms));
    }

    Optional<Variant> reference(Reference role) {
        return Optional.ofNullable(references.get(role));
    }

    /** In the order in which they were first tried. */
    Set<Variant> variants() {
        return trials.keySet();
    }

    Optional<Trial> trial(Variant variant, Stage stage) {
        return Optional.ofNullable(trials.getOrDefault(variant, Map.of()).get(stage));
    }

    /** That of its last stage. */
    Optional<Trial> latest(Variant variant) {
        return trials.getOrDefault(variant, Map.of()).values().stream().reduce((earlier, later) -> later);
    }

    /** Whether there is no more to learn of it. */
    boolean isSettled(Variant variant) {
        return trial(variant, Stage.FINISHED).isPresent()
                || latest(variant).filter(Trial::isRefused).isPresent()
                || whyNot(variant.family()).isPresent();
    }

    /** Why even non-blocking rails deliver nothing with these nodes. */
    Optional<String> whyNot(Variant family) {
        return reference(new Reference(family, false))
                .flatMap(this::latest)
                .filter(trial -> trial.isRefused() && trial.work() == 0)
                .map(Trial::objection);
    }

    /** Whether a cluster that is wired in the same way has been timed. */
    boolean isEstimated(Variant variant) {
        return relatives(kinOf(variant).shape())
                .anyMatch(other -> other.oversubscription() == variant.oversubscription()
                        && timed(other).isPresent());
    }

    Object shapeOf(Variant variant) {
        return kinOf(variant).shape();
    }

    Prospect prospectOf(Trial trial, boolean isSold) {
        return Prospect.of(trial.size(), trial.work(), isSold, terms);
    }

    /** The least that its work could cost, and the most that it could deliver. */
    Prospect bestCase(Variant variant) {
        Kin keys = kinOf(variant);
        Optional<Trial> own = reference(keys.own()).flatMap(this::timed);
        Optional<Trial> other = reference(keys.other()).flatMap(this::timed);
        if (own.isEmpty() && other.isEmpty()) {
            return ceilings.getOrDefault(keys.own().family(), Prospect.UNKNOWN);
        }

        Footprint size = trial(variant, Stage.PRICED)
                .map(Trial::size)
                .orElseGet(() -> leastFootprint(variant, own.or(() -> other).orElseThrow()));
        double ofRails = own.map(rails -> mostWork(rails, size.gpus()))
                .orElseGet(() -> GAIN_OF_TWO_PORTS * mostWork(other.orElseThrow(), size.gpus()));
        double ofThicker = relatives(keys.shape())
                .filter(relative -> relative.oversubscription() <= variant.oversubscription())
                .flatMap(relative -> timed(relative).stream())
                .mapToDouble(trial -> mostWork(trial, size.gpus()))
                .min()
                .orElse(ofRails);
        return Prospect.of(size, Math.min(ofRails, ofThicker), variant.system().isSold(), terms);
    }

    /** Where it has not been priced: that of a thinner one, or of no network at all. */
    private Footprint leastFootprint(Variant variant, Trial rails) {
        Footprint least = relatives(kinOf(variant).chain())
                .filter(other -> other.oversubscription() > variant.oversubscription())
                .flatMap(other -> trial(other, Stage.PRICED).stream())
                .filter(trial -> !trial.isRefused())
                .map(Trial::size)
                .max(Comparator.comparingDouble(size -> size.dollars() / size.gpus()))
                .orElse(rails.bare());
        return least.scaledTo(Math.max(1, limits.gpusLike(least, ClusterTemplate.unitGpus(variant.system()))));
    }

    /** One job's split uses so many GPUs and no more, so a smaller cluster may do as much, and a larger one may use all of its own. */
    private double mostWork(Trial trial, int gpus) {
        double share = !isOneJob
                ? (double) gpus / trial.size().gpus()
                : gpus > trial.size().gpus() ? gpus / trial.gpusInUse() : Math.min(1, gpus / trial.gpusInUse());
        return share * trial.mostWork();
    }

    private Optional<Trial> timed(Variant variant) {
        return latest(variant).filter(trial -> trial.work() > 0);
    }

    private Stream<Variant> relatives(Object key) {
        return tried.getOrDefault(key, List.of()).stream();
    }

    private Kin kinOf(Variant variant) {
        return kin.computeIfAbsent(
                variant,
                any -> new Kin(
                        new Reference(variant.family(), variant.isDualHomed()),
                        new Reference(variant.family(), !variant.isDualHomed()),
                        variant.chain(),
                        variant.shape(parts)));
    }
}
