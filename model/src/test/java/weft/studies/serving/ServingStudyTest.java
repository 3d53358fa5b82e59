package weft.studies.serving;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import weft.fabric.Finding;
import weft.project.Assignments;
import weft.project.Project;
import weft.studies.Figure;
import weft.studies.Plot;
import weft.studies.Result;
import weft.testing.Projects;

class ServingStudyTest {
    private static final Cluster SERVER = Cluster.of("cluster gpus=8 gpu=h200");
    private static final Cluster POD = Cluster.of("cluster gpus=64");
    private static final double H200_BYTES_A_SECOND = 4.8e12;

    /** The published count of parameters includes the embedding, of which a token reads one row. */
    @ParameterizedTest
    @CsvSource({"llama3-70b, 70.6e9, fp8, 1, 1", "llama3-70b, 70.6e9, bf16, 2, 2", "llama3-405b, 405.9e9, fp8, 1, 8"})
    void oneRequestWithNoOverheadsTakesItsWeightsOverTheMemoryRate(
            String model, double parameters, String precision, int bytes, int tp) {
        ServingPoint point = SERVER.point(
                "model=%s precision=%s tp=%d pp=1 concurrency=1 overheads=off".formatted(model, precision, tp));

        assertThat(point.timePerToken())
                .isCloseTo(parameters * bytes / tp / H200_BYTES_A_SECOND, withinPercentage(1.5));
    }

    @Test
    void oneTokenReadsOnlyItsOwnExpertsAndALargeBatchReadsAll() {
        String split =
                "model=qwen3-30b-a3b precision=bf16 tp=1 ep=1 pp=1 overheads=off input-tokens=1 output-tokens=1 concurrency=";

        assertThat(SERVER.point(split + 1).token().of(Cause.WEIGHTS))
                .isCloseTo(2 * 3.04e9 / H200_BYTES_A_SECOND, withinPercentage(1));
        assertThat(SERVER.point(split + 1000).token().of(Cause.WEIGHTS))
                .isCloseTo(2 * 30.2e9 / H200_BYTES_A_SECOND, withinPercentage(1));
    }

    /** Llama has 80 layers of 8 KV heads of 2 × 128 values. DeepSeek has 61 of 576, which TP cannot divide. */
    @ParameterizedTest
    @CsvSource({
        "llama3-70b, bf16, 1, 327680",
        "llama3-70b, fp4, 8, 20480",
        "llama3-70b, fp8, 16, 20480",
        "deepseek-v3, bf16, 1, 70272",
        "deepseek-v3, bf16, 8, 70272"
    })
    void aTokensCacheHasTheModelsSize(String model, String precision, int tp, double bytes) {
        ServingTask task = POD.serve("model=" + model + " precision=" + precision).task;

        assertThat(new ReplicaShard(task, new ReplicaPlan(tp, 1, 1)).cacheBytes(1))
                .isEqualTo(bytes);
    }

    @Test
    void requestsBeyondTheCacheQueueAndGainNothing() {
        String split = "tp=1 pp=1 input-tokens=8192 concurrency=";
        ServingPoint full = SERVER.point(split + SERVER.point(split + 1000).running());
        Result crowded = SERVER.run(split + 2 * full.running());

        assertThat(Projects.value(crowded, "tokens-per-gpu")).isEqualTo(full.tokensPerGpu());
        assertThat(Projects.value(crowded, "first-token")).isGreaterThan(1024 * full.timePerToken());
        assertThat(Projects.value(crowded, "memory")).isBetween(0.88 * 141 * (1L << 30), 0.9 * 141 * (1L << 30));
        assertThat(Projects.codes(crowded.findings())).containsExactly("requests-queue");
    }

