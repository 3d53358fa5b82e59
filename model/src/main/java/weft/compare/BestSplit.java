package weft.compare;

import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import weft.parameter.Parameter;
import weft.parameter.Settings;
import weft.project.Evaluator;
import weft.project.Project;
import weft.registry.Registry;
import weft.studies.training.Training;
import weft.studies.training.TrainingStudy;
import weft.study.Monitor;
import weft.study.SharedSettings;
import weft.text.BadInputException;

/** Finds the TP size at which a design trains quickest. The training study finds the rest of the split. */
public final class BestSplit {
    private BestSplit() {}

    /** Whether the user has changed the TP size from what the design advises, or has set any other part of the split. */
    public static boolean isFixed(Project project) {
        Settings settings = project.settings();
        List<Parameter<?>> tp = List.of(SharedSettings.TP);
        return !settings.only(tp).equals(project.design().studySettings().only(tp))
                || !settings.resolved(Registry.PARAMETERS)
                        .equals(TrainingStudy.withOpenSplit(settings).resolved(Registry.PARAMETERS));
    }

    /** Nothing, if the model does not fit. */
    public static Optional<Project> of(Project project, Evaluator evaluator, Monitor monitor) {
        // The search starts from any size at which the model fits.
        for (int tp : new int[] {project.settings().get(SharedSettings.TP), 8, 32, 1}) {
            Optional<Training> training = trainingOf(withTp(project, tp), evaluator, monitor);
            if (training.isPresent()) {
                return Optional.of(withTp(project, training.get().bestTp()));
            }
        }
        return Optional.empty();
    }

    /** Nothing, if the model does not fit. */
    public static Optional<Training> trainingOf(Project project, Evaluator evaluator, Monitor monitor) {
        if (monitor.isCancelled()) {
            throw new CancellationException();
        }
        try {
            return Optional.of(evaluator.output(new TrainingStudy(), project, monitor));
        } catch (BadInputException misfit) {
            return Optional.empty();
        }
    }

    private static Project withTp(Project project, int tp) {
        return project.edit(alternative -> alternative.withSettings(Settings.NONE.withValue(SharedSettings.TP, tp)));
    }
}
