package weft.study;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import weft.analysis.Outages;
import weft.fabric.Fabric;
import weft.parameter.Settings;
import weft.text.BadInputException;

/** Runs studies, and remembers their latest outputs by fabric, settings and files. Thread-safe. */
public final class StudyRunner {
    /** About 200 bytes each, with what an output derives from them: some 100 MB in all. */
    private static final long MAX_ELEMENTS_AND_LINKS = 500_000;

    /** What an output weighs however small its fabric, which bounds their number too. */
    private static final long LEAST_WEIGHT = 10_000;

    /** A fabric equals only itself, so comparing keys never walks a graph. */
    private record Key(
            Object step,
            Fabric fabric,
            Settings settings,
            Optional<String> trace,
            Optional<String> demand,
            List<String> files) {}

    private final Map<Key, Object> outputs = new LinkedHashMap<>(16, 0.75f, true);

    public <O> Result run(Study<O> study, Inputs inputs, Monitor monitor) {
        return study.present(output(study, inputs, monitor));
    }

    public <O> O output(Study<O> study, Inputs given, Monitor monitor) {
        study.whyNot(given.fabric()).ifPresent(reason -> {
            throw BadInputException.misfit(reason);
        });
        Inputs inputs = readBy(study, given);
        return remembered(stepOf(study), inputs, () -> study.compute(new StudyContext(this, inputs, monitor)));
    }

    boolean knowsOutput(Study<?> study, Inputs given) {
        return recall(keyOf(stepOf(study), readBy(study, given))) != null;
    }

    <O> O remembered(MemoKey<O> step, Inputs inputs, Supplier<O> compute) {
        Key key = keyOf(step, inputs);
        @SuppressWarnings("unchecked") // only an O is ever kept under a MemoKey<O>
        O output = (O) recall(key);
        if (output == null) {
            output = compute.get();
            remember(key, output);
        }
        return output;
    }

    private static Inputs readBy(Study<?> study, Inputs given) {
        return new Inputs(
                given.fabric(),
                given.settings().resolved(study.parameters()),
                given.trace().filter(trace -> study.readsTrace()),
                given.demand().filter(demand -> study.readsDemand()),
                study.files().stream()
                        .map(Study.FileSlot::key)
                        .filter(given.files()::containsKey)
                        .collect(toMap(
                                slot -> slot,
                                slot -> requireNonNull(given.files().get(slot)))));
    }

    /** Two instances of a study share their outputs. */
    private static <O> MemoKey<O> stepOf(Study<O> study) {
        return new MemoKey<>(List.of(study.getClass(), study.id()), study.parameters());
    }

    private static Key keyOf(MemoKey<?> step, Inputs inputs) {
        return new Key(
                step.identity,
                inputs.fabric(),
                inputs.settings().resolved(step.dependsOn),
                inputs.trace().map(trace -> trace.name() + trace.sha256() + trace.reading()),
                inputs.demand().map(demand -> demand.name() + demand.sha256()),
                inputs.files().entrySet().stream()
                        .map(file -> file.getKey()
                                + file.getValue().name()
                                + file.getValue().sha256())
                        .sorted()
                        .toList());
    }

    private synchronized @Nullable Object recall(Key key) {
        return outputs.get(key);
    }

    private synchronized void remember(Key key, Object output) {
        outputs.put(key, output);
        for (Iterator<Key> oldest = outputs.keySet().iterator();
                outputs.size() > 1 && weight() > MAX_ELEMENTS_AND_LINKS; ) {
            oldest.next();
            oldest.remove();
        }
    }

    private long weight() {
        return outputs.keySet().stream()
                .mapToLong(key -> LEAST_WEIGHT + Outages.targetCount(key.fabric()))
                .sum();
    }
}
