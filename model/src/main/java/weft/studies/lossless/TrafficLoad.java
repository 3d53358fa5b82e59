package weft.studies.lossless;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import weft.core.parameter.Settings;
import weft.core.text.BadInputException;
import weft.core.text.Words;
import weft.engine.flow.Collective;
import weft.engine.flow.Demand;
import weft.engine.flow.Flows;
import weft.engine.flow.Phase;
import weft.engine.flow.ShortestPaths;
import weft.engine.flow.TrafficPattern;

/** The traffic of a run. */
record TrafficLoad(String label, List<Transfer> transfers) {
    static TrafficLoad of(PacketNetwork packetNetwork, Settings settings) {
        int[] hosts = hostsOf(packetNetwork, settings);
        TrafficSettings.Shape shape = settings.get(TrafficSettings.TRAFFIC);
        long flowBytes = Math.round(settings.get(TrafficSettings.FLOW_SIZE));
        String label = Words.capitalised(Words.keyOf(shape));
        int count = hosts.length;
        Stream<Transfer> pattern = switch (shape) {
            case INCAST -> lastOf(Collective.incast(count, (double) flowBytes), count - 1, hosts, settings);
            case PERMUTATION -> shifted(hosts, settings, flowBytes);
            case POISSON ->
                shifted(hosts, settings, flowBytes).map(transfer -> transfer.at(settings.get(TrafficSettings.LOAD)));
            case RING_ALL_REDUCE -> {
                Phase ring = Collective.ring(TrafficPattern.ALL_REDUCE, count);
                yield between(hosts, ring.flows())
                        .map(transfer -> transfer.inSteps(ring.stepsAcross(), (flowBytes + count - 1) / count));
            }
            case ALL_TO_ALL -> {
                requireFew(label, count * (count - 1L));
                yield between(hosts, Collective.allPairs(count, (double) flowBytes));
            }
            case VICTIM -> withVictim(hosts, settings, flowBytes);
        };
        return spread(label, pattern, settings.get(TrafficSettings.HOST_PORTS), 1);
    }

    /** A name that covers several nodes shares its bytes out evenly among them. */
    static TrafficLoad of(PacketNetwork packetNetwork, Settings settings, Demand demand) {
        HostGroups hostGroups = new HostGroups(packetNetwork);
        Stream<Transfer> flows = demand.flows().stream().flatMap(flow -> {
            Set<Integer> senders =
                    hostGroups.nodesOf(flow.from().name(), flow.from().place());
            Set<Integer> receivers =
                    hostGroups.nodesOf(flow.to().name(), flow.to().place());
            long pairs = (long) senders.size() * receivers.size()
                    - senders.stream().filter(receivers::contains).count();
            return flow.bytes() == 0
                    ? Stream.empty()
                    : senders.stream()
                            .flatMap(from -> receivers.stream()
                                    .filter(to -> !to.equals(from))
                                    .map(to -> Transfer.of(from, to, (long) Math.ceil(flow.bytes() / pairs))));
        });
        int ports = settings.get(TrafficSettings.HOST_PORTS);
        return spread(demand.name(), flows, ports, ports);
    }

    /** Those named, or else the first nodes that can reach each other. */
    static int[] hostsOf(PacketNetwork packetNetwork, Settings settings) {
        String among = settings.get(TrafficSettings.AMONG);
        Optional<Integer> most = settings.get(TrafficSettings.HOSTS);
        int bystanders = settings.get(TrafficSettings.TRAFFIC) == TrafficSettings.Shape.VICTIM ? 3 : 1;
        boolean nodesRelay = packetNetwork.fabric().nodesInOrder().anyMatch(packetNetwork::relays);
        int usual = Math.max(
                nodesRelay ? TrafficSettings.USUAL_RELAYING_HOSTS : TrafficSettings.USUAL_HOSTS,
                settings.get(TrafficSettings.SENDERS).orElse(0) + bystanders);
        int[] hosts = among.isEmpty()
                ? joined(packetNetwork).limit(most.orElse(usual)).toArray()
                : named(packetNetwork, among)
                        .limit(most.orElse(Integer.MAX_VALUE))
                        .toArray();
        if (hosts.length < 2) {
            throw BadInputException.misfit(
                    among.isEmpty()
                            ? "No two nodes can reach each other over the " + Words.keyOf(packetNetwork.network())
                                    + " network."
                            : "among: " + Words.quote(among) + " has fewer than two nodes");
        }
        return hosts;
    }

