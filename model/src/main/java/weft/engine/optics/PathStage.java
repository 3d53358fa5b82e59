package weft.engine.optics;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import weft.core.units.Unit;
import weft.fabric.Cabling;
import weft.fabric.PortGroup;
import weft.fabric.parts.Attribute;
import weft.fabric.parts.Part;
import weft.fabric.parts.PartKind;

/**
 * One thing that a signal passes on a light path. Its figures are for one connection, and are not numbers where nobody has given
 * them.
 *
 * @param part empty where there could be one of this kind and is none
 */
public record PathStage(
        PartKind kind, Optional<Part> part, String label, double loss, double delay, double dollars, double watts) {
    /** From the first SerDes to the last. */
    public static List<PathStage> along(LightPath path) {
        List<PathStage> stages =
                new ArrayList<>(end(path.a().ports(), path.legs().get(0)));
        for (int leg = 0; leg < path.legs().size(); leg++) {
            if (leg > 0) {
                stages.add(through(path.switches().get(leg - 1)));
            }
            stages.addAll(leg(path.legs().get(leg), !path.switches().isEmpty()));
        }
        List<PathStage> far = end(path.b().ports(), path.legs().get(path.legs().size() - 1));
        Collections.reverse(far);
        stages.addAll(far);
        return stages;
    }

    /** A part's latency is for a transmitter and a receiver together, so each end has half. */
    private static List<PathStage> end(PortGroup ports, Cabling leg) {
        List<PathStage> stages = new ArrayList<>();
        double coding = leg.fec().map(fec -> stated(fec, Attribute.LATENCY)).orElse(0.0);
        stages.add(ports.serdes()
                .map(serdes -> {
                    long lanes = serdes.lanesFor(leg.rate());
                    return new PathStage(
                            PartKind.SERDES,
                            Optional.of(serdes),
                            lanes + " × " + serdes.name() + (leg.fec().isPresent() ? ", with FEC" : ""),
                            0,
                            (stated(serdes, Attribute.LATENCY) + coding) / 2,
                            lanes * serdes.amount(Attribute.PRICE).orElse(0),
                            lanes * serdes.amount(Attribute.POWER).orElse(0));
                })
                .orElse(new PathStage(PartKind.SERDES, Optional.empty(), "No SerDes", 0, coding / 2, 0, 0)));
        ports.module()
                .ifPresent(module -> stages.add(of(
                        module,
                        module.name() + (ports.breakout() > 1 ? ", shared by " + ports.breakout() : ""),
                        1.0 / ports.breakout(),
                        0,
                        stated(module, Attribute.LATENCY) / 2)));
        return stages;
    }

    private static List<PathStage> leg(Cabling leg, boolean isSwitched) {
        Part cable = leg.cable();
        boolean isFibre = cable.kind() == PartKind.FIBRE;
        Cabling.InLine inLine = leg.inLine();
        List<PathStage> stages = new ArrayList<>();
        if (isFibre) {
            stages.add(inLine.connector()
                    .map(part -> of(
                            part,
                            inLine.connectors() + " × " + part.name(),
                            (double) inLine.connectors() * leg.strands(),
                            inLine.connectors() * stated(part, Attribute.LOSS),
                            0))
                    .orElse(none(PartKind.CONNECTOR, "No patch connectors")));
        }
        stages.add(new PathStage(
                cable.kind(),
                Optional.of(cable),
                cable.name() + ", " + Unit.METRES.format(leg.length()),
                isFibre ? stated(cable, Attribute.ATTENUATION) * leg.length() / 1000 : 0,
                LatencyBudget.flightOver(leg.length()) + (isFibre ? 0 : stated(cable, Attribute.LATENCY)),
                leg.strands() * cable.price(leg.length()).orElse(Double.NaN),
                leg.strands() * stated(cable, Attribute.POWER)));
        if (isSwitched || inLine.amplifier().isPresent()) {
            stages.add(inLine.amplifier()
                    .map(part -> of(part, part.name(), leg.strands(), -stated(part, Attribute.GAIN), 0))
                    .orElse(none(PartKind.AMPLIFIER, "No amplifier")));
        }
        return stages;
    }

    /** A connection takes two of its ports. */
    private static PathStage through(Part circuitSwitch) {
        return of(
                circuitSwitch,
                circuitSwitch.name(),
                2 / stated(circuitSwitch, Attribute.PORTS),
                stated(circuitSwitch, Attribute.LOSS),
                0);
    }

    private static PathStage of(Part part, String label, double count, double loss, double delay) {
        return new PathStage(
                part.kind(),
                Optional.of(part),
                label,
                loss,
                delay,
                count * stated(part, Attribute.PRICE),
                count * stated(part, Attribute.POWER));
    }

    private static PathStage none(PartKind kind, String label) {
        return new PathStage(kind, Optional.empty(), label, 0, 0, 0, 0);
    }

    private static double stated(Part part, Attribute attribute) {
        return part.amount(attribute).orElse(Double.NaN);
    }
}
