package weft.design;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import weft.core.parameter.Basis;
import weft.core.parameter.Domain;
import weft.core.parameter.Parameter;
import weft.core.parameter.Settings;
import weft.core.units.Unit;
import weft.fabric.Cabling;
import weft.fabric.Element;
import weft.fabric.ElementKind;
import weft.fabric.Link;
import weft.fabric.Network;
import weft.fabric.PortGroup;
import weft.fabric.parts.Part;
import weft.fabric.parts.PartKind;

/** What can be changed by hand on an element, a link or a rack. They are parameters, so they get fields, ranges and units. */
public final class Property {
    /** The value of a part property that has no part. */
    public static final String NONE = "none";

    public static final int MAX_WIDTH = 65_536;
    public static final int MOST_CONNECTORS = 100;

    private static final Basis BY_HAND = Basis.choice("the default for what is drawn by hand");

    public static final Parameter<String> NAME = text("name", "Name", "A label. The id stays as it is.", "");
    public static final Parameter<String> PART = text(
            "part",
            "Part",
            "A node's GPU, or the switch or clock itself. A switch may be given either kind of switch.",
            "ring-gpu");
    public static final Parameter<Integer> GPUS = Parameter.of("gpus", "GPUs")
            .means("They all fail together.")
            .taking(Domain.Count.of(1, 1024))
            .byDefault("4", BY_HAND);
    public static final Parameter<String> NIC = text(
            "nic",
            "NIC",
            "One for each GPU, on the scale-out network. A node that names none pays for the usual one.",
            NONE);
    public static final Parameter<String> SERVER = text(
                    "server",
                    "Server",
                    "All of the node but its GPUs and NICs. A node that names none pays for the usual one.",
                    NONE)
            .asAdvanced();
    public static final Parameter<String> LOCATION = text(
            "location",
            "Rack",
            "Its rack, or a path such as rack-3/box-1. What is drawn by hand gets one if it has none.",
            "");

    public static final Parameter<String> PLANE =
            text("plane", "Plane", "The plane that it belongs to, if any.", "").asAdvanced();
    public static final Parameter<String> FITTING = text(
                    "fitting",
                    "Fitted with",
                    "A part inside it that belongs to no link: an internal cable, or a port clock.",
                    NONE)
            .asAdvanced();
    public static final Parameter<Integer> FITTINGS = Parameter.advanced("fittings", "How many fitted")
            .means("Of the part that it is fitted with.")
            .taking(Domain.Count.of(0, 65_536))
            .byDefault("1", BY_HAND);

    /** Only what is added by hand can be given one, since selectors pick generated things by theirs. */
    public static final Parameter<String> ROLE = text("role", "Role", "What selectors pick it by.", "");

    public static final Parameter<Double> RACK_X = floor("x", "Rack along the row");
    public static final Parameter<Double> RACK_Y = floor("y", "Rack across the rows");

    public static final Parameter<Network> NETWORK = Parameter.advanced("network", "Network")
            .means("Groups form over scale-up links only.")
            .taking(Network.class)
            .byDefault("scale-up", BY_HAND);
    public static final Parameter<String> MODULE =
            text("module", "Optics", "The modules at its ends. Links that share them change together.", NONE);
    public static final Parameter<String> FAR_MODULE = text(
                    "far-module",
                    "Optics, 2nd end",
                    "The modules at the end that is named second, where they differ.",
                    NONE)
            .asAdvanced();
    public static final Parameter<String> SERDES =
            text("serdes", "SerDes", "What drives the ports at both ends.", "serdes-112g");
    public static final Parameter<String> CABLE = text("cable", "Cable", "Fibre or copper.", "smf");
    public static final Parameter<Integer> WIDTH = Parameter.advanced("width", "Width")
            .means("How many connections run in parallel.")
            .taking(Domain.Count.of(1, MAX_WIDTH))
            .byDefault("1", BY_HAND);
    public static final Parameter<Double> RATE = Parameter.advanced("rate", "Rate")
            .means("Of each connection, one way.")
            .taking(Domain.Amount.of(Unit.BITS_PER_SECOND, "1G", "12.8T"))
            .byDefault("400G", BY_HAND);
    public static final Parameter<Optional<Double>> LENGTH = Parameter.of("length", "Length")
            .means("Of each cable. With auto it follows from where the racks stand.")
            .taking(new Domain.Derived<>(Domain.Amount.of(Unit.METRES, "0.01m", "100km")))
            .byDefault("5m", BY_HAND);
    public static final Parameter<Integer> BREAKOUT = Parameter.advanced("breakout", "Breakout")
            .means("Connections that each module carries: 4 runs a 1.6T module as 4 × 400G.")
            .taking(Domain.Count.of(1, 64))
            .byDefault("1", BY_HAND);
    public static final Parameter<Integer> FAR_BREAKOUT = Parameter.advanced("far-breakout", "Breakout, 2nd end")
            .means("The breakout at the end that is named second, where it differs.")
            .taking(BREAKOUT.domain())
            .byDefault("1", BY_HAND);
    public static final Parameter<Integer> STRANDS = Parameter.advanced("strands", "Strands")
            .means("Cables in each connection: two where each carries one direction.")
            .taking(Domain.Count.of(1, 2))
            .byDefault("1", BY_HAND);
    public static final Parameter<String> FEC = text("fec", "FEC", "The code that corrects its bit errors.", "rs-544")
            .asAdvanced();
    public static final Parameter<String> CONNECTOR = text(
                    "connector", "Connector", "The patch connectors along each cable, beyond the modules' own.", NONE)
            .asAdvanced();
    public static final Parameter<Integer> CONNECTORS = Parameter.advanced("connectors", "Connectors")
            .means("How many of them each cable passes.")
            .taking(Domain.Count.of(0, MOST_CONNECTORS))
            .byDefault("2", BY_HAND);
    public static final Parameter<String> AMPLIFIER = text(
                    "amplifier", "Amplifier", "An amplifier or attenuator on each cable.", NONE)
            .asAdvanced();

