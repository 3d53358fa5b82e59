package weft.studies;

import java.util.concurrent.CancellationException;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/** Watches a running study, and can stop it. It is called from any of the study's threads. */
public interface Monitor {
    Monitor NONE = new Monitor() {};

    /** Whether plots are wanted that only the study's own page shows. Some take longer than all the rest. */
    default boolean wantsEveryPlot() {
        return true;
    }

    /** For a caller that prints only the figures and the first plots. */
    static Monitor brief(BooleanSupplier cancelled) {
        return new Monitor() {
            @Override
            public boolean isCancelled() {
                return cancelled.getAsBoolean();
            }

            @Override
            public boolean wantsEveryPlot() {
                return false;
            }
        };
    }

    /** One that wants no progress and no previews. */
    static Monitor cancelledWhen(BooleanSupplier cancelled) {
        return new Monitor() {
            @Override
            public boolean isCancelled() {
                return cancelled.getAsBoolean();
            }
        };
    }

    /** For a stage of the work, whose own progress runs between these shares of the whole. */
    default Monitor part(double from, double to) {
        Monitor whole = this;
        return new Monitor() {
            @Override
            public boolean isCancelled() {
                return whole.isCancelled();
            }

            @Override
            public void progress(double fraction) {
                whole.progress(from + fraction * (to - from));
            }
        };
    }

    default boolean isCancelled() {
        return false;
    }

    default void checkCancelled() {
        if (isCancelled()) {
            throw new CancellationException();
        }
    }

    /** From 0 to 1. */
    default void progress(double fraction) {}

    /** Offers a rough result from the work done so far. It costs nothing unless it is asked for. */
    default void preview(Supplier<Result> rough) {}
}
