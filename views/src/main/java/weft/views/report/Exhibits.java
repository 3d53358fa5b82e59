package weft.views.report;

import java.awt.geom.Rectangle2D;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import javax.imageio.ImageReader;
import javax.imageio.stream.MemoryCacheImageInputStream;
import weft.core.text.Words;
import weft.decision.compare.SideBySide;
import weft.decision.compare.StudiedDesign;
import weft.project.Exhibit;
import weft.project.Registry;
import weft.studies.Overlay;
import weft.studies.Plot;
import weft.studies.Result;
import weft.studies.Study;
import weft.views.layout.Layout;
import weft.views.paint.Picture;
import weft.views.plan.CanvasView;

/** The pictures that the author has added to a review. */
record Exhibits(SideBySide designs, Passages passages) {
    private static final int MOST_PIXELS = 4096;

    static Optional<Study<?>> studyOf(Exhibit exhibit) {
        Optional<String> id = exhibit instanceof Exhibit.OfPlot plot
                ? Optional.of(plot.study())
                : exhibit instanceof Exhibit.OfCanvas canvas
                        ? canvas.colours().map(Exhibit.Colours::study)
                        : Optional.empty();
        return Registry.STUDIES.stream()
                .filter(study -> id.equals(Optional.of(study.id())))
                .findFirst();
    }

    void write(List<Exhibit> exhibits) {
        if (!exhibits.isEmpty()) {
            passages.heading(1, "The author's pictures");
        }
        for (Exhibit exhibit : exhibits) {
            picturesOf(exhibit)
                    .ifPresentOrElse(
                            passages::addAll,
                            () -> passages.say(Words.quote(exhibit.title())
                                    + (exhibit instanceof Exhibit.Snapshot
                                            ? " cannot be drawn, since its picture is damaged."
                                            : " cannot be drawn, since these designs no longer have it.")));
            if (!exhibit.caption().isBlank()) {
                passages.add(new Document.Comment(exhibit.caption()));
            }
        }
    }

    private Optional<List<Document.Passage>> picturesOf(Exhibit exhibit) {
        if (exhibit instanceof Exhibit.OfPlot plot) {
            return studyOf(plot).flatMap(study -> plotOf(plot, study));
        }
        if (exhibit instanceof Exhibit.OfCanvas canvas) {
            return designCalled(canvas.alternative()).flatMap(design -> canvasOf(canvas, design));
        }
        return snapshotOf((Exhibit.Snapshot) exhibit);
    }

    private Optional<List<Document.Passage>> plotOf(Exhibit.OfPlot exhibit, Study<?> study) {
        boolean isOfAll = exhibit.alternative().isEmpty();
        Optional<Result> result = isOfAll
                ? Optional.of(designs.resultOf(study))
                : designCalled(exhibit.alternative())
                        .flatMap(design -> design.answerTo(study).result());
        return result.flatMap(shown -> shown.plots().stream()
                .filter(plot -> plot.key().equals(exhibit.plot()))
                .findFirst()
                .map(plot ->
                        plot.frozenAt(shown.timeline().map(Plot.Timed::peakTime).orElse(0.0)))
                .map(plot -> List.of(Illustrations.wide(
                        isOfAll ? plot.title() : exhibit.alternative() + ": " + Words.inSentence(plot.title()),
                        plot))));
    }

    private Optional<List<Document.Passage>> canvasOf(Exhibit.OfCanvas exhibit, StudiedDesign design) {
        Layout layout = Illustrations.layoutOf(design, exhibit.network());
        Overlay overlay = exhibit.colours()
                .flatMap(colours -> studyOf(exhibit)
                        .flatMap(study -> design.answerTo(study).result())
                        .stream()
                        .flatMap(result -> result.colourings().stream())
                        .filter(colouring -> colouring.label().equals(colours.colouring()))
                        .findFirst()
                        .map(colouring -> colouring.at().apply(colours.time()).on(exhibit.network())))
                .orElse(Overlay.NONE);
        return Stream.of(CanvasView.values())
                .filter(view -> Words.keyOf(view).equals(exhibit.view()))
                .findFirst()
                .map(view -> new Picture(
                        layout, overlay, view.planOf(layout, design.project().settings())))
                .filter(picture -> !picture.bounds().isEmpty())
                .map(picture -> Illustrations.canvas(
                        design.name() + ": " + Words.inSentence(exhibit.title()),
                        picture,
                        exhibit.area()
                                .map(area -> new Rectangle2D.Double(area.x(), area.y(), area.width(), area.height()))));
    }

    private static Optional<List<Document.Passage>> snapshotOf(Exhibit.Snapshot exhibit) {
        try {
            return decoded(exhibit.png()).map(image -> {
                int height = Document.WIDTH * image.getHeight() / image.getWidth();
                Document.Art art = new Document.Art(
                        exhibit.title(),
                        Document.WIDTH,
                        height,
                        graphics -> graphics.drawImage(image, 0, 0, Document.WIDTH, height, null),
                        "As it was on " + exhibit.date() + ".",
                        Optional.of(exhibit.png()));
                return List.of(new Document.Pictures(List.of(art)));
            });
        } catch (IOException | IllegalArgumentException noPicture) {
            return Optional.empty();
        }
    }

    /** Nothing, for one that is far larger than Weft makes them, which could fill the memory. */
    private static Optional<BufferedImage> decoded(String png) throws IOException {
        ImageReader reader = ImageIO.getImageReadersByFormatName("png").next();
        reader.setInput(new MemoryCacheImageInputStream(
                new ByteArrayInputStream(Base64.getDecoder().decode(png))));
        boolean isUsual = reader.getWidth(0) <= MOST_PIXELS && reader.getHeight(0) <= reader.getWidth(0);
        return isUsual ? Optional.of(reader.read(0)) : Optional.empty();
    }

    private Optional<StudiedDesign> designCalled(String name) {
        return designs.designs().stream()
                .filter(design -> design.name().equals(name))
                .findFirst();
    }
}
