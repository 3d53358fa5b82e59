package weft.studies.recovery;

import static java.util.stream.Collectors.joining;
import static weft.studies.Better.LESS;
import static weft.studies.Better.MORE;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import weft.core.parameter.Settings;
import weft.core.text.Words;
import weft.core.units.Unit;
import weft.engine.recovery.LinkRecovery;
import weft.engine.recovery.Mechanism;
import weft.engine.recovery.OpticalPort;
import weft.engine.recovery.PathTimer;
import weft.engine.recovery.RecoveryTiming;
import weft.engine.recovery.RecoveryTiming.Phase;
import weft.engine.recovery.RelockDepth;
import weft.engine.recovery.Tier;
import weft.engine.recovery.TimeBudgets;
import weft.fabric.parts.Part;
import weft.fabric.parts.Parts;
import weft.studies.Figure;
import weft.studies.FigureType;
import weft.studies.Overlay;
import weft.studies.Plot;
import weft.studies.PlotType;
import weft.studies.Result;
import weft.studies.Table;

/** Presents a recovery. All of it but the spread and the shares is of the worst path. */
public final class RecoveryResult {
    public static final PlotType<Plot.Lanes> TIMELINE = new PlotType<>("timeline", Plot.Lanes.class);
    public static final PlotType<Plot.Curves> EFFICIENCY_BY_BURST =
            new PlotType<>("efficiency-by-burst", Plot.Curves.class);

    public static final FigureType RECOVERY_TOTAL = FigureType.of(
                    "recovery.total", "Recovery, worst path", Unit.SECONDS, LESS)
            .means("From the command until both ends pass data again.");
    static final FigureType EFFICIENCY = FigureType.of("efficiency", "Link efficiency", Unit.RATIO, MORE)
            .means("The share of the time that carries data, with these bursts, after recovery and guard band.");
    public static final FigureType NEEDED_BURST = FigureType.of(
                    "needed.burst", "Burst for the target", Unit.BYTES, LESS)
            .means("The smallest that reaches the target with this recovery and guard band.");
    static final FigureType NEEDED_RECOVERY = FigureType.of("needed.recovery", "Recovery for the target", Unit.SECONDS)
            .means(
                    "The longest that reaches the target with these bursts. None does if the guard band alone is too long.")
            .zeroIfUnreachable();
    static final FigureType EFFICIENCY_PUBLISHED_FORMULA = FigureType.of(
                    "efficiency.published-formula", "Efficiency, no guard band", Unit.RATIO, MORE)
            .means("Zhou and Huang's formula, which counts the recovery alone.");
    static final FigureType RECOVERY_TRIGGER = FigureType.of("recovery.trigger", "Trigger", Unit.SECONDS, LESS)
            .means("From the command to the switch's driver.");
    static final FigureType RECOVERY_SWITCH = FigureType.of("recovery.switch", "Switch stable", Unit.SECONDS, LESS)
            .means("With driver, cascade and power settling.");
    static final FigureType RECOVERY_PREPARE = FigureType.of(
                    "recovery.prepare", "Receiver preparation", Unit.SECONDS, LESS)
            .means("It runs while the switch moves.");
    static final FigureType RECOVERY_SIGNAL = FigureType.of("recovery.signal", "Signal recovery", Unit.SECONDS, LESS)
            .means("From stable light to lock.");
    static final FigureType RECOVERY_LINK = FigureType.of("recovery.link", "Link ready", Unit.SECONDS, LESS)
            .means("From lock until the link layer sends.");
    static final FigureType RECOVERY_P50 = FigureType.of("recovery.p50", "Recovery, median", Unit.SECONDS, LESS)
            .means("Over all paths and the stages' tolerances.");
    static final FigureType RECOVERY_P99 = FigureType.of("recovery.p99", "Recovery, p99", Unit.SECONDS, LESS)
            .means("Over all paths and the stages' tolerances.");
    static final FigureType RECOVERY_MAX = FigureType.of("recovery.max", "Recovery, at its limit", Unit.SECONDS, LESS)
            .means("The worst path, with every stage at its tolerance.");
    static final FigureType FLIGHT = FigureType.of("flight", "Flight time", Unit.SECONDS, LESS)
            .means("Of light along that path. It is not part of the recovery.");
    static final FigureType GUARD_BAND = FigureType.of("guard-band", "Guard band", Unit.SECONDS, LESS)
            .means("Sync error and path-delay uncertainty. Every reconfiguration pays it on top.");
    static final FigureType BURST_TIME = FigureType.of("burst.time", "Burst length", Unit.SECONDS);
    static final FigureType BUFFER_PORT = FigureType.of("buffer.port", "Buffer per port", Unit.BYTES, LESS)
            .means("What arrives for a port during recovery and guard band.");
    static final FigureType PATHS = FigureType.of("paths", "Switched paths", Unit.NUMBER)
            .means("Pairs of links that can be joined, and ring links.");
    static final FigureType DISTURBED_MEAN = FigureType.of("disturbed.mean", "Circuits disturbed", Unit.NUMBER, LESS);

