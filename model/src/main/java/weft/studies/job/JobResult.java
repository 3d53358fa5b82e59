package weft.studies.job;

import static weft.studies.Better.LESS;
import static weft.studies.Better.MORE;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.math3.stat.StatUtils;
import org.apache.commons.math3.util.MathArrays;
import weft.core.text.Words;
import weft.core.units.Unit;
import weft.engine.faults.FaultSchedule;
import weft.engine.groups.ScaleUpRegions;
import weft.fabric.AssumedScaleOut;
import weft.fabric.Fabric;
import weft.fabric.Targets;
import weft.studies.Figure;
import weft.studies.FigureType;
import weft.studies.Plot;
import weft.studies.PlotType;
import weft.studies.Result;
import weft.studies.Table;
import weft.studies.Tone;
import weft.studies.replay.FaultSettings;
import weft.studies.whatif.GpuStates;

/** Presents the jobs. */
public final class JobResult {
    public static final PlotType<Plot.Curves> DELIVERED_BY_SPARES =
            new PlotType<>("delivered-by-spares", Plot.Curves.class);
    public static final PlotType<Plot.Curves> GOODPUT_BY_INTERVAL =
            new PlotType<>("goodput-by-interval", Plot.Curves.class);
    public static final FigureType GOODPUT = FigureType.of("goodput", "Goodput", Unit.RATIO, MORE)
            .means("The share of the job's time that is productive.");
    static final FigureType LOST_GPU_HOURS = FigureType.of("lost.gpu-hours", "GPU-hours lost", Unit.NUMBER, LESS)
            .means("The job's GPU-hours that were not productive.");
    static final FigureType INTERVAL_BEST = FigureType.of("interval.best", "Best checkpoint interval", Unit.SECONDS)
            .means("Of those on the curve.");
    static final FigureType SPARES_BEST = FigureType.of("spares.best", "Best spare count", Unit.GPUS)
            .means(
                    "The GPUs to leave out so that most are productive, of the sizes on the curve. A model's split may not come in that size.");
    static final FigureType SPARES =
            FigureType.of("spares", "Spare GPUs", Unit.GPUS).means("Left out of the job now.");
    static final FigureType DELIVERED = FigureType.of("delivered", "Productive, of all GPUs", Unit.RATIO, MORE)
            .means("Goodput times the job's share of the fabric.");
    public static final FigureType INTERRUPTIONS = FigureType.of("interruptions", "Interruptions", Unit.NUMBER, LESS)
            .means("Faults that stopped a job, however briefly.");
    public static final FigureType RESTARTS = FigureType.of("restarts", "Restarts", Unit.NUMBER, LESS)
            .means("The interruptions that sent a job back to its last checkpoint.");
    static final FigureType FLAPS = FigureType.of("flaps", "Link flaps", Unit.NUMBER, LESS)
            .means("Expected over the run, of the optics of both networks.");
    public static final FigureType RECOVERY_NODE = FigureType.of(
                    "recovery.node", "Recovery from a node fault", Unit.SECONDS, LESS)
            .means("From the fault until the job computes again, before it redoes the lost steps.");
    public static final FigureType RECOVERY_LINK = FigureType.of(
                    "recovery.link", "Recovery from a link fault", Unit.SECONDS, LESS)
            .means("Where the link can be bypassed.");

    private static final int MOST_LISTED = 8;

    private final JobOutcome jobs;
    private final JobRun.Plan plan;
    private final ScaleUpRegions regions;
    private final Fabric fabric;
    private final FaultSchedule schedule;
    private final List<JobRun.Incident> incidents;
    private final int group;
    private final List<Plot.Point> byInterval;
    private final List<Plot.Point> bySpares;

    JobResult(JobOutcome jobs) {
        this.jobs = jobs;
        this.plan = jobs.trials().plan();
        this.regions = jobs.trials().setup().groups().regions;
        this.fabric = regions.fabric();
        this.schedule = jobs.trials().schedules().get(0).schedule();
        this.incidents = jobs.trials().example().incidents();
        this.group = jobs.point().group();
        this.byInterval = jobs.trials().byInterval();
        this.bySpares = jobs.trials().bySpares();
    }

