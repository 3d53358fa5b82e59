package weft.views.chart;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.util.Locale;
import java.util.stream.Stream;
import org.jfree.chart.axis.NumberTickUnit;
import org.jfree.chart.axis.TickUnit;
import org.jfree.chart.axis.TickUnitSource;

/**
 * Ticks at 1, 2.5 or 5 times any power of ten, each with as many digits as tell it from the next. JFreeChart's own stop
 * at three decimals.
 *
 * @param isWhole whether only whole numbers have ticks
 */
record RoundTicks(boolean isWhole) implements TickUnitSource {
    private static final double SMALLEST_PLAIN = 1e-5;
    private static final double LARGEST_PLAIN = 1e12;

    @Override
    public TickUnit getLargerTickUnit(TickUnit unit) {
        return getCeilingTickUnit(1.01 * unit.getSize());
    }

    @Override
    public TickUnit getCeilingTickUnit(TickUnit unit) {
        return getCeilingTickUnit(unit.getSize());
    }

    @Override
    public TickUnit getCeilingTickUnit(double size) {
        // An axis with no room asks for ticks that are infinitely far apart.
        double least = Double.isFinite(size) && size > 0 ? Math.max(size, isWhole ? 1 : 0) : 1;
        int power = (int) Math.floor(Math.log10(least));
        return new Step(Stream.of("1", isWhole && power == 0 ? "2" : "2.5", "5", "1e1")
                .map(digits -> new BigDecimal(digits).scaleByPowerOfTen(power))
                .filter(step -> step.doubleValue() >= least * (1 - 1e-9))
                .findFirst()
                .orElseThrow());
    }

    private static final class Step extends NumberTickUnit {
        private final int decimals;

        Step(BigDecimal size) {
            super(size.doubleValue());
            this.decimals = size.scale();
        }

        @Override
        public String valueToString(double value) {
            BigDecimal rounded = BigDecimal.valueOf(value).setScale(decimals, RoundingMode.HALF_UP);
            boolean isPlain = rounded.signum() == 0 || (getSize() >= SMALLEST_PLAIN && getSize() < LARGEST_PLAIN);
            return new DecimalFormat(
                            isPlain ? "#,##0.######" : "0.###############E0",
                            DecimalFormatSymbols.getInstance(Locale.US))
                    .format(rounded);
        }
    }
}
