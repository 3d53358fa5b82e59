package weft.views.workspace;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;
import weft.engine.cost.Purchase;
import weft.engine.optics.LightPath;
import weft.engine.optics.LightPaths;
import weft.fabric.Fabric;
import weft.fabric.parts.Part;
import weft.fabric.parts.PartKind;
import weft.project.PartOffer;
import weft.project.Project;

/** The parts that could take the place of one on some links. Each is tried on the whole design, off the UI thread, and listed as it is done. */
public final class PartOffers {
    private final Workspace workspace;
    private final Results results;
    private final Worker worker;
    private final ObservableList<PartOffer> offers = FXCollections.observableArrayList();

    PartOffers(Workspace workspace, Results results, Workers workers) {
        this.workspace = workspace;
        this.results = results;
        this.worker = workers.create("offers");
    }

    public ObservableList<PartOffer> offers() {
        return offers;
    }

    public void find(PartKind kind, List<String> links) {
        Project project = workspace.project();
        offers.clear();
        worker.submit(ticket -> {
            Fabric fabric = results.evaluator().expand(project).fabric();
            Set<LightPath> paths = LightPaths.of(
                            fabric, links.stream().flatMapToInt(id -> fabric.findLink(id).stream()))
                    .keySet();
            Purchase now = results.evaluator().purchase(project);
            for (Optional<Part> part : PartOffer.candidates(project.availableParts(), kind, paths)) {
                if (!ticket.isSuperseded()) {
                    PartOffer offer = PartOffer.of(project, fabric, now, kind, part, links);
                    worker.postIfLatest(ticket, () -> offers.add(offer));
                }
            }
        });
    }

    public void stop() {
        worker.submit(ticket -> {});
    }
}
