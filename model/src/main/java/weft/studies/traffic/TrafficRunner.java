package weft.studies.traffic;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleConsumer;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import weft.core.parameter.Settings;
import weft.core.parameter.Toggle;
import weft.core.text.BadInputException;
import weft.core.text.Words;
import weft.core.units.Unit;
import weft.engine.flow.Algorithm;
import weft.engine.flow.CapacityGraph;
import weft.engine.flow.CollectiveTimer;
import weft.engine.flow.Demand;
import weft.engine.flow.FlowTimes;
import weft.engine.flow.Flows;
import weft.engine.flow.Gpus;
import weft.engine.flow.MeanCompletion;
import weft.engine.flow.RankMap;
import weft.engine.flow.RouteResult;
import weft.engine.flow.RoutedCollective;
import weft.engine.flow.Router;
import weft.engine.flow.TrafficPattern;
import weft.fabric.ElementKind;
import weft.fabric.Fabric;
import weft.fabric.FailureState;
import weft.fabric.Finding;
import weft.fabric.TargetNames;
import weft.io.demand.DemandReader;
import weft.io.nccl.NcclEvidence;
import weft.io.nccl.NcclLog;
import weft.io.nccl.NcclTest;
import weft.studies.Plot;
import weft.studies.SharedSettings;
import weft.studies.StudyContext;
import weft.studies.recovery.SwitchedLight;

/** Puts the settings and files of one run to the flow layer. */
final class TrafficRunner {
    private static final double[] FAILED_SHARES = {0, 0.01, 0.02, 0.05, 0.1, 0.2};
    private static final int MOST_GPUS_TO_SWEEP = 2048, MOST_FLOWS_TO_SWEEP = 2000;
    /** A node, or one of its GPUs, as in {@code node-3:5} or {@code node-3/gpu5}. */
    private static final Pattern GPU_OF_NODE =
            Pattern.compile("(.+?)\\s*(?::|[:/ -]gpu[ -]?)(\\d{1,4})", Pattern.CASE_INSENSITIVE);

    private final StudyContext context;
    private final Settings settings;
    private final Fabric fabric;

    private final CollectiveTimer.Options options;
    private final List<Finding> findings = new ArrayList<>();

    TrafficRunner(StudyContext context) {
        this.context = context;
        this.settings = context.settings();
        this.fabric = context.fabric();

        boolean relights = settings.get(TrafficParameters.RELIGHT) == Toggle.ON;
        this.options = new CollectiveTimer.Options(
                TrafficParameters.routing(settings, fabric),
                settings.get(TrafficParameters.LIBRARY),
                new Router.Options(settings.get(TrafficParameters.PXN) == Toggle.ON, settings.get(SharedSettings.SEED)),
                settings.get(TrafficParameters.OVER),
                settings.get(TrafficParameters.QUEUE_PAIRS),
                settings.get(TrafficParameters.SHARP) == Toggle.ON,
                relights,
                OverheadSettings.of(settings, fabric.usualGpu()),
                relights || fabric.count(ElementKind.CIRCUIT_SWITCH) > 0
                        ? SwitchedLight.reconfigurationSeconds(context)
                        : 0);
    }

