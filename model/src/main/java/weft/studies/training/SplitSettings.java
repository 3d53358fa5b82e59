package weft.studies.training;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.apache.commons.math3.util.ArithmeticUtils;
import weft.core.parameter.Basis;
import weft.core.parameter.Domain;
import weft.core.parameter.Parameter;
import weft.core.parameter.Settings;
import weft.core.parameter.Toggle;
import weft.core.text.Words;
import weft.engine.parallelism.ParallelAxis;
import weft.engine.parallelism.RankLayout;
import weft.engine.parallelism.TrafficEstimate;
import weft.studies.training.ParallelismPlan.Recompute;

/** The parts of a split that the user may fix. The search tries the rest. */
final class SplitSettings {
    private static final int LONG_SEQUENCE = 32_768;
    private static final int MOST_INTERLEAVED = 12;
    private static final List<Recompute> LEAST_FIRST = List.of(Recompute.NONE, Recompute.SELECTIVE, Recompute.FULL);

    static final Parameter<Optional<Integer>> PP = open("pp", "Pipeline stages", 4096);
    static final Parameter<Optional<Integer>> DP = open("dp", "Data-parallel replicas", 1 << 20);
    static final Parameter<Optional<Integer>> CP =
            open("cp", "Context-parallel size", 4096).asAdvanced();
    static final Parameter<Optional<Integer>> EP =
            open("ep", "Expert-parallel size", 4096).asAdvanced();
    static final Parameter<Optional<Integer>> EXPERT_TP = Parameter.advanced("training.expert-tp", "TP size of experts")
            .means(
                    "How many GPUs each expert is split among, where ep is above 1. It divides tp. With 1, an expert group spans the ranks of TP groups.")
            .taking(Domain.Count.of(1, 4096))
            .autoByDefault(Basis.choice("the quicker of tp and 1"));
    static final Parameter<Optional<Integer>> MICROBATCH =
            open("microbatch", "Microbatch", 4096).asAdvanced();
    static final Parameter<Optional<Integer>> INTERLEAVE =
            open("interleave", "Interleaved stages", 256).asAdvanced();
    static final Parameter<Recompute> RECOMPUTE = Parameter.of("training.recompute", "Recompute")
            .means("What is computed again in place of being kept. Selective includes sequence parallelism.")
            .taking(Recompute.class)
            .byDefault("auto", Basis.choice("the quickest that fits"));
    static final Parameter<Optional<Toggle>> SHARDING = toggle(
            "fsdp",
            "Sharded weights (FSDP)",
            "Each replica keeps its share of the weights, and gathers the rest for every microbatch. With auto it is tried where there is one stage and the software is fused.");
    static final Parameter<Optional<Toggle>> DUALPIPE = toggle(
            "dualpipe",
            "DualPipe",
            "Feeds the pipeline from both ends, which hides the experts' traffic and doubles the weights. With auto it is tried where that traffic leaves the scale-up domain.");

    static final List<Parameter<?>> PARAMETERS =
            List.of(PP, DP, RECOMPUTE, CP, EP, EXPERT_TP, MICROBATCH, INTERLEAVE, SHARDING, DUALPIPE);

    private final Settings settings;
    private final TrainingTask task;
    private final boolean isFused;
    private final TrafficEstimate network;
    private final List<Recompute> recomputes;
    private final Optional<Integer> fixedDp;
    private final boolean isEpFixed;
    private final Map<Integer, List<Schedule>> schedulesByPp = new ConcurrentHashMap<>();

    SplitSettings(Settings settings, TrainingTask task, boolean isFused, TrafficEstimate network) {
        this.settings = settings;
        this.task = task;
        this.isFused = isFused;
        this.network = network;
        this.recomputes = settings.get(RECOMPUTE) == Recompute.AUTO ? LEAST_FIRST : List.of(settings.get(RECOMPUTE));
        this.fixedDp = settings.get(DP);
        this.isEpFixed = settings.get(EP).isPresent();
    }

