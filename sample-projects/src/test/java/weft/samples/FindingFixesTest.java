package weft.samples;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import weft.core.parameter.Parameter;
import weft.core.parameter.Settings;
import weft.design.Property;
import weft.design.scaleout.ScaleOutSettings;
import weft.fabric.ElementKind;
import weft.fabric.Finding;
import weft.fabric.Network;
import weft.fabric.parts.Attribute;
import weft.io.text.OutputFile;
import weft.io.text.TextFile;
import weft.project.FileReference;
import weft.project.Project;
import weft.studies.Result;
import weft.testing.Projects;

/** Does what each finding says, in each of the ways that it offers, and sees the finding go. */
class FindingFixesTest {
    private static final String RULES = "check";
    private static final String UPLINKS = "all:uplink";
    private static final String ONE = "leaf-0--spine-0";

    private static final Project CLOS = Projects.parse("leaf-spine leaves=2 spines=2 nodes-per-leaf=2");
    private static final Project OPTICAL =
            Projects.parse("leaf-spine spine=optical leaves=4 spines=1 uplink-width=1 patch-connectors=0");
    private static final Project RING = Projects.parse("khop-ring nodes=8");
    private static final Project SUPERNODE = Projects.parse("ocs-supernode racks=1");

    @TempDir
    static Path folder;

    /** {@code words} are those of the finding's fix that {@code apply} follows. */
    private record Fix(String words, UnaryOperator<Project> apply) {}

    private record Case(String source, String code, Project project, List<Fix> fixes) {
        @Override
        public String toString() {
            return code + ": " + fixes.get(0).words();
        }
    }

    @ParameterizedTest
    @MethodSource({"ofRecovery", "ofSchedules", "ofHealth", "ofLightPaths", "ofLoads", "ofShapes"})
    void aFixThatIsAppliedRemovesItsFinding(Case given) {
        List<Finding> before = findings(given, given.project());
        for (Fix fix : given.fixes()) {
            Predicate<Finding> saysSo = finding -> finding.fix().contains(fix.words());

            assertThat(before).as(fix.words()).anyMatch(saysSo);
            assertThat(findings(given, fix.apply().apply(given.project())))
                    .as(fix.words())
                    .isEmpty();
        }
    }

    /** Only a technician can act on {@code module-alarm}. */
    @Test
    void everyFindingOfTheseStudiesHasACase() throws IOException {
        Pattern code = Pattern.compile("(?:error|warning)\\(\\s*(?:[^\";]*,\\s*)?\"([a-z-]+)\"");
        Set<String> raised = new HashSet<>();
        for (String place : List.of(
                "engine/optics",
                "engine/recovery",
                "studies/recovery",
                "studies/schedule",
                "studies/health",
                "studies/summary")) {
            try (Stream<Path> files = Files.walk(Path.of("../model/src/main/java/weft", place))) {
                files.filter(Files::isRegularFile)
                        .flatMap(
                                file -> code.matcher(TextFile.read(file).text()).results())
                        .forEach(match -> raised.add(match.group(1)));
            }
        }

        assertThat(raised).contains("module-alarm", "oversubscribed");
        assertThat(Stream.of(ofRecovery(), ofSchedules(), ofHealth(), ofLightPaths(), ofLoads(), ofShapes())
                        .flatMap(List::stream)
                        .map(Case::code))
                .containsAll(raised.stream()
                        .filter(each -> !each.equals("module-alarm"))
                        .toList());
    }

    @Test
    void trafficThatNoSwitchCanSpeedUpIsGivenNoAdvice() {
        Result ring = Projects.run("schedule", Projects.set(OPTICAL, "workload=ring-all-reduce", "tier=aggressive"));

        assertThat(ring.findings())
                .filteredOn(finding -> finding.code().equals("switching-buys-nothing"))
                .singleElement()
                .returns("", Finding::fix);
    }

