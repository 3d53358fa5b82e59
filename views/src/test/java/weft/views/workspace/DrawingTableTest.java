package weft.views.workspace;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.awt.geom.Line2D;
import java.awt.geom.Point2D;
import java.awt.geom.Rectangle2D;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import weft.core.text.Words;
import weft.design.Block;
import weft.design.Property;
import weft.design.SyncTree;
import weft.design.templates.KHopRingTemplate;
import weft.design.templates.LeafSpineTemplate;
import weft.engine.cost.BillOfMaterials;
import weft.fabric.Element;
import weft.fabric.ElementKind;
import weft.fabric.Fabric;
import weft.fabric.Finding;
import weft.fabric.Link;
import weft.fabric.Network;
import weft.fabric.Roles;
import weft.fabric.parts.Attribute;
import weft.fabric.parts.PartKind;
import weft.io.project.ProjectFile;
import weft.project.Drawing;
import weft.project.PartOffer;
import weft.project.Project;
import weft.project.Registry;
import weft.studies.Overlay;
import weft.studies.Result;
import weft.studies.SharedSettings;
import weft.testing.Projects;
import weft.views.layout.Layout;
import weft.views.layout.NoteBox;
import weft.views.plan.CanvasView;
import weft.views.plan.Faceplates;
import weft.views.plan.Floor;
import weft.views.plan.Plan;

/** The edits that rebuild a drawing, with no window. Each is checked to undo, to redo and to survive saving. */
class DrawingTableTest {
    private final BlockingQueue<Runnable> uiQueue = new LinkedBlockingQueue<>();
    private final Workbench bench = Workbench.of(Projects.blank(), Registry.SUMMARY, uiQueue::add, Duration.ZERO);
    private final Workspace workspace = bench.workspace();

    @AfterEach
    void close() {
        bench.close();
    }

    @Test
    void aCircuitSwitchTakesASpinesPlaceAndItsLinks() {
        open(leafSpine());

        edit(() -> bench.rebuilder().replace(List.of("switch-4"), ElementKind.CIRCUIT_SWITCH));

        assertThat(element("switch-4").kind()).isEqualTo(ElementKind.CIRCUIT_SWITCH);
        assertThat(fabric().links()).hasSize(16);
        assertThat(link("switch-0--switch-4").module().orElseThrow().isMultiplexed())
                .isTrue();
        assertThat(link("switch-0--switch-5").module().orElseThrow().id()).isEqualTo("400g-dr4");
    }

    @Test
    void aNodeThatBecomesASwitchKeepsItsPlaceItsNameAndItsLinks() {
        open(Projects.parse("leaf-spine leaves=2 spines=1"));
        edit(() -> bench.editor().change(List.of("node-1"), Property.NAME, "storage"));
        Rectangle2D place = bench.selector().layout().box(fabric().indexOf("node-1"));

        edit(() -> bench.rebuilder().replace(List.of("node-1"), ElementKind.PACKET_SWITCH));

        assertThat(fabric().findElement("node-1")).isEmpty();
        assertThat(element("drawn/switch-0").name()).isEqualTo("storage");
        assertThat(link("drawn/switch-0--leaf-0").cabling().width()).isEqualTo(8);
        assertThat(bench.selector().layout().box(fabric().indexOf("drawn/switch-0")))
                .isEqualTo(place);
    }

    @Test
    void aLinksEndMovesWithItsPartsEvenAgainstAnEditOfItsTier() {
        Project project = Projects.parse("leaf-spine leaves=2 spines=2 all:uplink.module=400g-fr4");
        open(Projects.change(
                Projects.change(project, Property.MODULE, "400g-lr4-6", "leaf-0--spine-0"),
                Property.FAR_MODULE,
                "400g-fr4",
                "leaf-0--spine-0"));

        edit(() -> bench.rebuilder().moveEnd("leaf-0--spine-0", "leaf-0", "spine-1"));

        assertThat(fabric().findLink("leaf-0--spine-0")).isEmpty();
        int moved = fabric().findLink("spine-0--spine-1").orElseThrow();
        assertThat(Stream.of("spine-0", "spine-1")
                        .map(end -> Property.idOf(
                                fabric().portsAt(moved, fabric().indexOf(end)).module())))
                .containsExactly("400g-fr4", "400g-lr4-6");
        assertThatThrownBy(() -> bench.rebuilder().moveEnd("spine-0--spine-1", "spine-0", "spine-1"))
                .hasMessageContaining("two different ends");
    }

