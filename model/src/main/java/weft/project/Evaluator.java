package weft.project;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import weft.core.parameter.Domain;
import weft.core.parameter.Settings;
import weft.core.units.Unit;
import weft.design.Design;
import weft.design.Expansion;
import weft.design.Substitutions;
import weft.engine.cost.Purchase;
import weft.engine.faults.Trace;
import weft.engine.flow.Demand;
import weft.fabric.Fabric;
import weft.fabric.Finding;
import weft.fabric.parts.Parts;
import weft.io.demand.DemandReader;
import weft.io.logs.TraceReader;
import weft.io.text.TextFile;
import weft.studies.DerivationList;
import weft.studies.DesignRule;
import weft.studies.FileSlot;
import weft.studies.Inputs;
import weft.studies.Monitor;
import weft.studies.Result;
import weft.studies.SharedSettings;
import weft.studies.Study;
import weft.studies.StudyRunner;
import weft.studies.training.NetworkSettings;
import weft.studies.value.BillSettings;
import weft.studies.whatif.WhatIf;

/**
 * Takes a project to results, for the window and the command line alike. It remembers the last expansion and the last
 * trace, so a change redoes only what depends on it. Thread-safe.
 */
public final class Evaluator {
    private final StudyRunner runner = new StudyRunner();
    private final LastValueCache<Drawn, Expansion> expansions = new LastValueCache<>();
    private final FileCache<Trace> traces = new FileCache<>(TraceReader::read, Trace::sha256);
    private final FileCache<Demand> demands =
            new FileCache<>((file, reading) -> DemandReader.read(file), Demand::sha256);

    private final Map<String, FileCache<TextFile>> others = new ConcurrentHashMap<>();
    private final LastValueCache<WhatIfKey, WhatIf> whatIfs = new LastValueCache<>();

    private final Map<Study<?>, LastValueCache<Checked, List<Finding>>> errorsByStudy = new ConcurrentHashMap<>();

    private record Checked(Fabric fabric, Settings settings) {}

    private record WhatIfKey(Fabric fabric, List<String> names, int tp) {}

    private record Drawn(Design design, Parts parts, Substitutions substitutions) {}

    public Expansion expand(Project project) {
        return expansions.get(
                new Drawn(project.design(), project.parts(), NetworkSettings.substitutions(project.settings())),
                drawn -> Expansion.of(drawn.design(), drawn.parts(), drawn.substitutions()));
    }

    /** The project's fabric with what is set as failed down. */
    public WhatIf whatIf(Project project) {
        return whatIfs.get(
                new WhatIfKey(expand(project).fabric(), SharedSettings.failedNames(project.settings()), project.tp()),
                key -> new WhatIf(key.fabric(), key.names(), key.tp()));
    }

    /** Without the entries of {@code failed} that name nothing in its fabric, which a study would refuse. */
    public Project withoutUnknownFailed(Project project) {
        Fabric fabric = expand(project).fabric();
        return project.edit(alternative ->
                alternative.changingSettings(settings -> SharedSettings.withoutUnknownFailed(fabric, settings)));
    }

    /** Reads a trace file, and so finds out whether it is one, before a project is made to refer to it. */
    public FileReference referToTrace(Path file, Settings reading) {
        return traces.refer(file, reading);
    }

    public FileReference referToDemand(Path file) {
        return demands.refer(file, Settings.NONE);
    }

    public FileReference referTo(String slot, Path file) {
        return cacheOf(slot).refer(file, Settings.NONE);
    }

    /** The study's result, with findings on the project's trace and requirements added to its own. */
    public Result run(Study<?> study, Project project, Monitor monitor) {
        List<Finding> findings = new ArrayList<>();
        Result result = runner.run(study, inputs(study, project, findings), monitor);
        project.requirements().stream()
                .filter(requirement -> requirement.study().equals(study.id()))
                .forEach(requirement -> RequirementCheck.of(requirement, new Answer(Optional.of(result), ""))
                        .finding(Finding.Severity.WARNING)
                        .ifPresent(findings::add));
        return result.with(usualValues(study, project), findings).noting(failedByHand(project));
    }

