package weft.design.scaleout;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import weft.core.parameter.Settings;
import weft.fabric.Cabling;
import weft.fabric.Element;
import weft.fabric.ElementKind;
import weft.fabric.FabricBuilder;
import weft.fabric.Finding;
import weft.fabric.Link;
import weft.fabric.Network;
import weft.fabric.PortGroup;
import weft.fabric.parts.Attribute;
import weft.fabric.parts.Part;
import weft.fabric.parts.PartKind;
import weft.fabric.parts.Parts;

/**
 * The switches and links of one scale-out network. Nodes fill leaves in order and ports follow from positions, so one more
 * node renumbers nothing until the spines must grow. Its links have no length or medium yet: see {@link Media}.
 */
public final class ScaleOutNetwork {
    private static final int MOST_SWITCHES_IN_A_RACK = 16;
    private static final double RACK_UNITS_FOR_SWITCHES = 40;
    private static final List<String> SWITCH_ROLES = List.of("leaf", "spine", "core");
    private static final List<String> LINK_ROLES = List.of("downlink", "uplink", "core-link");
    private static final int LEAF = 0;
    private static final int SPINE = 1;
    private static final int CORE = 2;

    private final Settings settings;
    private final Hardware hardware;
    private final ScaleOutSizing sizing;
    private final String prefix;
    private final Set<String> takenRoles;
    private final FabricBuilder fabric;
    private final int[] switchesInTier = new int[SWITCH_ROLES.size()];
    private final Map<List<Integer>, Cabling> cablings = new HashMap<>();
    private final Map<String, String> switchRacks = new LinkedHashMap<>();
    private int switchesInRack;
    private String lastRack = "";

    /** {@code rack} is that of the nodes that it serves. */
    private record Leaf(String id, String rack) {}

    private record Subnet(int plane, int rail) {}

    /**
     * @param prefix of the ids of the block that owns it
     * @param blocks the nodes of each block that it serves, in the order that they fill leaves
     * @param takenRoles those of the owner's other elements and links, which its own keep clear of
     * @throws BadInputException if the switch cannot reach that many nodes
     */
    public ScaleOutNetwork(
            Settings settings, Parts parts, String prefix, List<List<Element>> blocks, Set<String> takenRoles) {
        this.settings = settings;
        this.hardware = Hardware.of(settings, parts);
        this.sizing = new ScaleOutSizing(
                settings, hardware, blocks.stream().flatMap(List::stream).toList());
        this.prefix = prefix;
        this.takenRoles = takenRoles;
        this.fabric = new FabricBuilder(prefix);
        Map<Subnet, List<Leaf>> subnets = new LinkedHashMap<>();
        for (List<Element> nodes : sizing.uplinks() == 0
                ? List.of(blocks.stream().flatMap(List::stream).toList())
                : blocks) {
            for (int first = 0; first < nodes.size(); first += sizing.nodesPerUnit()) {
                addUnit(nodes.subList(first, Math.min(nodes.size(), first + sizing.nodesPerUnit())), subnets);
            }
        }
        if (sizing.uplinks() > 0) {
            subnets.forEach((subnet, leaves) -> addTiers(sizing.above(leaves.size()), leaves, subnet.plane()));
        }
    }

    public List<Element> switches() {
        return fabric.elements();
    }

    public List<Link> links() {
        return fabric.links();
    }

    public Part nic() {
        return hardware.nic();
    }

    public Media media(Parts parts) {
        return new Media(parts, Hardware.rateOnAPlane(settings), Hardware.opticsOf(settings));
    }

    /** For each rack of switches, the rack of nodes whose row it ends; empty for one in the middle of the hall. */
    public Map<String, String> switchRacks() {
        return switchRacks;
    }

    public List<Finding> findings() {
        return sizing.findings();
    }

    private void addUnit(List<Element> nodes, Map<Subnet, List<Leaf>> subnets) {
        int width = hardware.cablesPerNic();
        String rack = nodes.get(nodes.size() / 2).rack();
        for (int plane = 0; plane < hardware.planes(); plane++) {
            List<String> leaves = new ArrayList<>();
            int[] portsUsed =
                    new int[nodes.stream().mapToInt(Element::gpus).max().orElseThrow()];
            for (Element node : nodes) {
                for (int gpu = 0; gpu < node.gpus(); gpu++) {
                    int rail = sizing.railOf(gpu);
                    if (rail == leaves.size()) {
                        leaves.add(addLeaf(plane, rack));
                        subnets.computeIfAbsent(new Subnet(plane, sizing.networkOf(rail)), key -> new ArrayList<>())
                                .add(new Leaf(leaves.get(rail), rack));
                    }
                    fabric.link(
                            new Link.End(node.id(), PortGroup.BARE, gpu, (gpu * hardware.planes() + plane) * width + 1),
                            end(leaves.get(rail), portsUsed[rail]),
                            cabling(LEAF, width));
                    portsUsed[rail] += width;
                }
            }
        }
    }

