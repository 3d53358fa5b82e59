package weft.engine.transformer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ExpertsTest {
    /** DeepSeek-V3's router takes four of its eight groups, and then experts within them. */
    @ParameterizedTest
    @ValueSource(ints = {1, 2, 4, 8, 32, 256})
    void aTokenHasAsManyCopiesAsDrawingItsExpertsGives(int holders) {
        Random random = new Random(holders);
        List<Integer> groups = new ArrayList<>(IntStream.range(0, 8).boxed().toList());
        double drawn = IntStream.range(0, 4000)
                .mapToLong(token -> {
                    Collections.shuffle(groups, random);
                    return random.ints(8, 0, 128)
                            .map(pick -> (32 * groups.get(pick / 32) + pick % 32) * holders / 256)
                            .distinct()
                            .count();
                })
                .average()
                .orElseThrow();

        assertThat(ModelPreset.DEEPSEEK_V3.model().experts().copies(holders)).isCloseTo(drawn, withinPercentage(2));
    }
}
