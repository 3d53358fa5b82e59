package weft.studies.replay;

import static weft.studies.Better.LESS;
import static weft.studies.Better.MORE;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.StatUtils;
import weft.core.parameter.Parameter;
import weft.core.text.Words;
import weft.core.units.Unit;
import weft.engine.faults.PublicTrace;
import weft.engine.faults.Trace;
import weft.engine.faults.TracePlacement;
import weft.fabric.Finding;
import weft.studies.Figure;
import weft.studies.FigureType;
import weft.studies.Plot;
import weft.studies.PlotType;
import weft.studies.Result;
import weft.studies.SharedSettings;
import weft.studies.Tone;
import weft.studies.whatif.GpuStates;

/** Presents a replay. */
public final class ReplayResult {
    public static final PlotType<Plot.Curves> WASTE_BY_FAULT_RATIO =
            new PlotType<>("waste-by-fault-ratio", Plot.Curves.class);
    public static final PlotType<Plot.Timeline> TIMELINE = new PlotType<>("timeline", Plot.Timeline.class);
    public static final PlotType<Plot.Curves> USABLE_BY_TP = new PlotType<>("efficiency", Plot.Curves.class);
    public static final FigureType WASTE_MEAN =
            FigureType.of("waste.mean", "Wasted GPUs, mean", Unit.RATIO, LESS).means("Healthy, but in no whole group.");
    static final FigureType USABLE_MEAN =
            FigureType.of("usable.mean", "Usable GPUs, mean", Unit.RATIO, MORE).means("In a whole group.");
    public static final FigureType FAULTY_MEAN =
            FigureType.of("faulty.mean", "Faulty GPUs, mean", Unit.RATIO, LESS).means("In a node that is down.");
    public static final FigureType JOB_LARGEST = FigureType.of("job.largest", "Largest steady job", Unit.GPUS, MORE)
            .means("The most GPUs that are usable at every moment of every placement.");
    static final FigureType WASTE_FRAGMENTATION = FigureType.of(
                    "waste.fragmentation", "Waste from fragmentation", Unit.RATIO, LESS)
            .means("Wasted with no fault at all.");
    static final FigureType WASTE_FAULT_INDUCED = FigureType.of(
                    "waste.fault-induced", "Waste from faults", Unit.RATIO, LESS)
            .means("Mean waste less fragmentation. Negative where faults mostly strike GPUs that were spare anyway.");
    static final FigureType WASTE_P99 =
            FigureType.of("waste.p99", "Wasted GPUs, p99", Unit.RATIO, LESS).means("Exceeded for 1% of the time.");
    static final FigureType WASTE_MAX = FigureType.of("waste.max", "Wasted GPUs, peak", Unit.RATIO, LESS)
            .means("At each placement's worst moment.");
    static final FigureType WASTE_OTHER_SCOPE = FigureType.of(
                    "waste.other-scope", "Waste under the other scope", Unit.RATIO, LESS)
            .means("Mean waste under the other fault scope, on the same placements.");
    static final FigureType FAULTY_MAX = FigureType.of("faulty.max", "Faulty GPUs, peak", Unit.RATIO, LESS)
            .means("At each placement's worst moment.");
    static final FigureType JOB_FITS = FigureType.of("job.fits", "Time that the job fits", Unit.RATIO, MORE);
    static final FigureType SLOWED_MEAN = FigureType.of("slowed.mean", "Slowed GPUs, mean", Unit.RATIO, LESS)
            .means("Healthy, but short of a path through a link or switch fault.");
    static final FigureType BANDWIDTH_LOST_MEAN = FigureType.of(
                    "bandwidth-lost.mean", "Bandwidth lost, mean", Unit.RATIO, LESS)
            .means(
                    "The share of scale-up link bandwidth that link and switch faults take from the worst-hit tier. A lower bound on what the worst-served GPU loses.");
    static final FigureType FAULTS =
            FigureType.of("faults", "Faults", Unit.NUMBER).means("As read from the trace.");
    static final FigureType FAULTS_PARTS = FigureType.of("faults.parts", "Part faults", Unit.NUMBER, LESS)
            .means("Expected from the parts' failure rates, where those are on.");
    static final FigureType RUNS =
            FigureType.of("runs", "Runs", Unit.NUMBER).means("Placements that the figures are means of.");

    private final Replay replay;
    private final TracePlacement placement;
    private final Trace trace;

    private ReplayResult(Replay replay) {
        this.replay = replay;
        this.placement = replay.placement();
        this.trace = placement.trace();
    }

    static Result of(Replay replay) {
        return new ReplayResult(replay).result();
    }

    private Result result() {
        FaultBreakdown breakdown = new FaultBreakdown(replay);
        List<Plot> plots = new ArrayList<>(List.of(timeline(), efficiency(), againstFaultRatio()));
        breakdown.causesPlot().ifPresent(plots::add);
        List<Finding> findings = new ArrayList<>(placement.warnings());
        findings.addAll(replay.partFaults().warnings());
        Result.Colouring states = new Result.Colouring(
                "GPU state", time -> GpuStates.at(replay.regions(), replay.tp(), replay.example(), time));
        return new Result(caption(), figures(), plots, breakdown.tables(), derivations(), findings, List.of(states));
    }

    private String caption() {
        return "%s: %s over %s, %s"
                .formatted(
                        trace.name(),
                        Words.count(trace.faults().size(), "fault"),
                        Unit.SECONDS.format(trace.span()),
                        replay.isRandom() ? Words.count(replay.runs().size(), "placement") : "replayed as written");
    }

