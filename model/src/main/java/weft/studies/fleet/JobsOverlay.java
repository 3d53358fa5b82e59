package weft.studies.fleet;

import static java.util.stream.Collectors.joining;

import java.security.Key;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import weft.core.text.Words;
import weft.core.units.Unit;
import weft.engine.fleet.NodeEvent;
import weft.engine.fleet.Stint;
import weft.engine.flow.Gpus;
import weft.studies.Overlay;
import weft.studies.Tone;

/** The canvas at one moment, with each node in the colour of the job that has most of its GPUs. */
final class JobsOverlay implements Overlay {
    private final FleetOutcome outcome;
    private final Gpus gpus;
    private final List<Stint> running;
    private final Map<Integer, List<Stint>> jobsOn = new HashMap<>();
    private final int[] busy;
    private final BitSet down = new BitSet();

    JobsOverlay(FleetOutcome outcome, double time) {
        this.outcome = outcome;
        this.gpus = outcome.near().gpus();
        this.running = outcome.run().runningAt(time).stream()
                .sorted(Comparator.comparingInt((Stint stint) -> stint.job().gpus())
                        .reversed())
                .toList();
        this.busy = new int[gpus.nodes().max().orElseThrow() + 1];
        for (Stint stint : running) {
            stint.allocation().gpus().forEach(gpu -> busy[gpus.nodeOf(gpu)]++);
            outcome.near()
                    .nodesOf(stint.allocation())
                    .distinct()
                    .forEach(node -> jobsOn.computeIfAbsent(node, any -> new ArrayList<>())
                            .add(stint));
        }
        outcome.faults().events().stream()
                .takeWhile(event -> event.time() <= time)
                .filter(event -> event.kind() != NodeEvent.Kind.SEVERED)
                .forEach(event -> down.set(event.node(), event.kind() == NodeEvent.Kind.DOWN));
    }

    @Override
    public Overlay focusedOn(int element) {
        return jobsAt(element).stream()
                .findFirst()
                .<Overlay>map(job -> ShownJob.of(job, running, outcome))
                .orElse(this);
    }

    @Override
    public List<Key> legend() {
        return List.of(new Key("Free", Tone.STANDBY), new Key("Down", Tone.FAULTY));
    }

    @Override
    public String caption() {
        return "%s on %s. Select a node to follow its job."
                .formatted(
                        Words.count(running.size(), "job"),
                        Unit.GPUS.format(Arrays.stream(busy).sum()));
    }

    @Override
    public Tone elementTone(int element) {
        if (down.get(element)) {
            return Tone.FAULTY;
        }
        return jobsOn.containsKey(element)
                ? Tone.KINDS.get(groupOf(element) % Tone.KINDS.size())
                : isNode(element) ? Tone.STANDBY : Tone.BASELINE;
    }

    @Override
    public boolean isDown(int element) {
        return down.get(element);
    }

    @Override
    public int groupOf(int node) {
        return jobsAt(node).stream().mapToInt(Stint::number).findFirst().orElse(0);
    }

    @Override
    public String explainElement(int element) {
        if (!isNode(element) || down.get(element)) {
            return down.get(element) ? "It has failed, or is cut off." : "";
        }
        int free = gpus.countIn(element) - busy[element];
        return Stream.concat(
                        jobsAt(element).stream()
                                .map(stint -> "Job %s has %s, at %s of its ideal speed."
                                        .formatted(
                                                stint.job().id(),
                                                Unit.GPUS.format(stint.job().gpus()),
                                                Unit.RATIO.format(stint.speed().shared()))),
                        Stream.of("Free here: " + Unit.GPUS.format(free) + ".").filter(any -> free > 0))
                .collect(joining(" "));
    }

    private List<Stint> jobsAt(int node) {
        return jobsOn.getOrDefault(node, List.of());
    }

    private boolean isNode(int element) {
        return element < busy.length && gpus.countIn(element) > 0;
    }
}
