package weft.views.report;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import weft.core.parameter.Settings;
import weft.core.text.BadInputException;
import weft.core.text.Words;
import weft.decision.compare.Comparison;
import weft.decision.compare.CostSheet;
import weft.decision.compare.Recommendation;
import weft.decision.compare.SideBySide;
import weft.decision.compare.StudiedDesign;
import weft.decision.compare.Topic;
import weft.fabric.Finding;
import weft.project.Registry;
import weft.project.ReviewPlan;
import weft.project.Section;
import weft.studies.Monitor;
import weft.studies.Result;
import weft.studies.Study;

/**
 * Designs with the studies run that some sections need.
 *
 * @param decision nothing, if the studies or the sections that rank designs were not chosen
 * @param studies those that were run, and apply to some design
 * @param moment the time to draw the fabrics at; each timeline's peak if there is none
 */
public record Review(
        SideBySide designs,
        Optional<Recommendation> decision,
        Set<Section> sections,
        List<Study<?>> studies,
        OptionalDouble moment) {
    public static Review of(Comparison comparison, List<Study<?>> chosen, Set<Section> sections, Monitor monitor) {
        boolean hasValue = chosen.contains(Registry.VALUE)
                || chosen.contains(comparison.workload().study());
        if (!hasValue && sections.equals(Set.of(Section.DECISION))) {
            throw new BadInputException(
                    "the decision needs the value study. Add it to the studies, or choose other sections.");
        }
        if (hasValue && ranks(sections)) {
            Recommendation decision = Recommendation.of(comparison, monitor.part(0, 0.7));
            return of(decision, chosen, sections, OptionalDouble.empty(), monitor.part(0.7, 1));
        }
        SideBySide designs = SideBySide.asSet(comparison, monitor);
        return of(designs, Optional.empty(), chosen, sections, OptionalDouble.empty(), monitor);
    }

    /** An appendix alone has the designs just as they are set. */
    private static boolean ranks(Set<Section> sections) {
        return !Collections.disjoint(sections, Section.MAIN);
    }

    /** Studies that {@code decision} has already had run are not run again. */
    public static Review of(
            Recommendation decision,
            List<Study<?>> chosen,
            Set<Section> sections,
            OptionalDouble moment,
            Monitor monitor) {
        if (ranks(sections)) {
            return of(decision.designs(), Optional.of(decision), chosen, sections, moment, monitor);
        }
        SideBySide designs = SideBySide.asSet(decision.designs().comparison(), monitor);
        return of(designs, Optional.empty(), chosen, sections, moment, monitor);
    }

    private static Review of(
            SideBySide designs,
            Optional<Recommendation> decision,
            List<Study<?>> chosen,
            Set<Section> sections,
            OptionalDouble moment,
            Monitor monitor) {
        Set<Study<?>> ofTopics = Stream.concat(
                        Recommendation.STUDIES.stream(),
                        Topic.ALL.stream()
                                .filter(topic -> sections.contains(topic.section()))
                                .flatMap(Topic::studies))
                .collect(toSet());
        List<Study<?>> run = chosen.stream()
                .filter(study -> ofTopics.contains(study) || !Section.MAIN.containsAll(sections))
                .toList();
        if (Section.MAIN.containsAll(sections)) {
            designs.askingBriefly(run, monitor);
        } else {
            designs.asking(run, monitor);
        }
        for (StudiedDesign design : designs.designs()) {
            if (!run.isEmpty()
                    && run.stream()
                            .allMatch(study -> design.answerTo(study).result().isEmpty())) {
                throw new BadInputException(design.name() + ": no study applies, so there is nothing to report. "
                        + design.answerTo(run.get(0)).problem());
            }
        }
        List<Study<?>> answered = run.stream()
                .filter(study -> designs.designs().stream()
                        .anyMatch(design -> design.answerTo(study).result().isPresent()))
                .toList();
        return new Review(designs, decision, sections, answered, moment);
    }

    /** Runs the studies that the pictures of {@code plan} are from, whatever the sections need. */
    public Review withExhibitsOf(ReviewPlan plan, Monitor monitor) {
        designs.asking(
                plan.exhibits().stream()
                        .flatMap(exhibit -> Exhibits.studyOf(exhibit).stream())
                        .distinct()
                        .toList(),
                Monitor.cancelledWhen(monitor::isCancelled));
        return this;
    }

    public List<Finding> findings() {
        return Stream.concat(
                        designs.fairness().stream(),
                        designs.designs().stream().flatMap(design -> design.findings(studies).stream()))
                .distinct()
                .toList();
    }

    /** It has the words of {@code plan}, and is dated {@code today} unless they give a date. */
    public Document document(ReviewPlan plan, LocalDate today, String version) {
        Passages passages = new Passages(plan.comments());
        MainSections main = new MainSections(this, passages);
        Appendix appendix = new Appendix(this, passages, version);
        if (sections.contains(Section.DECISION)) {
            decision.ifPresent(ranked -> main.decision(ranked, plan.recommendation()));
        }
        if (!passages.toList().isEmpty()) {
            passages.add(new Document.Contents());
        }
        if (!sections.contains(Section.DECISION)) {
            decision.map(Recommendation::differences).ifPresent(passages::say);
        }
        main.notes(plan.notes());
        new Exhibits(designs, passages).write(plan.exhibits());
        new TreeSet<>(sections).forEach(section -> {
            if (Section.MAIN.contains(section)) {
                main.write(section);
            } else {
                appendix.write(section);
            }
        });
        Settings words = plan.settings();
        String byline = Stream.of(
                        "Design review",
                        words.find(ReviewPlan.REVISION)
                                .map(revision -> "revision " + revision)
                                .orElse(""),
                        words.get(ReviewPlan.AUTHOR),
                        words.find(ReviewPlan.DATE)
                                .orElse(DateTimeFormatter.ofPattern("d MMMM y", Locale.ENGLISH)
                                        .format(today)),
                        "Weft " + version)
                .filter(part -> !part.isEmpty())
                .collect(joining(" · "));
        List<String> names = designs.names();
        String usualTitle =
                names.size() > 2 ? Words.count(names.size(), "design") + " compared" : String.join(" against ", names);
        String title = words.find(ReviewPlan.TITLE).orElse(usualTitle);
        return new Document(title, words.get(ReviewPlan.AUTHOR), byline, passages.toList(), CostSheet.of(designs));
    }

    Stream<Result> resultsOf(StudiedDesign design) {
        return studies.stream().flatMap(study -> design.answerTo(study).result().stream());
    }
}
