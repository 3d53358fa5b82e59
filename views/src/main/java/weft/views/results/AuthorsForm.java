package weft.views.results;

import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import javafx.collections.FXCollections;
import javafx.scene.Node;
import javafx.scene.control.ComboBox;
import javafx.scene.control.TextArea;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;
import weft.core.parameter.Parameter;
import weft.project.Exhibit;
import weft.project.ReviewPlan;
import weft.project.Section;
import weft.views.inspector.ParameterField;
import weft.views.widgets.Widgets;
import weft.views.workspace.Workbench;

/** The author's own words for a review, and the pictures that they have added to it. */
final class AuthorsForm extends VBox {
    private final Workbench bench;
    private final VBox pictures = Widgets.styled(new VBox(), "form");
    private List<Exhibit> listed = List.of();

    AuthorsForm(Workbench bench) {
        this.bench = bench;
        getStyleClass().addAll("form", "inspector-section");
        for (Parameter<String> parameter :
                List.of(ReviewPlan.TITLE, ReviewPlan.AUTHOR, ReviewPlan.REVISION, ReviewPlan.DATE)) {
            ParameterField field = new ParameterField(
                    parameter,
                    (text, continues) ->
                            bench.reviewEditor().plan("Set " + parameter.label(), plan -> plan.with(parameter, text)));
            follow(plan -> field.show(plan.settings().get(parameter)));
            getChildren().add(field);
        }
        ComboBox<Section> section =
                Widgets.named(new ComboBox<>(FXCollections.observableArrayList(Section.values())), "comment-section");
        Widgets.labelItems(section, chosen -> "Comment on: " + chosen.title());
        section.setValue(Section.DECISION);
        section.setMaxWidth(Double.MAX_VALUE);
        section.setAccessibleText("The section to comment on");
        Function<ReviewPlan, String> comment = plan -> plan.comments().getOrDefault(section.getValue(), "");
        TextArea comments = area(
                "review-comment",
                "It goes under that section's heading",
                comment,
                (plan, text) -> plan.withComment(section.getValue(), text));
        section.valueProperty().subscribe(chosen -> comments.setText(comment.apply(plan())));
        getChildren()
                .addAll(
                        area(
                                "review-recommendation",
                                "Your recommendation, for page 1",
                                ReviewPlan::recommendation,
                                ReviewPlan::withRecommendation),
                        area("review-notes", "Your notes, for page 2", ReviewPlan::notes, ReviewPlan::withNotes),
                        section,
                        comments,
                        Widgets.heading("Your pictures"),
                        pictures);
        listPictures(plan().exhibits());
        follow(plan -> {
            if (!plan.exhibits().equals(listed)) {
                listPictures(plan.exhibits());
            }
        });
    }

    private TextArea area(
            String id,
            String prompt,
            Function<ReviewPlan, String> read,
            BiFunction<ReviewPlan, String, ReviewPlan> write) {
        TextArea area = Widgets.named(new TextArea(), id);
        area.setPromptText(prompt);
        area.setAccessibleText(prompt);
        area.setWrapText(true);
        area.setPrefRowCount(2);
        area.textProperty().addListener((observable, before, text) -> {
            if (!text.equals(read.apply(plan()))) {
                bench.reviewEditor().write("Write in the review", plan -> write.apply(plan, text));
            }
        });
        follow(plan -> {
            if (!read.apply(plan).equals(area.getText())) {
                area.setText(read.apply(plan));
            }
        });
        return area;
    }

    private void listPictures(List<Exhibit> exhibits) {
        listed = exhibits;
        pictures.getChildren()
                .setAll(IntStream.range(0, exhibits.size())
                        .mapToObj(place -> rowOf(place, exhibits.get(place)))
                        .toList());
        if (exhibits.isEmpty()) {
            pictures.getChildren()
                    .add(Widgets.paragraph(
                            "Right-click any plot to add it. The View menu adds what the canvas shows.",
                            "muted",
                            "small-print"));
        }
    }

    private Node rowOf(int place, Exhibit exhibit) {
        ParameterField caption = new ParameterField(
                ParameterField.freeText("caption-" + place, "Caption", "It goes under the picture."),
                (text, continues) -> bench.reviewEditor().caption(place, text));
        caption.show(exhibit.caption());
        Node remove = Widgets.named(
                Widgets.quietButton(
                        Feather.X,
                        "Remove it from the review",
                        () -> bench.reviewEditor().remove(place)),
                "remove-picture-" + place);
        return new VBox(2, Widgets.row(4, Widgets.paragraph(exhibit.title()), Widgets.spacer(), remove), caption);
    }

    private ReviewPlan plan() {
        return bench.workspace().project().review();
    }

    private void follow(Consumer<ReviewPlan> show) {
        bench.workspace().projectProperty().subscribe(project -> show.accept(project.review()));
    }
}
