package weft.decision.compare;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import weft.core.parameter.Settings;
import weft.core.text.BadInputException;
import weft.design.Expansion;
import weft.fabric.Fabric;
import weft.fabric.Finding;
import weft.fabric.parts.Part;
import weft.project.Answer;
import weft.project.Evaluator;
import weft.project.Project;
import weft.project.Registry;
import weft.project.Requirement;
import weft.project.RequirementCheck;
import weft.project.Workload;
import weft.studies.Figure;
import weft.studies.Monitor;
import weft.studies.Study;
import weft.studies.job.JobStudy;
import weft.studies.serving.ServingStudy;
import weft.studies.training.Training;
import weft.studies.value.CostOfWork;
import weft.studies.value.Delivery;
import weft.studies.value.ValueStudy;

/** One design of a comparison, with the answers that have been asked of it so far. Thread-safe. */
public final class StudiedDesign {
    /** A design in pieces is given an assumed network, and pays for it. */
    private static final Set<String> IN_PIECES = Set.of("network-in-pieces", "unreachable-gpus");

    private final Evaluator evaluator;
    private final Map<Study<?>, Answer> answers = new ConcurrentHashMap<>();
    /** Those whose answers may lack some plots. */
    private final Set<Study<?>> brief = ConcurrentHashMap.newKeySet();

    private final Map<Workload, Delivery> deliveries = new ConcurrentHashMap<>();
    private final Project project;
    private final Expansion expansion;

    private final List<Finding> designFindings;
    private final List<RequirementCheck> verdicts;
    private volatile Optional<CostOfWork> value = Optional.empty();

    /** Only the requirements that are {@code due} are judged. */
    private StudiedDesign(Project project, Predicate<Requirement> due, Evaluator evaluator, Monitor monitor) {
        this.project = project;
        this.evaluator = evaluator;
        expansion = evaluator.expand(project);
        designFindings = evaluator.check(project, Registry.RULES);
        Project judged = project.withRequirements(
                project.requirements().stream().filter(due).toList());
        verdicts = RequirementCheck.all(judged, Registry.STUDIES, study -> {
            ask(study, monitor);
            return answerTo(study);
        });
    }

    static StudiedDesign asSet(Project project, Evaluator evaluator, Monitor monitor) {
        return new StudiedDesign(project, any -> true, evaluator, monitor);
    }

    static StudiedDesign toRank(Project project, Evaluator evaluator, Monitor monitor) {
        Fabric fabric = evaluator.expand(project).fabric();
        Predicate<Requirement> due = requirement -> isDue(requirement, fabric);
        StudiedDesign design = new StudiedDesign(project, due, evaluator, monitor);
        design.ask(Registry.VALUE, monitor);
        return design;
    }

    /** A requirement on a study that does not apply, such as a limit on the dark time of switched light, is not held against a design. */
    public static boolean isDue(Requirement requirement, Fabric fabric) {
        return Registry.STUDIES.stream()
                .noneMatch(study -> study.id().equals(requirement.study())
                        && study.whyNot(fabric).isPresent());
    }

    /** Whether a finding means that the design cannot be built as it is drawn. */
    public static boolean rulesOut(Finding finding) {
        return finding.isError() && !IN_PIECES.contains(finding.code());
    }

    void ask(Study<?> study, Monitor monitor) {
        if (answers.containsKey(study) && !(brief.contains(study) && monitor.wantsEveryPlot())) {
            return;
        }
        // On a large fabric the runner may have forgotten the jobs, which take longest of all.
        Answer answer = study instanceof JobStudy job && value.isPresent()
                ? new Answer(Optional.of(job.present(value.get().jobs())), "")
                : Answer.of(study, project, evaluator, monitor);
        if (study instanceof ValueStudy valueStudy && answer.result().isPresent()) {
            value = Optional.of(evaluator.output(valueStudy, project, monitor));
        }
        for (Workload workload : Workload.values()) {
            if (workload.study().equals(study) && answer.result().isPresent()) {
                deliveries.put(
                        workload,
                        evaluator.output(workload.study(), project, monitor).delivery());
            }
        }
        answers.put(study, answer);
        if (monitor.wantsEveryPlot() || !study.hasSlowPlots()) {
            brief.remove(study);
        } else {
            brief.add(study);
        }
    }