    Traffic run() {
        Optional<Demand> file =
                context.file(TrafficParameters.FLOWS).map(text -> DemandReader.readFlows(text, FlowTimes.MOST_FLOWS));
        Optional<NcclLog> log = context.file(TrafficParameters.MEASURED)
                .map(text -> NcclLog.read(
                        text,
                        new NcclEvidence.Given(
                                settings.get(TrafficParameters.PATTERN),
                                settings.get(TrafficParameters.RANKS),
                                settings.get(TrafficParameters.RANKS_PER_NODE))));
        CollectiveTimer timer = timer(settings.get(TrafficParameters.FAILED_CABLES));
        log.ifPresent(found -> findings.addAll(found.findings()));
        file.ifPresent(found -> findings.addAll(found.warnings()));
        List<Traffic.MeasuredRun> measured =
                log.map(found -> predict(timer, found)).orElse(List.of());
        if (file.isPresent()) {
            Demand demand = file.get();
            Flows flows = flowsOf(demand, timer.graph());
            FlowTimes times = time(timer, flows, demand, context::progress).orRefuse();
            if (!times.isExact()) {
                findings.add(Finding.warning(
                        "flows-estimated",
                        "So many flows overlap that starts and ends close together were taken as one. A flow's time is then usually within 0.1%, though a very short one's can be further off.",
                        ""));
            }
            return new Traffic(
                    settings,
                    Words.count(flows.size(), "flow") + " of " + demand.name(),
                    timer,
                    timedOf(times, timer, gpusOf(flows)),
                    Optional.empty(),
                    demand.flows(),
                    sweep(
                            flows.size() <= MOST_FLOWS_TO_SWEEP,
                            damaged -> time(damaged, flows, demand, done -> {}).map(FlowTimes::last)),
                    measured,
                    findings);
        }
        TrafficPattern pattern = settings.get(TrafficParameters.PATTERN);
        double size = settings.get(TrafficParameters.SIZE);
        List<int[]> groups = RankMap.groups(
                timer.graph(),
                settings.get(TrafficParameters.RANKS),
                ranksPerNode(),
                settings.get(TrafficParameters.GROUPS),
                settings.get(TrafficParameters.PLACEMENT),
                context.random("placement", 0));
        Traffic.Collectives collective = route(timer, pattern, groups).orRefuse();
        RoutedCollective best = collective.at(size);
        BitSet nodes = new BitSet();
        groups.forEach(group -> Arrays.stream(group)
                .forEach(gpu -> nodes.set(timer.graph().gpus().nodeOf(gpu))));
        String subject =
                pattern.label() + " of " + Unit.BYTES.format(size) + " among " + Words.count(collective.ranks(), "rank")
                        + (groups.size() > 1 ? ", in each of " + Words.count(groups.size(), "group") : "");
        Traffic.Timed timed = new Traffic.Timed(
                best.seconds(size),
                MeanCompletion.of(timer, best, groups, size),
                best.graph(),
                best.busySeconds(size).toArray(),
                best.bottleneck(size),
                nodes,
                new double[0]);
        return new Traffic(
                settings,
                subject,
                timer,
                timed,
                Optional.of(collective),
                List.of(),
                sweep(true, damaged -> route(damaged, pattern, groups).map(routed -> routed.busBandwidth(size))),
                measured,
                findings);
    }

    private CollectiveTimer timer(double failedCables) {
        FailureState failures = context.failures().andRandomCables(failedCables, context.random("failed cables", 0));
        return new CollectiveTimer(
                new CapacityGraph(failures, options.routing(), false), options, context::checkCancelled);
    }

    private RouteResult<Traffic.Collectives> route(CollectiveTimer timer, TrafficPattern pattern, List<int[]> groups) {
        Algorithm algorithm = pattern == settings.get(TrafficParameters.PATTERN)
                ? settings.get(TrafficParameters.ALGORITHM)
                : Algorithm.AUTO;
        return timer.route(pattern, algorithm, groups)
                .map(routed -> new Traffic.Collectives(pattern, groups.get(0).length, routed));
    }

    private List<Traffic.MeasuredRun> predict(CollectiveTimer timer, NcclLog log) {
        List<Traffic.MeasuredRun> measured = new ArrayList<>();
        Gpus gpus = timer.graph().gpus();

        for (NcclLog.Run run : log.runs()) {
            try {
                List<int[]> groups = run.layout().on(timer.graph());
                boolean leavesNode = groups.stream()
                        .anyMatch(group ->
                                Arrays.stream(group).anyMatch(gpu -> gpus.nodeOf(gpu) != gpus.nodeOf(group[0])));
                measured.add(new Traffic.MeasuredRun(run, predict(timer, run, groups), leavesNode));
            } catch (BadInputException refusal) {
                throw BadInputException.misfit(
                        run.place() + ": this run does not fit the design. " + refusal.getMessage());
            }
        }
        if (measured.stream().noneMatch(Traffic.MeasuredRun::leavesNode)
                && gpus.nodes().count() > 1
                && findings.stream().noneMatch(finding -> finding.code().equals(NcclLog.NO_NETWORK))) {
            findings.add(Finding.warning(
                    NcclLog.NO_NETWORK,
                    "Each collective of the log stays within one node, so the network was not measured.",
                    NcclLog.NEEDS_MPI + "."));
        }
        return measured;
    }

    /** Sendrecv follows the order of the ranks. For a collective NCCL finds a good order itself. */
    private Traffic.Collectives predict(CollectiveTimer timer, NcclLog.Run run, List<int[]> groups) {
        return run.test() == NcclTest.SENDRECV
                ? new Traffic.Collectives(
                        run.pattern(),
                        run.layout().ranks(),
                        List.of(timer.routeShift(groups, 1).orRefuse()))
                : route(
                                timer,
                                run.pattern(),
                                groups.stream()
                                        .map(group ->
                                                Arrays.stream(group).sorted().toArray())
                                        .toList())
                        .orRefuse();
    }

