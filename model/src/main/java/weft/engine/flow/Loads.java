package weft.engine.flow;

import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * An amount on each resource of a graph. One job among many uses few of a large fabric's links, so they are kept in pages that are
 * made on first use. Not thread-safe.
 */
public final class Loads {
    private static final int PAGE_BITS = 5;
    private static final int PAGE = 1 << PAGE_BITS;

    private final int resources;
    private final double[] @Nullable [] pages;

    /** Hears of one resource's load. */
    public interface Visitor {
        void visit(int resource, double load);
    }

    Loads(int resources) {
        this.resources = resources;
        this.pages = new double[(resources + PAGE - 1) / PAGE][];
    }

    static Loads of(double[] all) {
        Loads loads = new Loads(all.length);
        IntStream.range(0, all.length)
                .filter(resource -> all[resource] != 0)
                .forEach(resource -> loads.add(resource, all[resource]));
        return loads;
    }

    void add(int resource, double amount) {
        double[] page = pages[resource >> PAGE_BITS];
        if (page == null) {
            page = new double[PAGE];
            pages[resource >> PAGE_BITS] = page;
        }
        page[resource & (PAGE - 1)] += amount;
    }

    public double at(int resource) {
        double[] page = pages[resource >> PAGE_BITS];
        return page == null ? 0 : page[resource & (PAGE - 1)];
    }

    /** Each resource that has a load above 0, in order. */
    public void forEach(Visitor visitor) {
        for (int number = 0; number < pages.length; number++) {
            double[] page = pages[number];
            for (int place = 0; page != null && place < PAGE; place++) {
                if (page[place] > 0) {
                    visitor.visit(number * PAGE + place, page[place]);
                }
            }
        }
    }

    /** Those that have a load above 0, in order. */
    public IntStream resources() {
        IntStream.Builder used = IntStream.builder();
        forEach((resource, load) -> used.add(resource));
        return used.build();
    }

    public double[] toArray() {
        double[] all = new double[resources];
        forEach((resource, load) -> all[resource] = load);
        return all;
    }
}
