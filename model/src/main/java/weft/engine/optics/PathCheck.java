package weft.engine.optics;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import weft.core.text.Words;
import weft.core.units.Unit;
import weft.fabric.Cabling;
import weft.fabric.Finding;
import weft.fabric.PortGroup;
import weft.fabric.parts.Attribute;
import weft.fabric.parts.Part;
import weft.fabric.parts.PartKind;

/** Whether the parts along one light path can work together. */
public final class PathCheck {

    /** Rates are nominal, and a margin this near zero is rounding. */
    private static final double TOLERANCE = 1e-9;

    /** The code of the warning that a circuit switch is given more fibres than it has ports for. */
    public static final String PARALLEL_FIBRES = "parallel-fibres";

    static final String NEGATIVE_MARGIN = "negative-margin";

    private final LightPath path;
    private final PartValues readings = new PartValues();
    private final List<Finding> findings = new ArrayList<>();

    private PathCheck(LightPath path) {
        this.path = path;
    }

    /** Its errors, and a warning for each value that a check lacked. They have no subjects yet. */
    public static List<Finding> of(LightPath path, double temperature) {
        PathCheck check = new PathCheck(path);
        check.media();
        check.end(path.a(), path.legs().get(0));
        check.end(path.b(), path.legs().get(path.legs().size() - 1));
        if (path.isOptical()) {
            check.optics(temperature);
        }
        return Stream.concat(check.findings.stream(), check.readings.unknowns().stream())
                .distinct()
                .toList();
    }

    /** Whether two modules can talk to each other. */
    public static List<Finding> ofPair(Part one, Part other, PartValues readings) {
        List<Finding> findings = new ArrayList<>();
        if (readings.clash(one, other, Attribute.WAVELENGTHS)) {
            findings.add(Finding.error(
                    "wavelength-mismatch",
                    "%s and %s use different wavelengths.".formatted(one.name(), other.name()),
                    "Use modules of one kind at both ends."));
        }
        if (Math.abs(laneRate(one, readings) / laneRate(other, readings) - 1) > TOLERANCE) {
            findings.add(Finding.error(
                    "lane-mismatch",
                    "%s and %s run their lanes at different rates.".formatted(one.name(), other.name()),
                    "Use modules with one lane rate at both ends."));
        }
        return findings;
    }

    private static double laneRate(Part module, PartValues readings) {
        return readings.amount(module, Attribute.RATE) / readings.amount(module, Attribute.LANES);
    }

    /** Only a part that states its lane rate is held to it. */
    private void requireLanes(PortGroup ports, Part carrier) {
        double most = carrier.amount(Attribute.LANE_RATE).orElse(Double.NaN);
        ports.serdes()
                .filter(serdes -> readings.amount(serdes, Attribute.LANE_RATE) > most * (1 + TOLERANCE))
                .ifPresent(serdes -> findings.add(Finding.warning(
                        "serdes-unsupported",
                        "%s takes lanes of up to %s, so it cannot run %s without a gearbox."
                                .formatted(carrier.name(), Unit.BITS_PER_SECOND.format(most), serdes.name()),
                        "Choose a slower SerDes, or a part with faster lanes than " + carrier.name() + ".")));
    }

    /** A switch's port has only the lanes that its highest rate needs, so slower ones cannot make up that rate. */
    private void requireFewEnoughLanes(PortGroup ports, Part host, double rate) {
        double highest = host.amount(Attribute.PORT_RATE).orElse(Double.NaN);
        double most = highest / host.amount(Attribute.LANE_RATE).orElse(Double.NaN);
        ports.serdes()
                .filter(serdes ->
                        Math.min(rate, highest) / readings.amount(serdes, Attribute.LANE_RATE) > most * (1 + TOLERANCE))
                .ifPresent(serdes -> findings.add(Finding.warning(
                        "lanes-exceeded",
                        "A port of %s has %s, too few to carry %s with %s."
                                .formatted(
                                        host.name(),
                                        Words.count(Math.round(most), "lane"),
                                        Unit.BITS_PER_SECOND.format(rate),
                                        serdes.name()),
                        "Choose a faster SerDes, and optics or copper with lanes to match.")));
    }

    private void media() {
        for (Cabling leg : path.legs()) {
            if (leg.inLine().connector().isEmpty()
                    && leg.inLine().connectors() > 0
                    && leg.inLine().connectors() != Cabling.InLine.NOTHING.connectors()) {
                findings.add(Finding.warning(
                        "connector-not-chosen",
                        "It passes " + Words.count(leg.inLine().connectors(), "connector")
                                + " of no chosen part, so their loss and price are not counted.",
                        "Choose a connector."));
            }
            Part cable = leg.cable();
            if (cable.kind() == PartKind.FIBRE && !path.isOptical()) {
                error(
                        "fibre-mismatch",
                        "A fibre has no module at one end or both.",
                        "Choose optics, or a copper cable.");
            } else if (cable.kind() == PartKind.COPPER
                    && (!path.modules().isEmpty() || !path.switches().isEmpty())) {
                error(
                        "fibre-mismatch",
                        cable.name() + " is copper, but the path has optical modules or a circuit switch.",
                        "Choose a fibre with optics, or remove the optics.");
            } else if (cable.kind() == PartKind.COPPER) {
                requireRate(cable, leg.nominalRate());
                path.terminals().forEach(terminal -> requireLanes(terminal.ports(), cable));
                requireReach(cable);
            }
        }
    }

