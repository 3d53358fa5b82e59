package weft.app.window;

import java.util.Map;
import javafx.animation.PauseTransition;
import javafx.application.Platform;
import javafx.beans.InvalidationListener;
import javafx.beans.property.BooleanProperty;
import javafx.geometry.Rectangle2D;
import javafx.scene.control.SplitPane;
import javafx.scene.input.MouseEvent;
import javafx.stage.Screen;
import javafx.stage.Stage;
import javafx.stage.WindowEvent;
import javafx.util.Duration;
import weft.views.theme.Palette;
import weft.views.workspace.Workbench;
import weft.views.workspace.Workspace;

/** Opens the window as it was last left: its size and place, its divider, its theme and its switches. */
record WindowMemory(Preferences preferences, Stage stage, SplitPane centre) {
    private static final double WIDTH = 1600;
    private static final double HEIGHT = 970;
    private static final double MIN_WIDTH = 1280;
    private static final double MIN_HEIGHT = 680;

    void attach(Workbench bench) {
        Workspace workspace = bench.workspace();
        workspace.palette().set(preferences.flag("dark", false) ? Palette.DARK : Palette.LIGHT);
        workspace
                .palette()
                .addListener((observable, before, palette) -> preferences.put(Map.of("dark", palette == Palette.DARK)));
        remember("snap", workspace.snapping());
        remember("minimap", workspace.minimap());
        bench.documents().file().subscribe(file -> file.ifPresent(preferences::addRecent));
        place();
        stage.addEventHandler(WindowEvent.WINDOW_HIDING, event -> {
            keepDivider();
            preferences.put(Map.of("maximised", stage.isMaximized()));
            if (!stage.isMaximized()) {
                preferences.put(Map.of(
                        "x", stage.getX(), "y", stage.getY(), "width", stage.getWidth(), "height", stage.getHeight()));
            }
        });
    }

    private void keepDivider() {
        double position = centre.getDividerPositions()[0];
        if (preferences.number("divider").stream().noneMatch(kept -> kept == position)) {
            preferences.put(Map.of("divider", position));
        }
    }

    private void remember(String key, BooleanProperty property) {
        property.set(preferences.flag(key, property.get()));
        property.addListener((observable, before, on) -> preferences.put(Map.of(key, on)));
    }

    /** The screen that it was on may be gone, or smaller. */
    private void place() {
        double x = preferences.number("x").orElse(Double.NaN);
        double y = preferences.number("y").orElse(Double.NaN);
        Rectangle2D screen = Screen.getScreens().stream()
                .filter(candidate -> candidate.getBounds().contains(x, y))
                .findFirst()
                .orElseGet(Screen::getPrimary)
                .getVisualBounds();
        double width = Math.min(
                screen.getWidth(),
                Math.max(MIN_WIDTH, preferences.number("width").orElse(WIDTH)));
        double height = Math.min(
                screen.getHeight(),
                Math.max(MIN_HEIGHT, preferences.number("height").orElse(HEIGHT)));
        stage.setX(
                screen.contains(x, y)
                        ? Math.min(x, screen.getMaxX() - width)
                        : screen.getMinX() + (screen.getWidth() - width) / 2);
        stage.setY(
                screen.contains(x, y)
                        ? Math.min(y, screen.getMaxY() - height)
                        : screen.getMinY() + (screen.getHeight() - height) / 2);
        stage.setWidth(width);
        stage.setHeight(height);
        stage.setMaximized(preferences.flag("maximised", false));
        double divider =
                Math.max(0.15, Math.min(0.9, preferences.number("divider").orElse(0.5)));
        // Until the window has its size, the panes' own limits push the divider about.
        InvalidationListener holdDivider = resized -> Platform.runLater(() -> centre.setDividerPositions(divider));
        centre.heightProperty().addListener(holdDivider);

        // Some window managers open a stage at its minimum size, so that is the wanted size until it has opened.
        stage.setMinWidth(width);
        stage.setMinHeight(height);
        PauseTransition opening = new PauseTransition(Duration.seconds(1));
        opening.setOnFinished(event -> {
            centre.heightProperty().removeListener(holdDivider);
            centre.addEventFilter(MouseEvent.MOUSE_RELEASED, released -> keepDivider());
            stage.setMinWidth(Math.min(MIN_WIDTH, screen.getWidth()));
            stage.setMinHeight(Math.min(MIN_HEIGHT, screen.getHeight()));
        });
        stage.addEventHandler(WindowEvent.WINDOW_SHOWN, event -> opening.play());
    }
}
