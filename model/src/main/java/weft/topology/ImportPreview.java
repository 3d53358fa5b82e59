package weft.topology;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import weft.design.Edits;
import weft.design.Property;
import weft.fabric.ElementKind;
import weft.fabric.Finding;
import weft.study.Figure;
import weft.study.Result;
import weft.study.Table;
import weft.text.Words;
import weft.units.Unit;

/** What an import came to, for the user to check before taking it. */
record ImportPreview(
        Topology topology, List<Import.Family> families, Collection<Edits.AddedElement> elements, int links) {

    Result toResult(List<Finding> ofImport) {
        List<Finding> findings = new ArrayList<>(ofImport);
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
                families.stream()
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
                                elements.stream()
                                        .filter(element -> element.kind() == ElementKind.NODE)
                                        .mapToInt(node -> node.properties().get(Property.GPUS))
                                        .sum()),
                        figure("nodes", "Nodes", "Hosts, each of which fails whole.", nodes),
                        figure(
                                "switches",
                                "Switches",
                                "Packet and circuit switches.",
                                count(ElementKind.PACKET_SWITCH) + count(ElementKind.CIRCUIT_SWITCH)),
                        figure("links", "Links", "Parallel ones are kept apart, with their ports.", links)),
                List.of(),
                Stream.concat(Stream.of(table), columnsRead().stream()).toList(),
                List.of(),
                findings,
                List.of());
    }

    private Optional<Table> columnsRead() {
        return Optional.of(topology.tables())
                .filter(tables -> !tables.isEmpty())
                .map(tables -> new Table(
                        "columns",
                        "Read as",
                        List.of("Table", "Columns"),
                        tables.stream()
                                .map(table -> List.of(
                                        Table.cell(table.sheet().file().baseName()), Table.cell(table.described())))
                                .toList()));
    }

    private long count(ElementKind kind) {
        return elements.stream().filter(element -> element.kind() == kind).count();
    }

    private static Figure figure(String key, String label, String meaning, long count) {
        return Figure.of(key, label, meaning, (double) count, Unit.NUMBER).asHeadline();
    }
}
