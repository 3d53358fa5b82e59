package weft.benchmarks;

import java.awt.geom.Rectangle2D;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntConsumer;
import java.util.function.Supplier;
import javafx.animation.AnimationTimer;
import javafx.application.Platform;
import javafx.scene.input.MouseButton;
import javafx.scene.input.MouseEvent;
import javafx.stage.Stage;
import org.apache.commons.math3.stat.StatUtils;
import weft.app.window.MainWindow;
import weft.core.text.Words;
import weft.core.units.Unit;
import weft.fabric.ElementKind;
import weft.project.Assignments;
import weft.project.Project;
import weft.project.Registry;
import weft.views.canvas.FabricCanvas;
import weft.views.layout.Layout;
import weft.views.layout.Viewport;
import weft.views.plan.CanvasView;
import weft.views.workspace.Workbench;

/**
 * Pans, zooms and drags in the real window with one mouse event in every frame, and times pulse to pulse. The
 * baseline is the same gestures on a ring of 16 nodes.
 */
final class FrameRate {
    private static final int FRAMES = 120;

    /** In pixels to an element, from the whole fabric down to names. They straddle each change in what is drawn. */
    private static final double[] ELEMENT_PIXELS = {2, 4, 6, 11, 14, 22};

    private final Workbench bench;
    private final FabricCanvas canvas;

    private FrameRate(Workbench bench, FabricCanvas canvas) {
        this.bench = bench;
        this.canvas = canvas;
    }

    static void print(Path scratch) throws InterruptedException {
        System.out.println("| Fabric | Gesture | Median | p95 | Frames a second at p95 | Heap after |");
        System.out.println("|---|---|--:|--:|--:|--:|");
        measure("Ring, 64 GPUs (baseline)", scratch, "khop-ring", "nodes=16");
        measure("Supernode", scratch, "ocs-supernode");
        measure("Ring, 131,072 GPUs", scratch, "khop-ring", "nodes=32768", "replay.runs=2");
        measure("Cluster, 131,072 GPUs", scratch, "cluster", "gpus=131072", "scale-out-switch=sn5600", "replay.runs=2");
    }

    private static void measure(String name, Path scratch, String template, String... settings)
            throws InterruptedException {
        Project project = Assignments.create(Registry.template(template), Registry.PARAMETERS, List.of(settings));
        FrameRate window = Ui.call(() -> {
            Workbench bench = Workbench.of(project, Registry.REPLAY, Platform::runLater);
            return new FrameRate(
                    bench, MainWindow.show(new Stage(), bench, scratch).canvas());
        });
        window.settle();
        row(name, "Zoom", window.zoom());
        row(name, "Pan, at its slowest zoom", window.atSlowestZoom(() -> window.drag(MouseButton.SECONDARY)));
        row(name, "Drag one, and drop", window.atSlowestZoom(() -> window.drag(MouseButton.PRIMARY)));
        row(name, "Drag all, and drop", window.atSlowestZoom(() -> {
            Ui.run(window.bench.selector()::selectAll);
            return window.drag(MouseButton.PRIMARY);
        }));
        row(name, "Zoom, all selected", window.zoom());
        Ui.run(() -> window.bench.workspace().select(List.of()));
        for (CanvasView view : List.of(CanvasView.FLOOR, CanvasView.RACKS, CanvasView.PORTS)) {
            Ui.run(() -> window.bench.workspace().view().set(view));
            window.settle();
            row(name, "Zoom the " + Words.keyOf(view), window.zoom());
        }
        Ui.run(() -> {
            window.canvas.getScene().getWindow().hide();
            window.bench.close();
        });
    }

    /** From the whole fabric in to names, and out again, twice. */
    private double[] zoom() {
        Ui.run(canvas::fit);
        frames(2, frame -> {});
        double perFrame =
                Math.log(Math.max(4, 1 / Ui.call(() -> canvas.viewport().scale()))) / (FRAMES / 2.0);
        return frames(2 * FRAMES, frame -> canvas.zoom(Math.exp(frame / (FRAMES / 2) % 2 == 0 ? perFrame : -perFrame)));
    }

    private double[] atSlowestZoom(Supplier<double[]> gesture) throws InterruptedException {
        List<double[]> runs = new ArrayList<>();
        for (double pixels : ELEMENT_PIXELS) {
            Ui.run(() -> {
                Rectangle2D middle = canvas.shown().box(canvas.shown().fabric().count(ElementKind.NODE) * 4 / 9);
                canvas.look(view -> new Viewport(
                        middle.getCenterX(), middle.getCenterY(), pixels / Layout.SIZE, view.width(), view.height()));
            });
            settle();
            runs.add(gesture.get());
        }
        return Collections.max(runs, Comparator.comparingDouble(seconds -> StatUtils.percentile(seconds, 95)));
    }

    /** Presses in the middle, where an element is, draws a loop, and lets go in time for the drop to be counted too. */
    private double[] drag(MouseButton button) {
        int release = FRAMES * 3 / 4;
        return frames(FRAMES, frame -> {
            if (frame <= release) {
                double turn = 1.75 * Math.PI * frame / release;
                javafx.geometry.Point2D at = canvas.localToScene(
                        canvas.getWidth() / 2 + 200 * Math.sin(turn),
                        canvas.getHeight() / 2 + 80 * (1 - Math.cos(turn)));
                canvas.fireEvent(new MouseEvent(
                        frame == 0
                                ? MouseEvent.MOUSE_PRESSED
                                : frame < release ? MouseEvent.MOUSE_DRAGGED : MouseEvent.MOUSE_RELEASED,
                        at.getX(),
                        at.getY(),
                        0,
                        0,
                        button,
                        1,
                        false,
                        false,
                        false,
                        false,
                        false,
                        false,
                        false,
                        false,
                        false,
                        false,
                        null));
            }
        });
    }

    private static double[] frames(int count, IntConsumer step) {
        CompletableFuture<double[]> done = new CompletableFuture<>();
        Ui.run(() -> new AnimationTimer() {
            private final double[] seconds = new double[count];
            private int frame;
            private long previous;

            @Override
            public void handle(long pulse) {
                // The pulse's own time stamp is rounded to the frame that it was due in.
                long now = System.nanoTime();
                if (frame > 0) {
                    seconds[frame - 1] = (now - previous) / 1e9;
                }
                previous = now;
                if (frame < count) {
                    step.accept(frame++);
                } else {
                    stop();
                    done.complete(seconds);
                }
            }
        }.start());
        return done.join();
    }

    private void settle() throws InterruptedException {
        do {
            Thread.sleep(700);
        } while (!Ui.call(bench::isIdle));
    }

    private static void row(String fabric, String gesture, double[] seconds) {
        System.gc();
        double p95 = StatUtils.percentile(seconds, 95);
        System.out.printf(
                "| %s | %s | %s | %s | %.0f | %s |%n",
                fabric,
                gesture,
                Unit.SECONDS.format(StatUtils.percentile(seconds, 50)),
                Unit.SECONDS.format(p95),
                1 / p95,
                Unit.BYTES.format((double) (Runtime.getRuntime().totalMemory()
                        - Runtime.getRuntime().freeMemory())));
    }
}
