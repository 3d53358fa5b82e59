package weft.io.project;

import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import weft.core.text.Words;
import weft.io.text.Json;
import weft.io.text.JsonValue;
import weft.project.Range;
import weft.project.ReviewPlan;
import weft.project.Section;

/** A project's plan for its review. */
final class ReviewJson {
    private ReviewJson() {}

    static ReviewPlan read(JsonValue json) {
        json.allowing("settings", "recommendation", "notes", "sections", "comments", "exhibits", "ranges");
        Set<Section> sections = json.find("sections")
                .map(names -> names.items().stream()
                        .map(name -> name.constant(Section.class))
                        .collect(toSet()))
                .orElse(Section.MAIN);
        Map<Section, String> comments = new HashMap<>();
        json.members("comments")
                .forEach((key, text) ->
                        comments.put(text.checked(() -> Words.constant(Section.class, key)), text.text()));
        Map<String, Range> ranges = new HashMap<>();
        json.members("ranges").forEach((key, range) -> ranges.put(key, readRange(range)));
        return new ReviewPlan(
                SettingsJson.read(json.members("settings"), ReviewPlan.PARAMETERS),
                json.text("recommendation", ""),
                json.text("notes", ""),
                sections,
                comments,
                json.items("exhibits").stream().map(ExhibitJson::read).toList(),
                ranges);
    }

    static ObjectNode write(ReviewPlan plan) {
        ObjectNode json = Json.object();
        json.set("settings", SettingsJson.write(plan.settings()));
        if (!plan.recommendation().isEmpty()) {
            json.put("recommendation", plan.recommendation());
        }
        json.put("notes", plan.notes());
        plan.sections().stream().map(Words::keyOf).forEach(json.putArray("sections")::add);
        plan.comments()
                .forEach((section, text) -> json.withObjectProperty("comments").put(Words.keyOf(section), text));
        plan.exhibits()
                .forEach(exhibit -> ExhibitJson.write(
                        exhibit, json.withArrayProperty("exhibits").addObject()));
        plan.ranges()
                .forEach((key, range) -> json.withObjectProperty("ranges")
                        .putObject(key)
                        .put("value", range.value())
                        .put("low", range.low())
                        .put("high", range.high()));
        return json;
    }

    private static Range readRange(JsonValue json) {
        json.allowing("value", "low", "high");
        double value = json.get("value").number();
        double low = json.get("low").number();
        double high = json.get("high").number();
        return json.checked(() -> new Range(value, low, high));
    }
}
