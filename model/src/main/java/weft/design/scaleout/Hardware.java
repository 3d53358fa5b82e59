package weft.design.scaleout;

import java.util.List;
import java.util.stream.Stream;
import weft.core.parameter.Settings;
import weft.core.text.BadInputException;
import weft.fabric.parts.Attribute;
import weft.fabric.parts.Part;
import weft.fabric.parts.PartKind;
import weft.fabric.parts.Parts;

/**
 * The switch and the NIC of one scale-out network.
 *
 * @param cablesPerNic on each plane: more than one where the switch or the NIC has no port as fast as the NIC's share
 * @param portRate of each cable, in bits per second
 */
public record Hardware(Part packetSwitch, Part nic, int planes, int cablesPerNic, double portRate) {
    private static final double USUAL_NIC_RATE = 400e9;
    private static final String CO_PACKAGED = "tomahawk-5-cpo-box";
    /** In order of size. */
    private static final List<String> ETHERNET = List.of("sn5600", "tomahawk-6-box");

    static Hardware of(Settings settings, Parts parts) {
        Part packetSwitch = BadInputException.at(ScaleOutSettings.SWITCH.key(), () -> parts.get(switchId(settings)));
        if (packetSwitch.kind() != PartKind.PACKET_SWITCH) {
            throw new BadInputException(
                    ScaleOutSettings.SWITCH.key() + ": " + packetSwitch.name() + " is not a packet switch");
        }
        int planes = settings.get(ScaleOutSettings.PLANES);
        double share = rateOnAPlane(settings);
        Part nic = parts.get(nicFor(nicRate(settings)));
        double highest = packetSwitch.amount(Attribute.PORT_RATE).orElse(share);
        if (packetSwitch.has(Attribute.PROTOCOL, Attribute.Protocol.ETHERNET)) {
            highest = Math.min(highest, nic.amount(Attribute.ETHERNET_PORT_RATE).orElse(highest));
        }
        int cables = (int) Math.ceil(share / highest - 1e-9);
        return new Hardware(packetSwitch, nic, planes, cables, share / cables);
    }

    /** Every part that a network with these settings may be built from. */
    public static Stream<String> partIds(Settings settings) {
        return ScaleOutSettings.ownsNetwork(settings)
                ? Stream.concat(
                        Stream.of(switchId(settings), nicFor(nicRate(settings))),
                        Media.partIds(rateOnAPlane(settings), opticsOf(settings)))
                : Stream.empty();
    }

    /** {@code usual}, unless the pod that is asked for has more leaves than its spines can reach. */
    public static String switchFor(Settings settings, String usual, int gpusPerNode) {
        int gpusPerLeaf =
                gpusPerNode * settings.get(ScaleOutSettings.NODES_PER_TOR).orElse(0);
        int podLeaves =
                gpusPerLeaf == 0 ? 0 : settings.get(ScaleOutSettings.POD_GPUS).orElse(0) / gpusPerLeaf;
        double rate = rateOnAPlane(settings);
        return Stream.concat(Stream.of(usual), ETHERNET.stream())
                .filter(id -> Clos.downlinks(
                                Parts.catalogue().get(id).portsAt(rate),
                                settings.get(ScaleOutSettings.CORE_OVERSUBSCRIPTION))
                        >= podLeaves)
                .findFirst()
                .orElse(usual);
    }

    /** That of the nodes' vendor, unless the optics need another. The catalogue's linear optics have lanes of 100G. */
    public static String usualSwitch(Settings settings, String ofVendor) {
        return switch (settings.get(ScaleOutSettings.OPTICS)) {
            case PLUGGABLE -> ofVendor;
            case LPO -> ofVendor.equals("q3400") ? ETHERNET.get(0) : ofVendor;
            case CPO -> CO_PACKAGED;
        };
    }

    /** As set, unless the switch is the one that has its optics built in. */
    static ScaleOutSettings.Optics opticsOf(Settings settings) {
        return switchId(settings).equals(CO_PACKAGED)
                ? ScaleOutSettings.Optics.CPO
                : settings.get(ScaleOutSettings.OPTICS);
    }

    public static String nicFor(double rate) {
        return rate <= 200e9
                ? "connectx-7-200g"
                : rate <= 400e9 ? "connectx-7" : rate <= 800e9 ? "connectx-8" : "nic-1600g";
    }

    int radix() {
        return packetSwitch.portsAt(portRate);
    }

    private static String switchId(Settings settings) {
        return settings.get(ScaleOutSettings.SWITCH).orElseGet(() -> usualSwitch(settings, ETHERNET.get(0)));
    }

    static double rateOnAPlane(Settings settings) {
        return nicRate(settings) / settings.get(ScaleOutSettings.PLANES);
    }

    private static double nicRate(Settings settings) {
        return settings.get(ScaleOutSettings.NIC_RATE).orElse(USUAL_NIC_RATE);
    }
}