    private final RecoveryStudy.Output output;
    private final LinkRecovery recovery;
    private final Settings settings;
    private final RecoveryTiming worst;

    RecoveryResult(RecoveryStudy.Output output) {
        this.output = output;
        this.recovery = output.recovery();
        this.settings = recovery.configuration().budgets();
        this.worst = recovery.worst().timing();
    }

    Result toResult() {
        Overlay depths = new DepthOverlay(recovery);
        List<Table> tables = new ArrayList<>(List.of(stages(), tiers(), mechanisms()));
        output.structures().map(structures -> structures.table(parts())).ifPresent(tables::add);
        return new Result(
                worst.depth().label() + ": " + worst.why() + ". Budgets, not measurements",
                figures(),
                new RecoveryPlots(output).all(),
                tables,
                derivations(),
                recovery.findings(),
                List.of(new Result.Colouring("Depth of recovery", time -> depths)));
    }

    private List<Figure> figures() {
        Bursts bursts = output.bursts();
        RecoveryDistribution spread = output.distribution();
        double total = worst.total();
        double lost = worst.withGuardBand();
        double target = settings.get(Bursts.TARGET);
        String goal = Unit.RATIO.exact(target);
        List<Figure> figures = new ArrayList<>();
        figures.add(RECOVERY_TOTAL.is(total).asHeadline());
        figures.add(EFFICIENCY.is(bursts.efficiency(lost)).asHeadline());
        figures.add(NEEDED_BURST
                .labelled("Burst for " + goal)
                .is(bursts.bytesFor(target, lost))
                .asHeadline());
        figures.add(NEEDED_RECOVERY
                .labelled("Recovery for " + goal)
                .is(Math.max(0, bursts.recoveryFor(target) - worst.guardBand()))
                .asHeadline());
        figures.add(EFFICIENCY_PUBLISHED_FORMULA.is(bursts.efficiency(total)));
        figures.add(RECOVERY_TRIGGER.is(worst.of(Phase.TRIGGER)));
        figures.add(RECOVERY_SWITCH.is(worst.of(Phase.SWITCH)));
        figures.add(RECOVERY_PREPARE.is(worst.of(Phase.PREPARE)));
        figures.add(RECOVERY_SIGNAL.is(worst.of(Phase.SIGNAL)));
        figures.add(RECOVERY_LINK.is(worst.of(Phase.LINK)));
        figures.add(RECOVERY_P50.is(spread.median()));
        figures.add(RECOVERY_P99.is(spread.p99()));
        figures.add(RECOVERY_MAX.is(spread.worst()));
        figures.add(FLIGHT.is(worst.flight()));
        figures.add(GUARD_BAND.is(worst.guardBand()));
        figures.add(BURST_TIME
                .means("At " + Unit.BITS_PER_SECOND.format(bursts.bitsPerSecond()) + ".")
                .is(bursts.seconds()));
        figures.add(BUFFER_PORT.is(bursts.bitsPerSecond() * lost / 8));
        figures.add(PATHS.is(Math.rint(recovery.count())));
        for (RelockDepth depth : RelockDepth.values()) {
            double share = recovery.share(kind -> kind.timing().depth() == depth);
            figures.add(FigureType.of("paths." + Words.keyOf(depth), depth.label(), Unit.RATIO)
                    .means("The share of paths that recover at this depth.")
                    .is(share));
        }
        output.structures().ifPresent(structures -> {
            String meaning = "Live circuits that a new one moves in "
                    + structures.drawn().name() + ". Each pays a recovery.";
            figures.add(DISTURBED_MEAN.means(meaning).is(structures.asDrawn().mean()));
        });
        return figures;
    }

