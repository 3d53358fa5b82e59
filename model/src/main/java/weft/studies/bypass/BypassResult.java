package weft.studies.bypass;

import static weft.studies.Better.LESS;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.math3.stat.StatUtils;
import weft.core.text.Words;
import weft.core.units.Unit;
import weft.fabric.Finding;
import weft.studies.Figure;
import weft.studies.FigureType;
import weft.studies.Overlay;
import weft.studies.Plot;
import weft.studies.Result;
import weft.studies.Table;
import weft.studies.Tone;

/** Presents the changes, and one of them step by step. */
record BypassResult(BypassStudy.Output output) {
    static final FigureType INCONSISTENT = FigureType.of("inconsistent", "Unsafe runs", Unit.NUMBER, LESS)
            .means("In which a collective started on mixed versions, a split ring or a loop.");
    static final FigureType CHANGE_MEAN = FigureType.of("change.mean", "Change, mean", Unit.SECONDS, LESS)
            .means("From the controller's first message until the job runs again.");
    static final FigureType CHANGE_P99 = FigureType.of("change.p99", "Change, p99", Unit.SECONDS, LESS)
            .means("With lost messages and second faults.");
    static final FigureType MESSAGES_MEAN =
            FigureType.of("messages.mean", "Messages", Unit.NUMBER, LESS).means("Sent in one change, with retries.");
    static final FigureType STUCK = FigureType.of("stuck", "Stuck runs", Unit.NUMBER, LESS)
            .means("In which the job never heard of its last group.");
    static final FigureType SECOND_FAULTS = FigureType.of("second-faults", "Runs with a second fault", Unit.NUMBER)
            .means("Where a group could still be formed after it.");

    private static final int MOST_LANES = 12;
    private static final int MOST_EVENTS = 80;

    Result toResult() {
        List<BypassStudy.Outcome> outcomes = output.outcomes();
        long wrong = outcomes.stream()
                .filter(outcome -> outcome.inconsistentStarts() > 0)
                .count();
        double[] times = outcomes.stream()
                .mapToDouble(BypassStudy.Outcome::resumed)
                .filter(Double::isFinite)
                .toArray();
        double messages = outcomes.stream()
                .mapToInt(BypassStudy.Outcome::messages)
                .average()
                .orElseThrow();
        long secondFaults =
                outcomes.stream().filter(BypassStudy.Outcome::hadSecondFault).count();
        List<Figure> figures = Stream.of(
                        INCONSISTENT.is(wrong).asHeadline(),
                        CHANGE_MEAN.is(StatUtils.mean(times)).asHeadline(),
                        CHANGE_P99.is(StatUtils.percentile(times, 99)).asHeadline(),
                        MESSAGES_MEAN.is(messages).asHeadline(),
                        STUCK.is(outcomes.size() - times.length),
                        SECOND_FAULTS.is(secondFaults))
                .filter(figure -> Double.isFinite(figure.value()))
                .toList();
        List<Finding> findings = wrong == 0
                ? List.of()
                : List.of(Finding.warning(
                        "inconsistent-ring",
                        "In " + Words.count(wrong, "run") + " a collective started on an inconsistent ring.",
                        "Switch acknowledgements on."));
        Table log = Table.over(events().stream().limit(MOST_EVENTS).toList())
                .amount("Time", Unit.SECONDS, event -> event.time())
                .text("Who", event -> nameOf(event.party()))
                .text("What", event -> event.what())
                .titled("events", "Run " + output.shownRun() + ", step by step");
        String caption = Words.count(outcomes.size(), "change") + " of a chain of "
                + Words.count(output.shown().chains().get(0).length, "node") + ", when " + nameOf(output.victim())
                + " fails";
        List<Result.Colouring> colourings = List.of(new Result.Colouring("Versions", this::momentAt));
        return new Result(caption, figures, List.of(timeline()), List.of(log), derivations(), findings, colourings);
    }

