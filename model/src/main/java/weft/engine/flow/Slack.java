package weft.engine.flow;

import weft.engine.graph.CountingSort;

/**
 * Finds the resources that can never hold a flow back, which are most of a sprayed route. The flows that share a tight
 * resource, such as a NIC, can between them put no more on any other than that one lets through.
 */
final class Slack {
    private static final double ROUNDING = 1e-12;

    private final Usage usage;
    private final double[] capacities;
    // By flow: the first and the last of its entries that allow it the least rate.
    private final int[] firstTight;
    private final int[] lastTight;

    private Slack(Usage usage, double[] capacities) {
        this.usage = usage;
        this.capacities = capacities;
        this.firstTight = new int[usage.flows()];
        this.lastTight = new int[usage.flows()];
        for (int flow = 0; flow < firstTight.length; flow++) {
            double least = Double.POSITIVE_INFINITY;
            for (int use = usage.first()[flow]; use < usage.first()[flow + 1]; use++) {
                double rate = highestRate(use);
                firstTight[flow] = rate < least * (1 - ROUNDING) ? use : firstTight[flow];
                lastTight[flow] = rate <= least * (1 + ROUNDING) ? use : lastTight[flow];
                least = Math.min(least, rate);
            }
        }
    }

    /** The same flows without those resources. */
    static Usage removedFrom(Usage usage, double[] capacities) {
        return new Slack(usage, capacities).removed();
    }

    private Usage removed() {
        double[] fromSources = mostLoads(firstTight);
        double[] fromDestinations = mostLoads(lastTight);
        // A bound holds only while what it rests on is kept, or follows from what is.
        boolean[] isKept = new boolean[capacities.length];
        for (int flow = 0; flow < firstTight.length; flow++) {
            int last = usage.resources()[lastTight[flow]];
            isKept[usage.resources()[firstTight[flow]]] = true;
            isKept[last] |= fromSources[last] > capacities[last] * (1 + ROUNDING);
        }
        int[] first = new int[usage.first().length];
        int[] resources = new int[usage.resources().length];
        double[] shares = new double[resources.length];
        int size = 0;
        for (int flow = 0; flow < firstTight.length; flow++) {
            for (int use = usage.first()[flow]; use < usage.first()[flow + 1]; use++) {
                int resource = usage.resources()[use];
                if (isKept[resource]
                        || Math.min(fromSources[resource], fromDestinations[resource])
                                > capacities[resource] * (1 + ROUNDING)) {
                    resources[size] = resource;
                    shares[size++] = usage.shares()[use];
                }
            }
            first[flow + 1] = size;
        }
        return new Usage(first, resources, shares);
    }

    /** The most that each resource can carry, where the flows with the same {@code tight} resource are taken together. */
    private double[] mostLoads(int[] tight) {
        double[] loads = new double[capacities.length];
        double[] ofGroup = new double[capacities.length];
        int[] groupSeen = new int[capacities.length];
        for (int flow : CountingSort.order(tight.length, each -> usage.resources()[tight[each]], capacities.length)) {
            int group = usage.resources()[tight[flow]] + 1;
            double rate = highestRate(tight[flow]);
            for (int use = usage.first()[flow]; use < usage.first()[flow + 1]; use++) {
                int resource = usage.resources()[use];
                double before = groupSeen[resource] == group ? ofGroup[resource] : 0;
                groupSeen[resource] = group;
                ofGroup[resource] = Math.max(before, usage.shares()[use] * rate);
                loads[resource] += ofGroup[resource] - before;
            }
        }
        return loads;
    }

    private double highestRate(int use) {
        return capacities[usage.resources()[use]] / usage.shares()[use];
    }
}