    @Test
    void aDrawnLeafSpineBecomesABlockWithItsPartsNamesAndExceptions() {
        Project drawn = Projects.set(
                leafSpine(),
                "all:uplink.serdes=serdes-112g-sync",
                "all:uplink.length=20m",
                "all:downlink.length=3m",
                "failed=switch-5");
        drawn = Projects.change(
                Projects.change(drawn, Property.NAME, "east", "switch-4"),
                Property.MODULE,
                "400g-lr4-6",
                "switch-1--switch-4");
        open(Projects.connect(
                Projects.add(Projects.remove(drawn, "switch-3--switch-5"), ElementKind.CLOCK, 1),
                "clock-0",
                "switch-0"));
        BillOfMaterials bill = BillOfMaterials.of(fabric());
        assertThat(steps()).containsExactly(Suggestions.Step.TURN_INTO_BLOCK);

        edit(() -> bench.take(Suggestions.Step.TURN_INTO_BLOCK));

        assertThat(BillOfMaterials.of(fabric())).isEqualTo(bill);
        assertThat(element("spine-0").name()).isEqualTo("east");
        assertThat(link("leaf-1--spine-0").module().orElseThrow().id()).isEqualTo("400g-lr4-6");
        assertThat(fabric().findLink("leaf-3--spine-1")).isEmpty();
        assertThat(link("drawn/clock-0--leaf-0").cabling().network()).isEqualTo(Network.SYNC);
        assertThat(SharedSettings.failedNames(workspace.project().settings())).containsExactly("spine-1");
        assertThat(steps()).isEmpty();

        edit(() -> bench.editor().setBlockSetting(Block.FIRST, LeafSpineTemplate.SPINES, "3", false));
        assertThat(link("leaf-2--spine-2").a().ports().serdes().orElseThrow().id())
                .isEqualTo("serdes-112g-sync");
    }

    @Test
    void aDrawnRingBecomesABlockInItsOwnOrderAndAMeshDoesNot() {
        open(Projects.add(Projects.blank(), ElementKind.NODE, 12));
        List<String> order = IntStream.range(0, 12)
                .mapToObj(place -> "node-" + place * 5 % 12)
                .toList();
        workspace.select(order);
        edit(() -> bench.linker().kHop(2));
        long modules = BillOfMaterials.of(fabric()).quantity(PartKind.MODULE);

        edit(() -> bench.take(Suggestions.Step.TURN_INTO_BLOCK));

        assertThat(fabric().rings().get(0).stream().map(fabric()::nameOf)).containsExactlyElementsOf(order);
        assertThat(workspace.project().design().blocks().get(0).settings().get(KHopRingTemplate.K))
                .isEqualTo(2);
        assertThat(BillOfMaterials.of(fabric()).quantity(PartKind.MODULE)).isEqualTo(modules);

        open(Projects.add(Projects.add(Projects.blank(), ElementKind.NODE, 4), ElementKind.PACKET_SWITCH, 3));
        bench.selector().selectAll();
        edit(bench.linker()::fullMesh);
        assertThat(steps()).isEmpty();
    }

    @Test
    void aRackThatIsMovedAwayGetsLongerCablesOtherOpticsAndAHigherPrice() {
        open(Projects.parse("cluster gpus=256"));
        workspace.view().set(CanvasView.FLOOR);
        workspace.select(List.of("node-0"));
        settle();
        double before =
                bench.results().evaluator().purchase(workspace.project()).dollars();
        double row = fabric().racks().get("rack-0").y();
        assertThatThrownBy(() -> bench.floorEditor().moveSelection(60, 0))
                .hasMessageContaining("would stand on 'rack-1'");

        edit(() -> bench.floorEditor().moveSelection(0, -60 * Floor.UNITS_IN_A_METRE));

        assertThat(fabric().racks().get("rack-0").y()).isEqualTo(row + 60);
        assertThat(bench.selector().cableRuns().orElseThrow().byFarRack().values().stream()
                        .flatMap(List::stream))
                .hasSize(8)
                .allMatch(link -> link.cabling().length() >= 65
                        && link.module().orElseThrow().has(Attribute.FIBRE_MODE, Attribute.FibreMode.SINGLE_MODE));
        assertThat(bench.results().evaluator().purchase(workspace.project()).dollars())
                .isGreaterThan(before);
        assertThat(plan().around(fabric(), Set.of("node-0")))
                .hasValue(Floor.areaOf(fabric().racks().get("rack-0")));
    }

