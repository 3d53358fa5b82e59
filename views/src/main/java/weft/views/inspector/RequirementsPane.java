package weft.views.inspector;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.collections.FXCollections;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.TextField;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;
import weft.core.text.BadInputException;
import weft.core.text.Quantities;
import weft.decision.compare.BoundedFigure;
import weft.project.Requirement;
import weft.project.RequirementCheck;
import weft.studies.Figure;
import weft.studies.Tone;
import weft.views.widgets.SearchableList;
import weft.views.widgets.ThemeStyles;
import weft.views.widgets.Widgets;
import weft.views.workspace.Workbench;

/** The project's requirements, each as passing or failing, and the way to add one on a usual figure or one of the open study. */
final class RequirementsPane extends VBox {
    private final Workbench bench;
    private final VBox rows = new VBox(2);
    private final ComboBox<BoundedFigure> figure = Widgets.named(new SearchableList<>(chosen -> {}), "require-figure");
    private final ComboBox<String> side =
            Widgets.named(new ComboBox<>(FXCollections.observableArrayList("at most", "at least")), "require-side");
    private final TextField bound = Widgets.named(new TextField(), "require-bound");
    private final VBox form = new VBox(4, figure, Widgets.row(4, side, bound));

    private boolean awaitsVerdict;

    RequirementsPane(Workbench bench) {
        this.bench = bench;
        getStyleClass().addAll("form", "inspector-section");
        Widgets.labelItems(figure, bounded -> bounded.type().label());
        figure.setMaxWidth(Double.MAX_VALUE);
        side.setValue("at most");
        side.setMinWidth(USE_PREF_SIZE);
        figure.valueProperty().subscribe(chosen -> {
            if (chosen != null) {
                side.setValue(chosen.isLeast() ? "at least" : "at most");
                bound.setPromptText(presentValueOf(chosen)
                        .map(now -> "now " + now.unit().brief(now.value()))
                        .orElse(""));
            }
        });
        bound.setOnAction(event -> bench.workspace().attempt(this::add));
        Widgets.show(form, false);
        bench.workspace().study().subscribe(study -> Widgets.show(form, false));
        Button add = Widgets.named(Widgets.quietButton(Feather.PLUS, "Add a requirement", this::toggleForm), "require");
        getChildren().addAll(Widgets.row(4, Widgets.heading("Requirements"), Widgets.spacer(), add), rows, form);
        bench.results().verdicts().subscribe(verdicts -> {
            rows.getChildren().setAll(verdicts.stream().map(this::row).toList());
            if (awaitsVerdict) {
                awaitsVerdict = false;
                scrollIntoView();
            }
        });
        bench.results()
                .areVerdictsOutdated()
                .subscribe(outdated -> rows.setOpacity(outdated ? Widgets.OUTDATED_OPACITY : 1));
    }

    private Node row(RequirementCheck verdict) {
        Label text = Widgets.paragraph(
                (verdict.passes() ? "Pass: " : "Fail: ") + verdict.demand() + " (" + verdict.actual() + ")", "verdict");
        text.setGraphic(ThemeStyles.swatch(verdict.passes() ? Tone.GOOD : Tone.FAULTY));
        Button remove = Widgets.quietButton(Feather.X, "Remove this requirement", () -> remove(verdict.requirement()));
        return Widgets.row(4, text, Widgets.spacer(), remove);
    }

    private void remove(Requirement requirement) {
        List<Requirement> kept = new ArrayList<>(bench.workspace().project().requirements());
        kept.removeIf(requirement::equals);
        bench.workspace().edit("Remove a requirement", project -> project.withRequirements(List.copyOf(kept)));
    }

    /** From the open study or the totals, if either has it. */
    private Optional<Figure> presentValueOf(BoundedFigure chosen) {
        Stream<Figure> totals = bench.totals().totals().get().entrySet().stream()
                .filter(total -> total.getKey().study().equals(chosen.study()))
                .flatMap(total -> total.getValue().figure().stream());
        Stream<Figure> open = bench.results().figuresOfOpenStudy().stream()
                .filter(any -> chosen.study().equals(bench.workspace().study().get()));
        return Stream.concat(open, totals)
                .filter(known -> known.isOf(chosen.type()))
                .findFirst();
    }

    private void toggleForm() {
        List<Figure> figures = bench.results().figuresOfOpenStudy();
        figure.getItems()
                .setAll(BoundedFigure.offeredWith(bench.workspace().study().get(), figures));
        figure.setValue(figure.getItems().get(0));
        bound.clear();
        Widgets.show(form, !form.isVisible());
        bound.requestFocus();
        scrollIntoView();
    }

    /** This pane is at the foot of its page, so a row that is added would otherwise be out of sight. */
    private void scrollIntoView() {
        Stream.iterate(getParent(), Objects::nonNull, Node::getParent)
                .filter(ScrollPane.class::isInstance)
                .map(ScrollPane.class::cast)
                .findFirst()
                .ifPresent(page -> {
                    page.applyCss();
                    page.layout();
                    page.setVvalue(page.getVmax());
                });
    }

    private void add() {
        BoundedFigure chosen = figure.getValue();
        if (chosen == null) {
            throw new BadInputException("Choose the figure to bound.");
        }
        Requirement requirement = Requirement.of(
                chosen.study().id(),
                chosen.type().key(),
                side.getValue().equals("at least"),
                Quantities.parse(bound.getText(), chosen.type().unit()));
        bench.workspace().edit("Add a requirement", project -> project.requiring(List.of(requirement)));
        awaitsVerdict = true;
        Widgets.show(form, false);
    }
}
