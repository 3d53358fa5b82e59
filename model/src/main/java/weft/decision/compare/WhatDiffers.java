package weft.decision.compare;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import weft.core.parameter.Parameter;
import weft.core.text.Words;
import weft.design.Block;
import weft.design.Edits;
import weft.design.Listing;
import weft.design.Property;
import weft.engine.cost.Inventory;
import weft.fabric.parts.Part;
import weft.project.FileReference;
import weft.project.Project;
import weft.project.Registry;
import weft.project.Workload;
import weft.studies.Table;
import weft.studies.training.NetworkSettings;

/** Lists, in words, all that compared designs do not have in common. */
final class WhatDiffers {
    private WhatDiffers() {}

    /** A fact that some design has no counterpart of would make a row of dashes, so all such facts share the last row. */
    static Table among(SideBySide designs) {
        Table all = factByFact(designs);
        List<List<Table.Cell>> rows = new ArrayList<>(all.rows());
        List<List<Table.Cell>> ofSome =
                rows.stream().filter(row -> row.contains(Table.ABSENT)).toList();
        rows.removeAll(ofSome);
        if (!ofSome.isEmpty()) {
            rows.add(IntStream.range(0, all.columns().size())
                    .mapToObj(column -> Table.cell(
                            column == 0
                                    ? "Its own settings"
                                    : ofSome.stream()
                                            .filter(row -> !row.get(column).equals(Table.ABSENT))
                                            .map(row -> row.get(0).text() + ": "
                                                    + row.get(column).text())
                                            .collect(joining("; "))))
                    .toList());
        }
        return new Table(all.key(), all.title(), all.columns(), rows);
    }

    static Table factByFact(SideBySide designs) {
        Map<String, Long> versions = designs.designs().stream()
                .flatMap(design -> Inventory.parts(design.expansion().fabric()).stream())
                .distinct()
                .collect(groupingBy(Part::id, counting()));
        Predicate<Part> varies = part -> versions.getOrDefault(part.id(), 0L) > 1;
        boolean areAlike = designs.designs().stream()
                        .map(WhatDiffers::templatesOf)
                        .distinct()
                        .count()
                == 1;

        Table all = designs.facts(
                "differences",
                "What differs",
                "",
                design -> factsOf(design, varies, areAlike).entrySet().stream()
                        .map(fact -> Map.entry(fact.getKey(), Table.cell(fact.getValue()))));
        List<List<Table.Cell>> rows = new ArrayList<>(all.rows());
        rows.removeIf(row -> row.stream().skip(1).distinct().count() < 2);
        return new Table(all.key(), all.title(), all.columns(), rows);
    }

    /** Of designs from different templates only the main settings are given, since the others have no counterpart. */
    private static Map<String, String> factsOf(StudiedDesign design, Predicate<Part> varies, boolean areAlike) {
        Project project = design.project();
        Map<String, String> facts = new LinkedHashMap<>();
        for (Block block : project.design().blocks()) {
            String of = block.id().equals(Block.FIRST) ? "" : " (" + block.id() + ")";
            facts.put(
                    "Fabric" + of,
                    block.template() instanceof Listing listing
                            ? listing.source()
                            : block.template().title());
            for (Parameter<?> parameter : block.template().parameters()) {
                String text = block.settings().text(parameter);
                if (areAlike || parameter.prominent() || !text.equals(parameter.defaultText())) {
                    facts.put(parameter.label() + of, parameter.shown(text));
                }
            }
        }
        if (design.expansion().fabric().gpus() > 0) {
            facts.put("GPU", design.gpu().name());
        }
        design.training().ifPresent(training -> {
            if (Workload.of(project) == Workload.ONE_JOB) {
                facts.put("Split", training.split());
            }
        });
        addEdits(project.design().edits(), facts);
        for (Part part : Inventory.parts(design.expansion().fabric())) {
            if (varies.test(part)) {
                part.values()
                        .forEach((attribute, value) ->
                                facts.put(attribute.label() + " of " + part.name(), value.text()));
            }
        }
        facts.put("Fault trace", project.trace().map(WhatDiffers::nameOf).orElse("Synthetic"));
        facts.put("Demand", project.demand().map(WhatDiffers::nameOf).orElse("None"));
        new TreeMap<>(project.files()).forEach((slot, file) -> facts.put(Words.labelOf(slot) + " file", nameOf(file)));
        // The GPU that is put in has its own fact above.
        for (Parameter<?> parameter : project.inEffect(Registry.PARAMETERS).stream()
                .filter(key -> !key.key().equals(NetworkSettings.GPU.key()))
                .toList()) {
            // Two studies may each have a setting of one label.
            String label = facts.containsKey(parameter.label())
                    ? parameter.label() + " (" + parameter.key().replaceFirst("\\..*", "") + ")"
                    : parameter.label();
            facts.put(label, parameter.shown(project.settings().text(parameter)));
        }
        return facts;
    }

    static String nameOf(FileReference file) {
        return String.valueOf(file.path().getFileName());
    }

    private static void addEdits(Edits edits, Map<String, String> facts) {
        String selector = Edits.selector("");
        int added = edits.elements().size() + edits.links().size();
        long changed = edits.changed().keySet().stream()
                .filter(target -> !target.startsWith(selector))
                .count();
        facts.put("Added by hand", String.valueOf(added));
        facts.put("Removed by hand", String.valueOf(edits.removed().size()));
        facts.put("Changed one by one", String.valueOf(changed));
        edits.changed().forEach((target, properties) -> {
            for (Parameter<?> property : Property.ALL) {
                if (target.startsWith(selector) && properties.has(property)) {
                    String role = target.substring(selector.length());
                    facts.put(property.label() + " of every " + role, property.shown(properties.text(property)));
                }
            }
        });
    }

    private static List<String> templatesOf(StudiedDesign design) {
        return design.project().design().blocks().stream()
                .map(block -> block.template().id())
                .toList();
    }
}
