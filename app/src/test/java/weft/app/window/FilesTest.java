package weft.app.window;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;
import weft.trace.SyntheticTrace;
import weft.units.Unit;

class FilesTest extends WindowFixture {
    @Test
    void aTopologyIsPreviewedCorrectedImportedAndExported() throws IOException {
        chosenFiles.add(Files.writeString(
                folder.resolve("lab.dot"),
                "graph { gpu1:eth1 -- leaf1:swp1; gpu2:eth1 -- leaf1:swp2; ufm:eth1 -- leaf1:swp3 }"));
        push(KeyCode.SHORTCUT, KeyCode.SHIFT, KeyCode.O);
        settle();
        enter("gpus-per-node", "4");
        choose("role-2", "Skip");
        click("#modal-confirm");

        assertThat(text("#status-size")).isEqualTo("8 GPUs · 2 nodes · 2 links");
        clickOn(link("gpu2--leaf1"));
        settle();
        assertThat(text("#link-ports")).isEqualTo("Ports: eth1 to swp2");

        chosenFiles.add(folder.resolve("topology.conf"));
        clickOn("_File");
        pick("Export the topology", "Slurm topology.conf…");
        assertThat(folder.resolve("topology.conf")).hasContent("SwitchName=leaf1 Nodes=gpu[1-2]");
    }

    @Test
    void aLogsGuessIsShownCorrectedAndFitted() throws IOException {
        chosenFiles.add(Files.writeString(
                folder.resolve("log.csv"), "Host,Opened,Seen,Closed\nnode-1,03/04/2025,04/04/2025,05/04/2025\n"));
        clickOn("#trace").clickOn("Open a trace file…");
        settle();
        assertThat(text("#reading-refusal")).contains("ambiguous");

        choose("dates", "Day-first");
        choose("end", "Seen");
        click("#modal-confirm");
        assertThat(text("#result-caption")).startsWith("log.csv: 1 fault over 1 d");

        clickOn("#trace").clickOn("Columns and statistics…");
        settle();
        click("#modal-fit");
        assertThat(project().trace()).isEmpty();
        assertThat(project().settings().get(SyntheticTrace.MEAN_REPAIR)).isEqualTo(Unit.DAY);
    }
}