    private List<Figure> figures() {
        double fragmentation = replay.fragmentation();
        double[] leastUsable = replay.each(RunFigures::leastUsable);
        int jobGpus = SharedSettings.jobGpus(replay.regions().fabric(), replay.settings(), replay.tp());
        List<Figure> figures = new ArrayList<>();
        figures.add(WASTE_MEAN.meanOf(replay.each(RunFigures::meanWaste)).asHeadline());
        figures.add(USABLE_MEAN.meanOf(replay.each(RunFigures::meanUsable)).asHeadline());
        figures.add(FAULTY_MEAN.meanOf(replay.each(RunFigures::meanFaulty)).asHeadline());
        figures.add(JOB_LARGEST.is(StatUtils.min(leastUsable)).asHeadline());
        figures.add(WASTE_FRAGMENTATION.is(fragmentation));
        double[] induced = replay.each(run -> run.meanWaste() - fragmentation);
        figures.add(WASTE_FAULT_INDUCED.meanOf(induced));
        figures.add(WASTE_P99.meanOf(replay.each(RunFigures::p99Waste)));
        figures.add(WASTE_MAX.meanOf(replay.each(RunFigures::maxWaste)));
        if (!replay.otherScopeWaste().isEmpty()) {
            boolean server = replay.settings().get(FaultSettings.SCOPE) == TracePlacement.Scope.NODE;
            String label = server ? "Waste if a fault takes a server" : "Waste if a fault takes one node";
            double[] waste = replay.otherScopeWaste().stream()
                    .mapToDouble(Double::doubleValue)
                    .toArray();
            figures.add(WASTE_OTHER_SCOPE.labelled(label).meanOf(waste));
        }
        figures.add(FAULTY_MAX.meanOf(replay.each(RunFigures::maxFaulty)));
        figures.add(JOB_FITS.means("While " + Unit.GPUS.format(jobGpus) + " are usable: the job size, in whole groups.")
                .meanOf(replay.each(RunFigures::jobFits)));
        double[] slowed = replay.each(run -> run.bandwidth().slowed());
        figures.add(SLOWED_MEAN.meanOf(slowed));
        double[] lost = replay.each(run -> run.bandwidth().lost());
        figures.add(BANDWIDTH_LOST_MEAN.meanOf(lost));
        figures.add(FAULTS.is(trace.faults().size()));
        figures.add(FAULTS_PARTS.is(replay.partFaults().expectedFaults()));
        figures.add(RUNS.is(replay.runs().size()));
        return figures;
    }

    private Plot timeline() {
        ReplayTimeline timeline = replay.exampleTimeline();
        return new Plot.Timeline(
                TIMELINE.key(),
                replay.isRandom() ? "GPUs over the trace, first placement" : "GPUs over the trace",
                "Out of use",
                placement.horizon(),
                timeline.times(),
                List.of(
                        new Plot.Layer("Faulty", Tone.FAULTY, timeline.shares(timeline::faulty)),
                        new Plot.Layer("Wasted", Tone.WASTED, timeline.shares(timeline::wasted))),
                "Usable");
    }

    private Plot efficiency() {
        List<Plot.Point> points = IntStream.range(0, replay.tpSizes().size())
                .mapToObj(i -> Plot.Point.meanOf(replay.tpSizes().get(i), replay.each(run -> run.usableByTp()[i])))
                .toList();
        return new Plot.Curves(
                USABLE_BY_TP.key(),
                "Usable GPUs against TP size",
                new Plot.Measure("TP size", Unit.GPUS),
                new Plot.Measure("Usable", Unit.RATIO),
                replay.tp(),
                List.of(new Plot.Curve("This design", Tone.GOOD, points)));
    }

    private Plot againstFaultRatio() {
        return new Plot.Curves(
                WASTE_BY_FAULT_RATIO.key(),
                "Waste with a share of the nodes down at random",
                new Plot.Measure("Nodes down", Unit.RATIO),
                new Plot.Measure("Wasted GPUs", Unit.RATIO),
                Double.NaN,
                List.of(new Plot.Curve("This design", Tone.GOOD, replay.wasteByRatio())));
    }

    private List<Result.Derivation> derivations() {
        List<Result.Derivation> derivations = new ArrayList<>();
        derivations.add(new Result.Derivation("trace", "Trace", trace.name(), traceOrigin()));
        derivations.add(derived(
                FaultSettings.HORIZON,
                Unit.SECONDS.format(placement.horizon()),
                trace.isSynthetic() ? "As long as the public trace" : "The end of the trace's last fault"));
        if (!placement.isAsWritten()) {
            boolean published = trace.isSynthetic() || PublicTrace.is(trace);
            derivations.add(derived(
                    FaultSettings.SERVERS,
                    Unit.NUMBER.format(placement.servers()),
                    published ? "The public trace's population" : "Assumed: the servers that the trace names"));
            derivations.add(new Result.Derivation(
                    "trace-copies",
                    "Copies of the trace",
                    Unit.NUMBER.format(placement.copies()),
                    placement.copies() > 1
                            ? "The fabric is larger than the traced cluster, so this extrapolates"
                            : "The fabric is no larger than the traced cluster, and samples its servers"));
        }
        return derivations;
    }

    private String traceOrigin() {
        if (trace.isSynthetic()) {
            return "Generated from the synthetic settings; not a record of real faults";
        }
        return (PublicTrace.is(trace) ? "The public InfiniteHBD trace (StepFun, Apache-2.0), SHA-256 " : "SHA-256 ")
                + trace.sha256();
    }

    private Result.Derivation derived(Parameter<? extends Optional<?>> parameter, String value, String origin) {
        boolean given = replay.settings().get(parameter).isPresent();
        return new Result.Derivation(parameter.key(), parameter.label(), value, given ? "Set by the user" : origin);
    }
}
