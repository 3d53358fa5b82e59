package weft.studies.traffic;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import weft.core.parameter.Basis;
import weft.core.parameter.Domain;
import weft.core.parameter.Parameter;
import weft.core.parameter.Settings;
import weft.core.parameter.Toggle;
import weft.core.units.Unit;
import weft.engine.flow.Algorithm;
import weft.engine.flow.CollectiveTimer;
import weft.engine.flow.Library;
import weft.engine.flow.RankMap;
import weft.engine.flow.TrafficPattern;
import weft.fabric.ElementKind;
import weft.fabric.Fabric;
import weft.fabric.Network;
import weft.fabric.parts.Attribute;
import weft.fabric.parts.Routing;
import weft.studies.FileSlot;
import weft.studies.SharedSettings;

/** What is sent, by whom, and how it is routed. */
public final class TrafficParameters {
    static final Parameter<TrafficPattern> PATTERN = Parameter.of("traffic.pattern", "Pattern")
            .means("Who sends to whom.")
            .taking(TrafficPattern.class)
            .byDefault("all-reduce", Basis.choice("most of training's traffic"))
            .asCondition();
    static final Parameter<Double> SIZE = Parameter.of("traffic.size", "Size")
            .means("As in nccl-tests: a rank's whole buffer. In a permutation or an incast, each flow's bytes.")
            .taking(Domain.Amount.of(Unit.BYTES, "1", "1024TiB")
                    .stoppingAt(
                            "1KiB", "16KiB", "256KiB", "1MiB", "4MiB", "16MiB", "64MiB", "256MiB", "1GiB", "4GiB",
                            "16GiB"))
            .byDefault("1GiB", Basis.choice("large enough for the links to set the pace"))
            .asCondition();
    static final Parameter<Optional<Integer>> RANKS = Parameter.of("traffic.ranks", "Ranks")
            .means("In all groups together. They fill the working nodes in order; with auto, all of them.")
            .taking(Domain.Count.of(2, 1 << 20)
                    .stoppingAt(2, 4, 8, 16, 32, 64, 72, 128, 256, 512, 1024, 2048, 4096, 8192, 16_384))
            .autoByDefault(Basis.choice("the whole fabric"));
    static final Parameter<Optional<Integer>> RANKS_PER_NODE = Parameter.advanced(
                    "traffic.ranks-per-node", "Ranks per node")
            .means("With auto, one on each GPU.")
            .taking(Domain.Count.of(1, 1024).stoppingAt(1, 2, 4, 8))
            .autoByDefault(Basis.choice("every GPU"));
    public static final Parameter<Optional<Routing>> ROUTING = Parameter.of("traffic.routing", "Routing")
            .means(
                    "With adaptive a flow divides over the shortest paths by the room that each has left, and with spray by the capacity of each switch's own links. With ecmp it takes one, by a hash.")
            .taking(Routing.class)
            .autoByDefault(Basis.choice("what the scale-out switch does"));
    static final Parameter<Algorithm> ALGORITHM = Parameter.advanced("traffic.algorithm", "Algorithm")
            .means("With auto, the quickest at this size that the fabric and the collectives allow.")
            .taking(Algorithm.class)
            .byDefault("auto", Basis.choice("as NCCL chooses"));
    static final Parameter<Integer> GROUPS = Parameter.of("traffic.groups", "Groups")
            .means("The ranks make this many equal groups, or tenants, which all run the pattern at once.")
            .taking(Domain.Count.of(1, 1 << 19).stoppingAt(1, 2, 4, 8, 16, 32, 64, 128))
            .byDefault("1", Basis.choice("one job"));
    static final Parameter<RankMap.Placement> PLACEMENT = Parameter.of("traffic.placement", "Placement")
            .means("Each group on neighbouring nodes, or on nodes drawn at random.")
            .taking(RankMap.Placement.class)
            .byDefault("packed", Basis.choice("a scheduler that knows the topology"));
    static final Parameter<Double> FAILED_CABLES = Parameter.of("traffic.failed-cables", "Failed cables")
            .means("The share of the cables between switches that are down, drawn at random.")
            .taking(Domain.Amount.of(Unit.RATIO, "0", "100%")
                    .stoppingAt("0", "0.1%", "0.5%", "1%", "2%", "5%", "10%", "20%"))
            .byDefault("0", Basis.choice("everything works"));
    static final Parameter<CollectiveTimer.Over> OVER = Parameter.advanced("traffic.over", "Between nodes")
            .means("With auto, scale-up within a domain and scale-out beyond it; on a ring, whichever is quicker.")
            .taking(CollectiveTimer.Over.class)
            .byDefault("auto", Basis.choice("as NCCL chooses"));
    public static final Parameter<Integer> QUEUE_PAIRS = Parameter.advanced("traffic.queue-pairs", "Queue pairs")
            .means(
                    "With ecmp, each transfer of a pattern is split into this many flows, hashed apart. NCCL's rings and trees have twice as many.")
            .taking(Domain.Count.of(1, 128).stoppingAt(1, 2, 4, 8, 16))
            .byDefault("1", Basis.choice("NCCL's default"));
    public static final Parameter<Library> LIBRARY = Parameter.advanced("traffic.collectives", "Collectives")
            .means(
                    "With nccl, the algorithms and channels that stock NCCL has. With ideal, also two-level algorithms and binary exchange, on every NIC.")
            .taking(Library.class)
            .byDefault("nccl", Basis.choice("what most clusters run"));
    public static final Parameter<Toggle> PXN = Parameter.advanced("traffic.pxn", "PXN")
            .means(
                    "A flow crosses the scale-up fabric to its destination's rail wherever that shortens its path, and not only where it must.")
            .taking(Toggle.class)
            .byDefault("on", Basis.choice("NCCL's default"));
    static final Parameter<Toggle> SHARP = toggle(
            "sharp",
            "Reduce in scale-out",
            "Lets auto choose reduction in scale-out switches that have it, which an operator must switch on.");
    static final Parameter<Toggle> RELIGHT = toggle(
            "binary-exchange",
            "Relight rings",
            "A ring lights other paths for each round of a binary exchange, and pays the recovery time.");
    static final Parameter<Optional<Toggle>> FAILURE_SWEEP = Parameter.advanced(
                    "traffic.failure-sweep", "Plot against failed cables")
            .means(
                    "It routes the traffic five more times. With auto it is drawn for up to 2,048 GPUs and 2,000 flows of a file.")
            .taking(Toggle.class)
            .autoByDefault(Basis.choice("keeps the sliders quick"));

