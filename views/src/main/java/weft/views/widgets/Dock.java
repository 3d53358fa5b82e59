package weft.views.widgets;

import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;
import javafx.beans.binding.Bindings;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.DoubleProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleDoubleProperty;
import javafx.beans.value.ObservableDoubleValue;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Pos;
import javafx.geometry.Side;
import javafx.scene.Cursor;
import javafx.scene.Node;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import weft.core.text.Words;

/** A pane at one side of the window, which the user can resize by its inner edge and fold away. Its content is made when it is first shown. */
public final class Dock extends StackPane {
    private static final double GRIP = 5;

    private final DoubleProperty size = new SimpleDoubleProperty();
    private final BooleanProperty open = new SimpleBooleanProperty(false);
    private double grabbedAt;

    /** Its size stays between {@code least} pixels and the current value of {@code most}. Until it {@code isReady}, it only holds its place. */
    public Dock(
            Side side,
            double least,
            ObservableDoubleValue most,
            ObservableValue<Boolean> isReady,
            Supplier<Node> content) {
        boolean isUpright = side.isVertical();
        ObservableValue<Number> across = Bindings.max(least, Bindings.min(size, most));
        (isUpright ? prefWidthProperty() : prefHeightProperty()).bind(across);
        setMinSize(isUpright ? USE_PREF_SIZE : 0, isUpright ? 0 : USE_PREF_SIZE);
        getStyleClass().addAll("dock", Words.keyOf(side) + "-side");
        Region grip = Widgets.styled(new Region(), "grip");
        grip.setCursor(isUpright ? Cursor.H_RESIZE : Cursor.V_RESIZE);
        grip.setMaxSize(isUpright ? GRIP : Double.MAX_VALUE, isUpright ? Double.MAX_VALUE : GRIP);
        setAlignment(
                grip, side == Side.LEFT ? Pos.CENTER_RIGHT : side == Side.RIGHT ? Pos.CENTER_LEFT : Pos.TOP_CENTER);
        ToDoubleFunction<MouseEvent> inward = event ->
                side == Side.LEFT ? event.getSceneX() : side == Side.RIGHT ? -event.getSceneX() : -event.getSceneY();
        grip.setOnMousePressed(event ->
                grabbedAt = inward.applyAsDouble(event) - across.getValue().doubleValue());
        grip.setOnMouseDragged(event -> {
            size.unbind();
            size.set(Math.max(least, Math.min(most.get(), inward.applyAsDouble(event) - grabbedAt)));
        });
        open.subscribe(shown -> Widgets.show(this, shown));
        open.when(isReady).subscribe(shown -> {
            if (shown && getChildren().isEmpty()) {
                getChildren().addAll(content.get(), grip);
            }
        });
    }

    /** In pixels. */
    public DoubleProperty size() {
        return size;
    }

    public BooleanProperty open() {
        return open;
    }
}
