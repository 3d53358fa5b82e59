package weft.engine.optics;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.UnaryOperator;
import weft.fabric.Cabling;
import weft.fabric.PortGroup;
import weft.fabric.parts.Attribute;
import weft.fabric.parts.Part;

/**
 * The way that a signal takes from one transmitter to the next receiver: one link, or several through circuit
 * switches. It holds parts and no ids, so the thousands of links that are built alike share one.
 *
 * @param legs one more than there are {@code switches}
 */
public record LightPath(Terminal a, Terminal b, List<Cabling> legs, List<Part> switches) {
    private static final double USUAL_LANE_RATE = 100e9;

    /** For a fibre that states none: the most that ITU-T G.652.D allows. */
    private static final double USUAL_PMD = 0.2e-12;

    /** One end: the GPU, NIC or packet switch, and its ports. */
    public record Terminal(Part host, PortGroup ports) {}

    public List<Terminal> terminals() {
        return List.of(a, b);
    }

    public List<Part> modules() {
        return terminals().stream()
                .flatMap(terminal -> terminal.ports().module().stream())
                .toList();
    }

    public boolean isOptical() {
        return modules().size() == 2;
    }

    public double length() {
        return legs.stream().mapToDouble(Cabling::length).sum();
    }

    /** Of its first module. It must be optical. */
    public double laneBitsPerSecond() {
        Part module = modules().get(0);
        double rate = module.amount(Attribute.RATE).orElse(Double.NaN)
                / module.amount(Attribute.LANES).orElse(Double.NaN);
        return Double.isNaN(rate) ? USUAL_LANE_RATE : rate;
    }

    /** The mean delay between its polarisations, which is a random walk along the fibre. Multi-mode fibre has none to speak of. */
    public double pmd() {
        return Math.sqrt(legs.stream()
                .filter(leg -> !leg.cable().has(Attribute.FIBRE_MODE, Attribute.FibreMode.MULTI_MODE))
                .mapToDouble(
                        leg -> Math.pow(leg.cable().amount(Attribute.PMD).orElse(USUAL_PMD), 2) * leg.length() / 1000)
                .sum());
    }

    LightPath reversed() {
        List<Cabling> legsBack = new ArrayList<>(legs);
        List<Part> switchesBack = new ArrayList<>(switches);
        Collections.reverse(legsBack);
        Collections.reverse(switchesBack);
        return new LightPath(b, a, legsBack, switchesBack);
    }

    /** The same way, with other ports at both ends and other cabling on every leg. */
    public LightPath builtWith(UnaryOperator<PortGroup> ports, UnaryOperator<Cabling> cabling) {
        return new LightPath(
                new Terminal(a.host(), ports.apply(a.ports())),
                new Terminal(b.host(), ports.apply(b.ports())),
                legs.stream().map(cabling).toList(),
                switches);
    }
}
