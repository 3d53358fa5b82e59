package weft.studies.traffic;

import java.security.Key;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import weft.core.text.Words;
import weft.core.units.Unit;
import weft.engine.flow.CapacityGraph;
import weft.engine.flow.RoutedCollective;
import weft.fabric.Fabric;
import weft.fabric.FailureState;
import weft.fabric.Network;
import weft.studies.Overlay;
import weft.studies.Result;
import weft.studies.Tone;

/**
 * Colours each link by the share of the time that its busier direction is full, and each switch by its busiest link to
 * another. A GPU's own link is full whenever all goes well, so a <em>hot spot</em> has a colour to itself: a link between
 * switches that is busier than any GPU's, and about as busy as the busiest.
 */
public final class LoadOverlay implements Overlay {
    private static final double[] LEAST_OF_LEVEL = {0, 0.3, 0.6, 0.9};
    private static final double HOT_SHARE_OF_BUSIEST = 0.97;
    private static final double ROUNDING = 1e-9;

    private final Activity activity;
    private final Fabric fabric;
    private final FailureState failures;
    private final double[] loads;
    private final double[] switchLoads;
    private final double leastHot;
    private final Optional<Network> shown;

    /** How long each resource is {@code busy} in those {@code seconds}, and the {@code nodes} that take part. */
    private record Activity(CapacityGraph graph, double seconds, double[] busy, int bottleneck, BitSet nodes) {}

    LoadOverlay(Traffic.Timed timed) {
        this(
                new Activity(timed.graph(), timed.seconds(), timed.busy(), timed.bottleneck(), timed.nodes()),
                Optional.empty());
    }

    private LoadOverlay(Activity activity, Optional<Network> shown) {
        this.shown = shown;
        this.activity = activity;
        this.fabric = activity.graph().fabric();
        this.failures = activity.graph().failures();
        this.loads = new double[fabric.links().size()];
        this.switchLoads = new double[fabric.elements().size()];
        double busiest = 0;
        double busiestAtGpus = 0;
        for (int resource = 0; resource < activity.busy().length; resource++) {
            int link = activity.graph().linkOf(resource);
            double load = activity.busy()[resource] / activity.seconds();
            busiest = Math.max(busiest, load);
            if (link >= 0) {
                loads[link] = Math.max(loads[link], load);
            }
            if (link < 0 || !fabric.isBetweenSwitches(link)) {
                busiestAtGpus = Math.max(busiestAtGpus, load);
            }
        }
        this.leastHot = Math.max(HOT_SHARE_OF_BUSIEST * busiest, busiestAtGpus * (1 + ROUNDING));
        for (int link = 0; link < loads.length; link++) {
            if (fabric.isBetweenSwitches(link)) {
                switchLoads[fabric.endA(link)] = Math.max(switchLoads[fabric.endA(link)], loads[link]);
                switchLoads[fabric.endB(link)] = Math.max(switchLoads[fabric.endB(link)], loads[link]);
            }
        }
    }

    /** For another study's collective among {@code gpus}, which must have been routed with its loads. */
    public static Result.Colouring colouring(String label, RoutedCollective routed, double size, int[] gpus) {
        BitSet nodes = new BitSet();
        Arrays.stream(gpus).map(routed.graph().gpus()::nodeOf).forEach(nodes::set);
        LoadOverlay loads = new LoadOverlay(
                new Activity(
                        routed.graph(),
                        routed.seconds(size),
                        routed.busySeconds(size).toArray(),
                        routed.bottleneck(size),
                        nodes),
                Optional.empty());
        return new Result.Colouring(label, time -> loads, loads.networkInUse());
    }

    double loadOf(int link) {
        return loads[link];
    }

    @Override
    public Overlay on(Network network) {
        return new LoadOverlay(activity, Optional.of(network));
    }

    /** Scale-out if both do. */
    Optional<Network> networkInUse() {
        return Stream.of(Network.SCALE_OUT, Network.SCALE_UP)
                .filter(this::carries)
                .findFirst();
    }

    @Override
    public List<Key> legend() {
        List<Key> legend = new ArrayList<>(List.of(new Key("Idle", Tone.STANDBY)));
        for (int level = 0; level < LEAST_OF_LEVEL.length; level++) {
            legend.add(new Key(
                    level == 0
                            ? "Load < " + Math.round(100 * LEAST_OF_LEVEL[1]) + "%"
                            : "≥ " + Math.round(100 * LEAST_OF_LEVEL[level]) + "%",
                    Tone.LEVELS.get(level)));
        }
        if (Arrays.stream(loads).anyMatch(this::isHot)) {
            legend.add(new Key("Hot spot", Tone.WASTED));
        }
        if (IntStream.range(0, loads.length).anyMatch(this::isLinkDown)) {
            legend.add(new Key("Down", Tone.FAULTY));
        }
        return legend;
    }

    @Override
    public String caption() {
        if (shown.isPresent() && !carries(shown.get())) {
            return networkInUse()
                    .map(other -> "No traffic here: see the " + Words.keyOf(other) + " network")
                    .orElse("The traffic stays inside the nodes");
        }
        return "Bottleneck: " + activity.graph().nameOf(activity.bottleneck());
    }

    @Override
    public Tone elementTone(int element) {
        if (isDown(element)) {
            return Tone.FAULTY;
        }
        return fabric.element(element).isNode()
                ? activity.nodes().get(element) ? Tone.BASELINE : Tone.STANDBY
                : toneOf(switchLoads[element]);
    }

    @Override
    public Tone linkTone(int link) {
        return isLinkDown(link) ? Tone.FAULTY : toneOf(loads[link]);
    }

    @Override
    public boolean isDown(int element) {
        return !failures.isUp(element);
    }

    @Override
    public boolean isLinkDown(int link) {
        return failures.workingCables(link) == 0;
    }

    @Override
    public boolean isHotSpot(int link) {
        return isHot(loads[link]);
    }

    @Override
    public String explainElement(int element) {
        return switchLoads[element] == 0
                ? ""
                : "Its busiest link to another switch has a load of " + Unit.RATIO.format(switchLoads[element]) + ".";
    }

    @Override
    public String explainLink(int link) {
        int down = fabric.cabling(link).width() - failures.workingCables(link);
        return isLinkDown(link)
                ? "It is down."
                : "Its busier direction has a load of " + Unit.RATIO.format(loads[link])
                        + (down > 0 ? ", with " + Words.count(down, "cable") + " down." : ".")
                        + (isHot(loads[link]) ? " It holds the traffic up." : "");
    }

    private boolean carries(Network network) {
        return IntStream.range(0, loads.length).anyMatch(link -> loads[link] > 0 && fabric.isOn(link, network));
    }

    private boolean isHot(double load) {
        return load > leastHot;
    }

    private Tone toneOf(double load) {
        if (isHot(load)) {
            return Tone.WASTED;
        }
        int level = LEAST_OF_LEVEL.length - 1;
        while (level > 0 && load < LEAST_OF_LEVEL[level] - ROUNDING) {
            level--;
        }
        return load == 0 ? Tone.STANDBY : Tone.LEVELS.get(level);
    }
}
