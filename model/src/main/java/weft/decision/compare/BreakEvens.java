package weft.decision.compare;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.DoubleFunction;
import java.util.function.ToDoubleFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import weft.core.parameter.Basis;
import weft.core.parameter.Domain;
import weft.core.parameter.Parameter;
import weft.core.parameter.Settings;
import weft.core.text.Words;
import weft.core.units.Multiple;
import weft.core.units.Unit;
import weft.design.Expansion;
import weft.engine.cost.Bill;
import weft.engine.cost.BillOfMaterials;
import weft.engine.cost.Inventory;
import weft.engine.cost.Purchase;
import weft.fabric.parts.Attribute;
import weft.fabric.parts.Part;
import weft.fabric.parts.Parts;
import weft.project.Evaluator;
import weft.project.Project;
import weft.project.Requirement;
import weft.project.RequirementCheck;
import weft.project.Workload;
import weft.studies.Figure;
import weft.studies.Monitor;
import weft.studies.training.Training;
import weft.studies.training.TrainingStudy;
import weft.studies.value.BillSettings;
import weft.studies.value.Delivery;

/**
 * Finds the assumptions that would reverse a ranking soonest. Prices and tariffs move neither goodput nor speed, so those
 * are worked out from the costs alone. A GPU's efficiency times the same splits again, and a rate of faults takes real runs.
 */
final class BreakEvens {
    /** An assumption is tried up to this many times higher and lower. */
    static final int WIDEST = 10;

    private static final int MOST = 3;
    private static final int STEPS = 400;
    private static final double NUDGE = 1e-6;
    /** With slower GPUs another split may be best, and slow links cost less. Together they win back no more than this. */
    private static final double RETUNED = 1.01;

    private static final int DIGITS = 3;
    private static final List<Double> FAULT_FACTORS = List.of(1.25, 1.5, 2.0, 3.0, 5.0, 10.0);
    private static final int MOST_FAULT_RUNS = 3;
    private static final Comparator<BreakEven> NEAREST =
            Comparator.comparingDouble(BreakEven::factor).thenComparing(BreakEven::assumption);
    private static final Domain.Amount PRICES = (Domain.Amount) Attribute.PRICE.domain();

    private final Monitor monitor;
    private final Ranking ranking;
    private final StudiedDesign winner;
    private final List<StudiedDesign> rivals;

    BreakEvens(Ranking ranking, StudiedDesign winner, Monitor monitor) {
        this.monitor = monitor;
        this.ranking = ranking;
        this.winner = winner;
        this.rivals = ranking.qualified().stream().skip(1).toList();
    }

    List<BreakEven> nearest() {
        List<BreakEven> found = new ArrayList<>();
        efficiency().ifPresent(found::add);
        winner.verdicts().forEach(check -> headroom(check).ifPresent(found::add));
        BillSettings.TERMS.forEach(term -> setting(term).ifPresent(found::add));
        ranking.qualified().forEach(design -> gpuPrice(design).ifPresent(found::add));
        pricedItems().forEach(item -> price(item).ifPresent(found::add));
        List<BreakEven> nearest = new ArrayList<>(found.stream()
                .filter(even -> even.factor() <= WIDEST)
                .sorted(NEAREST)
                .filter(this::buysTheSameParts)
                .limit(MOST)
                .toList());
        double toBeat = nearest.size() < MOST ? WIDEST : nearest.get(MOST - 1).factor();
        FaultResponse.RATES.forEach(rate -> faultRate(rate, toBeat).ifPresent(nearest::add));
        return Stream.concat(requirement().stream(), nearest.stream().sorted(NEAREST))
                .limit(MOST)
                .toList();
    }