    private Table stages() {
        return Table.over(worst.stages())
                .text("Lane", stage -> stage.phase().lane())
                .text("Stage", stage -> stage.label())
                .amount("Takes", Unit.SECONDS, stage -> stage.seconds())
                .text("On the critical path", stage -> worst.isCritical(stage.phase()) ? "Yes" : "No")
                .titled("stages", "The worst path's stages");
    }

    private Table tiers() {
        Bursts bursts = output.bursts();
        Function<Tier, RecoveryTiming> timing = output.tiers()::get;
        return Table.over(output.tiers().keySet())
                .text("Tier", Tier::label)
                .amount("Recovery", Unit.SECONDS, tier -> timing.apply(tier).total())
                .amount(
                        "Efficiency",
                        Unit.RATIO,
                        tier -> bursts.efficiency(timing.apply(tier).withGuardBand()))
                .amount("Guard band", Unit.SECONDS, tier -> timing.apply(tier).guardBand())
                .amount(
                        "Efficiency without it",
                        Unit.RATIO,
                        tier -> bursts.efficiency(timing.apply(tier).total()))
                .text("Parts", this::partsOf)
                .titled("tiers", "The four tiers on this fabric");
    }

    private Table mechanisms() {
        Set<Mechanism> on = recovery.configuration().mechanisms();
        return Table.over(List.of(Mechanism.values()))
                .text("Mechanism", Mechanism::label)
                .text("Is", mechanism -> on.contains(mechanism) ? "On" : "Off")
                .amount("Applies to paths", Unit.RATIO, this::shareServedBy)
                .titled("mechanisms", "Mechanisms");
    }

    private double shareServedBy(Mechanism mechanism) {
        return recovery.share(kind -> recovery.configuration().mechanisms().contains(mechanism)
                && kind.timing().depth() != RelockDepth.FULL
                && kind.unmet().stream().noneMatch(unmet -> unmet.mechanism() == mechanism));
    }

    private List<Result.Derivation> derivations() {
        List<OpticalPort> ends = recovery.worstEnds();
        String origin = recovery.tier() == Tier.DRAWN
                ? "The worst path as drawn"
                : "The " + Words.keyOf(recovery.tier()) + " tier";
        List<Result.Derivation> all = new ArrayList<>();
        if (settings.get(Bursts.RATE).isEmpty()) {
            String rate = Unit.BITS_PER_SECOND.format(output.bursts().bitsPerSecond());
            all.add(new Result.Derivation(Bursts.RATE.key(), Bursts.RATE.label(), rate, "The worst path's links"));
        }
        if (settings.get(TimeBudgets.REACQUIRE).isEmpty()) {
            String blind = Unit.SECONDS.format(PathTimer.blindRelock(ends));
            all.add(new Result.Derivation(TimeBudgets.REACQUIRE.key(), TimeBudgets.REACQUIRE.label(), blind, origin));
        }
        String switches = ends.get(0).switches().stream().map(Part::name).collect(joining(", then "));
        all.add(new Result.Derivation("recovery.switch-part", "Switch", switches, origin));
        return all;
    }

    private String partsOf(Tier tier) {
        return Stream.concat(
                        Stream.of(tier.circuitSwitch(parts()), tier.serdes(parts())), tier.amplifier(parts()).stream())
                .map(Part::name)
                .collect(joining("; "));
    }

    private Parts parts() {
        return recovery.configuration().survey().fabric().parts();
    }
}
