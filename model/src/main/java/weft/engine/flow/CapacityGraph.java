package weft.engine.flow;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.EnumMap;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import weft.core.text.BadInputException;
import weft.engine.graph.LitLinks;
import weft.engine.optics.LatencyBudget;
import weft.fabric.Cabling;
import weft.fabric.Element;
import weft.fabric.ElementKind;
import weft.fabric.Fabric;
import weft.fabric.FailureState;
import weft.fabric.Link;
import weft.fabric.Network;
import weft.fabric.Targets;
import weft.fabric.parts.Attribute;
import weft.fabric.parts.Routing;

/**
 * What works in a fabric now, as numbered <em>resources</em> with capacities. Immutable, so threads can share it.
 *
 * <p>The resources are, in order: each direction of each link; each GPU's scale-up port, out and in; each ordered pair
 * of GPUs in a node that is a full mesh; and, for flows that are hashed, each direction of each working cable.
 */
public final class CapacityGraph {
    private final Fabric fabric;
    private final FailureState failures;
    private final Routing routing;
    private final boolean relightsRings;
    private final Gpus gpus;
    private final Map<Network, NetworkGraph> graphs = new EnumMap<>(Network.class);
    private final Map<Network, Attachments> attachments = new EnumMap<>(Network.class);
    private final int firstPort;
    private final int[] firstMeshPair;
    private final int[] firstCable;
    private final boolean[] stripes;
    private final boolean[] isPacketSwitch;
    private final boolean[] isCircuitSwitch;
    private final int[] cablesToCircuits;
    /** By link, with all its cables working. */
    private final double[] drawnCapacities;

    private final boolean hasWeakenedLinks;
    private final double[] capacities;
    private final double[] delays;
    private final boolean[] isScaleOut;
    /** The link of each resource, or the complement of its GPU's number. */
    private final int[] owners;

    private @Nullable Cuts cuts;
    private @Nullable CrossedPaths crossedPaths;
    private int @Nullable [] domainOfNode;

    /** With {@code relightsRings}, every link of a ring can be used, and not only those that are lit. */
    public CapacityGraph(FailureState failures, Routing routing, boolean relightsRings) {
        this.fabric = failures.fabric();
        this.failures = failures;
        this.routing = routing;
        this.relightsRings = relightsRings;
        this.gpus = new Gpus(fabric);
        LitLinks lit = new LitLinks(failures);
        boolean hasScaleOut = fabric.hasScaleOut();
        addNetwork(Network.SCALE_UP, link -> relightsRings || lit.isLit(link));
        addNetwork(Network.SCALE_OUT, link -> hasScaleOut);

        int arcs = 2 * fabric.links().size();
        this.firstPort = arcs;
        this.firstMeshPair = new int[fabric.elements().size()];
        this.stripes = new boolean[firstMeshPair.length];
        int count = arcs + 2 * gpus.count();
        for (int node : gpus.nodes().toArray()) {
            boolean isMesh = fabric.element(node)
                    .server()
                    .filter(server -> server.has(Attribute.INTERNAL_FABRIC, Attribute.InternalFabric.MESH))
                    .isPresent();
            firstMeshPair[node] = isMesh ? count : 0;
            count += isMesh ? gpus.countIn(node) * gpus.countIn(node) : 0;
        }
        this.firstCable = new int[routing == Routing.ECMP ? arcs : 0];
        for (int arc = 0; arc < firstCable.length; arc++) {
            firstCable[arc] = count;
            count += failures.workingCables(arc / 2);
        }
        this.capacities = new double[count];
        this.delays = new double[count];
        this.isScaleOut = new boolean[count];
        this.owners = new int[count];
        this.isPacketSwitch = new boolean[stripes.length];
        this.isCircuitSwitch = new boolean[stripes.length];
        this.cablesToCircuits = new int[stripes.length];
        for (int element = 0; element < stripes.length; element++) {
            isPacketSwitch[element] = fabric.element(element).kind() == ElementKind.PACKET_SWITCH;
            isCircuitSwitch[element] = fabric.element(element).kind() == ElementKind.CIRCUIT_SWITCH;
        }
        this.drawnCapacities = fabric.links().stream()
                .mapToDouble(link -> link.cabling().bandwidth())
                .toArray();
        addLinks();
        this.hasWeakenedLinks = IntStream.range(0, drawnCapacities.length)
                .anyMatch(link -> capacities[2 * link] > 0
                        && capacities[2 * link] < drawnCapacities[link]
                        && isBetweenPacketSwitches(2 * link));
        gpus.nodes().forEach(this::addPorts);
    }

