package weft.engine.parallelism;

import java.util.Arrays;
import java.util.EnumMap;
import java.util.Map;
import java.util.stream.IntStream;
import weft.engine.flow.Domains;
import weft.engine.flow.Library;
import weft.engine.flow.Overheads;
import weft.engine.flow.Phase;
import weft.engine.graph.LitLinks;
import weft.engine.graph.Ports;
import weft.fabric.AssumedScaleOut;
import weft.fabric.Fabric;
import weft.fabric.Network;
import weft.fabric.parts.Attribute;

/**
 * A closed form for collectives on a fabric that never blocks, with the flow layer's overheads. A search ranks its
 * thousands of splits by it, and then times the best few on the graph.
 *
 * @param domainGpus how many neighbouring GPUs scale-up switches join; on a ring, those of a node
 * @param scaleUp each GPU's bytes a second; likewise {@code scaleOut}
 */
public record TrafficEstimate(
        int nodeGpus,
        int domainGpus,
        boolean isRing,
        double scaleUp,
        double scaleOut,
        Library library,
        Overheads overheads) {
    /** Cut in the middle, a stretch of ring carries a quarter of an all-to-all's bytes each way. */
    private static final double RING_CUT = 4;

    public static TrafficEstimate of(JobNetwork network) {
        Fabric fabric = network.graph().fabric();
        Domains domains = Domains.connected(network.graph());
        int[] gpusInDomain = new int[fabric.elements().size()];
        IntStream.range(0, fabric.gpus()).forEach(gpu -> gpusInDomain[domains.of(gpu)]++);
        int node = network.graph().gpus().nodeOf(0);
        Map<Network, Double> drawn = new EnumMap<>(Network.class);
        Ports.at(fabric, node)
                .forEach(ports -> drawn.merge(ports.network(), ports.bandwidth() / network.gpusPerNode(), Double::sum));
        double links = network.isRing()
                ? LitLinks.ringBandwidth(fabric)
                : drawn.getOrDefault(Network.SCALE_UP, Double.POSITIVE_INFINITY);
        double scaleUp = Math.min(network.gpu().amount(Attribute.RATE).orElseThrow(), links);
        double scaleOut = network.assumed()
                .map(AssumedScaleOut::bitsPerSecond)
                .orElse(drawn.getOrDefault(Network.SCALE_OUT, scaleUp));
        return new TrafficEstimate(
                network.gpusPerNode(),
                network.isRing()
                        ? network.gpusPerNode()
                        : Arrays.stream(gpusInDomain).max().orElseThrow(),
                network.isRing(),
                scaleUp / Byte.SIZE,
                scaleOut / Byte.SIZE,
                network.library(),
                network.overheads());
    }

    public CollectiveTimes timesOf(RankLayout layout) {
        return (axis, bytes) -> seconds(layout, axis, bytes);
    }

    /** How many domains a group of this axis is spread over. */
    public int domainsOf(RankLayout layout, ParallelAxis axis) {
        int size = layout.size(axis);
        int together = Math.max(1, domainGpus / layout.stride(axis));
        return axis == ParallelAxis.TENSOR ? 1 : (size + together - 1) / together;
    }

    /** Whether each pipeline stage takes whole nodes. */
    public boolean fillsNodes(RankLayout layout) {
        return layout.stride(ParallelAxis.PIPELINE) % nodeGpus == 0;
    }

    public boolean leavesNode(RankLayout layout, ParallelAxis axis) {
        return (long) layout.stride(axis) * layout.size(axis) > nodeGpus;
    }

    /** A token goes once to each domain that holds any of its experts, or within one domain, once to each such GPU. */
    public int expertHolders(RankLayout layout) {
        int domains = domainsOf(layout, ParallelAxis.EXPERT);
        return domains > 1 ? domains : layout.ep();
    }

    /**
     * How many neighbouring GPUs the layout counts on scale-up links to join: a TP group, or an expert or context group
     * whose traffic stays on those links.
     */
    public int scaleUpGroup(RankLayout layout) {
        int experts = layout.tp() * layout.replicaStep();
        boolean areOnTheRing = isRing && experts / RING_CUT / scaleUp < 1 / scaleOut;
        return IntStream.of(experts, layout.tp() * layout.cp())
                .filter(gpus -> gpus > nodeGpus && (gpus <= domainGpus || (gpus == experts && areOnTheRing)))
                .max()
                .orElse(layout.tp());
    }

    private double seconds(RankLayout layout, ParallelAxis axis, double bytes) {
        int ranks = layout.size(axis);
        if (ranks == 1) {
            return 0;
        }
        int domains = domainsOf(layout, axis);
        double together = (double) ranks / domains;
        double within = bytes / (scaleUp * overheads.scaleUpEfficiency(ranks, Phase.Within.PLAIN));
        double across = bytes / (scaleOut * overheads.scaleOutEfficiency());
        // A ring has as many rails as the group has ranks in its emptiest domain.
        int inLast = ranks % Math.max(1, domainGpus / layout.stride(axis));
        double rails = inLast > 0 && domainGpus == nodeGpus ? inLast : together;
        double others = (ranks - 1.0) / ranks;
        double transfer = switch (axis) {
            case PIPELINE -> domains > 1 ? across : within;
            case EXPERT -> Math.max(within * (together - 1) / ranks, across * (domains - 1) / domains);
            default -> others * Math.max(together > 1 ? within : 0, domains > 1 ? across / rails : 0);
        };
        if (isRing
                && domains > 1
                && axis != ParallelAxis.PIPELINE
                && (axis == ParallelAxis.EXPERT || layout.tp() <= domainGpus)) {

            transfer = Math.min(
                    transfer,
                    within
                            * (axis == ParallelAxis.EXPERT
                                    ? layout.expertGpus() / RING_CUT
                                    : others * layout.stride(axis)));
        }
        // One ring passes every rank, where two levels pass only those of one domain.
        double stepsWithin = library == Library.NCCL ? ranks - domains : together - 1;
        double steps = axis == ParallelAxis.PIPELINE || axis == ParallelAxis.EXPERT
                ? domains > 1 ? overheads.stepAcross() : overheads.stepWithin()
                : stepsWithin * overheads.stepWithin()
                        + Phase.Across.RING.added((domains - 1) * overheads.stepAcross(), transfer);
        return overheads.launch() + steps + transfer + Math.sqrt(overheads.pipelining() * transfer);
    }
}
