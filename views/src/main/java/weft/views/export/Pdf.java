package weft.views.export;

import de.rototor.pdfbox.graphics2d.PdfBoxGraphics2D;
import java.awt.Graphics2D;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.function.Consumer;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.PDPage;
import org.apache.pdfbox.pdmodel.PDPageContentStream;
import org.apache.pdfbox.pdmodel.common.PDRectangle;
import org.apache.pdfbox.util.Matrix;

/** Records Java2D painting as a PDF. */
public final class Pdf {
    /** The largest page that readers accept, in points. */
    private static final float LARGEST_PAGE = 14_400;

    private Pdf() {}

    static byte[] of(int width, int height, Consumer<Graphics2D> painter) {
        return ofPages(width, height, Math.min(1, LARGEST_PAGE / Math.max(width, height)), List.of(painter));
    }

    /** {@code scale} is in points to a unit of the painters. */
    public static byte[] ofPages(int width, int height, float scale, List<Consumer<Graphics2D>> painters) {
        try (PDDocument document = new PDDocument()) {
            OutlineFonts fonts = new OutlineFonts(document);
            for (Consumer<Graphics2D> painter : painters) {
                PdfBoxGraphics2D graphics = new PdfBoxGraphics2D(document, width, height);
                graphics.setFontTextDrawer(fonts);
                painter.accept(graphics);
                graphics.dispose();
                PDPage page = new PDPage(new PDRectangle(width * scale, height * scale));
                document.addPage(page);
                try (PDPageContentStream content = new PDPageContentStream(document, page)) {
                    content.transform(Matrix.getScaleInstance(scale, scale));
                    content.drawForm(graphics.getXFormObject());
                }
            }
            fonts.finish();
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            document.save(bytes);
            return bytes.toByteArray();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