    /** A fabric with a GPU that has no rate is refused. */
    public static boolean knowsRatesOf(Fabric fabric) {
        return fabric.elements().stream()
                .filter(Element::isNode)
                .allMatch(node -> node.part().amount(Attribute.RATE).isPresent());
    }

    public Fabric fabric() {
        return fabric;
    }

    public FailureState failures() {
        return failures;
    }

    public Gpus gpus() {
        return gpus;
    }

    /** In bits per second. The array is the graph's own: do not change it. */
    public double[] capacities() {
        return capacities;
    }

    /** In seconds, with the switch that each leads to. The array is the graph's own: do not change it. */
    public double[] delays() {
        return delays;
    }

    public boolean isScaleOut(int resource) {
        return isScaleOut[resource];
    }

    /** The link that a resource is part of, or a negative number for one inside a node. */
    public int linkOf(int resource) {
        return owners[resource];
    }

    /** The direction of a link that a cable belongs to. Any other resource is itself. */
    int arcOf(int resource) {
        int link = owners[resource];
        return resource < firstPort || link < 0 ? resource : 2 * link + (resource >= firstCable[2 * link + 1] ? 1 : 0);
    }

    public String nameOf(int resource) {
        if (owners[resource] < 0) {
            return "the scale-up port of " + gpus.nameOf(~owners[resource]);
        }
        int link = owners[resource];
        int from = arcOf(resource) % 2 == 1 ? fabric.endB(link) : fabric.endA(link);
        return fabric.element(from).name() + " → "
                + fabric.element(fabric.otherEnd(link, from)).name();
    }

    /** The same with {@code links} down as well. */
    CapacityGraph without(int[] links) {
        return new CapacityGraph(
                failures.and(Arrays.stream(links).map(link -> Targets.ofLink(fabric, link))), routing, relightsRings);
    }

    NetworkGraph graph(Network network) {
        return requireNonNull(graphs.get(network));
    }

    Attachments attachments(Network network) {
        return requireNonNull(attachments.get(network));
    }

    int portOut(int gpu) {
        return firstPort + 2 * gpu;
    }

    int portIn(int gpu) {
        return firstPort + 2 * gpu + 1;
    }

    boolean isMesh(int node) {
        return firstMeshPair[node] > 0;
    }

    /** For two GPUs of a node that {@link #isMesh}. */
    int meshPair(int from, int to) {
        int node = gpus.nodeOf(from);
        return firstMeshPair[node] + gpus.indexOf(from) * gpus.countIn(node) + gpus.indexOf(to);
    }

    /** NVLink, rings and tori stripe every transfer over all their lanes, whatever the routing. */
    boolean hashes(Network network, int node) {
        return routing == Routing.ECMP && (network == Network.SCALE_OUT || !stripes[node]);
    }

    /** Made when it is first needed, since only adaptive routing needs it. */
    synchronized Cuts cuts() {
        if (cuts == null) {
            cuts = new Cuts(this);
        }
        return cuts;
    }

    boolean adapts() {
        return routing == Routing.ADAPTIVE;
    }

    boolean isPacketSwitch(int element) {
        return isPacketSwitch[element];
    }

    /** By element. The array is the graph's own: do not change it. */
    boolean[] circuitSwitches() {
        return isCircuitSwitch;
    }

    /** The working cables from an element to circuit switches. */
    int cablesToCircuits(int element) {
        return cablesToCircuits[element];
    }

    boolean isBetweenPacketSwitches(int arc) {
        return isPacketSwitch[fabric.endA(arc / 2)] && isPacketSwitch[fabric.endB(arc / 2)];
    }

    /** Whether a link between packet switches has lost some of its cables, but not all. */
    boolean hasWeakenedLinks() {
        return hasWeakenedLinks;
    }

    double drawnCapacity(int arc) {
        return drawnCapacities[arc / 2];
    }

    int cable(int arc, int cable) {
        return firstCable[arc] + cable;
    }

