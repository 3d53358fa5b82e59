package weft.design.templates;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import weft.core.parameter.Basis;
import weft.core.parameter.Domain;
import weft.core.parameter.Parameter;
import weft.core.parameter.Settings;
import weft.design.Template;
import weft.design.scaleout.ScaleOutSettings;
import weft.fabric.Cabling;
import weft.fabric.FabricBuilder;
import weft.fabric.Link;
import weft.fabric.Network;
import weft.fabric.PortGroup;
import weft.fabric.parts.Parts;

/**
 * InfiniteHBD's ring: each node reaches the K nearest on either side through switching transceivers.
 *
 * <p>A link is eight fibres. A node has K bundles of eight transceivers, each bundle ending two links, and two internal DACs
 * for each GPU beyond K.
 */
public record KHopRingTemplate() implements Template {
    public static final Parameter<Integer> K = Parameter.of("k", "Hops (K)")
            .means("How many nodes each one reaches on either side. It can bypass K − 1 faults in a row.")
            .taking(Domain.Count.of(1, 16).stoppingAt(1, 2, 3, 4, 5, 6))
            .byDefault("2", Basis.paper("InfiniteHBD's main design"));

    public static final Parameter<Optional<Integer>> NODES_PER_TOR = Parameter.advanced(
                    "nodes-per-tor", "Nodes per ToR")
            .means(
                    "Nodes under each top-of-rack switch. With no scale-out, auto is 2 and 0 draws no ToRs; with one, both fill a leaf.")
            .taking(ScaleOutSettings.NODES_PER_TOR.domain())
            .byDefault("auto", Basis.estimate("2 reproduces InfiniteHBD's placement results"));

    private static final int USUAL_NODES_PER_TOR = 2;
    private static final String GPU = "ring-gpu";
    private static final String TRANSCEIVER = "ocstrx-800g";
    private static final String INTERNAL_DAC = "dac-1600g";
    private static final String TOR = "tomahawk-5";
    private static final String TOR_MODULE = "400g-dr4";
    private static final int BUNDLE_WIDTH = 8;
    private static final int NODES_PER_RACK = 8;

    @Override
    public String id() {
        return "khop-ring";
    }

    @Override
    public String title() {
        return "K-hop ring";
    }

    @Override
    public String description() {
        return "Nodes in a ring, joined by switching transceivers that bypass faults (InfiniteHBD).";
    }

    @Override
    public List<Parameter<?>> parameters() {
        return ScaleOutSettings.after(K, Templates.NODES, Templates.GPUS_PER_NODE.asAdvanced(), NODES_PER_TOR);
    }

    @Override
    public Set<String> parts(Settings settings) {
        return Set.of(
                GPU, TRANSCEIVER, INTERNAL_DAC, Templates.FIBRE, TOR, TOR_MODULE, Templates.SERDES_112G, Templates.FEC);
    }

    @Override
    public long maxLinks(Settings settings) {
        return (long) settings.get(Templates.NODES) * (settings.get(K) + 1);
    }

    @Override
    public void build(Settings settings, Parts parts, FabricBuilder fabric) {
        int count = settings.get(Templates.NODES);
        int gpus = settings.get(Templates.GPUS_PER_NODE);
        int k = settings.get(K);
        ScaleOutSettings.Wiring scaleOut = settings.get(ScaleOutSettings.WIRING);
        int asked = switch (scaleOut) {
            case NONE -> settings.get(NODES_PER_TOR).orElse(USUAL_NODES_PER_TOR);
            case TOR -> settings.get(NODES_PER_TOR).orElse(0);
            default -> 0;
        };
        int perTor = Math.max(1, asked);
        int tors = Templates.divideUp(count, perTor);
        int torsPerRack = Math.max(1, NODES_PER_RACK / perTor);
        // The ring is perTor lines end to end, each taking one node from every ToR, so that TP runs across ToRs.
        List<String> nodes = Templates.addAll(
                fabric,
                count,
                i -> Templates.node(i, parts.get(GPU), gpus)
                        .inRack(i % tors / torsPerRack)
                        .fittedWith(parts.get(INTERNAL_DAC), 2 * Math.max(0, gpus - k)));
        fabric.ring(nodes);
        fabric.cableInOrder(IntStream.range(0, count)
                .boxed()
                .sorted(Comparator.comparing(i -> i % tors))
                .map(nodes::get)
                .toList());

        Cabling ring = Templates.cabling(parts, "ring", BUNDLE_WIDTH, 800e9, Templates.FIBRE, 5);
        PortGroup transceivers = Templates.optics(parts, TRANSCEIVER, Templates.SERDES_112G);
        for (int hop = 1; hop <= k && 2 * hop <= count; hop++) {
            PortGroup forward = bundle(hop, k, "forward", transceivers);
            PortGroup back = bundle(hop, k, "back", transceivers);
            // Half way round, the hop forward and the hop back are one link.
            for (int i = 0; i < (2 * hop == count ? hop : count); i++) {
                fabric.link(
                        new Link.End(nodes.get(i), forward), new Link.End(nodes.get((i + hop) % count), back), ring);
            }
        }
        if (scaleOut == ScaleOutSettings.Wiring.NONE && asked > 0) {
            List<String> switches = Templates.addAll(
                    fabric,
                    tors,
                    i -> Templates.packetSwitch("tor", i, parts.get(TOR)).inRack(i / torsPerRack));
            Cabling toTor = Templates.cabling(parts, "scale-out", gpus, 400e9, Templates.FIBRE, 3)
                    .on(Network.SCALE_OUT);
            PortGroup ports = Templates.optics(parts, TOR_MODULE, Templates.SERDES_112G);
            for (int i = 0; i < count; i++) {
                fabric.link(nodes.get(i), switches.get(i % tors), ports, toTor);
            }
        }
    }

    /** A bundle reaches two neighbours: two hops on one side or, for the last of an odd K, one hop on both. */
    private static PortGroup bundle(int hop, int k, String side, PortGroup transceivers) {
        return transceivers.sharedAs(hop == k && k % 2 == 1 ? "both" : side + "-" + (hop + 1) / 2);
    }
}
