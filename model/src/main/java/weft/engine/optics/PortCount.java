package weft.engine.optics;

import java.util.List;
import weft.engine.graph.Ports;
import weft.fabric.Element;
import weft.fabric.ElementKind;
import weft.fabric.Network;
import weft.fabric.parts.Attribute;
import weft.fabric.parts.Part;
import weft.fabric.parts.PartKind;

/**
 * How many ports a switch or a clock has in use.
 *
 * @param available at the rate of its slowest link; not a number if its part does not say
 * @param usable as many of those as a switch chip has the capacity to run at that rate
 */
public record PortCount(List<Ports> counted, double available, double usable) {
    public static PortCount of(Element device, List<Ports> all, PartValues readings) {
        Part part = device.part();
        // A clock's ports are those that it feeds; sync reaches anything else through a port of its own.
        List<Ports> counted = all.stream()
                .filter(ports -> device.kind() == ElementKind.CLOCK || ports.network() != Network.SYNC)
                .toList();
        double slowest = counted.stream()
                .mapToDouble(ports -> ports.bandwidth() / ports.connections())
                .min()
                .orElse(1);
        double available = part.value(Attribute.PORT_RATE).isPresent()
                ? part.portsAt(slowest)
                : readings.amount(part, Attribute.PORTS);
        return new PortCount(
                counted,
                available,
                part.kind() == PartKind.PACKET_SWITCH
                                && part.value(Attribute.RATE).isPresent()
                                && !counted.isEmpty()
                        ? part.portsAt(slowest)
                        : available);
    }

    public long used() {
        return counted.stream().mapToLong(Ports::connections).sum();
    }
}
