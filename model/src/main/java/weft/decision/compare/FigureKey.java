package weft.decision.compare;

import java.util.List;
import weft.project.Registry;
import weft.studies.FigureType;
import weft.studies.Study;
import weft.studies.job.JobResult;
import weft.studies.replay.ReplayResult;
import weft.studies.summary.ClusterFigures;
import weft.studies.summary.SummaryFigures;
import weft.studies.training.TrainingResult;
import weft.studies.value.BillSettings;
import weft.studies.value.ValueResult;

/** One figure of one study. Its type may have a label of its own, where the study's would be unclear out of its place. */
public record FigureKey(Study<?> study, FigureType type) {
    public static final FigureKey GPUS = new FigureKey(Registry.SUMMARY, SummaryFigures.GPUS);
    public static final FigureKey PURCHASE =
            new FigureKey(Registry.SUMMARY, BillSettings.COST_PURCHASE.labelled("Purchase"));
    public static final FigureKey RACKS = new FigureKey(Registry.SUMMARY, ClusterFigures.RACKS);
    public static final FigureKey POWER = new FigureKey(Registry.SUMMARY, BillSettings.POWER_IT.labelled("IT power"));
    public static final FigureKey STEP = new FigureKey(Registry.TRAINING, TrainingResult.STEP_TIME);
    public static final FigureKey GOODPUT = new FigureKey(Registry.VALUE, JobResult.GOODPUT);
    /** What designs are ranked by. */
    public static final FigureKey WORK = new FigureKey(Registry.VALUE, ValueResult.COST_PER_EXAFLOP);

    public static final FigureKey WASTE = new FigureKey(Registry.REPLAY, ReplayResult.WASTE_MEAN.labelled("Wasted"));

    static final FigureKey IDLE = new FigureKey(Registry.VALUE, ValueResult.GPUS_IDLE);
    static final FigureKey INTERRUPTIONS = new FigureKey(Registry.VALUE, JobResult.INTERRUPTIONS);
    static final FigureKey MARGIN = new FigureKey(Registry.SUMMARY, SummaryFigures.MARGIN_NET);
    static final FigureKey TRAINING_TIME = new FigureKey(Registry.VALUE, ValueResult.TRAIN_TIME);

    /** What is kept in sight while a design is drawn, quickest first. */
    public static final List<FigureKey> TOTALS = List.of(GPUS, PURCHASE, POWER, STEP, GOODPUT, WORK, WASTE);

    public String label() {
        return type.label();
    }
}
