package weft.studies;

import java.util.List;
import java.util.Optional;
import java.util.function.DoubleFunction;
import java.util.function.Supplier;
import java.util.stream.Stream;
import weft.fabric.Finding;
import weft.fabric.Network;

/**
 * What a study shows, in the few shapes that views and reports know. Keys are stable, since scripts rely on them.
 *
 * @param caption one line on what was studied, such as the trace and the number of runs
 * @param derivations the inputs that the study worked out for itself
 * @param colourings ways to show it on the canvas
 */
public record Result(
        String caption,
        List<Figure> figures,
        List<Plot> plots,
        List<Table> tables,
        List<Derivation> derivations,
        List<Finding> findings,
        List<Colouring> colourings,
        List<Attachment> attachments) {
    /** A file that can be saved from it, for another tool or a later run. {@code fileName} is the name to suggest. */
    public record Attachment(String key, String label, String fileName, Supplier<String> text) {}

    public Result(
            String caption,
            List<Figure> figures,
            List<Plot> plots,
            List<Table> tables,
            List<Derivation> derivations,
            List<Finding> findings,
            List<Colouring> colourings) {
        this(caption, figures, plots, tables, derivations, findings, colourings, List.of());
    }

    /** One with no derived inputs, and nothing to show on the canvas. */
    public static Result of(
            String caption, List<Figure> figures, List<Plot> plots, List<Table> tables, List<Finding> findings) {
        return new Result(caption, figures, plots, tables, List.of(), findings, List.of());
    }

    /** An input with where it came from. {@code key} is that of the parameter that overrides it, if there is one. */
    public record Derivation(String key, String label, String value, String origin) {}

    /** Computes the canvas overlay for a moment on demand. One that never changes ignores the time. */
    public record Colouring(String label, DoubleFunction<Overlay> at, Optional<Network> reportedOn) {
        /** One that a report does not draw beside its study's plots. */
        public Colouring(String label, DoubleFunction<Overlay> at) {
            this(label, at, Optional.empty());
        }
    }

    public Optional<Figure> figure(FigureType type) {
        return figure(type.key());
    }

    /** For a key that the user has typed or stored. */
    public Optional<Figure> figure(String key) {
        return figures.stream().filter(figure -> figure.key().equals(key)).findFirst();
    }

    public <P extends Plot> Optional<P> plot(PlotType<P> type) {
        return plot(type.key()).map(type.shape()::cast);
    }

    public Optional<Plot> plot(String key) {
        return plots.stream().filter(plot -> plot.key().equals(key)).findFirst();
    }

    public List<Figure> headlines() {
        return figures.stream().filter(Figure::headline).toList();
    }

    /** The plot that the time cursor runs along. */
    public Optional<Plot.Timed> timeline() {
        return plots.stream()
                .filter(Plot.Timed.class::isInstance)
                .map(Plot.Timed.class::cast)
                .filter(plot -> plot.hasCursor() && plot.duration() > 0)
                .findFirst();
    }

    public Result with(List<Derivation> moreDerivations, List<Finding> moreFindings) {
        return new Result(
                caption,
                figures,
                plots,
                tables,
                Stream.concat(moreDerivations.stream(), derivations.stream()).toList(),
                Stream.concat(findings.stream(), moreFindings.stream()).toList(),
                colourings,
                attachments);
    }

    /** With a sentence added to its caption, unless that is empty. */
    public Result noting(String sentence) {
        return sentence.isEmpty()
                ? this
                : new Result(
                        caption + ". " + sentence,
                        figures,
                        plots,
                        tables,
                        derivations,
                        findings,
                        colourings,
                        attachments);
    }
}
