package weft.studies.schedule;

import static java.util.stream.Collectors.joining;

import java.security.Key;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalInt;
import weft.core.text.Words;
import weft.fabric.Fabric;
import weft.studies.Overlay;
import weft.studies.Tone;

/** One moment of a plan, for the canvas: which links carry a circuit, and which switches are changing. */
final class LiveCircuits implements Overlay {
    private static final int MOST_LISTED = 3;
    private static final List<Tone> LIVEST_FIRST = List.of(Tone.GOOD, Tone.WASTED, Tone.STANDBY, Tone.BASELINE);

    private final CircuitFabric spine;
    private final Tone[] linkTones;
    private final int[] targetOfLink;
    private int circuits;
    private int darkPorts;

    LiveCircuits(Timetable plan, double time) {
        this.spine = plan.spine();
        this.linkTones = new Tone[spine.fabric().links().size()];
        this.targetOfLink = new int[linkTones.length];
        Arrays.fill(linkTones, Tone.BASELINE);
        Arrays.fill(targetOfLink, CircuitFabric.NONE);
        for (int index = 0; index < spine.planes().size(); index++) {
            CircuitFabric.Plane plane = spine.planes().get(index);
            plane.layers().forEach(layer -> layer.usedLinks().forEach(link -> linkTones[link] = Tone.STANDBY));
            plan.slots().get(index).stream()
                    .filter(slot -> slot.darkFrom() <= time && time < slot.end())
                    .forEach(slot -> show(plane, slot, time >= slot.start()));
        }
    }

    @Override
    public List<Key> legend() {
        return List.of(
                new Key("Live circuit", Tone.GOOD),
                new Key("Reconfiguring", Tone.WASTED),
                new Key("Idle", Tone.STANDBY));
    }

    @Override
    public String caption() {
        return Words.count(circuits, "live circuit") + ", " + Words.count(darkPorts, "port") + " dark";
    }

    /** An element is as live as the best of its ports. */
    @Override
    public Tone elementTone(int element) {
        Tone best = Tone.BASELINE;
        for (int link : spine.fabric().linksAt(element)) {
            best = LIVEST_FIRST.indexOf(linkTones[link]) < LIVEST_FIRST.indexOf(best) ? linkTones[link] : best;
        }
        return best;
    }

    @Override
    public Tone linkTone(int link) {
        OptionalInt working = spine.failures().working().workingLink(link);
        return working.isPresent() ? linkTones[working.getAsInt()] : Tone.STANDBY;
    }

    @Override
    public String explainElement(int element) {
        List<String> live = Arrays.stream(spine.fabric().linksAt(element))
                .filter(link -> targetOfLink[link] != CircuitFabric.NONE)
                .mapToObj(this::circuitOn)
                .distinct()
                .toList();
        return live.isEmpty()
                ? stateOf(elementTone(element))
                : live.stream().limit(MOST_LISTED).collect(joining("\n"))
                        + (live.size() > MOST_LISTED ? "\nand " + (live.size() - MOST_LISTED) + " more" : "");
    }

    @Override
    public String explainLink(int link) {
        return spine.failures().working().workingLink(link).stream()
                .mapToObj(this::circuitOn)
                .findFirst()
                .orElse("");
    }

    private String circuitOn(int link) {
        Fabric fabric = spine.fabric();
        int island = Math.max(spine.islandOf(fabric.endA(link)), spine.islandOf(fabric.endB(link)));
        return targetOfLink[link] == CircuitFabric.NONE
                ? stateOf(linkTones[link])
                : spine.nameOf(island) + " → " + spine.nameOf(targetOfLink[link]);
    }

    private void show(CircuitFabric.Plane plane, Slot slot, boolean isLive) {
        CircuitFabric.Layer layer = plane.layers().get(slot.layer());
        if (!isLive) {
            layer.usedLinks().forEach(link -> {
                darkPorts++;
                linkTones[link] = linkTones[link] == Tone.GOOD ? Tone.GOOD : Tone.WASTED;
            });
            return;
        }
        for (int from = 0; from < slot.targets().length; from++) {
            int to = slot.targets()[from];
            if (to != CircuitFabric.NONE) {
                circuits++;
                targetOfLink[layer.links()[from]] = plane.islands().get(to);
                linkTones[layer.links()[from]] = Tone.GOOD;
                linkTones[layer.links()[to]] = Tone.GOOD;
            }
        }
    }

    private static String stateOf(Tone tone) {
        return switch (tone) {
            case GOOD -> "Receiving";
            case WASTED -> "Dark: its switch is reconfiguring";
            case STANDBY -> "Idle";
            default -> "";
        };
    }
}
