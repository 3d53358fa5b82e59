package weft.benchmarks;

import javafx.application.Platform;
import javafx.scene.Group;
import javafx.scene.Scene;
import javafx.scene.paint.Color;
import javafx.stage.Stage;

/** What a start is measured against. */
public final class EmptyWindow {
    static final int COLOUR = 0xFFFF00FF;

    private EmptyWindow() {}

    public static void main(String[] arguments) {
        Platform.startup(() -> {
            Stage stage = new Stage();
            stage.setScene(new Scene(new Group(), Color.MAGENTA));
            stage.setMaximized(true);
            stage.show();
        });
    }
}
