package weft.decision.odds;

import static java.util.Objects.requireNonNull;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import weft.core.parameter.Basis;
import weft.core.parameter.Domain;
import weft.core.parameter.Parameter;
import weft.core.text.BadInputException;
import weft.core.text.Words;
import weft.core.units.Unit;
import weft.fabric.Network;
import weft.fabric.parts.Attribute;
import weft.fabric.parts.Part;
import weft.fabric.parts.PartKind;
import weft.fabric.parts.Parts;
import weft.project.PartKeys;
import weft.project.Project;
import weft.project.Range;
import weft.project.ReviewPlan;
import weft.studies.replay.FaultSettings;
import weft.studies.training.Training;
import weft.studies.training.TrainingStudy;
import weft.studies.value.BillSettings;

/**
 * The estimates of one project, each with the range that its author gave, or else with the usual one. A value that the author has
 * set, or has been quoted, has no usual range.
 *
 * @param ranges by key. One that was given for another value than the present one no longer holds.
 */
public record Estimates(Project project, Map<String, Range> ranges) {
    private static final Domain.Amount FACTOR = Domain.Amount.of(Unit.FACTOR, "0.01", "100");

    /** Each as its low and its high. They are those of the sources that the defaults name, where those give any. */
    private static final Map<Parameter<Double>, String> OF_SETTINGS = Map.of(
            BillSettings.LIFETIME, "3y..6y",
            BillSettings.COST_OF_CAPITAL, "5%..13%",
            BillSettings.FACILITY, "120..190",
            BillSettings.TARIFF, "0.06..0.15",
            BillSettings.PUE, "1.1..1.4",
            BillSettings.POWER_DRAWN, "70%..90%",
            BillSettings.SUPPORT, "1%..4%",
            BillSettings.ALLOWANCE_PRICE, "1000..2500",
            FaultSettings.FAULT_RATE, "0.5..2",
            FaultSettings.PART_FAULT_RATE, "0.33..3");

    /** GPUs that agree in these are one chip with different ports, so one's price and speed are the other's. */
    private static final List<Attribute> OF_A_CHIP =
            List.of(Attribute.PEAK_FLOPS, Attribute.MEMORY, Attribute.MEMORY_RATE);

    public static Estimates of(Project project) {
        return new Estimates(project, project.review().ranges());
    }

    /** Those of all its alternatives. */
    public List<Estimate> all() {
        List<Part> gpus = project.parts().all().stream()
                .filter(part -> part.kind() == PartKind.GPU)
                .toList();
        return Stream.of(
                        project.parts().all().stream()
                                .flatMap(part -> Stream.of(Attribute.PRICE, Attribute.SUSTAINED_SHARE)
                                        .flatMap(attribute -> of(part, attribute).stream())),
                        gpus.stream().map(this::servingSpeed),
                        OF_SETTINGS.keySet().stream()
                                .sorted(Comparator.comparing(Parameter::key))
                                .map(this::of),
                        Stream.of(collectives(Network.SCALE_UP), collectives(Network.SCALE_OUT)))
                .flatMap(some -> some)
                .toList();
    }

    /** With the range that a user's text gives the estimate of some key. */
    public ReviewPlan withRange(ReviewPlan plan, String key, String text) {
        Estimate estimate = Words.pick(all(), Estimate::key, key);
        return plan.withRange(estimate.key(), BadInputException.at(estimate.key(), () -> estimate.parse(text)));
    }

    /** Nothing, for a value that the part lacks or that the odds do not vary. */
    public Optional<Estimate> of(Part part, Attribute attribute) {
        return part.value(attribute).flatMap(value -> switch (attribute) {
            case PRICE -> Optional.of(price(part, value));
            case SUSTAINED_SHARE -> Optional.of(sustainedShare(part, value.amount()));
            default -> Optional.empty();
        });
    }

