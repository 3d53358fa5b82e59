package weft.study;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import weft.units.Unit;

/** Collects a result's figures in order. A figure joins the list once it has been told what it {@link Entry#means}. */
public final class FigureList {
    private final List<Figure> figures = new ArrayList<>();

    /** A figure that still lacks its meaning. */
    public final class Entry {
        private final Function<String, Figure> explained;

        private Entry(Function<String, Figure> explained) {
            this.explained = explained;
        }

        public Entry betterIf(Better way) {
            return new Entry(explained.andThen(figure -> figure.betterIf(way)));
        }

        public void means(String meaning) {
            add(explained.apply(meaning));
        }
    }

    public Entry add(String key, String label, double value, Unit unit) {
        return new Entry(meaning -> Figure.of(key, label, meaning, value, unit));
    }

    /** The mean of one sample from each run. */
    public Entry add(String key, String label, double[] samples, Unit unit) {
        return new Entry(meaning -> Figure.meanOf(key, label, meaning, samples, unit));
    }

    public Entry headline(String key, String label, double value, Unit unit) {
        return new Entry(meaning -> Figure.of(key, label, meaning, value, unit).asHeadline());
    }

    public Entry headline(String key, String label, double[] samples, Unit unit) {
        return new Entry(
                meaning -> Figure.meanOf(key, label, meaning, samples, unit).asHeadline());
    }

    public Entry count(String key, String label, long count) {
        return add(key, label, (double) count, Unit.NUMBER);
    }

    public void add(Figure figure) {
        figures.add(figure);
    }

    public List<Figure> toList() {
        return List.copyOf(figures);
    }
}
