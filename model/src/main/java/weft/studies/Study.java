package weft.studies;

import java.util.List;
import java.util.Optional;
import weft.core.parameter.Parameter;
import weft.core.parameter.Settings;
import weft.core.text.Words;
import weft.fabric.Fabric;

/**
 * A question that can be asked of any fabric: a pure, seeded, cancellable function.
 *
 * @param <O> its typed output, which other studies may build on
 */
public interface Study<O> {

    /** The name that commands and keys use. */
    String id();

    default String title() {
        return Words.capitalised(id());
    }

    StudyGroup group();

    /** What it answers, in one line. */
    String question();

    /** Its own parameters and files, and the studies and steps that it builds on. */
    Needs needs();

    default List<Parameter<?>> parameters() {
        return needs().parameters();
    }

    /** What it takes for shared keys that are left at auto, where that is not what other studies take. */
    default Settings inPlaceOfAuto() {
        return Settings.NONE;
    }

    /** What the model leaves out or assumes, for reports. */
    List<String> limits();

    default List<DesignRule> rules() {
        return List.of();
    }

    /** Why it does not apply to {@code fabric}, and what to add; nothing if it applies. */
    default Optional<String> whyNot(Fabric fabric) {
        return fabric.gpus() > 0
                ? Optional.empty()
                : Optional.of("There are no GPUs to study yet. Add a fabric or a GPU node.");
    }

    /** The same inputs give the same output on any number of threads. */
    O compute(StudyContext context);

    Result present(O output);

    /** Whether it leaves any out for a monitor that does not want every plot. */
    default boolean hasSlowPlots() {
        return false;
    }

    /** For a study whose plots take long enough to be worth a preview, and to be cancelled. */
    default Result present(O output, Monitor monitor) {
        return present(output);
    }
}
