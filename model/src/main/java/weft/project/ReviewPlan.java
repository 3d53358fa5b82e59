package weft.project;

import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import weft.core.parameter.Basis;
import weft.core.parameter.Domain;
import weft.core.parameter.Parameter;
import weft.core.parameter.Settings;
import weft.core.parameter.Toggle;
import weft.core.text.Words;

/**
 * How a project is compared, and all that its author adds to the review.
 *
 * @param recommendation the author's own, which leads the first page
 * @param comments the author's, by the section that they follow the heading of
 * @param ranges those that take the place of the usual ones, by the key of their estimate
 */
public record ReviewPlan(
        Settings settings,
        String recommendation,
        String notes,
        Set<Section> sections,
        Map<Section, String> comments,
        List<Exhibit> exhibits,
        Map<String, Range> ranges) {
    private static final String NOTES = "notes";
    private static final String RECOMMENDATION = "recommendation";
    private static final String COMMENT = "comment.";

    public static final Parameter<String> TITLE =
            text("title", "Title", "Left empty, the review is named after its designs.");
    public static final Parameter<String> AUTHOR = text("author", "Author", "Who stands behind the review.");
    public static final Parameter<String> REVISION = text("revision", "Revision", "Such as B, or 1.2.");
    public static final Parameter<String> DATE =
            text("date", "Date", "Left empty, it is the day on which the review is written.");

    public static final Parameter<Toggle> ONE_GPU = Parameter.of("one-gpu", "One GPU in all")
            .means("Whether every design is given the same GPU, so that only their fabrics are compared.")
            .taking(Toggle.class)
            .byDefault("off", Basis.choice("a design is bought with its own GPU"));
    public static final Parameter<Toggle> BEST_SPLIT = Parameter.of("best-split", "Best split")
            .means(
                    "Whether a design whose TP size is auto is compared at the size that delivers most, or at its usual one.")
            .taking(Toggle.class)
            .byDefault("on", Basis.choice("no design is held back by another's split"));
    public static final List<Parameter<?>> PARAMETERS = List.of(TITLE, AUTHOR, REVISION, DATE, BEST_SPLIT, ONE_GPU);
    public static final ReviewPlan USUAL =
            new ReviewPlan(Settings.NONE, "", "", Section.MAIN, Map.of(), List.of(), Map.of());

    public ReviewPlan {
        sections = Collections.unmodifiableSet(new TreeSet<>(sections));
        comments = Collections.unmodifiableMap(new TreeMap<>(comments));
        exhibits = List.copyOf(exhibits);
        ranges = Collections.unmodifiableMap(new TreeMap<>(ranges));
    }

    public ReviewPlan with(Parameter<?> parameter, String text) {
        Settings changed = parameter.canonical(text).equals(parameter.defaultText())
                ? settings.without(parameter)
                : settings.with(parameter, text);
        return new ReviewPlan(changed, recommendation, notes, sections, comments, exhibits, ranges);
    }

    /** {@code key} is the name of one of its parameters, {@code notes}, {@code recommendation}, or one such as {@code comment.cost}. */
    public ReviewPlan with(String key, String text) {
        if (key.toLowerCase(Locale.ROOT).startsWith(COMMENT)) {
            return withComment(Words.constant(Section.class, key.substring(COMMENT.length())), text);
        }
        List<String> keys = Stream.concat(PARAMETERS.stream().map(Parameter::key), Stream.of(NOTES, RECOMMENDATION))
                .toList();
        String name = Words.pick(keys, each -> each, key);
        return switch (name) {
            case NOTES -> withNotes(text);
            case RECOMMENDATION -> withRecommendation(text);
            default -> with(PARAMETERS.get(keys.indexOf(name)), text);
        };
    }

    public ReviewPlan withRecommendation(String text) {
        return new ReviewPlan(settings, text, notes, sections, comments, exhibits, ranges);
    }

    public ReviewPlan withComment(Section section, String text) {
        Map<Section, String> all = new HashMap<>(comments);
        all.compute(section, (key, old) -> text.isEmpty() ? null : text);
        return new ReviewPlan(settings, recommendation, notes, sections, all, exhibits, ranges);
    }

    public ReviewPlan withExhibits(List<Exhibit> all) {
        return new ReviewPlan(settings, recommendation, notes, sections, comments, all, ranges);
    }

    public ReviewPlan adding(Exhibit exhibit) {
        return withExhibits(Stream.concat(exhibits.stream(), Stream.of(exhibit)).toList());
    }

    public ReviewPlan withRange(String key, Range range) {
        Map<String, Range> all = new HashMap<>(ranges);
        all.put(key, range);
        return new ReviewPlan(settings, recommendation, notes, sections, comments, exhibits, all);
    }

    ReviewPlan renaming(String from, String to) {
        return withExhibits(
                exhibits.stream().map(exhibit -> exhibit.renaming(from, to)).toList());
    }

    public ReviewPlan withNotes(String newNotes) {
        return new ReviewPlan(settings, recommendation, newNotes, sections, comments, exhibits, ranges);
    }

    public ReviewPlan withSections(Set<Section> newSections) {
        return new ReviewPlan(settings, recommendation, notes, newSections, comments, exhibits, ranges);
    }

    private static Parameter<String> text(String name, String label, String meaning) {
        return Parameter.of(name, label)
                .means(meaning)
                .taking(new Domain.Text())
                .byDefault("", Basis.choice(""));
    }
}
