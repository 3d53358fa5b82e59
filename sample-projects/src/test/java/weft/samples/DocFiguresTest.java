package weft.samples;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import weft.core.parameter.Settings;
import weft.core.text.Words;
import weft.core.units.Unit;
import weft.decision.compare.Comparison;
import weft.decision.compare.Recommendation;
import weft.decision.compare.StudiedDesign;
import weft.decision.compare.Yardstick;
import weft.decision.search.Brief;
import weft.decision.search.DesignSearch;
import weft.decision.search.DesignSpace;
import weft.io.text.TextFile;
import weft.project.Alternative;
import weft.project.Assignments;
import weft.project.Evaluator;
import weft.project.Project;
import weft.project.Registry;
import weft.studies.Figure;
import weft.studies.Monitor;
import weft.studies.Result;
import weft.studies.Study;
import weft.studies.Table;
import weft.testing.Projects;

/**
 * Ties the figures in the docs to the samples. A comment in a page, which readers do not see, says how to get each one:
 *
 * <pre>{@code
 * <!-- supernode recovery tier=baseline: recovery.total efficiency -->
 * <!-- health-heat health "events=heat 10": policies/None/Outage -->
 * }</pre>
 *
 * That is a sample, a study, any settings, and the keys of figures or the table/row/column of cells, in quotes where they have
 * spaces. The figures must stand in that order, as Weft prints them, between the comment and the one before it, in the same
 * paragraph or table row.
 */
class DocFiguresTest {
    private static final List<String> PAGES = List.of(
            "summary.md",
            "traffic.md",
            "training.md",
            "replay.md",
            "recovery.md",
            "health.md",
            "lossless.md",
            "value.md",
            "validation.md");

    private static final Pattern CLAIM = Pattern.compile("<!--(.*?):\\s(.*?)-->", Pattern.DOTALL);
    private static final Pattern PARAGRAPH_OR_ROW = Pattern.compile("\\R\\R|\\R(?=\\|)");
    private static final Pattern WORD = Pattern.compile("\"[^\"]*\"|\\S+");

    private static final Evaluator EVALUATOR = new Evaluator();
    private static final Map<String, Project> SAMPLES = new HashMap<>();

    private static final Project FOUR =
            Words.pick(Sample.ALL, Sample::file, "four-clusters").load();
    private static final Recommendation FOUR_COMPARED = Recommendation.of(Comparison.of(List.of(FOUR)), Monitor.NONE);

    private record Claim(List<String> run, List<String> keys, String text) {}

    @ParameterizedTest
    @MethodSource("claims")
    void aPageGivesWhatItsSampleDoes(Claim claim) {
        List<String> run = claim.run();
        Study<?> study = Registry.study(run.get(1));
        Project sample = SAMPLES.computeIfAbsent(
                run.get(0), file -> Words.pick(Sample.ALL, Sample::file, file).load());
        Project project = Assignments.apply(
                sample, run.get(1), Registry.study(run.get(1)).parameters(), run.subList(2, run.size()));
        Result result = EVALUATOR.run(study, project, Monitor.NONE);
        List<String> figures =
                claim.keys().stream().map(key -> textOf(result, key)).toList();

        // No figure may be the end or the start of a longer number.
        assertThat(claim.text())
                .as("%s are %s", claim.keys(), figures)
                .containsPattern(figures.stream()
                        .map(figure -> "(?<![\\w.,-])" + Pattern.quote(figure) + "(?![.,]?\\w)")
                        .collect(Collectors.joining(".*")));
    }

    @Test
    void theStudyTheComparisonAndTheSearchGiveTheFourClustersOneCostEach() {
        for (StudiedDesign design : FOUR_COMPARED.designs().designs()) {
            Project alone = FOUR.withOnly(Words.pick(FOUR.alternatives(), Alternative::name, design.name()));
            Result searched = DesignSearch.of(
                            Brief.of(alone, Settings.NONE, DesignSpace.NONE, Monitor.NONE), Monitor.NONE)
                    .toResult();

            assertThat(design.figure(Yardstick.of(FOUR).cost()).orElseThrow().value())
                    .isEqualTo(Projects.value(Projects.run("fleet", alone), "cost.per-exaflop"))
                    .isCloseTo(Projects.value(searched, "cost.per-exaflop"), withinPercentage(1e-9));
        }
    }

    @Test
    void theReadmeGivesTheComparisonOfTheFourClusters() {
        Map<String, Double> withOneGpu =
                FOUR_COMPARED.fabricAlone().orElseThrow().costs();
        List<String> rows = FOUR_COMPARED.designs().designs().stream()
                .map(design -> "| %s | %s | %s |"
                        .formatted(
                                design.name(),
                                Unit.DOLLARS.format(withOneGpu.get(design.name())),
                                design.figure(Yardstick.of(FOUR).cost())
                                        .orElseThrow()
                                        .text()))
                .toList();

        assertThat(TextFile.read(Path.of("..", "README.md")).text()).contains(rows);
    }

    static Stream<Named<Claim>> claims() {
        return PAGES.stream().flatMap(page -> {
            List<Claim> claims = PARAGRAPH_OR_ROW
                    .splitAsStream(TextFile.read(Path.of("..", "docs", page)).text())
                    .flatMap(passage -> claimsIn(passage).stream())
                    .toList();
            assertThat(claims).as(page).isNotEmpty();
            return claims.stream().map(claim -> Named.of(page + ": " + String.join(" ", claim.run()), claim));
        });
    }

    private static List<Claim> claimsIn(String passage) {
        List<Claim> claims = new ArrayList<>();
        Matcher comment = CLAIM.matcher(passage);
        for (int from = 0; comment.find(); from = comment.end()) {
            String text = passage.substring(from, comment.start()).replaceAll("\\s+", " ");
            claims.add(new Claim(words(comment.group(1)), words(comment.group(2)), text));
        }
        return claims;
    }

    private static List<String> words(String text) {
        return WORD.matcher(text)
                .results()
                .map(word -> word.group().replace("\"", ""))
                .toList();
    }

    /** A row goes by its first cell or, where that repeats, by its first two with a comma between. */
    private static String textOf(Result result, String key) {
        String[] place = key.split("/", 3);
        if (place.length == 1) {
            return Figure.pick(result.figures(), key).text();
        }
        Table table = Words.pick(result.tables(), Table::key, place[0]);
        int naming = table.rows().stream().map(cells -> cells.get(0)).distinct().count()
                        < table.rows().size()
                ? 2
                : 1;
        List<Table.Cell> row = Words.pick(
                table.rows(),
                cells -> cells.stream().limit(naming).map(Table.Cell::text).collect(Collectors.joining(", ")),
                place[1]);
        return row.get(table.columns().indexOf(place[2])).text();
    }
}
