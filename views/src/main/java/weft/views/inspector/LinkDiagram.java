package weft.views.inspector;

import static java.util.stream.Collectors.joining;

import java.util.function.BiConsumer;
import java.util.stream.Stream;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;
import weft.core.text.Words;
import weft.core.units.Unit;
import weft.engine.optics.LightPath;
import weft.engine.optics.PathStage;
import weft.fabric.parts.Part;
import weft.fabric.parts.PartKind;
import weft.views.widgets.Widgets;

/** A light path from top to bottom, as a chain of its parts with the loss, delay, price and power of each. */
final class LinkDiagram extends VBox {
    /** {@code clicked} gets the kind of a part, and the button that stands for it. */
    LinkDiagram(LightPath path, BiConsumer<PartKind, Node> clicked) {
        setId("link-diagram");
        getChildren().add(host(path.a().host()));
        PathStage.along(path).forEach(stage -> getChildren().add(stage(stage, clicked)));
        getChildren().add(host(path.b().host()));
    }

    private static Node host(Part part) {
        return Widgets.styled(
                Widgets.row(8, marker(part.kind(), true), Widgets.paragraph(part.name(), "plot-title")), "stage-host");
    }

    private static Node stage(PathStage stage, BiConsumer<PartKind, Node> clicked) {
        VBox words = new VBox(Widgets.label(stage.label(), stage.part().isPresent() ? "stage-name" : "muted"));
        if (stage.part().isPresent()) {
            words.getChildren().add(Widgets.label(figuresOf(stage), "muted", "small-print"));
        }
        words.setAlignment(Pos.CENTER_LEFT);
        Button button = Widgets.styled(
                new Button("", Widgets.row(8, marker(stage.kind(), stage.part().isPresent()), words)),
                "entry",
                "stage");
        button.setId("stage-" + Words.keyOf(stage.kind()));
        button.setMaxWidth(Double.MAX_VALUE);
        button.setMinWidth(0);
        button.setAccessibleText(stage.label());
        button.setOnAction(event -> clicked.accept(stage.kind(), button));
        return Widgets.explained(button, stage.label() + ". Click to see the parts that fit here.");
    }

    /** What it has none of is left out. */
    private static String figuresOf(PathStage stage) {
        String loss = stage.loss() < 0
                ? Unit.DECIBELS.format(-stage.loss()) + " gain"
                : stage.loss() < 0.01 ? "under 0.01 dB" : Unit.DECIBELS.format(stage.loss());
        return Stream.of(
                        stage.loss() == 0 ? "" : loss,
                        stage.delay() == 0 ? "" : Unit.SECONDS.format(stage.delay()),
                        stage.dollars() == 0 && stage.kind() == PartKind.SERDES
                                ? "no extra cost"
                                : Unit.DOLLARS.format(stage.dollars()),
                        stage.watts() == 0 ? "" : Unit.WATTS.format(stage.watts()))
                .filter(text -> !text.isEmpty())
                .collect(joining(" · "));
    }

    /** Its icon, on the line that runs through them all. */
    private static Node marker(PartKind kind, boolean isFitted) {
        Feather icon = switch (kind) {
            case GPU, SERVER, NIC -> Feather.CPU;
            case PACKET_SWITCH -> Feather.REPEAT;
            case CIRCUIT_SWITCH -> Feather.SHUFFLE;
            case CLOCK -> Feather.CLOCK;
            case SERDES, FEC -> Feather.ACTIVITY;
            case MODULE -> Feather.SUN;
            case FIBRE, COPPER -> Feather.MORE_VERTICAL;
            case CONNECTOR -> Feather.LINK_2;
            case AMPLIFIER -> Feather.TRIANGLE;
        };
        StackPane disc = Widgets.styled(new StackPane(new FontIcon(isFitted ? icon : Feather.PLUS)), "stage-disc");
        return Widgets.styled(new StackPane(Widgets.styled(new Region(), "stage-line"), disc), "stage-marker");
    }
}
