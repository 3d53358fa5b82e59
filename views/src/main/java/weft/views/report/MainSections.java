package weft.views.report;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import weft.core.text.Words;
import weft.decision.compare.Certainty;
import weft.decision.compare.Recommendation;
import weft.decision.compare.SideBySide;
import weft.decision.compare.StudiedDesign;
import weft.decision.compare.Topic;
import weft.fabric.Finding;
import weft.project.RequirementCheck;
import weft.project.Section;
import weft.studies.Study;
import weft.studies.Table;

/** A review's decision, and then one question at a time with the designs side by side. */
record MainSections(Review review, Passages passages) {
    static final String NOTES = "Notes";

    /** The findings of one kind, or the places of one finding, that are given one by one. The appendix has them all. */
    private static final int MOST_ALIKE = 3;

    void decision(Recommendation decision, String authors) {
        passages.say(decision.scenario());
        passages.say(decision.differences());
        String reasons = PlainWords.of(
                String.join(" ", decision.reasons()), decision.designs().names());
        if (authors.isBlank()) {
            passages.add(new Document.Callout(decision.headline(), reasons, false));
        } else {
            passages.add(new Document.Callout("The author recommends", authors.strip(), false));
            passages.add(new Document.Callout("Weft's ranking. " + decision.headline(), reasons, true));
        }
        passages.commentOn(Section.DECISION);

        passages.addAll(Illustrations.plots(decision.charts(), 0));
        passages.compare(decision.figures());
        passages.list("Requirements missed", decision.shortfalls());
        passages.table(decision.reversals());
        decision.steadiness().ifPresent(passages::say);
        passages.list("Taken on trust", decision.caveats());
    }

    void notes(String notes) {
        if (!notes.isBlank()) {
            passages.heading(1, NOTES);
            notes.lines().forEach(passages::say);
        }
    }

    void write(Section section) {
        if (section == Section.RISKS) {
            risks();
        }
        Topic.ALL.stream().filter(topic -> topic.section() == section).forEach(this::topic);
    }

    private void topic(Topic topic) {
        SideBySide designs = review.designs();
        Table figures = designs.atAGlance("Figures", topic.figures());
        if (figures.rows().isEmpty() && topic.section() != Section.BUILT) {
            return;
        }
        passages.begin(topic.section());
        passages.say(topic.question());
        if (topic.section() == Section.BUILT) {
            passages.compare(designs.differences());
        }
        passages.compare(figures);
        passages.addAll(Illustrations.plots(topic.plotsOf(designs), 0));
        if (topic.section() == Section.BUILT) {
            designs.designs().forEach(design -> passages.add(Illustrations.networks(design)));
        }
        passages.table(topic.workloadsOf(designs));
    }

    private void risks() {
        passages.begin(Section.RISKS);
        passages.compare(review.designs().requirements());
        List<String> risks = risksOf(review);
        passages.list("What the design rules and the studies found", risks.isEmpty() ? List.of("Nothing.") : risks);
        if (review.decision().isPresent()) {
            passages.list(
                    "What the ranking leaves out",
                    review.designs().comparison().workload().study().limits());
            passages.table(Tables.settings(
                    "The main assumptions",
                    review.designs()
                            .designs()
                            .get(0)
                            .project()
                            .inEffect(review.decision().get().assumptions()),
                    review.designs()));
            review.decision().get().certainty().map(Certainty::ranges).ifPresent(passages::table);
        }
    }

    /** Errors first. What several designs share is said once, and so is what one design has several of. */
    static List<String> risksOf(Review review) {
        List<StudiedDesign> designs = review.designs().designs();
        Map<Finding, List<String>> namesByFinding = new LinkedHashMap<>();
        for (StudiedDesign design : designs) {
            Map<String, List<Finding>> byCode = design.findings(review.studies()).stream()
                    .filter(finding -> !finding.code().equals(RequirementCheck.NOT_MET))
                    .collect(groupingBy(Finding::code, LinkedHashMap::new, toList()));
            for (List<Finding> alike : byCode.values()) {
                namesByFinding
                        .computeIfAbsent(summaryOf(alike, design, review.studies()), any -> new ArrayList<>())
                        .add(design.name());
            }
        }
        Stream<String> found = namesByFinding.entrySet().stream()
                .sorted(Comparator.comparing(entry -> entry.getKey().severity()))
                .map(entry -> Words.listed(entry.getValue()) + entry.getKey().message());
        return Stream.concat(review.designs().fairness().stream().map(Finding::reason), found)
                .toList();
    }

    /** One finding that stands for all of {@code alike}. Its message is written to follow the names of designs. */
    private static Finding summaryOf(List<Finding> alike, StudiedDesign design, List<Study<?>> studies) {
        Finding first = alike.get(0);
        String source = studies.stream()
                .filter(study -> design.answerTo(study).result().stream()
                        .anyMatch(result -> result.findings().contains(first)))
                .findFirst()
                .map(study -> " (" + Words.inSentence(study.title()) + ")")
                .orElse("");
        List<String> reasons = alike.stream()
                .map(finding -> PlainWords.of(
                        finding.subjects().size() > MOST_ALIKE
                                ? finding.message()
                                : finding.reasonIn(design.expansion().fabric())))
                .distinct()
                .toList();
        String reason = reasons.size() > MOST_ALIKE ? reasons.get(0) : String.join(" ", reasons);
        String more = reasons.size() > MOST_ALIKE
                ? " It is the first of " + Words.count(alike.size(), "such finding") + "."
                : "";
        return new Finding(first.code(), first.severity(), source + ": " + reason + more, "", List.of());
    }
}
