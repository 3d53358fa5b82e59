package weft.views.report;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import weft.core.text.Words;
import weft.core.units.Unit;
import weft.decision.compare.SideBySide;
import weft.decision.compare.StudiedDesign;
import weft.design.Block;
import weft.design.Design;
import weft.design.Edits;
import weft.engine.cost.Inventory;
import weft.fabric.Fabric;
import weft.fabric.Finding;
import weft.fabric.Network;
import weft.project.FileReference;
import weft.project.Project;
import weft.project.Section;
import weft.studies.Figure;
import weft.studies.Plot;
import weft.studies.Result;
import weft.studies.SharedSettings;
import weft.studies.Study;
import weft.studies.Table;

/** The sections that give everything in full. It knows no study by name. */
record Appendix(Review review, Passages passages, String version) {

    private static final int LEADING_FIGURES = 2;
    private static final String MATERIALS = "bill-of-materials";

    void write(Section section) {
        passages.begin(section);
        switch (section) {
            case OVERVIEW -> overview();
            case DRAWINGS ->
                forEachDesign(design ->
                        passages.addAll(Illustrations.drawing(design, review.resultsOf(design), review.moment())));
            case RESULTS -> review.studies().forEach(this::results);
            case MATERIALS ->
                forEachDesign(design -> review.resultsOf(design)
                        .flatMap(result -> result.tables().stream())
                        .filter(table -> table.key().equals(MATERIALS))
                        .forEach(passages::table));
            case FINDINGS -> forEachDesign(this::findings);
            case ASSUMPTIONS -> assumptions();
            case LIMITS -> review.studies().forEach(study -> passages.list(study.title(), study.limits()));
            case RERUN -> rerun();
            default -> throw new IllegalArgumentException(section + " is no part of the appendix");
        }
    }

    private List<StudiedDesign> designs() {
        return review.designs().designs();
    }

    private void overview() {
        SideBySide all = review.designs();
        passages.compare(all.facts("designs", "The designs", "", design -> {
            Fabric fabric = design.expansion().fabric();
            String networks = fabric.links().stream()
                    .map(link -> link.cabling().network())
                    .distinct()
                    .sorted()
                    .map(Network::label)
                    .collect(joining(", "));
            return Stream.of(
                    Map.entry("GPUs", Table.cell(fabric.gpus(), Unit.NUMBER)),
                    Map.entry("Networks drawn, and so costed", Table.cell(networks)));
        }));
        List<List<Table.Cell>> rows = review.studies().stream()
                .flatMap(study -> all.figures("", study, Figure::headline, false).rows().stream()
                        .limit(LEADING_FIGURES)
                        .map(row -> Stream.concat(Stream.of(Table.cell(study.title())), row.stream())
                                .toList()))
                .toList();
        passages.table(new Table(
                "comparison",
                designs().size() > 1 ? "Side by side (– where a study does not apply)" : "At a glance",
                Stream.concat(Stream.of("Study", "Figure"), all.labels().stream())
                        .toList(),
                rows));
        passages.compare(all.requirements());
        List<String> risks = MainSections.risksOf(review);
        passages.list("Main risks", risks.isEmpty() ? List.of("The design rules and the studies found none.") : risks);
        passages.list(
                "Notes in the projects",
                designs().stream()
                        .flatMap(design -> design.project().notes().lines())
                        .filter(line -> !line.isBlank())
                        .distinct()
                        .toList());
    }

    private void results(Study<?> study) {
        passages.heading(2, study.title());
        passages.say(study.question());
        passages.table(review.designs().figures(study.title() + ": figures", study, figure -> true, true));
        List<Plot> overlaid = review.designs().overlaid(study);
        passages.addAll(Illustrations.plots(overlaid, 0));
        Predicate<Plot> isOverlaid = plot -> plot instanceof Plot.Curves curves
                && curves.curves().size() == 1
                && overlaid.stream().anyMatch(other -> other.key().equals(plot.key()));
        // What is the same for every design, such as the causes in the trace, is shown once.
        Set<Object> shown = new HashSet<>();
        for (StudiedDesign design : designs()) {
            Result result = design.answerTo(study).result().orElse(null);
            if (result == null) {
                passages.say(design.name() + ": " + whyNot(study, design));
                continue;
            }

            if (designs().size() > 1) {
                passages.heading(3, study.title() + " of " + design.name());
            }
            passages.say(result.caption() + ".");
            passages.addAll(Illustrations.colourings(design, result));
            passages.addAll(Illustrations.plots(
                    result.plots().stream()
                            .filter(shown::add)
                            .filter(isOverlaid.negate())
                            .toList(),
                    result.timeline().map(Plot.Timed::peakTime).orElse(0.0)));
            result.tables().stream()
                    .filter(table -> !table.key().equals(MATERIALS) && shown.add(table))
                    .forEach(passages::table);
        }
    }

