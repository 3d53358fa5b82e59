package weft.studies.replay;

import java.util.List;
import java.util.Optional;
import weft.core.parameter.Basis;
import weft.core.parameter.Domain;
import weft.core.parameter.Parameter;
import weft.core.parameter.Settings;
import weft.core.parameter.Toggle;
import weft.core.units.Unit;
import weft.engine.faults.TracePlacement;
import weft.engine.faults.TracePlacement.CableFaults;
import weft.engine.faults.TracePlacement.Names;
import weft.engine.faults.TracePlacement.Scope;

/** How a trace is laid on a fabric. */
public final class FaultSettings {
    private static final String[] FACTORS = {
        "0.1", "0.2", "0.3", "0.5", "0.7", "1", "1.5", "2", "3", "4", "5", "7", "10"
    };

    public static final Parameter<Double> FAULT_RATE = Parameter.of("replay.fault-rate", "Fault rate")
            .means("Below 1 drops faults at random; above 1 adds copies of the trace, each shifted in time.")
            .taking(Domain.Amount.of(Unit.FACTOR, "0", "100").stoppingAt(FACTORS))
            .byDefault("1", Basis.choice("the trace as recorded"))
            .asCondition();

    public static final Parameter<Double> REPAIR_TIME = Parameter.of("replay.repair-time", "Repair time")
            .means("Stretches or shortens every fault.")
            .taking(Domain.Amount.of(Unit.FACTOR, "0", "100").stoppingAt(FACTORS))
            .byDefault("1", Basis.choice("the trace as recorded"))
            .asCondition();

    public static final Parameter<Scope> SCOPE = Parameter.of("replay.fault-scope", "A fault takes")
            .means("Whether a traced server's fault takes down one of its nodes at random, or all of them.")
            .taking(Scope.class)
            .byDefault(
                    "node",
                    Basis.choice("it reproduces InfiniteHBD's published figures; it favours rings, so try both"))
            .asCondition();

    public static final Parameter<Optional<Double>> HORIZON = Parameter.advanced("replay.horizon", "Horizon")
            .means("How long to replay, from the trace's time 0.")
            .taking(Domain.Amount.of(Unit.SECONDS, "1s", "100y"))
            .autoByDefault(Basis.choice("until the trace's last fault ends"))
            .asCondition();

    public static final Parameter<Optional<Integer>> SERVERS = Parameter.advanced(
                    "replay.trace-servers", "Servers in the trace")
            .means("How many servers were watched, those that never failed included.")
            .taking(Domain.Count.of(1, 1_000_000))
            .autoByDefault(Basis.paper("400 for the public trace; for another file, as many as it names"))
            .asCondition();

    public static final Parameter<Integer> SERVER_GPUS = Parameter.advanced(
                    "replay.server-gpus", "GPUs per traced server")
            .means("How many neighbouring GPUs of the fabric one traced server stands for.")
            .taking(Domain.Count.of(1, 1024).in(Unit.GPUS))
            .byDefault("8", Basis.paper("the public trace's servers hold eight GPUs"))
            .asCondition();

    public static final Parameter<Names> NAMES = Parameter.advanced("replay.trace-names", "Names in the trace")
            .means("Whether the trace's names are this fabric's elements, or servers to shuffle onto it.")
            .taking(Names.class)
            .byDefault("auto", Basis.choice("as written if most of them are the fabric's"))
            .asCondition();

    public static final Parameter<CableFaults> CABLE_FAULTS = Parameter.advanced(
                    "replay.cable-faults", "Cable faults fall")
            .means(
                    "Whether a traced server's cable or optics fault takes down its node, or one cable of its scale-up links.")
            .taking(CableFaults.class)
            .byDefault("on-nodes", Basis.choice("the trace records the server as down"))
            .asCondition();

    public static final Parameter<Optional<Toggle>> PART_FAULTS = Parameter.of("replay.part-faults", "Part faults")
            .means(
                    "Lays faults of both networks' switches, modules and cables over the trace, at their parts' failure rates.")
            .taking(Toggle.class)
            .autoByDefault(
                    Basis.choice(
                            "on for a cost of work, since a server trace leaves out the fabric's own parts; off in other studies, which show the trace alone"))
            .asCondition();

    public static final Parameter<Double> PART_FAULT_RATE = Parameter.advanced(
                    "replay.part-fault-rate", "Part fault rate")
            .means("How many times as often switches, modules and cables fail as their parts state.")
            .taking(Domain.Amount.of(Unit.FACTOR, "0", "100").stoppingAt(FACTORS))
            .byDefault("1", Basis.choice("each part's own rate"))
            .asCondition();
    public static final Parameter<Double> PART_REPAIR = Parameter.advanced("replay.part-repair", "Part repair")
            .means("How long it takes to replace a failed switch, module or cable.")
            .taking(Domain.Amount.of(Unit.SECONDS, "1s", "1y").stoppingAt("10min", "1h", "4h", "12h", "1d", "3d", "7d"))
            .byDefault("4h", Basis.estimate("a spare on site"))
            .asCondition();

    public static final Parameter<Double> SAFE_MARGIN = Parameter.advanced("replay.safe-margin", "Safe optical margin")
            .means(
                    "On a path with less margin than this, modules fail more often than they are rated to: twice as often with none.")
            .taking(Domain.Amount.of(Unit.DECIBELS, "0", "20").stoppingAt("0", "0.5", "1", "2", "3"))
            .byDefault("1 dB", Basis.estimate("what designers keep for dirt and age; no field figure was found"))
            .asCondition();
    public static final List<Parameter<?>> OF_PLACEMENT =
            List.of(FAULT_RATE, REPAIR_TIME, SCOPE, HORIZON, SERVERS, SERVER_GPUS, NAMES, CABLE_FAULTS);

    private FaultSettings() {}

    public static boolean hasPartFaults(Settings settings) {
        return settings.get(PART_FAULTS).orElse(Toggle.OFF) == Toggle.ON;
    }

    public static TracePlacement.Options placementOf(Settings settings) {
        return new TracePlacement.Options(
                settings.get(FAULT_RATE),
                settings.get(REPAIR_TIME),
                settings.get(SCOPE),
                settings.get(HORIZON),
                settings.get(SERVERS),
                settings.get(SERVER_GPUS),
                settings.get(NAMES),
                settings.get(CABLE_FAULTS));
    }
}
