package weft.views.export;

import de.rototor.pdfbox.graphics2d.IPdfBoxGraphics2DFontTextDrawer;
import java.awt.Font;
import java.awt.FontMetrics;
import java.io.IOException;
import java.text.AttributedCharacterIterator;
import java.text.CharacterIterator;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.PDPageContentStream;
import org.apache.pdfbox.util.Matrix;

/**
 * Sets a PDF's text in fonts that are made from the outlines Java2D draws. So a name in any script that the screen
 * shows is in the file as text that can be searched, which PDFBox cannot do with the system's CJK fonts.
 */
final class OutlineFonts implements IPdfBoxGraphics2DFontTextDrawer {
    private final PDDocument document;
    private final Map<Glyph, OutlineFont> fontOfGlyph = new HashMap<>();
    private final Map<Font, OutlineFont> filling = new HashMap<>();
    private final List<OutlineFont> all = new ArrayList<>();

    private record Glyph(Font face, int codePoint) {}

    OutlineFonts(PDDocument document) {
        this.document = document;
    }

    /** Scripts whose letters change shape beside each other are left to be drawn as plain shapes. */
    @Override
    public boolean canDrawText(AttributedCharacterIterator characters, IFontTextDrawerEnv context) {
        char[] text = textOf(characters).toCharArray();
        return !Font.textRequiresLayout(text, 0, text.length);
    }

    @Override
    public void drawText(AttributedCharacterIterator characters, IFontTextDrawerEnv context) throws IOException {
        Font face = context.getFont().deriveFont((float) OutlineFont.UNITS);
        PDPageContentStream content = context.getContentStream();
        context.applyPaint(context.getPaint(), null);
        content.beginText();
        content.setTextMatrix(Matrix.getScaleInstance(1, -1));
        int[] text = textOf(characters).codePoints().toArray();
        for (int from = 0, to = 0; from < text.length; from = to) {
            OutlineFont font = fontFor(face, text[from]);
            while (to < text.length && fontFor(face, text[to]).equals(font)) {
                to++;
            }
            content.setFont(font, context.getFont().getSize2D());
            content.showText(new String(text, from, to - from));
        }
        content.endText();
    }

    @Override
    public FontMetrics getFontMetrics(Font font, IFontTextDrawerEnv context) {
        return context.getCalculationGraphics().getFontMetrics(font);
    }

    /** Writes the fonts, once all text is drawn. */
    void finish() throws IOException {
        for (OutlineFont font : all) {
            font.write(document);
        }
    }

    private OutlineFont fontFor(Font face, int codePoint) throws IOException {
        OutlineFont font = fontOfGlyph.get(new Glyph(face, codePoint));
        if (font == null) {
            font = filling.get(face);
            if (font == null || font.isFull()) {
                font = new OutlineFont(face);
                filling.put(face, font);
                all.add(font);
            }
            font.add(codePoint);
            fontOfGlyph.put(new Glyph(face, codePoint), font);
        }
        return font;
    }

    private static String textOf(AttributedCharacterIterator characters) {
        StringBuilder text = new StringBuilder();
        for (char next = characters.first(); next != CharacterIterator.DONE; next = characters.next()) {
            text.append(next);
        }
        return text.toString();
    }
}
