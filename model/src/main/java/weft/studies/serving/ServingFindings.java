package weft.studies.serving;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import weft.core.text.Words;
import weft.core.units.Unit;
import weft.engine.parallelism.JobNetwork;
import weft.engine.transformer.Model;
import weft.engine.transformer.ModelPreset;
import weft.engine.transformer.Precision;
import weft.engine.transformer.Roofline;
import weft.fabric.Finding;
import weft.fabric.parts.Part;

/** What a reader of the result should know. */
record ServingFindings(Serving serving) {
    /** The GPUs that the measured runs of each model are on. */
    private static final Map<Model, Set<String>> MEASURED = Map.of(
            ModelPreset.LLAMA3_70B.model(), Set.of("h100", "h200", "b200"),
            ModelPreset.DEEPSEEK_V3.model(),
                    Set.of("h100", "h200", "b200", "b300", "gb200", "gb300", "mi300x", "mi355x"));

    private static final int MEASURED_REPLICA = 48, MEASURED_TOKENS = 8192, MEASURED_CONCURRENCY = 16_384;

    List<Finding> toList() {
        ServingPoint point = serving.point;
        JobNetwork network = serving.network;
        List<Finding> findings = new ArrayList<>();
        if (!serving.meetsLimits(point)) {
            findings.add(Finding.warning(
                    ServingStudy.LIMIT_MISSED,
                    "Nothing that the settings allow meets the limits on latency. The nearest takes %s for each token, and %s for the first."
                            .formatted(
                                    Unit.SECONDS.format(point.timePerToken()),
                                    Unit.SECONDS.format(point.firstToken().median())),
                    "Raise token-limit or first-token-limit, or leave the split and the concurrency at auto."));
        }
        if (point.queuesForMemory()) {
            findings.add(Finding.warning(
                    "requests-queue",
                    "The KV cache has room for %s of the %s, so the rest wait for their first token."
                            .formatted(
                                    Unit.NUMBER.format(point.running()), Words.count(point.concurrency(), "request")),
                    "Lower concurrency, or give a replica more GPUs."));
        }
        if (!serving.hasRoom(point)) {
            findings.add(Finding.warning(
                    "no-room-for-prefill",
                    "A replica and the prefill pool that feeds it take %s, and the fabric has %s. The figures are for a larger one like it."
                            .formatted(Unit.GPUS.format(point.leastGpus()), Unit.NUMBER.format(serving.usableGpus)),
                    "Add GPUs, or set pools=joined."));
        }
        network.assumed()
                .filter(assumed -> point.replica().crossesScaleOut())
                .ifPresent(assumed -> findings.add(assumed.warning()));
        if (!network.fabric().rings().isEmpty() && serving.task.model().hasExperts()) {
            findings.add(Finding.warning(
                    "experts-on-a-ring",
                    "A ring must forward all-to-all traffic, so it suits wide expert groups poorly. "
                            + point.replica()
                                    .pass()
                                    .traffic()
                                    .experts()
                                    .map(route -> route.crossesScaleOut()
                                            ? "Here that traffic takes the scale-out network."
                                            : "Here that traffic stays on the ring.")
                                    .orElse("This split has none."),
                    ""));
        }
        List<String> beyond = beyondMeasurements();
        if (!beyond.isEmpty()) {
            findings.add(Finding.warning(
                    "serving-extrapolated",
                    "This is an extrapolation: none of the runs that the time per token is checked on has "
                            + String.join(", or ", beyond) + ".",
                    ""));
        }
        return findings;
    }

    List<String> beyondMeasurements() {
        ServingPoint point = serving.point;
        ServingTask task = serving.task;
        Part gpu = serving.network.gpu();
        Map<String, Boolean> traits = new LinkedHashMap<>();
        boolean isGpuMeasured = MEASURED.values().stream().anyMatch(gpus -> gpus.contains(gpu.id()));
        Optional<Set<String>> gpusOfModel = Optional.ofNullable(MEASURED.get(task.model()));
        traits.put("this GPU (" + gpu.name() + ")", !isGpuMeasured);
        traits.put("this model", gpusOfModel.isEmpty());
        traits.put(
                "this model on " + gpu.name(),
                isGpuMeasured
                        && gpusOfModel.filter(gpus -> !gpus.contains(gpu.id())).isPresent());
        traits.put("16-bit weights", task.precision() == Precision.BF16);
        traits.put(
                "weights in a precision that the GPU cannot compute in", !Roofline.computesIn(gpu, task.precision()));
        traits.put(
                "a replica of more than " + MEASURED_REPLICA + " GPUs",
                point.plan().gpus() > MEASURED_REPLICA);
        traits.put("a pipeline", point.plan().pp() > 1);
        traits.put(
                "speculation with a model other than DeepSeek's",
                task.mostDrafts() > 0 && !task.model().equals(ModelPreset.DEEPSEEK_V3.model()));
        traits.put(
                "more than " + Words.count(MEASURED_TOKENS, "token") + " in or out",
                Math.max(task.input(), task.output()) > MEASURED_TOKENS);
        traits.put("more than " + Words.count(MEASURED_CONCURRENCY, "request"), point.running() > MEASURED_CONCURRENCY);
        return traits.entrySet().stream()
                .filter(Map.Entry::getValue)
                .map(Map.Entry::getKey)
                .toList();
    }
}