    /** All that the settings leave open, each with as many replicas as {@code gpus} hold and the batch has use for. */
    List<Shape> shapes(int tp, long gpus) {
        int experts = task.model().experts().count();
        int[] cps = options(
                CP,
                IntStream.iterate(1, cp -> cp == 1 || (task.sequence() >= LONG_SEQUENCE && cp <= 64), cp -> 2 * cp));
        int[] eps = options(
                EP, IntStream.iterate(1, ep -> ep <= experts, ep -> 2 * ep).filter(ep -> experts % ep == 0));
        int[] expertTps = options(EXPERT_TP, IntStream.of(tp, 1).distinct());
        int[] microbatches = microbatches();
        List<Shape> shapes = new ArrayList<>();
        for (int pp :
                options(PP, IntStream.rangeClosed(1, task.model().layers()).filter(this::isWorthTrying))) {
            for (int cp : cps) {
                for (int ep : eps) {
                    for (int expertTp : ep == 1 ? new int[] {tp} : expertTps) {
                        RankLayout one = new RankLayout(tp, cp, ep, 1, pp, expertTp);
                        Arrays.stream(microbatches)
                                .mapToObj(microbatch -> new Shape(
                                        one.withReplicas(fixedDp.orElse(replicas(gpus / one.gpus(), one, microbatch))),
                                        microbatch))
                                .filter(shape -> shape.layout().gpus() <= gpus && isPossible(shape))
                                .forEach(shapes::add);
                    }
                }
            }
        }
        return shapes;
    }

    /** Those of one layout. */
    List<Shape> shapes(RankLayout layout) {
        return Arrays.stream(microbatches())
                .mapToObj(microbatch -> new Shape(layout, microbatch))
                .filter(this::isPossible)
                .toList();
    }

    /** The same with the next fewer replicas that are of use. Nothing, if their number is set. */
    Optional<Shape> smaller(Shape shape) {
        RankLayout layout = shape.layout();
        return Optional.of(new Shape(
                        layout.withReplicas(replicas(layout.dp() - 1, layout, shape.microbatch())), shape.microbatch()))
                .filter(smaller -> fixedDp.isEmpty() && isPossible(smaller));
    }

    /** One for each schedule that the settings leave open, with the least recomputation at which it {@code fits}. More is never quicker. */
    List<ParallelismPlan> plans(Shape shape, Predicate<ParallelismPlan> fits) {
        List<ParallelismPlan> plans = new ArrayList<>();
        for (Schedule schedule : schedulesByPp.computeIfAbsent(shape.layout().pp(), this::schedules)) {
            if (schedule.isForExperts && network.domainsOf(shape.layout(), ParallelAxis.EXPERT) == 1) {
                continue;
            }
            for (Recompute recompute : recomputes) {
                ParallelismPlan plan = new ParallelismPlan(
                        shape.layout(),
                        shape.microbatch(),
                        schedule.interleave,
                        recompute,
                        schedule.shardsWeights,
                        schedule.isDualPipe);
                if (fits.test(plan)) {
                    plans.add(plan);
                    break;
                }
            }
        }
        return plans;
    }

    /** Whether the user has set any of it. */
    static boolean isAnySet(Settings settings) {
        return PARAMETERS.stream()
                .anyMatch(parameter -> !settings.text(parameter).equals(parameter.defaultText()));
    }

    /** Stages that are a power of two, or the fewest that give each so many layers. */
    private boolean isWorthTrying(int pp) {
        int layers = task.model().layers();
        return Integer.bitCount(pp) == 1 || (layers + pp - 1) / pp < (layers + pp - 2) / (pp - 1);
    }

    private boolean isPossible(Shape shape) {
        RankLayout layout = shape.layout();
        long stage = layout.gpus() / layout.pp();
        return stage >= layout.expertGpus()
                && (stage % layout.expertGpus() == 0 || isEpFixed)
                && layout.tp() % layout.expertTp() == 0
                && (layout.expertGpus() % layout.tp() == 0 || isEpFixed)
                && layout.ep() <= task.model().experts().count()
                && (long) layout.dp() * shape.microbatch() <= task.batch();
    }

