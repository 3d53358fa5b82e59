package weft.engine.groups;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import weft.engine.graph.DisjointSets;
import weft.fabric.Element;
import weft.fabric.ElementKind;
import weft.fabric.Fabric;
import weft.fabric.FailureState;
import weft.fabric.Network;
import weft.fabric.Targets;

/** A fabric compiled for counting groups: split into regions, each with its rule. Immutable, so threads can share it. */
public final class ScaleUpRegions {
    static final int NO_REGION = -1;

    private final Fabric fabric;
    private final RegionKind[] kinds;
    private final List<Region> regions;
    private final int[] regionOfTarget;
    private final int[] vertexOf;
    private final int[] gpus;
    private final Reachability.Need need;
    private @Nullable Reachability reachability;

    public ScaleUpRegions(Fabric fabric) {
        this.fabric = fabric;
        this.regions = new ArrayList<>();
        this.need = Reachability.Need.AS_DRAWN;
        this.kinds = RegionKind.classify(fabric);
        this.gpus = fabric.elements().stream().mapToInt(Element::gpus).toArray();
        this.vertexOf = new int[kinds.length];
        this.regionOfTarget = new int[Targets.count(fabric)];
        Arrays.fill(regionOfTarget, NO_REGION);

        for (List<String> ring : fabric.rings()) {
            regions.add(
                    new KHopRing(claim(ring.stream().mapToInt(fabric::indexOf).toArray())));
        }
        DisjointSets connected = new DisjointSets(kinds.length);
        IntStream.range(0, fabric.links().size())
                .filter(this::counts)
                .forEach(link -> connected.join(fabric.endA(link), fabric.endB(link)));
        for (int[] elements :
                connected.partition(IntStream.range(0, kinds.length).filter(i -> kinds[i] != RegionKind.RING))) {
            if (Arrays.stream(elements).anyMatch(element -> gpus[element] > 0)) {
                regions.add(regionOf(claim(elements)));
            }
        }
    }

    private ScaleUpRegions(ScaleUpRegions all, Reachability.Need need) {
        this.fabric = all.fabric;
        this.kinds = all.kinds;
        this.regions = all.regions;
        this.regionOfTarget = all.regionOfTarget;
        this.vertexOf = all.vertexOf;
        this.gpus = all.gpus;
        this.need = need;
    }

    /** Groups that must all reach each other, as those of one job must. */
    public ScaleUpRegions forOneJob() {
        return new ScaleUpRegions(this, Reachability.Need.ONE_JOB);
    }

    /** Groups that reach each other whatever becomes of the drawn scale-out. */
    public ScaleUpRegions withAssumedScaleOut() {
        return new ScaleUpRegions(this, Reachability.Need.ASSUMED_SCALE_OUT);
    }

    /** The nodes that links and switches which are down leave of no use. */
    public BitSet cutOff(FailureState failures) {
        return reachability().cutOff(new FailureTracker(failures));
    }

    boolean isOneJob() {
        return need == Reachability.Need.ONE_JOB;
    }

    /** Made when it is first needed, since faults of nodes alone never need it. */
    synchronized Reachability reachability() {
        if (reachability == null) {
            reachability = new Reachability(fabric, kinds, need);
        }
        return reachability;
    }

    public Fabric fabric() {
        return fabric;
    }

    /** Whether groups can form over {@code link}. Those that join two kinds of wiring cannot carry one. */
    public boolean counts(int link) {
        RegionKind a = kinds[fabric.endA(link)];
        RegionKind b = kinds[fabric.endB(link)];
        if (!fabric.isOn(link, Network.SCALE_UP) || isClock(fabric.endA(link)) || isClock(fabric.endB(link))) {
            return false;
        }
        if (fabric.isDirect(link)) {
            return a == b && (a == RegionKind.RING ? fabric.isRingLink(link) : a != RegionKind.SWITCHED);
        }
        return usesSwitches(a) && usesSwitches(b);
    }

    /** Starts following a fabric with no faults. */
    public GroupCount count(int tp) {
        return new GroupCount(this, tp);
    }

    /** Starts following a fabric with only these faults. */
    public GroupCount count(int tp, FailureState failures) {
        GroupCount count = count(tp);
        failures.targets().forEach(count::begin);
        return count;
    }

    public Grouping form(FailureState failures, int tp) {
        Grouping grouping = new Grouping(fabric, tp);
        int[] cutOff = failures.isEmpty() && !isOneJob()
                ? new int[0]
                : cutOff(failures).stream().filter(failures::isUp).toArray();
        FailureTracker useless = new FailureTracker(failures.and(Arrays.stream(cutOff)));
        regions.forEach(region -> region.form(useless, tp, grouping));
        grouping.leaveIdle(cutOff, "no working links join it to the other nodes");
        return grouping;
    }

    List<Region> regions() {
        return regions;
    }

    /** How many regions there are. No group lies in more than one. */
    public int size() {
        return regions.size();
    }

    public int regionOf(int target) {
        return regionOfTarget[target];
    }

    int vertexOf(int element) {
        return vertexOf[element];
    }

    int gpusOf(int element) {
        return gpus[element];
    }

    private static boolean usesSwitches(RegionKind kind) {
        return kind == RegionKind.SWITCHED || kind == RegionKind.CUBE;
    }

    private boolean isClock(int element) {
        return fabric.element(element).kind() == ElementKind.CLOCK;
    }

    /** Gives {@code elements}, and the links among them, to the region that is added next. */
    private Subgraph claim(int[] elements) {
        int region = regions.size();
        for (int vertex = 0; vertex < elements.length; vertex++) {
            regionOfTarget[elements[vertex]] = region;
            vertexOf[elements[vertex]] = vertex;
        }
        Subgraph graph = Subgraph.of(
                fabric,
                elements,
                vertexOf,
                link -> regionOfTarget[fabric.endA(link)] == regionOfTarget[fabric.endB(link)] && counts(link));
        for (int[] links : graph.links()) {
            for (int link : links) {
                regionOfTarget[Targets.ofLink(fabric, link)] = region;
            }
        }
        return graph;
    }

    private Region regionOf(Subgraph graph) {
        if (kinds[graph.elements()[0]] == RegionKind.FIXED) {
            return new FixedBlock(graph);
        }
        if (Arrays.stream(graph.elements()).noneMatch(element -> kinds[element] == RegionKind.CUBE)) {
            return new SwitchedDomain(graph);
        }
        // A lone node on the cubes' switches is a short cube.
        DisjointSets cubes = new DisjointSets(graph.size());
        for (int vertex = 0; vertex < graph.size(); vertex++) {
            for (int neighbour : graph.neighbours()[vertex]) {
                if (graph.isNode(vertex) && graph.isNode(neighbour)) {
                    cubes.join(vertex, neighbour);
                }
            }
        }
        return new CubePool(
                graph, cubes.partition(IntStream.range(0, graph.size()).filter(graph::isNode)), fabric::isDirect);
    }
}