    int hosts() {
        return (int) transfers.stream()
                .flatMapToInt(transfer -> IntStream.of(transfer.from(), transfer.to()))
                .distinct()
                .count();
    }

    double bytes() {
        return transfers.stream()
                .mapToDouble(transfer -> (double) transfer.bytes() * transfer.steps())
                .sum();
    }

    private static IntStream named(PacketNetwork packetNetwork, String among) {
        HostGroups hostGroups = new HostGroups(packetNetwork);
        return Stream.of(among.split(",", -1))
                .filter(name -> !name.isBlank())
                .flatMap(name -> hostGroups.nodesOf(name, "among").stream())
                .distinct()
                .mapToInt(Integer::intValue)
                .filter(packetNetwork::isUp);
    }

    private static IntStream joined(PacketNetwork packetNetwork) {
        int[] nodes = packetNetwork
                .fabric()
                .nodesInOrder()
                .filter(node -> packetNetwork.attachmentOf(node).arcs().length > 0)
                .toArray();
        ShortestPaths paths = new ShortestPaths(packetNetwork.graph());
        for (int first : nodes) {
            paths.towards(packetNetwork.attachmentOf(first));
            int[] reached = Arrays.stream(nodes)
                    .filter(node -> node == first
                            || paths.distanceFrom(packetNetwork.attachmentOf(node)) != ShortestPaths.UNREACHED)
                    .toArray();
            if (reached.length > 1) {
                return Arrays.stream(reached);
            }
        }
        return IntStream.empty();
    }

    /** The flows' ranks are places in {@code hosts}. */
    private static Stream<Transfer> between(int[] hosts, Flows flows) {
        return IntStream.range(0, flows.size())
                .mapToObj(flow -> Transfer.of(
                        hosts[flows.source(flow)], hosts[flows.destination(flow)], (long) flows.amount(flow)));
    }

    /** The flows of the last senders, of whom there may be {@code most}. */
    private static Stream<Transfer> lastOf(Flows flows, int most, int[] hosts, Settings settings) {
        int senders = settings.get(TrafficSettings.SENDERS).orElse(most);
        if (senders > most) {
            throw BadInputException.misfit(
                    "senders is %d, but only %d of these hosts can send. Lower it, or let more hosts take part."
                            .formatted(senders, most));
        }
        return between(hosts, flows).skip(flows.size() - senders);
    }

    private static Stream<Transfer> shifted(int[] hosts, Settings settings, long flowBytes) {
        int count = hosts.length;
        int shift = settings.get(TrafficSettings.SHIFT).orElse(count / 2);
        if (shift % count == 0) {
            throw BadInputException.misfit(
                    "With a shift of %d, each of the %d hosts would send to itself.".formatted(shift, count));
        }
        return lastOf(Collective.shifted(count, shift, (double) flowBytes), count, hosts, settings);
    }

    /** The victim runs beside the incast, from next to its senders to next to its receiver. */
    private static Stream<Transfer> withVictim(int[] hosts, Settings settings, long flowBytes) {
        int last = hosts.length - 1;
        if (last < 3) {
            throw BadInputException.misfit("A victim flow needs four hosts: two of its own, and two for the incast.");
        }
        return Stream.concat(
                lastOf(Collective.incast(last, (double) flowBytes), last - 2, hosts, settings),
                Stream.of(new Transfer(hosts[last], hosts[1], 0, flowBytes, 1, 0, true)));
    }

    /** Repeats each transfer on each of a host's {@code ports}, with one in {@code parts} of its bytes. */
    private static TrafficLoad spread(String label, Stream<Transfer> pattern, int ports, int parts) {
        List<Transfer> transfers = new ArrayList<>();
        pattern.forEach(transfer -> {
            requireFew(label, (long) transfers.size() + ports);
            IntStream.range(0, ports)
                    .forEach(port -> transfers.add(transfer.on(port, (transfer.bytes() + parts - 1) / parts)));
        });
        if (transfers.isEmpty()) {
            throw BadInputException.misfit(label + " has nothing for one node to send to another.");
        }
        return new TrafficLoad(label, transfers);
    }

    private static void requireFew(String label, long flows) {
        if (flows > Collective.MOST_FLOWS) {
            throw BadInputException.misfit(
                    label + " makes more than " + Words.count(Collective.MOST_FLOWS, "flow") + ". Choose fewer hosts.");
        }
    }
}
