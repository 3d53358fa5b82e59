package weft.studies.traffic;

import java.util.List;
import java.util.Optional;
import weft.fabric.Fabric;
import weft.flow.Overheads;
import weft.parameter.Parameter;
import weft.studies.recovery.LinkRecovery;
import weft.study.Result;
import weft.study.Study;
import weft.study.StudyContext;
import weft.study.StudyGroup;

/** Runs traffic on the drawn graph, with whatever has failed. */
public final class TrafficStudy implements Study<Traffic> {
    @Override
    public String id() {
        return "traffic";
    }

    @Override
    public String title() {
        return "Traffic";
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
    public List<Parameter<?>> parameters() {
        return Parameter.join(
                TrafficParameters.ALL,
                Overheads.PARAMETERS,
                LinkRecovery.PARAMETERS.stream().map(Parameter::asAdvanced).toList());
    }

    @Override
    public List<FileSlot> files() {
        return List.of(TrafficParameters.FLOWS, TrafficParameters.MEASURED);
    }

    @Override
    public List<String> limits() {
        return List.of(
                "Flows are fluid and share links max-min fairly at once. Queues, PFC and congestion control are left to the lossless study.",
                "Spraying is local: a switch does not know of failures beyond its own links.",
                "The scale-up overheads are fitted to runs within one node of up to eight GPUs. They are checked on up to 80 H100s, and extrapolated beyond that and to other GPUs.",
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
