package weft.design.templates;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import weft.core.parameter.Basis;
import weft.core.parameter.Domain;
import weft.core.parameter.Parameter;
import weft.core.parameter.Settings;
import weft.core.text.Words;
import weft.core.units.Unit;
import weft.design.Property;
import weft.design.Template;
import weft.design.scaleout.ScaleOutSettings;
import weft.fabric.Cabling;
import weft.fabric.Element;
import weft.fabric.ElementKind;
import weft.fabric.FabricBuilder;
import weft.fabric.Finding;
import weft.fabric.Link;
import weft.fabric.PortGroup;
import weft.fabric.parts.Part;
import weft.fabric.parts.Parts;

/** Pods in which every leaf is joined to every spine. Several pods have a third tier, in one plane for each spine position. */
public record LeafSpineTemplate() implements Template {
    private static final Basis SMALL = Basis.choice("a small fabric with no oversubscription");

    public static final Parameter<Integer> LEAVES = Parameter.of("leaves", "Leaves")
            .means("Switches that nodes plug into, in each pod.")
            .taking(Domain.Count.of(1, 16_384).stoppingAt(1, 2, 4, 6, 8, 12, 16, 24, 32, 48, 64, 128))
            .byDefault("8", SMALL);
    public static final Parameter<Integer> SPINES = Parameter.of("spines", "Spines")
            .means("Switches that join a pod's leaves.")
            .taking(Domain.Count.of(0, 4096).stoppingAt(1, 2, 3, 4, 6, 8, 12, 16, 32, 64))
            .byDefault("4", SMALL);
    public static final Parameter<Integer> NODES_PER_LEAF = Parameter.of("nodes-per-leaf", "Nodes per leaf")
            .means("Nodes under each leaf.")
            .taking(Domain.Count.of(1, 1024).stoppingAt(1, 2, 4, 6, 8, 12, 16, 32, 64))
            .byDefault("4", SMALL);
    public static final Parameter<Integer> GPUS_PER_NODE = Templates.GPUS_PER_NODE
            .withDefault("8", Basis.datasheet("an eight-GPU server"))
            .asAdvanced();
    public static final Parameter<Double> LINK_RATE = Parameter.advanced("link-rate", "Link rate")
            .means("Of each connection. A node has one connection for each GPU.")
            .taking(Domain.Amount.of(Unit.BITS_PER_SECOND, "1G", "1.6T")
                    .stoppingAt("100G", "200G", "400G", "800G", "1.6T"))
            .byDefault("400G", Basis.datasheet("400GBASE-DR4"));
    public static final Parameter<Double> CABLE_LENGTH = Parameter.advanced("cable-length", "Cable length")
            .means("Of every link.")
            .taking(Domain.Amount.of(Unit.METRES, "0.1m", "100km")
                    .stoppingAt("1m", "2m", "5m", "10m", "30m", "100m", "500m", "2km"))
            .byDefault("30m", Basis.estimate("across a row of racks"));

    public static final Parameter<Integer> CONNECTORS = Parameter.advanced("patch-connectors", "Patch connectors")
            .means("How many each fibre passes, beyond the modules' own. They are LC or MPO, as suits the optics.")
            .taking(Domain.Count.of(0, Property.MOST_CONNECTORS))
            .byDefault("2", Basis.estimate("a patch panel at each end, as a cluster's fibres have"));

    public static final Parameter<Integer> PODS = Parameter.of("pods", "Pods")
            .means("Each has these leaves and spines. More than one adds a third tier, of core switches.")
            .taking(Domain.Count.of(1, 4096).stoppingAt(1, 2, 3, 4, 6, 8, 12, 16, 32))
            .byDefault("1", SMALL);
    public static final Parameter<Optional<Integer>> CORES = Parameter.advanced("cores", "Cores per plane")
            .means("The core switches above each spine position. With auto there are as many as a pod has leaves.")
            .taking(Domain.Count.of(1, 4096))
            .autoByDefault(Basis.choice("a fat tree"));
    public static final Parameter<Optional<Integer>> UPLINK_WIDTH = Parameter.advanced("uplink-width", "Uplink width")
            .means("Connections from each leaf to each spine. With auto there is one for each GPU of a node.")
            .taking(Domain.Count.of(1, 1024))
            .autoByDefault(SMALL);
    public static final Parameter<NodeWiring> WIRING = Parameter.of("wiring", "Wiring")
            .means("All of a node's GPUs to one leaf, or each GPU to the leaf of its own rail.")
            .taking(NodeWiring.class)
            .byDefault("top-of-rack", Basis.choice("the simpler wiring"));

