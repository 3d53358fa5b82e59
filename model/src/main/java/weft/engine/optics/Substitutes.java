package weft.engine.optics;

import java.util.Collections;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import weft.fabric.Finding;
import weft.fabric.PortGroup;
import weft.fabric.parts.Part;
import weft.fabric.parts.PartKind;

/** Which parts could take the place of their like on a light path. */
public final class Substitutes {

    private Substitutes() {}

    /** Whether the path would have no new fault with {@code part} in it, at its own breakout or at none. */
    public static boolean fits(Part part, LightPath path) {
        boolean hasPlace = switch (part.kind()) {
            case MODULE ->
                path.isOptical() && (part.paths() > 1) == path.a().ports().switchesLight();
            case FIBRE, COPPER -> path.legs().get(0).cable().kind() == part.kind();
            case CONNECTOR, AMPLIFIER -> path.isOptical();
            case CIRCUIT_SWITCH -> !path.switches().isEmpty();
            case SERDES, FEC -> true;
            case GPU, SERVER, NIC, PACKET_SWITCH, CLOCK -> false;
        };
        Set<String> present = faultsOf(path);
        LightPath refitted = with(part, path);
        return hasPlace
                && (present.containsAll(faultsOf(refitted))
                        || (part.kind() == PartKind.MODULE
                                && present.containsAll(
                                        faultsOf(refitted.builtWith(ports -> ports.brokenOut(1), leg -> leg)))));
    }

    private static LightPath with(Part part, LightPath path) {
        return switch (part.kind()) {
            case MODULE ->
                path.builtWith(
                        ports -> new PortGroup(ports.name(), Optional.of(part), ports.serdes(), ports.breakout()),
                        leg -> leg);
            case SERDES ->
                path.builtWith(
                        ports -> new PortGroup(ports.name(), ports.module(), Optional.of(part), ports.breakout()),
                        leg -> leg);
            case FIBRE, COPPER -> path.builtWith(ports -> ports, leg -> leg.withCable(part));
            case AMPLIFIER ->
                path.builtWith(
                        ports -> ports, leg -> leg.withInLine(leg.inLine().withAmplifier(Optional.of(part))));
            case CIRCUIT_SWITCH ->
                new LightPath(
                        path.a(),
                        path.b(),
                        path.legs(),
                        Collections.nCopies(path.switches().size(), part));
            default -> path;
        };
    }

    private static Set<String> faultsOf(LightPath path) {
        return PathCheck.of(path, LossBudget.USUAL_TEMPERATURE).stream()
                .map(Finding::code)
                // A path that is short of margin can be given gain, so that does not rule a part out.
                .filter(code -> !code.equals(PathCheck.NEGATIVE_MARGIN) && !code.equals(PartValues.UNKNOWN))
                .collect(Collectors.toSet());
    }
}
