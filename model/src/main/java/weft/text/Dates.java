package weft.text;

import java.text.Normalizer;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.Month;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Reads dates and times in their usual spellings, and never guesses between day and month. One with no zone is in UTC. */
public final class Dates {
    private static final List<String> MONTHS = Stream.of(Month.values())
            .map(month -> month.name().toLowerCase(Locale.ROOT))
            .toList();
    private static final Pattern FILLER =
            Pattern.compile("t|z|utc|gmt|at|st|nd|rd|th|(mon|tue|wed|thu|fri|sat|sun)[a-z]*|[年月日년월일]");
    private static final Map<String, Integer> ZONE_HOURS =
            Map.of("est", -5, "edt", -4, "cdt", -5, "pst", -8, "pdt", -7, "cet", 1, "cest", 2, "jst", 9, "kst", 9);
    private static final Pattern CLOCK = Pattern.compile(
            "(?<!\\d)(\\d{1,2}):(\\d\\d)(?::(\\d\\d)(?:[.,](\\d{1,9}))?)?(?:\\h*(?:UTC|GMT)?([+-])(\\d\\d?):?(\\d\\d)?(?!\\d))?");
    private static final Pattern COMPACT =
            Pattern.compile("((?:19|20)\\d\\d)(\\d\\d)(\\d\\d)(?:[T _-]?(\\d\\d)(\\d\\d)(\\d\\d)?Z?)?");
    private static final Pattern TOKEN = Pattern.compile("\\d+|\\p{L}+");
    private static final int LONGEST = 64;
    private static final int ISO_LENGTH = "2025-03-04T05:06:07".length();

    public enum Order {
        AUTO,
        DAY_FIRST,
        MONTH_FIRST
    }

    /** {@code numbers} are the date's own, in the order written; {@code month} is 0 unless it is spelt out. */
    private record Parts(List<String> numbers, int month, double seconds, boolean hasPoints) {}

    private Dates() {}

    public static boolean isDate(String text) {
        return isIso(text) || split(text).isPresent();
    }

    /** The order that those of {@code dates} which can be read only one way agree on. */
    public static Order orderOf(Stream<String> dates) {
        List<Order> orders = dates.filter(text -> !isIso(text))
                .flatMap(text -> split(text).stream())
                .map(Dates::evidenceOf)
                .filter(order -> order != Order.AUTO)
                .distinct()
                .toList();
        return orders.size() == 1 ? orders.get(0) : Order.AUTO;
    }

    /** In seconds since 1970. */
    public static double parse(String text, Order order) {
        try {
            if (isIso(text)) {
                return (double) LocalDateTime.of(
                                number(text, 0, 4),
                                number(text, 5, 7),
                                number(text, 8, 10),
                                number(text, 11, 13),
                                number(text, 14, 16),
                                number(text, 17, 19))
                        .toEpochSecond(ZoneOffset.UTC);
            }
            Parts parts = split(text)
                    .orElseThrow(() -> new BadInputException(
                            Words.quote(text) + " is not a date with a year, such as 2025-03-04 14:30"));
            return (double) day(text, parts, order).toEpochSecond(LocalTime.MIDNIGHT, ZoneOffset.UTC) + parts.seconds();
        } catch (DateTimeException impossible) {
            throw new BadInputException(Words.quote(text) + " is no date that exists", impossible);
        }
    }

    /** The spelling of nearly every large log, which is read without patterns. */
    private static boolean isIso(String text) {
        if (text.length() != ISO_LENGTH && !(text.length() == ISO_LENGTH + 1 && text.endsWith("Z"))) {
            return false;
        }
        for (int i = 0; i < ISO_LENGTH; i++) {
            char found = text.charAt(i);
            char wanted = "0000-00-00T00:00:00".charAt(i);
            if (wanted == '0' ? found < '0' || found > '9' : found != wanted && !(wanted == 'T' && found == ' ')) {
                return false;
            }
        }
        return true;
    }

