package weft.project;

import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import weft.design.Property;
import weft.design.PropertyChange;
import weft.engine.cost.Purchase;
import weft.engine.optics.LightPath;
import weft.engine.optics.LightPaths;
import weft.engine.optics.LossBudget;
import weft.engine.optics.PartValues;
import weft.engine.optics.PathCheck;
import weft.engine.optics.Substitutes;
import weft.engine.recovery.LinkRecovery;
import weft.engine.recovery.PathSurvey;
import weft.fabric.Element;
import weft.fabric.ElementKind;
import weft.fabric.Fabric;
import weft.fabric.FailureState;
import weft.fabric.Finding;
import weft.fabric.parts.Part;
import weft.fabric.parts.PartKind;
import weft.fabric.parts.Parts;
import weft.studies.SharedSettings;
import weft.studies.summary.LoadRules;

/**
 * What a design would be like with another part on some of its links.
 *
 * @param part empty for none at all
 * @param margin of the worst of those links; not a number if they are copper
 * @param recovery of the fabric's worst switched path; not a number if nothing switches light
 * @param dollars more than now, as are {@code watts}
 * @param note what else would change, or what would be wrong; empty if nothing
 */
public record PartOffer(
        Optional<Part> part, double margin, double recovery, double dollars, double watts, String note, boolean works) {
    /** The parts of {@code kind} that fit every one of {@code paths}, after none where there need not be one. */
    public static List<Optional<Part>> candidates(Parts parts, PartKind kind, Collection<LightPath> paths) {
        Stream<Optional<Part>> none =
                kind == PartKind.CONNECTOR || kind == PartKind.AMPLIFIER ? Stream.of(Optional.empty()) : Stream.empty();
        return Stream.concat(
                        none,
                        parts.all().stream()
                                .filter(part -> part.kind() == kind
                                        && paths.stream().allMatch(path -> Substitutes.fits(part, path)))
                                .map(Optional::of))
                .toList();
    }

    /** What takes a part of {@code kind} for {@code links}: themselves, or the circuit switches that they end at. */
    public static List<String> targets(Fabric fabric, PartKind kind, List<String> links) {
        return kind != PartKind.CIRCUIT_SWITCH
                ? links
                : numbersOf(fabric, links)
                        .flatMap(link -> IntStream.of(fabric.endA(link), fabric.endB(link)))
                        .distinct()
                        .mapToObj(fabric::element)
                        .filter(end -> end.kind() == ElementKind.CIRCUIT_SWITCH)
                        .map(Element::id)
                        .toList();
    }

    /** It makes the very edit that choosing the part would. {@code fabric} and {@code now} are those of {@code project}. */
    public static PartOffer of(
            Project project, Fabric fabric, Purchase now, PartKind kind, Optional<Part> part, List<String> links) {
        PropertyChange.Outcome outcome =
                project.changing(fabric).set(targets(fabric, kind, links), Property.taking(kind), Property.idOf(part));
        Project tried = project.editDesign(design -> outcome.design());
        Evaluator evaluator = new Evaluator();
        Fabric refitted = evaluator.expand(tried).fabric();
        double temperature = tried.settings().get(SharedSettings.TEMPERATURE);
        Set<LightPath> paths =
                LightPaths.of(refitted, numbersOf(refitted, links)).keySet();
        Optional<Finding> error = Stream.concat(
                        paths.stream().flatMap(path -> PathCheck.of(path, temperature).stream()),
                        kind == PartKind.CIRCUIT_SWITCH
                                ? LoadRules.check(refitted, tried.untunedSettings()).stream()
                                        .filter(finding -> finding.code().equals(LoadRules.PORTS_EXCEEDED))
                                : Stream.empty())
                .filter(Finding::isError)
                .findFirst();
        double margin = paths.stream()
                .filter(LightPath::isOptical)
                .mapToDouble(path ->
                        LossBudget.of(path, temperature, new PartValues()).total())
                .min()
                .orElse(Double.NaN);
        double recovery = PathSurvey.findsPaths(refitted)
                ? LinkRecovery.of(new PathSurvey(FailureState.none(refitted)), tried.settings())
                        .worst()
                        .timing()
                        .total()
                : Double.NaN;
        Purchase then = evaluator.purchase(tried);
        String note =
                error.map(Finding::message).orElse(outcome.refitted().isEmpty() ? "" : "Brings " + outcome.refitted());
        return new PartOffer(
                part,
                margin,
                recovery,
                then.dollars() - now.dollars(),
                then.watts() - now.watts(),
                note,
                error.isEmpty());
    }

    public String name() {
        return part.map(Part::name).orElse("None");
    }

    private static IntStream numbersOf(Fabric fabric, List<String> links) {
        return links.stream().flatMapToInt(id -> fabric.findLink(id).stream());
    }
}
