package weft.core.units;

import static weft.core.units.Multiple.read;
import static weft.core.units.Multiple.written;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** What a number measures. Values are always held in the base unit; multiples exist only in text. */
@SuppressWarnings("ImmutableEnumChecker") // the list and its records are immutable
public enum Unit {
    NUMBER("", written("", "1")),
    GPUS("GPUs", written("GPUs", "1", "GPU")),
    RATIO("", written("%", "0.01", "percent")),
    FACTOR("", written("×", "1", "x", "times")),
    SECONDS(
            "s",
            written("ps", "1e-12"),
            written("ns", "1e-9"),
            written("µs", "1e-6", "us", "μs"),
            written("ms", "1e-3"),
            written("s", "1", "sec", "secs", "second", "seconds"),
            written("min", "60", "mins", "minute", "minutes"),
            written("h", "3600", "hr", "hrs", "hour", "hours"),
            written("d", "86400", "day", "days"),
            read("w", "604800", "week", "weeks"),
            written("y", "31536000", "yr", "year", "years")),
    METRES(
            "m",
            read("mm", "0.001"),
            read("cm", "0.01", "centimetres", "centimeters"),
            written("m", "1", "metre", "metres", "meter", "meters"),
            written("km", "1000", "kilometres", "kilometers"),
            read("in", "0.0254", "inch", "inches"),
            read("ft", "0.3048", "foot", "feet"),
            read("yd", "0.9144", "yards"),
            read("mi", "1609.344", "mile", "miles")),
    /** A small b is a bit, but in a symbol that is all in lower case, as in {@code size_gb}. */
    BYTES(
            "B",
            written("B", "1", "byte", "bytes"),
            written("KiB", "1024"),
            written("MiB", "1048576"),
            written("GiB", "1073741824"),
            written("TiB", "1099511627776"),
            read("kB", "1e3", "KB", "kb", "kilobytes"),
            read("MB", "1e6", "mb", "megabytes"),
            read("GB", "1e9", "gb", "gigabytes"),
            read("TB", "1e12", "tb", "terabytes"),
            read("bit", "0.125", "bits"),
            read("kbit", "125", "Kb", "kbits", "kilobits"),
            read("Mbit", "125e3", "Mb", "Mbits", "megabits"),
            read("Gbit", "125e6", "Gb", "Gbits", "gigabits"),
            read("Tbit", "125e9", "Tb", "Tbits", "terabits")),
    BITS_PER_SECOND(
            "b/s",
            written("b/s", "1", "bps"),
            written("Mb/s", "1e6", "M", "Mbps", "Mbit/s", "mbps", "mb/s"),
            written("Gb/s", "1e9", "G", "Gbps", "Gbit/s", "gbps", "gb/s"),
            written("Tb/s", "1e12", "T", "Tbps", "Tbit/s", "tbps", "tb/s"),
            read("kb/s", "1e3", "kbps", "Kbps", "kbit/s"),
            read("MB/s", "8e6", "MBps"),
            read("GB/s", "8e9", "GBps"),
            read("TB/s", "8e12", "TBps")),
    /** Bits per second, shown as nccl-tests prints a bus bandwidth. */
    BUS_BANDWIDTH("b/s", written("GB/s", "8e9")),
    WATTS("W", written("W", "1", "watt", "watts"), written("kW", "1e3"), written("MW", "1e6"), read("mW", "1e-3")),
    DOLLARS(
            "$",
            written("$", "1", "USD", "US$", "$USD", "dollars"),
            read("k$", "1e3", "k", "$k", "kUSD", "thousand", "$thousand"),
            read("M$", "1e6", "M", "$M", "MUSD", "million", "$million")),
    DECIBELS("dB", written("dB", "1")),
    DBM("dBm", written("dBm", "1")),
    DECIBELS_PER_KILOMETRE("dB/km", written("dB/km", "1")),
    DECIBELS_PER_DEGREE("dB/°C", written("dB/°C", "1", "dB/C", "dB/K")),
    CELSIUS("°C", written("°C", "1", "C")),
    HERTZ("Hz", written("Hz", "1"), written("kHz", "1e3"), written("MHz", "1e6"), written("GHz", "1e9")),
    /** Failures in a billion hours. */
    FIT("FIT", written("FIT", "1")),
    FLOPS(
            "FLOP/s",
            written("FLOP/s", "1", "FLOPS"),
            written("TFLOP/s", "1e12", "TFLOPS"),
            written("PFLOP/s", "1e15", "PFLOPS"),
            written("EFLOP/s", "1e18", "EFLOPS")),
    TOKENS(
            "",
            written("", "1"),
            written("M", "1e6", "million"),
            written("B", "1e9", "billion"),
            written("T", "1e12", "trillion"));

    public static final double HOUR = 3600;
    public static final double DAY = 24 * HOUR;
    public static final double YEAR = 365 * DAY;

    private static final MathContext DISPLAY_DIGITS = new MathContext(3, RoundingMode.HALF_UP);
    private static final int SHORT_DIGITS = 7;
    private static final double SMALLEST_PLAIN = 1e-3;
    private static final double SMALLEST_PERCENT = 1e-7;

    private final String symbol;
    private final List<Multiple> multiples;
    private final List<Multiple> writtenMultiples;
    private final Map<String, Multiple> bySpelling = new HashMap<>();