    private void addNetwork(Network network, IntPredicate isUsable) {
        int links = fabric.links().size();
        int[] ends = new int[2 * links];
        int[] cables = new int[links];
        double[] rates = new double[links];
        boolean[] relays = new boolean[fabric.elements().size()];
        for (int element = 0; element < relays.length; element++) {
            relays[element] = fabric.element(element).kind() == ElementKind.PACKET_SWITCH
                    || fabric.element(element).kind() == ElementKind.CIRCUIT_SWITCH;
        }
        for (int link = 0; link < links; link++) {
            ends[2 * link] = fabric.endA(link);
            ends[2 * link + 1] = fabric.endB(link);
            if (fabric.isOn(link, network) && isUsable.test(link)) {
                cables[link] = failures.workingCables(link);
                rates[link] = fabric.cabling(link).rate();
                if (network == Network.SCALE_UP && fabric.isDirect(link)) {
                    relays[fabric.endA(link)] = true;
                    relays[fabric.endB(link)] = true;
                }
            }
        }
        graphs.put(network, new NetworkGraph(ends, cables, rates, relays));
        attachments.put(network, new Attachments(fabric, gpus, graph(network)));
    }

    private void addLinks() {
        IdentityHashMap<Cabling, Double> linkDelays = new IdentityHashMap<>();
        double[] switchDelays = fabric.elements().stream()
                .mapToDouble(element -> element.part().amount(Attribute.LATENCY).orElse(0))
                .toArray();
        for (int index = 0; index < fabric.links().size(); index++) {
            Link link = fabric.link(index);
            int cables = failures.workingCables(index);
            cablesToCircuits[fabric.endA(index)] += isCircuitSwitch[fabric.endB(index)] ? cables : 0;
            cablesToCircuits[fabric.endB(index)] += isCircuitSwitch[fabric.endA(index)] ? cables : 0;
            double delay = linkDelays.computeIfAbsent(link.cabling(), cabling -> LatencyBudget.ofLink(link));
            for (int arc = 2 * index; arc < 2 * index + 2; arc++) {
                double withSwitch = delay + switchDelays[arc % 2 == 0 ? fabric.endB(index) : fabric.endA(index)];
                set(arc, index, cables * link.cabling().rate(), withSwitch);
                for (int cable = 0; routing == Routing.ECMP && cable < cables; cable++) {
                    set(cable(arc, cable), index, link.cabling().rate(), withSwitch);
                }
            }
        }
    }

    private void set(int resource, int link, double capacity, double delay) {
        owners[resource] = link;
        capacities[resource] = capacity;
        delays[resource] = delay;
        isScaleOut[resource] = fabric.isOn(link, Network.SCALE_OUT);
    }

    /** Where all of a GPU's lanes go to switches, as in an NVL rack, it reaches even the GPUs beside it through those that work. */
    private void addPorts(int node) {
        int count = gpus.countIn(node);
        double rate = fabric.element(node)
                .part()
                .amount(Attribute.RATE)
                .orElseThrow(() -> BadInputException.misfit(
                        fabric.element(node).part().name() + " has no rate, so its traffic cannot be timed."));
        double drawn = 0;
        double working = 0;
        for (int link : fabric.linksAt(node)) {
            if (fabric.isOn(link, Network.SCALE_UP)) {
                stripes[node] |= fabric.isDirect(link) || fabric.cabling(link).strands() == 2;
                drawn += fabric.isDirect(link) ? 0 : fabric.cabling(link).bandwidth();
                working += fabric.isDirect(link) ? 0 : capacities[2 * link];
            }
        }
        double port = drawn >= count * rate && working > 0 ? Math.min(rate, working / count) : rate;
        for (int gpu = gpus.firstIn(node); gpu < gpus.firstIn(node) + count; gpu++) {
            Arrays.fill(capacities, portOut(gpu), portIn(gpu) + 1, port);
            Arrays.fill(owners, portOut(gpu), portIn(gpu) + 1, ~gpu);
            if (isMesh(node)) {
                int first = meshPair(gpu, gpus.firstIn(node));
                Arrays.fill(capacities, first, first + count, rate / Math.max(1, count - 1));
                Arrays.fill(owners, first, first + count, ~gpu);
            }
        }
    }

    /** Made when it is first needed, and not to be changed. */
    synchronized int[] domainOfNode() {
        if (domainOfNode == null) {
            domainOfNode = Domains.joinedBy(this, link -> true);
        }
        return domainOfNode;
    }

    synchronized CrossedPaths crossedPaths() {
        if (crossedPaths == null) {
            crossedPaths = new CrossedPaths(this);
        }
        return crossedPaths;
    }

    /** Whether a resource is a link between a ZCube's leaves, which adaptive switches go round when it is full. */
    public boolean hasDetours(int resource) {
        return adapts()
                && resource < firstPort
                && isScaleOut(resource)
                && isBetweenPacketSwitches(resource)
                && !crossedPaths().isEmpty();
    }
}