    private int[] microbatches() {
        return options(MICROBATCH, IntStream.of(1, 2, 3, 4, 5, 6, 7, 8, 10, 12, 14, 16, 20, 24, 32));
    }

    static String valueOf(Parameter<?> parameter, ParallelismPlan plan) {
        return switch (parameter.name()) {
            case "pp" -> "" + plan.pp();
            case "dp" -> "" + plan.layout().dp();
            case "cp" -> "" + plan.layout().cp();
            case "ep" -> "" + plan.layout().ep();
            case "expert-tp" -> "" + plan.layout().expertTp();
            case "microbatch" -> "" + plan.microbatch();
            case "interleave" -> "" + plan.interleave();
            case "fsdp" -> plan.shardsWeights() ? "on" : "off";
            case "dualpipe" -> plan.isDualPipe() ? "on" : "off";
            default -> Words.keyOf(plan.recompute());
        };
    }

    /** {@code isForExperts} if it is tried only where their traffic leaves the scale-up domain. */
    private record Schedule(int interleave, boolean shardsWeights, boolean isDualPipe, boolean isForExperts) {}

    private List<Schedule> schedules(int pp) {
        int layers = (task.model().layers() + pp - 1) / pp;
        Optional<Boolean> dualPipe = settings.get(DUALPIPE).map(Toggle.ON::equals);
        List<Boolean> shardings = settings.get(SHARDING)
                .map(toggle -> List.of(toggle == Toggle.ON))
                .orElse(isFused && pp == 1 ? List.of(false, true) : List.of(false));
        List<Schedule> schedules = new ArrayList<>();
        for (boolean shards : shardings) {
            for (int interleave : options(
                    INTERLEAVE,
                    IntStream.rangeClosed(1, pp == 1 || dualPipe.orElse(false) ? 1 : Math.min(layers, MOST_INTERLEAVED))
                            .filter(parts -> layers % parts == 0))) {
                if (!dualPipe.orElse(false)) {
                    schedules.add(new Schedule(interleave, shards, false, false));
                }
                if (dualPipe.orElse(isFused) && interleave == 1 && pp % 2 == 0) {
                    schedules.add(new Schedule(1, shards, true, dualPipe.isEmpty()));
                }
            }
        }
        return schedules;
    }

    /**
     * The most of use that there is room for. Those of use are the fewest that give each replica so many microbatches, and
     * the next number above that which fills whole nodes, since a stage that ends within a node has fewer rails.
     */
    private int replicas(long room, RankLayout layout, int microbatch) {
        int step = layout.replicaStep();
        int most = (int) Math.min(room, task.batch() / microbatch) / step * step;
        if (most == 0) {
            return 0;
        }
        int pieces = roundedUp(task.batch(), microbatch) / microbatch;
        int each = roundedUp(pieces, most) / most;
        int fewest = roundedUp(roundedUp(pieces, each) / each, step);
        int inANode = network.nodeGpus() / ArithmeticUtils.gcd(network.nodeGpus(), layout.tp() * layout.cp());
        int inWholeNodes = roundedUp(fewest, ArithmeticUtils.lcm(inANode, step));
        return inWholeNodes <= most ? inWholeNodes : fewest;
    }

    private static int roundedUp(int number, int step) {
        return (number + step - 1) / step * step;
    }

    private int[] options(Parameter<Optional<Integer>> parameter, IntStream open) {
        return settings.get(parameter).map(value -> new int[] {value}).orElseGet(open::toArray);
    }

    private static Parameter<Optional<Integer>> open(String name, String label, int most) {
        return Parameter.of("training." + name, label)
                .means("With auto the quickest that fits is taken.")
                .taking(Domain.Count.of(1, most))
                .autoByDefault(Basis.choice("searched"));
    }

    private static Parameter<Optional<Toggle>> toggle(String name, String label, String meaning) {
        return Parameter.advanced("training." + name, label)
                .means(meaning)
                .taking(Toggle.class)
                .autoByDefault(Basis.choice("the quickest that fits"));
    }
}
