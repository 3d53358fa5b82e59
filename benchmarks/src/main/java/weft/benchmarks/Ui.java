package weft.benchmarks;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import javafx.application.Platform;
import javafx.scene.Scene;

/** Reaches the JavaFX thread from a benchmark's own. */
final class Ui {

    private static final AtomicBoolean STARTED = new AtomicBoolean();

    private Ui() {}

    static <T> T call(Supplier<T> work) {
        if (!STARTED.getAndSet(true)) {
            Platform.setImplicitExit(false);
            Platform.startup(() -> {});
        }
        return CompletableFuture.supplyAsync(work, Platform::runLater).join();
    }

    static void run(Runnable work) {
        call(() -> {
            work.run();
            return true;
        });
    }

    static void afterPulses(Scene scene, int pulses, Runnable then) {
        AtomicInteger left = new AtomicInteger(pulses);
        scene.addPostLayoutPulseListener(new Runnable() {
            @Override
            public void run() {
                if (left.decrementAndGet() > 0) {
                    Platform.runLater(Platform::requestNextPulse);
                } else {
                    scene.removePostLayoutPulseListener(this);
                    then.run();
                }
            }
        });
        Platform.requestNextPulse();
    }
}
