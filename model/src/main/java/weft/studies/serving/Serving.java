package weft.studies.serving;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import weft.core.parameter.Settings;
import weft.core.text.BadInputException;
import weft.core.units.Unit;
import weft.engine.flow.RouteResult;
import weft.engine.parallelism.JobNetwork;
import weft.engine.parallelism.TrafficEstimate;
import weft.engine.transformer.UsualWorkload;
import weft.fabric.Network;
import weft.studies.SpeedResponse;
import weft.studies.StudyContext;
import weft.studies.training.ModelSettings;
import weft.studies.training.NetworkSettings;
import weft.studies.value.Delivery;

/** The serving study's output: the cheapest split and batch that the settings allow and that meet their limits. */
public final class Serving implements Delivery.Source, SpeedResponse {
    final Settings settings;
    final String modelName;
    final ServingTask task;
    final JobNetwork network;
    final double reconfiguration;
    final TokenPrice price;
    final ServingPoint point;
    final int usableGpus;

    private final ReplicaPlans plans;
    private final TrafficEstimate shape;
    private final boolean hasPools;
    private final List<Replica> allowed;

    Serving(StudyContext context) {
        ModelSettings.Named chosen = ModelSettings.chosen(
                context,
                UsualWorkload.of(context.fabric().gpus(), context.fabric().usualGpu()));
        settings = context.settings();
        modelName = chosen.name();
        network = context.outputOf(NetworkSettings.NETWORK);
        network.requireWorkingGpus();
        task = ServingTask.of(chosen.model(), network.gpu(), settings);
        plans = new ReplicaPlans(task, network);
        List<ReplicaPlan> fitting = plans.fitting(settings);
        if (fitting.isEmpty()) {
            throw new ServingFit(plans, settings).misfit();
        }
        reconfiguration = NetworkSettings.reconfiguration(context, task.model());
        usableGpus = network.usableGpus(1);
        shape = TrafficEstimate.of(network);
        hasPools = settings.get(ServingSettings.POOLS) == ServingSettings.Pools.SEPARATE;
        TokenPrice cancellable = TokenPrice.of(context);
        Optional<PrefillPool> pool = hasPools ? Optional.of(cheapestPool(cancellable)) : Optional.empty();
        allowed = passes(fitting, cancellable).stream()
                .map(pass -> new Replica(pass, pool))
                .toList();
        point = choose(cancellable);
        price = cancellable.uncancellable();
    }

    @Override
    public Delivery delivery() {
        double inService = point.gpus() / price.gpusOwned(point);
        return new Delivery(
                price.bill(), inService, 1, 1, point.tokensPerGpu() / TokenPrice.MILLION_A_SECOND_IN_HOURS, this);
    }

    @Override
    public double withSlower(Network slower, double factor) {
        ReplicaTraffic traffic = point.replica().pass().traffic();
        double waiting =
                Map.of(Cause.ALL_REDUCE, traffic.gather(), Cause.ALL_TO_ALL, traffic.experts()).entrySet().stream()
                        .filter(cause -> cause.getValue()
                                .filter(route -> route.crossesScaleOut() == (slower == Network.SCALE_OUT))
                                .isPresent())
                        .mapToDouble(cause -> point.token().of(cause.getKey()))
                        .sum();
        return point.timePerToken() / (point.timePerToken() + (factor - 1) * waiting);
    }

    /** Of every split that fits, whatever the settings fix. */
    List<Replica> allReplicas() {
        Map<ReplicaPlan, Replica> searched =
                allowed.stream().collect(Collectors.toMap(Replica::plan, replica -> replica));
        return passes(allPlans(), price).stream()
                .map(pass -> searched.getOrDefault(
                        pass.shard().plan(), new Replica(pass, point.replica().pool())))
                .toList();
    }

    boolean meetsLimits(ServingPoint candidate) {
        return overrun(candidate) <= 1;
    }

    boolean hasRoom(ServingPoint candidate) {
        return candidate.leastGpus() <= usableGpus;
    }

    /** The same split and batch, if light took so long to switch. */
    TimeByCause tokenWith(double seconds, ServingSettings.Circuits circuits) {
        return point.replica()
                .withReconfiguration(seconds, circuits)
                .running(point.running())
                .token();
    }