    private String failedByHand(Project project) {
        List<String> failed = SharedSettings.failedNames(project.settings());
        return failed.isEmpty()
                ? ""
                : "Failed by hand: " + expand(project).fabric().nameOf(failed.get(0))
                        + (failed.size() > 1 ? " and " + Unit.NUMBER.format(failed.size() - 1) + " more" : "");
    }

    /** What a study that does not choose them got in place of auto. */
    private static List<Result.Derivation> usualValues(Study<?> study, Project project) {
        DerivationList usual = new DerivationList(project.settings());
        Settings given = project.settingsFor(study);
        Settings chosen = given.with(StudyRunner.inPlaceOfAuto(study, given));
        study.parameters().stream()
                .filter(parameter -> !chosen.text(parameter).equals(Domain.Derived.AUTO))
                .forEach(parameter -> usual.addIfAuto(
                        parameter,
                        chosen.text(parameter),
                        given.has(parameter) ? "Usual for this design" : "Usual for this study"));
        return usual.toList();
    }

    /** What is bought for the design, without running the summary. */
    public Purchase purchase(Project project) {
        return runner.output(
                BillSettings.PURCHASE, new Inputs(expand(project).fabric(), project.untunedSettings()), Monitor.NONE);
    }

    /** For a caller that needs no plots. */
    public <O> O output(Study<O> study, Project project, Monitor monitor) {
        return runner.output(study, inputs(study, project, new ArrayList<>()), monitor);
    }

    /** What is wrong with the design itself, errors first. */
    public List<Finding> check(Project project, List<DesignRule> rules) {
        Expansion expansion = expand(project);
        return Stream.of(
                        expansion.findings().stream(),
                        CatalogueUpdate.of(project.parts()).finding().stream(),
                        rules.stream()
                                .flatMap(rule -> rule.check(expansion.fabric(), project.untunedSettings()).stream()))
                .flatMap(findings -> findings)
                .distinct()
                .sorted(Comparator.comparing(Finding::severity))
                .toList();
    }

    /** The errors that the rules of {@code studies} find. Each study's are kept while the fabric and its settings stay. */
    public List<Finding> errors(Project project, List<Study<?>> studies) {
        Expansion expansion = expand(project);
        Settings settings = project.untunedSettings();
        Stream<Finding> ofRules = studies.stream()
                .filter(study -> !study.rules().isEmpty())
                .flatMap(study -> errorsByStudy
                        .computeIfAbsent(study, any -> new LastValueCache<>())
                        .get(
                                new Checked(expansion.fabric(), settings.declaring(study.parameters())),
                                checked -> study.rules().stream()
                                        .flatMap(rule -> rule.check(checked.fabric(), settings).stream())
                                        .toList())
                        .stream());
        return Stream.concat(expansion.findings().stream(), ofRules)
                .filter(Finding::isError)
                .distinct()
                .toList();
    }

    private FileCache<TextFile> cacheOf(String slot) {
        return others.computeIfAbsent(slot, key -> new FileCache<>((file, reading) -> file, TextFile::sha256));
    }

    private Inputs inputs(Study<?> study, Project project, List<Finding> findings) {
        Optional<Trace> trace = project.trace()
                .filter(reference -> study.needs().trace())
                .map(reference -> traces.load(reference, "trace", findings::add));
        Optional<Demand> demand = project.demand()
                .filter(reference -> study.needs().demand())
                .map(reference -> demands.load(reference, "demand", findings::add));
        demand.ifPresent(read -> findings.addAll(read.warnings()));
        Map<String, TextFile> files = study.needs().files().stream()
                .map(FileSlot::key)
                .filter(project.files()::containsKey)
                .collect(toMap(
                        slot -> slot,
                        slot -> cacheOf(slot)
                                .load(requireNonNull(project.files().get(slot)), "file", findings::add)));
        return new Inputs(expand(project).wholeFabric(), project.settingsFor(study), trace, demand, files);
    }
}
