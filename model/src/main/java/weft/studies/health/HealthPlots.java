package weft.studies.health;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import weft.core.units.Unit;
import weft.studies.Overlay;
import weft.studies.Plot;
import weft.studies.Tone;
import weft.studies.health.control.Layer;
import weft.studies.health.control.Policy;
import weft.studies.health.physics.ErrorCurve;
import weft.studies.health.physics.Eye;
import weft.studies.health.predict.Lstm;
import weft.studies.health.scenario.Impairment;
import weft.studies.health.scenario.Script;
import weft.studies.health.simulation.Action;
import weft.studies.health.simulation.PolicyRun;
import weft.studies.health.simulation.TimelineSample;

/** The timeline of the chosen policy, its eye at the cursor, and the fuzzy layer's control surface. */
record HealthPlots(HealthStudy.Output output) {

    /** An action takes no time, so it is drawn this many times narrower than the run. */
    private static final int ACTION_WIDTHS = 200;

    /** The control surface holds its third input at this, as in the grey case. */
    private static final double GREY_REFLECTION = 5;

    private static final List<Overlay.Key> LEGEND = List.of(
            new Overlay.Key("Cause", Tone.KIND_1),
            new Overlay.Key("Normal", Tone.GOOD),
            new Overlay.Key("Slowed", Tone.SLOWED),
            new Overlay.Key("Degraded", Tone.WASTED),
            new Overlay.Key("Drained", Tone.STANDBY),
            new Overlay.Key("Down", Tone.FAULTY),
            new Overlay.Key("Action", Tone.BASELINE));

    private static final Mark UNMARKED = new Mark("", Tone.BASELINE);

    private record Mark(String label, Tone tone) {}

    List<Plot> all() {
        Plot diagram = new Plot.AtCursor(
                "eye-diagram", "Eye at the cursor", time -> EyeDiagram.of("eye-diagram", momentAt(time)));
        List<Plot> plots = new ArrayList<>(List.of(ber(), lanes(), eye(), diagram, surface()));
        if (output.chosen().policy() == Policy.FULL
                && output.setup().config().mode().includes(Layer.ML)) {
            plots.add(series(
                    "forecast",
                    "The LSTM's forecast of an outage within 30 s",
                    new Plot.Measure("Chance", Unit.RATIO),
                    line("Forecast", Tone.GOOD, TimelineSample::forecast),
                    line("Drain above", Tone.FAULTY, moment -> Lstm.ALARM)));
        }
        return plots;
    }

    private Plot ber() {
        List<Plot.Line> lines = new ArrayList<>();
        PolicyRun unaided = output.under(Policy.NONE);
        if (output.chosen().policy() != Policy.NONE) {
            lines.add(line("No policy", Tone.BASELINE, unaided.moments(), TimelineSample::ber));
        }
        lines.add(line(output.chosen().policy().label(), Tone.GOOD, TimelineSample::ber));
        boolean isClean = lines.stream()
                .flatMapToDouble(line -> DoubleStream.of(line.values()))
                .allMatch(ber -> ber <= ErrorCurve.FLOOR);
        lines.add(line("Limit", Tone.FAULTY, moment -> ErrorCurve.LIMIT));
        String title = isClean ? "Bit errors: too few to measure" : "Bit errors";
        Plot.Measure measure = new Plot.Measure("Post-FEC BER", Unit.NUMBER);
        return new Plot.Series("ber", title, measure, output.duration(), lines, true);
    }

    private Plot eye() {
        return series(
                "eye",
                "Eye at the full rate, as shares of the swing and of a UI",
                new Plot.Measure("Opening", Unit.RATIO),
                line("Height", Tone.KIND_1, moment -> Eye.at(moment.margin()).height()),
                line("Width", Tone.KIND_2, moment -> Eye.at(moment.margin()).width()));
    }

    private List<Plot.Lane> recordedCauses() {
        List<Plot.Lane> lanes = new ArrayList<>();
        for (Impairment impairment : Impairment.values()) {
            double most = moments().stream()
                    .mapToDouble(moment -> moment.conditions().amount(impairment))
                    .max()
                    .orElse(0);
            Mark mark = new Mark("up to " + impairment.unit().format(most), Tone.KIND_1);
            double threshold = Math.max(0, most / 20);
            lanes.add(lane(
                    impairment.label(),
                    moment -> moment.conditions().amount(impairment) > threshold ? mark : UNMARKED));
        }
        return lanes;
    }

