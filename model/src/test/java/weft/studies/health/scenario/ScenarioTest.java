package weft.studies.health.scenario;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import weft.testing.Mutations;
import weft.testing.Projects;

class ScenarioTest {

    private static final String READINGS =
            "time (s),temperature (C),rx power (dBm),return loss (dB),pmd (ps)\n0,25,-1.5,45,0.5\n60,30.5,-2.5,40,1.5\n120,35,-2.5,40,1.5\n";

    @Test
    void eventsRampRepeatAndAddUp() {
        Script script =
                new Script(1000, Event.parseAll(List.of("heat 10 °C from 10 s to 50s ramp 20s every 100s", "HEAT 1")));
        assertThat(DoubleStream.of(0, 20, 40, 65, 90, 120)
                        .map(time -> script.at(time).heat()))
                .containsExactly(1.0, 6.0, 11.0, 3.5, 1.0, 6.0);
    }

    @ParameterizedTest
    @CsvSource({
        "rain 3, is not one of",
        "heat, expected CAUSE",
        "dirt 30, out of range",
        "heat 3 from 2min to 1min, must end after",
        "heat 3 every 1h, repeats before"
    })
    void aBadEventIsQuoted(String event, String cause) {
        assertThatThrownBy(() -> Event.parseAll(List.of(event)))
                .hasMessageStartingWith("'" + event)
                .hasMessageContaining(cause);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                READINGS,
                "Link 7\n\nPMD;Time (min);Module temp;RxPower;Return loss\r\n1,5;1;30,5;-2,5;40\r\n0,5;0;25;-1,5;45\r\nN/A;2;35;;40\r\n",
                "timestamp\ttemperature\trx_power\treturn_loss\tdgd\n2026-03-01 10:00:00\t25 °C\t-1.5 dBm\t45\t0.5\n2026-03-01 10:01:00\t30.5\t-2.5\t40\t1.5\n2026-03-01 10:02:00\t35\t-2.5\t40\t1.5\n"
            })
    void ordinaryVariantsOfReadingsGiveTheSameConditions(String text) {
        Recording recording = Recording.read(Projects.text("r.csv", text), 25);
        assertThat(recording.duration()).isEqualTo(120);
        Conditions half = recording.at(30);
        assertThat(new double[] {half.heat(), half.ageing(), half.dirt(), half.pmd() * 1e12})
                .containsExactly(new double[] {2.75, 0.5, 0.075, 0.5}, within(1e-9));
    }

    @Test
    void aBadReadingIsNamedWithItsLine() {
        assertThatThrownBy(() -> Recording.read(Projects.text("r.csv", READINGS.replace("30.5", "warm")), 25))
                .hasMessageStartingWith("r.csv, line 3: temperature (C): 'warm'");
        assertThat(Mutations.refusedAmong(
                        READINGS, 500, file -> Recording.read(file, 25).at(1)))
                .isPositive();
    }
}
