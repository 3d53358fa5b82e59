package weft.design.templates;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import weft.core.parameter.Parameter;
import weft.core.parameter.Settings;
import weft.design.GpuSystem;
import weft.design.Template;
import weft.design.scaleout.ScaleOutSettings;
import weft.fabric.Cabling;
import weft.fabric.FabricBuilder;
import weft.fabric.PortGroup;
import weft.fabric.parts.Parts;

/**
 * Separate domains of GPUs behind switch chips, as in DGX and NVL systems. Up to a rack of 72 GPUs, one tier of chips
 * on copper serves a domain. A larger one has twice the chips in each rack, and an optical spine.
 */
public final class SwitchDomainTemplate implements Template {
    private static final String GPU = "gb200";
    private static final String CHIP = "switch-28t";
    private static final String DAC = "dac-200g";
    private static final String UPLINK_MODULE = "1600g-nvl";
    private static final int RACK_GPUS = 72;
    private static final int LANES_PER_CHIP = 144;
    private static final int LEAVES_PER_RACK = 36;
    private static final int UPLINKS_PER_LEAF = 8;

    private final int lanesPerGpu;

    public SwitchDomainTemplate() {
        this(GpuSystem.GB200_NVL72.nvlinkLanes());
    }

    /** Other lanes than the usual suit only domains of one rack. */
    SwitchDomainTemplate(int lanesPerGpu) {
        this.lanesPerGpu = lanesPerGpu;
    }

    @Override
    public String id() {
        return "switch-domain";
    }

    @Override
    public String title() {
        return "Switch domains";
    }

    @Override
    public String description() {
        return "Separate domains of GPUs behind switch chips: DGX-8, NVL-36, NVL-72, NVL-576.";
    }

    @Override
    public List<Parameter<?>> parameters() {
        return ScaleOutSettings.after(Templates.DOMAIN_GPUS, Templates.NODES, Templates.GPUS_PER_NODE.asAdvanced());
    }

    @Override
    public Set<String> parts(Settings settings) {
        return Set.of(GPU, CHIP, DAC, UPLINK_MODULE, Templates.FIBRE, Templates.SERDES_224G, Templates.FEC);
    }

    @Override
    public long maxLinks(Settings settings) {
        long nodes = settings.get(Templates.NODES);
        int domainGpus = settings.get(Templates.DOMAIN_GPUS);
        if (domainGpus <= RACK_GPUS) {
            return nodes * chipsFor(domainGpus);
        }
        long racks = nodes / nodesPerRack(settings) + nodes / Templates.nodesPerDomain(settings) + 1;
        return (nodes + racks * UPLINKS_PER_LEAF) * LEAVES_PER_RACK;
    }

    @Override
    public void validate(Settings settings) {
        Templates.nodesPerDomain(settings);
    }

    @Override
    public void build(Settings settings, Parts parts, FabricBuilder fabric) {
        new Domains(settings, parts, fabric).build();
    }

    private static int nodesPerRack(Settings settings) {
        return RACK_GPUS / settings.get(Templates.GPUS_PER_NODE);
    }

    private int chipsFor(int gpus) {
        return Templates.divideUp(gpus * lanesPerGpu, LANES_PER_CHIP);
    }

    private final class Domains {
        private final Parts parts;
        private final FabricBuilder fabric;
        private final int gpusPerNode;
        private final int perDomain;
        private final int perRack;
        private final int racksPerDomain;
        private final List<String> nodes;
        private final Cabling downlink;
        private final Cabling uplink;
        private int leaves;
        private int spines;

        Domains(Settings settings, Parts parts, FabricBuilder fabric) {
            this.parts = parts;
            this.fabric = fabric;
            this.gpusPerNode = settings.get(Templates.GPUS_PER_NODE);
            this.perDomain = Templates.nodesPerDomain(settings);
            this.perRack = nodesPerRack(settings);
            this.racksPerDomain = Templates.divideUp(perDomain, perRack);
            this.downlink =
                    Templates.cabling(parts, "downlink", 1, 200e9, DAC, 1.5).withCablePerDirection();
            this.uplink = Templates.cabling(parts, "uplink", 1, 1600e9, Templates.FIBRE, 30)
                    .withCablePerDirection();
            this.nodes = Templates.addAll(
                    fabric,
                    settings.get(Templates.NODES),
                    i -> Templates.node(i, parts.get(GPU), gpusPerNode).inRack(rackOf(i)));
        }

        void build() {
            for (int first = 0; first < nodes.size(); first += perDomain) {
                int end = Math.min(first + perDomain, nodes.size());
                if (end - first <= perRack) {
                    addRack(first, end, chipsFor((end - first) * gpusPerNode));
                } else {
                    List<List<String>> racks = new ArrayList<>();
                    for (int node = first; node < end; node += perRack) {
                        racks.add(addRack(node, Math.min(node + perRack, end), LEAVES_PER_RACK));
                    }
                    addSpine(racks);
                }
            }
        }

        /** Domains smaller than a rack share one. */
        private int rackOf(int node) {
            return node / perDomain / Math.max(1, perRack / perDomain) * racksPerDomain + node % perDomain / perRack;
        }

        private List<String> addRack(int first, int end, int chipCount) {
            List<String> chips = Templates.addAll(
                    fabric,
                    chipCount,
                    i -> Templates.packetSwitch("leaf", leaves + i, parts.get(CHIP))
                            .inRack(rackOf(first))
                            .inPlane(i));
            leaves += chipCount;
            PortGroup copper = PortGroup.copper(parts.get(Templates.SERDES_224G));
            int lanes = gpusPerNode * lanesPerGpu;
            for (int node = first; node < end; node++) {
                for (int chip = 0; chip < chipCount; chip++) {
                    int width = Templates.share(lanes, chipCount, chip, node * (lanes % chipCount));
                    fabric.link(nodes.get(node), chips.get(chip), copper, downlink.withWidth(width));
                }
            }
            return chips;
        }

        /** Each leaf position is a plane with spines of its own, one for every two racks. */
        private void addSpine(List<List<String>> racks) {
            int perPlane = Templates.divideUp(racks.size(), 2);
            PortGroup ports = Templates.optics(parts, UPLINK_MODULE, Templates.SERDES_224G);
            for (int position = 0; position < LEAVES_PER_RACK; position++) {
                int plane = position;
                List<String> planeSpines = Templates.addAll(
                        fabric,
                        perPlane,
                        i -> Templates.packetSwitch("spine", spines + i, parts.get(CHIP))
                                .inPlane(plane));
                spines += perPlane;
                for (int rack = 0; rack < racks.size(); rack++) {
                    // Where a leaf cannot reach every spine, neighbouring racks overlap, which keeps the plane whole.
                    int turn = rack * UPLINKS_PER_LEAF / 2;
                    for (int i = 0; i < Math.min(perPlane, UPLINKS_PER_LEAF); i++) {
                        int width = Templates.share(UPLINKS_PER_LEAF, perPlane, i, 0);
                        String spine = planeSpines.get((i + turn) % perPlane);
                        fabric.link(racks.get(rack).get(plane), spine, ports, uplink.withWidth(width));
                    }
                }
            }
        }
    }
}
