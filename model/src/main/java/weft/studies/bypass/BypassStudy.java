package weft.studies.bypass;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.commons.math3.random.RandomGenerator;
import weft.core.parameter.Basis;
import weft.core.parameter.Domain;
import weft.core.parameter.Parameter;
import weft.core.parameter.Settings;
import weft.core.parameter.Toggle;
import weft.core.units.Unit;
import weft.engine.recovery.Relink;
import weft.fabric.Fabric;
import weft.studies.Needs;
import weft.studies.Result;
import weft.studies.SharedSettings;
import weft.studies.Step;
import weft.studies.Study;
import weft.studies.StudyContext;
import weft.studies.StudyGroup;
import weft.studies.recovery.SwitchedLight;

/** Runs the versioned change many times on the drawn ring, and checks every collective that starts. */
public final class BypassStudy implements Study<BypassStudy.Output> {
    static final Parameter<Double> SECOND_FAULTS = Parameter.of("bypass.second-faults", "Second faults")
            .means("Runs in which another node of the group fails in the middle of the change.")
            .taking(Domain.Amount.of(Unit.RATIO, "0", "100%").stoppingAt("0", "10%", "30%", "50%", "100%"))
            .byDefault("30%", Basis.choice("far more than in the field, to exercise the protocol"));
    static final Parameter<Integer> RUNS = Parameter.advanced("bypass.runs", "Runs")
            .means("How many changes are simulated.")
            .taking(Domain.Count.of(1, 1_000_000).stoppingAt(10, 100, 1000, 10_000))
            .byDefault("500", Basis.choice("quick enough for sliders"));
    static final Parameter<Optional<Integer>> SHOWN = Parameter.advanced("bypass.shown-run", "Run shown")
            .means(
                    "The run on the timeline and the canvas. With auto it is the first that goes wrong, or else the first.")
            .taking(Domain.Count.of(1, 1_000_000))
            .autoByDefault(Basis.choice("the one that teaches most"));
    private static final Step<Regrouper> GROUPS =
            Step.of(Needs.of(SharedSettings.TP, SharedSettings.FAILED), context -> {
                // This refuses a name that the fabric lacks.
                context.failures();
                return Regrouper.of(
                        context.scaleUpRegions(),
                        SharedSettings.failedNames(context.settings()),
                        SharedSettings.tp(context.settings()));
            });

    /** {@code resumed} is not a number where the job never took up the last version. */
    record Outcome(double resumed, int inconsistentStarts, int messages, boolean hadSecondFault) {}

    public record Output(
            Fabric fabric, int victim, List<Outcome> outcomes, int shownRun, RewiringRun shown, Relink switching) {}

    @Override
    public String id() {
        return "bypass";
    }

    @Override
    public StudyGroup group() {
        return StudyGroup.RESILIENCE;
    }

    @Override
    public String question() {
        return "Does the ring change over safely when a node fails, and how long does that take?";
    }

    @Override
    public Needs needs() {
        return Needs.of(SharedSettings.TP)
                .and(ControlChannel.ACKNOWLEDGED, ControlChannel.DELAY, ControlChannel.LOST, ControlChannel.LATE)
                .and(SECOND_FAULTS, ControlChannel.REPEATED, RUNS, SHOWN, SharedSettings.SEED)
                .buildingOn(GROUPS.needs(), SwitchedLight.OF_RELINK);
    }

    @Override
    public List<String> limits() {
        return List.of(
                "One group changes, and the controller itself never fails. The time to notice the first fault is not counted.",
                "A collective that meets a dead node simply fails. The check is for mixed versions, split rings and loops.");
    }

    @Override
    public Optional<String> whyNot(Fabric fabric) {
        return fabric.rings().isEmpty()
                ? Optional.of("There is no K-hop ring to change. Add one, or join nodes directly.")
                : Optional.empty();
    }

    @Override
    public Output compute(StudyContext context) {
        Settings settings = context.settings();
        Fabric fabric = context.fabric();
        Regrouper groups = context.outputOf(GROUPS);
        Relink switching = SwitchedLight.relink(context, Optional.empty());
        ControlChannel channel = ControlChannel.of(
                settings, switching.seconds(), settings.get(ControlChannel.ACKNOWLEDGED) == Toggle.ON);
        IntFunction<RewiringRun> run = number -> {
            RandomGenerator random = context.random("messages", number);
            int second = groups.afterFirst()[random.nextInt(groups.afterFirst().length)];
            Optional<int[]> last =
                    random.nextDouble() < settings.get(SECOND_FAULTS) ? groups.afterSecond(second) : Optional.empty();
            List<int[]> chains = new ArrayList<>(List.of(groups.intact(), groups.afterFirst()));
            last.ifPresent(chains::add);
            RewiringRun rewiring =
                    new RewiringRun(chains, channel, switching.seconds(), random).fail(groups.victim(), 0, 0);
            last.ifPresent(chain -> rewiring.fail(
                    second, random.nextDouble() * 2 * channel.retry(), random.nextDouble() * channel.retry()));
            return rewiring.run();
        };
        List<Outcome> outcomes = context.inParallel(0, settings.get(RUNS), number -> {
            RewiringRun rewiring = run.apply(number);
            boolean hadSecondFault = rewiring.chains().size() > 2;
            return new Outcome(rewiring.resumed(), rewiring.inconsistentStarts(), rewiring.messages(), hadSecondFault);
        });
        int shown = settings.get(SHOWN)
                .map(number -> number - 1)
                .orElseGet(() -> IntStream.range(0, outcomes.size())
                        .filter(number -> outcomes.get(number).inconsistentStarts() > 0)
                        .findFirst()
                        .orElse(0));
        return new Output(fabric, groups.victim(), outcomes, shown + 1, run.apply(shown), switching);
    }

    @Override
    public Result present(Output output) {
        return new BypassResult(output).toResult();
    }
}