    Result toResult() {
        Optional<Integer> shown = jobs.settings()
                .get(JobStudy.INCIDENT)
                .map(number -> Math.min(number, incidents.size()) - 1)
                .filter(index -> index >= 0)
                .or(() -> costliest().findFirst());
        List<Plot.Bar> bars = Stream.of(TimeCategory.values())
                .map(category -> new Plot.Bar(category.label(), StatUtils.mean(jobs.shares(category)), category.tone()))
                .toList();
        Plot.Measure share = new Plot.Measure("Share of the job's time", Unit.RATIO);
        List<Plot> plots = new ArrayList<>(List.of(
                new Plot.Bars("time", "Where the time went", share, bars),
                curve(
                        GOODPUT_BY_INTERVAL.key(),
                        "Goodput against checkpoint interval",
                        new Plot.Measure("Checkpoint every", Unit.SECONDS),
                        "Goodput",
                        plan.interval(),
                        byInterval),
                curve(
                        DELIVERED_BY_SPARES.key(),
                        "Productive GPUs against spares",
                        new Plot.Measure("Left out of the job", Unit.GPUS),
                        "Productive, of all",
                        fabric.gpus() - jobs.gpus(),
                        bySpares)));
        shown.ifPresent(index -> plots.addAll(List.of(byCause(), timeline(index))));
        double moment =
                shown.map(index -> schedule.time(incidents.get(index).change)).orElse(0.0);
        List<Result.Derivation> derived = new ArrayList<>(jobs.recovery().stages(true).stream()
                .filter(stage -> !stage.origin().equals("A setting"))
                .limit(3)
                .map(stage -> new Result.Derivation(
                        "job." + stage.name().toLowerCase(Locale.ROOT),
                        stage.name(),
                        Unit.SECONDS.format(stage.seconds()),
                        stage.origin()))
                .toList());
        derived.addAll(0, jobs.point().derivations(fabric, jobs.settings(), jobs.interval()));
        shown.ifPresent(index -> derived.add(new Result.Derivation(
                JobStudy.INCIDENT.key(),
                JobStudy.INCIDENT.label(),
                String.valueOf(index + 1),
                "The costliest, unless one is set")));
        jobs.paceBasis()
                .ifPresent(basis -> derived.add(new Result.Derivation(
                        JobSettings.COMMUNICATION.key(),
                        "Pace under faults",
                        jobs.settings().text(JobSettings.COMMUNICATION),
                        basis)));
        String caption = Words.count(plan.jobs(), "job") + " of " + Unit.GPUS.format(plan.groupsEach() * group) + " on "
                + jobs.traceName() + ", " + Words.count(jobs.runs().size(), "placement");
        List<Table> tables = incidents.isEmpty() ? List.of() : List.of(listed());
        Result.Colouring atIncident =
                new Result.Colouring("At the incident", time -> GpuStates.at(regions, group, schedule, moment));
        return new Result(
                caption,
                figures(),
                plots,
                tables,
                derived,
                Stream.concat(
                                jobs.warnings().stream(),
                                fabric.assumed().scaleOut().map(AssumedScaleOut::warning).stream())
                        .toList(),
                List.of(atIncident));
    }

    /** The interruptions and the restarts. */
    public static List<Figure> stops(JobOutcome jobs) {
        return List.of(
                INTERRUPTIONS.meanOf(jobs.runs().stream()
                        .mapToDouble(JobOutcome.Run::interruptions)
                        .toArray()),
                RESTARTS.meanOf(jobs.runs().stream()
                        .mapToDouble(JobOutcome.Run::restarts)
                        .toArray()));
    }

