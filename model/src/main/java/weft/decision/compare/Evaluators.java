package weft.decision.compare;

import java.util.Collection;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import weft.project.Evaluator;

/** An evaluator for each design of a comparison. One that is kept for the next comparison runs only what has changed. Thread-safe. */
public final class Evaluators {
    private final Map<Key, Evaluator> byDesign = new ConcurrentHashMap<>();

    private record Key(String name, boolean hasAnotherGpu) {}

    /** Has one design studied by an evaluator that may have studied it already. Any other design gives that evaluator up. */
    public void share(String name, Evaluator evaluator) {
        byDesign.values().remove(evaluator);
        byDesign.put(new Key(name, false), evaluator);
    }

    public void keepOnly(Collection<String> names) {
        byDesign.keySet().removeIf(key -> !names.contains(key.name));
    }

    Evaluator of(String name) {
        return byDesign.computeIfAbsent(new Key(name, false), any -> new Evaluator());
    }

    Evaluator withAnotherGpu(String name) {
        return byDesign.computeIfAbsent(new Key(name, true), any -> new Evaluator());
    }
}
