package weft.io.project;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import weft.core.parameter.Basis;
import weft.core.parameter.Settings;
import weft.design.Design;
import weft.design.templates.LeafSpineTemplate;
import weft.engine.transformer.ModelPreset;
import weft.fabric.parts.Attribute;
import weft.fabric.parts.Part;
import weft.fabric.parts.PartKind;
import weft.fabric.parts.Parts;
import weft.project.Alternative;
import weft.project.Project;
import weft.project.Requirement;
import weft.project.Workload;
import weft.studies.FigureType;
import weft.studies.SharedSettings;
import weft.studies.summary.SummaryFigures;
import weft.studies.training.ModelSettings;
import weft.studies.training.TrainingStudy;
import weft.studies.training.TrainingTask;
import weft.studies.value.BillSettings;
import weft.studies.value.ValueResult;

/** Brings a project of an earlier format to the present one, so that it still means what its author chose. */
final class Migrations {
    private static final Map<String, String> KEYS_RENAMED_IN_4 =
            Map.of("summary.temperature", SharedSettings.TEMPERATURE.key());

    /** By study and figure. */
    private static final Map<String, FigureType> FIGURES_RENAMED_IN_4 = Map.of(
            "summary.margin.min",
            SummaryFigures.MARGIN_NET,
            "value.cost.all-in",
            BillSettings.COST_PURCHASE,
            "value.power.all",
            BillSettings.POWER_IT,
            "value.cost.at-best-size",
            ValueResult.COST_PER_USEFUL_GPU_HOUR);

    /** Until format 3, a GPU that lacked one of these had the catalogue's. */
    private static final List<Attribute> FROM_THE_CATALOGUE = List.of(
            Attribute.PEAK_FLOPS,
            Attribute.PEAK_FP8,
            Attribute.PEAK_FP4,
            Attribute.MEMORY,
            Attribute.MEMORY_RATE,
            Attribute.SUSTAINED_SHARE);

    private Migrations() {}

    /** What a study's key, as it was stored, is called now. */
    static String keyFrom(int version, String key) {
        return version < 4 ? KEYS_RENAMED_IN_4.getOrDefault(key, key) : key;
    }

    static Project from(int version, Project project) {
        return version < 4
                ? withOneJob(
                        withChosenSplit(withWholeGpus(withRenamedFigures(withQuotes(withoutPatchPanels(project))))))
                : project;
    }

    /** Until format 3, designs were always ranked by one job. */
    private static Project withOneJob(Project project) {
        return project.editEach(
                alternative -> alternative.withSettings(Settings.NONE.withValue(Workload.PARAMETER, Workload.ONE_JOB)));
    }

    /** Until format 3, a price that the user typed or imported was called an estimate. */
    private static Project withQuotes(Project project) {
        Map<String, Part> parts = new LinkedHashMap<>(project.parts().byId());
        parts.replaceAll((id, part) -> part.value(Attribute.PRICE)
                .filter(price -> price.basis().source().matches("entered by the user|from .*\\.\\w+"))
                .map(price -> part.with(
                        Attribute.PRICE,
                        Optional.of(new Part.Value(
                                price.text(),
                                price.amount(),
                                Basis.quote(price.basis().source())))))
                .orElse(part));
        return project.withParts(new Parts(parts));
    }

    /** Until format 3, a Leaf/Spine's fibres ran straight from module to module. */
    private static Project withoutPatchPanels(Project project) {
        Settings none = Settings.NONE.withValue(LeafSpineTemplate.CONNECTORS, 0);
        return project.editEach(alternative -> alternative.withDesign(design -> new Design(
                design.blocks().stream()
                        .map(block -> block.template() instanceof LeafSpineTemplate ? block.with(none) : block)
                        .toList(),
                design.edits())));
    }

    private static Project withRenamedFigures(Project project) {
        return project.withRequirements(project.requirements().stream()
                .map(old -> Optional.ofNullable(FIGURES_RENAMED_IN_4.get(old.study() + "." + old.figure()))
                        .map(figure -> new Requirement(old.study(), figure.key(), old.atLeast(), old.atMost()))
                        .orElse(old))
                .distinct()
                .toList());
    }

    private static Project withWholeGpus(Project project) {
        Map<String, Part> parts = new LinkedHashMap<>(project.parts().byId());
        Predicate<Part> isGpu = part -> part.kind() == PartKind.GPU;
        parts.values()
                .removeIf(part -> !isGpu.test(part)
                        || Parts.catalogue().find(part.id()).filter(isGpu).isEmpty());
        for (Attribute attribute : FROM_THE_CATALOGUE) {
            parts.replaceAll((id, gpu) -> gpu.with(
                    attribute,
                    gpu.value(attribute).or(() -> Parts.catalogue().get(id).value(attribute))));
        }
        return project.withParts(new Parts(parts));
    }

    /** Until format 3 the model was GPT-3 unless one was named, and the TP size was never auto. */
    private static Project withChosenSplit(Project project) {
        boolean isTunedForGpt3 = !project.files().containsKey(ModelSettings.FILE.key())
                && project.alternatives().stream()
                        .map(Alternative::settings)
                        .filter(settings -> !settings.has(ModelSettings.PRESET))
                        .anyMatch(settings -> TrainingStudy.hasFixedSplit(settings)
                                || settings.get(TrainingTask.BATCH).isPresent());
        Settings model = isTunedForGpt3
                ? Settings.NONE.withValue(ModelSettings.TRAINED, Optional.of(ModelPreset.GPT_175B))
                : Settings.NONE;
        return project.editEach(alternative -> alternative.changingSettings(settings ->
                Alternative.advisedFor(alternative.design()).with(model).with(withChosenTp(alternative, settings))));
    }

    /** A template stored its usual size, which nobody chose unless they built the rest of a split on it. */
    private static Settings withChosenTp(Alternative alternative, Settings settings) {
        if (TrainingStudy.hasFixedSplit(settings)) {
            return settings.withValue(SharedSettings.TP, Optional.of(SharedSettings.tp(settings)));
        }
        return settings.get(SharedSettings.TP).equals(alternative.design().usualTp())
                ? settings.without(SharedSettings.TP)
                : settings;
    }
}
