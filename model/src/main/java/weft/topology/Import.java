package weft.topology;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import weft.design.Design;
import weft.design.Edits;
import weft.design.FreeNames;
import weft.design.Listing;
import weft.design.Property;
import weft.fabric.ElementKind;
import weft.fabric.Finding;
import weft.fabric.Link;
import weft.fabric.Network;
import weft.parameter.Basis;
import weft.parameter.Domain;
import weft.parameter.Parameter;
import weft.parameter.Settings;
import weft.parts.Parts;
import weft.study.Figure;
import weft.study.Result;
import weft.study.Table;
import weft.text.BadInputException;
import weft.text.NaturalOrder;
import weft.text.Words;
import weft.units.Unit;

/** A topology made into a design, with all that had to be assumed on the way. */
public final class Import {
    private static final int USUAL_GPUS = 8;
    private static final int MOST_FAMILIES = 40;

    public enum Networks {
        AUTO,
        SCALE_UP,
        SCALE_OUT
    }

    public static final Parameter<Optional<Integer>> GPUS_PER_NODE = Parameter.of(
            "gpus-per-node",
            "GPUs per node",
            "With auto it is what the file says, or else 8.",
            new Domain.Derived<>(Property.GPUS.domain()),
            "auto",
            Basis.datasheet("an eight-GPU server"));
    public static final Parameter<Networks> NETWORK = Parameter.of(
            "network",
            "Network",
            "Of the links for which the file names none. Tensor-parallel groups form over scale-up links only.",
            new Domain.Choice<>(Networks.class),
            "auto",
            Basis.choice("scale-up, unless the file has NVSwitches for that"));
    public static final Parameter<Double> LINK_RATE = Parameter.of(
            "link-rate",
            "Link rate",
            "Of the links for which the file gives none.",
            Property.RATE.domain(),
            "400G",
            Basis.datasheet("400GBASE-DR4"));
    public static final Parameter<Double> CABLE_LENGTH = Parameter.of(
            "cable-length",
            "Cable length",
            "Of the links for which the file gives none.",
            Domain.Amount.of(Unit.METRES, "0.1m", "100km"),
            "30m",
            Basis.estimate("across a row of racks"));
    public static final List<Parameter<?>> PARAMETERS = List.of(GPUS_PER_NODE, NETWORK, LINK_RATE, CABLE_LENGTH);

    /** Devices that are named alike and have one role. {@code pattern} picks them. */
    public record Family(String pattern, int devices, Role role, String ground) {}

    private record Ends(String a, String b, String link, Settings properties) {}

    private final Topology topology;
    private final Settings settings;
    private final RoleGuess roles;
    private final Map<Device, String> ids = new LinkedHashMap<>();
    private final Map<Device, Double> bandwidths = new HashMap<>();
    private final Map<String, Edits.AddedElement> elements = new HashMap<>();
    private final Map<String, Edits.AddedLink> links = new HashMap<>();
    private final Map<String, List<Listing.Sockets>> sockets = new HashMap<>();
    private final Map<List<Object>, Settings> builds = new HashMap<>();
    private final Map<String, Integer> assumed = new LinkedHashMap<>();
    private final Design design;

    /** {@code chosen} gives roles by pattern, in which {@code *} is any text and {@code #} any number. */
    public Import(Topology topology, Settings settings, Map<String, Role> chosen) {
        this.topology = topology;
        this.settings = settings;
        this.roles = new RoleGuess(topology, chosen);
        FreeNames free = new FreeNames(Stream.empty());
        topology.devices().stream()
                .filter(device -> roleOf(device) != Role.SKIP)
                .forEach(
                        device -> ids.put(device, free.like(idLike(device.name)).replace(' ', '_')));
        addLinks();
        addElements();
        this.design = BadInputException.at(
                topology.source(),
                () -> Design.of(new Listing(topology.source(), elements, links, sockets), Settings.NONE));
    }

    public Design design() {
        return design;
    }

    /** The file's name, less its suffixes. */
    public String name() {
        return topology.source().replaceFirst("(?<=.)\\..*", "");
    }

