package weft.engine.faults;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.math3.distribution.EnumeratedDistribution;
import org.apache.commons.math3.distribution.WeibullDistribution;
import org.apache.commons.math3.random.RandomGenerator;
import org.apache.commons.math3.util.MathArrays;
import org.apache.commons.math3.util.Pair;
import weft.core.parameter.Settings;
import weft.core.text.BadInputException;
import weft.core.text.Words;
import weft.core.units.Unit;

/**
 * The statistics from which a trace is made.
 *
 * @param rate in faults for each 1,000 server-days
 * @param rackShare the share of the faults that take a whole rack
 */
public record SyntheticTrace(
        int servers,
        double span,
        double rate,
        double gapShape,
        double meanRepair,
        double repairShape,
        double rackShare) {

    private static final String CABLE = "Cable", NIC = "NIC";
    /** The public trace's count of each cause. */
    private static final List<Pair<String, Double>> CAUSES = List.of(
            Pair.create("GPU", 158.0),
            Pair.create("Unknown", 144.0),
            Pair.create("Stress test", 97.0),
            Pair.create("Other", 56.0),
            Pair.create(CABLE, 40.0),
            Pair.create("Fan", 33.0),
            Pair.create(NIC, 30.0),
            Pair.create("Power", 26.0));

    public Trace generate(RandomGenerator random) {
        long wanted = Math.round(rate / 1000 * servers * span / Unit.DAY);
        if (wanted > Trace.MAX_FAULTS) {
            throw new BadInputException(
                    "The synthetic trace would have %s; the limit is %s. Lower server-faults, trace-servers or horizon."
                            .formatted(Words.count(wanted, "fault"), Unit.NUMBER.format(Trace.MAX_FAULTS)));
        }
        int count = (int) wanted;
        double[] gaps = weibull(count + 1, gapShape, span / (count + 1), random);
        double[] repairs = weibull(count, repairShape, meanRepair, random);
        EnumeratedDistribution<String> causes = new EnumeratedDistribution<>(random, CAUSES);

        List<Fault> faults = new ArrayList<>();
        double start = 0;
        for (int i = 0; i < count; i++) {
            start += gaps[i];
            String server = "server-" + random.nextInt(servers);
            String cause = causes.sample();
            boolean rackWide = random.nextDouble() < rackShare;
            faults.add(new Fault(
                    server, start, start + repairs[i], rackWide ? "Rack" : cause, rackWide, "synthetic trace", i + 1));
        }
        return new Trace("Synthetic trace", "", faults, span, List.of(), Settings.NONE);
    }

    /** For a fabric whose own NICs and cables are to fail in their place. */
    public static Trace withoutNetwork(Trace synthetic) {
        List<Fault> others = synthetic.faults().stream()
                .filter(fault -> !fault.cause().equals(CABLE) && !fault.cause().equals(NIC))
                .toList();
        return new Trace(synthetic.name(), "", others, synthetic.span(), List.of(), Settings.NONE);
    }

    /**
     * Evenly spaced quantiles in random order, scaled to the mean. Independent draws from so heavy a tail would miss
     * the stated mean by a tenth or more.
     */
    private static double[] weibull(int count, double shape, double mean, RandomGenerator random) {
        WeibullDistribution distribution = new WeibullDistribution(random, shape, 1);
        int[] ranks = MathArrays.natural(count);
        MathArrays.shuffle(ranks, random);
        double[] values = Arrays.stream(ranks)
                .mapToDouble(rank -> distribution.inverseCumulativeProbability((rank + 0.5) / count))
                .toArray();
        return MathArrays.scale(mean * count / Arrays.stream(values).sum(), values);
    }
}
