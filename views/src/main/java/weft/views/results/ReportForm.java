package weft.views.results;

import java.awt.Graphics2D;
import java.awt.image.BufferedImage;
import java.time.LocalDate;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.scene.control.Button;
import javafx.scene.control.CheckBox;
import javafx.scene.control.Label;
import javafx.scene.control.Pagination;
import javafx.scene.image.ImageView;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import weft.compare.Comparison;
import weft.project.ReviewPlan;
import weft.project.Section;
import weft.registry.Registry;
import weft.text.Words;
import weft.views.export.DrawingFormat;
import weft.views.report.Document;
import weft.views.report.Pages;
import weft.views.report.ReportFormat;
import weft.views.report.Review;
import weft.views.widgets.Images;
import weft.views.widgets.Modal;
import weft.views.widgets.Widgets;
import weft.views.workspace.BackgroundTask;
import weft.views.workspace.Workbench;

/** Shows a review page by page, with the choice of its sections, before it is saved. */
public final class ReportForm extends HBox {
    private static final double PREVIEW_WIDTH = 590;
    private final Set<Section> sections = EnumSet.allOf(Section.class);
    private final Pagination pager = Widgets.named(new Pagination(1), "report-pages");
    private final Label status = Widgets.named(Widgets.paragraph("Running the studies…", "muted"), "report-status");
    private final ObjectProperty<Optional<Review>> review = new SimpleObjectProperty<>(Optional.empty());

    private ReportForm(BackgroundTask task) {
        VBox side = new VBox(8);
        for (Section section : Section.values()) {
            CheckBox box = Widgets.named(new CheckBox(section.title()), "section-" + Words.keyOf(section));
            box.setSelected(true);
            box.setOnAction(event -> {
                if (!sections.remove(section)) {
                    sections.add(section);
                }
                preview();
            });
            side.getChildren().add(box);
        }
        side.getChildren().addAll(status, Widgets.progress(task.progress(), task::stop));
        side.setMinWidth(260);
        side.setMaxWidth(260);
        pager.setVisible(false);
        pager.setMinHeight(0);
        setHgrow(pager, Priority.ALWAYS);
        setMinHeight(0);
        getChildren().addAll(side, pager);
        review.subscribe(made -> preview());
        sceneProperty().addListener((observable, before, scene) -> {
            if (scene == null) {
                task.stop();
            }
        });
    }

    public static void show(ExportMenus exports, Modal modal, String version) {
        Workbench bench = exports.bench();
        ReportForm form = new ReportForm(bench.task());
        Comparison comparison = bench.alternatives().comparison();
        // The cursor is a time in the open study, and drawings are coloured by the replay.
        OptionalDouble moment = bench.workspace().study().get().readsTrace()
                ? bench.workspace().cursor().get()
                : OptionalDouble.empty();
        modal.show(
                "Export report",
                form,
                Stream.of(ReportFormat.XLSX, ReportFormat.HTML, ReportFormat.PDF)
                        .map(format -> {
                            Button save = Modal.button("Save " + format + "…", "report-" + Words.keyOf(format), () -> {
                                Document document = form.review
                                        .get()
                                        .orElseThrow()
                                        .document(
                                                ReviewPlan.USUAL,
                                                LocalDate.now(java.time.ZoneId.systemDefault()),
                                                version);
                                exports.save(
                                        bench.workspace().project().name() + format.suffix(),
                                        () -> format.write(document));
                            });
                            save.disableProperty().bind(form.review.map(Optional::isEmpty));
                            return save;
                        })
                        .toArray(Button[]::new));
        bench.task()
                .run(
                        monitor -> Review.of(comparison, Registry.STUDIES, form.sections, monitor),
                        made -> form.review.set(Optional.of(made)),
                        form.status::setText);
    }

    private void preview() {
        review.get().ifPresent(made -> {
            List<Consumer<Graphics2D>> pages = new Pages(
                            made.document(ReviewPlan.USUAL, LocalDate.now(java.time.ZoneId.systemDefault()), ""))
                    .painters();
            status.setText(Words.count(pages.size(), "page") + " as a PDF.");
            pager.setPageCount(pages.size());
            pager.setVisible(true);
            pager.setPageFactory(number -> {
                ImageView page = new ImageView(Images.of(shrunk(pages.get(Math.min(number, pages.size() - 1)))));
                page.setPreserveRatio(true);
                page.setFitWidth(PREVIEW_WIDTH);
                return Widgets.scrolling(new StackPane(page));
            });
        });
    }

    /** Painted at the size shown, since JavaFX shrinks an image coarsely. */
    private static BufferedImage shrunk(Consumer<Graphics2D> page) {
        double scale = PREVIEW_WIDTH / Pages.WIDTH;
        return DrawingFormat.image((int) PREVIEW_WIDTH, (int) (Pages.HEIGHT * scale), graphics -> {
            graphics.scale(scale, scale);
            page.accept(graphics);
        });
    }
}
