package weft.views.results;

import atlantafx.base.theme.Styles;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.CheckBox;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.control.ScrollPane;
import javafx.scene.image.ImageView;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import weft.core.text.Words;
import weft.project.ReviewPlan;
import weft.project.Section;
import weft.views.report.Document;
import weft.views.report.PdfPage;
import weft.views.report.ReportFormat;
import weft.views.widgets.Images;
import weft.views.widgets.Widgets;
import weft.views.workspace.Comparisons;
import weft.views.workspace.Workbench;

/** The review's pages as they will be saved, beside the choice of its words and sections. */
public final class ReportPane extends BorderPane {
    private static final double FORM_WIDTH = 290;
    private static final int PAGE_WIDTH = 900;
    private static final int PAGE_HEIGHT = 1273;

    private final ExportMenus exports;
    private final Workbench bench;
    private final ListView<PdfPage> pages = Widgets.named(new ListView<>(), "report-pages");
    private final Label status = Widgets.named(Widgets.paragraph("", "muted"), "report-status");

    public ReportPane(ExportMenus exports) {
        this.exports = exports;
        this.bench = exports.bench();
        Comparisons comparisons = bench.comparisons();
        pages.setCellFactory(list -> new PageCell());
        pages.setPlaceholder(new Label());
        pages.setAccessibleText("The review's pages");
        Node main = sections("Sections", Section.MAIN::contains);
        Node appendix = sections("Appendix", section -> !Section.MAIN.contains(section));
        ScrollPane form = Widgets.scrolling(Widgets.styled(new VBox(new AuthorsForm(bench), main, appendix), "form"));
        VBox.setVgrow(form, Priority.ALWAYS);
        HBox buttons = Widgets.row(
                6,
                Widgets.styled(saveButton(ReportFormat.PDF, "Save PDF…"), Styles.ACCENT),
                saveButton(ReportFormat.HTML, "HTML…"),
                saveButton(ReportFormat.XLSX, "Workbook…"));
        HBox progress = Widgets.progress(comparisons.progress());
        VBox side = Widgets.styled(
                new VBox(form, Widgets.styled(new VBox(6, status, progress, buttons), "inspector-section")),
                "dock",
                "right-side");
        side.setMinWidth(FORM_WIDTH);
        side.setMaxWidth(FORM_WIDTH);
        setCenter(pages);
        setRight(side);
        setMinSize(0, 0);
        comparisons
                .outcome()
                .subscribe(outcome -> pages.getItems()
                        .setAll(outcome.map(Comparisons.Outcome::pages).orElse(List.of())));
        comparisons.progress().subscribe(done -> {
            pages.setOpacity(done.doubleValue() < 1 ? Widgets.OUTDATED_OPACITY : 1);
            buttons.setDisable(done.doubleValue() < 1 || document().isEmpty());
            status.setText(
                    done.doubleValue() < 1
                            ? "Running the studies…"
                            : document().isEmpty()
                                    ? comparisons.refusal().get()
                                    : Words.count(pages.getItems().size(), "page") + " as a PDF.");
        });
    }

    private Optional<Document> document() {
        return bench.comparisons().outcome().get().flatMap(Comparisons.Outcome::document);
    }

    private Node sections(String heading, Predicate<Section> listed) {
        VBox boxes = Widgets.styled(new VBox(5, Widgets.heading(heading)), "report-sections");
        Stream.of(Section.values()).filter(listed).forEach(section -> {
            CheckBox box = Widgets.named(new CheckBox(section.title()), "section-" + Words.keyOf(section));
            follow(plan -> box.setSelected(plan.sections().contains(section)));
            box.setOnAction(event -> include(section, box.isSelected()));
            boxes.getChildren().add(box);
        });
        return boxes;
    }

    private void include(Section section, boolean isIncluded) {
        Set<Section> sections =
                new HashSet<>(bench.workspace().project().review().sections());
        if (isIncluded) {
            sections.add(section);
        } else {
            sections.remove(section);
        }
        bench.reviewEditor().plan("Choose the sections", plan -> plan.withSections(sections));
    }

    private void follow(Consumer<ReviewPlan> show) {
        bench.workspace().projectProperty().subscribe(project -> show.accept(project.review()));
    }

    private Button saveButton(ReportFormat format, String label) {
        Runnable save = () -> document()
                .ifPresent(document -> exports.save("review" + format.suffix(), () -> format.write(document)));
        Button button = Widgets.button(label, "report-" + Words.keyOf(format), save);
        button.setMinWidth(USE_PREF_SIZE);
        return button;
    }

    /** A page's image takes 18 MB, so it is painted when it comes into sight and dropped when it leaves. */
    private static final class PageCell extends ListCell<PdfPage> {
        private final ImageView view = new ImageView();
        private @Nullable PdfPage painted;

        PageCell() {
            view.setFitWidth(PAGE_WIDTH);
            view.setFitHeight(PAGE_HEIGHT);
            setAlignment(Pos.CENTER);
            visibleProperty().subscribe(this::forgetImage);
            sceneProperty().subscribe(this::forgetImage);
        }

        private void forgetImage() {
            painted = null;
            view.setImage(null);
            requestLayout();
        }

        @Override
        protected void updateItem(@Nullable PdfPage page, boolean empty) {
            super.updateItem(page, empty);
            setGraphic(page == null ? null : view);
            requestLayout();
        }

        /** The list fills cells only to measure them, and lays out only those that it shows. */
        @Override
        protected void layoutChildren() {
            PdfPage page = getItem();
            if (page != null && isVisible() && !page.equals(painted)) {
                painted = page;
                view.setImage(Images.of(page.toImage(2 * PAGE_WIDTH)));
            }
            super.layoutChildren();
        }
    }
}
