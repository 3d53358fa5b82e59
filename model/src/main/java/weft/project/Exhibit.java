package weft.project;

import java.util.Optional;
import weft.fabric.Network;

/** A picture that the author has added to a review. One of a design is drawn anew each time, so that it never shows an earlier state. */
public sealed interface Exhibit {
    /** What it is called in a list. */
    String title();

    /** The author's words under it. */
    String caption();

    Exhibit withCaption(String text);

    /** After an alternative has been given another name. */
    Exhibit renaming(String from, String to);

    /** One of a study's plots. The {@code alternative} is empty for one that sets all of them side by side. */
    record OfPlot(String title, String caption, String alternative, String study, String plot) implements Exhibit {
        @Override
        public Exhibit withCaption(String text) {
            return new OfPlot(title, text, alternative, study, plot);
        }

        @Override
        public Exhibit renaming(String from, String to) {
            return alternative.equals(from) ? new OfPlot(title, caption, to, study, plot) : this;
        }
    }

    /**
     * What the canvas showed.
     *
     * @param view the key of what the canvas drew, such as the wiring or the floor
     * @param area nothing, for the whole of it
     */
    record OfCanvas(
            String title,
            String caption,
            String alternative,
            String view,
            Network network,
            Optional<Colours> colours,
            Optional<Area> area)
            implements Exhibit {
        @Override
        public Exhibit withCaption(String text) {
            return new OfCanvas(title, text, alternative, view, network, colours, area);
        }

        @Override
        public Exhibit renaming(String from, String to) {
            return alternative.equals(from) ? new OfCanvas(title, caption, to, view, network, colours, area) : this;
        }
    }

    /** One of a study's colourings, at a time in seconds. */
    record Colours(String study, String colouring, double time) {}

    /** In canvas units. */
    record Area(double x, double y, double width, double height) {}

    /**
     * A plot that would take too long to make again, such as a sweep's or a search's.
     *
     * @param date on which it was added, as in {@code 2027-01-31}
     * @param png in Base64
     */
    record Snapshot(String title, String caption, String date, String png) implements Exhibit {
        @Override
        public Exhibit withCaption(String text) {
            return new Snapshot(title, text, date, png);
        }

        @Override
        public Exhibit renaming(String from, String to) {
            return this;
        }
    }
}
