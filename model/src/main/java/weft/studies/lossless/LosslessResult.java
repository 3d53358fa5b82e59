package weft.studies.lossless;

import static weft.study.Better.LESS;
import static weft.study.Better.MORE;

import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import weft.fabric.Finding;
import weft.parameter.Parameter;
import weft.parameter.Toggle;
import weft.study.Figure;
import weft.study.FigureList;
import weft.study.Result;
import weft.units.Unit;

/** A run's figures, with its plots, tables and findings gathered. */
record LosslessResult(LosslessStudy.Output output) {
    Result toResult() {
        SimulationRecord run = output.run();
        List<Finding> findings = Stream.concat(
                        new RunFindings(run, output.verdicts()).toList().stream(), output.findings().stream())
                .toList();
        return new Result(
                output.caption(),
                figures(),
                new RunPlots(run, output.others()).toList(),
                new RunTables(output).toList(),
                derivations(),
                findings,
                List.of(new Result.Colouring("Queues", time -> new QueueOverlay(run, time))));
    }

    private List<Figure> figures() {
        SimulationRecord run = output.run();
        Totals totals = run.totals();
        Latencies latencies = totals.latencies;
        Figure payloadBitsPerSecond = Figure.of(
                        "throughput",
                        "Throughput",
                        "All the payload delivered, each byte once, over the length of the run.",
                        run.payloadBitsPerSecond(),
                        Unit.BITS_PER_SECOND)
                .betterIf(MORE);
        double mean = Arrays.stream(run.completions()).average().orElse(run.completion());
        double first = Arrays.stream(run.completions()).findFirst().orElse(run.completion());
        FigureList figures = new FigureList();
        String last = run.unfinished() > 0 ? "Not done in" : "Last flow done";
        figures.headline("completion.max", last, run.completion(), Unit.SECONDS)
                .betterIf(LESS)
                .means("When the last ACK arrives; the time limit if some flow never finishes.");
        if (run.victim().isPresent()) {
            figures.headline("completion.victim", "Victim done", run.victim().getAsDouble(), Unit.SECONDS)
                    .betterIf(LESS)
                    .means("When the flow beside the incast finishes.");
        }
        figures.headline("drops", "Drops", (double) run.drops(), Unit.NUMBER)
                .betterIf(LESS)
                .means("Frames lost for good, whatever the cause. Those that LLR replays are not counted.");
        figures.add(latency("p999", "p99.9", latencies.quantile(0.999)).asHeadline());
        boolean isPermutation = run.settings().get(TrafficSettings.TRAFFIC) == TrafficSettings.Shape.PERMUTATION;
        figures.add(
                run.victim().isPresent() || isPermutation ? payloadBitsPerSecond : payloadBitsPerSecond.asHeadline());
        sharesOfLine().forEach(share -> figures.add(isPermutation ? share.asHeadline() : share));
        figures.add("completion.mean", "Mean completion", mean, Unit.SECONDS)
                .betterIf(LESS)
                .means("Of the flows that finished.");
        figures.add("completion.min", "First flow done", first, Unit.SECONDS)
                .betterIf(LESS)
                .means("When the first flow's last ACK arrives.");
        figures.add("fairness", "Fairness", run.fairness(), Unit.RATIO)
                .betterIf(MORE)
                .means("Jain's index over the finished flows' completion rates. It is 100% if they finish together.");
        figures.add(latency("mean", "mean", latencies.mean()));
        figures.add(latency("p50", "median", latencies.quantile(0.5)));
        figures.add(latency("p99", "p99", latencies.quantile(0.99)));
        figures.add(latency("p9999", "p99.99", latencies.quantile(0.9999)));
        figures.add(latency("max", "worst", latencies.quantile(1)));
        figures.count("pauses", "PAUSE frames", run.pauses()).betterIf(LESS).means("Sent by all ports.");
        figures.count("marks", "ECN marks", run.sum(counters -> counters.marks)).means("Made by all ports.");
        figures.count("replays", "Frames replayed", run.replays())
                .betterIf(LESS)
                .means("Sent again over one link by LLR.");
        figures.count("flushes", "LLR flushes", run.flushes())
                .betterIf(LESS)
                .means("How often a link gave up on its replay buffer.");
        figures.count("resent", "Frames resent", totals.resentFrames)
                .betterIf(LESS)
                .means("Sent again from end to end by a host.");
        figures.count("credits.leaked", "Credits leaked", run.sum(counters -> counters.leakedCredits))
                .betterIf(LESS)
                .means("Lost credits that a sync returned.");
        figures.count("flows.unfinished", "Flows unfinished", run.unfinished())
                .betterIf(LESS)
                .means("Stalled, abandoned, or cut short by the time limit.");
        figures.count("hops", "Data frame hops", run.hops()).means("Links crossed by data frames, replays aside.");
        long fullest = run.most(counters -> counters.peakBufferBytes);
        figures.add("buffer.peak", "Fullest buffer", (double) fullest, Unit.BYTES)
                .betterIf(LESS)
                .means("The most that one class held at one port.");
        figures.add(
                        "headroom.needed",
                        "Headroom needed",
                        needed(port -> port.buffer().headroom()),
                        Unit.BYTES)
                .betterIf(LESS)
                .means("By PFC, for each class of the port that needs most.");
        figures.add(
                        "credit.needed",
                        "Credit needed",
                        needed(port -> port.buffer().credit()),
                        Unit.BYTES)
                .betterIf(LESS)
                .means("By CBFC, for each channel of the port that needs most.");
        figures.add("replay-buffer.needed", "Replay buffer needed", needed(PortProfile::replayBuffer), Unit.BYTES)
                .betterIf(LESS)
                .means("By LLR, at the port that needs most.");
        figures.add("bytes.sent", "Sent", (double) totals.sentBytes, Unit.BYTES)
                .means("Data frames that hosts sent, with headers and resending.");
        figures.add("bytes.delivered", "Delivered", (double) totals.deliveredBytes, Unit.BYTES)
                .means("Data frames that reached their host.");
        figures.add("bytes.dropped", "Dropped", (double) totals.droppedBytes, Unit.BYTES)
                .betterIf(LESS)
                .means("Data frames lost for good.");
        figures.add("bytes.in-flight", "Still in flight", (double) run.bytesInFlight(), Unit.BYTES)
                .means("Data frames found on wires and in queues at the end.");

        if (!output.verdicts().isEmpty()) {
            long failed = output.verdicts().stream()
                    .filter(verdict -> !verdict.passed())
                    .count();
            figures.count("tests.failed", "Tests failed", failed)
                    .betterIf(LESS)
                    .means("Of the test plan's " + output.verdicts().size() + ".");
        }
        return figures.toList();
    }

