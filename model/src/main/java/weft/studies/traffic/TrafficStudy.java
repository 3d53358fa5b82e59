package weft.studies.traffic;

import java.util.List;
import java.util.Optional;
import weft.fabric.Fabric;
import weft.studies.Needs;
import weft.studies.Result;
import weft.studies.Study;
import weft.studies.StudyContext;
import weft.studies.StudyGroup;
import weft.studies.recovery.SwitchedLight;

/** Runs traffic on the drawn graph, with whatever has failed. */
public final class TrafficStudy implements Study<Traffic> {
    @Override
    public String id() {
        return "traffic";
    }

    @Override
    public StudyGroup group() {
        return StudyGroup.PERFORMANCE;
    }

    @Override
    public String question() {
        return "How long does this traffic take on the fabric as it stands, and which link holds it up?";
    }

    @Override
    public Needs needs() {
        return Needs.of(TrafficParameters.ALL)
                .and(OverheadSettings.PARAMETERS)
                .andFiles(TrafficParameters.FLOWS, TrafficParameters.MEASURED)
                .buildingOn(SwitchedLight.NEEDS);
    }

    @Override
    public List<String> limits() {
        return List.of(
                "Flows are fluid and share links max-min fairly at once. Queues, PFC and congestion control are left to the lossless study.",
                "Adaptive switches even out a collective at once, over shortest paths only. For a file of flows they weigh capacity, and not load. A NIC divides among its planes by its own links alone.",
                "The scale-up overheads are fitted to runs within one node of up to eight GPUs. Measured runs on thousands of GPUs are slower than they predict.",
                "Circuits are shared out evenly among a leaf's peers. The schedule study plans them for uneven demands.");
    }

    @Override
    public Optional<String> whyNot(Fabric fabric) {
        return fabric.gpus() > 1
                ? Optional.empty()
                : Optional.of("Traffic needs two GPUs. Add a cluster, a fabric or some nodes.");
    }

    @Override
    public Traffic compute(StudyContext context) {
        return new TrafficRunner(context).run();
    }

    @Override
    public Result present(Traffic traffic) {
        return new TrafficResult(traffic).toResult();
    }
}