    /** It ends at the first share that leaves a flow with no route. */
    private List<Plot.Point> sweep(boolean isQuick, Function<CollectiveTimer, RouteResult<Double>> figure) {
        List<Plot.Point> points = new ArrayList<>();
        boolean isWanted = settings.get(TrafficParameters.FAILURE_SWEEP)
                .map(toggle -> toggle == Toggle.ON)
                .orElse(isQuick && fabric.gpus() <= MOST_GPUS_TO_SWEEP);
        if (isWanted && IntStream.range(0, fabric.links().size()).anyMatch(fabric::isBetweenSwitches)) {
            for (double share : FAILED_SHARES) {
                RouteResult<Double> result = figure.apply(timer(share));
                if (result instanceof RouteResult.NoRoute<Double> none) {
                    findings.add(Finding.warning(
                            "failures-cut-off",
                            "With " + Unit.RATIO.format(share) + " of the cables between switches down, it cannot run. "
                                    + none.reason(),
                            ""));
                    break;
                }
                points.add(new Plot.Point(share, result.orRefuse()));
                context.progress((double) points.size() / FAILED_SHARES.length);
            }
        }
        return points;
    }

    private static RouteResult<FlowTimes> time(
            CollectiveTimer timer, Flows flows, Demand demand, DoubleConsumer progress) {
        return FlowTimes.of(
                timer,
                timer.domainsFor(List.of(gpusOf(flows))).get(0),
                flows,
                demand.flows().stream().mapToDouble(Demand.Flow::start).toArray(),
                progress);
    }

    private static int[] gpusOf(Flows flows) {
        return IntStream.range(0, flows.size())
                .flatMap(flow -> IntStream.of(flows.source(flow), flows.destination(flow)))
                .distinct()
                .toArray();
    }

    private static Traffic.Timed timedOf(FlowTimes times, CollectiveTimer timer, int[] gpus) {
        double[] busy = times.busySeconds();
        BitSet nodes = new BitSet();
        Arrays.stream(gpus).forEach(gpu -> nodes.set(timer.graph().gpus().nodeOf(gpu)));
        int busiest = IntStream.range(0, busy.length)
                .reduce((best, next) -> busy[next] > busy[best] ? next : best)
                .orElseThrow();
        return new Traffic.Timed(
                times.last(),
                new MeanCompletion(times.meanCompletion(), false),
                timer.graph(),
                busy,
                busiest,
                nodes,
                times.finishes());
    }

    private Flows flowsOf(Demand demand, CapacityGraph graph) {
        TargetNames names = new TargetNames(fabric);
        int[] ranks = RankMap.places(
                graph.gpus(),
                graph.gpus().nodes().filter(graph.failures()::isUp).toArray(),
                ranksPerNode());
        Flows flows = new Flows();
        for (Demand.Flow flow : demand.flows()) {
            int source = gpuOf(flow.from(), names, graph.gpus(), ranks);
            int destination = gpuOf(flow.to(), names, graph.gpus(), ranks);
            if (source == destination) {
                throw new BadInputException(flow.to().place() + ": the flow goes from a GPU to itself");
            }
            flows.add(source, destination, flow.bytes());
        }
        return flows;
    }

    /** A node's name stands for its first GPU, and a bare number for a rank. */
    private int gpuOf(Demand.Party party, TargetNames names, Gpus gpus, int[] ranks) {
        String name = party.name();
        Matcher ofNode = GPU_OF_NODE.matcher(name);
        boolean isWhole = names.find(name).isPresent() || !ofNode.matches();
        int node = names.find(isWhole ? name : ofNode.group(1)).orElse(Integer.MAX_VALUE);
        if (node < fabric.elements().size() && fabric.element(node).isNode()) {
            int index = isWhole ? 0 : Integer.parseInt(ofNode.group(2));
            if (index >= gpus.countIn(node)) {
                throw BadInputException.misfit(
                        party.place() + ": " + Words.quote(name) + " does not exist, since that node has "
                                + Words.count(gpus.countIn(node), "GPU") + ", counted from 0");
            }
            return gpus.firstIn(node) + index;
        }
        if (!name.matches("\\d{1,9}")) {
            throw BadInputException.misfit(
                    party.place() + ": " + Words.quote(name) + " is no node, GPU such as node-3:5, or rank");
        }
        if (Integer.parseInt(name) >= ranks.length) {
            throw BadInputException.misfit(party.place() + ": rank " + name + " does not exist, since there are "
                    + Words.count(ranks.length, "rank") + ", counted from 0");
        }
        return ranks[Integer.parseInt(name)];
    }

    private int ranksPerNode() {
        return settings.get(TrafficParameters.RANKS_PER_NODE).orElse(Integer.MAX_VALUE);
    }
}