    public enum NodeWiring {
        TOP_OF_RACK,
        RAIL_OPTIMISED
    }

    static final String SWITCH = "tomahawk-5";
    private static final String GPU = "h100";

    private static final String CIRCUIT_SWITCH = "mems-136";

    /** A circuit switch takes one fibre each way, so the modules before it multiplex their lanes by wavelength. */
    private record Optics(String direct, String throughSwitch, String serdes) {
        static Optics of(Settings settings) {
            double rate = settings.get(LINK_RATE);
            if (rate <= 400e9) {
                return new Optics("400g-dr4", "400g-fr4", Templates.SERDES_112G);
            }
            return rate <= 800e9
                    ? new Optics("800g-dr8", "800g-2fr4", Templates.SERDES_112G)
                    : new Optics("1600g-dr8", "1600g-4lr4", Templates.SERDES_224G);
        }
    }

    @Override
    public String id() {
        return "leaf-spine";
    }

    @Override
    public String title() {
        return "Leaf/Spine";
    }

    @Override
    public String description() {
        return "Nodes under leaf switches, and every leaf joined to every spine, as one scale-up domain.";
    }

    @Override
    public List<Parameter<?>> parameters() {
        return ScaleOutSettings.after(
                LEAVES,
                SPINES,
                NODES_PER_LEAF,
                PODS,
                WIRING,
                Templates.SPINE,
                GPUS_PER_NODE,
                LINK_RATE,
                CABLE_LENGTH,
                CONNECTORS,
                UPLINK_WIDTH,
                CORES);
    }

    @Override
    public Set<String> parts(Settings settings) {
        Optics optics = Optics.of(settings);
        Stream<String> spine =
                isOptical(settings) ? Stream.of(CIRCUIT_SWITCH, optics.throughSwitch(), "lc") : Stream.empty();
        return Stream.concat(
                        Stream.of(GPU, SWITCH, Templates.FIBRE, Templates.FEC, optics.direct(), optics.serdes(), "mpo"),
                        spine)
                .collect(Collectors.toSet());
    }

    @Override
    public long maxLinks(Settings settings) {
        long rails = isByRail(settings) ? settings.get(GPUS_PER_NODE) : 1;
        long inPod = settings.get(LEAVES) * (settings.get(SPINES) + rails * settings.get(NODES_PER_LEAF));
        return settings.get(PODS) * (inPod + (long) settings.get(SPINES) * coresPerPlane(settings));
    }

    @Override
    public void build(Settings settings, Parts parts, FabricBuilder fabric) {
        new Pods(settings, parts, fabric).build();
        int fromEachSpine = settings.get(LEAVES) * settings.get(UPLINK_WIDTH).orElse(settings.get(GPUS_PER_NODE));
        int cores = coresPerPlane(settings);
        if (cores > 0 && fromEachSpine % cores != 0) {
            int uplinks = cores * Templates.divideUp(fromEachSpine, cores);
            fabric.warn(Finding.warning(
                    Finding.SETTING_ADJUSTED,
                    "A spine's %s do not divide among %s, so it has %d."
                            .formatted(Words.count(fromEachSpine, "uplink"), Words.count(cores, "core"), uplinks),
                    "Choose a number of cores that divides " + fromEachSpine + "."));
        } else if (cores > 0
                && cores < settings.get(LEAVES)
                && settings.get(UPLINK_WIDTH).isEmpty()) {
            fabric.warn(Finding.warning(
                    Finding.SETTING_ADJUSTED,
                    "With %s a plane, each link to a core is widened to %s, so the fabric is no thinner."
                            .formatted(Words.count(cores, "core"), Words.count(fromEachSpine / cores, "connection")),
                    "To oversubscribe it, narrow the core links, whose key is all:core-link.width."));
        }
        int gpus = settings.get(GPUS_PER_NODE);
        if (isByRail(settings) && gpus > 1) {
            long nodes = (long) settings.get(NODES_PER_LEAF) * Math.min(settings.get(LEAVES), gpus);
            fabric.warn(Finding.warning(
                    Finding.SETTING_ADJUSTED,
                    "With rails, nodes-per-leaf is a leaf's share of the nodes: each leaf has one GPU of %s."
                            .formatted(Words.count(nodes, "node")),
                    ""));
        }
    }

    private static int coresPerPlane(Settings settings) {
        return settings.get(PODS) == 1 ? 0 : settings.get(CORES).orElse(settings.get(LEAVES));
    }

