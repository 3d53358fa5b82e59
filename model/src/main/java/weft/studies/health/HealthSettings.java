package weft.studies.health;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import weft.core.parameter.Basis;
import weft.core.parameter.Domain;
import weft.core.parameter.Parameter;
import weft.core.parameter.Settings;
import weft.core.parameter.Toggle;
import weft.core.units.Unit;
import weft.studies.FileSlot;
import weft.studies.Needs;
import weft.studies.SharedSettings;
import weft.studies.Step;
import weft.studies.StudyContext;
import weft.studies.health.control.Config;
import weft.studies.health.control.ConfigFile;
import weft.studies.health.control.FuzzyRule;
import weft.studies.health.control.Layer;
import weft.studies.health.control.Mamdani;
import weft.studies.health.control.Policy;
import weft.studies.health.predict.WeightsFile;
import weft.studies.health.scenario.Event;
import weft.studies.health.scenario.Recording;
import weft.studies.health.scenario.Scenario;
import weft.studies.health.scenario.ScenarioPreset;
import weft.studies.health.scenario.Script;
import weft.studies.health.simulation.SimulationSetup;

/** The study's parameters and files. */
public final class HealthSettings {

    /** What the LSTM is retrained on, if at all. */
    enum Lesson {
        OFF,
        SIMULATED,
        READINGS,
        SCORE_ONLY
    }

    private static final Basis PUBLISHED = Basis.paper("one practitioner's account, whose measurements are unsourced");

