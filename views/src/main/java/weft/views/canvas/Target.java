package weft.views.canvas;

import java.awt.geom.Point2D;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;
import weft.core.text.Words;
import weft.fabric.Fabric;
import weft.studies.Overlay;
import weft.views.layout.Bundle;
import weft.views.layout.Frame;
import weft.views.layout.Layout;
import weft.views.layout.NoteBox;
import weft.views.layout.Viewport;
import weft.views.paint.Picture;
import weft.views.paint.Selection;
import weft.views.paint.Zoom;
import weft.views.plan.Plan;

/** What a click at some place on the canvas is about. */
public sealed interface Target {
    /** The ids that it stands for. */
    List<String> ids();

    /** For a tip: what it is, and what the overlay says of it. */
    String describe(Overlay overlay);

    static Target at(Point2D point, Picture picture, Viewport viewport, Selection selection) {
        return picture.plan()
                .map(plan -> plan.at(point, viewport.scale())
                        .<Target>map(box -> new OnBox(picture.fabric(), box))
                        .orElseGet(Nothing::new))
                .orElseGet(() -> at(point, picture.layout(), viewport, selection));
    }

    /** Small things win over the large ones behind them. */
    private static Target at(Point2D point, Layout layout, Viewport viewport, Selection selection) {
        double slack = 5 / viewport.scale();
        Zoom zoom = new Zoom(viewport);
        Optional<Frame> frame = layout.frames().at(point).stream()
                .filter(around ->
                        zoom.isClosed(around) || point.getY() < around.bounds().getY() + around.header())
                .findFirst();
        int element = layout.positions()
                .near(point.getX(), point.getY(), Math.min(Layout.PITCH * 4, Math.max(Layout.SIZE / 2 + 2, slack)))
                .orElse(-1);
        IntPredicate isDrawn = link -> layout.isSeparate(link) || selection.opens(link);
        return layout.noteAt(point, slack)
                .<Target>map(OnNote::new)
                .or(() -> Optional.of(new OnElement(layout, element))
                        .filter(hit -> element >= 0 && !zoom.hides(layout, element)))
                .or(() -> frame.filter(zoom::isClosed).map(closed -> new OnFrame(layout, closed)))
                .or(() -> zoom.separatesElements()
                        ? layout.linkNear(point.getX(), point.getY(), slack, isDrawn).stream()
                                .<Target>mapToObj(link -> new OnLink(layout, link))
                                .findFirst()
                        : Optional.empty())
                .or(() -> layout.bundleNear(point, slack).map(bundle -> new OnBundle(layout, bundle)))
                .or(() -> frame.map(open -> new OnFrame(layout, open)))
                .orElseGet(Nothing::new);
    }

    record Nothing() implements Target {
        @Override
        public List<String> ids() {
            return List.of();
        }

        @Override
        public String describe(Overlay overlay) {
            return "";
        }
    }

    record OnElement(Layout layout, int element) implements Target {
        @Override
        public List<String> ids() {
            return List.of(layout.fabric().element(element).id());
        }

        @Override
        public String describe(Overlay overlay) {
            return layout.fabric().element(element).name() + "\n" + overlay.explainElement(element);
        }
    }

    record OnLink(Layout layout, int link) implements Target {
        @Override
        public List<String> ids() {
            return List.of(layout.fabric().link(link).id());
        }

        @Override
        public String describe(Overlay overlay) {
            return layout.fabric().nameOfLink(link) + "\n" + overlay.explainLink(link);
        }
    }

    record OnBundle(Layout layout, Bundle bundle) implements Target {
        @Override
        public List<String> ids() {
            return layout.linkIdsOf(Arrays.stream(bundle.links()));
        }

        @Override
        public String describe(Overlay overlay) {
            return Words.count(bundle.links().length, "link") + "\nSelect an element to see its own.";
        }
    }

    record OnFrame(Layout layout, Frame frame) implements Target {
        @Override
        public List<String> ids() {
            return layout.idsOf(Arrays.stream(frame.members()));
        }

        @Override
        public String describe(Overlay overlay) {
            long down = Arrays.stream(frame.members()).filter(overlay::isDown).count();
            return frame.label() + "\n" + Words.count(frame.members().length, "element")
                    + (down > 0 ? ", " + down + " down" : "") + ". Double-click to zoom in.";
        }
    }

    record OnBox(Fabric fabric, Plan.Box box) implements Target {
        @Override
        public List<String> ids() {
            return box.ids(fabric);
        }

        @Override
        public String describe(Overlay overlay) {
            return box.tip();
        }
    }

    record OnNote(NoteBox note) implements Target {
        @Override
        public List<String> ids() {
            return List.of(note.id());
        }

        @Override
        public String describe(Overlay overlay) {
            return "";
        }
    }
}
