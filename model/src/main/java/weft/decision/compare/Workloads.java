package weft.decision.compare;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import weft.core.text.Words;
import weft.project.Workload;
import weft.studies.Table;
import weft.studies.TableBuilder;

/**
 * The designs ranked for every workload, since a cluster seldom runs only what it was bought for.
 *
 * @param own the ranking for the scenario's workload
 */
record Workloads(Ranking own, List<Ranking> others) {
    static Workloads of(SideBySide designs) {
        Workload chosen = designs.comparison().workload();
        return new Workloads(
                Ranking.of(designs, designs.yardstick()),
                Stream.of(Workload.values())
                        .filter(workload -> workload != chosen)
                        .map(workload -> Ranking.of(designs, Yardstick.of(workload)))
                        .toList());
    }

    /** Whether the others lead to the same choice, in a sentence. */
    Optional<String> agreement() {
        List<Ranking> decided =
                others.stream().filter(other -> !other.leaders().isEmpty()).toList();
        if (own.designs().designs().size() == 1 || own.leaders().isEmpty() || decided.isEmpty()) {
            return Optional.empty();
        }
        List<String> against = decided.stream()
                .filter(other -> !other.leaders().containsAll(own.leaders()))
                .map(this::choiceOf)
                .toList();
        if (against.isEmpty()) {
            List<String> words = decided.stream()
                    .map(other -> "for " + other.yardstick().workload().words())
                    .toList();
            return Optional.of("No other design is cheaper " + String.join(" or ", words) + ".");
        }
        return Optional.of("That is for %s, and the workloads disagree. %s"
                .formatted(own.yardstick().workload().words(), String.join(" ", against)));
    }

    /** A row for each workload, with the scenario's first. */
    List<List<Table.Cell>> rows() {
        SideBySide designs = own.designs();
        List<Ranking> rows = Stream.concat(Stream.of(own), others.stream().filter(Ranking::isFair))
                .toList();
        TableBuilder<Ranking> table = Table.over(rows)
                .text(
                        "",
                        row -> "%s, for %s"
                                .formatted(
                                        Words.capitalised(row.yardstick().unit()),
                                        row.yardstick().workload().words()));
        for (StudiedDesign design : designs.designs()) {
            table.column(design.label(), row -> cellOf(design, row.yardstick()));
        }
        return table.titled("", "").rows();
    }

    private Table.Cell cellOf(StudiedDesign design, Yardstick yardstick) {
        return design.figure(yardstick.cost())
                .map(cost -> design.isTooSlow(yardstick.workload())
                        ? Table.cell(cost.text() + ", too slow")
                        : own.designs().briefCell(yardstick.cost(), cost))
                .orElse(Table.ABSENT);
    }

    private String choiceOf(Ranking other) {
        StudiedDesign best = other.leaders().get(0);
        String verdict = own.leaders().stream()
                .filter(leader ->
                        !other.leaders().contains(leader) && other.qualified().contains(leader))
                .findFirst()
                .map(leader -> " costs " + other.saving(best, leader) + " less than " + leader.name())
                .orElse(" is the choice");
        return "For " + other.yardstick().workload().words() + ", " + best.name() + verdict + ".";
    }
}
