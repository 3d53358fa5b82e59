package weft.benchmarks;

import java.awt.image.BufferedImage;
import java.awt.image.DataBufferInt;
import java.io.IOException;
import java.nio.file.Path;
import javafx.application.Platform;
import javafx.scene.image.Image;
import javafx.scene.image.PixelFormat;
import javafx.stage.Stage;
import javax.imageio.ImageIO;
import weft.app.window.MainWindow;
import weft.core.text.Words;
import weft.project.Project;
import weft.project.Registry;
import weft.samples.Sample;
import weft.views.workspace.Workbench;

/** Remakes the README's picture from the real window. */
final class Screenshot {
    private static final Path FILE = Path.of("docs", "window.png");

    private Screenshot() {}

    static void take(Path scratch) throws IOException, InterruptedException {
        Project supernode =
                Words.pick(Sample.ALL, Sample::file, "tier-synchronized").load();
        Workbench bench = Ui.call(() -> Workbench.of(supernode, Registry.RECOVERY, Platform::runLater));
        Stage stage = Ui.call(() -> {
            Stage shown = new Stage();
            MainWindow.show(shown, bench, scratch);
            return shown;
        });
        do {
            Thread.sleep(1500);
        } while (!Ui.call(() -> bench.isIdle() && !bench.totals().totals().get().isEmpty()));
        Image image = Ui.call(() -> stage.getScene().snapshot(null));
        BufferedImage copy =
                new BufferedImage((int) image.getWidth(), (int) image.getHeight(), BufferedImage.TYPE_INT_RGB);
        image.getPixelReader()
                .getPixels(
                        0,
                        0,
                        copy.getWidth(),
                        copy.getHeight(),
                        PixelFormat.getIntArgbInstance(),
                        ((DataBufferInt) copy.getRaster().getDataBuffer()).getData(),
                        0,
                        copy.getWidth());
        ImageIO.write(copy, "png", FILE.toFile());
        Ui.run(() -> {
            stage.hide();
            bench.close();
        });
        System.out.println("Wrote " + FILE);
    }
}
