package weft.views.paint;

import java.awt.Graphics2D;
import java.io.IOException;
import java.io.StringWriter;
import java.util.function.Consumer;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import org.apache.batik.svggen.SVGGeneratorContext;
import org.apache.batik.svggen.SVGGraphics2D;
import org.apache.batik.svggen.SVGIDGenerator;

/** Records Java2D painting as an SVG element that scales to its container. */
public final class Svg {

    private Svg() {}

    /** A document of its own, with a size. */
    public static String file(int width, int height, Consumer<Graphics2D> painter) {
        return "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<svg width=\"" + width + "\" height=\"" + height + "\""
                + of("drawing", width, height, painter).substring("<svg".length());
    }

    /** {@code id} keeps its clip paths apart from those of other pictures on the same page. */
    public static String of(String id, int width, int height, Consumer<Graphics2D> painter) {
        try {
            SVGGeneratorContext context = SVGGeneratorContext.createDefault(DocumentBuilderFactory.newDefaultInstance()
                    .newDocumentBuilder()
                    .newDocument());
            context.setComment(null);
            // The scale of a large fabric is a small number, and is written with these digits too.
            context.setPrecision(4);
            context.setIDGenerator(new SVGIDGenerator() {
                @Override
                public String generateID(String prefix) {
                    return id + "-" + super.generateID(prefix);
                }
            });
            SVGGraphics2D graphics = new SVGGraphics2D(context, false);
            painter.accept(graphics);
            var root = graphics.getRoot();
            root.setAttribute("viewBox", "0 0 " + width + " " + height);
            StringWriter text = new StringWriter();
            graphics.stream(root, text, false, false);
            return text.toString().substring(text.toString().indexOf("<svg"));
        } catch (ParserConfigurationException | IOException e) {
            throw new IllegalStateException("an SVG can always be built in memory", e);
        }
    }
}
