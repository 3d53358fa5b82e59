package weft.decision.compare;

import java.util.Comparator;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** Works on designs in parallel. If the largest came last, the other cores would be idle for all of its time. */
final class LargestFirst {
    private LargestFirst() {}

    static void forEach(List<StudiedDesign> designs, Consumer<StudiedDesign> work) {
        Queue<StudiedDesign> waiting = new ConcurrentLinkedQueue<>(designs.stream()
                .sorted(Comparator.comparingInt(
                        design -> -design.expansion().fabric().links().size()))
                .toList());
        IntStream.range(0, designs.size()).parallel().forEach(turn -> work.accept(waiting.remove()));
    }
}