    /** The largest first. */
    public List<Family> families() {
        return topology.devices().stream()
                .collect(Collectors.groupingBy(
                        device -> Map.entry(RoleGuess.familyOf(device), roles.of(device)),
                        LinkedHashMap::new,
                        Collectors.counting()))
                .entrySet()
                .stream()
                .map(family -> new Family(
                        family.getKey().getKey(),
                        family.getValue().intValue(),
                        family.getKey().getValue().role(),
                        family.getKey().getValue().ground().label()))
                .sorted(Comparator.comparingInt(Family::devices).reversed())
                .limit(MOST_FAMILIES)
                .toList();
    }

    public Result preview() {
        List<Finding> findings = new ArrayList<>(topology.findings());
        assumed.forEach((sentence, count) -> findings.add(
                Finding.warning("import-assumed", sentence + " (" + Unit.NUMBER.format(count) + " in all).", "")));
        long nodes = count(ElementKind.NODE);
        if (nodes == 0) {
            findings.add(Finding.warning(
                    "import-no-nodes",
                    "No device is taken for a GPU node, so only the summary applies.",
                    "Give some the role node, or draw nodes under them."));
        }
        Table table = new Table(
                "roles",
                "Roles",
                List.of("Names", "Devices", "Role", "From"),
                families().stream()
                        .map(family -> List.of(
                                Table.cell(family.pattern()),
                                Table.cell(family.devices(), Unit.NUMBER),
                                Table.cell(Words.keyOf(family.role())),
                                Table.cell(family.ground())))
                        .toList());
        return new Result(
                topology.source() + ", read as " + topology.format(),
                List.of(
                        figure(
                                "gpus",
                                "GPUs",
                                "In all nodes.",
                                elements.values().stream()
                                        .filter(element -> element.kind() == ElementKind.NODE)
                                        .mapToInt(node -> node.properties().get(Property.GPUS))
                                        .sum()),
                        figure("nodes", "Nodes", "Hosts, each of which fails whole.", nodes),
                        figure(
                                "switches",
                                "Switches",
                                "Packet and circuit switches.",
                                count(ElementKind.PACKET_SWITCH) + count(ElementKind.CIRCUIT_SWITCH)),
                        figure("links", "Links", "Parallel ones are kept apart, with their ports.", links.size())),
                List.of(),
                List.of(table),
                List.of(),
                findings,
                List.of());
    }

    private void addLinks() {
        Map<Ends, String> wide = new HashMap<>();
        Map<String, Integer> parallel = new HashMap<>();
        Map<String, Integer> widths = new HashMap<>();
        for (Cable given : topology.cables()) {
            String idA = ids.get(given.a());
            String idB = ids.get(given.b());
            if (idA == null || idB == null) {
                assume("A link to a device that is skipped is left out");
                continue;
            }
            boolean inOrder = NaturalOrder.compare(idA, idB) <= 0;
            Settings properties = build(given, inOrder);
            Function<Ends, String> add = ends -> {
                String id = Link.idOf(idA, idB, parallel.merge(Link.idOf(idA, idB, 1), 1, Integer::sum));
                links.put(id, new Edits.AddedLink(ends.a(), ends.b(), properties));
                return id;
            };
            Ends ends = new Ends(inOrder ? idA : idB, inOrder ? idB : idA, given.link(), properties);
            String id = given.link().isEmpty() ? add.apply(ends) : wide.computeIfAbsent(ends, add);
            if (!given.link().isEmpty()) {
                widths.merge(id, 1, Integer::sum);
            }
            if (!given.portA().isEmpty() || !given.portB().isEmpty()) {
                Listing.Sockets ports = new Listing.Sockets(given.portA(), given.portB());
                sockets.computeIfAbsent(id, key -> new ArrayList<>(1)).add(inOrder ? ports : ports.reversed());
            }
            Stream.of(given.a(), given.b())
                    .forEach(end -> bandwidths.merge(
                            end, properties.get(Property.RATE) * properties.get(Property.WIDTH), Double::sum));
        }
        widths.forEach((id, width) -> links.computeIfPresent(
                id,
                (key, link) -> new Edits.AddedLink(
                        link.a(),
                        link.b(),
                        builds.computeIfAbsent(
                                List.of(link.properties(), width),
                                same -> link.properties().withValue(Property.WIDTH, width)))));
    }

