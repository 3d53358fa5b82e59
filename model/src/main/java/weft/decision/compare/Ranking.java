package weft.decision.compare;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import weft.core.text.Words;
import weft.core.units.Unit;
import weft.fabric.Finding;
import weft.project.Workload;
import weft.studies.Figure;
import weft.studies.value.Delivery;

/** Designs by the cost of the work that they deliver. One that misses a requirement, or cannot be built, comes after those that do not. */
record Ranking(SideBySide designs, Yardstick yardstick) {
    /** A rival that trains sooner is mentioned only if it saves this share of the time. */
    private static final double WORTH_SAYING = 0.01;

    static Ranking of(SideBySide given, Yardstick yardstick) {
        List<StudiedDesign> ranked = new ArrayList<>(given.designs());
        ranked.sort(Comparator.comparing((StudiedDesign design) -> !design.qualifies(yardstick))
                .thenComparingDouble(design ->
                        design.figure(yardstick.cost()).map(Figure::value).orElse(Double.NaN))
                .thenComparing(StudiedDesign::name));
        return new Ranking(
                new SideBySide(given.comparison(), List.copyOf(ranked), given.sharedWork(), given.sharedGpu()),
                yardstick);
    }

    boolean isFair() {
        return designs.comparison().canBeRanked(yardstick.workload());
    }

    List<StudiedDesign> qualified() {
        return designs.designs().stream()
                .filter(design -> design.qualifies(yardstick))
                .toList();
    }

    /** The cheapest that qualifies, and those that tie with it. None, if the scenarios differ. */
    List<StudiedDesign> leaders() {
        return isFair()
                ? qualified().stream()
                        .filter(design -> !workOf(qualified().get(0)).beats(workOf(design)))
                        .toList()
                : List.of();
    }

    /** Nothing, where there is a tie. */
    Optional<StudiedDesign> winner() {
        return leaders().size() == 1 ? Optional.of(leaders().get(0)) : Optional.empty();
    }

    String headline() {
        List<StudiedDesign> leaders = leaders();
        if (!isFair()) {
            return "These designs cannot be compared.";
        }
        if (costed().findAny().isEmpty()) {
            return "There is no recommendation.";
        }
        if (designs.designs().size() == 1) {
            return designs.labels().get(0) + " delivers " + yardstick.unit() + " for "
                    + workOf(designs.designs().get(0)).text() + ".";
        }
        if (leaders.isEmpty()) {
            return costed().allMatch(design -> design.flaw().isEmpty())
                    ? "No design meets every requirement."
                    : "No design can be recommended.";
        }
        return leaders.size() == 1
                ? "Recommended: " + leaders.get(0).label() + "."
                : "No design wins: " + namesOf(leaders) + " tie.";
    }

    /** The margin, what goes {@code besideIt}, and then whatever else a reader must know. The margin {@code namesTheLeader} where the headline does not. */
    List<String> reasons(boolean namesTheLeader, List<String> besideIt) {
        if (!isFair()) {
            return designs.comparison().fairness().stream().map(Finding::text).toList();
        }
        List<String> reasons = new ArrayList<>();
        List<StudiedDesign> leaders = leaders();
        if (designs.designs().size() == 1) {
            reasons.add("There is no other design to compare it with.");
        } else if (leaders.isEmpty()) {
            costed().findFirst()
                    .ifPresent(cheapest -> reasons.add(cheapest.name() + " is the cheapest, at "
                            + workOf(cheapest).text() + " for " + yardstick.unit() + "."));
        } else {
            reasons.add(margin(leaders, namesTheLeader));
            reasons.addAll(besideIt);
            cheaperThan(leaders.get(0)).ifPresent(reasons::add);
            winner().filter(any -> yardstick.workload() == Workload.ONE_JOB)
                    .flatMap(this::sooner)
                    .ifPresent(reasons::add);
        }
        for (StudiedDesign design : designs.designs()) {
            if (design.figure(yardstick.cost()).isEmpty()) {
                String why = design.value()
                        .filter(any -> yardstick.workload() == Workload.ONE_JOB)
                        .flatMap(work -> work.point().noTraining())
                        .map(Finding::message)
                        .orElse(design.answerTo(yardstick.cost().study()).problem());
                reasons.add(design.name() + " is not ranked. " + why);
            }
        }
        return reasons;
    }

    private Optional<String> cheaperThan(StudiedDesign leader) {
        return costed().filter(design -> workOf(design).beats(workOf(leader)))
                .findFirst()
                .map(cheaper -> {
                    String misses = "misses " + Words.count(cheaper.missed().size(), "requirement");
                    String obstacle = cheaper.flaw().isPresent()
                            ? "cannot be built as drawn"
                            : cheaper.missed().isEmpty() ? "misses a limit on latency" : misses;
                    return "%s is %s cheaper, but %s.".formatted(cheaper.name(), saving(cheaper, leader), obstacle);
                });
    }

    private String margin(List<StudiedDesign> leaders, boolean namesTheLeader) {
        StudiedDesign first = leaders.get(0);
        String delivers = leaders.size() == 1
                ? (namesTheLeader ? first.name() : "It") + " delivers"
                : "Within the noise of the runs, each delivers";
        String lead = qualified().stream()
                .skip(leaders.size())
                .findFirst()
                .map(next -> ", " + saving(first, next) + " less than " + next.name())
                .orElse("");
        String meets = switch (first.verdicts().size()) {
            case 0 -> "";
            case 1 -> ", and meets the requirement";
            case 2 -> ", and meets both requirements";
            default -> ", and meets all " + first.verdicts().size() + " requirements";
        };
        return delivers + " " + yardstick.unit() + " for " + workOf(first).text() + lead + meets + ".";
    }

    private Optional<String> sooner(StudiedDesign winner) {
        Function<StudiedDesign, Figure> time =
                design -> design.figure(FigureKey.TRAINING_TIME).orElseThrow();
        return qualified().stream()
                .min(Comparator.comparingDouble(design -> time.apply(design).value()))
                .filter(quickest -> time.apply(quickest).times(1 + WORTH_SAYING).beats(time.apply(winner)))
                .map(quickest -> quickest.name() + " finishes the run "
                        + Unit.SECONDS.format(time.apply(winner).value()
                                - time.apply(quickest).value()) + " sooner.");
    }

    /** Cheapest first. */
    Stream<StudiedDesign> costed() {
        return designs.designs().stream()
                .filter(design -> design.figure(yardstick.cost()).isPresent())
                .sorted(Comparator.comparingDouble(this::costOf));
    }

    /** With the GPUs that are spare or idle, so at the most. */
    double lostToFaults(StudiedDesign design) {
        Delivery work = design.delivery(yardstick.workload()).orElseThrow();
        return 1 / (work.shareInUse() * work.goodput()) - 1;
    }

    double costOf(StudiedDesign design) {
        return workOf(design).value();
    }

    Figure workOf(StudiedDesign design) {
        return design.figure(yardstick.cost()).orElseThrow();
    }

    private static String namesOf(List<StudiedDesign> some) {
        return Words.listed(some.stream().map(StudiedDesign::name).sorted().toList());
    }

    String saving(StudiedDesign cheaper, StudiedDesign dearer) {
        return Words.percent(1 - costOf(cheaper) / costOf(dearer));
    }
}
