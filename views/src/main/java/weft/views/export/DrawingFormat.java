package weft.views.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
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
        return this == PDF
                ? Pdf.of(poster.width(), poster.height(), poster::paint)
                : Svg.file(poster.width(), poster.height(), poster::paint).getBytes(UTF_8);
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
