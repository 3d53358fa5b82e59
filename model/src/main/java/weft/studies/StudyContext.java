package weft.studies;

import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.commons.math3.random.MersenneTwister;
import org.apache.commons.math3.random.RandomGenerator;
import weft.core.parameter.Settings;
import weft.engine.faults.Trace;
import weft.engine.flow.Demand;
import weft.engine.graph.Tiers;
import weft.engine.groups.ScaleUpRegions;
import weft.fabric.Fabric;
import weft.fabric.FailureState;
import weft.fabric.Network;
import weft.io.text.TextFile;

/** What a running study may use: its inputs, other studies' outputs, the steps that they share, random streams and threads. */
public final class StudyContext {
    private static final Step<ScaleUpRegions> REGIONS =
            Step.of(Needs.NOTHING, context -> new ScaleUpRegions(context.fabric()));
    private static final Step<FailureState> FAILURES = Step.of(
            Needs.of(SharedSettings.FAILED), context -> SharedSettings.failures(context.fabric(), context.settings()));
    private static final Step<Tiers> TIERS =
            Step.of(Needs.NOTHING, context -> new Tiers(context.fabric(), Network.SCALE_UP));

    private final StudyRunner runner;
    private final Needs needs;
    private final Inputs inputs;
    private final Monitor monitor;

    StudyContext(StudyRunner runner, Needs needs, Inputs inputs, Monitor monitor) {
        this.needs = needs;
        this.runner = runner;
        this.inputs = inputs;
        this.monitor = monitor;
    }

    public Fabric fabric() {
        return inputs.fabric();
    }

    /** Reading a parameter that is not among its {@link Needs} throws. */
    public Settings settings() {
        return inputs.settings();
    }

    public Optional<Trace> trace() {
        requireDeclared(Needs.NOTHING.andTrace());
        return inputs.trace();
    }

    public Optional<Demand> demand() {
        requireDeclared(Needs.NOTHING.andDemand());
        return inputs.demand();
    }

    public Optional<TextFile> file(FileSlot slot) {
        requireDeclared(Needs.NOTHING.andFiles(slot));
        return Optional.ofNullable(inputs.files().get(slot.key()));
    }

    /** The output of a study that this one builds on, computed once for the same inputs. */
    public <U> U outputOf(Study<U> upstream) {
        requireDeclared(upstream.needs());
        return runner.output(upstream, inputs, Monitor.cancelledWhen(monitor::isCancelled));
    }

    public <U> U outputOf(Step<U> step) {
        requireDeclared(step.needs());
        return runner.output(step, inputs, monitor);
    }

    /** For a step that reads no fabric, so that a slider of the design need not wait for it. */
    public <U> U outputForAnyFabric(Step<U> step) {
        return runner.output(step, new Inputs(Fabric.EMPTY, settings()), monitor);
    }

    /** What is down throughout. It needs {@link SharedSettings#FAILED}. */
    public FailureState failures() {
        // With none there is nothing worth a place among the remembered outputs.
        return settings().get(SharedSettings.FAILED).isEmpty() ? FailureState.none(fabric()) : outputOf(FAILURES);
    }

    public ScaleUpRegions scaleUpRegions() {
        return outputOf(REGIONS);
    }

    public Tiers scaleUpTiers() {
        return outputOf(TIERS);
    }

    /** As if nothing were set as failed. */
    public StudyContext withNothingFailed() {
        return with(Settings.NONE.with(SharedSettings.FAILED, ""));
    }

    /** A stream that depends on the seed, the purpose and the run, and so not on threads or on other draws. It needs {@link SharedSettings#SEED}. */
    public RandomGenerator random(String purpose, int run) {
        return new MersenneTwister(new int[] {settings().get(SharedSettings.SEED), purpose.hashCode(), run});
    }

    /** Computes runs {@code from} to {@code to} on all cores, and returns them in order. */
    public <R> List<R> inParallel(int from, int to, IntFunction<R> run) {
        return IntStream.range(from, to)
                .parallel()
                .mapToObj(number -> {
                    checkCancelled();
                    return run.apply(number);
                })
                .toList();
    }

    public void checkCancelled() {
        monitor.checkCancelled();
    }

    public void progress(double fraction) {
        monitor.progress(fraction);
    }

    public void preview(Supplier<Result> rough) {
        monitor.preview(rough);
    }

    /** Whether {@link #outputOf} would come from memory. */
    public boolean knowsOutputOf(Study<?> upstream) {
        return runner.knowsOutput(upstream, inputs);
    }

    public boolean knowsOutputOf(Step<?> step) {
        return runner.knowsOutput(step, inputs);
    }

    public StudyContext with(Settings changes) {
        return new StudyContext(runner, needs, inputs.with(settings().with(changes)), monitor);
    }

    /** With other settings, for work that reports no progress. */
    public StudyContext quietlyWith(Settings changes) {
        return new StudyContext(
                runner, needs, inputs.with(settings().with(changes)), Monitor.cancelledWhen(monitor::isCancelled));
    }

    /** The settings check the parameters themselves. */
    private void requireDeclared(Needs wanted) {
        boolean hasFiles = wanted.files().stream()
                .allMatch(
                        slot -> needs.files().stream().anyMatch(own -> own.key().equals(slot.key())));
        if (!hasFiles || (wanted.trace() && !needs.trace()) || (wanted.demand() && !needs.demand())) {
            throw new IllegalStateException(
                    "a file is read, but is not declared among the needs of the study or the step");
        }
    }
}
