package weft.studies.fleet;

import weft.core.parameter.Settings;
import weft.core.units.Unit;
import weft.engine.cost.Bill;
import weft.engine.fleet.FleetRun;
import weft.engine.fleet.GpuTime;
import weft.studies.value.CostOfWork;
import weft.studies.value.Delivery;

/** The fleet study's output: the whole cluster's bill, and the work that its jobs deliver. */
public final class FleetWork implements Delivery.Source {
    final Settings settings;
    final Bill bill;
    final FleetOutcome outcome;

    FleetWork(Settings settings, Bill bill, FleetOutcome outcome) {
        this.settings = settings;
        this.bill = bill;
        this.outcome = outcome;
    }

    public FleetRun run() {
        return outcome.run();
    }

    @Override
    public Delivery delivery() {
        FleetRun run = run();
        double useful = run.share(GpuTime.USEFUL);
        double computing = useful + run.share(GpuTime.PLACEMENT) + run.share(GpuTime.CONTENTION);
        double held = computing + run.share(GpuTime.FAULTS);
        double exaflopsPerHour = outcome.flopsPerSecond() * Unit.HOUR / CostOfWork.EXAFLOP;
        return new Delivery(bill, held, computing / held, run.pace(), exaflopsPerHour / useful / run.gpus(), outcome);
    }
}