    private List<Figure> sharesOfLine() {
        DoubleSummaryStatistics shares = output.run().sharesOfLine();
        return List.of(
                Figure.of(
                                "line-share.mean",
                                "Mean flow's rate",
                                "As a share of its host's line. This is the figure that is usually quoted for ECMP.",
                                shares.getAverage(),
                                Unit.RATIO)
                        .betterIf(MORE),
                Figure.of(
                                "line-share.min",
                                "Slowest flow's rate",
                                "As a share of its host's line. A collective waits for this one.",
                                shares.getMin(),
                                Unit.RATIO)
                        .betterIf(MORE));
    }

    private double needed(Function<PortProfile, PortBuffer.Allowance> what) {
        return output.run().ports().stream()
                .mapToLong(port -> what.apply(port.profile()).needed())
                .max()
                .orElseThrow();
    }

    private List<Result.Derivation> derivations() {
        SimulationRecord run = output.run();
        int classes = run.settings().get(LayerSettings.CLASSES);
        List<PortProfile> all =
                run.ports().stream().map(SimulationRecord.End::profile).toList();
        List<PortProfile> pausing =
                all.stream().filter(port -> port.layers().pfc()).toList();
        List<PortProfile> retrying =
                all.stream().filter(port -> port.layers().llr()).toList();
        List<PortProfile> marking = run.settings().get(DcqcnSettings.DCQCN) == Toggle.ON ? all : List.of();
        boolean isShared = all.stream().anyMatch(port -> port.buffer().sharing().isPresent());
        String fromPort = "each port's rate and buffer";
        return Stream.of(
                        derived(
                                InjectionSettings.BER,
                                Unit.NUMBER,
                                all,
                                port -> port.frameErrors().ber(),
                                "each link's optical margin"),
                        derived(
                                LayerSettings.LINK_DELAY,
                                Unit.SECONDS,
                                all,
                                PortProfile::flight,
                                "cables, optics, SerDes and FEC"),
                        derived(
                                LayerSettings.PORT_BUFFER,
                                Unit.BYTES,
                                all,
                                port -> (double) port.buffer().bytes() * classes,
                                isShared
                                        ? "the most that one port can take of its part's buffer"
                                        : "each port's share of its part's buffer"),
                        derived(
                                LayerSettings.XOFF,
                                Unit.BYTES,
                                pausing,
                                port -> (double) port.buffer().xoffBytes(),
                                isShared ? "the dynamic threshold of a queue that is alone" : fromPort),
                        derived(
                                LayerSettings.PAUSE_RESPONSE,
                                Unit.SECONDS,
                                pausing,
                                port -> port.timers().pauseResponse(),
                                "each port's rate"),
                        derived(
                                DcqcnSettings.KMAX,
                                Unit.BYTES,
                                marking,
                                port -> port.marking().most(),
                                fromPort),
                        derived(
                                LayerSettings.REPLAY_TIMER,
                                Unit.SECONDS,
                                retrying,
                                port -> port.timers().replay(),
                                "each link's round trip"))
                .flatMap(Optional::stream)
                .toList();
    }

    private Optional<Result.Derivation> derived(
            Parameter<Optional<Double>> parameter,
            Unit unit,
            List<PortProfile> ports,
            ToDoubleFunction<PortProfile> value,
            String origin) {
        if (ports.isEmpty() || output.run().settings().get(parameter).isPresent()) {
            return Optional.empty();
        }
        DoubleSummaryStatistics all = ports.stream().mapToDouble(value).summaryStatistics();
        String most = unit.format(all.getMax());
        String least = unit.format(all.getMin());
        String from = most.equals(least) ? origin : origin + "; the least is " + least;
        return Optional.of(new Result.Derivation(parameter.key(), parameter.label(), most, from));
    }

    /** A run that delivers nothing must not win a comparison, so it counts as having taken all its time. */
    private Figure latency(String key, String label, double measured) {
        double seconds =
                output.run().totals().latencies.count() == 0 ? output.run().completion() : measured;
        return Figure.of(
                        "latency." + key,
                        "Latency, " + label,
                        "From when a frame first leaves, or a Poisson one arrives, until its host accepts it.",
                        seconds,
                        Unit.SECONDS)
                .betterIf(LESS);
    }
}
