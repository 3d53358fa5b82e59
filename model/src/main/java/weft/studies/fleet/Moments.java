package weft.studies.fleet;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.descriptive.SummaryStatistics;
import weft.engine.fleet.Contention;
import weft.engine.fleet.FleetRun;
import weft.engine.fleet.Stint;
import weft.studies.StudyContext;

/** Routes the jobs that run at moments of a trial, until what they lose is known well enough. */
final class Moments {
    private static final int BATCH = 8;

    /** Fewer say too little of their own spread, unless no job has lost anything in any of them. */
    private static final int LEAST = 16;

    private static final double NOTHING_LOST = 1e-4;
    private static final int MOST = 256;

    /** A fabric with many links takes long to route, and so has fewer moments, though never fewer than {@link #FEWEST}. */
    private static final int LINKS_TO_ROUTE = 3_000_000;

    private static final int FEWEST = 4;

    /** The standard error that will do, as a share of the cluster's GPU time. */
    private static final double ERROR = 0.0015;

    /** Its multiples fall evenly between 0 and 1, however many are taken. */
    private static final double GOLDEN = (Math.sqrt(5) - 1) / 2;

    private Moments() {}

    static List<SampledSpeeds.Sample> sample(StudyContext context, SharedTraffic traffic, FleetRun trial) {
        Optional<Integer> given = context.settings().get(FleetSettings.SAMPLES);
        int most = given.orElse(Math.max(
                FEWEST,
                Math.min(
                        MOST,
                        LINKS_TO_ROUTE / Math.max(1, context.fabric().links().size()))));
        List<SampledSpeeds.Sample> samples = new ArrayList<>();
        SummaryStatistics lost = new SummaryStatistics();
        for (int done = 0; done < most && (done == 0 || given.isPresent() || isRough(lost)); done += BATCH) {
            for (List<SampledSpeeds.Sample> moment :
                    batch(context, traffic, trial, done, Math.min(most, done + BATCH))) {
                samples.addAll(moment);
                lost.addValue(moment.stream()
                                .mapToDouble(job -> job.stint().job().gpus()
                                        * (1 - job.speed().shared()))
                                .sum()
                        / trial.gpus());
            }
            context.progress((double) lost.getN() / most);
        }
        return samples;
    }

    /** Moments are spread over the GPU time that jobs had, so that none is spent on an empty cluster. A long job may be at several, and is routed once. */
    private static List<List<SampledSpeeds.Sample>> batch(
            StudyContext context, SharedTraffic traffic, FleetRun trial, int from, int to) {
        Map<Stint, Contention.Load> loads = new ConcurrentHashMap<>();
        return context.inParallel(from, to, index -> {
            double time = trial.occupancy().timeWhenUsed((index + 1) * GOLDEN % 1);
            SharedTraffic.Moment moment = traffic.of(
                    trial.runningAt(time),
                    context.random("contention", index),
                    stint -> loads.computeIfAbsent(stint, traffic::loadOf));
            return IntStream.range(0, moment.jobs().size())
                    .mapToObj(job -> new SampledSpeeds.Sample(
                            moment.jobs().get(job), moment.speeds().get(job)))
                    .toList();
        });
    }

    private static boolean isRough(SummaryStatistics lost) {
        return lost.getN() < LEAST ? lost.getMax() > NOTHING_LOST : lost.getVariance() / lost.getN() > ERROR * ERROR;
    }
}
