package weft.studies.replay;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import weft.analysis.Tiers;
import weft.analysis.groups.Wiring;
import weft.fabric.Fabric;
import weft.fabric.Network;
import weft.parameter.Settings;
import weft.study.SharedSettings;
import weft.study.StudyContext;
import weft.text.Words;
import weft.trace.FaultSchedule;
import weft.trace.FaultSettings;
import weft.trace.PartFaults;
import weft.trace.SyntheticTrace;
import weft.trace.Trace;
import weft.trace.TracePlacement;

/** All that the runs of one replay study have in common, made ready once. Runs may be asked for from any thread. */
final class Replayer {
    private static final List<Integer> COMPARED_TP_SIZES = List.of(4, 8, 16, 32, 64, 128);

    private final StudyContext context;
    private final Wiring wiring;
    private final Tiers tiers;
    private final TracePlacement placement;
    private final PartFaults partFaults;
    private final Optional<TracePlacement> otherScope;
    private final int tp;
    private final int jobGpus;
    private final List<Integer> tpSizes;
    private final FaultSchedule example;
    private final History exampleHistory;

    record Run(RunFigures figures, Optional<Double> otherScopeWaste) {}

    Replayer(StudyContext context) {
        Fabric fabric = context.fabric();
        Settings settings = context.settings();
        Trace trace = context.trace()
                .orElseGet(() -> SyntheticTrace.generate(settings, context.random("synthetic trace", 0)));
        this.context = context;
        this.wiring = new Wiring(fabric);
        this.tiers = new Tiers(fabric, Network.SCALE_UP);
        this.placement = new TracePlacement(fabric, trace, settings);
        this.partFaults = new PartFaults(fabric, settings, placement.horizon());
        String other = Words.keyOf(settings.get(FaultSettings.SCOPE).other());
        this.otherScope = placement.isAsWritten()
                ? Optional.empty()
                : Optional.of(new TracePlacement(fabric, trace, settings.with(FaultSettings.SCOPE, other)));
        this.tp = settings.get(SharedSettings.TP);
        this.jobGpus = jobGpus(fabric, settings);
        this.tpSizes = Stream.concat(COMPARED_TP_SIZES.stream().filter(size -> size <= fabric.gpus()), Stream.of(tp))
                .distinct()
                .sorted()
                .toList();
        this.example = schedule(placement, 0);
        this.exampleHistory = replay(example, tp);
    }

    /** A job takes whole groups, and at least one. */
    static int jobGpus(Fabric fabric, Settings settings) {
        int tp = settings.get(SharedSettings.TP);
        return Math.max(1, (int) Math.round(settings.get(SharedSettings.JOB_SHARE) * fabric.gpus()) / tp) * tp;
    }

    boolean isRandom() {
        return placement.isRandom() || partFaults.expectedFaults() > 0;
    }

    Run run(int number) {
        FaultSchedule schedule = number == 0 ? example : schedule(placement, number);
        History history = number == 0 ? exampleHistory : replay(schedule, tp);
        double[] usableByTp = tpSizes.stream()
                .map(size -> size == tp ? history : replay(schedule, size))
                .mapToDouble(atSize -> atSize.meanShare(atSize::usable))
                .toArray();
        RunFigures figures = new RunFigures(
                history.meanShare(history::wasted),
                history.quantileShare(history::wasted, 0.99),
                history.maxShare(history::wasted),
                history.meanShare(history::usable),
                history.meanShare(history::faulty),
                history.maxShare(history::faulty),
                history.leastUsable(),
                history.timeShare(step -> history.usable(step) >= jobGpus),
                BandwidthLoss.of(wiring.fabric(), tiers, schedule),
                usableByTp);
        return new Run(
                figures,
                otherScope
                        .map(scope -> replay(schedule(scope, number), tp))
                        .map(other -> other.meanShare(other::wasted)));
    }

    Replay gather(List<Run> runs) {
        return new Replay(
                wiring,
                placement,
                partFaults,
                isRandom(),
                context.settings(),
                tpSizes,
                example,
                exampleHistory,
                runs.stream().map(Run::figures).toList(),
                runs.stream().flatMap(run -> run.otherScopeWaste().stream()).toList());
    }

    private FaultSchedule schedule(TracePlacement faults, int run) {
        FaultSchedule.Builder schedule = new FaultSchedule.Builder(faults.horizon());
        faults.place(context.random("placement", run), schedule);
        partFaults.draw(context.random("part faults", run), schedule);
        return schedule.build();
    }

    private History replay(FaultSchedule schedule, int size) {
        return History.replay(wiring, schedule, size, context::checkCancelled);
    }
}
