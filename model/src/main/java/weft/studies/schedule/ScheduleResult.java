package weft.studies.schedule;

import static weft.studies.Better.LESS;
import static weft.studies.Better.MORE;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import weft.core.text.Words;
import weft.core.units.Unit;
import weft.engine.recovery.RecoveryTiming;
import weft.engine.recovery.RelockDepth;
import weft.fabric.Element;
import weft.fabric.Finding;
import weft.fabric.parts.Attribute;
import weft.studies.Figure;
import weft.studies.FigureType;
import weft.studies.Overlay;
import weft.studies.Plot;
import weft.studies.Result;
import weft.studies.Tone;

/** Presents a schedule. */
final class ScheduleResult {
    static final FigureType COLLECTIVE_TIME = FigureType.of(
                    "collective.time", "Time, this schedule", Unit.SECONDS, LESS)
            .means("Until the last byte is across, with reconfigurations and guard bands.");
    static final FigureType COLLECTIVE_STATIC = FigureType.of(
                    "collective.static", "Time, static circuits", Unit.SECONDS, LESS)
            .means("The same traffic on the best circuits that never change.");
    static final FigureType COLLECTIVE_ELECTRICAL = FigureType.of(
                    "collective.electrical", "Time, electrical spine", Unit.SECONDS)
            .means("The same traffic with packet switches in place of the circuit switches.");
    static final FigureType BUFFER_LEAF = FigureType.of("buffer.leaf", "Leaf buffer needed", Unit.BYTES, LESS)
            .means("What arrives during one reconfiguration for all of a leaf's ports that change.");
    static final FigureType GAIN =
            FigureType.of("gain", "Saved by switching", Unit.RATIO, MORE).means("Against the best static circuits.");
    static final FigureType STATIC_UTILISATION = FigureType.of(
                    "static.utilisation", "Static circuits' share", Unit.RATIO, MORE)
            .means("How much of an electrical spine's throughput they give this traffic.");
    static final FigureType COLLECTIVE_BATCH = FigureType.of(
                    "collective.batch", "With batch configuration", Unit.SECONDS, LESS)
            .means("A switch sets all its circuits at once.");
    static final FigureType COLLECTIVE_SERIAL = FigureType.of(
                    "collective.serial", "With serial configuration", Unit.SECONDS, LESS)
            .means("It sets them one after another, and is scheduled to suit.");
    static final FigureType RECONFIGURATION_TIME = FigureType.of(
                    "reconfiguration.time", "One reconfiguration", Unit.SECONDS, LESS)
            .means("With the guard band.");
    static final FigureType RECONFIGURATION_HIDDEN = FigureType.of(
                    "reconfiguration.hidden", "Hidden in the gap", Unit.SECONDS)
            .means("How much of a switch's first reconfiguration is over before the collective starts.");
    static final FigureType RECONFIGURATIONS = FigureType.of("reconfigurations", "Reconfigurations", Unit.NUMBER)
            .means("Changes of setting in one collective, on all switches.");
    static final FigureType BUFFER_PORT = FigureType.of("buffer.port", "Buffer per port", Unit.BYTES, LESS)
            .means("Its rate times one reconfiguration.");
    static final FigureType TIMEOUTS = FigureType.of("timeouts", "Timeouts tripped", Unit.NUMBER, LESS)
            .means("Circuits that are dark for longer than the link timeout, in one collective.");

    private static final int MOST_LANES = 36;
    private static final int MOST_SPANS = 3000;

    private final Schedule schedule;
    private final Timetable plan;
    private final CircuitFabric spine;
    private final Map<Integer, Double> darkBitsPerSecond;

    ScheduleResult(Schedule schedule) {
        this.schedule = schedule;
        this.plan = schedule.plan();
        this.spine = plan.spine();
        this.darkBitsPerSecond = plan.darkBitsPerSecond();
    }

    Result toResult() {
        RecoveryTiming timing = schedule.timing();
        String total = Unit.SECONDS.format(timing.total());
        String guardBand = Unit.SECONDS.format(timing.guardBand());
        List<Result.Derivation> derivations = List.of(
                new Result.Derivation(
                        "recovery.total", "Recovery", total, "The Recovery study's worst path: " + timing.why()),
                new Result.Derivation("recovery.guard-band", "Guard band", guardBand, "The same path"));
        return new Result(
                schedule.planner().traffic().label() + ". " + verdict(),
                figures(),
                List.of(timeline(), comparison(), againstChange()),
                List.of(schedule.breakEven().table(schedule.seconds(), plan.change())),
                derivations,
                findings(),
                List.of(new Result.Colouring("Live circuits", time -> new LiveCircuits(plan, time))));
    }