    private Plot lanes() {
        boolean isScripted = output.setup().scenario() instanceof Script;
        List<Plot.Lane> lanes = new ArrayList<>(
                isScripted ? new EventLanes(output.settings(), output.duration()).all() : recordedCauses());
        lanes.add(lane("State", HealthPlots::stateOf));
        lanes.add(new Plot.Lane("Actions", actionSpans()));
        lanes.add(lane("Flaps", moment -> moment.flapped() ? new Mark("Down", Tone.FAULTY) : UNMARKED));
        lanes.removeIf(lane -> lane.spans().isEmpty());
        Set<Tone> drawn = lanes.stream()
                .flatMap(lane -> lane.spans().stream())
                .map(Plot.Span::tone)
                .collect(Collectors.toSet());
        List<Overlay.Key> legend =
                LEGEND.stream().filter(key -> drawn.contains(key.tone())).toList();
        return new Plot.Lanes(
                "timeline", "Cause, state and action", output.duration(), lanes, legend, Plot.TimeAxis.WITH_CURSOR);
    }

    private static Mark stateOf(TimelineSample moment) {
        Tone tone = switch (moment.state()) {
            case NORMAL -> Tone.GOOD;
            case SLOWED_5, SLOWED_10, SLOWED_15, STRONG_FEC, SLOWED_WITH_FEC -> Tone.SLOWED;
            case LEVEL_1, LOW_BAUD, LEVEL_2 -> Tone.WASTED;
            case LEVEL_3 -> Tone.FAULTY;
        };
        return moment.isDrained()
                ? new Mark("Drained", Tone.STANDBY)
                : new Mark(moment.state().label(), tone);
    }

    /** Neighbouring moments with the same mark make one span. */
    private Plot.Lane lane(String label, Function<TimelineSample, Mark> marking) {
        List<TimelineSample> moments = moments();
        List<Plot.Span> spans = new ArrayList<>();
        int first = 0;
        for (int next = 1; next <= moments.size(); next++) {
            Mark mark = marking.apply(moments.get(first));
            boolean isLast = next == moments.size();
            if (isLast || !marking.apply(moments.get(next)).equals(mark)) {
                double end = isLast ? output.duration() : moments.get(next).time();
                if (!mark.equals(UNMARKED)) {
                    spans.add(new Plot.Span(mark.label(), moments.get(first).time(), end, mark.tone()));
                }
                first = next;
            }
        }
        return new Plot.Lane(label, spans);
    }

    private List<Plot.Span> actionSpans() {
        List<Plot.Span> spans = new ArrayList<>();
        double free = 0;
        for (Action action : output.chosen().actions()) {
            if (action.time() >= free && action.time() < output.duration()) {
                free = Math.min(output.duration(), action.time() + output.duration() / ACTION_WIDTHS);
                spans.add(new Plot.Span(action.what(), action.time(), free, Tone.BASELINE));
            }
        }
        return spans;
    }

    private Plot surface() {
        double[] eyeLosses =
                IntStream.rangeClosed(0, 14).mapToDouble(step -> step * 0.025).toArray();
        double[] heats =
                IntStream.rangeClosed(0, 8).mapToDouble(step -> 2.0 * step).toArray();
        double[][] slowdowns = DoubleStream.of(heats)
                .mapToObj(heat -> DoubleStream.of(eyeLosses)
                        .map(loss -> output.setup().fuzzy().slowdown(loss, heat, GREY_REFLECTION))
                        .toArray())
                .toArray(double[][]::new);
        return new Plot.Heat(
                "control-surface",
                "Fuzzy control surface, with return loss " + Unit.DECIBELS.format(GREY_REFLECTION) + " worse",
                new Plot.Measure("Eye height lost", Unit.RATIO),
                new Plot.Measure("Temperature rise", Unit.CELSIUS),
                new Plot.Measure("Slowdown", Unit.RATIO),
                eyeLosses,
                heats,
                slowdowns);
    }

    private Plot series(String key, String title, Plot.Measure measure, Plot.Line... lines) {
        return new Plot.Series(key, title, measure, output.duration(), List.of(lines), false);
    }

    private Plot.Line line(String label, Tone tone, ToDoubleFunction<TimelineSample> value) {
        return line(label, tone, moments(), value);
    }

    private static Plot.Line line(
            String label, Tone tone, List<TimelineSample> moments, ToDoubleFunction<TimelineSample> value) {
        return new Plot.Line(
                label,
                tone,
                moments.stream().mapToDouble(TimelineSample::time).toArray(),
                moments.stream().mapToDouble(value).toArray());
    }

    private TimelineSample momentAt(double time) {
        return moments().stream()
                .reduce((latest, next) -> next.time() <= time ? next : latest)
                .orElseThrow();
    }

    private List<TimelineSample> moments() {
        return output.chosen().moments();
    }
}