    public static final Parameter<Optional<Integer>> GPU = Parameter.advanced("gpu", "GPU")
            .means("Which of its node's GPUs it belongs to, from 0. With auto they share it.")
            .taking(Domain.Count.of(0, 1023))
            .autoByDefault(BY_HAND);

    public static final List<Parameter<?>> OF_ELEMENTS =
            List.of(NAME, PART, GPUS, NIC, SERVER, LOCATION, PLANE, FITTING, FITTINGS);
    public static final List<Parameter<?>> OF_RACKS = List.of(RACK_X, RACK_Y);
    public static final List<Parameter<?>> OF_LINKS = List.of(
            MODULE,
            SERDES,
            CABLE,
            LENGTH,
            RATE,
            WIDTH,
            BREAKOUT,
            AMPLIFIER,
            CONNECTOR,
            CONNECTORS,
            FEC,
            FAR_MODULE,
            FAR_BREAKOUT,
            STRANDS,
            GPU,
            NETWORK);
    /** What is added by hand or imported may also be given a role. */
    public static final List<Parameter<?>> OF_ADDED_ELEMENTS = withRole(OF_ELEMENTS);

    public static final List<Parameter<?>> OF_ADDED_LINKS = withRole(OF_LINKS);

    public static final List<Parameter<?>> ALL =
            Stream.of(OF_ELEMENTS, OF_RACKS, OF_LINKS).flatMap(List::stream).toList();

    /** Those whose value is a part's id, and the kinds that they take. {@link #PART} takes those of {@link #partKindsOf}. */
    static final Map<Parameter<String>, List<PartKind>> NAMING_PARTS = Map.ofEntries(
            Map.entry(PART, List.of(PartKind.GPU, PartKind.PACKET_SWITCH, PartKind.CIRCUIT_SWITCH, PartKind.CLOCK)),
            Map.entry(NIC, List.of(PartKind.NIC)),
            Map.entry(SERVER, List.of(PartKind.SERVER)),
            Map.entry(FITTING, List.of(PartKind.COPPER, PartKind.CLOCK)),
            Map.entry(MODULE, List.of(PartKind.MODULE)),
            Map.entry(FAR_MODULE, List.of(PartKind.MODULE)),
            Map.entry(SERDES, List.of(PartKind.SERDES)),
            Map.entry(CABLE, List.of(PartKind.FIBRE, PartKind.COPPER)),
            Map.entry(FEC, List.of(PartKind.FEC)),
            Map.entry(CONNECTOR, List.of(PartKind.CONNECTOR)),
            Map.entry(AMPLIFIER, List.of(PartKind.AMPLIFIER)));

    /** Each of these keys sets both ends of a link, unless its value here is set too. */
    private static final Map<Parameter<?>, Parameter<?>> AT_THE_FAR_END =
            Map.of(MODULE, FAR_MODULE, BREAKOUT, FAR_BREAKOUT);

    private Property() {}

    /** None, if it does not name a part. */
    public static List<PartKind> kindsOf(Parameter<?> property) {
        return NAMING_PARTS.getOrDefault(property, List.of());
    }

    /** The kinds of part that an element can be, its own first. A switch can become the other kind of switch. */
    public static List<PartKind> partKindsOf(ElementKind kind) {
        return switch (kind) {
            case PACKET_SWITCH -> List.of(PartKind.PACKET_SWITCH, PartKind.CIRCUIT_SWITCH);
            case CIRCUIT_SWITCH -> List.of(PartKind.CIRCUIT_SWITCH, PartKind.PACKET_SWITCH);
            case NODE, CLOCK -> List.of(kind.partKind());
        };
    }

    /** Whether a property that names a part may also name none. */
    public static boolean isOptional(Parameter<?> property) {
        return !property.equals(PART) && !property.equals(CABLE);
    }

    /** Whether a node that names none is given the usual one. */
    public static boolean isAssumedIfNone(Parameter<?> property) {
        return property.equals(NIC) || property.equals(SERVER);
    }

