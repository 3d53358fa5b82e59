package weft.views.workspace;

import java.awt.geom.Rectangle2D;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import weft.core.text.BadInputException;
import weft.core.text.Words;
import weft.decision.odds.Estimate;
import weft.fabric.Network;
import weft.project.Exhibit;
import weft.project.Range;
import weft.project.ReviewPlan;
import weft.studies.Plot;
import weft.studies.Study;
import weft.views.paint.Picture;
import weft.views.plan.CanvasView;

/** Changes to what the author adds to the review. A refused change throws. */
public record ReviewEditor(Workspace workspace, Results results, Pictures pictures) {
    public void plan(String label, UnaryOperator<ReviewPlan> change) {
        edit(label, false, change);
    }

    public void setRange(Estimate estimate, String text) {
        Range range = estimate.parse(text);
        edit("Set a range", false, plan -> plan.withRange(estimate.key(), range));
    }

    /** Each letter is kept at once, so that saving loses none, and a run of them is undone as one. */
    public void write(String label, UnaryOperator<ReviewPlan> change) {
        edit(label, true, change);
    }

    /** One of the open study's plots, for the design in hand. */
    public void addPlot(Plot plot) {
        add(new Exhibit.OfPlot(
                plot.title(),
                "",
                workspace.project().name(),
                workspace.study().get().id(),
                plot.key()));
    }

    /** One that has all the designs side by side. */
    public void addPlotOfAll(Plot plot, Study<?> study) {
        add(new Exhibit.OfPlot(plot.title(), "", "", study.id(), plot.key()));
    }

    public void addSnapshot(String title, byte[] png) {
        add(new Exhibit.Snapshot(
                title,
                "",
                LocalDate.now(ZoneId.systemDefault()).toString(),
                Base64.getEncoder().encodeToString(png)));
    }

    /** What the canvas draws now, as much of it as is in {@code sight}. */
    public void addCanvas(Rectangle2D sight) {
        Picture picture = pictures.picture().get();
        if (picture.bounds().isEmpty()) {
            throw new BadInputException("There is nothing on the canvas.");
        }
        Optional<Exhibit.Colours> colours = results.outcomeOfOpenStudy()
                .flatMap(
                        outcome -> outcome.colouringCalled(workspace.colouring().get())
                                .map(colouring -> new Exhibit.Colours(
                                        outcome.study().id(),
                                        colouring.label(),
                                        pictures.time().get())));
        Network network = picture.layout().network();
        String title = picture.view() == CanvasView.WIRING
                ? network.label() + " network"
                : picture.view().label();
        add(new Exhibit.OfCanvas(
                title
                        + colours.map(shown -> ", " + Words.inSentence(shown.colouring()))
                                .orElse(""),
                "",
                workspace.project().name(),
                Words.keyOf(picture.view()),
                network,
                colours,
                Optional.of(new Exhibit.Area(sight.getX(), sight.getY(), sight.getWidth(), sight.getHeight()))
                        .filter(any -> !sight.contains(picture.bounds()))));
    }

    public void caption(int place, String text) {
        editExhibits("Caption a picture", all -> all.set(place, all.get(place).withCaption(text)));
    }

    public void remove(int place) {
        editExhibits("Remove a picture", all -> all.remove(place));
    }

    private void add(Exhibit exhibit) {
        edit("Add to the review", false, plan -> plan.adding(exhibit));
        workspace.tell("It is in the review. You can give it a caption in the Report workspace.");
    }

    private void editExhibits(String label, Consumer<List<Exhibit>> change) {
        List<Exhibit> all = new ArrayList<>(workspace.project().review().exhibits());
        change.accept(all);
        edit(label, false, plan -> plan.withExhibits(all));
    }

    private void edit(String label, boolean continues, UnaryOperator<ReviewPlan> change) {
        workspace.edit(label, continues, project -> project.withReview(change.apply(project.review())));
    }
}