    static List<Case> ofRecovery() {
        Project synchronised = Projects.change(SUPERNODE, Property.SERDES, "serdes-112g-sync", UPLINKS);
        UnaryOperator<Project> betterSerdes = change(Property.SERDES, "serdes-112g-sync", UPLINKS);
        Project cut = Projects.remove(synchronised, "boundary-0--grandmaster-0");
        Project briefHoldover =
                stating("serdes-112g-sync", Attribute.HOLDOVER, "65ns").apply(synchronised);
        Project tinyTable =
                stating("serdes-112g-sync", Attribute.DSP_PROFILES, "2").apply(synchronised);
        return List.of(
                of(
                        "recovery",
                        "link-resets",
                        Projects.change(synchronised, Property.PART, "mems-136", "all:ocs"),
                        new Fix("Raise link-timeout", set("link-timeout=20ms")),
                        new Fix("faster parts", change(Property.PART, "eo-silicon-32", "all:ocs"))),
                of(
                        "recovery",
                        "mechanism-unmet",
                        SUPERNODE,
                        new Fix("synchronised or burst-mode SerDes", betterSerdes),
                        new Fix("burst-mode SerDes", change(Property.SERDES, "serdes-112g-burst", UPLINKS))),
                of(
                        "recovery",
                        "mechanism-unmet",
                        Projects.set(SUPERNODE, "tier=baseline", "holdover=on", "hardware-ready=on"),
                        new Fix("set it to drawn", project -> Projects.set(betterSerdes.apply(project), "tier=drawn"))),
                of(
                        "recovery",
                        "mechanism-unmet",
                        cut,
                        new Fix("Join it to a grandmaster", connect("boundary-0", "grandmaster-0", Network.SYNC))),
                of(
                        "recovery",
                        "mechanism-unmet",
                        briefHoldover,
                        new Fix("faster switch", change(Property.PART, "eo-nanobeam-32", "all:ocs")),
                        new Fix("holds over longer", stating("serdes-112g-sync", Attribute.HOLDOVER, "1us"))),
                of(
                        "recovery",
                        "mechanism-unmet",
                        tinyTable,
                        new Fix("larger table", stating("serdes-112g-sync", Attribute.DSP_PROFILES, "3")),
                        new Fix(
                                "fewer ports in use",
                                remove(IntStream.range(108, 144)
                                        .mapToObj(leaf -> "leaf-" + leaf)
                                        .toArray(String[]::new)))),
                of(
                        "recovery",
                        "mechanism-unmet",
                        Projects.set(synchronised, "power-control=on"),
                        new Fix("an amplifier", change(Property.AMPLIFIER, "voa", UPLINKS))),
                of(
                        "recovery",
                        "mechanism-unmet",
                        Projects.set(
                                stating("switch-28t", Attribute.LINK_LAYERS, "PFC")
                                        .apply(synchronised),
                                "saved-credits=on"),
                        new Fix("lists CBFC", stating("switch-28t", Attribute.LINK_LAYERS, "PFC, CBFC"))),
                of(
                        "recovery",
                        "sync-plane-assumed",
                        Projects.set(OPTICAL, "tier=practical"),
                        new Fix(
                                "Draw a grandmaster",
                                project -> Projects.change(
                                        Projects.add(project, ElementKind.CLOCK, 1),
                                        Property.PART,
                                        "grandmaster",
                                        "clock-0"))),
                of(
                        "recovery",
                        "unknown-value",
                        lacking(
                                "mems-136",
                                Attribute.SWITCHING_TIME,
                                Projects.change(OPTICAL, Property.PART, "mems-136", "all:spine")),
                        new Fix("a value for switching-time", stating("mems-136", Attribute.SWITCHING_TIME, "5ms"))),
                of(
                        "recovery",
                        "unknown-value",
                        lacking("serdes-112g", Attribute.REACQUIRE_TIME, OPTICAL),
                        new Fix("a SerDes that states one", betterSerdes),
                        new Fix("set reacquire", set("reacquire=2us"))));
    }