    private Settings build(Cable cable, boolean inOrder) {
        Set<Role> ends = EnumSet.of(roleOf(cable.a()), roleOf(cable.b()));
        Settings given = cable.properties();
        Network network = ends.contains(Role.MANAGEMENT)
                ? Network.SCALE_OUT
                : switch (settings.get(NETWORK)) {
                    case AUTO -> topology.network();
                    case SCALE_UP -> Network.SCALE_UP;
                    case SCALE_OUT -> Network.SCALE_OUT;
                };
        if (!given.has(Property.NETWORK)) {
            assume("A " + (ends.contains(Role.MANAGEMENT) ? "management " : "") + "link is taken to be on the "
                    + Words.keyOf(network) + " network");
        }
        if (!given.has(Property.RATE)) {
            assume("A link with no rate is given " + settings.text(LINK_RATE));
        }
        if (!given.has(Property.LENGTH)) {
            assume("A link with no length is given " + settings.text(CABLE_LENGTH));
        }
        if (!given.has(Property.SERDES)) {
            assume(
                    "A link is given the catalogue's optics or copper for its rate and length, so its cost and margin are estimates");
        }
        return builds.computeIfAbsent(List.of(given, ends, inOrder), key -> {
            Settings known = Settings.NONE
                    .withValue(Property.NETWORK, network)
                    .withValue(Property.RATE, settings.get(LINK_RATE))
                    .withValue(Property.LENGTH, Optional.of(settings.get(CABLE_LENGTH)))
                    .with(given);
            Settings whole = AssumedParts.complete(
                    ends.contains(Role.NVSWITCH) && !given.has(Property.MODULE) ? AssumedParts.onCopper(known) : known,
                    ends.contains(Role.CIRCUIT_SWITCH));
            return inOrder || !(whole.has(Property.FAR_MODULE) || whole.has(Property.FAR_BREAKOUT))
                    ? whole
                    : Property.reversed(whole);
        });
    }

    private void addElements() {
        FreeNames names = new FreeNames(Stream.empty());
        ids.forEach((device, id) -> {
            RoleGuess.Verdict verdict = roles.of(device);
            Role role = verdict.role();
            Settings given = verdict.ground() == RoleGuess.Ground.USER
                    ? device.properties.without(Property.ROLE).without(Property.PART)
                    : device.properties;
            String part = AssumedParts.partFor(role, bandwidths.getOrDefault(device, 0.0));
            Settings properties = Settings.NONE
                    .with(Property.PART, part)
                    .with(Property.ROLE, role == Role.CIRCUIT_SWITCH ? "ocs" : Words.keyOf(role))
                    .with(given);
            if (!given.has(Property.PART)) {
                assume("A " + role.kind().noun() + " is given the part "
                        + Parts.catalogue().get(part).name());
            }
            if (role == Role.NODE) {
                if (settings.get(GPUS_PER_NODE).isEmpty() && !given.has(Property.GPUS)) {
                    assume("A node with no GPU count is given " + USUAL_GPUS);
                }
                properties = properties.withValue(
                        Property.GPUS,
                        settings.get(GPUS_PER_NODE)
                                .or(() -> given.find(Property.GPUS))
                                .orElse(USUAL_GPUS));
            }
            String name = names.like(device.name);
            elements.put(
                    id,
                    new Edits.AddedElement(
                            role.kind(), name.equals(id) ? properties : properties.with(Property.NAME, name)));
        });
    }

    /** An id holds no space, and none of the marks that join ids. */
    private static String idLike(String name) {
        String id = name.replaceAll("[^\\p{L}\\p{N}._-]+", "_")
                .replaceAll("-{2,}", "-")
                .replaceAll("^-|-$", "");
        return id.isEmpty() ? "device-0" : id;
    }

    private Role roleOf(Device device) {
        return roles.of(device).role();
    }

    private void assume(String sentence) {
        assumed.merge(sentence, 1, Integer::sum);
    }

    private long count(ElementKind kind) {
        return elements.values().stream()
                .filter(element -> element.kind() == kind)
                .count();
    }

    private static Figure figure(String key, String label, String meaning, long count) {
        return Figure.of(key, label, meaning, (double) count, Unit.NUMBER).asHeadline();
    }
}
