package weft.core.text;

import static java.util.stream.Collectors.joining;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.regex.Pattern;
import weft.core.units.Unit;

/** Small pieces of English for messages. */
public final class Words {
    private static final int LONGEST_QUOTE = 60;

    private static final int MOST_QUOTES = 40;

    /** Rules ask for a few keys once for each link. */
    private static final Map<Enum<?>, String> KEYS = new ConcurrentHashMap<>();

    private static final Pattern ACRONYM = Pattern.compile(
            "\\b(cbfc|cpo|dcqcn|ddm|dgx|ecmp|ecn|fec|gpt|llr|lpo|ml|moe|nccl|nic|oss|pat|pfc|pmd|a3b|(a|b|bf|fp|gb|h|k|mi|nvl|v)\\d+x?)\\b");

    private Words() {}

    /** A user's text inside a message: short however long it was. */
    public static String quote(String text) {
        String brief = text.length() > LONGEST_QUOTE ? text.substring(0, LONGEST_QUOTE) + "…" : text;
        return "'" + brief + "'";
    }

    /** A list of such texts, short however many they are. */
    public static String quoted(List<String> texts) {
        return texts.stream()
                        .limit(MOST_QUOTES)
                        .map(Words::quote)
                        .map(Words::oneLine)
                        .collect(joining(", "))
                + (texts.size() > MOST_QUOTES ? " and " + (texts.size() - MOST_QUOTES) + " more" : "");
    }

    /** Users' text may hold line breaks, or escape codes that a terminal would obey. */
    public static String oneLine(String text) {
        return text.replaceAll("\\p{Cntrl}", " ");
    }

    public static String count(long count, String singular) {
        String plural = singular.endsWith("ch") || singular.endsWith("ss") ? singular + "es" : singular + "s";
        return Unit.NUMBER.format((double) count) + " " + (count == 1 ? singular : plural);
    }

    /** {@code PACKET_SWITCH} as files and commands spell it: {@code packet-switch}. */
    public static String keyOf(Enum<?> constant) {
        return KEYS.computeIfAbsent(
                constant, key -> key.name().toLowerCase(Locale.ROOT).replace('_', '-'));
    }

    /** A choice's key as a reader would write it: {@code DGX-H100} for {@code dgx-h100}. */
    public static String labelOf(String key) {
        return capitalised(ACRONYM.matcher(key)
                .replaceAll(found -> found.group().toUpperCase(Locale.ROOT))
                .replaceFirst("^tor$", "ToR")
                .replace("deepseek", "DeepSeek")
                .replace("zcube", "ZCube")
                .replace("vera-rubin-", "Vera Rubin ")
                .replaceAll("(?<=\\d)b\\b", "B"));
    }

    /** A share to two digits, as in {@code 4.4%}. */
    public static String percent(double share) {
        return new BigDecimal(100 * share).round(new MathContext(2)).toPlainString() + "%";
    }

    /** With its sign, as in {@code +4.2%}. */
    public static String change(double share) {
        return Math.abs(share) < 0.0005 ? "0%" : (share < 0 ? "−" : "+") + percent(Math.abs(share));
    }

    /** As in a sentence: {@code A, B and C}. */
    public static String listed(List<String> items) {
        int last = items.size() - 1;
        return last < 1
                ? String.join("", items)
                : String.join(", ", items.subList(0, last)) + " and " + items.get(last);
    }

    /** The constant that {@link #keyOf} spells as {@code text}. */
    public static <E extends Enum<E>> E constant(Class<E> type, String text) {
        return pick(List.of(type.getEnumConstants()), Words::keyOf, text);
    }

    /** The option whose key is {@code text}, in any letter case, or a complaint that lists the keys. */
    public static <T> T pick(Collection<T> options, Function<T, String> key, String text) {
        String wanted = text.strip();
        for (T option : options) {
            if (key.apply(option).equalsIgnoreCase(wanted)) {
                return option;
            }
        }
        throw new BadInputException(
                quote(text) + " is not one of " + options.stream().map(key).collect(joining(", ")));
    }

    /** The two sides of {@code KEY=VALUE}. */
    public static Map.Entry<String, String> pair(String text) {
        int equals = text.indexOf('=');
        if (equals <= 0) {
            throw new BadInputException(quote(text) + " is not KEY=VALUE");
        }
        return Map.entry(text.substring(0, equals).strip(), text.substring(equals + 1));
    }

    /** A label as it stands within a sentence. One that opens with an acronym keeps it. */
    public static String inSentence(String label) {
        return label.matches("\\p{Lu}[\\p{Ll} ].*")
                ? Character.toLowerCase(label.charAt(0)) + label.substring(1)
                : label;
    }

    public static String capitalised(String text) {
        return text.isEmpty() ? text : Character.toUpperCase(text.charAt(0)) + text.substring(1);
    }

    /** Like {@link String#strip}, but also drops the no-break and zero-width spaces that pasting leaves. */
    public static String trim(String text) {
        return text.replace('\u00A0', ' ')
                .replace('\u202F', ' ')
                .replace("\u200B", "")
                .strip();
    }
}
