package weft.views.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.awt.Graphics2D;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.function.Consumer;
import javax.imageio.ImageIO;
import javax.imageio.stream.MemoryCacheImageOutputStream;
import weft.text.Words;
import weft.views.paint.Picture;
import weft.views.paint.Svg;
import weft.views.theme.Palette;

/** A kind of file that a drawing can be written as. */
public enum DrawingFormat {
    SVG,
    PDF,
    PNG;

    public String suffix() {
        return "." + Words.keyOf(this);
    }

    public byte[] write(Picture picture, Palette palette) {
        if (this == PNG) {
            return png(Poster.ofPixels(picture, palette).toImage());
        }
        Poster poster = Poster.ofVectors(picture, palette);
        return write(poster.width(), poster.height(), poster::paint);
    }

    public byte[] write(int width, int height, Consumer<Graphics2D> painter) {
        return switch (this) {
            case SVG -> Svg.file(width, height, painter).getBytes(UTF_8);
            case PDF -> Pdf.of(width, height, painter);
            case PNG -> png(image(width, height, painter));
        };
    }

    /** At twice the size, so that it is sharp on any screen. */
    public static BufferedImage image(int width, int height, Consumer<Graphics2D> painter) {
        BufferedImage image = new BufferedImage(2 * width, 2 * height, BufferedImage.TYPE_INT_RGB);
        Graphics2D graphics = image.createGraphics();
        graphics.scale(2, 2);
        painter.accept(graphics);
        graphics.dispose();
        return image;
    }

    private static byte[] png(BufferedImage image) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (MemoryCacheImageOutputStream out = new MemoryCacheImageOutputStream(bytes)) {
            ImageIO.write(image, "png", out);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }
}
