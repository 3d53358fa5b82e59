package weft.views.results;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import javafx.scene.Node;
import weft.studies.Plot;
import weft.studies.Result;
import weft.views.widgets.Widgets;

/** Lays out a result that is not the open study's, such as a sweep or a comparison, from top to bottom. */
record ResultParts(ExportMenus exports, Optional<Consumer<Plot>> addToReview) {
    private static final int PLOT_HEIGHT = 230;
    private static final int MOST_WIDTH = 900;

    ResultParts(ExportMenus exports) {
        this(exports, Optional.empty());
    }

    /** {@code markClicked} is given the number of a plot's point. */
    List<Node> of(Result result, IntConsumer markClicked) {
        List<Node> nodes = new ArrayList<>();
        nodes.add(Widgets.paragraph(result.caption() + ".", "muted"));
        result.plots().forEach(plot -> nodes.add(plot(plot, markClicked)));
        result.findings().forEach(finding -> nodes.add(FindingsView.rowFor(finding, exports.bench(), () -> {})));
        nodes.addAll(exports.grids(result.tables()));
        result.attachments().forEach(attachment -> nodes.add(exports.button(attachment)));
        return nodes;
    }

    Node plot(Plot plot, IntConsumer markClicked) {
        PlotView view = new PlotView(exports, addToReview);
        view.show(plot, Optional.empty());
        view.withoutCursor(markClicked);
        int rows = plot instanceof Plot.Bars bars
                ? bars.bars().size()
                : plot instanceof Plot.Stacks stacks
                        ? stacks.stacks().size() + 1
                        : plot instanceof Plot.Spreads spreads
                                ? spreads.spreads().size()
                                : 0;
        view.setMinHeight(rows == 0 ? PLOT_HEIGHT : Math.min(PLOT_HEIGHT * 1.3, 70 + 26.0 * Math.max(2, rows)));
        view.setMaxWidth(MOST_WIDTH);
        return view;
    }
}
