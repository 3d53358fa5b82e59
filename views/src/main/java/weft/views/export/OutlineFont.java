package weft.views.export;

import static java.util.Objects.requireNonNull;

import java.awt.Font;
import java.awt.Rectangle;
import java.awt.Shape;
import java.awt.font.FontRenderContext;
import java.awt.font.GlyphVector;
import java.awt.geom.AffineTransform;
import java.awt.geom.PathIterator;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import org.apache.pdfbox.cos.COSArray;
import org.apache.pdfbox.cos.COSDictionary;
import org.apache.pdfbox.cos.COSInteger;
import org.apache.pdfbox.cos.COSName;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.common.PDRectangle;
import org.apache.pdfbox.pdmodel.common.PDStream;
import org.apache.pdfbox.pdmodel.font.PDType3Font;
import org.apache.pdfbox.util.Matrix;

/** A PDF Type 3 font of up to 100 characters, each drawn by its outline and mapped back to Unicode. */
final class OutlineFont extends PDType3Font {
    /** The size at which outlines are taken, which is the grid that PDF fonts are usually drawn on. */
    static final int UNITS = 1000;

    /** The most that one block of a Unicode map may list. */
    private static final int CAPACITY = 100;

    /** Past the space, whose code readers treat specially. */
    private static final int FIRST_CODE = 33;

    private static final FontRenderContext UNHINTED = new FontRenderContext(null, true, true);

    private final Font face;
    private final List<Integer> codePoints = new ArrayList<>();

    OutlineFont(Font face) throws IOException {
        super(blank());
        this.face = face;
    }

    boolean isFull() {
        return codePoints.size() == CAPACITY;
    }

    void add(int codePoint) {
        codePoints.add(codePoint);
    }

    @Override
    protected byte[] encode(int codePoint) {
        return new byte[] {(byte) (FIRST_CODE + codePoints.indexOf(codePoint))};
    }

    void write(PDDocument document) throws IOException {
        COSDictionary drawings = new COSDictionary();
        COSArray names = new COSArray(List.of(COSInteger.get(FIRST_CODE)));
        COSArray widths = new COSArray();
        StringBuilder toUnicode = new StringBuilder();
        for (int i = 0; i < codePoints.size(); i++) {
            String character = Character.toString(codePoints.get(i));
            GlyphVector glyph = face.createGlyphVector(UNHINTED, character);
            long width = Math.round(glyph.getLogicalBounds().getWidth());
            COSName name = COSName.getPDFName("u%04X".formatted(codePoints.get(i)));
            drawings.setItem(name, stream(document, drawing(glyph.getOutline(), width)));
            names.add(name);
            widths.add(COSInteger.get(width));
            toUnicode.append("<%02X> <%s>\n"
                    .formatted(
                            FIRST_CODE + i, HexFormat.of().formatHex(character.getBytes(StandardCharsets.UTF_16BE))));
        }
        COSDictionary font = getCOSObject();
        font.setItem(COSName.CHAR_PROCS, drawings);
        requireNonNull(font.getCOSDictionary(COSName.ENCODING)).setItem(COSName.DIFFERENCES, names);
        font.setInt(COSName.FIRST_CHAR, FIRST_CODE);
        font.setInt(COSName.LAST_CHAR, FIRST_CODE + codePoints.size() - 1);
        font.setItem(COSName.WIDTHS, widths);
        font.setItem(COSName.TO_UNICODE, stream(document, """
                /CIDInit /ProcSet findresource begin 12 dict begin begincmap
                /CMapName /Outlines def /CMapType 2 def
                1 begincodespacerange <00> <FF> endcodespacerange
                %d beginbfchar
                %sendbfchar
                endcmap CMapName currentdict /CMap defineresource pop end end
                """.formatted(codePoints.size(), toUnicode)));
    }

    private static COSDictionary blank() {
        COSDictionary encoding = new COSDictionary();
        encoding.setItem(COSName.DIFFERENCES, new COSArray());
        COSDictionary font = new COSDictionary();
        font.setItem(COSName.TYPE, COSName.FONT);
        font.setItem(COSName.SUBTYPE, COSName.TYPE3);
        font.setItem(COSName.ENCODING, encoding);
        font.setItem(COSName.FONT_BBOX, new PDRectangle(-UNITS * 0.2f, -UNITS * 0.3f, UNITS * 1.6f, UNITS * 1.3f));
        font.setItem(
                COSName.FONT_MATRIX,
                Matrix.getScaleInstance(1f / UNITS, 1f / UNITS).toCOSArray());
        return font;
    }

    /** PDF's y runs up, and it has no quadratic curves. Flattened to a thousandth of the type, nothing shows of either. */
    private static String drawing(Shape outline, long width) {
        Shape upright = AffineTransform.getScaleInstance(1, -1).createTransformedShape(outline);
        Rectangle box = upright.getBounds();
        StringBuilder path = new StringBuilder(
                width + " 0 " + box.x + " " + box.y + " " + (box.x + box.width) + " " + (box.y + box.height) + " d1\n");
        double[] point = new double[6];
        for (PathIterator segments = upright.getPathIterator(null, 1); !segments.isDone(); segments.next()) {
            int kind = segments.currentSegment(point);
            path.append(
                    kind == PathIterator.SEG_CLOSE
                            ? "h\n"
                            : Math.round(point[0]) + " " + Math.round(point[1])
                                    + (kind == PathIterator.SEG_MOVETO ? " m\n" : " l\n"));
        }
        return path + (box.isEmpty() ? "" : "f\n");
    }

    private static PDStream stream(PDDocument document, String text) throws IOException {
        return new PDStream(
                document, new ByteArrayInputStream(text.getBytes(StandardCharsets.US_ASCII)), COSName.FLATE_DECODE);
    }
}