    private String verdict() {
        if (schedule.staticSeconds().isEmpty()) {
            return "Static circuits cannot reach every peer";
        }
        return schedule.buysNothing() ? "Switching buys nothing here" : "Switching saves " + Unit.RATIO.format(gain());
    }

    private double gain() {
        return schedule.buysNothing()
                ? 0
                : 1 - schedule.seconds() / schedule.staticSeconds().orElseThrow();
    }

    private List<Figure> figures() {
        double leafRate = darkBitsPerSecond.values().stream().reduce(0.0, Math::max);
        double portRate = darkBitsPerSecond.isEmpty()
                ? 0
                : spine.planes().stream()
                        .mapToDouble(CircuitFabric.Plane::bitsPerSecond)
                        .max()
                        .orElseThrow();
        List<Figure> figures = new ArrayList<>();
        figures.add(COLLECTIVE_TIME.is(schedule.seconds()).asHeadline());
        schedule.staticSeconds()
                .ifPresent(seconds -> figures.add(COLLECTIVE_STATIC.is(seconds).asHeadline()));
        figures.add(COLLECTIVE_ELECTRICAL.is(schedule.electricalSeconds()).asHeadline());
        schedule.breakEven().addTo(figures);
        figures.add(BUFFER_LEAF.is(bufferBytesFor(leafRate)));
        double fixed = schedule.planner().staticSeconds().orElse(0);
        if (fixed > 0) {
            double share = schedule.planner().electricalSeconds() / fixed;
            figures.add(GAIN.is(gain()));
            figures.add(STATIC_UTILISATION.is(share));
        }
        figures.add(COLLECTIVE_BATCH.is(schedule.seconds(ScheduleStudy.Configuration.BATCH)));
        figures.add(COLLECTIVE_SERIAL.is(schedule.seconds(ScheduleStudy.Configuration.SERIAL)));
        figures.add(RECONFIGURATION_TIME.is(plan.change()));
        figures.add(RECONFIGURATION_HIDDEN.is(plan.hidden()));
        figures.add(RECONFIGURATIONS.is(plan.reconfigurations()));
        figures.add(BUFFER_PORT.is(bufferBytesFor(portRate)));
        figures.add(TIMEOUTS.is(timeouts()));
        return figures;
    }

    private double bufferBytesFor(double bitsPerSecond) {
        return bitsPerSecond * plan.change() / 8;
    }

    private long timeouts() {
        return schedule.tripsTimeouts() ? plan.circuitsSetUp() : 0;
    }

    /** The plane that ends last stands for them all. */
    private Plot timeline() {
        List<Slot> slots = Collections.max(plan.slots(), Comparator.comparingDouble(Slot::endOf));
        List<CircuitFabric.Layer> layers =
                spine.planes().get(plan.slots().indexOf(slots)).layers();
        Map<Integer, List<Slot>> byLayer = slots.stream().collect(Collectors.groupingBy(Slot::layer));
        int spanCount = Math.max(1, 2 * slots.size());
        long affordable = (long) MOST_SPANS * layers.size() / spanCount;
        int shown = (int) Math.max(1, Math.min(Math.min(MOST_LANES, layers.size()), affordable));
        List<Plot.Lane> lanes = new ArrayList<>();
        for (int layer = 0; layer < shown; layer++) {
            List<Plot.Span> spans = new ArrayList<>();
            for (Slot slot : byLayer.getOrDefault(layer, List.of())) {
                spans.add(new Plot.Span("", slot.darkFrom(), slot.start(), Tone.WASTED));
                spans.add(new Plot.Span("", slot.start(), slot.end(), Tone.GOOD));
            }
            spans.removeIf(span -> span.end() <= span.start());
            int circuitSwitch = layers.get(layer).circuitSwitch();
            lanes.add(new Plot.Lane(spine.fabric().element(circuitSwitch).name(), spans));
        }
        String title = "Circuits"
                + (spine.planes().size() > 1 ? " in one of " + spine.planes().size() + " planes" : "")
                + (shown < layers.size() ? ", " + shown + " of " + layers.size() + " rows" : "");
        List<Overlay.Key> legend =
                List.of(new Overlay.Key("Live", Tone.GOOD), new Overlay.Key("Reconfiguring", Tone.WASTED));
        return new Plot.Lanes("circuits", title, plan.seconds(), lanes, legend, Plot.TimeAxis.WITH_CURSOR);
    }