    private void addTiers(Clos clos, List<Leaf> leaves, int plane) {
        List<List<String>> spinesOfPod = new ArrayList<>();
        for (Clos.Pod pod : clos.pods()) {
            String near = clos.cores() == 0
                    ? ""
                    : leaves.get(pod.firstLeaf() + pod.leaves() / 2).rack();
            List<String> spines = addSwitches(SPINE, clos.spines(pod), plane, near);
            spinesOfPod.add(spines);
            int width = pod.positionsPerSpine();
            for (int leaf = 0; leaf < pod.leaves(); leaf++) {
                for (int spine = 0; spine < spines.size(); spine++) {
                    fabric.link(
                            end(
                                    leaves.get(pod.firstLeaf() + leaf).id(),
                                    hardware.radix() - clos.positions() + spine * width),
                            end(spines.get(spine), leaf * width),
                            cabling(SPINE, width));
                }
            }
        }
        List<String> cores = addSwitches(CORE, clos.cores(), plane, "");
        int[] corePortsUsed = new int[cores.size()];
        for (int number = 0; number < spinesOfPod.size(); number++) {
            Clos.Pod pod = clos.pods().get(number);
            for (int spine = 0; spine < clos.spines(pod); spine++) {
                int port = hardware.radix() - pod.positionsPerSpine() * pod.uplinks();
                for (Map.Entry<Integer, Integer> cables :
                        clos.cablesToCores(pod, spine).entrySet()) {
                    int core = cables.getKey();
                    fabric.link(
                            end(spinesOfPod.get(number).get(spine), port),
                            end(cores.get(core), corePortsUsed[core]),
                            cabling(CORE, cables.getValue()));
                    port += cables.getValue();
                    corePortsUsed[core] += cables.getValue();
                }
            }
        }
    }

    private String addLeaf(int plane, String rackOfNodes) {
        boolean isTor = settings.get(ScaleOutSettings.WIRING) == ScaleOutSettings.Wiring.TOR;
        return addSwitch(
                LEAF,
                plane,
                switch (settings.get(ScaleOutSettings.LEAF_POSITION)) {
                    case AUTO -> isTor ? rackOfNodes : switchRack(rackOfNodes);
                    case RACK -> rackOfNodes;
                    case ROW -> switchRack(rackOfNodes);
                    case HALL -> switchRack("");
                });
    }

    private List<String> addSwitches(int tier, int count, int plane, String near) {
        return Stream.generate(() -> addSwitch(tier, plane, switchRack(near)))
                .limit(count)
                .toList();
    }

    private String addSwitch(int tier, int plane, String rack) {
        String role = free(SWITCH_ROLES, tier);
        Element added = Element.device(
                role + "-" + switchesInTier[tier]++, ElementKind.PACKET_SWITCH, role, hardware.packetSwitch());
        return fabric.add(hardware.planes() > 1 ? added.inPlane(plane) : added, rack);
    }

    /** The last rack of switches, if it stands in the right place and has room, or else a new one. */
    private String switchRack(String near) {
        double height = hardware.packetSwitch().amount(Attribute.HEIGHT).orElse(0);
        if (!near.equals(switchRacks.get(lastRack))
                || switchesInRack == MOST_SWITCHES_IN_A_RACK
                || (switchesInRack + 1) * height > RACK_UNITS_FOR_SWITCHES) {
            lastRack = prefix.replace('/', '-') + "switch-rack-" + switchRacks.size();
            switchRacks.put(lastRack, near);
            switchesInRack = 0;
        }
        switchesInRack++;
        return lastRack;
    }

    private Cabling cabling(int tier, int width) {
        return cablings.computeIfAbsent(
                List.of(tier, width),
                key -> new Cabling(
                        Network.SCALE_OUT,
                        free(LINK_ROLES, tier),
                        width,
                        hardware.portRate(),
                        Part.placeholder("", PartKind.FIBRE),
                        1,
                        0,
                        Optional.empty(),
                        Cabling.InLine.NOTHING));
    }

    private String free(List<String> roles, int tier) {
        return (Collections.disjoint(roles, takenRoles) ? "" : "out-") + roles.get(tier);
    }

    private static Link.End end(String packetSwitch, int portsBefore) {
        return new Link.End(packetSwitch, PortGroup.BARE, Link.End.SHARED, portsBefore + 1);
    }
}