    /** The property that takes a part of {@code kind}. */
    public static Parameter<String> taking(PartKind kind) {
        return switch (kind) {
            case GPU, PACKET_SWITCH, CIRCUIT_SWITCH, CLOCK -> PART;
            case SERVER -> SERVER;
            case NIC -> NIC;
            case MODULE -> MODULE;
            case COPPER, FIBRE -> CABLE;
            case CONNECTOR -> CONNECTOR;
            case AMPLIFIER -> AMPLIFIER;
            case SERDES -> SERDES;
            case FEC -> FEC;
        };
    }

    /** The properties that {@code element} has, with their values. A rack that was chosen for it is not among them. */
    public static Settings of(Element element) {
        Settings settings = Settings.NONE
                .with(NAME, element.name())
                .with(PART, element.part().id())
                .with(LOCATION, DrawnRacks.isAutomatic(element.location()) ? "" : element.location())
                .with(PLANE, element.plane())
                .with(FITTING, idOf(element.fitting()))
                .withValue(
                        FITTINGS, element.fitting().map(element.fittings()::get).orElse(1));
        return element.isNode()
                ? settings.withValue(GPUS, element.gpus())
                        .with(NIC, idOf(element.nic()))
                        .with(SERVER, idOf(element.server()))
                : settings;
    }

    public static Settings of(Link link) {
        Cabling cabling = link.cabling();
        boolean inOrder = link.id().startsWith(link.a().element() + "--");
        PortGroup first = (inOrder ? link.a() : link.b()).ports();
        PortGroup second = (inOrder ? link.b() : link.a()).ports();
        // The end at a circuit switch has no ports of its own, and goes by the other's.
        PortGroup near = first.equals(PortGroup.BARE) ? second : first;
        PortGroup far = second.equals(PortGroup.BARE) ? first : second;
        return Settings.NONE
                .withValue(NETWORK, cabling.network())
                .with(MODULE, idOf(near.module()))
                .with(FAR_MODULE, idOf(far.module()))
                .with(SERDES, idOf(near.serdes()))
                .withValue(BREAKOUT, near.breakout())
                .withValue(FAR_BREAKOUT, far.breakout())
                .withValue(STRANDS, cabling.strands())
                .with(CABLE, cabling.cable().id())
                .withValue(WIDTH, cabling.width())
                .withValue(RATE, cabling.nominalRate())
                .withValue(GPU, Optional.of(link.gpu()).filter(gpu -> gpu != Link.End.SHARED))
                .withValue(LENGTH, Optional.of(cabling.length()))
                .with(FEC, idOf(cabling.fec()))
                .with(CONNECTOR, idOf(cabling.inLine().connector()))
                .withValue(CONNECTORS, cabling.inLine().connectors())
                .with(AMPLIFIER, idOf(cabling.inLine().amplifier()));
    }

    /** The same link's properties, as they read once its ends are named the other way round. */
    public static Settings reversed(Settings link) {
        return link.with(MODULE, link.text(link.has(FAR_MODULE) ? FAR_MODULE : MODULE))
                .with(FAR_MODULE, link.text(MODULE))
                .with(BREAKOUT, link.text(link.has(FAR_BREAKOUT) ? FAR_BREAKOUT : BREAKOUT))
                .with(FAR_BREAKOUT, link.text(BREAKOUT));
    }

    /** The edit that turns {@code has} into {@code wanted}. */
    static Settings difference(Settings has, Settings wanted) {
        Settings edit = wanted.contradictedBy(has);
        for (Map.Entry<Parameter<?>, Parameter<?>> pair : AT_THE_FAR_END.entrySet()) {
            Parameter<?> near = pair.getKey();
            Parameter<?> far = pair.getValue();
            if (edit.has(near) || edit.has(far)) {
                edit = edit.with(near, wanted.text(near));
                edit = wanted.text(near).equals(wanted.text(far))
                        ? edit.without(far)
                        : edit.with(far, wanted.text(far));
            }
        }
        return edit;
    }

    /** An edit with what it does to the far end spelt out. */
    static Settings atBothEnds(Settings edit) {
        Settings spelt = edit;
        for (Map.Entry<Parameter<?>, Parameter<?>> pair : AT_THE_FAR_END.entrySet()) {
            if (edit.has(pair.getKey()) && !edit.has(pair.getValue())) {
                spelt = spelt.with(pair.getValue(), edit.text(pair.getKey()));
            }
        }
        return spelt;
    }

    public static String idOf(Optional<Part> part) {
        return part.map(Part::id).orElse(NONE);
    }

    private static Parameter<String> text(String key, String label, String meaning, String fallback) {
        return Parameter.of(key, label).means(meaning).taking(new Domain.Text()).byDefault(fallback, BY_HAND);
    }

    private static Parameter<Double> floor(String key, String label) {
        return Parameter.advanced(key, label)
                .means("Where its rack stands on the floor.")
                .taking(Domain.Amount.of(Unit.METRES, "-20km", "20km"))
                .byDefault("0", Basis.estimate("rows of 20 racks"));
    }

    private static List<Parameter<?>> withRole(List<Parameter<?>> properties) {
        return Stream.concat(properties.stream(), Stream.of(ROLE)).toList();
    }
}