    @Test
    void separatePoolsSpareTheUserOthersPrefillsAndPayInGpus() {
        String split = "tp=4 pp=1 input-tokens=8192 concurrency=32 pools=";
        ServingPoint joined = POD.point(split + "joined");
        ServingPoint separate = POD.point(split + "separate").replica().running(32);

        assertThat(separate.timePerToken())
                .isCloseTo(joined.timePerToken() - joined.token().of(Cause.PREFILL), withinPercentage(1e-7));
        assertThat(separate.tokensPerGpu() * (4 + separate.prefillGpus()))
                .isCloseTo(32 / separate.timePerToken(), withinPercentage(1e-7));
        assertThat(separate.prefillGpus()).isGreaterThan(1);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "model=llama3-70b token-limit=15ms",
                "model=deepseek-v3 token-limit=40ms first-token-limit=300ms",
                "model=gpt-oss-120b token-limit=8ms pools=separate",
                "model=llama3-70b pools=separate first-token-limit=1s",
                "model=deepseek-v3 pools=separate first-token-limit=2s speculation=mtp",
                "model=gpt-oss-120b pools=separate first-token-limit=300ms",
                "model=deepseek-v3 token-limit=20ms speculation=mtp"
            })
    void theSearchFindsWhatTryingEveryBatchDoes(String settings) {
        Serving serving = POD.serve(settings + " input-tokens=4096");

        double cheapest = serving.allReplicas().stream()
                .flatMap(replica -> IntStream.rangeClosed(1, replica.largestBatch())
                        .mapToObj(replica::atBatch)
                        .takeWhile(point -> point.timePerToken() < 0.05))
                .filter(serving::meetsLimits)
                .filter(serving::hasRoom)
                .mapToDouble(serving.price::perMillionTokens)
                .min()
                .orElseThrow();

        assertThat(serving.price.perMillionTokens(serving.point)).isCloseTo(cheapest, withinPercentage(1e-6));
    }

    @Test
    void aLimitThatNothingMeetsGetsTheQuickestAndSaysSo() {
        Result result = SERVER.run("token-limit=1ms");

        assertThat(result.caption()).endsWith("TP 8, 1 request");
        assertThat(Projects.codes(result.findings())).containsExactly("latency-limit-missed");
    }

    @Test
    void whateverIsServedTheCausesAddUpAndTheFrontFalls() {
        Random random = new Random(1);
        List<String> models =
                List.of("llama3-70b", "llama3-405b", "mixtral-8x22b", "deepseek-v3", "qwen3-30b-a3b", "gpt-oss-120b");
        for (int trial = 0; trial < 18; trial++) {
            String settings = "model=%s precision=%s pools=%s input-tokens=%d output-tokens=%d"
                    .formatted(
                            models.get(trial % models.size()),
                            List.of("bf16", "fp8", "fp4").get(random.nextInt(3)),
                            random.nextBoolean() ? "joined" : "separate",
                            1 << random.nextInt(15),
                            1 << random.nextInt(13));
            Result result = POD.run(settings);

            assertThat(result.figures())
                    .as(settings)
                    .allMatch(figure -> Double.isFinite(figure.value()) && figure.value() >= 0);
            assertThat(result.figures().stream()
                            .filter(figure -> figure.key().startsWith("token."))
                            .mapToDouble(Figure::value)
                            .sum())
                    .as(settings)
                    .isCloseTo(Projects.value(result, "time-per-token"), withinPercentage(1e-6));
            assertThat(((Plot.Curves) result.plot("front").orElseThrow())
                            .curves()
                            .get(0)
                            .points())
                    .as(settings)
                    .isSortedAccordingTo(Comparator.comparingDouble(point -> -point.y()));
        }
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "model=llama3-405b tp=2 pp=1 | at TP 2, each GPU needs 191 GiB for weights | tp=2 pp=3, on 6 GPUs",
                "model=deepseek-v3 tp=1 ep=8 pp=1 | at TP 1, EP 8, each GPU needs | pp=5, on 10 GPUs",
                "tp=16 | no group of 16 GPUs forms on this fabric | tp=1 pp=1, on 1 GPU",
                "tp=3 | its 64 heads do not divide among 3 GPUs | tp=1 pp=1",
                "pp=81 | its 80 layers do not fill 81 stages | tp=1 pp=1",
                "model=deepseek-v3 tp=8 ep=12 | one of tp and ep must divide the other | on 10 GPUs",
                "model=deepseek-v3 ep=128 | a replica takes 128 GPUs, and this fabric has 64 | on 10 GPUs"
            })
    void aModelThatDoesNotFitGetsTheReasonAndTheSmallestSplitThatDoes(String settings, String reason, String smallest) {
        assertThatThrownBy(() -> POD.serve(settings))
                .hasMessageContainingAll(reason, smallest)
                .satisfies(refusal -> {
                    String advice = refusal.getMessage().replaceFirst(".*that fits is (.*), on .*", "$1");
                    assertThat(POD.point(settings + " " + advice).running()).isPositive();
                });
    }

    @Test
    void aFabricThatIsTooSmallIsToldHowLargeItMustBe() {
        assertThatThrownBy(() -> SERVER.serve("model=deepseek-v3 precision=bf16"))
                .hasMessageEndingWith("GPUs, which takes a larger fabric.");
    }

    @Test
    void theResultSaysWhereItExtrapolates() {
        assertThat(SERVER.run("tp=8 pp=1 concurrency=64").findings()).isEmpty();
        assertThat(POD.run("model=gpt-oss-120b precision=fp4 tp=1 ep=16 pp=1 concurrency=64")
                        .findings())
                .singleElement()
                .extracting(Finding::message)
                .asString()
                .contains("this model", "cannot compute in");
    }

    @Test
    void bareKeysAreItsOwnOnlyWhileItRuns() {
        Project made = Projects.parse("cluster gpus=8 tp=4 training.pp=2");
        Project run =
                Assignments.apply(made, "serving", new ServingStudy().parameters(), List.of("tp=2", "pp=1", "ep=2"));

        assertThat(made.settings().asMap()).containsOnlyKeys("shared.tp", "training.pp");
        assertThat(run.settings().asMap())
                .containsEntry("shared.tp", "4")
                .containsEntry("serving.tp", "2")
                .containsEntry("serving.pp", "1")
                .containsEntry("serving.ep", "2");
    }

    /** One request is bound by reading the weights, which a step does once for all its drafts. A draft reads a layer and the output layer. */
    @Test
    void speculationReadsTheWeightsOnceForSeveralTokens() {
        String split = "tp=1 pp=1 concurrency=1 overheads=off";
        double drafts = 3 * (0.856e9 + 2 * 1.05e9) / 70.6e9;

        assertThat(SERVER.point(split).timePerToken()
                        / SERVER.point(split + " speculation=mtp acceptance=80%")
                                .timePerToken())
                .isCloseTo((1 - Math.pow(0.8, 4)) / 0.2 / (1 + drafts), withinPercentage(1));
        assertThat(SERVER.point(split + " speculation=mtp acceptance=0").timePerToken())
                .isEqualTo(SERVER.point(split).timePerToken());
    }

    @Test
    void aHigherPeakInFourBitsServesMore() {
        String same = "precision=fp4 tp=1 pp=1 input-tokens=8192 concurrency=32";

        assertThat(Cluster.of("cluster gpus=72 system=gb300-nvl72").point(same).tokensPerGpu())
                .isGreaterThan(1.05
                        * Cluster.of("cluster gpus=72 system=gb200-nvl72")
                                .point(same)
                                .tokensPerGpu());
    }
}
