package weft.engine.faults;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.IntPredicate;
import java.util.stream.DoubleStream;
import org.apache.commons.math3.distribution.ExponentialDistribution;
import org.apache.commons.math3.random.RandomGenerator;
import weft.core.text.BadInputException;
import weft.core.units.Unit;
import weft.engine.cost.Inventory;
import weft.engine.graph.Ports;
import weft.engine.optics.PartValues;
import weft.fabric.Fabric;
import weft.fabric.Finding;
import weft.fabric.Link;
import weft.fabric.Network;
import weft.fabric.parts.Attribute;
import weft.fabric.parts.Part;
import weft.fabric.parts.PartKind;

/** Faults of the fabric's own switches, modules and cables, drawn from their failure rates. A server trace has none of them. */
public final class PartFaults {
    private static final double MOST_FAULTS = 2_000_000;

    /** FIT counts failures in a billion hours. */
    private static final double SECONDS_PER_FIT = 1e9 * 3600;

    /** What one part's fault takes down: an element, or so many {@code cables} of each of some links. */
    private record Source(PartKind kind, int element, List<Integer> links, int cables) {}

    private final Fabric fabric;
    private final List<Source> parts = new ArrayList<>();
    private final double[] cumulativeRates;
    private final Map<PartKind, Double> ratesByKind = new EnumMap<>(PartKind.class);
    private final PartValues readings = new PartValues();
    private final double horizon;
    private final double repair;

    /**
     * How parts fail.
     *
     * @param rate how many times as often as they state
     * @param repair the seconds that it takes to replace a part
     * @param withNics whether NICs fail too, which they should not where a trace of servers has their faults
     */
    public record Options(double rate, double repair, OpticalStress stress, boolean withNics) {}

    /** With no {@code options}, no part fails. */
    public PartFaults(Fabric fabric, Optional<Options> options, double horizon) {
        this.fabric = fabric;
        this.horizon = horizon;
        this.repair = options.map(Options::repair).orElse(0.0);
        this.cumulativeRates =
                options.map(given -> new Sources(given).cumulativeRates()).orElse(new double[0]);
        if (expectedFaults() > MOST_FAULTS) {
            throw new BadInputException("The parts would fail %s times a run; the limit is %s. Shorten the horizon."
                    .formatted(Unit.NUMBER.format(expectedFaults()), Unit.NUMBER.format(MOST_FAULTS)));
        }
    }

    /** Over the horizon, by the kind of part. */
    public Map<PartKind, Double> expectedByKind() {
        Map<PartKind, Double> expected = new EnumMap<>(ratesByKind);
        expected.replaceAll((kind, rate) -> rate * horizon);
        return expected;
    }

    public double expectedFaults() {
        return totalRate() * horizon;
    }

    /** Each second, of the modules that serve a link which is {@code chosen}. */
    public double moduleFaultRate(IntPredicate chosen) {
        double rate = 0;
        for (int part = 0; part < parts.size(); part++) {
            Source source = parts.get(part);
            if (source.kind == PartKind.MODULE && source.links.stream().anyMatch(chosen::test)) {
                rate += cumulativeRates[part] - (part == 0 ? 0 : cumulativeRates[part - 1]);
            }
        }
        return rate;
    }

    /** A part with no failure rate never fails here, and that is said. */
    public List<Finding> warnings() {
        return readings.unknowns();
    }

    /** Adds one draw: a Poisson process, with each fault falling on a part in proportion to its rate. */
    public void draw(RandomGenerator random, FaultSchedule.Builder schedule) {
        if (parts.isEmpty()) {
            return;
        }
        ExponentialDistribution gaps = new ExponentialDistribution(random, 1 / totalRate());
        for (double time = gaps.sample(); time < horizon; time += gaps.sample()) {
            int found = Arrays.binarySearch(cumulativeRates, random.nextDouble() * totalRate());
            Source source = parts.get(found < 0 ? ~found : found);
            if (source.links.isEmpty()) {
                schedule.add(source.element, time, time + repair, source.kind.label());
            }
            for (int link : source.links) {
                schedule.addCables(fabric, link, source.cables, time, time + repair, source.kind.label());
            }
        }
    }

