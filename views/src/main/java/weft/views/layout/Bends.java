package weft.views.layout;

import weft.fabric.Fabric;
import weft.fabric.Link;

/** How far a link bows sideways to get round the elements between its ends. */
final class Bends {
    private static final double CLEARANCE = Layout.SIZE * 0.7;
    private static final int MOST_PROBES = 24;

    /** A link this many pitches tall is the one that closes a wound ring, and goes round the outside. */
    private static final double TALL = 5;

    private Bends() {}

    /** Positive is to the right of the way from its first end to its second. */
    static double of(Fabric fabric, Positions positions, int link) {
        int a = fabric.endA(link);
        int b = fabric.endB(link);
        double dx = positions.x(b) - positions.x(a);
        double dy = positions.y(b) - positions.y(a);
        double length = Math.hypot(dx, dy);
        double parallel = parallelOffset(fabric.link(link).id());
        if (!fabric.isDirect(link) && dy != 0) {
            return parallel;
        }
        int probes = (int) Math.min(MOST_PROBES, length / (Layout.PITCH / 2));
        for (int probe = 1; probe < probes; probe++) {
            int blocker = positions
                    .near(positions.x(a) + dx * probe / probes, positions.y(a) + dy * probe / probes, CLEARANCE)
                    .orElse(a);
            if (blocker == a || blocker == b) {
                continue;
            }
            if (Math.abs(dy) > TALL * Layout.PITCH && Math.abs(dy) > 2 * Math.abs(dx)) {
                return Math.signum(dy) * (1.5 * Layout.PITCH + Math.abs(dx) / 2) + parallel;
            }
            double offside =
                    ((positions.y(blocker) - positions.y(a)) * dx - (positions.x(blocker) - positions.x(a)) * dy)
                            / length;
            double side = Math.abs(offside) > 1 ? -Math.signum(offside) : Math.min(a, b) % 2 == 0 ? -1 : 1;
            double rise = Layout.SIZE * (0.7 + 0.2 * Math.min(length / Layout.PITCH, 6));
            return side * Math.max(rise - Math.abs(offside), CLEARANCE) + parallel;
        }
        return parallel;
    }

    private static double parallelOffset(String linkId) {
        int ordinal = Link.ordinalOf(linkId);
        int step = ordinal / 2;
        return (ordinal % 2 == 0 ? step : -step) * Layout.SIZE / 2;
    }
}