    private void end(LightPath.Terminal terminal, Cabling leg) {
        PortGroup ports = terminal.ports();
        requireLanes(ports, terminal.host());
        requireFewEnoughLanes(ports, terminal.host(), leg.nominalRate());

        if (ports.module().isEmpty()) {
            return;
        }
        Part module = ports.module().get();
        requireRate(module, leg.nominalRate() * ports.breakout());
        if (readings.amount(module, Attribute.LANES) % ports.breakout() > 0) {
            error(
                    "lane-mismatch",
                    "The lanes of %s do not split into %d connections.".formatted(module.name(), ports.breakout()),
                    "Choose a breakout that divides its lanes.");
        }
        double laneRate = laneRate(module, readings);
        ports.serdes()
                .filter(serdes -> readings.amount(serdes, Attribute.LANE_RATE) < laneRate * (1 - TOLERANCE))
                .ifPresent(serdes -> error(
                        "lane-mismatch",
                        "%s has lanes of %s, which %s cannot drive."
                                .formatted(module.name(), Unit.BITS_PER_SECOND.format(laneRate), serdes.name()),
                        "Choose a faster SerDes, or a module with slower lanes."));
        ports.serdes()
                .filter(serdes -> readings.amount(serdes, Attribute.LANE_RATE) > laneRate * (1 + TOLERANCE))
                .ifPresent(serdes -> findings.add(Finding.warning(
                        "serdes-underused",
                        "%s has lanes of %s, so %s runs below its rate and gains nothing."
                                .formatted(module.name(), Unit.BITS_PER_SECOND.format(laneRate), serdes.name()),
                        "Choose a SerDes of the module's lane rate, or a module with faster lanes.")));
        if (readings.clash(terminal.host(), module, Attribute.FORM_FACTOR)) {
            error(
                    "form-factor-mismatch",
                    "%s has no port that takes %s.".formatted(terminal.host().name(), module.name()),
                    "Choose a module in a form factor that it takes.");
        }
    }

    private void optics(double temperature) {
        List<Part> modules = path.modules();
        if (path.switches().isEmpty()) {
            // At a circuit switch any two links may meet, so there the switch's own rule compares them all.
            findings.addAll(ofPair(modules.get(0), modules.get(1), readings));
        }
        List<Part> fibres = path.legs().stream()
                .map(Cabling::cable)
                .filter(cable -> cable.kind() == PartKind.FIBRE)
                .toList();
        List<Part> amplifiers = path.legs().stream()
                .flatMap(leg -> leg.inLine().amplifier().stream())
                .toList();
        for (Part module : modules) {
            requireReach(module);
            if (!path.switches().isEmpty()
                    && module.value(Attribute.WAVELENGTHS).isPresent()
                    && !module.isMultiplexed()) {
                findings.add(Finding.warning(
                        PARALLEL_FIBRES,
                        module.name()
                                + " has a fibre for each lane, and a port of a circuit switch takes only one. The switches are counted as if one would do.",
                        "Choose modules that put their lanes on one fibre, such as FR4."));
            }
            Stream.concat(fibres.stream(), path.switches().stream())
                    .filter(part -> readings.clash(module, part, Attribute.FIBRE_MODE))
                    .forEach(part -> error(
                            "fibre-mismatch",
                            "%s and %s differ in fibre mode.".formatted(module.name(), part.name()),
                            "Keep the whole path single-mode or multi-mode."));
            Stream.concat(amplifiers.stream(), path.switches().stream())
                    .filter(part -> readings.clash(module, part, Attribute.BAND))
                    .forEach(part -> error(
                            "wavelength-mismatch",
                            "%s does not pass the band of %s.".formatted(part.name(), module.name()),
                            "Choose parts for one optical band."));
        }
        double margin = LossBudget.of(path, temperature, readings).total();
        if (margin < -TOLERANCE) {
            error(
                    NEGATIVE_MARGIN,
                    "The light path is %s short of the budget of %s."
                            .formatted(
                                    Unit.DECIBELS.format(-margin),
                                    modules.get(0).name()),
                    marginFix());
        }
    }

    /** Gain does nothing for an eye that crosstalk has closed, and a leg takes one amplifier. */
    private String marginFix() {
        if (Penalties.ofCrosstalk(path, readings) == Penalties.EYE_CLOSED) {
            return "Choose circuit switches with less crosstalk.";
        }
        boolean isAmplified =
                path.legs().stream().allMatch(leg -> leg.inLine().amplifier().isPresent());
        return (isAmplified ? "Choose an amplifier with more gain or less noise" : "Add an amplifier")
                + ", cut the path's losses, or choose modules that allow more.";
    }

    private void requireRate(Part part, double needed) {
        double rate = readings.amount(part, Attribute.RATE);
        if (needed > rate * (1 + TOLERANCE)) {
            error(
                    "rate-mismatch",
                    "%s carries %s, and the link needs %s, so it runs slower."
                            .formatted(
                                    part.name(),
                                    Unit.BITS_PER_SECOND.format(rate),
                                    Unit.BITS_PER_SECOND.format(needed)),
                    "Choose a faster part, or lower the link's rate or breakout.");
        }
    }

    private void requireReach(Part part) {
        double reach = readings.amount(part, Attribute.REACH);
        if (path.length() > reach * (1 + TOLERANCE)) {
            error(
                    "reach-exceeded",
                    "The path is %s long, and %s reaches %s."
                            .formatted(Unit.METRES.format(path.length()), part.name(), Unit.METRES.format(reach)),
                    "Shorten it, or choose a part that reaches further than " + part.name() + ".");
        }
    }

    private void error(String code, String message, String fix) {
        findings.add(Finding.error(code, message, fix));
    }
}
