package weft.io.parts;

import static java.util.stream.Collectors.toSet;

import java.math.BigDecimal;
import java.util.Currency;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import weft.core.parameter.Basis;
import weft.core.text.BadInputException;
import weft.core.text.DecimalMark;
import weft.core.text.Quantities;
import weft.core.text.Words;
import weft.core.units.Unit;
import weft.fabric.parts.Attribute;
import weft.fabric.parts.Part;
import weft.fabric.parts.Parts;
import weft.fabric.parts.PartsJson;
import weft.io.text.Json;
import weft.io.text.JsonValue;
import weft.io.text.LeftOut;
import weft.io.text.Sheet;
import weft.io.text.TextFile;

/** Reads a user's parts: whole parts from JSON, or a CSV of prices for parts that are known. */
public final class PartsFile {
    private static final List<String> PART_HEADINGS = List.of("part", "id", "part id", "name", "part name");

    private static final Pattern CURRENCY_MARK = Pattern.compile(
            "(?<!\\p{L})((?!US|[KM]\\$)[A-Z]{1,2}\\$|\\p{L}{3}(?!\\p{L})|(?i:euros?|pounds?|yuan)|元)|[\\p{Sc}&&[^$]]");
    private static final Set<String> OTHER_CURRENCIES = Stream.concat(
                    Stream.of("RMB", "YEN"),
                    Currency.getAvailableCurrencies().stream().map(Currency::getCurrencyCode))
            .filter(code -> !code.equals("USD"))
            .collect(toSet());

    private static final String CURRENCY = "currency";

    private PartsFile() {}

    /** The parts that the file adds or changes. A price may name any of {@code known}, by id or by name. */
    public static Parts read(TextFile file, Parts known) {
        if (file.opening() != '{') {
            return readPrices(file, known);
        }
        JsonValue json = Json.read(file);
        // Another project lends the parts that it embeds.
        return PartsJson.read(
                json.find("format").filter(format -> !format.isObject()).isPresent() ? json.get("parts") : json);
    }

    /** Sentences on what a file of prices holds that is not used. */
    public static List<String> unusedIn(TextFile file) {
        if (file.opening() == '{') {
            return List.of();
        }
        Sheet sheet = pricesIn(file);
        Set<Integer> used = Set.of(
                partColumnOf(sheet),
                priceColumnOf(sheet),
                sheet.header().cells().indexOf(CURRENCY));
        return LeftOut.beside(sheet, file, used::contains).toList();
    }

    private static Sheet pricesIn(TextFile file) {
        Predicate<List<String>> isHeader = header -> header.stream().anyMatch(PART_HEADINGS::contains)
                && header.stream().anyMatch(PriceHeading::matches);
        return Sheet.read(file, isHeader)
                .orElseThrow(() -> new BadInputException(file.name()
                        + ": is neither a JSON object of parts nor a CSV with the columns part and price (in dollars)"
                        + Sheet.widest(file)
                                .map(sheet -> ". Its columns seem to be " + Words.quoted(sheet.labels()))
                                .orElse("")));
    }

    private static int partColumnOf(Sheet sheet) {
        return PART_HEADINGS.stream()
                .mapToInt(sheet.header().cells()::indexOf)
                .filter(column -> column >= 0)
                .findFirst()
                .orElseThrow();
    }

    /** One in dollars is taken before any in another currency. */
    private static int priceColumnOf(Sheet sheet) {
        List<Integer> all = sheet.columns()
                .filter(column -> PriceHeading.matches(sheet.header().cell(column)))
                .boxed()
                .toList();
        List<Integer> inDollars = all.stream()
                .filter(column -> currencyIn(sheet.titles().cell(column)).isEmpty())
                .toList();
        if (inDollars.size() > 1) {
            throw new BadInputException(sheet.place(sheet.header()) + ": two columns give the price");
        }
        return (inDollars.isEmpty() ? all : inDollars).get(0);
    }

    /** The first currency in {@code text} that is not the US dollar. */
    private static Optional<String> currencyIn(String text) {
        return CURRENCY_MARK
                .matcher(text)
                .results()
                .map(MatchResult::group)
                .filter(mark ->
                        !mark.matches("[a-zA-Z]{3}") || OTHER_CURRENCIES.contains(mark.toUpperCase(Locale.ROOT)))
                .findFirst();
    }

    private static void requireDollars(String text) {
        currencyIn(text).ifPresent(currency -> {
            throw new BadInputException("the currency is " + Words.quote(currency)
                    + ", and Weft's prices are in US dollars; convert them at your exchange rate");
        });
    }

    private static Parts readPrices(TextFile file, Parts known) {
        Sheet sheet = pricesIn(file);
        int partColumn = partColumnOf(sheet);
        int priceColumn = priceColumnOf(sheet);
        int currencyColumn = sheet.header().cells().indexOf(CURRENCY);
        String title = sheet.titles().cell(priceColumn);
        sheet.check(sheet.header(), () -> requireDollars(title));
        double scale = sheet.checked(sheet.header(), () -> PriceHeading.scaleOf(title));
        DecimalMark mark =
                DecimalMark.of(sheet.rows().map(row -> row.cell(priceColumn).replaceAll("[^\\d.,]", "")));
        Basis basis = Basis.quote("from " + file.baseName());
        Map<String, Part> priced = new LinkedHashMap<>();
        for (Sheet.Row row : sheet.rows().filter(row -> !row.isTotal()).toList()) {
            String price = row.cell(priceColumn);
            Part part = sheet.checked(row, () -> {
                sheet.requireWithinHeader(row);
                requireDollars(price + " " + row.cell(currencyColumn));
                return repriced(find(row.cell(partColumn), known), price, scale, mark, basis);
            });
            if (!part.equals(priced.getOrDefault(part.id(), part))) {
                throw new BadInputException(
                        sheet.place(row) + ": " + part.id() + " already has another price in this file");
            }
            priced.put(part.id(), part);
        }
        if (priced.isEmpty()) {
            throw new BadInputException(file.name() + ": has no prices under its header");
        }
        return new Parts(priced);
    }

    private static Part repriced(Part part, String price, double scale, DecimalMark mark, Basis basis) {
        return BadInputException.at("price of " + part.id(), () -> {
            double written = Quantities.parse(price, Unit.DOLLARS, Optional.empty(), mark);
            if (scale != 1 && price.matches(".*[\\p{L}$&&[^eE]].*")) {
                throw new BadInputException(Words.quote(price) + " has a unit, and so has its heading; keep only one");
            }
            double dollars = BigDecimal.valueOf(written)
                    .multiply(BigDecimal.valueOf(scale))
                    .doubleValue();
            return part.with(Attribute.PRICE, Optional.of(Attribute.PRICE.value(Unit.DOLLARS.exact(dollars), basis)));
        });
    }

    private static Part find(String name, Parts known) {
        if (name.isEmpty()) {
            throw new BadInputException("the part is missing");
        }
        if (known.find(name).isPresent()) {
            return known.get(name);
        }
        List<Part> found = known.all().stream()
                .filter(part -> part.id().equalsIgnoreCase(name) || part.name().equalsIgnoreCase(name))
                .toList();
        if (found.size() != 1) {
            throw new BadInputException((found.isEmpty() ? "no part is called " : "several parts are called ")
                    + Words.quote(name) + "; 'weft describe' lists their ids");
        }
        return found.get(0);
    }
}