    static List<Case> ofSchedules() {
        Project quick = Projects.set(OPTICAL, "tier=aggressive");
        Project twoSpines = Projects.parse("leaf-spine spine=optical leaves=4 spines=2 uplink-width=1 tier=aggressive");
        return List.of(
                of(
                        "schedule",
                        "switching-buys-nothing",
                        Projects.set(OPTICAL, "spines=4", "tier=baseline", "message=16KiB", "gap=0"),
                        new Fix("down to 300 ns", set("reacquire=110ns"))),
                of(
                        "schedule",
                        "timeouts-tripped",
                        OPTICAL,
                        new Fix("Raise link-timeout", set("link-timeout=1s")),
                        new Fix("faster parts", change(Property.PART, "eo-silicon-32", "all:spine"))),
                of(
                        "schedule",
                        "timeouts-tripped",
                        Projects.set(quick, "configuration=serial", "link-timeout=100ns"),
                        new Fix("in batches", set("configuration=batch")),
                        new Fix("raise link-timeout", set("link-timeout=1us"))),
                of(
                        "schedule",
                        "buffer-exceeded",
                        OPTICAL,
                        new Fix("Switch faster", set("tier=baseline")),
                        new Fix("more buffer", stating("tomahawk-5", Attribute.BUFFER, "100GB"))),
                of(
                        "schedule",
                        "demand-not-served",
                        Projects.remove(twoSpines, ONE, "leaf-1--spine-1"),
                        new Fix("Link both to one", connect("leaf-0", "spine-0", Network.SCALE_UP))),
                of(
                        "schedule",
                        "cut-off-by-failures",
                        Projects.set(quick, "failed=" + ONE),
                        new Fix("Restore", set("failed="))));
    }

    static List<Case> ofHealth() {
        Project dirty = Projects.set(RING, "events=dirt 55% ramp 10s", "run-time=20s", "policy=none");
        Project wavering = Projects.set(RING, "events=ageing 2.5dB; pmd 2ps", "run-time=1min", "hysteresis=off");
        Project fitful = Projects.set(RING, "events=dirt 40% to 1min every 5min", "run-time=1h", "deciders=rule");
        Project brief = Projects.set(RING, "run-time=1s");
        return List.of(
                of(
                        "health",
                        "link-at-risk",
                        dirty,
                        new Fix("the policy adaptive-fec", set("policy=adaptive-fec")),
                        new Fix("more margin", change(Property.AMPLIFIER, "soa", "all:ring", "all:scale-out")),
                        new Fix("remove the cause", set("severity=0"))),
                of(
                        "health",
                        "link-oscillates",
                        wavering,
                        new Fix("hysteresis on", set("hysteresis=on")),
                        new Fix("remove the cause", set("severity=0"))),
                of("health", "too-many-actions", fitful, new Fix("Remove the cause", set("severity=0"))),
                of(
                        "health",
                        "column-ignored",
                        file("readings", "time (s),rx power,case\n0,-1,45\n1,-1,45")
                                .apply(brief),
                        new Fix(
                                "Name a column temperature",
                                file("readings", "time (s),rx power,temperature\n0,-1,45\n1,-1,45"))),
                of(
                        "health",
                        "path-not-followed",
                        file("config", "adaptation.fuzzy_rules_path = '/etc/rules'")
                                .apply(brief),
                        new Fix("the file 'rules'", file("rules", "eye=high -> 10%"))));
    }