    private Plot comparison() {
        List<Plot.Bar> bars =
                new ArrayList<>(List.of(new Plot.Bar("Electrical spine", schedule.electricalSeconds(), Tone.KIND_1)));
        schedule.staticSeconds().ifPresent(seconds -> bars.add(new Plot.Bar("Static circuits", seconds, Tone.KIND_4)));
        Stream.of(ScheduleStudy.Configuration.values())
                .forEach(way ->
                        bars.add(new Plot.Bar("Switched, " + Words.keyOf(way), schedule.seconds(way), Tone.GOOD)));
        return new Plot.Bars("collective", "Time for the collective", new Plot.Measure("Time", Unit.SECONDS), bars);
    }

    private Plot againstChange() {
        Function<DoubleUnaryOperator, List<Plot.Point>> points = y -> schedule.secondsByChange().entrySet().stream()
                .map(entry -> new Plot.Point(entry.getKey(), y.applyAsDouble(entry.getValue())))
                .toList();
        List<Plot.Curve> curves =
                new ArrayList<>(List.of(new Plot.Curve("Switched", Tone.GOOD, points.apply(seconds -> seconds))));
        schedule.staticSeconds()
                .ifPresent(fixed ->
                        curves.add(new Plot.Curve("Static circuits", Tone.KIND_4, points.apply(seconds -> fixed))));
        curves.add(
                new Plot.Curve("Electrical spine", Tone.KIND_1, points.apply(seconds -> schedule.electricalSeconds())));
        return new Plot.Curves(
                "collective-by-reconfiguration",
                "How fast switching must be to pay",
                new Plot.Measure("One reconfiguration", Unit.SECONDS),
                new Plot.Measure("Collective", Unit.SECONDS),
                plan.change(),
                curves);
    }

    private List<Finding> findings() {
        List<Finding> findings = new ArrayList<>();
        List<String> stranded = new ArrayList<>();
        for (int from = 0; from < spine.islands(); from++) {
            for (int to = 0; to < spine.islands(); to++) {
                if (schedule.planner().isStranded(from, to)) {
                    stranded.add(spine.nameOf(from) + " to " + spine.nameOf(to));
                }
            }
        }
        if (!stranded.isEmpty()) {
            findings.add(Finding.warning(
                    "demand-not-served",
                    "No circuit switch joins " + Words.count(stranded.size(), "pair") + " with traffic, such as "
                            + stranded.get(0) + ". The times leave that traffic out.",
                    "Link both to one circuit switch."));
        }
        List<String> cutOff = spine.cutOffNodes();
        if (!cutOff.isEmpty()) {
            findings.add(Finding.warning(
                            "cut-off-by-failures",
                            "What has failed leaves it no way to a circuit switch, so the times leave its traffic out.",
                            "Restore one of its links or switches.")
                    .about(cutOff));
        }
        if (schedule.buysNothing()) {
            findings.add(Finding.warning(
                    "switching-buys-nothing",
                    "For this traffic, static circuits are as quick as any schedule found with reconfigurations of "
                            + Unit.SECONDS.format(plan.change()) + ".",
                    schedule.slowestChangeThatGains()
                            .map(change -> "Bring a reconfiguration down to " + Unit.SECONDS.format(change) + ".")
                            .orElse("")));
        }
        if (timeouts() > 0) {
            findings.add(Finding.warning(
                    "timeouts-tripped",
                    "The schedule keeps " + Words.count(timeouts(), "circuit")
                            + " dark past the link timeout, and each resets.",
                    schedule.timing().depth() == RelockDepth.FULL
                            ? "Raise link-timeout, or choose faster parts."
                            : "Configure in batches, or raise link-timeout."));
        }
        List<String> overflowing = new ArrayList<>();
        darkBitsPerSecond.forEach((index, rate) -> {
            Element leaf = spine.fabric().element(index);
            if (bufferBytesFor(rate) > leaf.part().amount(Attribute.BUFFER).orElse(Double.POSITIVE_INFINITY)) {
                overflowing.add(leaf.id());
            }
        });
        if (!overflowing.isEmpty()) {
            findings.add(Finding.warning(
                            "buffer-exceeded",
                            "More arrives for its dark ports in one reconfiguration than its buffer holds, so its senders must be paused.",
                            "Switch faster, or choose a switch with more buffer.")
                    .about(overflowing));
        }
        findings.addAll(schedule.recovery().findings());
        return findings;
    }
}