    private static boolean isByRail(Settings settings) {
        return settings.get(WIRING) == NodeWiring.RAIL_OPTIMISED;
    }

    private static boolean isOptical(Settings settings) {
        return settings.get(Templates.SPINE) == Templates.Spine.OPTICAL;
    }

    private record Pods(Settings settings, Parts parts, FabricBuilder fabric) {
        void build() {
            int pods = settings.get(PODS);
            int perLeaf = settings.get(NODES_PER_LEAF);
            int leavesInPod = settings.get(LEAVES);
            int planes = settings.get(SPINES);
            int gpus = settings.get(GPUS_PER_NODE);
            int rails = isByRail(settings) ? gpus : 1;
            int perPlane = coresPerPlane(settings);
            List<String> nodes = Templates.addAll(
                    fabric,
                    pods * leavesInPod * perLeaf,
                    i -> Templates.node(i, parts.get(GPU), gpus).inRack(i / perLeaf));
            List<String> leaves = Templates.addAll(
                    fabric,
                    pods * leavesInPod,
                    i -> Templates.packetSwitch("leaf", i, parts.get(SWITCH)).inRack(i));
            List<String> spines = Templates.addAll(
                    fabric,
                    pods * planes,
                    i -> pods == 1
                            ? top("spine", i)
                            : Templates.packetSwitch("spine", i, parts.get(SWITCH))
                                    .inPlane(i % planes));
            List<String> cores = Templates.addAll(
                    fabric, planes * perPlane, i -> top("core", i).inPlane(i / perPlane));

            PortGroup ports = ports(false);
            Cabling downlink = patched(cabling("downlink", gpus), ports);
            for (int node = 0; node < nodes.size(); node++) {
                // A node's rails are the leaves of its unit. A pod's last unit may be short, and then rails share
                // leaves.
                int inPod = node / perLeaf % leavesInPod;
                int unit = Math.min(rails, leavesInPod - inPod / rails * rails);
                for (int rail = 0; rail < unit; rail++) {
                    String leaf = leaves.get(node / perLeaf - inPod % rails + rail);
                    int share = Templates.share(gpus, unit, rail, node * (gpus % unit));
                    fabric.link(nodes.get(node), leaf, ports, downlink.withWidth(share));
                }
            }
            int width = settings.get(UPLINK_WIDTH).orElse(gpus);
            join(leaves, leaf -> group(spines, leaf / leavesInPod, planes), cabling("uplink", width), pods == 1);
            if (perPlane > 0) {
                int coreWidth = Math.min(Property.MAX_WIDTH, Templates.divideUp(leavesInPod * width, perPlane));
                join(spines, spine -> group(cores, spine % planes, perPlane), cabling("core-link", coreWidth), true);
            }
        }

        private static List<String> group(List<String> switches, int number, int size) {
            return switches.subList(number * size, (number + 1) * size);
        }

        private void join(List<String> lower, IntFunction<List<String>> above, Cabling cabling, boolean toTop) {
            boolean toCircuits = toTop && isOptical(settings);
            PortGroup up = ports(toCircuits);
            PortGroup down = toCircuits ? PortGroup.BARE : up;
            Cabling patched = patched(cabling, up);
            for (int i = 0; i < lower.size(); i++) {
                Link.End from = new Link.End(lower.get(i), up);
                above.apply(i).forEach(upper -> fabric.link(from, new Link.End(upper, down), patched));
            }
        }

        /** Only the top tier can be optical, since light cannot turn back down in a tier that also leads up. */
        private Element top(String role, int number) {
            return isOptical(settings)
                    ? Element.device(role + "-" + number, ElementKind.CIRCUIT_SWITCH, role, parts.get(CIRCUIT_SWITCH))
                    : Templates.packetSwitch(role, number, parts.get(SWITCH));
        }

        private PortGroup ports(boolean toCircuits) {
            Optics optics = Optics.of(settings);
            return Templates.optics(parts, toCircuits ? optics.throughSwitch() : optics.direct(), optics.serdes());
        }

        private Cabling patched(Cabling cabling, PortGroup ports) {
            Part connector =
                    parts.get(Cabling.InLine.connectorFor(ports.module().orElseThrow()));
            int count = settings.get(CONNECTORS);
            return count == 0
                    ? cabling
                    : cabling.withInLine(new Cabling.InLine(Optional.of(connector), count, Optional.empty()));
        }

        private Cabling cabling(String role, int width) {
            return Templates.cabling(
                    parts, role, width, settings.get(LINK_RATE), Templates.FIBRE, settings.get(CABLE_LENGTH));
        }
    }
}
