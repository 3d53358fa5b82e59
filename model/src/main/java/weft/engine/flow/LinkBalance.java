package weft.engine.flow;

import java.util.Arrays;
import java.util.function.LongSupplier;
import java.util.function.Supplier;

/**
 * How much adaptive switches favour each link between them. A link starts at its working capacity. Traffic is then routed
 * again and again, and each time a link that is fuller than a target loses favour in proportion. That is iterative
 * proportional fitting, and it nears the routing that leaves the fullest link least full. Not thread-safe.
 */
final class LinkBalance {
    /** Within this of a bound that no routing beats, it stops. */
    private static final double TOLERANCE = 0.003, LOOSE_TOLERANCE = 0.01, LOOSEST_TOLERANCE = 0.03;

    // These were chosen against linear programs, on fabrics of two and three tiers with up to 10% of their cables
    // failed.
    private static final int MOST_PASSES = 200;
    private static final int MOST_IDLE_PASSES = 40, FEW_IDLE_PASSES = 10, FEWEST_IDLE_PASSES = 4;
    /** How far the target is below the best so far. It shrinks with each pass, since one out of reach ends unevenly. */
    private static final double FIRST_CUT = 0.3, CUT_DECAY = 0.9, LAST_CUT = 0.005;
    /** How much of a link's last change is repeated. Without it, the last few per cent take hundreds of passes. */
    private static final double MOMENTUM = 0.7;

    private static final double LEAST_FAVOUR = 1e-9;
    /** Past this many hops taken, it settles for the looser tolerance. */
    private static final long MANY_HOPS = 500_000;
    /** Past this many, it settles for the loosest. */
    private static final long MOST_HOPS = 6_000_000;

    private final CapacityGraph capacity;
    /** By arc, as a share of its working capacity. It is empty while no link has lost favour. */
    private double[] favour = new double[0];
    /** By arc: its working capacity times its favour. */
    private double[] weights;

    LinkBalance(CapacityGraph capacity) {
        this.capacity = capacity;
        this.weights = capacity.capacities();
    }

    /** Whether every link that works has all its cables and all its favour, so that adapting is the same as spraying. */
    boolean isEven() {
        return favour.length == 0 && !capacity.hasWeakenedLinks();
    }

    /** By arc. The array is the balance's own: do not change it. */
    double[] weights() {
        return weights;
    }

    /**
     * The most even loads that it finds. The weights are left as they were for those.
     *
     * @param pass routes the traffic by the weights as they are, and gives the load on each resource
     * @param hops how many the passes have taken so far
     */
    RouteResult<Loads> settle(Supplier<RouteResult<Loads>> pass, LongSupplier hops) {
        return pass.get().map(first -> capacity.adapts() ? improve(first, pass, hops) : first);
    }

    private Loads improve(Loads first, Supplier<RouteResult<Loads>> pass, LongSupplier hops) {
        Loads loads = first;
        double fullest = fullest(loads);
        Loads best = loads;
        double[] bestFavour = favour;
        double least = fullest;
        double[] earlier = favour;
        double bound = capacity.cuts().leastFullness(first);
        for (int passes = 1, idle = 0; passes < MOST_PASSES; passes++) {

            if (least == 0 || isGoodEnough(least / bound - 1, idle, hops.getAsLong())) {
                break;
            }
            double cut = Math.max(LAST_CUT, FIRST_CUT * Math.pow(CUT_DECAY, passes - 1));
            double[] next = refitted(loads, Math.max(bound, least * (1 - cut)), earlier);
            earlier = favour;
            adopt(next);
            // Weights change no flow's reach, so what had a route still has one.
            loads = pass.get().orRefuse();
            double before = fullest;
            fullest = fullest(loads);
            if (Math.abs(fullest / before - 1) < 1e-9) {
                break; // The fullest link has no emptier one beside it.
            }
            idle = fullest < least * 0.999 ? 0 : idle + 1;
            if (fullest < least) {
                least = fullest;
                best = loads;
                bestFavour = favour;
            }
        }
        adopt(bestFavour);
        return best;
    }

    /** The best routing may be above the bound, so it also gives up after some {@code idle} passes that gained nothing. */
    private static boolean isGoodEnough(double aboveBound, int idle, long hops) {
        if (hops <= MANY_HOPS) {
            return aboveBound <= TOLERANCE || idle >= MOST_IDLE_PASSES;
        }
        return aboveBound <= (hops > MOST_HOPS ? LOOSEST_TOLERANCE : LOOSE_TOLERANCE)
                || idle >= (aboveBound <= LOOSEST_TOLERANCE ? FEWEST_IDLE_PASSES : FEW_IDLE_PASSES);
    }

    private double[] refitted(Loads loads, double target, double[] earlier) {
        double[] next = new double[arcs()];
        Arrays.setAll(next, arc -> {
            if (loads.at(arc) <= 0 || !capacity.isBetweenPacketSwitches(arc)) {
                return 1;
            }
            double now = at(favour, arc);
            double scaled = now * target / fullness(loads.at(arc), arc) * Math.pow(now / at(earlier, arc), MOMENTUM);
            return Math.max(LEAST_FAVOUR, Math.min(1, scaled));
        });
        return next;
    }

    private static double at(double[] favour, int arc) {
        return favour.length == 0 ? 1 : favour[arc];
    }

    private double fullest(Loads loads) {
        int arcs = arcs();
        double[] fullest = {0};
        loads.forEach((resource, load) ->
                fullest[0] = resource < arcs ? Math.max(fullest[0], fullness(load, resource)) : fullest[0]);
        return fullest[0];
    }

    private void adopt(double[] next) {
        favour = next;
        weights = capacity.capacities();
        if (next.length > 0) {
            weights = new double[next.length];
            Arrays.setAll(weights, arc -> capacity.capacities()[arc] * next[arc]);
        }
    }

    private double fullness(double load, int arc) {
        return load / capacity.capacities()[arc];
    }

    private int arcs() {
        return 2 * capacity.fabric().links().size();
    }
}
