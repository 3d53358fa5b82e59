package weft.app.window;

import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import weft.views.workspace.Perspective;
import weft.views.workspace.Workspace;

/**
 * Which panes the user wants open. The one below the canvas is open for studies and folded for drawing, and remembers each.
 *
 * @param below in the workspace that is open
 */
record Panes(BooleanProperty left, BooleanProperty right, BooleanProperty below) {
    static Panes rememberedIn(Preferences preferences, Workspace workspace) {
        Panes panes = new Panes(
                new SimpleBooleanProperty(true), new SimpleBooleanProperty(true), new SimpleBooleanProperty());
        preferences.remember("left-open", panes.left);
        preferences.remember("right-open", panes.right);
        BooleanSupplier isDrawing = () -> workspace.perspective().get() == Perspective.DESIGN;
        Supplier<String> key = () -> isDrawing.getAsBoolean() ? "below-open-in-design" : "below-open";
        BooleanSupplier wanted = () -> preferences.flag(key.get(), !isDrawing.getAsBoolean());
        workspace.perspective().subscribe(perspective -> panes.below.set(wanted.getAsBoolean()));
        panes.below.addListener((observable, before, open) -> {
            if (open != wanted.getAsBoolean()) {
                preferences.put(Map.of(key.get(), open));
            }
        });
        return panes;
    }
}
