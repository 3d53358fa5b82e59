package weft.studies.lossless;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Optional;
import java.util.Random;
import weft.core.parameter.Basis;
import weft.design.Property;
import weft.fabric.ElementKind;
import weft.fabric.parts.Attribute;
import weft.fabric.parts.Parts;
import weft.project.Project;
import weft.studies.Inputs;
import weft.studies.Monitor;
import weft.studies.Result;
import weft.studies.StudyRunner;
import weft.testing.Projects;

/** Small fabrics with round numbers, and short ways to run them. */
final class Rigs {
    /** One full frame at 400 Gb/s. */
    static final double FRAME_TIME = 4160 * 8 / 400e9;

    private Rigs() {}

    /** Links of 500 ns, and switches of 250 ns with fixed thresholds, which small flows reach. */
    static Project clos(int leaves, int spines, int hostsPerLeaf) {
        return Projects.parse(
                "leaf-spine patch-connectors=0 gpus-per-node=1 leaves=%d spines=%d nodes-per-leaf=%d link-delay=500ns switch-delay=250ns dynamic-threshold=0 side-by-side=off"
                        .formatted(leaves, spines, hostsPerLeaf));
    }

    /** Two nodes and one link of 500 ns, with one sender. */
    static Project oneLink() {
        Project pair = Projects.connect(Projects.add(Projects.blank(), ElementKind.NODE, 2), "node-0", "node-1");
        return set(
                Projects.change(
                        Projects.change(pair, Property.RATE, "400G", "node-0--node-1"),
                        Property.WIDTH,
                        "1",
                        "node-0--node-1"),
                "link-delay=500ns side-by-side=off ber=0");
    }

    /** Five switches in a ring, whose hosts each send two switches along. */
    static Project ringOfSwitches() {
        Project ring = clos(5, 0, 1);
        for (int i = 0; i < 5; i++) {
            ring = Projects.connect(ring, "leaf-" + i, "leaf-" + (i + 1) % 5);
        }
        return set(ring, "traffic=permutation shift=2 flow-size=4MiB");
    }

    /** Gives the switches of {@link #clos} a buffer of this size. */
    static Project withBuffer(Project project, String size) {
        return withValue(project, "tomahawk-5", Attribute.BUFFER, size);
    }

    static Project withValue(Project project, String part, Attribute attribute, String value) {
        return project.withParts(Parts.NONE.with(project.availableParts()
                .get(part)
                .with(attribute, Optional.of(attribute.value(value, Basis.choice("a test"))))));
    }

    static String oneOf(Random random, String... values) {
        return values[random.nextInt(values.length)];
    }

    static List<String> rulesOn(Project project) {
        return Projects.codes(LosslessRules.check(Projects.fabric(project), project.settings()));
    }

    static Project set(Project project, String pairs) {
        return pairs.isEmpty() ? project : Projects.set(project, pairs.split(" ", -1));
    }

    static Result result(Project project, String pairs) {
        return Projects.run("lossless", set(project, pairs));
    }

    /** Every run made here is also checked to account for all its bytes. */
    static SimulationRecord run(Project project, String pairs) {
        Project set = set(project, pairs);
        SimulationRecord run = new StudyRunner()
                .output(new LosslessStudy(), new Inputs(Projects.fabric(set), set.settings()), Monitor.NONE)
                .run();
        assertThat(run.totals().deliveredBytes + run.totals().droppedBytes + run.bytesInFlight())
                .as("bytes accounted for with " + pairs)
                .isEqualTo(run.totals().sentBytes);
        return run;
    }

    /** The share of 400 Gb/s that the run's frames filled. */
    static double efficiency(SimulationRecord run) {
        return run.payloadBitsPerSecond() * 4160 / 4096 / 400e9;
    }
}
