package weft.fabric;

import java.util.Optional;
import weft.fabric.parts.Part;

/**
 * What a link is made of. Many links share one of these.
 *
 * @param role what selectors pick it by: {@code ring}, {@code uplink}
 * @param width how many connections run in parallel
 * @param rate of each connection, one way, in bits per second
 * @param nominalRate the rate that was asked for, which is higher where a part cannot carry it
 * @param strands how many cables make one connection: two where each carries one direction
 * @param length in metres
 */
public record Cabling(
        Network network,
        String role,
        int width,
        double rate,
        double nominalRate,
        Part cable,
        int strands,
        double length,
        Optional<Part> fec,
        InLine inLine) {

    /** What each connection passes through on its way, beside its cable: patch connectors and an amplifier. */
    public record InLine(Optional<Part> connector, int connectors, Optional<Part> amplifier) {
        public static final InLine NOTHING = new InLine(Optional.empty(), 2, Optional.empty());

        /** The id of the connector that suits a module: a duplex LC for one fibre each way, and otherwise an MPO. */
        public static String connectorFor(Part module) {
            return module.isMultiplexed() ? "lc" : "mpo";
        }

        public InLine withConnector(Part part) {
            return new InLine(Optional.of(part), connectors, amplifier);
        }

        public InLine withAmplifier(Optional<Part> part) {
            return new InLine(connector, connectors, part);
        }
    }

    public Cabling(
            Network network,
            String role,
            int width,
            double rate,
            Part cable,
            int strands,
            double length,
            Optional<Part> fec,
            InLine inLine) {
        this(network, role, width, rate, rate, cable, strands, length, fec, inLine);
    }

    Cabling runningAt(double lowerRate) {
        return new Cabling(network, role, width, lowerRate, nominalRate, cable, strands, length, fec, inLine);
    }

    public Cabling withRole(String newRole) {
        return new Cabling(network, newRole, width, rate, nominalRate, cable, strands, length, fec, inLine);
    }

    public Cabling on(Network newNetwork) {
        return new Cabling(newNetwork, role, width, rate, nominalRate, cable, strands, length, fec, inLine);
    }

    public Cabling withWidth(int newWidth) {
        return newWidth == width
                ? this
                : new Cabling(network, role, newWidth, rate, nominalRate, cable, strands, length, fec, inLine);
    }

    public Cabling withCable(Part newCable) {
        return new Cabling(network, role, width, rate, nominalRate, newCable, strands, length, fec, inLine);
    }

    public Cabling withInLine(InLine newInLine) {
        return new Cabling(network, role, width, rate, nominalRate, cable, strands, length, fec, newInLine);
    }

    public Cabling withCablePerDirection() {
        return new Cabling(network, role, width, rate, nominalRate, cable, 2, length, fec, inLine);
    }

    public double bandwidth() {
        return width * rate;
    }
}
