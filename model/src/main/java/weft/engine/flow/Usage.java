package weft.engine.flow;

import java.util.Arrays;
import weft.core.text.BadInputException;
import weft.core.text.Words;

/**
 * The resources that each flow uses, and what share of the flow crosses each.
 *
 * @param first where each flow's entries start in the other two arrays, with one more for the end
 */
public record Usage(int[] first, int[] resources, double[] shares) {
    /** About 500 MB while they are being gathered. */
    public static final int MOST_ENTRIES = 12_000_000;

    public int flows() {
        return first.length - 1;
    }

    /** The sum over a flow's resources of its share times {@code amounts}. */
    public double sum(int flow, double[] amounts) {
        double sum = 0;
        for (int use = first[flow]; use < first[flow + 1]; use++) {
            sum += shares[use] * amounts[resources[use]];
        }
        return sum;
    }

    /** Takes the entries in any order. */
    public static final class Builder implements Router.Sink {
        private final int flowCount;
        private int[] flows = new int[64];
        private int[] resources = new int[64];
        private double[] shares = new double[64];
        private int size;

        public Builder(int flows) {
            this.flowCount = flows;
        }

        @Override
        public void add(int flow, int resource, double share) {
            if (size == flows.length) {
                if (size == MOST_ENTRIES) {
                    throw BadInputException.misfit(
                            "These flows cross more than the limit of " + Words.count(MOST_ENTRIES, "link")
                                    + " in all. Give fewer, or set routing=ecmp, which keeps each to one path.");
                }
                int room = Math.min(MOST_ENTRIES, 2 * size);
                flows = Arrays.copyOf(flows, room);
                resources = Arrays.copyOf(resources, room);
                shares = Arrays.copyOf(shares, room);
            }
            flows[size] = flow;
            resources[size] = resource;
            shares[size++] = share;
        }

        public Usage build() {
            Usage usage = new Usage(new int[flowCount + 1], new int[size], new double[size]);
            for (int entry = 0; entry < size; entry++) {
                usage.first[flows[entry] + 1]++;
            }
            for (int flow = 0; flow < flowCount; flow++) {
                usage.first[flow + 1] += usage.first[flow];
            }
            int[] next = usage.first.clone();
            for (int entry = 0; entry < size; entry++) {
                int place = next[flows[entry]]++;
                usage.resources[place] = resources[entry];
                usage.shares[place] = shares[entry];
            }
            return usage;
        }
    }
}
