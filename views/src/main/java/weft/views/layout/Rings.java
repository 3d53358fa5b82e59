package weft.views.layout;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Lays a ring out so that neighbours stand together: as a circle, as wound rows or, if it is very long, as stretches of those. */
final class Rings {
    private static final int LARGEST_CIRCLE = 24;
    private static final int LARGEST_UNFRAMED = 3000;
    private static final double ROW_PITCH = 1.75 * Layout.PITCH;

    /** An odd number across and an even number down bring the last stretch back under the first. */
    private static final int STRETCHES_ACROSS = 9;

    private static final int STRETCHES_DOWN = 4;
    private static final double STRETCH_ASPECT = 1.45;

    private Rings() {}

    static Tile of(int[] nodes) {
        if (nodes.length <= LARGEST_CIRCLE) {
            return Tile.circle(nodes);
        }
        if (nodes.length > LARGEST_UNFRAMED) {
            return stretches(nodes);
        }
        return Tile.serpentine(
                nodes, 2 * Math.max(1, (int) Math.round(rowsFor(nodes.length, Tile.ASPECT) / 2)), ROW_PITCH);
    }

    /** A short ring on fixed links has no bypasses to leave room for. */
    static Tile fixed(int[] nodes) {
        return nodes.length > 2 * LARGEST_CIRCLE ? of(nodes) : Tile.serpentine(nodes, 2, Layout.PITCH);
    }

    /** Each stretch has an odd number of rows and so ends in the far corner, where the next is mirrored to begin. */
    private static Tile stretches(int[] nodes) {
        int count = STRETCHES_ACROSS * STRETCHES_DOWN;
        int rows = (int) rowsFor(nodes.length / count, STRETCH_ASPECT) | 1;
        List<Tile> tiles = IntStream.range(0, count)
                .mapToObj(slot -> {
                    boolean runsLeft = slot / STRETCHES_ACROSS % 2 == 1;
                    int along = runsLeft ? STRETCHES_ACROSS - 1 - slot % STRETCHES_ACROSS : slot % STRETCHES_ACROSS;
                    long stretch = (long) slot - slot % STRETCHES_ACROSS + along;
                    int[] members = Arrays.copyOfRange(nodes, (int) (stretch * nodes.length / count), (int)
                            ((stretch + 1) * nodes.length / count));
                    return Tile.serpentine(members, rows, ROW_PITCH)
                            .mirrored(runsLeft, along % 2 == 1)
                            .framed();
                })
                .toList();
        return Tile.rows(tiles, STRETCHES_ACROSS, 0);
    }

    private static double rowsFor(int nodes, double aspect) {
        return Math.sqrt(nodes * Layout.PITCH / (aspect * ROW_PITCH));
    }
}
