package weft.io.project;

import com.fasterxml.jackson.databind.node.ObjectNode;
import weft.core.text.Words;
import weft.fabric.Network;
import weft.io.text.JsonValue;
import weft.project.Exhibit;

/** A picture of a review. Its kind shows in whether it has a {@code plot}, a {@code view} or a {@code png}. */
final class ExhibitJson {
    private ExhibitJson() {}

    static Exhibit read(JsonValue json) {
        String title = json.text("title", "");
        String caption = json.text("caption", "");
        if (json.find("png").isPresent()) {
            json.allowing("title", "caption", "date", "png");
            return new Exhibit.Snapshot(
                    title, caption, json.text("date", ""), json.get("png").text());
        }
        String alternative = json.text("alternative", "");
        if (json.find("plot").isPresent()) {
            json.allowing("title", "caption", "alternative", "study", "plot");
            return new Exhibit.OfPlot(
                    title,
                    caption,
                    alternative,
                    json.get("study").text(),
                    json.get("plot").text());
        }
        json.allowing("title", "caption", "alternative", "view", "network", "colours", "area");
        return new Exhibit.OfCanvas(
                title,
                caption,
                alternative,
                json.get("view").text(),
                json.get("network").constant(Network.class),
                json.find("colours").map(ExhibitJson::readColours),
                json.find("area").map(ExhibitJson::readArea));
    }

    static void write(Exhibit exhibit, ObjectNode json) {
        json.put("title", exhibit.title()).put("caption", exhibit.caption());
        if (exhibit instanceof Exhibit.Snapshot snapshot) {
            json.put("date", snapshot.date()).put("png", snapshot.png());
        } else if (exhibit instanceof Exhibit.OfPlot plot) {
            json.put("alternative", plot.alternative())
                    .put("study", plot.study())
                    .put("plot", plot.plot());
        } else if (exhibit instanceof Exhibit.OfCanvas canvas) {
            json.put("alternative", canvas.alternative())
                    .put("view", canvas.view())
                    .put("network", Words.keyOf(canvas.network()));
            canvas.colours()
                    .ifPresent(colours -> json.putObject("colours")
                            .put("study", colours.study())
                            .put("colouring", colours.colouring())
                            .put("time", colours.time()));
            canvas.area()
                    .ifPresent(area -> json.putObject("area")
                            .put("x", area.x())
                            .put("y", area.y())
                            .put("width", area.width())
                            .put("height", area.height()));
        }
    }

    private static Exhibit.Colours readColours(JsonValue json) {
        json.allowing("study", "colouring", "time");
        return new Exhibit.Colours(
                json.get("study").text(),
                json.get("colouring").text(),
                json.get("time").number());
    }

    private static Exhibit.Area readArea(JsonValue json) {
        json.allowing("x", "y", "width", "height");
        return new Exhibit.Area(
                json.get("x").number(),
                json.get("y").number(),
                json.get("width").number(),
                json.get("height").number());
    }
}