    private List<Result.Derivation> derivations() {
        String switching = Unit.SECONDS.format(output.switching().seconds());
        String slowest = output.switching()
                .mover()
                .map(part -> part.name() + ", and the recovery study's relock and training")
                .orElse("No part states one");
        String shown = String.valueOf(output.shownRun());
        String why = "The first that goes wrong, unless one is set";
        return List.of(
                new Result.Derivation("bypass.switching", "Switching time", switching, slowest),
                new Result.Derivation(BypassStudy.SHOWN.key(), BypassStudy.SHOWN.label(), shown, why));
    }

    private Plot timeline() {
        double end = 1.1 * events().get(events().size() - 1).time();
        int[] chain = output.shown().chains().get(0);
        // A long chain has no room for all its lanes, so they start a little before the node that fails.
        int skipped = chain.length + 2 <= MOST_LANES
                ? 0
                : Math.max(0, Arrays.stream(chain).boxed().toList().indexOf(output.victim()) - MOST_LANES / 3);
        IntStream nodes = output.shown().chains().stream()
                .flatMapToInt(Arrays::stream)
                .distinct()
                .skip(skipped);
        List<Plot.Lane> lanes = IntStream.concat(IntStream.of(RewiringRun.CONTROLLER, RewiringRun.JOB), nodes)
                .limit(MOST_LANES)
                .mapToObj(party -> laneOf(party, end))
                .toList();
        List<Overlay.Key> legend = List.of(
                new Overlay.Key("Ready", Tone.GOOD),
                new Overlay.Key("Changing", Tone.WASTED),
                new Overlay.Key("Failed or unsafe", Tone.FAULTY),
                new Overlay.Key("Step", Tone.BASELINE));
        return new Plot.Lanes("timeline", "Run " + output.shownRun(), end, lanes, legend, Plot.TimeAxis.WITH_CURSOR);
    }

    private Plot.Lane laneOf(int party, double end) {
        List<RewiringRun.Event> own =
                events().stream().filter(event -> event.party() == party).toList();
        List<Plot.Span> spans = new ArrayList<>();
        for (int i = 0; i < own.size(); i++) {
            RewiringRun.Event event = own.get(i);
            double until = i + 1 < own.size() ? own.get(i + 1).time() : end;
            if (until > event.time()) {
                String label = party == RewiringRun.CONTROLLER ? event.what() : "";
                spans.add(new Plot.Span(label, event.time(), until, toneOf(event)));
            }
        }
        return new Plot.Lane(nameOf(party), spans);
    }

    private static Tone toneOf(RewiringRun.Event event) {
        if (event.party() == RewiringRun.CONTROLLER) {
            return Tone.BASELINE;
        }
        if (event.what().startsWith("fails") || event.what().startsWith("starts")) {
            return Tone.FAULTY;
        }
        boolean isStable = event.setting().filter(RewiringRun.Setting::isStable).isPresent();
        return isStable || event.what().startsWith("runs") ? Tone.GOOD : Tone.WASTED;
    }

    private List<RewiringRun.Event> events() {
        return output.shown().events();
    }

    private String nameOf(int party) {
        return switch (party) {
            case RewiringRun.CONTROLLER -> "Controller";
            case RewiringRun.JOB -> "Job";
            default -> output.fabric().element(party).name();
        };
    }

    private Overlay momentAt(double time) {
        Map<Integer, RewiringRun.Setting> settings = new HashMap<>();
        Set<Integer> dead = new HashSet<>();
        Arrays.stream(output.shown().chains().get(0))
                .forEach(node -> settings.put(node, output.shown().settingFor(node, 0)));
        String caption = "";
        for (RewiringRun.Event event : events()) {
            if (event.time() <= time) {
                int party = event.party();
                caption = nameOf(party) + " " + event.what();
                if (party >= 0) {
                    event.setting().ifPresentOrElse(setting -> settings.put(party, setting), () -> dead.add(party));
                }
            }
        }
        return new VersionOverlay(output.fabric(), settings, dead, caption);
    }
}
