package weft.views.workspace;

import java.util.List;
import java.util.Optional;
import weft.fabric.Fabric;
import weft.project.Project;
import weft.studies.Plot;
import weft.studies.Result;
import weft.studies.Study;
import weft.views.chart.Baseline;

/**
 * What came of running a study.
 *
 * @param problem why there is no result; empty if there is one
 * @param isFinal false for a rough result that is still being refined
 */
public record StudyOutcome(
        Study<?> study,
        Project project,
        Fabric fabric,
        Optional<Result> result,
        String problem,
        Optional<Baseline> baseline,
        boolean isFinal) {

    public Optional<Plot.Timed> timeline() {
        return result.flatMap(Result::timeline);
    }

    public List<Result.Colouring> colourings() {
        return result.map(Result::colourings).orElse(List.of());
    }

    /** The first, if it has none of that label. */
    Optional<Result.Colouring> colouringCalled(String label) {
        return colourings().stream()
                .filter(colouring -> colouring.label().equals(label))
                .findFirst()
                .or(() -> colourings().stream().findFirst());
    }
}
