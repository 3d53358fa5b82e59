package weft.engine.fleet;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JobQueueTest {
    @ParameterizedTest
    @ValueSource(ints = {1, 2, 30, 501, 502, 1500})
    void aScanOffersWhatFitsOfTheNext500JobsWhileSomeAreTakenOut(int jobs) {
        Random random = new Random(jobs);
        List<JobQueue.Entry> waiting = new ArrayList<>();
        for (int number = 0; number < jobs; number++) {
            Job job = new Job("j" + number, 0, 1 + random.nextInt(16), 1 + random.nextInt(100));
            waiting.add(new JobQueue.Entry(job, number, job.length(), false));
        }
        // Jobs that a fault has stopped come back in any order.
        List<JobQueue.Entry> shuffled = new ArrayList<>(waiting);
        Collections.shuffle(shuffled, random);
        JobQueue queue = new JobQueue();
        shuffled.forEach(queue::add);

        for (int pass = 0; pass < 20; pass++) {
            int room = 1 + random.nextInt(16);
            int roomForLonger = random.nextInt(room);
            double seconds = random.nextInt(100);
            List<JobQueue.Entry> fitting = waiting.stream()
                    .skip(1)
                    .limit(500)
                    .filter(job -> job.gpus() <= room && (job.gpus() <= roomForLonger || job.left() <= seconds))
                    .toList();

            List<JobQueue.Entry> offered = new ArrayList<>();
            for (JobQueue.Scan scan = queue.scan(); scan.advance(room, seconds, roomForLonger); ) {
                JobQueue.Entry job = scan.entry();
                offered.add(job);
                if (random.nextBoolean()) {
                    queue.remove(job);
                    waiting.remove(job);
                }
            }

            assertThat(offered).isEqualTo(fitting);
            assertThat(queue.size()).isEqualTo(waiting.size());
            assertThat(queue.first()).isEqualTo(waiting.get(0));
        }
    }
}