    static List<Case> ofLightPaths() {
        Project bare = Projects.change(CLOS, Property.MODULE, "none", ONE);
        Project copperOnOptics = Projects.change(CLOS, Property.CABLE, "dac-400g", ONE);
        Project copper = Projects.change(copperOnOptics, Property.MODULE, "none", ONE);
        Project lossy = Projects.change(OPTICAL, Property.PART, "benes-128", "all:spine");
        Project attenuated = Projects.change(lossy, Property.AMPLIFIER, "voa", UPLINKS);
        Project fastSerdes = Projects.change(CLOS, Property.SERDES, "serdes-224g", ONE);
        Project split = Projects.change(CLOS, Property.BREAKOUT, "2", ONE);
        return List.of(
                rule(
                        "wavelength-mismatch",
                        Projects.change(CLOS, Property.FAR_MODULE, "400g-fr4", ONE),
                        new Fix("one kind at both ends", change(Property.MODULE, "400g-fr4", ONE))),
                rule(
                        "wavelength-mismatch",
                        stating("benes-128", Attribute.BAND, "C").apply(lossy),
                        new Fix("one optical band", change(Property.PART, "mems-136", "all:spine"))),
                rule(
                        "lane-mismatch",
                        Projects.change(CLOS, Property.FAR_MODULE, "400g-bidi", ONE),
                        new Fix("one lane rate", change(Property.FAR_MODULE, "400g-dr4", ONE))),
                rule(
                        "lane-mismatch",
                        Projects.change(CLOS, Property.BREAKOUT, "3", ONE),
                        new Fix("divides its lanes", change(Property.BREAKOUT, "2", ONE))),
                rule(
                        "lane-mismatch",
                        Projects.change(CLOS, Property.SERDES, "serdes-56g", ONE),
                        new Fix("faster SerDes", change(Property.SERDES, "serdes-112g", ONE)),
                        new Fix("slower lanes", change(Property.MODULE, "400g-bidi", ONE))),
                rule(
                        "serdes-unsupported",
                        fastSerdes,
                        new Fix("slower SerDes", change(Property.SERDES, "serdes-112g", ONE)),
                        new Fix("faster lanes", change(Property.PART, "tomahawk-6", "leaf-0", "spine-0"))),
                rule(
                        "serdes-underused",
                        fastSerdes,
                        new Fix("the module's lane rate", change(Property.SERDES, "serdes-112g", ONE)),
                        new Fix("faster lanes", change(Property.MODULE, "800g-dr4", ONE))),
                rule(
                        "parallel-fibres",
                        Projects.set(CLOS, "all:spine.part=mems-136", "patch-connectors=0"),
                        new Fix("such as FR4", change(Property.MODULE, "400g-fr4", "all:uplink"))),
                rule(
                        "ring-cut",
                        Projects.parse("khop-ring nodes=12 failed=node-3,node-4"),
                        new Fix("K=3", project -> Projects.set(project, "k=3"))),
                rule(
                        "connector-not-chosen",
                        Projects.change(Projects.set(CLOS, "patch-connectors=0"), Property.CONNECTORS, "4", ONE),
                        new Fix("Choose a connector", change(Property.CONNECTOR, "mpo", ONE))),
                rule(
                        "fibre-mismatch",
                        bare,
                        new Fix("Choose optics", change(Property.MODULE, "400g-dr4", ONE)),
                        new Fix("copper cable", change(Property.CABLE, "dac-400g", ONE))),
                rule(
                        "fibre-mismatch",
                        copperOnOptics,
                        new Fix("Choose a fibre", change(Property.CABLE, "smf", ONE)),
                        new Fix("remove the optics", change(Property.MODULE, "none", ONE))),
                rule(
                        "fibre-mismatch",
                        Projects.change(CLOS, Property.CABLE, "om4", ONE),
                        new Fix("single-mode", change(Property.CABLE, "smf", ONE)),
                        new Fix("multi-mode", change(Property.MODULE, "400g-sr4", ONE))),
                rule(
                        "form-factor-mismatch",
                        Projects.change(CLOS, Property.MODULE, "800g-cpo", ONE),
                        new Fix("a form factor that it takes", change(Property.MODULE, "800g-dr8", ONE))),
                rule(
                        "negative-margin",
                        lossy,
                        new Fix("Add an amplifier", change(Property.AMPLIFIER, "soa", UPLINKS)),
                        new Fix("cut the path's losses", change(Property.PART, "mems-136", "all:spine")),
                        new Fix(
                                "allow more",
                                project -> stating("400g-lr4-6", Attribute.CHANNEL_LOSS, "8")
                                        .apply(Projects.change(project, Property.MODULE, "400g-lr4-6", UPLINKS)))),
                rule("negative-margin", attenuated, new Fix("more gain", change(Property.AMPLIFIER, "soa", UPLINKS))),
                rule(
                        "negative-margin",
                        stating("benes-128", Attribute.CROSSTALK, "-10").apply(lossy),
                        new Fix("less crosstalk", change(Property.PART, "mems-136", "all:spine"))),
                rule(
                        "rate-mismatch",
                        split,
                        new Fix("faster part", change(Property.MODULE, "800g-dr8", ONE)),
                        new Fix("lower the link's rate", change(Property.RATE, "200G", ONE)),
                        new Fix("or breakout", change(Property.BREAKOUT, "1", ONE))),
                rule(
                        "rate-mismatch",
                        Projects.change(OPTICAL, Property.RATE, "200G", ONE),
                        new Fix("all its links one rate", change(Property.RATE, "200G", UPLINKS))),
                rule(
                        "reach-exceeded",
                        copper,
                        new Fix("Shorten it", change(Property.LENGTH, "2m", ONE)),
                        new Fix("reaches further", stating("dac-400g", Attribute.REACH, "100m"))),
                rule(
                        "needs-switching-transceiver",
                        Projects.change(RING, Property.MODULE, "800g-dr8", "node-3--node-4"),
                        new Fix("at both ends", change(Property.MODULE, "ocstrx-800g", "node-3--node-4"))),
                rule(
                        "unknown-value",
                        lacking("benes-128", Attribute.CROSSTALK, lossy),
                        new Fix("a value for crosstalk", stating("benes-128", Attribute.CROSSTALK, "-30"))));
    }