    static final List<Parameter<?>> ALL = List.of(
            PATTERN,
            SIZE,
            RANKS,
            ROUTING,
            FAILED_CABLES,
            GROUPS,
            PLACEMENT,
            RANKS_PER_NODE,
            LIBRARY,
            ALGORITHM,
            OVER,
            QUEUE_PAIRS,
            PXN,
            SHARP,
            RELIGHT,
            FAILURE_SWEEP,
            SharedSettings.FAILED,
            SharedSettings.SEED);

    static final FileSlot FLOWS = new FileSlot(
            "flows",
            "Flows",
            "Your own flows, in place of the pattern: a table with source, destination, bytes and perhaps start_s.",
            "the pattern");
    static final FileSlot MEASURED = new FileSlot(
            "measured",
            "nccl-tests log",
            "The output of nccl-tests, to draw over the prediction for its own collectives and ranks.",
            "none");

    private TrafficParameters() {}

    private static Parameter<Toggle> toggle(String name, String label, String meaning) {
        return Parameter.advanced("traffic." + name, label)
                .means(meaning)
                .taking(Toggle.class)
                .byDefault("off", Basis.choice("it needs setting up"));
    }

    /** As set, or else that of the least able switch of the network that joins the nodes. One that does not say adapts. */
    public static Routing routing(Settings settings, Fabric fabric) {
        Network network = fabric.hasScaleOut() ? Network.SCALE_OUT : Network.SCALE_UP;
        return settings.get(ROUTING)
                .orElseGet(() -> IntStream.range(0, fabric.elements().size())
                        .filter(element -> fabric.element(element).kind() == ElementKind.PACKET_SWITCH
                                && fabric.networkOf(element) == network)
                        .mapToObj(element -> fabric.element(element).part())
                        .flatMap(part ->
                                Stream.of(Routing.values()).filter(routing -> part.has(Attribute.ROUTING, routing)))
                        .max(Comparator.naturalOrder())
                        .orElse(Routing.ADAPTIVE));
    }
}