    @Test
    void drawnElementsHaveRacksAndABlocksLengthsCanBeTakenFromTheFloor() {
        open(leafSpine());
        assertThat(fabric().racks()).hasSize(2);
        workspace.select(List.of("node-0"));
        edit(() -> bench.floorEditor().moveSelection(-12 * Floor.UNITS_IN_A_METRE, 0));
        assertThat(link("node-0--switch-0").cabling().length()).isEqualTo(Math.ceil(12.6 + 5));

        open(Projects.parse("leaf-spine leaves=2"));
        workspace.view().set(CanvasView.FLOOR);
        assertThat(steps()).containsExactly(Suggestions.Step.TAKE_LENGTHS_FROM_THE_FLOOR);
        edit(() -> bench.take(Suggestions.Step.TAKE_LENGTHS_FROM_THE_FLOOR));
        assertThat(link("leaf-0--node-0").cabling().length()).isEqualTo(1.5);
        assertThat(steps()).isEmpty();
    }

    @Test
    void theRacksAndThePortsShowEachDeviceAndEachConnectionOnce() {
        open(Projects.parse("cluster gpus=512 oversubscription=3"));
        workspace.view().set(CanvasView.RACKS);
        assertThat(plan().boxes().stream()
                        .flatMap(rack -> rack.inside(1).stream())
                        .flatMap(device -> device.ids(fabric()).stream()))
                .containsExactlyInAnyOrderElementsOf(
                        fabric().elements().stream().map(Element::id).toList());

        workspace.view().set(CanvasView.PORTS);
        for (Plan.Box plate : plan().boxes()) {
            int device = plate.targets()[0];
            Map<String, Long> cables = plate.inside(1).stream()
                    .flatMap(port -> port.ids(fabric()).stream())
                    .collect(Collectors.groupingBy(id -> id, Collectors.counting()));
            assertThat(plate.inside(1)).hasSize(64);
            assertThat(cables)
                    .isEqualTo(Arrays.stream(fabric().linksAt(device))
                            .mapToObj(fabric()::link)
                            .collect(Collectors.toMap(
                                    Link::id, link -> (long) link.cabling().width())));
        }
        assertThat(Faceplates.usage(Projects.fabric(leafSpine()), 8)).isEqualTo("10 of 128 ports used");
    }

    @Test
    void aSyncPlaneReachesEveryEndOfSwitchedLightWithinItsClocksPorts() {
        open(Projects.parse("khop-ring nodes=200"));
        workspace.open(Registry.RECOVERY);
        assertThat(steps()).containsExactly(Suggestions.Step.ADD_SYNC_PLANE);

        edit(() -> bench.take(Suggestions.Step.ADD_SYNC_PLANE));

        assertThat(fabric().count(ElementKind.CLOCK)).isEqualTo(3);
        assertThat(SyncTree.unreached(fabric())).isEmpty();
        assertThat(Projects.check(workspace.project())).noneMatch(Finding::isError);
        assertThat(Projects.value(Projects.run("recovery", workspace.project()), "guard-band"))
                .isLessThan(2e-9);
    }

    @Test
    void aZoneLetsClicksThroughAndAnArrowCanBeReshaped() {
        edit(() -> bench.drawingEditor().addShape(Drawing.Shape.ZONE, "Hall A", new Line2D.Double(300, 200, 0, 0), 1));
        edit(() -> bench.drawingEditor().addShape(Drawing.Shape.ARROW, "", new Line2D.Double(500, 0, 400, 100), 1));
        edit(() -> bench.drawingEditor().reshape("note:2", new Line2D.Double(500, 0, 500, 300)));
        Layout layout = bench.selector().layout();

        assertThat(Stream.of(
                                new Point2D.Double(150, 100),
                                new Point2D.Double(299, 100),
                                new Point2D.Double(10, -10),
                                new Point2D.Double(502, 250))
                        .map(point -> layout.noteAt(point, 5).map(NoteBox::id).orElse("")))
                .containsExactly("", "note:1", "note:1", "note:2");
        assertThatThrownBy(() -> bench.drawingEditor().reshape("note:1", new Line2D.Double(0, 0, 300, 2)))
                .hasMessageContaining("too small");
    }