    static List<Case> ofLoads() {
        Project crowded =
                Projects.change(Projects.set(OPTICAL, "uplink-width=9"), Property.PART, "eo-silicon-32", "all:spine");
        Project overloaded = Projects.of("leaf-spine", "leaves=17");
        Project tooFast =
                Projects.change(Projects.change(CLOS, Property.MODULE, "1600g-dr8", ONE), Property.RATE, "1.6T", ONE);
        Project pod = Projects.parse("cluster gpus=64 nodes-per-rack=4");
        return List.of(
                rule(
                        "ports-exceeded",
                        crowded,
                        new Fix("over more of them", set("spines=3", "uplink-width=3")),
                        new Fix("larger part", change(Property.PART, "mems-136", "all:spine"))),
                rule(
                        "capacity-exceeded",
                        overloaded,
                        new Fix("fewer", remove("leaf-16")),
                        new Fix("slower links", change(Property.RATE, "200G", UPLINKS)),
                        new Fix("faster part", change(Property.PART, "tomahawk-6", "all:spine"))),
                rule(
                        "rate-mismatch",
                        stating("tomahawk-5", Attribute.PORT_RATE, "800G").apply(tooFast),
                        new Fix("Lower the link's rate", change(Property.RATE, "800G", ONE)),
                        new Fix("faster switch", change(Property.PART, "tomahawk-6", "leaf-0", "spine-0"))),
                rule(
                        "lanes-exceeded",
                        Projects.change(Projects.of("leaf-spine", "leaves=16"), Property.SERDES, "serdes-56g", UPLINKS),
                        new Fix("faster SerDes", change(Property.SERDES, "serdes-112g", UPLINKS)),
                        new Fix("fewer links", set("leaves=8"))),
                rule(
                        "oversubscribed",
                        Projects.set(CLOS, "uplink-width=4"),
                        new Fix("Add uplinks", set("uplink-width=8")),
                        new Fix("raise the setting", set("max-oversubscription=2"))),
                rule(
                        "rack-height-exceeded",
                        Projects.set(pod, "rack-height=30"),
                        new Fix("Lower nodes-per-rack", set("nodes-per-rack=2")),
                        new Fix("raise rack-height", set("rack-height=42"))),
                rule(
                        "rack-power-exceeded",
                        Projects.set(pod, "rack-power=30kW"),
                        new Fix("other racks", set("nodes-per-rack=2")),
                        new Fix("raise rack-power", set("rack-power=50kW"))));
    }

