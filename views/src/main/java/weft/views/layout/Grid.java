package weft.views.layout;

/** What gestures snap to. */
public final class Grid {
    public static final double STEP = Layout.PITCH / 2;

    private Grid() {}

    public static double snap(double coordinate) {
        return Math.rint(coordinate / STEP) * STEP;
    }

    public static double snapUp(double length) {
        return Math.ceil(length / STEP) * STEP;
    }
}
