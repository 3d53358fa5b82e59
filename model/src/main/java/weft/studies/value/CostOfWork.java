package weft.studies.value;

import java.util.Optional;
import org.apache.commons.math3.stat.StatUtils;
import weft.core.parameter.Settings;
import weft.core.units.Unit;
import weft.engine.cost.Bill;
import weft.fabric.Fabric;
import weft.studies.SpeedResponse;
import weft.studies.job.JobOutcome;
import weft.studies.job.TimeCategory;
import weft.studies.training.OperatingPoint;
import weft.studies.training.Training;

/** The value study's output: the whole cluster's bill, and the work that one job delivers. */
public record CostOfWork(Fabric fabric, Settings settings, Bill bill, JobOutcome jobs) implements Delivery.Source {
    public static final double EXAFLOP = 1e18;

    public OperatingPoint point() {
        return jobs.point();
    }

    /** Nothing, if the model does not fit. */
    public Optional<Training> training() {
        return point().training();
    }

    public int jobCount() {
        return jobs.gpus() / point().gpus();
    }

    /** Those that compute: the splits', or the jobs' where there is no split. The rest are spare or idle. */
    public long gpusInUse() {
        return training().map(training -> jobCount() * training.gpus()).orElse((long) jobs.gpus());
    }

    public double shareInUse() {
        return (double) gpusInUse() / fabric.gpus();
    }

    public double goodput() {
        return StatUtils.mean(jobs.shares(TimeCategory.PRODUCTIVE));
    }

    public double perUsefulGpuHour() {
        return bill.perHour() / gpusInUse() / goodput();
    }

    /** Of the model's own, by a GPU in use with no faults. Not a number, if the model does not fit. */
    public double exaflopsPerGpuHour() {
        return training()
                .map(training -> training.flopsPerSecond() * Unit.HOUR / training.gpus() / EXAFLOP)
                .orElse(Double.NaN);
    }

    @Override
    public Delivery delivery() {
        return new Delivery(
                bill,
                shareInUse(),
                goodput(),
                1,
                exaflopsPerGpuHour(),
                training().map(SpeedResponse.class::cast).orElse(SpeedResponse.NONE));
    }
}