    @Test
    void anOfferSaysWhatChoosingItThenDoes() {
        open(Projects.parse("leaf-spine leaves=2 spines=2 uplink-width=2 spine=optical"));
        List<String> uplinks = Roles.members(fabric()).get("uplink");
        double before =
                bench.results().evaluator().purchase(workspace.project()).dollars();
        bench.offers().find(PartKind.MODULE, uplinks);
        settle();
        assertThat(bench.offers().offers())
                .isNotEmpty()
                .allMatch(offer -> offer.part().orElseThrow().isMultiplexed());

        bench.offers().find(PartKind.CIRCUIT_SWITCH, uplinks);
        settle();
        PartOffer offer = Words.pick(bench.offers().offers(), one -> Property.idOf(one.part()), "eo-nanobeam-32");
        edit(() -> bench.editor()
                .change(
                        PartOffer.targets(fabric(), PartKind.CIRCUIT_SWITCH, uplinks),
                        Property.PART,
                        "eo-nanobeam-32"));

        assertThat(offer.note()).contains("SOA");
        assertThat(offer.dollars())
                .isEqualTo(bench.results()
                                .evaluator()
                                .purchase(workspace.project())
                                .dollars()
                        - before);
        assertThat(offer.recovery())
                .isEqualTo(Projects.value(Projects.run("recovery", workspace.project()), "recovery.total"));
    }

    @Test
    void opticsOpensOnRecoveryWhereThatApplies() {
        for (String design : List.of("khop-ring nodes=8", "cluster gpus=512")) {
            open(Projects.parse(design));
            workspace.open(Perspective.OPTICS);
            assertThat(workspace.study().get().id()).isEqualTo(design.startsWith("khop") ? "recovery" : "health");
            workspace.open(Perspective.DESIGN);
        }
    }

    @Test
    void aPartKeepsItsColourAsTheDrawingChanges() {
        Function<String, List<Overlay.Key>> legend = design -> Words.pick(
                        Projects.run("summary", Projects.parse(design)).colourings(), Result.Colouring::label, "Part")
                .at()
                .apply(0)
                .legend();

        assertThat(legend.apply("leaf-spine leaves=2 nodes-per-leaf=1 spines=16 spine=optical"))
                .containsAll(legend.apply("leaf-spine leaves=2 nodes-per-leaf=8"));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            value = {
                "Raise link-timeout, or choose faster parts.|Raise “Link timeout”, or choose faster parts.",
                "Lower tp, or add nodes or hops.|Lower “TP size”, or add nodes or hops.",
                "failed: there is no element 'link-timeout'|Failed: there is no element 'link-timeout'",
                "Choose a larger switch or a lower rate.|Choose a larger switch or a lower rate.",
                "a/nodes-per-leaf.csv has no scale-out network|a/nodes-per-leaf.csv has no scale-out network"
            })
    void messagesNameAFieldByItsLabel(String message, String shown) {
        assertThat(FieldLabels.in(message)).isEqualTo(shown);
    }

    /** Eight nodes, four leaves and two spines, all drawn by hand. */
    private static Project leafSpine() {
        Project project =
                Projects.add(Projects.add(Projects.blank(), ElementKind.NODE, 8), ElementKind.PACKET_SWITCH, 6);
        for (int i = 0; i < 8; i++) {
            project = Projects.connect(
                    Projects.connect(project, "node-" + i, "switch-" + i / 2),
                    "switch-" + i / 2,
                    "switch-" + (4 + i % 2));
        }
        return project;
    }

    private void open(Project project) {
        workspace.replace(project);
        settle();
    }

    private void edit(Runnable change) {
        Project before = workspace.project();
        change.run();
        Project after = workspace.project();
        assertThat(after).isNotEqualTo(before);
        workspace.undo();
        assertThat(workspace.project()).isEqualTo(before);
        workspace.redo();
        Path folder = Path.of("").toAbsolutePath();
        Project saved = ProjectFile.read(Projects.text("saved", ProjectFile.toText(after, folder)), folder);
        assertThat(saved.alternatives()).isEqualTo(after.alternatives());
        assertThat(saved).isEqualTo(after);
        settle();
    }

    private void settle() {
        while (!bench.isIdle() || !uiQueue.isEmpty()) {
            Optional.ofNullable(uiQueue.poll()).ifPresentOrElse(Runnable::run, () -> LockSupport.parkNanos(1_000_000));
        }
    }

    private List<Suggestions.Step> steps() {
        settle();
        return bench.suggestions().current().get().stream()
                .map(Suggestions.Suggestion::step)
                .toList();
    }

    private Plan plan() {
        settle();
        return bench.pictures().picture().get().plan().orElseThrow();
    }

    private Fabric fabric() {
        return bench.pictures().fabric();
    }

    private Element element(String id) {
        return fabric().element(fabric().indexOf(id));
    }

    private Link link(String id) {
        return fabric().link(fabric().findLink(id).orElseThrow());
    }
}
