package weft.studies.replay;

import java.util.Optional;
import weft.core.parameter.Settings;
import weft.engine.faults.FaultSchedule;
import weft.engine.faults.OpticalStress;
import weft.engine.faults.PartFaults;
import weft.engine.faults.SyntheticTrace;
import weft.engine.faults.Trace;
import weft.engine.faults.TracePlacement;
import weft.fabric.Fabric;
import weft.fabric.FailureState;
import weft.studies.Needs;
import weft.studies.SharedSettings;
import weft.studies.Step;
import weft.studies.StudyContext;

/** The faults that a study's settings and trace put on its fabric, run by run. Thread-safe. */
public record Faults(StudyContext context, TracePlacement placement, PartFaults parts, FailureState failures) {
    /** What {@link #ofTrace} reads. */
    public static final Needs OF_TRACE = Needs.of(FaultSettings.OF_PLACEMENT)
            .and(SharedSettings.FAILED, SharedSettings.SEED)
            .and(SyntheticSettings.PARAMETERS)
            .andTrace();

    public static final Needs NEEDS = Needs.of(FaultSettings.OF_PLACEMENT)
            .and(
                    FaultSettings.PART_FAULTS,
                    FaultSettings.PART_FAULT_RATE,
                    FaultSettings.PART_REPAIR,
                    FaultSettings.SAFE_MARGIN,
                    SharedSettings.TEMPERATURE.asAdvanced())
            .and(OF_TRACE);

    private static final Step<OpticalStress> STRESS = Step.of(
            Needs.of(SharedSettings.TEMPERATURE, FaultSettings.SAFE_MARGIN),
            context -> new OpticalStress(
                    context.fabric(),
                    context.settings().get(SharedSettings.TEMPERATURE),
                    context.settings().get(FaultSettings.SAFE_MARGIN)));

    public static Faults of(StudyContext context) {
        return of(context, FaultSettings.hasPartFaults(context.settings()), false);
    }

    /**
     * For a job, to which it matters what in the network has failed. The drawn scale-out network's NICs and cables take the
     * place of the synthetic trace's, so that none is counted twice. A trace from a file is left whole.
     */
    public static Faults ofJob(StudyContext context) {
        boolean withParts = FaultSettings.hasPartFaults(context.settings());
        Fabric fabric = context.fabric();
        return of(
                context,
                withParts,
                withParts
                        && context.trace().isEmpty()
                        && fabric.hasScaleOut()
                        && fabric.assumed().scaleOut().isEmpty());
    }

    /** Without the faults of the network's own parts. */
    public static Faults ofTrace(StudyContext context) {
        return of(context, false, false);
    }

    private static Faults of(StudyContext context, boolean withParts, boolean withNics) {
        Settings settings = context.settings();
        Trace trace = context.trace()
                .orElseGet(() -> SyntheticSettings.of(settings).generate(context.random("synthetic trace", 0)));
        TracePlacement placement = new TracePlacement(
                context.fabric(),
                withNics ? SyntheticTrace.withoutNetwork(trace) : trace,
                FaultSettings.placementOf(settings));
        Optional<PartFaults.Options> parts = withParts
                ? Optional.of(new PartFaults.Options(
                        settings.get(FaultSettings.PART_FAULT_RATE),
                        settings.get(FaultSettings.PART_REPAIR),
                        context.outputOf(STRESS),
                        withNics))
                : Optional.empty();
        return new Faults(
                context, placement, new PartFaults(context.fabric(), parts, placement.horizon()), context.failures());
    }

    /** Whether runs differ from one another. */
    public boolean isRandom() {
        return placement.isRandom() || parts.expectedFaults() > 0;
    }

    /** Its first changes are the {@link #failures}, which begin at time 0 and never end. */
    public FaultSchedule schedule(int run) {
        return builder(run).build();
    }

    /** For a study that has more faults to add. */
    public FaultSchedule.Builder builder(int run) {
        FaultSchedule.Builder schedule = new FaultSchedule.Builder(placement.horizon());
        failures.targets().forEach(target -> schedule.add(target, 0, placement.horizon(), "Failed throughout"));
        placement.place(context.random("placement", run), schedule);
        parts.draw(context.random("part faults", run), schedule);
        return schedule;
    }

    /** Nothing, where the scope has no effect. */
    Optional<Faults> underOtherScope() {
        if (placement.isAsWritten()) {
            return Optional.empty();
        }
        Settings settings = context.settings();
        Settings other = settings.withValue(
                FaultSettings.SCOPE, settings.get(FaultSettings.SCOPE).other());
        return Optional.of(new Faults(
                context,
                new TracePlacement(context.fabric(), placement.trace(), FaultSettings.placementOf(other)),
                parts,
                failures));
    }
}
