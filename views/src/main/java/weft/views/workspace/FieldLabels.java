package weft.views.workspace;

import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import weft.core.parameter.Parameter;
import weft.core.text.Words;
import weft.design.Property;
import weft.project.Registry;

/** Messages name a setting by its key, which is what a command takes. The window shows the label of its field instead. */
public final class FieldLabels {
    /** Keys that messages use as ordinary words. */
    private static final Set<String> WORDS = Set.of("scale-out", "cut-through", "groups");

    private static final Map<String, Parameter<?>> BY_NAME = Stream.of(
                    Registry.PARAMETERS.stream(),
                    Registry.TEMPLATES.stream().flatMap(template -> template.parameters().stream()),
                    Property.ALL.stream())
            .flatMap(some -> some)
            .filter(parameter -> !WORDS.contains(parameter.name()))
            .collect(Collectors.toMap(Parameter::name, parameter -> parameter, (first, other) -> first));

    /** The user's own text is in quotes, and is passed over. */
    private static final Pattern WORD =
            Pattern.compile("(?<!\\w)'[^']*'|(?<![\\w./:-])([a-z]+(?:-[a-z]+)*)(?:=([\\w-]+))?(?![\\w/-]|\\.\\w)");

    /** A key of one word may be plain English, so it counts only after one of these. */
    private static final Pattern ADVICE =
            Pattern.compile("(?i)(?<!\\b(a|is) )\\b(set|raise|lower|turn|out of) $|” or $");

    private FieldLabels() {}

    public static String in(String message) {
        StringBuilder shown = new StringBuilder();
        Matcher word = WORD.matcher(message);
        while (word.find()) {
            word.appendReplacement(shown, "");
            Parameter<?> setting = word.group(1) == null ? null : BY_NAME.get(word.group(1));
            if (setting != null && word.start() == 0 && message.startsWith(": ", word.end())) {
                shown.append(setting.label());
            } else if (setting != null
                    && (word.group().matches(".*[-=].*")
                            || ADVICE.matcher(shown).find())) {
                shown.append("“" + setting.label() + "”"
                        + (word.group(2) == null ? "" : " to " + Words.labelOf(word.group(2))));
            } else {
                shown.append(word.group());
            }
        }
        return word.appendTail(shown).toString();
    }
}
