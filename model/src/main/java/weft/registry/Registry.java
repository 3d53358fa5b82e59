package weft.registry;

import java.util.List;
import java.util.stream.Stream;
import weft.design.DrawnNodes;
import weft.design.Template;
import weft.fabric.Fabric;
import weft.formats.ProjectFile;
import weft.parameter.Parameter;
import weft.parameter.Settings;
import weft.studies.bypass.BypassStudy;
import weft.studies.health.HealthStudy;
import weft.studies.job.JobStudy;
import weft.studies.lossless.LosslessStudy;
import weft.studies.placement.PlacementStudy;
import weft.studies.recovery.RecoveryStudy;
import weft.studies.replay.ReplayStudy;
import weft.studies.schedule.ScheduleStudy;
import weft.studies.serving.ServingStudy;
import weft.studies.summary.OrderList;
import weft.studies.summary.SummaryStudy;
import weft.studies.traffic.TrafficStudy;
import weft.studies.training.TrainingStudy;
import weft.studies.value.ValueStudy;
import weft.study.DesignRule;
import weft.study.Study;
import weft.study.Table;
import weft.templates.ClusterTemplate;
import weft.templates.CubeTemplate;
import weft.templates.FixedRingTemplate;
import weft.templates.KHopRingTemplate;
import weft.templates.LeafSpineTemplate;
import weft.templates.Preset;
import weft.templates.SupernodeTemplate;
import weft.templates.SwitchDomainTemplate;
import weft.templates.TorusTemplate;
import weft.text.BadInputException;
import weft.text.Words;

/** Every template, study and rule. A new one is one more line here. */
public final class Registry {
    public static final Template CLUSTER = new ClusterTemplate();
    private static final Template RING = new KHopRingTemplate();
    public static final Template LEAF_SPINE = new LeafSpineTemplate();
    private static final Template SUPERNODE = new SupernodeTemplate();
    private static final Template DOMAINS = new SwitchDomainTemplate();
    private static final Template CUBES = new CubeTemplate();
    private static final Template FIXED_RINGS = new FixedRingTemplate();

    /** Whole clusters of about a thousand GPUs, to start from. */
    public static final List<Preset> CLUSTERS = List.of(
            cluster("H100 servers", "dgx-h100"),
            cluster("NVL72 racks", "gb200-nvl72"),
            cluster("Ring cluster", "ring-k2"),
            cluster("Supernode cluster", "supernode"));

    /** What the palette offers. */
    public static final List<Preset> PRESETS = List.of(
            Preset.of(CLUSTER),
            Preset.of(RING),
            Preset.of(LEAF_SPINE),
            new Preset(
                    "Three tiers",
                    LEAF_SPINE,
                    Settings.NONE.with(LeafSpineTemplate.PODS, "4").with(LeafSpineTemplate.LEAVES, "4")),
            new Preset(
                    "Rail-optimised",
                    LEAF_SPINE,
                    Settings.NONE
                            .with(LeafSpineTemplate.WIRING, "rail-optimised")
                            .with(LeafSpineTemplate.LEAVES, "16")),
            Preset.of(SUPERNODE),
            new Preset(
                    "CPO supernode",
                    SUPERNODE,
                    Settings.NONE.withValue(SupernodeTemplate.SPINE, SupernodeTemplate.Spine.CPO)),
            Preset.domains("DGX-8", DOMAINS, 8, 8),
            Preset.domains("NVL-36", DOMAINS, 36, 4),
            Preset.domains("NVL-72", DOMAINS, 72, 4),
            Preset.domains("NVL-576", DOMAINS, 576, 4),
            new Preset("TPUv4 cubes", CUBES, Settings.NONE),
            Preset.of(new TorusTemplate()),
            Preset.of(FIXED_RINGS));

    /** The scale-up fabrics that the gallery shows. */
    public static final List<Preset> SEEDS = Stream.of("K-hop ring", "Optical supernode", "Leaf/Spine", "TPUv4 cubes")
            .map(name -> Words.pick(PRESETS, Preset::name, name))
            .toList();

    public static final List<Template> TEMPLATES = Stream.concat(
                    PRESETS.stream().map(Preset::template).distinct(), Stream.of(new DrawnNodes()))
            .toList();

    public static final List<Study<?>> STUDIES = List.of(
            new SummaryStudy(),
            new ReplayStudy(),
            new JobStudy(),
            new PlacementStudy(),
            new TrainingStudy(),
            new ValueStudy(),
            new RecoveryStudy(),
            new ScheduleStudy(),
            new BypassStudy(),
            new LosslessStudy(),
            new HealthStudy(),
            new TrafficStudy(),
            new ServingStudy());

    public static final List<DesignRule> RULES =
            STUDIES.stream().flatMap(study -> study.rules().stream()).toList();

    /** The parameters of all studies, each once. A bare name goes to the first that has it, so a new study goes last. */
    public static final List<Parameter<?>> PARAMETERS = Parameter.distinctByKey(STUDIES.stream()
            .flatMap(study -> study.parameters().stream().filter(parameter -> !isBorrowed(study, parameter))));

    public static final ProjectFile PROJECT_FILE = new ProjectFile(TEMPLATES, PARAMETERS);

    private Registry() {}

    public static Template template(String id) {
        return BadInputException.at("template", () -> Words.pick(TEMPLATES, Template::id, id));
    }

    /** The summary's order list, without running it. */
    public static Table orderList(Fabric fabric, Settings settings) {
        return OrderList.of(fabric, settings);
    }

    /** As a reader meets them: those that suit any cluster before those that need a ring, a circuit switch or packets. */
    public static List<Study<?>> inGroupOrder() {
        return Stream.concat(
                        Stream.of("summary", "traffic", "training", "serving", "health")
                                .<Study<?>>map(Registry::study),
                        STUDIES.stream())
                .distinct()
                .toList();
    }

    public static Study<?> study(String id) {
        return BadInputException.at("study", () -> Words.pick(STUDIES, Study::id, id));
    }

    private static Preset cluster(String name, String system) {
        return new Preset(name, CLUSTER, Settings.NONE.with(ClusterTemplate.SYSTEM, system));
    }

    /** A study that builds on a later one must not move that one's names ahead of those between them. */
    private static boolean isBorrowed(Study<?> study, Parameter<?> parameter) {
        return STUDIES.stream()
                .dropWhile(other -> !other.equals(study))
                .skip(1)
                .anyMatch(later -> parameter.key().startsWith(later.id() + ".")
                        && later.parameters().stream().anyMatch(own -> own.key().equals(parameter.key())));
    }
}
