package weft.views.report;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import weft.core.parameter.Parameter;
import weft.core.parameter.Settings;
import weft.core.text.Words;
import weft.decision.compare.SideBySide;
import weft.fabric.Fabric;
import weft.fabric.Finding;
import weft.fabric.parts.Attribute;
import weft.fabric.parts.Part;
import weft.studies.Figure;
import weft.studies.Result;
import weft.studies.Table;
import weft.studies.TableBuilder;

/** The tables that are made from any result or project, for reports and for the window. */
public final class Tables {

    private Tables() {}

    public static Table figures(Result result) {
        TableBuilder<Figure> table =
                Table.over(result.figures()).text("Figure", Figure::label).column("Value", Figure::cell);
        if (result.figures().stream().anyMatch(figure -> figure.band().isPresent())) {
            table.text("5–95% of runs", Figure::bandText);
        }
        return table.text("Meaning", Figure::meaning).titled("figures", "All figures");
    }

    public static Table derivations(List<Result.Derivation> inputs) {
        return Table.over(inputs)
                .text("Input", Result.Derivation::label)
                .text("Value", Result.Derivation::value)
                .text("From", Result.Derivation::origin)
                .titled("Derived inputs", "Derived inputs");
    }

    static Table settings(String title, List<Parameter<?>> parameters, SideBySide designs) {
        return settings(
                title,
                parameters,
                designs.designs().stream()
                        .map(design -> design.project().settings())
                        .toList());
    }

    /** Where the designs disagree, their values are given in turn. */
    static Table settings(String title, List<Parameter<?>> parameters, List<Settings> designs) {
        return Table.over(parameters)
                .text("Setting", Parameter::label)
                .text("Value", parameter -> valuesOf(parameter, designs))
                .text("Basis", parameter -> basisOf(parameter, designs))
                .titled(title, title);
    }

    private static String valuesOf(Parameter<?> parameter, List<Settings> designs) {
        List<String> values =
                designs.stream().map(settings -> settings.text(parameter)).toList();
        return Set.copyOf(values).size() == 1
                ? parameter.shown(values.get(0))
                : values.stream().map(parameter::shown).collect(joining(" | "));
    }

    private static String basisOf(Parameter<?> parameter, List<Settings> designs) {
        String usual = parameter.defaultText();
        return designs.stream().allMatch(settings -> settings.text(parameter).equals(usual))
                ? parameter.basis().describe()
                : "Set for this review; the default is " + parameter.shown(usual);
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
        List<Attribute> stated = Stream.of(Attribute.values())
                .filter(attribute ->
                        parts.stream().anyMatch(part -> part.value(attribute).isPresent()))
                .toList();
        TableBuilder<Attribute> table = Table.over(stated).text("", Attribute::label);
        for (Part part : parts) {
            table.text(part.name(), attribute -> valueOf(part, attribute));
        }
        return table.titled("Compared", "Compared");
    }

    private static String valueOf(Part part, Attribute attribute) {
        return part.value(attribute).map(Part.Value::text).orElse(attribute.appliesTo(part.kind()) ? "unknown" : "");
    }

    static Table findings(List<Finding> findings, Fabric fabric) {
        return Table.over(findings)
                .text("Severity", finding -> Words.capitalised(Words.keyOf(finding.severity())))
                .text("Finding", finding -> PlainWords.of(finding.textIn(fabric)))
                .titled("Findings", "Findings");
    }

    public static Table labels(String title, List<String> columns, Stream<List<String>> rows) {
        return new Table(
                title,
                title,
                columns,
                rows.map(row -> row.stream().map(Table::cell).toList()).toList());
    }
}
