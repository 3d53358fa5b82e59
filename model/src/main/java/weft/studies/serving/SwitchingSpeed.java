package weft.studies.serving;

import java.util.List;
import java.util.OptionalDouble;
import org.apache.commons.math3.analysis.UnivariateFunction;
import org.apache.commons.math3.analysis.solvers.BisectionSolver;
import weft.core.units.Unit;
import weft.studies.Plot;
import weft.studies.Tone;
import weft.studies.serving.ServingSettings.Circuits;

/** How quick a circuit switch must be to carry the chosen split and batch. */
record SwitchingSpeed(Serving serving) {
    /** The share that switching may add to a token's time. */
    static final double TOLERANCE = 0.05;

    /** The ends of the plot, in seconds. */
    private static final double QUICKEST = 1e-8, SLOWEST = 1e-3;

    private static final int MOST_TRIALS = 200;

    /** With the circuits switched for each collective. Nothing, if no token would wait for them. */
    OptionalDouble slowestTolerable() {
        double instant = token(0, Circuits.SWITCHED);
        UnivariateFunction excess = seconds -> token(seconds, Circuits.SWITCHED) / instant - 1 - TOLERANCE;
        return excess.value(instant) <= 0
                ? OptionalDouble.empty()
                : OptionalDouble.of(new BisectionSolver(1e-12).solve(MOST_TRIALS, excess, 0, instant));
    }

    Plot plot() {
        return new Plot.Curves(
                "switching",
                "A user's speed against the switch's",
                new Plot.Measure("Reconfiguration", Unit.SECONDS),
                new Plot.Measure("Tokens/s per user", Unit.NUMBER),
                serving.reconfiguration,
                List.of(
                        curve("Switched for each collective", Tone.GOOD, Circuits.SWITCHED),
                        curve("Held", Tone.KIND_1, Circuits.HELD)));
    }

    private Plot.Curve curve(String label, Tone tone, Circuits circuits) {
        return Plot.Curve.sampling(label, tone, QUICKEST, SLOWEST, seconds -> 1 / token(seconds, circuits));
    }

    private double token(double seconds, Circuits circuits) {
        return serving.tokenWith(seconds, circuits).total();
    }
}
