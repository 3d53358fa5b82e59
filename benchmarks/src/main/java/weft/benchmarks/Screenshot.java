package weft.benchmarks;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import java.awt.image.BufferedImage;
import java.awt.image.DataBufferInt;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import javafx.application.Platform;
import javafx.scene.image.Image;
import javafx.scene.image.PixelFormat;
import javafx.stage.Stage;
import javax.imageio.ImageIO;
import weft.app.window.MainWindow;
import weft.samples.Sample;
import weft.views.workspace.Workbench;

/** Remakes the README's picture from the real window. */
final class Screenshot {
    private static final Path FILE = Path.of("docs", "window.png");

    private Screenshot() {}

    static void take(Path scratch) throws IOException, InterruptedException {
        Map<String, Sample> samples = Sample.ALL.stream().collect(toMap(Sample::file, sample -> sample));
        Sample ring = Sample.ALL.get(0);
        Workbench bench = Ui.call(() -> Workbench.of(ring.load(), ring.study(), Platform::runLater));
        Stage stage = Ui.call(() -> {
            Stage shown = new Stage();
            MainWindow.show(shown, bench, scratch);
            bench.workspace()
                    .pinned()
                    .set(Optional.of(requireNonNull(samples.get("nvl-72")).load()));
            return shown;
        });
        do {
            Thread.sleep(1500);
        } while (!Ui.call(bench::isIdle));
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
