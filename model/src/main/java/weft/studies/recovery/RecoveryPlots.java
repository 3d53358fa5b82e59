package weft.studies.recovery;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Function;
import weft.core.units.Unit;
import weft.engine.recovery.RecoveryTiming;
import weft.engine.recovery.Tier;
import weft.studies.Overlay;
import weft.studies.Plot;
import weft.studies.Tone;

/** The timeline, the efficiency curves with the tiers overlaid, and the ranking of remedies. */
record RecoveryPlots(RecoveryStudy.Output output) {
    private static final Overlay.Key CRITICAL = new Overlay.Key("Critical path", Tone.GOOD);
    private static final Overlay.Key HIDDEN = new Overlay.Key("Hidden behind it", Tone.BASELINE);
    private static final Plot.Measure EFFICIENCY = new Plot.Measure("Efficiency", Unit.RATIO);
    private static final List<Tone> TIER_TONES = List.of(Tone.KIND_5, Tone.KIND_4, Tone.KIND_3, Tone.KIND_1);

    /** A stage that is a smaller share of the whole could not be seen on a linear axis. */
    private static final double LEAST_SHARE = 1.0 / 300;

    private static final double SMALLEST_PACKET = 64;

    List<Plot> all() {
        List<Plot> plots = new ArrayList<>(List.of(timeline(), againstBurst(), againstRate()));
        if (!output.remedies().isEmpty()) {
            List<Plot.Bar> bars = output.remedies().stream()
                    .map(remedy -> new Plot.Bar(remedy.label(), remedy.saving(), Tone.GOOD))
                    .toList();
            Plot.Measure saved = new Plot.Measure("Saved, with the guard band", Unit.SECONDS);
            plots.add(2, new Plot.Bars("remedies", "What would save most, each change alone", saved, bars));
        }
        return plots;
    }

    private Plot timeline() {
        RecoveryTiming timing = worst();
        Map<String, List<Plot.Span>> lanes = new LinkedHashMap<>();
        for (RecoveryTiming.Phase phase : RecoveryTiming.Phase.values()) {
            List<Plot.Span> lane = lanes.computeIfAbsent(phase.lane(), name -> new ArrayList<>());
            double start = timing.startOf(phase);
            for (RecoveryTiming.Stage stage : timing.stages().stream()
                    .filter(candidate -> candidate.phase() == phase)
                    .toList()) {
                String label = stage.label() + " " + Unit.SECONDS.format(stage.seconds());
                Tone tone = (timing.isCritical(phase) ? CRITICAL : HIDDEN).tone();
                lane.add(new Plot.Span(label, start, start + stage.seconds(), tone));
                start += stage.seconds();
            }
        }
        List<Plot.Lane> drawn = new ArrayList<>();
        lanes.forEach((name, spans) -> drawn.add(new Plot.Lane(name, List.copyOf(spans))));
        List<Overlay.Key> legend = List.of(CRITICAL, HIDDEN);
        boolean isWide = timing.stages().stream().anyMatch(stage -> stage.seconds() < LEAST_SHARE * timing.total());
        return new Plot.Lanes(
                RecoveryResult.TIMELINE.key(),
                "The worst path's recovery",
                timing.total(),
                drawn,
                legend,
                isWide ? Plot.TimeAxis.LOGARITHMIC : Plot.TimeAxis.LINEAR);
    }

    /** From a minimal packet up, past the burst at which this design and every tier are efficient. */
    private Plot againstBurst() {
        Bursts bursts = output.bursts();
        List<Plot.Curve> curves = curves(
                Math.min(SMALLEST_PACKET, bursts.bytes()),
                Math.max(4 * Math.max(SMALLEST_PACKET, bursts.bytes()), bursts.bytesFor(0.99, slowest())),
                (size, recovery) -> bursts.sized(size).efficiency(recovery));
        Plot.Measure x = new Plot.Measure("Burst", Unit.BYTES);
        return new Plot.Curves(
                RecoveryResult.EFFICIENCY_BY_BURST.key(),
                "Efficiency against burst size",
                x,
                EFFICIENCY,
                bursts.bytes(),
                curves);
    }

    private Plot againstRate() {
        List<Plot.Curve> curves =
                curves(0.01 / Math.max(slowest(), 1e-9), 1e8, (rate, recovery) -> Math.max(0, 1 - rate * recovery));
        Plot.Measure x = new Plot.Measure("Reconfigurations", Unit.HERTZ);
        return new Plot.Curves(
                "efficiency-by-rate", "Efficiency against reconfiguration rate", x, EFFICIENCY, Double.NaN, curves);
    }

    /** {@code efficiency} takes a value of the axis and a recovery time. */
    private List<Plot.Curve> curves(double from, double to, DoubleBinaryOperator efficiency) {
        Function<RecoveryTiming, DoubleUnaryOperator> formula =
                timing -> x -> efficiency.applyAsDouble(x, timing.withGuardBand());
        List<Plot.Curve> curves = new ArrayList<>(
                List.of(Plot.Curve.sampling("This design", Tone.GOOD, from, to, formula.apply(worst()))));
        output.tiers()
                .forEach((tier, timing) -> curves.add(Plot.Curve.sampling(
                        tier.label(), TIER_TONES.get(Tier.PRESETS.indexOf(tier)), from, to, formula.apply(timing))));
        return curves;
    }

    private double slowest() {
        return output.tiers().values().stream()
                .mapToDouble(RecoveryTiming::withGuardBand)
                .reduce(worst().withGuardBand(), Math::max);
    }

    private RecoveryTiming worst() {
        return output.recovery().worst().timing();
    }
}