    static final Parameter<Optional<ScenarioPreset>> SCENARIO = Parameter.of("health.scenario", "Scenario")
            .means("What happens to the link, unless events or a file of readings are given.")
            .taking(ScenarioPreset.class)
            .autoByDefault(Basis.choice("a hot afternoon in the health study, and no disturbance in the others"));
    public static final Parameter<Optional<Policy>> POLICY = Parameter.of("health.policy", "Policy")
            .means("What is done about it. The others are run on the same disturbances, to compare.")
            .taking(Policy.class)
            .autoByDefault(Basis.choice(
                    "the full stack in the health study, and in the others ordinary modules, as drawn and priced"));
    static final Parameter<Double> SEVERITY = Parameter.of("health.severity", "Severity")
            .means("Scales the amount of every event.")
            .taking(Domain.Amount.of(Unit.FACTOR, "0", "10")
                    .stoppingAt("0", "0.25", "0.5", "0.75", "1", "1.25", "1.5", "2", "2.5", "3"))
            .byDefault("1", Basis.choice("the events as written"));
    static final Parameter<List<String>> EVENTS = Parameter.of("health.events", "Events")
            .means(
                    "Your own timeline, in place of the scenario's: one event a line, such as 'dirt 30% from 4min to 14min'. Dragging one on the timeline writes it here.")
            .taking(new Domain.Lines(Event.SYNTAX, Event::parseAll))
            .byDefault("", Basis.choice("the scenario's own"));
    static final Parameter<Optional<Double>> DURATION = Parameter.advanced("health.run-time", "Run time")
            .means("How long the events run for.")
            .taking(Domain.Amount.of(Unit.SECONDS, "1s", "30d").stoppingAt("5min", "20min", "1h", "6h", "1d", "3d"))
            .autoByDefault(Basis.choice("the scenario's own"));
    static final Parameter<String> LINK = Parameter.advanced("health.link", "Link")
            .means("The id of the link to follow. If empty, it is the one that the scenario leaves least margin.")
            .taking(new Domain.Text())
            .byDefault("", Basis.choice("the worst link"));
    static final Parameter<Double> STRUCK = Parameter.advanced("health.struck", "Links struck")
            .means("The share of optical connections that the scenario is striking at any time.")
            .taking(Domain.Amount.of(Unit.RATIO, "0", "100%")
                    .stoppingAt("0", "0.1%", "1%", "5%", "10%", "25%", "50%", "100%"))
            .byDefault("1%", Basis.choice("one hot rack in a hundred"));
    static final Parameter<Double> BURSTINESS = Parameter.advanced("health.burstiness", "Burstiness")
            .means("The chance that a lost codeword takes the next with it. Three in a row are a flap.")
            .taking(Domain.Amount.of(Unit.RATIO, "0", "100%").stoppingAt("0", "0.1%", "0.3%", "1%", "3%", "10%"))
            .byDefault("1%", Basis.estimate("real FEC histograms show bursts, but no rate is published"));
    static final Parameter<Toggle> HYSTERESIS = Parameter.of("health.hysteresis", "Hysteresis")
            .means("Restore a link only once it has been clearly better for 30 s.")
            .taking(Toggle.class)
            .byDefault("on", PUBLISHED);
    static final Parameter<Layer> MODE = Parameter.of("health.deciders", "Deciding layers")
            .means("The full stack's last layer: rules alone, with fuzzy logic, or with the LSTM too.")
            .taking(Layer.class)
            .byDefault("ml", PUBLISHED);
    static final Parameter<Double> EYE_WIDTH_MIN = Parameter.advanced("health.eye-width-min", "Least eye width (UI)")
            .means("A narrower eye takes the link to level 1.")
            .taking(Config.EYE)
            .byDefault(String.valueOf(Config.PUBLISHED.eyeWidthMin()), PUBLISHED);
    static final Parameter<Double> EYE_HEIGHT_MIN = Parameter.advanced("health.eye-height-min", "Least eye height")
            .means("A lower eye, as a share of the swing, takes the link to level 1.")
            .taking(Config.EYE)
            .byDefault(String.valueOf(Config.PUBLISHED.eyeHeightMin()), PUBLISHED);
    static final Parameter<Double> ROTATION_MAX = Parameter.advanced("health.rotation-max", "Most rotation (°/ms)")
            .means("Polarisation that turns faster takes the link to level 2.")
            .taking(Config.ROTATION)
            .byDefault(String.valueOf(Config.PUBLISHED.rotationMax()), PUBLISHED);
    static final Parameter<Double> LEVEL_1_BANDWIDTH = Parameter.advanced(
                    "health.level1-bandwidth", "Level 1 bandwidth")
            .means("The share of its bandwidth that a link keeps at level 1.")
            .taking(Config.BANDWIDTH)
            .byDefault(String.valueOf(Config.PUBLISHED.level1Bandwidth()), PUBLISHED);
    static final Parameter<List<String>> FUZZY_RULES = Parameter.advanced("health.fuzzy-rules", "Fuzzy rules")
            .means("Your own rules, in place of the preset's: one a line, such as 'eye=high heat=low -> 10%'.")
            .taking(new Domain.Lines(FuzzyRule.SYNTAX, FuzzyRule::parseAll))
            .byDefault("", Basis.choice("the 64 preset rules"));
    static final Parameter<Lesson> RETRAIN = Parameter.advanced("health.retrain", "Retrain the LSTM")
            .means(
                    "Train it anew on simulated ageing, or further on the file of readings. It takes about a minute. With score-only, the weights in use are scored as they are.")
            .taking(Lesson.class)
            .byDefault("off", Basis.choice("the shipped weights, trained on simulated data"));
    static final Parameter<Integer> TRAINING_RUNS = Parameter.advanced("health.training-runs", "Training runs")
            .means("How many runs of eight minutes it learns from.")
            .taking(Domain.Count.of(10, 5000).stoppingAt(50, 200, 600, 2000))
            .byDefault("600", Basis.choice("as for the shipped weights"));
    static final Parameter<Integer> EPOCHS = Parameter.advanced("health.epochs", "Training passes")
            .means("How many times it goes over them.")
            .taking(Domain.Count.of(1, 100).stoppingAt(1, 2, 4, 8, 16))
            .byDefault("4", Basis.choice("as for the shipped weights"));

    static final List<Parameter<?>> OF_TRAINING = List.of(RETRAIN, TRAINING_RUNS, EPOCHS, SharedSettings.SEED);