    /** A term of the bill, the allowance for storage, or a rate of faults. */
    public Estimate of(Parameter<Double> parameter) {
        Domain.Amount domain = (Domain.Amount) parameter.domain();
        double value = project.settings().get(parameter);
        // A trace of the site's own faults is as good as a quote.
        boolean isKnown = project.settings().has(parameter)
                || (parameter.equals(FaultSettings.FAULT_RATE)
                        && project.trace().isPresent());
        Range usual =
                isKnown ? Range.exactly(value) : Range.parse(requireNonNull(OF_SETTINGS.get(parameter)), value, domain);
        return estimate(
                parameter.name(),
                parameter.name(),
                parameter.label(),
                "pin down the " + Words.inSentence(parameter.label()),
                domain,
                usual);
    }

    /** Steps are about 10% out at the median on measured GPUs. A GPU that has never been measured is more likely to disappoint. */
    public Estimate sustainedShare(Part gpu, double share) {
        Part chip = chipOf(gpu);
        boolean isSet = project.settings().get(TrainingStudy.MATRIX_EFFICIENCY).isPresent();
        Range usual = isSet
                ? Range.exactly(share)
                : Training.MEASURED_GPUS.contains(chip.id())
                        ? Range.around(share, 0.85, 1.15)
                        : Range.around(share, 0.7, 1.2);
        return estimate(
                PartKeys.of(gpu, Attribute.SUSTAINED_SHARE),
                "speed of " + chip.id(),
                "Share of its peak that " + gpu.name() + " sustains",
                "measure how fast " + chip.name() + " trains",
                (Domain.Amount) Attribute.SUSTAINED_SHARE.domain(),
                usual);
    }

    /** A token is about 11% out at the median. */
    public Estimate servingSpeed(Part gpu) {
        Part chip = chipOf(gpu);
        return estimate(
                "serving-speed:" + gpu.id(),
                "speed of " + chip.id(),
                "Speed of serving on " + gpu.name(),
                "measure how fast " + chip.name() + " serves",
                FACTOR,
                Range.around(1, 0.8, 1.25));
    }

    /** Within a domain they are about 5% out. Across many, real runs are mostly slower than predicted, by 35% at the median. */
    public Estimate collectives(Network network) {
        String name = Words.keyOf(network);
        return estimate(
                name + "-time",
                name + "-time",
                "Time of " + name + " collectives",
                "measure the " + name + " collectives",
                FACTOR,
                network == Network.SCALE_UP ? Range.around(1, 0.9, 1.15) : Range.around(1, 0.95, 1.6));
    }

    /** It is 1 where a fault takes one node, and 2 where it takes a whole server. It has no range once the scope has been set. */
    public Estimate scope() {
        Parameter<?> scope = FaultSettings.SCOPE;
        return new Estimate(
                scope.name(),
                scope.name(),
                "Whether a fault takes a whole server",
                "find out whether a fault takes one node or a whole server",
                FACTOR,
                project.settings().has(scope) ? Range.exactly(1) : new Range(1, 1, 2),
                true);
    }

    /** Few circuit switches, clocks, amplifiers and special SerDes are sold, so their prices are the least sure. */
    private Estimate price(Part part, Part.Value price) {
        double factor = switch (part.kind()) {
            case GPU, SERVER -> 4.0 / 3;
            case CIRCUIT_SWITCH, CLOCK, AMPLIFIER, SERDES -> 2;
            default -> 1.5;
        };
        Part sold = part.kind() == PartKind.GPU ? chipOf(part) : part;
        return estimate(
                PartKeys.of(part, Attribute.PRICE),
                "price of " + sold.id(),
                "Price of " + part.name(),
                "get a quote for " + sold.name(),
                (Domain.Amount) Attribute.PRICE.domain(),
                price.basis().kind() == Basis.Kind.QUOTE
                        ? Range.exactly(price.amount())
                        : Range.around(price.amount(), 1 / factor, factor));
    }

    private Estimate estimate(String key, String draw, String label, String advice, Domain.Amount domain, Range usual) {
        Range range = Optional.ofNullable(ranges.get(key))
                .filter(given -> given.value() == usual.value())
                .orElse(usual);
        return new Estimate(key, draw, label, advice, domain, range, false);
    }

    private static Part chipOf(Part gpu) {
        return Parts.catalogue().all().stream()
                .filter(other -> other.kind() == PartKind.GPU
                        && OF_A_CHIP.stream()
                                .allMatch(attribute -> other.amount(attribute).equals(gpu.amount(attribute))))
                .findFirst()
                .orElse(gpu);
    }
}
