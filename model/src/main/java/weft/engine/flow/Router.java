package weft.engine.flow;

import java.util.Arrays;
import java.util.function.Function;
import java.util.function.Supplier;
import weft.engine.graph.CountingSort;
import weft.fabric.Network;

/**
 * Gives each flow between two GPUs its resources and shares. The network is chosen first: scale-up within a domain, and
 * otherwise scale-out. Where a GPU's own rail does not lead there, the flow crosses the scale-up fabric first or last, as
 * NCCL's PXN does. Not thread-safe.
 */
public final class Router {
    static final int NO_GPU = -1;

    private final CapacityGraph capacity;
    private final Gpus gpus;
    private final Domains domains;
    private final Options options;
    private final CircuitDemand circuits;
    private final LinkBalance balance;
    private final NetworkRouter scaleUp;
    private final NetworkRouter scaleOut;
    private final CrossedPaths crossed;

    /** Hears of each resource that a flow uses, in any order. */
    public interface Sink {
        void add(int flow, int resource, double share);
    }

    /** Takes legs over one network. It may hold some back until it is told of a new destination, or that all are in. */
    interface Sender {
        void send(int flow, int source, int destination, int distance);

        /** It comes before the network is turned to that destination. */
        default void prepareFor(int destination) {}

        default void flush() {}
    }

    /** With {@code pxn}, a flow leaves its node by whichever GPU's rail is nearest to its destination. */
    public record Options(boolean pxn, int seed) {}

    public Router(CapacityGraph capacity, Domains domains, Options options) {
        this.capacity = capacity;
        this.gpus = capacity.gpus();
        this.domains = domains;
        this.options = options;
        this.circuits = new CircuitDemand(capacity);
        this.balance = new LinkBalance(capacity);
        this.crossed = capacity.crossedPaths();
        this.scaleUp = new NetworkRouter(capacity, Network.SCALE_UP, circuits, balance);
        this.scaleOut = new NetworkRouter(capacity, Network.SCALE_OUT, circuits, balance);
    }

    public RouteResult<Usage> usage(Flows flows, Runnable checkCancelled) {
        return route(flows, new Usage.Builder(flows.size()), checkCancelled).map(Usage.Builder::build);
    }

    /** What the amounts of flows that run together add up to on each resource. Adaptive switches stay as they have settled. */
    RouteResult<Loads> loads(Flows flows, Runnable checkCancelled) {
        return settle(() -> loadsOnce(flows, checkCancelled));
    }

    /** Runs {@code pass}, which gives the load on each resource, until adaptive switches have evened the loads out. */
    RouteResult<Loads> settle(Supplier<RouteResult<Loads>> pass) {
        if (!crossed.isEmpty()) {
            return pass.get().map(crossed::withDetours);
        }
        return balance.settle(
                () -> {
                    RouteResult<Loads> loads = pass.get();
                    scaleUp.reweigh();
                    scaleOut.reweigh();
                    return loads;
                },
                () -> scaleUp.hops() + scaleOut.hops());
    }

    private RouteResult<Loads> loadsOnce(Flows flows, Runnable checkCancelled) {
        Loads loads = new Loads(capacity.capacities().length);
        Sink sink = (flow, resource, share) -> loads.add(resource, share * flows.amount(flow));
        return route(flows, sink, links -> new SprayBatch(links, oneByOne(links, sink), flows, loads), checkCancelled)
                .map(filled -> loads);
    }

    /** Gives {@code sink} back once it has heard of every flow, or names the first flow that has no route. */
    public <S extends Sink> RouteResult<S> route(Flows flows, S sink, Runnable checkCancelled) {
        return route(flows, sink, links -> oneByOne(links, sink), checkCancelled);
    }

    private Sender oneByOne(NetworkRouter links, Sink sink) {
        return (flow, source, destination, distance) ->
                links.send(flow, FlowHash.keyOf(flow, options.seed()), source, destination, distance, sink);
    }

    private <S extends Sink> RouteResult<S> route(
            Flows flows, S sink, Function<NetworkRouter, Sender> senders, Runnable checkCancelled) {
        // A leg's amount is the number of its flow.
        Flows inDomains = new Flows();
        Flows between = new Flows();
        for (int flow = 0; flow < flows.size(); flow++) {
            int source = flows.source(flow);
            int destination = flows.destination(flow);
            if (!isUp(source) || !isUp(destination)) {
                return noRoute(source, destination);
            }
            if (domains.of(source) == domains.of(destination)) {
                inDomains.add(source, destination, flow);
            } else if (!crossed.send(flow, FlowHash.keyOf(flow, options.seed()), source, destination, sink)) {
                between.add(source, destination, flow);
            }
        }
        if (between.size() > 0 && !capacity.fabric().hasScaleOut()) {
            return noRoute(between.source(0), between.destination(0));
        }
        return routeBetween(between, inDomains, senders, checkCancelled)
                .flatMap(legs -> routeInDomains(legs, senders.apply(scaleUp), sink, checkCancelled));
    }

    CapacityGraph capacity() {
        return capacity;
    }

    Domains domains() {
        return domains;
    }

    boolean prefersNearestRail() {
        return options.pxn();
    }

    CircuitDemand circuits() {
        return circuits;
    }

    NetworkRouter over(Network network) {
        return network == Network.SCALE_UP ? scaleUp : scaleOut;
    }

