package weft.project;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import weft.design.Design;
import weft.design.Expansion;
import weft.fabric.Fabric;
import weft.fabric.Finding;
import weft.parts.Parts;
import weft.study.DesignRule;
import weft.study.Inputs;
import weft.study.Monitor;
import weft.study.Result;
import weft.study.SharedSettings;
import weft.study.Study;
import weft.study.StudyRunner;
import weft.trace.Trace;
import weft.trace.TraceReader;
import weft.whatif.WhatIf;

/**
 * Takes a project to results, for the window and the command line alike. It remembers the last expansion and the last
 * trace, so a change redoes only what depends on it. Thread-safe.
 */
public final class Evaluator {
    private final StudyRunner runner = new StudyRunner();
    private final Latest<Drawn, Expansion> expansions = new Latest<>();
    private final Latest<FileVersion, Trace> traces = new Latest<>();

    private final Latest<Failures, WhatIf> whatIfs = new Latest<>();

    private record Failures(Fabric fabric, Set<String> ids, int tp) {}

    private record Drawn(Design design, Parts parts) {}

    private record FileVersion(Path path, long modified, long size) {}

    public Expansion expand(Project project) {
        return expansions.get(
                new Drawn(project.design(), project.parts()), drawn -> Expansion.of(drawn.design(), drawn.parts()));
    }

    /** The project's fabric with the elements and links that have these ids down. */
    public WhatIf whatIf(Project project, Set<String> failed) {
        return whatIfs.get(
                new Failures(
                        expand(project).fabric(), failed, project.settings().get(SharedSettings.TP)),
                key -> new WhatIf(key.fabric(), key.ids(), key.tp()));
    }

    /** Reads a trace file, and so finds out whether it is one, before a project is made to refer to it. */
    public TraceReference refer(Path file) {
        return new TraceReference(file, read(file).sha256());
    }

    /** The study's result, with findings on the project's trace and requirements added to its own. */
    public Result run(Study<?> study, Project project, Monitor monitor) {
        List<Finding> findings = new ArrayList<>();
        Optional<Trace> trace =
                project.trace().filter(reference -> study.readsTrace()).map(reference -> load(reference, findings));
        Result result = runner.run(study, new Inputs(expand(project).fabric(), project.settings(), trace), monitor);
        project.requirements().stream()
                .filter(requirement -> requirement.study().equals(study.id()))
                .forEach(requirement -> requirement.check(result).ifPresent(findings::add));
        return result.withFindings(findings);
    }

    /** What is wrong with the design itself, errors first. */
    public List<Finding> check(Project project, List<DesignRule> rules) {
        Expansion expansion = expand(project);
        return Stream.concat(
                        expansion.findings().stream(),
                        rules.stream().flatMap(rule -> rule.check(expansion.fabric(), project.settings()).stream()))
                .distinct()
                .sorted(Comparator.comparing(Finding::severity))
                .toList();
    }

    private Trace load(TraceReference reference, List<Finding> findings) {
        Trace trace = read(reference.path());
        if (!reference.sha256().isEmpty() && !trace.sha256().equals(reference.sha256())) {
            findings.add(Finding.warning(
                    "trace-changed",
                    reference.path() + " has changed since it was chosen for this project.",
                    "Open it as the trace again to accept it."));
        }
        return trace;
    }

    private Trace read(Path file) {
        FileVersion version = new FileVersion(
                file.toAbsolutePath().normalize(),
                file.toFile().lastModified(),
                file.toFile().length());
        return traces.get(version, key -> TraceReader.read(file));
    }
}