    private double totalRate() {
        return cumulativeRates.length == 0 ? 0 : cumulativeRates[cumulativeRates.length - 1];
    }

    /** A cable takes down itself alone, and a module the cables that are plugged into it. */
    private final class Sources implements Inventory.Visitor {
        private final DoubleStream.Builder cumulative = DoubleStream.builder();
        private final boolean hasScaleOut = fabric.hasScaleOut();
        private final Options options;
        private double total;

        Sources(Options options) {
            this.options = options;
        }

        double[] cumulativeRates() {
            Inventory.walk(fabric, this);
            if (options.withNics()) {
                fabric.nodesInOrder().forEach(this::addNics);
            }
            return cumulative.build().toArray();
        }

        @Override
        public void device(int element, Network network, Part part) {
            add(network, part, 1, new Source(part.kind(), element, List.of(), 0));
        }

        /** What is inside a node fails as the node does, which the trace already covers. */
        @Override
        public void fitting(int element, Network network, Part part, long count) {}

        @Override
        public void modules(int element, Ports ports, Part part) {
            List<Integer> links = ports.links();
            // A switching transceiver serves every link of its group, and a broken-out module only its share of them.
            boolean servesAll = ports.group().switchesLight();
            int each = servesAll ? links.size() : (links.size() + ports.modules() - 1) / ports.modules();
            int cables = servesAll ? ports.group().breakout() : (ports.group().breakout() + each - 1) / each;
            for (int first = 0; first < links.size(); first += each) {
                List<Integer> share = links.subList(first, Math.min(links.size(), first + each));
                add(
                        ports.network(),
                        part,
                        (double) ports.modules()
                                * share.size()
                                / links.size()
                                * options.stress().of(share),
                        new Source(part.kind(), element, share, cables));
            }
        }

        @Override
        public void cabling(int link, Network network, Part part, long count) {
            add(network, part, (double) count, new Source(part.kind(), fabric.endA(link), List.of(link), 1));
        }

        /** A NIC takes its GPU's links on every plane with it. A link that no GPU owns has a NIC for each cable. */
        private void addNics(int node) {
            Optional<Part> nic = fabric.element(node)
                    .nic()
                    .or(() -> fabric.assumed().in(node).keySet().stream()
                            .filter(part -> part.kind() == PartKind.NIC)
                            .findFirst());
            Map<Integer, List<Integer>> byGpu = new TreeMap<>();
            Arrays.stream(fabric.linksAt(node))
                    .filter(link -> fabric.isOn(link, Network.SCALE_OUT))
                    .forEach(link -> byGpu.computeIfAbsent(fabric.link(link).gpu(), gpu -> new ArrayList<>())
                            .add(link));
            nic.ifPresent(part -> byGpu.forEach((gpu, links) -> {
                if (gpu == Link.End.SHARED) {
                    links.forEach(link -> cabling(
                            link, Network.SCALE_OUT, part, fabric.cabling(link).width()));
                } else {
                    add(Network.SCALE_OUT, part, 1, new Source(part.kind(), node, links, Integer.MAX_VALUE));
                }
            }));
        }

        private void add(Network network, Part part, double count, Source source) {
            boolean carriesTraffic = network == Network.SCALE_UP || (network == Network.SCALE_OUT && hasScaleOut);
            double rate = carriesTraffic
                    ? options.rate() * count * readings.amount(part, Attribute.FAILURE_RATE) / SECONDS_PER_FIT
                    : 0;
            if (rate > 0) {
                total += rate;
                cumulative.add(total);
                parts.add(source);
                ratesByKind.merge(part.kind(), rate, Double::sum);
            }
        }
    }
}