    /** The GPU by which {@code source} reaches the destination that the scale-out network is turned to, or {@link #NO_GPU}. */
    int exitFor(int source) {
        int nearest = scaleOut.distanceFrom(source);
        if (nearest != ShortestPaths.UNREACHED && !options.pxn()) {
            return source;
        }
        int exit = nearest == ShortestPaths.UNREACHED ? NO_GPU : source;
        int node = gpus.nodeOf(source);
        int first = gpus.firstIn(node);
        for (int i = 1, count = gpus.countIn(node); i < count; i++) {
            int other = first + (source - first + i) % count;
            int distance = scaleOut.distanceFrom(other);
            if (distance < nearest) {
                nearest = distance;
                exit = other;
            }
        }
        return exit != NO_GPU
                ? exit
                : Arrays.stream(domains.standIns(source))
                        .filter(other -> scaleOut.distanceFrom(other) != ShortestPaths.UNREACHED)
                        .findFirst()
                        .orElse(NO_GPU);
    }

    /** Between two GPUs, or nothing if they are one: the ports, and in a mesh the link between them. */
    void crossPorts(int flow, int source, int destination, double amount, Sink sink) {
        if (source != destination) {
            sink.add(flow, capacity.portOut(source), amount);
            sink.add(flow, capacity.portIn(destination), amount);
            if (capacity.isMesh(gpus.nodeOf(source)) && gpus.nodeOf(source) == gpus.nodeOf(destination)) {
                sink.add(flow, capacity.meshPair(source, destination), amount);
            }
        }
    }

    <T> RouteResult<T> noRoute(int source, int destination) {
        String reason = !isUp(source) || !isUp(destination)
                ? "One of them has failed."
                : domains.of(source) != domains.of(destination)
                                && !capacity.fabric().hasScaleOut()
                        ? "No scale-up links join them, and no scale-out network is drawn. Set scale-out=rail, or keep the ranks within one domain."
                        : "No working links join them.";
        return new RouteResult.NoRoute<>("The flow from %s to %s has no route. %s"
                .formatted(gpus.nameOf(source), gpus.nameOf(destination), reason));
    }

    /** Each attempt enters the destination's domain by the next of its stand-ins. It gives back {@code inDomains}, with the legs that it has added. */
    private RouteResult<Flows> routeBetween(
            Flows between, Flows inDomains, Function<NetworkRouter, Sender> senders, Runnable checkCancelled) {
        Flows legs = between;
        for (int attempt = 0; legs.size() > 0; attempt++) {
            int[] entries = new int[legs.size()];
            for (int leg = 0; leg < entries.length; leg++) {
                int[] standIns =
                        attempt == 0 ? new int[] {legs.destination(leg)} : domains.standIns(legs.destination(leg));
                if (attempt == standIns.length) {
                    return noRoute(legs.source(leg), legs.destination(leg));
                }
                entries[leg] = standIns[attempt];
            }
            legs = sendToEntries(legs, entries, inDomains, senders.apply(scaleOut), checkCancelled);
        }
        return new RouteResult.Routed<>(inDomains);
    }

    /** Returns the flows that cannot reach their entry. */
    private Flows sendToEntries(Flows legs, int[] entries, Flows inDomains, Sender sender, Runnable checkCancelled) {
        Attachments attachments = scaleOut.attachments();
        Flows unrouted = new Flows();
        for (int leg :
                CountingSort.order(legs.size(), index -> attachments.classOf(entries[index]), attachments.classes())) {
            checkCancelled.run();
            int flow = (int) legs.amount(leg);
            int source = legs.source(leg);
            sender.prepareFor(entries[leg]);
            scaleOut.towards(entries[leg]);
            int exit = attachments.isLinked(entries[leg]) ? exitFor(source) : NO_GPU;
            if (exit == NO_GPU) {
                unrouted.add(source, legs.destination(leg), flow);
                continue;
            }
            sender.send(flow, exit, entries[leg], scaleOut.distanceFrom(exit));
            if (exit != source) {
                inDomains.add(source, exit, flow);
            }
            if (entries[leg] != legs.destination(leg)) {
                inDomains.add(entries[leg], legs.destination(leg), flow);
            }
        }
        sender.flush();
        return unrouted;
    }

    private <S extends Sink> RouteResult<S> routeInDomains(Flows legs, Sender sender, S sink, Runnable checkCancelled) {
        Attachments attachments = scaleUp.attachments();
        for (int leg : CountingSort.order(
                legs.size(), index -> attachments.classOf(legs.destination(index)), attachments.classes())) {
            int flow = (int) legs.amount(leg);
            int source = legs.source(leg);
            int destination = legs.destination(leg);
            crossPorts(flow, source, destination, 1, sink);
            if (gpus.nodeOf(source) != gpus.nodeOf(destination)) {
                checkCancelled.run();
                sender.prepareFor(destination);
                scaleUp.towards(destination);
                int distance = scaleUp.distanceFrom(source);
                if (distance == ShortestPaths.UNREACHED) {
                    return noRoute(source, destination);
                }
                sender.send(flow, source, destination, distance);
            }
        }
        sender.flush();
        return new RouteResult.Routed<>(sink);
    }

    private boolean isUp(int gpu) {
        return capacity.failures().isUp(gpus.nodeOf(gpu));
    }
}
