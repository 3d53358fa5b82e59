package weft.project;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import weft.core.parameter.Parameter;
import weft.core.parameter.Settings;
import weft.core.text.BadInputException;
import weft.core.text.Words;
import weft.design.Design;
import weft.design.FreeNames;
import weft.design.PropertyChange;
import weft.fabric.Fabric;
import weft.fabric.parts.Parts;
import weft.io.parts.PartsFile;
import weft.io.text.TextFile;
import weft.studies.SharedSettings;
import weft.studies.Study;
import weft.studies.replay.SyntheticSettings;
import weft.studies.schedule.SpineWorkload;

/**
 * All that a project file holds. It is immutable, so undo simply keeps earlier ones.
 *
 * @param notes the question that it answers, or whatever its author wants said
 * @param parts copies of the parts that its designs use, so that it does not change when the catalogue does
 * @param trace none where studies use a synthetic trace
 * @param demand none where studies use a collective
 * @param files the others that studies read, by the key of their slot
 * @param current the index of the alternative that is being worked on
 */
public record Project(
        String notes,
        Parts parts,
        Optional<FileReference> trace,
        Optional<FileReference> demand,
        Map<String, FileReference> files,
        List<Requirement> requirements,
        ReviewPlan review,
        List<Alternative> alternatives,
        int current) {

    /** Takes any part that a design has come to use from the catalogue. */
    public Project {
        files = Map.copyOf(files);
        requirements = List.copyOf(requirements);
        alternatives = List.copyOf(alternatives);
        Objects.checkIndex(current, alternatives.size());
        Parts available = parts.or(Parts.catalogue());
        Set<String> used = alternatives.stream()
                .flatMap(alternative -> alternative.partIds(available).stream())
                .collect(Collectors.toSet());
        parts = parts.or(Parts.catalogue().only(used));
    }

    public static Project of(String name, Design design) {
        Alternative only = new Alternative(name, design, Alternative.advisedFor(design), Drawing.AUTOMATIC);
        return new Project(
                "",
                Parts.NONE,
                Optional.empty(),
                Optional.empty(),
                Map.of(),
                List.of(),
                ReviewPlan.USUAL,
                List.of(only),
                0);
    }

    public Alternative alternative() {
        return alternatives.get(current);
    }

    public String name() {
        return alternative().name();
    }

    /** Whether it has one design, to which nobody has given a name of its own. */
    public boolean isUnnamed() {
        return alternatives.size() == 1
                && (name().isBlank()
                        || name().equals(Alternative.UNNAMED)
                        || design().blocks().stream()
                                .anyMatch(block -> block.template().title().equals(name())));
    }

    public Design design() {
        return alternative().design();
    }

    public Settings settings() {
        return alternative().settings();
    }

    /** The TP size that is set, or else the design's usual one. */
    public int tp() {
        return settings().get(SharedSettings.TP).or(design()::usualTp).orElse(SharedSettings.tp(settings()));
    }

    /** With the usual TP size and job size in place of auto, for whatever does not choose them. */
    public Settings untunedSettings() {
        return settings()
                .withValue(SharedSettings.TP, Optional.of(tp()))
                .withValue(SharedSettings.JOB_SHARE, Optional.of(SharedSettings.jobShare(settings())));
    }

    public Settings settingsFor(Study<?> study) {
        return study.needs().tunesTheJob() ? settings() : untunedSettings();
    }

    /** Those of {@code parameters} that can move a result: a synthetic trace's or a collective's cannot while a file takes its place. */
    public List<Parameter<?>> inEffect(List<Parameter<?>> parameters) {
        return parameters.stream()
                .filter(parameter -> trace.isEmpty() || !parameter.isAmong(SyntheticSettings.PARAMETERS))
                .filter(parameter -> demand.isEmpty() || !parameter.isAmong(SpineWorkload.PARAMETERS))
                .toList();
    }

    /** The trace and the other files that its studies read. */
    public List<Path> referencedFiles() {
        return Stream.of(trace.stream(), demand.stream(), new TreeMap<>(files).values().stream())
                .flatMap(some -> some)
                .map(FileReference::path)
                .toList();
    }

    public Project edit(UnaryOperator<Alternative> change) {
        List<Alternative> all = new ArrayList<>(alternatives);
        all.set(current, change.apply(alternative()));
        ReviewPlan plan = review.exhibits().isEmpty()
                ? review
                : review.renaming(name(), all.get(current).name());
        return new Project(notes, parts, trace, demand, files, requirements, plan, all, current);
    }

    public Project editEach(UnaryOperator<Alternative> change) {
        return withAlternatives(alternatives.stream().map(change).toList(), current);
    }

    /** The scenario's settings go to every alternative, and the others to the one in hand. */
    public Project withSettings(Settings changes, List<Parameter<?>> parameters) {
        Settings shared =
                changes.only(parameters.stream().filter(Parameter::condition).toList());
        return editEach(alternative -> alternative.withSettings(shared))
                .edit(alternative -> alternative.withSettings(changes));
    }

    public Project editDesign(UnaryOperator<Design> change) {
        return edit(alternative -> alternative.withDesign(change));
    }

    /** For changing the properties of its design, whose fabric is {@code fabric}. */
    public PropertyChange changing(Fabric fabric) {
        return new PropertyChange(design(), fabric, availableParts(), settings().get(SharedSettings.TEMPERATURE));
    }

    /** With another alternative in hand. */
    public Project showing(int index) {
        return withAlternatives(alternatives, index);
    }

    /** Whether the two differ at most in which alternative is in hand. */
    public boolean holdsTheSameAs(Project other) {
        return showing(0).equals(other.showing(0));
    }

    public Project withOnly(Alternative alternative) {
        return withAlternatives(List.of(alternative), 0);
    }

    /** Adds those of {@code other}, under names that are free. Where both have a part of one id, this project keeps its own. */
    public Project withAlternativesOf(Project other) {
        FreeNames names = new FreeNames(alternatives.stream().map(Alternative::name));
        return withParts(parts.or(other.parts))
                .withAlternatives(
                        Stream.concat(
                                        alternatives.stream(),
                                        other.alternatives.stream()
                                                .map(added -> added.withName(names.numbered(added.name()))))
                                .toList(),
                        current);
    }

    public Project withoutCurrent() {
        if (alternatives.size() == 1) {
            throw new BadInputException("A project keeps at least one alternative.");
        }
        List<Alternative> rest = new ArrayList<>(alternatives);
        rest.remove(current);
        return withAlternatives(rest, Math.max(0, current - 1));
    }

    private Project withAlternatives(List<Alternative> all, int inHand) {
        return new Project(notes, parts, trace, demand, files, requirements, review, all, inHand);
    }

    public Project requiring(List<Requirement> more) {
        return withRequirements(
                Stream.concat(requirements.stream(), more.stream()).distinct().toList());
    }

    public Project withTrace(Optional<FileReference> newTrace) {
        return new Project(notes, parts, newTrace, demand, files, requirements, review, alternatives, current);
    }

    public Project withDemand(Optional<FileReference> newDemand) {
        return new Project(notes, parts, trace, newDemand, files, requirements, review, alternatives, current);
    }

    public Project withFile(String slot, Optional<FileReference> file) {
        Map<String, FileReference> all = new HashMap<>(files);
        all.compute(slot, (key, old) -> file.orElse(null));
        return new Project(notes, parts, trace, demand, all, requirements, review, alternatives, current);
    }

    /** With {@code added} in place of any parts that have their ids. */
    public Project withParts(Parts added) {
        added.all()
                .forEach(part -> availableParts()
                        .find(part.id())
                        .filter(old -> old.kind() != part.kind())
                        .ifPresent(old -> {
                            throw new BadInputException("%s is already the id of a part of the kind %s"
                                    .formatted(Words.quote(part.id()), Words.keyOf(old.kind())));
                        }));
        return new Project(notes, added.or(parts), trace, demand, files, requirements, review, alternatives, current);
    }

    /** With the parts or the prices of a user's file. */
    public Project withPartsFrom(TextFile file) {
        Parts read = PartsFile.read(file, availableParts());
        return BadInputException.at(file.name(), () -> withParts(read));
    }

    /** Its own parts, and the rest of the catalogue. */
    public Parts availableParts() {
        return parts.or(Parts.catalogue());
    }

    public Project withRequirements(List<Requirement> newRequirements) {
        return new Project(notes, parts, trace, demand, files, newRequirements, review, alternatives, current);
    }

    public Project withNotes(String newNotes) {
        return new Project(newNotes, parts, trace, demand, files, requirements, review, alternatives, current);
    }

    public Project withReview(ReviewPlan newReview) {
        return new Project(notes, parts, trace, demand, files, requirements, newReview, alternatives, current);
    }
}