    private static Optional<Parts> split(String given) {
        if (given.length() > LONGEST) {
            return Optional.empty();
        }
        String text = Normalizer.normalize(given, Normalizer.Form.NFKC);
        Matcher compact = COMPACT.matcher(text);
        if (compact.matches()) {
            return Optional.of(new Parts(
                    List.of(compact.group(1), compact.group(2), compact.group(3)),
                    0,
                    3600 * group(compact, 4) + 60 * group(compact, 5) + group(compact, 6),
                    false));
        }
        Matcher clock = CLOCK.matcher(text);
        boolean hasClock = clock.find();
        String date = (hasClock ? text.substring(0, clock.start()) + " " + text.substring(clock.end()) : text)
                .toLowerCase(Locale.ROOT)
                .replace(".m.", "m");
        int hour = hasClock ? group(clock, 1) : 0;
        int zone = 0;
        int month = 0;
        List<String> numbers = new ArrayList<>();
        for (Matcher token = TOKEN.matcher(date); token.find(); ) {
            String word = token.group();
            if (word.charAt(0) <= '9') {
                numbers.add(word);
            } else if (word.equals("am") || word.equals("pm")) {
                hour = hour % 12 + (word.equals("pm") ? 12 : 0);
            } else if (monthOf(word) > 0) {
                month = monthOf(word);
            } else if (ZONE_HOURS.containsKey(word)) {
                zone = ZONE_HOURS.get(word);
            } else if (!FILLER.matcher(word).matches()) {
                return Optional.empty();
            }
        }
        boolean isWhole = numbers.size() == (month > 0 ? 2 : 3)
                && numbers.stream().allMatch(number -> number.length() <= 2 || number.length() == 4)
                && hour <= 24;
        return isWhole && (!hasClock || (group(clock, 2) < 60 && group(clock, 3) <= 60))
                ? Optional.of(new Parts(
                        numbers,
                        month,
                        3600.0 * (hour - zone) + (hasClock ? pastTheHour(clock) : 0),
                        date.contains(".")))
                : Optional.empty();
    }

    private static double pastTheHour(Matcher clock) {
        double fraction = clock.group(4) == null ? 0 : Double.parseDouble("0." + clock.group(4));
        int offset = ("-".equals(clock.group(5)) ? -1 : 1) * (3600 * group(clock, 6) + 60 * group(clock, 7));
        return 60 * group(clock, 2) + group(clock, 3) + fraction - offset;
    }

    private static LocalDate day(String text, Parts parts, Order order) {
        int[] numbers = parts.numbers().stream().mapToInt(Integer::parseInt).toArray();
        boolean yearFirst = parts.numbers().get(0).length() == 4;
        int written = numbers[yearFirst ? 0 : numbers.length - 1];
        int year = written < 100 ? written + (written < 70 ? 2000 : 1900) : written;
        if (parts.month() > 0) {
            return LocalDate.of(year, parts.month(), numbers[yearFirst ? 1 : 0]);
        }
        if (yearFirst) {
            return LocalDate.of(year, numbers[1], numbers[2]);
        }
        Order meant = order == Order.AUTO && parts.hasPoints() ? Order.DAY_FIRST : order;
        if (meant == Order.AUTO && numbers[0] != numbers[1]) {
            throw new BadInputException(
                    Words.quote(text)
                            + " is ambiguous: the file's dates do not settle whether the day or the month comes first. Say which, as in --log dates=day-first or month-first");
        }
        return meant == Order.MONTH_FIRST
                ? LocalDate.of(year, numbers[0], numbers[1])
                : LocalDate.of(year, numbers[1], numbers[0]);
    }

    private static Order evidenceOf(Parts parts) {
        if (parts.month() > 0 || parts.numbers().get(0).length() == 4) {
            return Order.AUTO;
        }
        return Integer.parseInt(parts.numbers().get(0)) > 12
                ? Order.DAY_FIRST
                : Integer.parseInt(parts.numbers().get(1)) > 12 ? Order.MONTH_FIRST : Order.AUTO;
    }

    private static int monthOf(String word) {
        return word.length() < 3
                ? 0
                : IntStream.range(0, MONTHS.size())
                                .filter(i -> MONTHS.get(i).startsWith(word))
                                .findFirst()
                                .orElse(-1)
                        + 1;
    }

    private static int group(Matcher matcher, int group) {
        return matcher.group(group) == null ? 0 : Integer.parseInt(matcher.group(group));
    }

    private static int number(String text, int from, int to) {
        return Integer.parseInt(text, from, to, 10);
    }
}
