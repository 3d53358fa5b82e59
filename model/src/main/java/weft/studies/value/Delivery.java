package weft.studies.value;

import weft.engine.cost.Bill;
import weft.studies.SpeedResponse;

/**
 * A cluster's whole bill, and the work that it delivers for it. Every ranking is by their quotient.
 *
 * @param shareInUse of all its GPUs; the rest are spare, idle or down
 * @param goodput the share of their time that faults and checkpoints leave
 * @param pace the share of their ideal speed that jobs keep, where they share the fabric
 * @param perGpuHour the exaFLOPs, or millions of tokens, of one GPU with none of those losses; not a number if the model does not fit
 */
public record Delivery(
        Bill bill, double shareInUse, double goodput, double pace, double perGpuHour, SpeedResponse speed) {

    /** The output of a study that designs can be ranked by. */
    public interface Source {
        Delivery delivery();
    }

    /** The whole cluster's work in an hour. */
    public double perHour() {
        return bill.purchase().gpus() * shareInUse * goodput * pace * perGpuHour;
    }

    /** Of an exaFLOP, or of a million tokens. */
    public double cost() {
        return bill.perHour() / perHour();
    }
}