    /** All that a link's run depends on, beside the scenario and the LSTM's training. */
    private static final List<Parameter<?>> OF_A_RUN = List.of(
            POLICY,
            SEVERITY,
            SharedSettings.TEMPERATURE,
            HYSTERESIS,
            MODE,
            EVENTS,
            DURATION,
            STRUCK,
            BURSTINESS,
            EYE_WIDTH_MIN,
            EYE_HEIGHT_MIN,
            ROTATION_MAX,
            LEVEL_1_BANDWIDTH,
            FUZZY_RULES,
            SharedSettings.SEED);

    static final FileSlot READINGS = new FileSlot(
                    "readings",
                    "Readings",
                    "A table of one link's temperature, received power, return loss or PMD over time, to use as the scenario.",
                    "the scenario")
            .asAdvanced();
    static final FileSlot CONFIG = new FileSlot(
                    "config",
                    "reliability.conf",
                    "Thresholds and modes. What it gives overrides the settings.",
                    "the settings")
            .asAdvanced();
    static final FileSlot RULES = new FileSlot(
                    "rules", "Fuzzy rules", "Fuzzy rules, one a line. They override the setting.", "the settings")
            .asAdvanced();
    static final FileSlot WEIGHTS =
            new FileSlot("weights", "LSTM weights", "Weights saved after retraining.", "as shipped").asAdvanced();
    static final FileSlot TELEMETRY = new FileSlot(
            "telemetry",
            "Telemetry",
            "The output of ethtool -m, SONiC or mlxlink --json, to set beside the design.",
            "none");
    /** What {@link #setup} reads. */
    static final Needs OF_SETUP = Needs.of(SCENARIO).and(OF_A_RUN).andFiles(READINGS, CONFIG, RULES, WEIGHTS);

    private static final Step<Recording> RECORDING = Step.of(
            Needs.of(SharedSettings.TEMPERATURE).andFiles(READINGS),
            context -> Recording.read(
                    context.file(READINGS).orElseThrow(), context.settings().get(SharedSettings.TEMPERATURE)));

    private HealthSettings() {}

    public static Policy policy(Settings settings) {
        return settings.get(POLICY).orElse(Policy.NONE);
    }

    static ScenarioPreset preset(Settings settings) {
        return settings.get(SCENARIO).orElse(ScenarioPreset.HEALTHY);
    }

    /** With the LSTM that is given or shipped. */
    static SimulationSetup setup(StudyContext context) {
        Settings settings = context.settings();
        List<FuzzyRule> rules =
                context.file(RULES).map(FuzzyRule::read).orElseGet(() -> FuzzyRule.parseAll(settings.get(FUZZY_RULES)));
        return new SimulationSetup(
                scenario(context),
                config(context),
                new Mamdani(rules.isEmpty() ? FuzzyRule.preset() : rules),
                context.file(WEIGHTS).map(WeightsFile::read).orElseGet(WeightsFile::shipped),
                settings.get(HYSTERESIS) == Toggle.ON,
                settings.get(BURSTINESS),
                context.random("link health", 0).nextLong());
    }

    static List<String> eventLines(Settings settings) {
        return settings.get(EVENTS).isEmpty() ? preset(settings).lines() : settings.get(EVENTS);
    }

    private static Scenario scenario(StudyContext context) {
        Settings settings = context.settings();
        if (context.file(READINGS).isPresent()) {
            return context.outputOf(RECORDING);
        }
        double duration =
                settings.get(DURATION).orElse(preset(settings).script().duration());
        List<Event> events = new ArrayList<>(Event.parseAll(eventLines(settings)));
        events.replaceAll(event -> event.scaled(settings.get(SEVERITY)));
        return new Script(duration, List.copyOf(events));
    }

    private static Config config(StudyContext context) {
        Settings settings = context.settings();
        Config set = new Config(
                settings.get(EYE_WIDTH_MIN),
                settings.get(EYE_HEIGHT_MIN),
                settings.get(ROTATION_MAX),
                settings.get(MODE),
                "",
                "",
                settings.get(LEVEL_1_BANDWIDTH),
                Config.PUBLISHED.splitsChannel(),
                Config.PUBLISHED.fallbackLink());
        return context.file(CONFIG).map(file -> ConfigFile.read(file, set)).orElse(set);
    }
}
