package weft.views.canvas;

import static java.util.Objects.requireNonNull;

import java.awt.Graphics2D;
import java.awt.image.BufferedImage;
import java.awt.image.DataBufferInt;
import java.nio.IntBuffer;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.scene.image.ImageView;
import javafx.scene.image.PixelBuffer;
import javafx.scene.image.PixelFormat;
import javafx.scene.image.WritableImage;
import org.jspecify.annotations.Nullable;

/**
 * An image that Java2D paints and JavaFX shows, with no copy between them. It keeps what is under the selection, so
 * that a gesture repaints only what is over it. JavaFX's own canvas is several times slower at thousands of lines.
 */
final class PixelSurface extends ImageView {
    private @Nullable Buffers buffers;

    private record Buffers(
            BufferedImage image, int[] pixels, int[] under, PixelBuffer<IntBuffer> shared, double density) {}

    /** Sizes it in screen units, each of which may be several pixels. Returns whether that lost its content. */
    boolean fit(double width, double height) {
        double density = getScene() == null || getScene().getWindow() == null
                ? 1
                : getScene().getWindow().getRenderScaleX();
        int pixelWidth = Math.max(1, (int) Math.ceil(width * density));
        int pixelHeight = Math.max(1, (int) Math.ceil(height * density));
        if (buffers != null
                && buffers.image().getWidth() == pixelWidth
                && buffers.image().getHeight() == pixelHeight) {
            return false;
        }
        BufferedImage image = new BufferedImage(pixelWidth, pixelHeight, BufferedImage.TYPE_INT_ARGB_PRE);
        int[] pixels = ((DataBufferInt) image.getRaster().getDataBuffer()).getData();
        PixelBuffer<IntBuffer> shared =
                new PixelBuffer<>(pixelWidth, pixelHeight, IntBuffer.wrap(pixels), PixelFormat.getIntArgbPreInstance());
        buffers = new Buffers(image, pixels, new int[pixels.length], shared, density);
        setImage(new WritableImage(shared));
        setFitWidth(pixelWidth / density);
        setFitHeight(pixelHeight / density);
        return true;
    }

    /** Paints {@code over} on top of {@code under}, or on top of what was under it last time if none is given. */
    void paint(Optional<Consumer<Graphics2D>> under, Consumer<Graphics2D> over) {
        Buffers current = requireNonNull(buffers, "fit it first");
        current.shared().updateBuffer(buffer -> {
            if (under.isPresent()) {
                paint(current, under.get());
                System.arraycopy(current.pixels(), 0, current.under(), 0, current.pixels().length);
            } else {
                System.arraycopy(current.under(), 0, current.pixels(), 0, current.pixels().length);
            }
            paint(current, over);
            return null;
        });
    }

    private static void paint(Buffers buffers, Consumer<Graphics2D> painter) {
        Graphics2D graphics = buffers.image().createGraphics();
        graphics.scale(buffers.density(), buffers.density());
        painter.accept(graphics);
        graphics.dispose();
    }
}