    Unit(String symbol, Multiple... multiples) {
        this.symbol = symbol;
        this.multiples = List.of(multiples);
        this.writtenMultiples = Stream.of(multiples).filter(Multiple::written).toList();
        for (Multiple multiple : multiples) {
            bySpelling.put(multiple.symbol(), multiple);
            multiple.aliases().forEach(alias -> bySpelling.put(alias, multiple));
        }
    }

    /** The base unit's symbol, as JSON output gives it. Empty for counts and fractions. */
    public String symbol() {
        return symbol;
    }

    public List<Multiple> multiples() {
        return multiples;
    }

    /** The multiple that is spelt exactly so. */
    public Optional<Multiple> multipleSpelt(String spelling) {
        return Optional.ofNullable(bySpelling.get(spelling));
    }

    /** The largest written multiple of which {@code value} holds at least one. */
    public Multiple multipleFor(double value) {
        return writtenMultiples.get(indexFor(value));
    }

    private int indexFor(double value) {
        double magnitude = value == 0 ? 1 : Math.abs(value);
        int index = writtenMultiples.size() - 1;
        while (index > 0 && !(writtenMultiples.get(index).size().doubleValue() <= magnitude)) {
            index--;
        }
        return index;
    }

    /** As {@link #multipleFor}, but large sums of money are in millions or thousands, so that an axis's ticks stay short. */
    public Multiple axisMultipleFor(double value) {
        if (this == DOLLARS && Math.abs(value) >= 1e4) {
            return Math.abs(value) >= 1e6 ? written("million $", "1e6") : written("thousand $", "1e3");
        }
        return multipleFor(value);
    }

    /** For reading: about three significant digits, and never fewer than the whole part has. */
    public String format(double value) {
        if (!Double.isFinite(value)) {
            return "unknown";
        }
        if (this == GPUS && value == 1) {
            return "1 GPU";
        }
        Multiple multiple = multipleFor(value);
        double scaled = multiple.fromBase(value);
        boolean hundredths = switch (this) {
            case RATIO -> value == 0 || Math.abs(scaled) >= 0.01;
            case DOLLARS ->
                Math.abs(scaled) < 100
                        && (Math.abs(scaled) >= 0.1 || Math.abs(100 * scaled - Math.rint(100 * scaled)) < 1e-6);
            case DECIBELS -> value == 0 || Math.abs(scaled) >= 0.01;
            default -> false;
        };
        if (this == RATIO && !hundredths) {
            return Math.abs(scaled) < SMALLEST_PERCENT
                    ? "about 0%"
                    : multiple.attachTo(rounded(scaled).toPlainString());
        }
        return multiple.attachTo(hundredths ? String.format(Locale.ROOT, "%.2f", scaled) : digits(scaled));
    }

    /** As {@link #format}, but a large sum of money has three digits, as in {@code $181 M}, and a share has no more than two decimals. */
    public String brief(double value) {
        if (this == DOLLARS && Double.isFinite(value) && value >= 1e5) {
            double shown = rounded(value).doubleValue();
            return shown >= 1e6 ? "$" + digits(value / 1e6) + " M" : format(shown);
        }
        return format(this == RATIO && Math.abs(value) < 1e-4 ? Math.rint(value * 1e4) / 1e4 : value);
    }

    /** Two values with their unit once, where they share it: {@code 0.49–0.55%}. */
    public String formatRange(double low, double high) {
        String from = format(low);
        String suffix = multipleFor(high).attachTo("");
        return (from.endsWith(suffix) ? from.substring(0, from.length() - suffix.length()) : from)
                + (low < 0 ? " to " : "–")
                + format(high);
    }

    /** For fields and files: text that reads back as the very same double. */
    public String exact(double value) {
        BigDecimal decimal = BigDecimal.valueOf(value);
        // Sizes come in powers of ten as often as in powers of two.
        boolean isDecimalSize = this == BYTES && value >= 1e6 && value < 1e15 && value % 1e6 == 0;
        if (isDecimalSize) {
            return value % 1e9 == 0 ? (long) (value / 1e9) + " GB" : (long) (value / 1e6) + " MB";
        }
        for (int i = indexFor(value); i >= 0; i--) {
            Multiple multiple = writtenMultiples.get(i);
            BigDecimal brief = decimal.divide(multiple.size(), new MathContext(SHORT_DIGITS));
            BigDecimal shortest = brief.stripTrailingZeros();
            // 5 y and 2.5 y read better than days do, and 1.25 y does not.
            boolean isPartOfAYear = this == SECONDS && multiple.size().doubleValue() == YEAR && shortest.scale() > 1;
            if (multiple.toBase(brief) == value && !isPartOfAYear) {
                return multiple.attachTo(
                        (this == DOLLARS && shortest.scale() == 1 ? shortest.setScale(2) : shortest).toPlainString());
            }
        }
        Multiple base = multipleFor(1);
        return base.attachTo(decimal.divide(base.size()).stripTrailingZeros().toPlainString());
    }

    private static String digits(double number) {

        if (Math.abs(number) >= 100) {
            return String.format(Locale.ROOT, "%,.0f", number);
        }

        boolean tiny = number != 0 && Math.abs(number) < SMALLEST_PLAIN;
        return tiny
                ? String.format(Locale.ROOT, "%.2e", number).replaceFirst("\\.?0*e-0?", "e-")
                : rounded(number).toPlainString();
    }

    private static BigDecimal rounded(double number) {
        return BigDecimal.valueOf(number).round(DISPLAY_DIGITS).stripTrailingZeros();
    }
}