    /** With all that switching adds as a cause of its own. */
    TimeByCause tokenByCause() {
        TimeByCause instant = tokenWith(0, ServingSettings.Circuits.HELD);
        return instant.plus(Cause.RECONFIGURATION, point.timePerToken() - instant.total());
    }

    /** Where nothing meets the limits, it is what comes nearest.  */
    private ServingPoint choose(TokenPrice prices) {
        ToDoubleFunction<ServingPoint> merit = candidate -> candidate.tokensPerSecond() / prices.gpusOwned(candidate);
        Optional<Integer> concurrency = settings.get(ServingSettings.CONCURRENCY);
        List<ServingPoint> least = preferring(
                allowed.stream()
                        .map(replica -> concurrency.map(replica::at).orElseGet(() -> replica.atBatch(1)))
                        .toList(),
                candidate -> !candidate.queuesForMemory());
        // A split that the user gives is timed at its best, even where the fabric lacks the pool to feed it.
        boolean isGiven = settings.get(ServingSettings.TP).isPresent()
                || settings.get(ServingSettings.EP).isPresent();
        Predicate<ServingPoint> isBuildable =
                isGiven || least.stream().noneMatch(this::hasRoom) ? candidate -> true : this::hasRoom;
        Predicate<ServingPoint> willDo = isBuildable.and(this::meetsLimits);
        Optional<ServingPoint> cheapest = concurrency.isPresent()
                ? least.stream().filter(willDo).max(Comparator.comparingDouble(merit))
                : BatchSearch.best(allowed, willDo, prices::gpusOwned);
        return cheapest.orElseGet(() -> least.stream()
                .filter(isBuildable)
                .min(Comparator.comparingDouble(this::overrun))
                .orElseThrow());
    }

    /** It is free of the settings' split, which is the decode pool's. */
    private PrefillPool cheapestPool(TokenPrice prices) {
        List<PrefillPool> pools =
                passes(allPlans(), prices).stream().map(PrefillPool::of).toList();
        // The rest of the time is for the host, the queue and the steps of decoding.
        double limit = task.firstTokenLimit() / 2;
        return pools.stream()
                .filter(pool -> pool.seconds() <= limit)
                .min(Comparator.comparingDouble(
                        pool -> pool.gpuSeconds() / prices.shareOf(pool.plan()).mean()))
                .orElseGet(() -> Collections.min(pools, Comparator.comparingDouble(PrefillPool::seconds)));
    }

    private List<ReplicaPlan> allPlans() {
        return Stream.of(settings, Settings.NONE)
                .flatMap(fixed -> plans.fitting(fixed).stream())
                .distinct()
                .toList();
    }

    /** Plans that are never whole or have no route are left out, unless that leaves none. */
    private List<ForwardPass> passes(List<ReplicaPlan> some, TokenPrice prices) {
        ReplicaRouter router = new ReplicaRouter(network, shape, hasPools, prices.checkCancelled());
        List<RouteResult<ForwardPass>> passes = some.stream()
                .filter(plan -> prices.shareOf(plan).mean() != 0)
                .map(plan -> router.route(plan)
                        .map(traffic -> new ForwardPass(
                                new ReplicaShard(task, plan),
                                traffic.withReconfiguration(reconfiguration, settings.get(ServingSettings.CIRCUITS)))))
                .toList();
        if (passes.isEmpty()) {
            throw BadInputException.misfit(
                    "No replica of " + Unit.GPUS.format(some.get(0).gpus())
                            + " is ever whole on this trace. Choose a smaller split, or lower fault-rate.");
        }
        return RouteResult.anyOf(passes).orRefuse();
    }

    private double overrun(ServingPoint candidate) {
        return Math.max(
                candidate.timePerToken() / ServingSettings.tokenLimit(settings),
                candidate.firstToken().median() / task.firstTokenLimit());
    }

    private static <T> List<T> preferring(List<T> all, Predicate<T> isPreferred) {
        return all.stream().anyMatch(isPreferred)
                ? all.stream().filter(isPreferred).toList()
                : all;
    }
}
