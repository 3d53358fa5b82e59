package weft.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RehearsalTest {

    /** One that was refused would leave its classes out of the archive, and nobody would be told. */
    @Test
    void everyCommandSucceeds(@TempDir Path folder) {
        assertThat(Rehearsal.runCommands(folder)).isNotEmpty().containsOnly(0);
    }
}
