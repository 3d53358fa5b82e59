package weft.fabric;

/** Where a rack stands on the floor, in metres: {@code x} along the rows and {@code y} across them. */
public record RackPosition(double x, double y) {
    public static final double WIDTH = 0.6;
    public static final double DEPTH = 1.2;
    /** A row and its aisle. */
    public static final double ROW_PITCH = 2.4;

    /** Racks that only touch do not. */
    public boolean overlaps(RackPosition other) {
        return Math.abs(x - other.x) < WIDTH - 1e-6 && Math.abs(y - other.y) < DEPTH - 1e-6;
    }
}