    /** A factor is run for every design only if the responses to faults say that it reverses the ranking. */
    Optional<BreakEven> faultRate(Parameter<Double> rate, double mostFactor) {
        double assumed = winner.project().settings().get(rate);
        double gap = rivals.stream()
                .mapToDouble(rival -> ranking.costOf(rival) / ranking.costOf(winner) - 1)
                .min()
                .orElse(Double.POSITIVE_INFINITY);
        double most = Math.max(
                ranking.lostToFaults(winner) * (mostFactor - 1),
                rivals.stream().mapToDouble(ranking::lostToFaults).max().orElse(0));
        if (assumed == 0 || most < gap) {
            return Optional.empty();
        }
        Workload workload = ranking.yardstick().workload();
        Map<StudiedDesign, FaultResponse> responses = ranking.qualified().parallelStream()
                .collect(toMap(design -> design, design -> FaultResponse.of(design, workload, rate, monitor)));
        return FAULT_FACTORS.stream()
                .filter(factor -> factor <= mostFactor)
                .flatMap(factor -> Stream.of(assumed * factor, assumed / factor))
                .map(value -> rounded(value, Unit.FACTOR, RoundingMode.HALF_UP))
                .filter(value -> value <= ((Domain.Amount) rate.domain()).max()
                        && overtaking(design ->
                                        requireNonNull(responses.get(design)).at(value))
                                .isPresent())
                .limit(MOST_FAULT_RUNS)
                .flatMap(value -> {
                    Settings change = Settings.NONE.withValue(rate, value);
                    Map<StudiedDesign, Double> ratios = ranking.qualified().parallelStream()
                            .collect(toMap(
                                    design -> design,
                                    design -> FaultResponse.costRatio(design, workload, change, monitor)));
                    return overtaking(design -> requireNonNull(ratios.get(design)))
                            .map(rival -> new BreakEven(
                                    rate.label(),
                                    Unit.FACTOR,
                                    assumed,
                                    value,
                                    rival.name(),
                                    project -> project.withSettings(change, List.of(rate))))
                            .stream();
                })
                .findFirst();
    }

    /** The one limit that keeps a cheaper design out. */
    private Optional<BreakEven> requirement() {
        return ranking.costed()
                .filter(design -> ranking.workOf(design).beats(ranking.workOf(winner)))
                .filter(design -> design.flaw().isEmpty() && design.missed().size() == 1)
                .flatMap(design -> eased(design, design.missed().get(0)).stream())
                .findFirst();
    }

    private static Optional<BreakEven> eased(StudiedDesign design, RequirementCheck check) {
        return check.figure().map(figure -> {
            Requirement missed = check.requirement();
            boolean isLeast = check.isTooLow();
            double bound = rounded(figure.value(), figure.unit(), isLeast ? RoundingMode.FLOOR : RoundingMode.CEILING);
            Requirement eased = Requirement.of(missed.study(), missed.figure(), isLeast, bound);
            return limit(figure, missed, check.brokenBound(), eased, bound, design.name());
        });
    }

    /** The limit at which the winner would miss a requirement that it meets. A dearer part may use up that room first. */
    private Optional<BreakEven> headroom(RequirementCheck check) {
        Requirement met = check.requirement();
        Figure figure = check.figure().orElseThrow();
        boolean isLeast = met.atMost().isEmpty();
        double assumed = (isLeast ? met.atLeast() : met.atMost()).orElseThrow();
        if (figure.value() <= 0 || assumed <= 0) {
            return Optional.empty();
        }
        double nudged = figure.value() * (isLeast ? 1 + NUDGE : 1 - NUDGE);
        double bound = rounded(nudged, figure.unit(), isLeast ? RoundingMode.CEILING : RoundingMode.FLOOR);
        Requirement tighter = Requirement.of(met.study(), met.figure(), isLeast, bound);
        String choice = rivals.stream()
                .filter(rival -> rival.verdicts().stream()
                        .filter(own -> own.requirement().equals(met))
                        .flatMap(own -> own.figure().stream())
                        .allMatch(own -> tighter.allows(own.value())))
                .findFirst()
                .map(StudiedDesign::name)
                .orElse("None");
        return Optional.of(limit(figure, met, assumed, tighter, bound, choice));
    }

    private static BreakEven limit(
            Figure figure, Requirement given, double assumed, Requirement moved, double bound, String choice) {
        UnaryOperator<Project> change = project -> project.withRequirements(project.requirements().stream()
                .map(other -> other.equals(given) ? moved : other)
                .toList());
        String assumption = "The limit on " + Words.inSentence(figure.label());
        return new BreakEven(assumption, figure.unit(), assumed, bound, choice, change);
    }