    static List<Case> ofShapes() {
        Project twoLeaves = Projects.set(CLOS, "spines=1");
        Project apart = Projects.remove(twoLeaves, ONE);
        Project pod = Projects.parse("cluster gpus=512 scale-out=tor");
        Project twoPods = Projects.parse("cluster gpus=64")
                .editDesign(design -> design.adding(
                        design.blocks().get(0).template(),
                        design.blocks().get(0).settings()));
        return List.of(
                rule(
                        "disconnected-gpus",
                        Projects.remove(CLOS, "leaf-0--node-0"),
                        new Fix("Connect it", connect("node-0", "leaf-1", Network.SCALE_UP)),
                        new Fix("delete it", remove("node-0"))),
                rule("separate-domains", apart, new Fix("Join them", connect("leaf-0", "leaf-1", Network.SCALE_UP))),
                rule("unreachable-gpus", apart, new Fix("scale-out=rail", set("scale-out=rail"))),
                rule(
                        "network-in-pieces",
                        twoPods,
                        new Fix("Link the pieces", connect("leaf-0", "block2/leaf-0", Network.SCALE_OUT)),
                        new Fix(
                                "scale-out=shared",
                                project -> project.editDesign(design -> design.withSettings(
                                        "block2", Settings.NONE.with(ScaleOutSettings.WIRING, "shared"))))),
                rule(
                        "single-point-of-failure",
                        Projects.parse("switch-domain nodes=2 gpus-per-node=2"),
                        new Fix("a second way round", connect("node-0", "node-1", Network.SCALE_UP))),
                rule(
                        "single-point-of-failure",
                        Projects.change(
                                Projects.connect(
                                        Projects.add(Projects.blank(), ElementKind.NODE, 2), "node-0", "node-1"),
                                Property.WIDTH,
                                "1",
                                "node-0--node-1"),
                        new Fix("Add a second link", connect("node-0", "node-1", Network.SCALE_UP)),
                        new Fix("widen", change(Property.WIDTH, "2", "node-0--node-1"))),
                rule(
                        "network-in-pieces",
                        Projects.connect(CLOS, "node-0", "node-1", Network.SCALE_OUT),
                        new Fix("Link the pieces", project -> {
                            Project linked = project;
                            for (String pair : List.of("0 2", "0 3", "1 2", "1 3", "2 3")) {
                                linked = Projects.connect(
                                        linked, "node-" + pair.charAt(0), "node-" + pair.charAt(2), Network.SCALE_OUT);
                            }
                            return linked;
                        })),
                rule(
                        "uneven-uplinks",
                        Projects.remove(pod, ONE),
                        new Fix(
                                "Add the missing cables",
                                project -> Projects.edit(project, edits -> edits.discarding(ONE::equals)))),
                rule(
                        "failed-not-found",
                        Projects.set(CLOS, "failed=leaf-9"),
                        new Fix("out of failed", set("failed="))));
    }

    private static List<Finding> findings(Case given, Project project) {
        List<Finding> all = given.source().equals(RULES)
                ? Projects.check(project)
                : Projects.run(given.source(), project).findings();
        return all.stream()
                .filter(finding -> finding.code().equals(given.code()))
                .toList();
    }

    private static Case of(String study, String code, Project project, Fix... fixes) {
        return new Case(study, code, project, List.of(fixes));
    }

    private static Case rule(String code, Project project, Fix... fixes) {
        return of(RULES, code, project, fixes);
    }

    private static UnaryOperator<Project> set(String... pairs) {
        return project -> Projects.set(project, pairs);
    }

    private static UnaryOperator<Project> change(Parameter<?> property, String value, String... targets) {
        return project -> Projects.change(project, property, value, targets);
    }

    private static UnaryOperator<Project> remove(String... ids) {
        return project -> Projects.remove(project, ids);
    }

    private static UnaryOperator<Project> connect(String a, String b, Network network) {
        return project -> Projects.connect(project, a, b, network);
    }

    private static UnaryOperator<Project> stating(String part, Attribute attribute, String value) {
        return project -> project.withParts(
                project.parts().with(Projects.stating(project.availableParts().get(part), attribute, value)));
    }

    private static Project lacking(String part, Attribute attribute, Project project) {
        return project.withParts(
                project.parts().with(project.availableParts().get(part).with(attribute, Optional.empty())));
    }

    private static UnaryOperator<Project> file(String slot, String content) {
        Path path = folder.resolve(slot + content.hashCode() + ".txt");
        OutputFile.at(path).write(content);
        return project -> project.withFile(slot, Optional.of(new FileReference(path, "")));
    }
}
