package weft.studies.training;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import weft.core.units.Unit;
import weft.engine.flow.RoutedCollective;
import weft.fabric.Network;
import weft.studies.Overlay;
import weft.studies.Plot;
import weft.studies.Table;
import weft.studies.Tone;

/** Shows where a step's time goes, by cause and by network. */
final class StepTimeline {
    private static final String COMPUTING = "GPU", SCALE_UP = "Scale-up", SCALE_OUT = "Scale-out", IDLE = "Idle";

    private final Training training;
    private final List<Cause> causes = new ArrayList<>();

    private record Cause(String label, double seconds, String lane, Tone tone) {}

    StepTimeline(Training training) {
        TrainingStep step = training.step;
        this.training = training;
        causes.add(new Cause("Matrix products", step.matrices(), COMPUTING, Tone.GOOD));
        causes.add(new Cause("Memory-bound work", step.memoryBound(), COMPUTING, Tone.KIND_1));
        causes.add(new Cause("Recomputation", step.recomputation(), COMPUTING, Tone.WASTED));
        step.traffic()
                .forEach(transfers -> causes.add(
                        new Cause(transfers.axis().label(), transfers.exposed(), networkOf(transfers), Tone.SLOWED)));
        causes.add(new Cause("Pipeline bubble", step.bubble(), IDLE, Tone.WASTED));
        causes.removeIf(cause -> cause.seconds == 0);
    }

    Plot bars() {
        return new Plot.Bars(
                "step",
                "Where a step's time goes",
                new Plot.Measure("Time", Unit.SECONDS),
                causes.stream()
                        .map(cause -> new Plot.Bar(cause.label, cause.seconds, cause.tone))
                        .toList());
    }

    /** Each cause's time is gathered into one stretch. Hidden traffic lies under the work that hides it. */
    Plot lanes() {
        Map<String, List<Plot.Span>> lanes = new LinkedHashMap<>();
        List.of(COMPUTING, SCALE_UP, SCALE_OUT, IDLE).forEach(lane -> lanes.put(lane, new ArrayList<>()));
        TrainingStep step = training.step;
        double computing = step.matrices() + step.memoryBound() + step.recomputation();
        for (TrainingStep.Transfers transfers : step.traffic()) {
            List<Plot.Span> lane = requireNonNull(lanes.get(networkOf(transfers)));
            double start = lane.isEmpty() ? 0 : lane.get(lane.size() - 1).end();
            double end = Math.min(computing, start + transfers.seconds() - transfers.exposed());
            if (end > start) {
                lane.add(new Plot.Span(transfers.axis().label(), start, end, Tone.STANDBY));
            }
        }
        double time = 0;
        for (Cause cause : causes) {
            requireNonNull(lanes.get(cause.lane))
                    .add(new Plot.Span(cause.label, time, time + cause.seconds, cause.tone));
            time += cause.seconds;
        }
        List<Overlay.Key> legend = List.of(
                new Overlay.Key("Products", Tone.GOOD),
                new Overlay.Key("Memory-bound", Tone.KIND_1),
                new Overlay.Key("Waits for traffic", Tone.SLOWED),
                new Overlay.Key("Hidden traffic", Tone.STANDBY),
                new Overlay.Key("Redone or idle", Tone.WASTED));
        return new Plot.Lanes(
                "timeline",
                "One step, by cause and network",
                time,
                lanes.entrySet().stream()
                        .filter(lane -> !lane.getValue().isEmpty())
                        .map(lane -> new Plot.Lane(lane.getKey(), lane.getValue()))
                        .toList(),
                legend,
                Plot.TimeAxis.LINEAR);
    }

    Table collectives() {
        return Table.over(training.step.traffic())
                .text("Traffic", transfers -> transfers.axis().label())
                .text("Network", this::networkOf)
                .amount("Ranks", Unit.NUMBER, transfers -> training.layout().size(transfers.axis()))
                .amount("Size", Unit.BYTES, TrainingStep.Transfers::bytes)
                .amount("In a step", Unit.SECONDS, TrainingStep.Transfers::seconds)
                .amount("Waited for", Unit.SECONDS, TrainingStep.Transfers::exposed)
                .text("Bottleneck", this::bottleneckOf)
                .titled("collectives", "The step's collectives on the graph");
    }

    /** What the GPUs wait for on one network. */
    double exposedOn(Network network) {
        String lane = network == Network.SCALE_OUT ? SCALE_OUT : SCALE_UP;
        return causes.stream()
                .filter(cause -> cause.lane.equals(lane))
                .mapToDouble(Cause::seconds)
                .sum();
    }

    private String networkOf(TrainingStep.Transfers transfers) {
        return training.crossesScaleOut(transfers) ? SCALE_OUT : SCALE_UP;
    }

    private String bottleneckOf(TrainingStep.Transfers transfers) {
        RoutedCollective routed = training.traffic.quickest(transfers.axis(), transfers.bytes());
        return routed.graph().nameOf(routed.bottleneck(transfers.bytes()));
    }
}