    private Optional<BreakEven> setting(Parameter<Double> parameter) {
        Domain.Amount range = (Domain.Amount) parameter.domain();
        DoubleFunction<Settings> at = value -> Settings.NONE.withValue(parameter, value);
        return search(
                parameter.label(),
                range,
                winner.project().settings().get(parameter),
                (design, value) -> new Bill(
                        costsOf(design).purchase(),
                        BillSettings.termsOf(design.project().settings().with(at.apply(value)))),
                value -> project -> project.withSettings(at.apply(value), List.of(parameter)));
    }

    /** The price that the user gave one design's GPUs, in place of their parts'. */
    private Optional<BreakEven> gpuPrice(StudiedDesign priced) {
        Optional<Double> given = priced.project().settings().get(BillSettings.GPU_PRICE);
        return given.flatMap(assumed -> search(
                "Price per GPU in " + priced.name(),
                PRICES,
                assumed,
                (design, value) -> design.equals(priced)
                        ? costsOf(design).repriced(item -> item.name().equals(Purchase.WHOLE_GPU), value)
                        : costsOf(design),
                value -> only(priced, Settings.NONE.withValue(BillSettings.GPU_PRICE, Optional.of(value)))));
    }

    /** Projects may have different quotes for one part, and each is then an assumption of its own. */
    private Stream<Purchase.Item> pricedItems() {
        Set<List<Object>> quotes = new HashSet<>();
        return ranking.qualified().stream()
                .flatMap(design -> costsOf(design).purchase().items().stream())
                .filter(item -> item.priced()
                        .filter(part -> quotes.add(List.of(part.id(), item.dollarsEach())))
                        .isPresent());
    }

    private Optional<BreakEven> price(Purchase.Item item) {
        Part part = item.priced().orElseThrow();
        List<String> atThisQuote = new ArrayList<>();
        List<String> atOtherQuotes = new ArrayList<>();
        for (StudiedDesign design : ranking.qualified()) {
            List<Purchase.Item> items = costsOf(design).purchase().items();
            if (items.stream().anyMatch(own -> isOf(part, own))) {
                boolean hasThisQuote = items.stream()
                        .anyMatch(own -> own.name().equals(item.name()) && own.dollarsEach() == item.dollarsEach());
                (hasThisQuote ? atThisQuote : atOtherQuotes).add(design.name());
            }
        }
        boolean isEstimate = part.value(Attribute.PRICE)
                .map(price -> price.basis().kind() == Basis.Kind.ESTIMATE)
                .orElse(true);
        String where = atOtherQuotes.isEmpty() ? "" : " in " + Words.listed(atThisQuote);
        return search(
                "Price of " + part.name() + where + (isEstimate ? " (an estimate)" : ""),
                PRICES,
                item.dollarsEach(),
                (design, value) -> atOtherQuotes.contains(design.name())
                        ? costsOf(design)
                        : costsOf(design).repriced(own -> isOf(part, own), value),
                value -> project -> atOtherQuotes.contains(project.name()) ? project : repriced(project, part, value));
    }

    private static Project repriced(Project project, Part part, double dollars) {
        Part.Value price = Attribute.PRICE.value(Unit.DOLLARS.exact(dollars), Basis.choice("a break-even"));
        Part own = project.availableParts().find(part.id()).orElse(part);
        return project.withParts(Parts.NONE.with(own.with(Attribute.PRICE, Optional.of(price))));
    }

    /** Tries round values above and below the assumed one, nearest first, until a rival wins. */
    private Optional<BreakEven> search(
            String assumption,
            Domain.Amount range,
            double assumed,
            BiFunction<StudiedDesign, Double, Bill> costs,
            DoubleFunction<UnaryOperator<Project>> change) {
        Set<Double> tried = new HashSet<>();
        for (double step = 1; step <= STEPS; step++) {
            for (double exponent : List.of(step / STEPS, -step / STEPS)) {
                double value = rounded(assumed * Math.pow(WIDEST, exponent), range.unit(), RoundingMode.HALF_UP);
                if (value > 0 && value >= range.min() && value <= range.max() && tried.add(value)) {
                    Optional<StudiedDesign> rival =
                            overtaking(design -> costs.apply(design, value).perGpuHour()
                                    / costsOf(design).perGpuHour());
                    if (rival.isPresent()) {
                        String name = rival.get().name();
                        return Optional.of(
                                new BreakEven(assumption, range.unit(), assumed, value, name, change.apply(value)));
                    }
                }
            }
        }
        return Optional.empty();
    }