    /** Keeps only the first sentence of a study's reason. The rest says what to draw, which a reader cannot do. */
    private static String whyNot(Study<?> study, StudiedDesign design) {
        return study.whyNot(design.expansion().fabric())
                .map(reason -> reason.replaceFirst("(?<=\\.) .*", ""))
                .orElse(PlainWords.of(design.answerTo(study).problem()));
    }

    private void findings(StudiedDesign design) {
        List<Finding> findings = design.findings(review.studies());
        passages.say(findings.isEmpty() ? "None." : "");
        passages.table(Tables.findings(findings, design.expansion().fabric()));
    }

    private void assumptions() {
        passages.compare(review.designs().differences());
        Set<String> listed = new HashSet<>();
        for (Study<?> study : review.studies()) {
            passages.table(Tables.settings(
                    study.title() + ": settings",
                    designs().stream()
                            .flatMap(design -> design.project().inEffect(study.parameters()).stream())
                            .filter(parameter -> listed.add(parameter.key()))
                            .toList(),
                    review.designs()));
        }
        forEachDesign(studied -> {
            Design design = studied.project().design();
            Edits edits = design.edits();
            for (Block block : design.blocks()) {
                String title = block.template().title() + (design.blocks().size() > 1 ? " (" + block.id() + ")" : "");
                passages.table(Tables.settings(title, block.template().parameters(), List.of(block.settings())));
            }
            if (!edits.equals(Edits.NONE)) {
                passages.say("By hand: %s and %s added, %d removed, %d changed."
                        .formatted(
                                Words.count(edits.elements().size(), "element"),
                                Words.count(edits.links().size(), "link"),
                                edits.removed().size(),
                                edits.changed().size()));
            }
            passages.table(Tables.derivations(review.resultsOf(studied)
                    .flatMap(result -> result.derivations().stream())
                    .distinct()
                    .toList()));
        });
        passages.table(Tables.parts(designs().stream()
                .flatMap(design -> Inventory.parts(design.expansion().fabric()).stream())
                .distinct()));
    }

    /** Only this section names settings by their keys, because a command needs those. */
    private void rerun() {
        passages.say(
                "Weft " + version
                        + " gives these figures again from the same project files and the inputs below, on any number of cores.");
        passages.table(Tables.labels(
                "Inputs",
                List.of("Design", "Input", "Value"),
                designs().stream().flatMap(Appendix::inputsOf)));
    }

    private static Stream<List<String>> inputsOf(StudiedDesign design) {
        Project project = design.project();
        String name = design.name();
        List<List<String>> rows = new ArrayList<>();
        rows.add(List.of(name, "Seed", project.settings().text(SharedSettings.SEED)));
        rows.add(List.of(
                name, "Fault trace", project.trace().map(Appendix::digest).orElse("Synthetic, from the seed")));
        project.demand().ifPresent(file -> rows.add(List.of(name, "Demand", digest(file))));
        project.files().forEach((key, file) -> rows.add(List.of(name, key, digest(file))));
        project.settings().asMap().forEach((key, value) -> rows.add(List.of(name, "--set", key + "=" + value)));
        return rows.stream();
    }

    private static String digest(FileReference file) {
        return file.path().getFileName() + ", SHA-256 " + file.sha256();
    }

    private void forEachDesign(Consumer<StudiedDesign> action) {
        for (StudiedDesign design : designs()) {
            if (designs().size() > 1) {
                passages.heading(3, design.name());
            }
            action.accept(design);
        }
    }
}
