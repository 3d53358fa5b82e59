package weft.views.results;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.awt.Graphics2D;
import java.awt.geom.Rectangle2D;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import javafx.scene.Node;
import javafx.scene.control.MenuItem;
import org.jfree.chart.JFreeChart;
import weft.studies.Plot;
import weft.studies.Result;
import weft.studies.Table;
import weft.views.export.DrawingFormat;
import weft.views.widgets.FilePicker;
import weft.views.widgets.Images;
import weft.views.widgets.TableGrid;
import weft.views.widgets.Widgets;
import weft.views.workspace.Workbench;

/** The ways to copy or save a plot, a table or a study's file. */
public record ExportMenus(Workbench bench, FilePicker picker) {
    private static final int WIDTH = 720;
    private static final int HEIGHT = 360;

    /** The plot is painted afresh, on white and at one size, whatever the window looks like. With no way to {@code addToReview}, the review gets that picture. */
    void offerPlot(Node node, Plot plot, Supplier<JFreeChart> chart, Optional<Consumer<Plot>> addToReview) {
        Consumer<Graphics2D> painter =
                graphics -> chart.get().draw(graphics, new Rectangle2D.Double(0, 0, WIDTH, HEIGHT));
        List<MenuItem> items = new ArrayList<>();
        Consumer<Plot> snapshot = shown ->
                bench.reviewEditor().addSnapshot(shown.title(), DrawingFormat.PNG.write(WIDTH, HEIGHT, painter));
        items.add(Widgets.item(
                "Add to the review", () -> addToReview.orElse(snapshot).accept(plot)));
        items.add(Widgets.item("Copy the plot", () -> Images.copy(DrawingFormat.image(WIDTH, HEIGHT, painter))));
        for (DrawingFormat format : DrawingFormat.values()) {
            Supplier<byte[]> content = () -> format.write(WIDTH, HEIGHT, painter);
            items.add(Widgets.item("Save as " + format + "…", () -> save(plot.key() + format.suffix(), content)));
        }
        Widgets.addContextMenu(node, items);
    }

    /** A table with no rows is left out. */
    List<Node> grids(List<Table> tables) {
        return tables.stream()
                .filter(table -> !table.rows().isEmpty())
                .map(this::grid)
                .toList();
    }

    private Node grid(Table table) {
        Node grid = new TableGrid(table);
        MenuItem copy = Widgets.item("Copy the table", () -> Widgets.copyToClipboard(table.toTabbedText()));
        MenuItem save = Widgets.item("Save as CSV…", () -> saveText(table.key() + ".csv", table::toCsv));
        Widgets.addContextMenu(grid, List.of(copy, save));
        return grid;
    }

    Node button(Result.Attachment attachment) {
        return Widgets.button(
                "Save: " + attachment.label() + "…",
                "save-" + attachment.key(),
                () -> saveText(attachment.fileName(), attachment.text()));
    }

    void save(String fileName, Supplier<byte[]> content) {
        picker.toSave(fileName).ifPresent(file -> bench.documents().write(file, content));
    }

    private void saveText(String fileName, Supplier<String> text) {
        save(fileName, () -> text.get().getBytes(UTF_8));
    }
}
