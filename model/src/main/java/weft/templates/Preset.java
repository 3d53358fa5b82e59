package weft.templates;

import weft.design.Block;
import weft.design.Template;
import weft.parameter.Settings;

/** A template set up as a fabric that people know by name. */
public record Preset(String name, Template template, Settings settings) {

    public static Preset of(Template template) {
        return new Preset(template.title(), template, Settings.NONE);
    }

    public static Preset domains(String name, Template template, int domainGpus, int gpusPerNode) {
        return new Preset(
                name,
                template,
                Settings.NONE
                        .withValue(Common.DOMAIN_GPUS, domainGpus)
                        .withValue(Common.GPUS_PER_NODE, gpusPerNode)
                        .withValue(
                                Common.NODES, Common.NODES.fallback() * Common.GPUS_PER_NODE.fallback() / gpusPerNode));
    }

    /** Its settings with as many GPUs as {@code other} has, where both are sized in nodes, so that the two compare fairly. */
    public Settings sizedLike(Block other) {
        return other.settings().find(Common.NODES).isEmpty()
                ? settings
                : sizedFor(other.settings().get(Common.NODES) * other.settings().get(Common.GPUS_PER_NODE));
    }

    /** Unchanged, unless it is sized in nodes. */
    public Settings sizedFor(int gpus) {
        Settings own = settings.resolved(template.parameters());
        return own.has(Common.NODES)
                ? settings.withValue(Common.NODES, Common.divideUp(gpus, own.get(Common.GPUS_PER_NODE)))
                : settings;
    }
}
