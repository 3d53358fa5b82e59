package weft.views.paint;

import static java.util.Objects.requireNonNull;

import java.awt.geom.Rectangle2D;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import weft.fabric.Fabric;
import weft.fabric.Network;
import weft.studies.Overlay;
import weft.studies.Tone;
import weft.views.layout.Bundle;
import weft.views.layout.Frame;
import weft.views.layout.Layout;
import weft.views.plan.CanvasView;
import weft.views.plan.Plan;

/**
 * A laid-out fabric with a result's colours on it. It asks the overlay everything once, off the UI thread, so that a
 * frame costs only what is on screen.
 */
public final class Picture {
    public static final Picture EMPTY = new Picture(Layout.EMPTY, Overlay.NONE);

    /** What a legend calls the circle on a node that ends a chain. */
    public static final String LOOPBACK = "Loopback";

    private static final List<Tone> WORST_FIRST =
            List.of(Tone.FAULTY, Tone.WASTED, Tone.SLOWED, Tone.LEVEL_4, Tone.LEVEL_3, Tone.LEVEL_2, Tone.LEVEL_1);

    /** More lines than this are a hairball, so their bundles' colour must do. */
    private static final int MOST_HOT_SPOTS = 32;

    private final Layout layout;
    private final Overlay overlay;
    private final Optional<Plan> plan;
    private final Rectangle2D bounds;
    private final Tone[] elementTones;
    private final Tone[] linkTones;
    private final int[] drawnLinks;
    private final int[] hotSpots;
    private final List<Tone> bundleTones;
    private final Map<Frame, Map<Tone, Double>> shares = new HashMap<>();
    private final Map<Frame, Tone> frameLinkTones = new HashMap<>();

    /** Both must be of the same fabric. */
    public Picture(Layout layout, Overlay overlay) {
        this(layout, overlay, Optional.empty());
    }

    /** A {@code plan} is drawn in place of the layout. */
    public Picture(Layout layout, Overlay overlay, Optional<Plan> plan) {
        this.plan = plan;
        this.bounds = plan.map(Plan::bounds).orElseGet(layout::bounds);
        this.layout = layout;
        this.overlay = overlay;
        boolean isPlain = overlay.legend().isEmpty();
        this.elementTones = new Tone[fabric().elements().size()];
        Arrays.setAll(
                elementTones,
                element -> isPlain && !fabric().element(element).isNode() && overlay.elementTone(element) == Tone.GOOD
                        ? Tone.BASELINE
                        : overlay.elementTone(element));
        this.linkTones = new Tone[fabric().links().size()];
        Arrays.setAll(linkTones, overlay::linkTone);
        this.drawnLinks = IntStream.range(0, linkTones.length)
                .filter(link -> layout.isSeparate(link) || (layout.showsLink(link) && overlay.isLinkDown(link)))
                .toArray();
        int[] hot = IntStream.range(0, linkTones.length)
                .filter(link -> layout.showsLink(link) && overlay.isHotSpot(link))
                .toArray();
        this.hotSpots = hot.length <= MOST_HOT_SPOTS ? hot : new int[0];
        this.bundleTones = layout.bundles().stream().map(this::toneOf).toList();
        int[] severities = severitiesOfBundledLinks();
        layout.frames().all().forEach(frame -> {
            shares.put(frame, sharesOf(frame));
            int worst = Arrays.stream(frame.members())
                    .map(member -> severities[member])
                    .max()
                    .orElse(0);
            if (worst > 0) {
                frameLinkTones.put(frame, WORST_FIRST.get(WORST_FIRST.size() - worst));
            }
        });
    }

    public Layout layout() {
        return layout;
    }

    public Overlay overlay() {
        return overlay;
    }

    public Optional<Plan> plan() {
        return plan;
    }

    public CanvasView view() {
        return plan.map(Plan::view).orElse(CanvasView.WIRING);
    }

    /** Around all that is drawn. */
    public Rectangle2D bounds() {
        return bounds.getBounds2D();
    }

