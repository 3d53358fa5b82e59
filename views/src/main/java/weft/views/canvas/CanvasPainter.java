package weft.views.canvas;

import java.awt.BasicStroke;
import java.awt.Graphics2D;
import java.util.Optional;
import javafx.animation.PauseTransition;
import javafx.scene.Node;
import javafx.util.Duration;
import weft.views.layout.Viewport;
import weft.views.paint.Detail;
import weft.views.paint.FabricPainter;
import weft.views.paint.Picture;
import weft.views.paint.PlanPainter;
import weft.views.paint.SelectionPainter;
import weft.views.theme.Palette;
import weft.views.workspace.Probes;
import weft.views.workspace.Workbench;

/** Paints the canvas's frames. While the view moves and full detail would not keep up, it paints drafts. */
final class CanvasPainter {
    private static final long SLOW_NANOS = 9_000_000;
    private static final Duration AT_REST = Duration.millis(160);

    private final Workbench bench;
    private final PixelSurface surface = new PixelSurface();
    private final PauseTransition rest = new PauseTransition(AT_REST);
    private Optional<Painted> painted = Optional.empty();
    private boolean isSlow;

    /** Java2D is slow until it has been compiled, so the first frames are drafts too. */
    private boolean isCold = true;

    private record Painted(Picture picture, Viewport viewport, Palette palette) {}

    CanvasPainter(Workbench bench, Runnable repaint) {
        this.bench = bench;
        rest.setOnFinished(event -> {
            isCold = false;
            painted = Optional.empty();
            repaint.run();
        });
    }

    Node surface() {
        return surface;
    }

    void paint(Viewport viewport, Tool tool) {
        Painted wanted = new Painted(
                bench.pictures().picture().get(),
                viewport,
                bench.workspace().palette().get());
        boolean moved =
                painted.filter(last -> !last.viewport().equals(viewport)).isPresent();
        Detail detail = isCold || (moved && isSlow) ? Detail.DRAFT : Detail.SCREEN;
        boolean isCurrent = !surface.fit(viewport.width(), viewport.height()) && painted.equals(Optional.of(wanted));
        long start = System.nanoTime();
        surface.paint(
                isCurrent
                        ? Optional.empty()
                        : Optional.of(graphics ->
                                FabricPainter.paint(graphics, wanted.picture(), viewport, wanted.palette(), detail)),
                graphics -> paintOver(graphics, wanted, detail, tool));
        painted = Optional.of(wanted);
        if (detail == Detail.DRAFT) {
            rest.playFromStart();
        } else if (!isCurrent) {
            isSlow = System.nanoTime() - start > SLOW_NANOS;
        }
    }

    private void paintOver(Graphics2D graphics, Painted under, Detail detail, Tool tool) {
        Viewport viewport = under.viewport();
        Picture picture = under.picture();
        picture.plan()
                .ifPresent(plan -> PlanPainter.paintSelection(
                        graphics,
                        plan,
                        picture.fabric(),
                        bench.selector().ids(),
                        bench.selector().cableRuns(),
                        viewport,
                        under.palette()));
        FabricPainter.enterCanvas(graphics, viewport, detail);
        if (picture.plan().isEmpty()) {
            Probes.Answers answers = bench.probes().answers().get();
            SelectionPainter.paint(graphics, bench.selector().onCanvas(), under.picture(), viewport, under.palette());
            answers.paths()
                    .filter(paths -> answers.fabric().equals(under.picture().fabric()))
                    .ifPresent(paths -> SelectionPainter.paintPaths(
                            graphics, under.picture().layout(), paths, viewport, under.palette()));
        }
        graphics.setColor(under.palette().ink());
        float pixel = (float) (1 / viewport.scale());
        graphics.setStroke(new BasicStroke(
                1.2f * pixel, BasicStroke.CAP_BUTT, BasicStroke.JOIN_BEVEL, 1, new float[] {4 * pixel, 3 * pixel}, 0));
        tool.paint(graphics);
    }
}