    private List<Figure> figures() {
        double[] goodput = jobs.shares(TimeCategory.PRODUCTIVE);
        double gpuHours = jobs.gpus() * schedule.horizon() / Unit.HOUR;
        double[] lost =
                Arrays.stream(goodput).map(share -> (1 - share) * gpuHours).toArray();
        double[] delivered = MathArrays.scale((double) jobs.gpus() / fabric.gpus(), goodput);
        Plot.Point bestInterval = Collections.max(byInterval, Comparator.comparingDouble(Plot.Point::y));
        List<Figure> figures = new ArrayList<>();
        figures.add(
                GOODPUT.labelled(FaultSettings.hasPartFaults(jobs.settings()) ? "Goodput" : "Goodput, no part faults")
                        .meanOf(goodput)
                        .asHeadline());
        figures.add(LOST_GPU_HOURS.meanOf(lost).asHeadline());
        figures.add(INTERVAL_BEST.is(bestInterval.x()).asHeadline());
        figures.add(SPARES_BEST
                .is(Collections.max(bySpares, Comparator.comparingDouble(Plot.Point::y))
                        .x())
                .asHeadline());
        figures.add(SPARES.is(fabric.gpus() - jobs.gpus()));
        figures.add(DELIVERED.meanOf(delivered));
        figures.addAll(stops(jobs));
        figures.add(FLAPS.is(jobs.flaps().perSecond() * schedule.horizon()));
        figures.add(RECOVERY_NODE.is(plan.restart()));
        figures.add(RECOVERY_LINK.is(plan.bypass()));
        for (TimeCategory category : TimeCategory.values()) {
            figures.add(FigureType.of(
                            "time." + Words.keyOf(category),
                            category.label() + ", share of the time",
                            Unit.RATIO,
                            category == TimeCategory.PRODUCTIVE ? MORE : LESS)
                    .means(category.meaning())
                    .meanOf(jobs.shares(category)));
        }
        return figures;
    }

    private Plot byCause() {
        Map<String, Double> lost = incidents.stream()
                .collect(Collectors.groupingBy(
                        incident -> schedule.cause(incident.change),
                        TreeMap::new,
                        Collectors.summingDouble(this::gpuHours)));
        List<Plot.Bar> bars = lost.entrySet().stream()
                .sorted(Map.Entry.<String, Double>comparingByValue().reversed())
                .limit(MOST_LISTED)
                .map(cause -> new Plot.Bar(cause.getKey(), cause.getValue(), Tone.FAULTY))
                .toList();
        Plot.Measure measure = new Plot.Measure("GPU-hours", Unit.NUMBER);
        return new Plot.Bars("lost-by-cause", "GPU-hours lost to the costliest causes", measure, bars);
    }

    private Plot timeline(int index) {
        JobRun.Incident incident = incidents.get(index);
        List<Plot.Lane> lanes = new ArrayList<>();
        double start = 0;
        for (FaultRecovery.Stage stage : jobs.recovery().stages(incident.restarts)) {
            double end = start + stage.seconds();
            Plot.Span span = new Plot.Span(Unit.SECONDS.format(stage.seconds()), start, end, Tone.GOOD);
            lanes.add(new Plot.Lane(stage.name(), List.of(span)));
            start = end;
        }
        String title = "Incident %d: %s at %s"
                .formatted(index + 1, subjectOf(incident), Unit.SECONDS.format(schedule.time(incident.change)));
        return new Plot.Lanes("incident", title, start, lanes, List.of(), Plot.TimeAxis.LINEAR);
    }

    private Table listed() {
        return Table.over(costliest().limit(MOST_LISTED).toList())
                .amount("Incident", Unit.NUMBER, i -> i + 1)
                .amount("At", Unit.SECONDS, i -> schedule.time(incidents.get(i).change))
                .text("What failed", i -> subjectOf(incidents.get(i)))
                .text("Cause", i -> schedule.cause(incidents.get(i).change))
                .text("The job", i -> incidents.get(i).restarts ? "Restarted" : "Paused")
                .amount("GPU-hours lost", Unit.NUMBER, i -> gpuHours(incidents.get(i)))
                .titled("incidents", "The costliest incidents");
    }

    private Stream<Integer> costliest() {
        return IntStream.range(0, incidents.size())
                .boxed()
                .sorted(Comparator.comparingDouble(index -> -incidents.get(index).lost));
    }

    private String subjectOf(JobRun.Incident incident) {
        return fabric.nameOf(Targets.idOf(fabric, schedule.target(incident.change)));
    }

    private double gpuHours(JobRun.Incident incident) {
        return incident.lost * plan.groupsEach() * group / Unit.HOUR;
    }

    private static Plot curve(
            String key, String title, Plot.Measure x, String y, double current, List<Plot.Point> points) {
        List<Plot.Curve> own = List.of(new Plot.Curve("This design", Tone.GOOD, points));
        return new Plot.Curves(key, title, x, new Plot.Measure(y, Unit.RATIO), current, own);
    }
}
