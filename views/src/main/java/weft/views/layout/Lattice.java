package weft.views.layout;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import weft.fabric.Fabric;

/** Recognises a mesh or torus whose nodes are numbered row by row, and lays its layers side by side. */
final class Lattice {
    /** Smaller layers, such as a cube's, read better as one grid. */
    private static final int SMALLEST_LAYER = 9;

    /** Leaves room for the links that wrap round a row or a column. */
    private static final double PITCH = 1.5 * Layout.PITCH;

    private Lattice() {}

    static Optional<Tile> of(Fabric fabric, int[] nodes) {
        int row = nextStride(fabric, nodes, 1);
        int layer = nextStride(fabric, nodes, row);
        if (row == nodes.length || layer < SMALLEST_LAYER || nodes.length % layer != 0) {
            return Optional.empty();
        }
        List<Tile> layers = IntStream.range(0, nodes.length / layer)
                .mapToObj(i -> Tile.grid(Arrays.copyOfRange(nodes, i * layer, (i + 1) * layer), row, PITCH)
                        .padded(Layout.PITCH / 2))
                .toList();
        return Optional.of(
                layers.size() == 1
                        ? layers.get(0)
                        : Tile.wrap(layers.stream().map(Tile::framed).toList(), Tile.ASPECT));
    }

    /** The next dimension starts where a run of neighbours breaks off at a node that is linked to the very first. */
    private static int nextStride(Fabric fabric, int[] nodes, int stride) {
        for (int at = 2 * stride; at < nodes.length; at += stride) {
            if (!areLinked(fabric, nodes[at - stride], nodes[at])) {
                return areLinked(fabric, nodes[0], nodes[at]) ? at : nodes.length;
            }
        }
        return nodes.length;
    }

    private static boolean areLinked(Fabric fabric, int one, int other) {
        return Arrays.stream(fabric.linksAt(one)).anyMatch(link -> fabric.otherEnd(link, one) == other);
    }
}
