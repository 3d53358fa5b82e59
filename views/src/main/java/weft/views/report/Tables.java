package weft.views.report;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import weft.fabric.Fabric;
import weft.fabric.Finding;
import weft.parameter.Parameter;
import weft.parameter.Settings;
import weft.parts.Attribute;
import weft.parts.Part;
import weft.study.Figure;
import weft.study.Result;
import weft.study.Table;
import weft.text.Words;

/** The tables that are made from any result or project, for reports and for the window. */
public final class Tables {

    private Tables() {}

    public static Table figures(Result result) {
        boolean banded =
                result.figures().stream().anyMatch(figure -> figure.band().isPresent());
        List<List<Table.Cell>> rows = result.figures().stream()
                .map(figure -> Stream.of(
                                Stream.of(Table.cell(figure.label()), Table.cell(figure.value(), figure.unit())),
                                Stream.of(Table.cell(figure.bandText())).filter(cell -> banded),
                                Stream.of(Table.cell(figure.meaning())))
                        .flatMap(cells -> cells)
                        .toList())
                .toList();
        return new Table(
                "figures",
                "All figures",
                banded ? List.of("Figure", "Value", "5–95% of runs", "Meaning") : List.of("Figure", "Value", "Meaning"),
                rows);
    }

    public static Table derivations(Result result) {
        return labels(
                "Derived inputs",
                List.of("Input", "Value", "From"),
                result.derivations().stream().map(input -> List.of(input.label(), input.value(), input.origin())));
    }

    static Table settings(String title, List<Parameter<?>> parameters, Settings settings) {
        return labels(
                title,
                List.of("Setting", "Key", "Value", "Basis"),
                parameters.stream().map(parameter -> {
                    String value = settings.text(parameter);
                    String basis = value.equals(parameter.defaultText())
                            ? parameter.basis().describe()
                            : "Set for this design; the default is " + parameter.defaultText();
                    return List.of(parameter.label(), parameter.name(), value, basis);
                }));
    }

    public static Table parts(Stream<Part> parts) {
        return labels(
                "Parts",
                List.of("Part", "Property", "Value", "Basis"),
                parts.flatMap(part -> part.values().entrySet().stream()
                        .map(value -> List.of(
                                part.name(),
                                value.getKey().label(),
                                value.getValue().text(),
                                value.getValue().basis().describe()))));
    }

    /** Parts side by side, on everything that any of them states. */
    public static Table partsCompared(List<Part> parts) {
        Stream<List<String>> rows = Stream.of(Attribute.values())
                .filter(attribute ->
                        parts.stream().anyMatch(part -> part.value(attribute).isPresent()))
                .map(attribute -> Stream.concat(
                                Stream.of(attribute.label()),
                                parts.stream()
                                        .map(part -> part.value(attribute)
                                                .map(Part.Value::text)
                                                .orElse(attribute.appliesTo(part.kind()) ? "unknown" : "")))
                        .toList());
        return labels(
                "Compared",
                Stream.concat(Stream.of(""), parts.stream().map(Part::name)).toList(),
                rows);
    }

    static Table findings(List<Finding> findings, Fabric fabric) {
        return labels(
                "Findings",
                List.of("Severity", "Code", "Finding"),
                findings.stream()
                        .map(finding -> List.of(
                                Words.capitalised(Words.keyOf(finding.severity())),
                                finding.code(),
                                finding.textIn(fabric))));
    }

    /** Every headline figure of the first chapter, beside the same figure of the others. */
    static Table comparison(List<Chapter> chapters) {
        List<List<Table.Cell>> rows = new ArrayList<>();
        for (Chapter.Section section : chapters.get(0).sections()) {
            for (Figure headline : section.result().headlines()) {
                Stream<Table.Cell> values = chapters.stream()
                        .map(chapter -> chapter.resultOf(section.study())
                                .flatMap(result -> result.figure(headline.key()))
                                .map(figure -> Table.cell(figure.value(), figure.unit()))
                                .orElse(Table.cell("does not apply")));
                rows.add(Stream.concat(Stream.of(Table.cell(headline.label())), values)
                        .toList());
            }
        }
        return new Table(
                "comparison",
                "Side by side",
                Stream.concat(Stream.of("Figure"), chapters.stream().map(Chapter::name))
                        .toList(),
                rows);
    }

    public static Table labels(String title, List<String> columns, Stream<List<String>> rows) {
        return new Table(
                title,
                title,
                columns,
                rows.map(row -> row.stream().map(Table::cell).toList()).toList());
    }
}