    public List<Overlay.Key> legend() {
        if (plan.isEmpty()) {
            return overlay.legend();
        }
        boolean hasFaults = IntStream.range(0, elementTones.length).anyMatch(overlay::isDown)
                || IntStream.range(0, linkTones.length).anyMatch(overlay::isLinkDown);
        return Stream.concat(
                        plan.get().legend().stream(),
                        Stream.of(new Overlay.Key("Down", Tone.FAULTY)).filter(any -> hasFaults))
                .toList();
    }

    public String caption() {
        return plan.map(Plan::caption).orElseGet(overlay::caption);
    }

    /** Whether a small circle marks any node that turns its light back. */
    public boolean hasLoopbacks() {
        return plan.isEmpty()
                && layout.network() == Network.SCALE_UP
                && IntStream.range(0, elementTones.length).anyMatch(overlay::loopsBack);
    }

    public Fabric fabric() {
        return layout.fabric();
    }

    Tone elementTone(int element) {
        return elementTones[element];
    }

    Tone linkTone(int link) {
        return linkTones[link];
    }

    /** The links that have a line of their own. These are all that are in no bundle, and any that is down. */
    int[] drawnLinks() {
        return drawnLinks;
    }

    int[] hotSpots() {
        return hotSpots;
    }

    Tone bundleTone(int bundle) {
        return bundleTones.get(bundle);
    }

    /** The worst of the bundled links that end in a frame; the baseline if none stands out. */
    Tone linkTone(Frame frame) {
        return frameLinkTones.getOrDefault(frame, Tone.BASELINE);
    }

    /** How much of a frame has each tone. */
    Map<Tone, Double> shares(Frame frame) {
        return requireNonNull(shares.get(frame));
    }

    /** A bundle shows the worst of its links. One that is down is drawn by itself, and says nothing of the rest. */
    private Tone toneOf(Bundle bundle) {
        Set<Tone> tones = EnumSet.noneOf(Tone.class);
        for (int link : bundle.links()) {
            tones.add(overlay.isLinkDown(link) ? Tone.STANDBY : linkTones[link]);
        }
        return Stream.concat(WORST_FIRST.stream(), tones.stream())
                .filter(tone -> tones.contains(tone) && tone != Tone.STANDBY)
                .findFirst()
                .orElse(Tone.BASELINE);
    }

    /** For each element, how bad the worst of its bundled links is: 0 for a tone that is not ranked. */
    private int[] severitiesOfBundledLinks() {
        int[] severities = new int[elementTones.length];
        for (Bundle bundle : layout.bundles()) {
            for (int link : bundle.links()) {
                int rank = WORST_FIRST.indexOf(linkTones[link]);
                if (rank >= 0 && !overlay.isLinkDown(link)) {
                    for (int end : new int[] {fabric().endA(link), fabric().endB(link)}) {
                        severities[end] = Math.max(severities[end], WORST_FIRST.size() - rank);
                    }
                }
            }
        }
        return severities;
    }

    /** Nodes weigh as much as their GPUs. What the overlay says nothing of counts only if there is nothing else. */
    private Map<Tone, Double> sharesOf(Frame frame) {
        boolean saysAnything = Arrays.stream(frame.members()).anyMatch(member -> elementTones[member] != Tone.BASELINE);
        Map<Tone, Double> weights = new EnumMap<>(Tone.class);
        for (int member : frame.members()) {
            int gpus = fabric().element(member).gpus();
            Tone tone = elementTones[member];
            int idle = gpus > 0 ? overlay.idleGpus(member) : 0;
            if (idle > 0) {
                weights.merge(Tone.WASTED, (double) idle, Double::sum);
            }
            if (tone != Tone.BASELINE || !saysAnything) {
                weights.merge(tone, (double) Math.max(1, gpus - idle), Double::sum);
            }
        }
        double total =
                weights.values().stream().mapToDouble(Double::doubleValue).sum();
        weights.replaceAll((tone, weight) -> weight / total);
        return weights;
    }
}
