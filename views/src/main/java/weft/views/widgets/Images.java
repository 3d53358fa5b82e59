package weft.views.widgets;

import java.awt.image.BufferedImage;
import java.util.Map;
import javafx.scene.image.Image;
import javafx.scene.image.PixelFormat;
import javafx.scene.image.WritableImage;
import javafx.scene.input.Clipboard;
import javafx.scene.input.DataFormat;

/** Carries what Java2D painted over to JavaFX. */
public final class Images {
    private Images() {}

    public static Image of(BufferedImage painted) {
        int width = painted.getWidth();
        int height = painted.getHeight();
        WritableImage image = new WritableImage(width, height);
        image.getPixelWriter()
                .setPixels(
                        0,
                        0,
                        width,
                        height,
                        PixelFormat.getIntArgbInstance(),
                        painted.getRGB(0, 0, width, height, null, 0, width),
                        0,
                        width);
        return image;
    }

    public static void copy(BufferedImage painted) {
        Clipboard.getSystemClipboard().setContent(Map.of(DataFormat.IMAGE, of(painted)));
    }
}
