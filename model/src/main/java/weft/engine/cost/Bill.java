package weft.engine.cost;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import weft.core.units.Unit;

/** What owning a cluster costs, in dollars an hour, whatever it is used for. */
public record Bill(Purchase purchase, Terms terms) {

    public static final double HOURS_IN_A_YEAR = Unit.YEAR / Unit.HOUR;
    private static final int MONTHS = 12;

    /**
     * What turns a purchase into a bill.
     *
     * @param lifetime in seconds
     * @param support the share of the purchase that it costs each year
     * @param facility dollars a month for each kW of IT power
     * @param tariff dollars for a kWh
     */
    public record Terms(
            double lifetime,
            double costOfCapital,
            double support,
            double facility,
            double tariff,
            double pue,
            double powerDrawn) {
        /** Of a cluster that costs so many dollars to buy, and has so much IT power. */
        public double perHour(double dollars, double watts) {
            Purchase.Item all = new Purchase.Item(Purchase.Group.GPUS, "", Optional.empty(), 1, dollars, watts);
            return new Bill(new Purchase(List.of(all), 1), this).perHour();
        }
    }

    public double perHour() {
        return capital(purchase.dollars()) + support() + facility() + energy();
    }

    /** Over all GPUs, whether they work or not. */
    public double perGpuHour() {
        return perHour() / purchase.gpus();
    }

    /** The annuity that pays off {@code dollars}: a year's payment is dollars × r / (1 − (1 + r)^−years). */
    public double capital(double dollars) {
        double years = terms.lifetime() / Unit.YEAR;
        double rate = terms.costOfCapital();
        double yearly = rate == 0 ? 1 / years : rate / -Math.expm1(-years * Math.log1p(rate));
        return dollars * yearly / HOURS_IN_A_YEAR;
    }

    public double support() {
        return purchase.dollars() * terms.support() / HOURS_IN_A_YEAR;
    }

    public double facility() {
        return kilowatts() * terms.facility() * MONTHS / HOURS_IN_A_YEAR;
    }

    public double energy() {
        return kilowatts() * terms.powerDrawn() * terms.pue() * terms.tariff();
    }

    /** {@link #perHour}, by what it pays for. Lines that cost nothing are left out. */
    public Map<String, Double> lines() {
        Map<String, Double> lines = new LinkedHashMap<>();
        purchase.byGroup(Purchase.Item::dollars)
                .forEach((group, dollars) -> lines.put(group.label(), capital(dollars)));
        lines.put("Support and repairs", support());
        lines.put("Facility", facility());
        lines.put("Energy", energy());
        lines.values().removeIf(dollars -> dollars == 0);
        return lines;
    }

    /** With another price for the chosen items. */
    public Bill repriced(Predicate<Purchase.Item> chosen, double dollarsEach) {
        return new Bill(purchase.repriced(chosen, dollarsEach), terms);
    }

    private double kilowatts() {
        return purchase.watts() / 1000;
    }
}
