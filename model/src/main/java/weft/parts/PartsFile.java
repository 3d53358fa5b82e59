package weft.parts;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import weft.parameter.Basis;
import weft.text.BadInputException;
import weft.text.DecimalMark;
import weft.text.Json;
import weft.text.JsonValue;
import weft.text.Quantities;
import weft.text.Sheet;
import weft.text.TextFile;
import weft.text.Words;
import weft.units.Unit;

/** Reads a user's parts: whole parts from JSON, or a CSV of prices for parts that are known. */
public final class PartsFile {
    private static final List<String> PART_HEADINGS = List.of("part", "id", "part id", "name", "part name");
    private static final Pattern PRICE_HEADING = Pattern.compile("(unit )?price( usd| in usd| each)?");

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

    private static Parts readPrices(TextFile file, Parts known) {
        Sheet sheet = Sheet.read(
                        file,
                        header -> header.stream().anyMatch(PART_HEADINGS::contains)
                                && header.stream().anyMatch(PRICE_HEADING.asMatchPredicate()))
                .orElseThrow(
                        () -> new BadInputException(
                                file.name()
                                        + ": is neither a JSON object of parts nor a CSV with the columns part and price (in dollars)"));
        List<String> header = sheet.header().cells();
        int partColumn = PART_HEADINGS.stream()
                .mapToInt(header::indexOf)
                .filter(column -> column >= 0)
                .findFirst()
                .orElseThrow();
        int[] priceColumns = IntStream.range(0, header.size())
                .filter(column -> PRICE_HEADING.matcher(header.get(column)).matches())
                .toArray();
        if (priceColumns.length > 1) {
            throw new BadInputException(sheet.place(sheet.header()) + ": two columns give the price");
        }
        DecimalMark mark =
                DecimalMark.of(sheet.rows().map(row -> row.cell(priceColumns[0]).replaceAll("[^\\d.,]", "")));
        Basis basis = Basis.estimate("from " + file.baseName());
        Map<String, Part> priced = new LinkedHashMap<>();
        for (Sheet.Row row : sheet.rows().filter(row -> !row.isTotal()).toList()) {
            String price = row.cell(priceColumns[0]);
            Part part = BadInputException.at(sheet.place(row), () -> {
                sheet.requireWithinHeader(row);
                return repriced(find(row.cell(partColumn), known), price, mark, basis);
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

    private static Part repriced(Part part, String price, DecimalMark mark, Basis basis) {
        return BadInputException.at("price of " + part.id(), () -> {
            double dollars = Quantities.parse(price, Unit.DOLLARS, Optional.empty(), mark);
            return part.with(Attribute.PRICE, Optional.of(Attribute.PRICE.value(Unit.DOLLARS.exact(dollars), basis)));
        });
    }

    private static Part find(String name, Parts known) {
        if (name.isEmpty()) {
            throw new BadInputException("the part is missing");
        }
        return known.find(name).orElseGet(() -> {
            List<Part> found = known.all().stream()
                    .filter(part ->
                            part.id().equalsIgnoreCase(name) || part.name().equalsIgnoreCase(name))
                    .toList();
            if (found.size() != 1) {
                throw new BadInputException((found.isEmpty() ? "no part is called " : "several parts are called ")
                        + Words.quote(name) + "; 'weft describe' lists their ids");
            }
            return found.get(0);
        });
    }
}