    public String name() {
        return project.name();
    }

    /** Its name, with a warning if {@code check} would reject it. Figures are shown under this, so that nobody misses that. */
    public String label() {
        return labelOf(name(), designFindings, !missed().isEmpty());
    }

    public static String labelOf(String name, List<Finding> findings, boolean missesALimit) {
        return name
                + (findings.stream().anyMatch(Finding::isError)
                        ? " (fails the design rules)"
                        : missesALimit ? " (misses a requirement)" : "");
    }

    /** As it was run. */
    public Project project() {
        return project;
    }

    public Expansion expansion() {
        return expansion;
    }

    Part gpu() {
        return expansion.fabric().usualGpu();
    }

    public List<RequirementCheck> verdicts() {
        return verdicts;
    }

    public Answer answerTo(Study<?> study) {
        return answers.getOrDefault(study, new Answer(Optional.empty(), "The " + study.id() + " study was not run."));
    }

    public Optional<Figure> figure(FigureKey key) {
        return answerTo(key.study()).figure(key.type());
    }

    /** Its missed requirements, what the design rules found, and then what {@code studies} did. */
    public List<Finding> findings(List<Study<?>> studies) {
        Set<Finding> findings = new LinkedHashSet<>();
        verdicts.forEach(verdict -> verdict.finding(Finding.Severity.ERROR).ifPresent(findings::add));
        findings.addAll(designFindings);
        studies.stream()
                .flatMap(study -> answerTo(study).result().stream())
                .flatMap(result -> result.findings().stream())
                .filter(finding -> !finding.code().equals(RequirementCheck.NOT_MET))
                .forEach(findings::add);
        return List.copyOf(findings);
    }

    /** What its costs were worked out from, if the value study has an answer. */
    Optional<CostOfWork> value() {
        return value;
    }

    /** Nothing, if the workload's study has no answer. */
    Optional<Delivery> delivery(Workload workload) {
        return Optional.ofNullable(deliveries.get(workload));
    }

    /** From a run with some other settings. Nothing, if the study then has no answer. */
    Optional<Delivery> deliveryWith(Workload workload, Settings changes, Monitor monitor) {
        return deliveryOf(project.edit(alternative -> alternative.withSettings(changes)), workload, evaluator, monitor);
    }

    static Optional<Delivery> deliveryOf(Project design, Workload workload, Evaluator evaluator, Monitor monitor) {
        try {
            return Optional.of(evaluator
                    .output(workload.study(), design, Monitor.cancelledWhen(monitor::isCancelled))
                    .delivery());
        } catch (BadInputException noAnswer) {
            return Optional.empty();
        }
    }

    Optional<Training> training() {
        return value.flatMap(CostOfWork::training);
    }

    List<RequirementCheck> missed() {
        return verdicts.stream().filter(verdict -> !verdict.passes()).toList();
    }

    /** The first of the design rules' errors, whether or not it rules the design out. */
    Optional<Finding> error() {
        return flaw().or(() -> designFindings.stream().filter(Finding::isError).findFirst());
    }

    Optional<Finding> flaw() {
        return designFindings.stream().filter(StudiedDesign::rulesOut).findFirst();
    }

    /** Whether its tokens are priced at a point that misses a limit on their latency, since no point meets it. */
    boolean isTooSlow(Workload workload) {
        return answerTo(workload.study()).result().stream()
                .flatMap(result -> result.findings().stream())
                .anyMatch(finding -> finding.code().equals(ServingStudy.LIMIT_MISSED));
    }

    /** Whether it can be recommended. */
    boolean qualifies(Yardstick yardstick) {
        return figure(yardstick.cost()).isPresent()
                && missed().isEmpty()
                && flaw().isEmpty()
                && !isTooSlow(yardstick.workload());
    }
}
