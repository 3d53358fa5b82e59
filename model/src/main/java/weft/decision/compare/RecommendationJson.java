package weft.decision.compare;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import weft.core.text.Words;
import weft.decision.odds.Odds;
import weft.io.project.ResultJson;
import weft.io.text.Json;
import weft.project.Workload;
import weft.studies.Result;

/** What {@code compare --json} prints. */
public final class RecommendationJson {
    private RecommendationJson() {}

    /** Each design has the figures of the study that ranks it, its cost for each workload, and the figures of the review's first page. */
    public static String of(Recommendation decision) {
        ObjectNode json = Json.object().put("winner", decision.winner().orElse(null));
        Yardstick yardstick = decision.designs().yardstick();
        json.put("workload", Words.keyOf(yardstick.workload()));
        decision.certainty().ifPresent(sure -> {
            json.put("too-close-to-call", sure.isTooClose());
            sure.levers().stream().map(lever -> lever.estimate().key()).forEach(json.putArray("pin-down")::add);
        });
        decision.fabricAlone()
                .ifPresent(alone -> json.put("one-gpu", alone.gpu().id()));
        for (StudiedDesign design : decision.designs().designs()) {
            ObjectNode entry = json.withArrayProperty("designs").addObject().put("name", design.name());
            entry.put("qualifies", design.qualifies(yardstick));
            decision.certainty()
                    .filter(sure -> sure.contenders().contains(design.name()))
                    .ifPresent(sure -> {
                        Odds.Gap gap =
                                sure.odds().gap(design.name(), sure.contenders().get(0));
                        entry.put("odds", sure.odds().of(design.name()));
                        entry.putObject("gap")
                                .put("low", gap.low())
                                .put("median", gap.median())
                                .put("high", gap.high());
                    });
            decision.fabricAlone()
                    .map(alone -> alone.costs().get(design.name()))
                    .ifPresent(cost -> entry.put("cost-with-one-gpu", cost));
            for (Workload workload : Workload.values()) {
                design.figure(Yardstick.of(workload).cost())
                        .ifPresent(cost -> entry.withObjectProperty("costs").put(Words.keyOf(workload), cost.value()));
            }
            Optional<Result> value = design.answerTo(yardstick.cost().study()).result();
            ResultJson.writeFigures(
                    Stream.concat(
                                    value.stream().flatMap(result -> result.figures().stream()),
                                    yardstick.atAGlance().stream().flatMap(key -> design.figure(key).stream()))
                            .toList(),
                    entry);
            ResultJson.writeDerivations(value.map(Result::derivations).orElse(List.of()), entry);
            ResultJson.writeFindings(design.findings(List.of(yardstick.cost().study())), entry);
        }
        ResultJson.writeFindings(decision.designs().fairness(), json);
        return Json.write(json);
    }
}
