package weft.views.report;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.Stream;
import weft.design.Expansion;
import weft.fabric.Finding;
import weft.project.Evaluator;
import weft.project.Project;
import weft.registry.Registry;
import weft.study.Monitor;
import weft.study.Result;
import weft.study.Study;
import weft.text.BadInputException;
import weft.views.layout.Layout;

/**
 * One project, with everything that a report says of it worked out.
 *
 * @param moment the time to draw the fabric at; the timeline's peak if none is given
 */
public record Chapter(
        String name,
        Project project,
        Layout layout,
        List<Finding> findings,
        List<Section> sections,
        OptionalDouble moment) {

    public record Section(Study<?> study, Result result) {}

    /** Runs every study that applies. */
    public static Chapter of(String name, Project project, Evaluator evaluator, OptionalDouble moment) {
        Expansion expansion = evaluator.expand(project);
        List<Section> sections = new ArrayList<>();
        for (Study<?> study : Registry.STUDIES) {
            try {
                sections.add(new Section(study, evaluator.run(study, project, Monitor.NONE)));
            } catch (BadInputException refusal) {
                if (!refusal.isMisfit()) {
                    throw refusal;
                }
            }
        }
        if (sections.isEmpty()) {
            throw new BadInputException(name + ": has no GPUs and no links, so there is nothing to report");
        }
        List<Finding> findings = Stream.concat(
                        evaluator.check(project, Registry.RULES).stream(),
                        sections.stream().flatMap(section -> section.result().findings().stream()))
                .distinct()
                .toList();
        return new Chapter(
                name,
                project,
                Layout.of(
                        expansion,
                        project.alternative().drawing(),
                        project.design().mainNetwork()),
                findings,
                sections,
                moment);
    }

    Optional<Result> resultOf(Study<?> study) {
        return sections.stream()
                .filter(section -> section.study().equals(study))
                .map(Section::result)
                .findFirst();
    }
}