    /** The design that would win if each one's cost of work were so many times what it is. */
    private Optional<StudiedDesign> overtaking(ToDoubleFunction<StudiedDesign> factor) {
        Figure held = ranking.workOf(winner).times(factor.applyAsDouble(winner));
        return rivals.stream()
                .min(Comparator.comparingDouble(rival -> ranking.costOf(rival) * factor.applyAsDouble(rival)))
                .filter(rival ->
                        ranking.workOf(rival).times(factor.applyAsDouble(rival)).beats(held));
    }

    /** Lowers the efficiency of the winner's GPU, if the runner-up trains on a different GPU. */
    private Optional<BreakEven> efficiency() {
        Optional<Training> own =
                winner.training().filter(any -> ranking.yardstick().workload() != Workload.SERVING);
        Optional<Part> other = rivals.stream().findFirst().map(StudiedDesign::gpu);
        if (own.isEmpty()
                || other.filter(gpu -> !gpu.id().equals(winner.gpu().id())).isEmpty()) {
            return Optional.empty();
        }
        double assumed = own.get().matrixEfficiency();
        for (int percent = (int) (100 * assumed); percent > 0; percent--) {
            double value = percent / 100.0;
            double slowdown = 1 / deliveryOf(winner).speed().atEfficiency(value) / RETUNED;
            Optional<StudiedDesign> rival = overtaking(design -> design.equals(winner) ? slowdown : 1);
            if (rival.isPresent()) {
                String assumption = "Share of its peak that " + winner.gpu().name() + " sustains";
                return Optional.of(new BreakEven(
                        assumption, Unit.RATIO, assumed, value, rival.get().name(), atEfficiency(value)));
            }
        }
        return Optional.empty();
    }

    private UnaryOperator<Project> atEfficiency(double value) {
        return only(winner, Settings.NONE.withValue(TrainingStudy.MATRIX_EFFICIENCY, Optional.of(value)));
    }

    /** Cables and optics are chosen by price, so a dearer one may be replaced before it reverses anything. */
    private boolean buysTheSameParts(BreakEven even) {
        return ranking.qualified().stream().allMatch(design -> {
            Project changed = even.change().apply(design.project());
            Set<String> used = Inventory.parts(design.expansion().fabric()).stream()
                    .map(Part::id)
                    .collect(toSet());
            return changed.availableParts()
                            .only(used)
                            .equals(design.project().availableParts().only(used))
                    || quantitiesOf(new Evaluator().expand(changed)).equals(quantitiesOf(design.expansion()));
        });
    }

    private static Map<String, Long> quantitiesOf(Expansion expansion) {
        return BillOfMaterials.of(expansion.fabric()).lines().stream()
                .collect(toMap(line -> line.part().id(), BillOfMaterials.Line::quantity, Long::sum));
    }

    private static UnaryOperator<Project> only(StudiedDesign design, Settings change) {
        return project -> project.editEach(alternative ->
                alternative.name().equals(design.name()) ? alternative.withSettings(change) : alternative);
    }

    private Bill costsOf(StudiedDesign design) {
        return deliveryOf(design).bill();
    }

    private Delivery deliveryOf(StudiedDesign design) {
        return design.delivery(ranking.yardstick().workload()).orElseThrow();
    }

    private static boolean isOf(Part part, Purchase.Item item) {
        return item.priced().filter(its -> its.id().equals(part.id())).isPresent();
    }

    /** Rounds to the digits that are printed, so that the value which is stated is the one that was tried. */
    private static double rounded(double value, Unit unit, RoundingMode mode) {
        Multiple multiple = unit.multipleFor(value);
        BigDecimal read = BigDecimal.valueOf(multiple.fromBase(value)).round(new MathContext(DIGITS, mode));
        return multiple.toBase(unit == Unit.DOLLARS ? read.setScale(2, mode) : read);
    }
}
