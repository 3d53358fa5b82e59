package weft.decision.search;

import weft.engine.cost.Bill;

/**
 * What a cluster costs and delivers, or the best that it could.
 *
 * @param cost of a unit of work
 * @param work the units that it delivers in an hour
 * @param isSold whether its nodes can be bought today
 */
record Prospect(double cost, double work, boolean isSold) {
    static final Prospect UNKNOWN = new Prospect(0, Double.POSITIVE_INFINITY, true);

    /** Another seed moves a cost by about this share. */
    static final double COST_TIE = 0.0025;

    /** The split and the spares are chosen to about this share, so a smaller lead means nothing. */
    static final double WORK_TIE = 0.005;

    /** Work that costs this many times the least is never worth it: the same money would buy far more of the other. */
    private static final double TOO_DEAR = 1.5;

    static Prospect of(Footprint size, double work, boolean isSold, Bill.Terms terms) {
        return new Prospect(terms.perHour(size.dollars(), size.watts()) / work, work, isSold);
    }

    /** Whether the other is no better than this in either way, within ties. */
    boolean covers(Prospect other) {
        return cost <= other.cost * (1 + COST_TIE) && displaces(other);
    }

    /** Whether the other has no place on a front, if it costs more. What is not sold never takes the place of what is. */
    boolean displaces(Prospect other) {
        return (isSold || !other.isSold) && (other.work <= work * (1 + WORK_TIE) || other.cost > TOO_DEAR * cost);
    }
}
