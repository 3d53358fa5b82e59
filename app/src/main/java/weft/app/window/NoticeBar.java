package weft.app.window;

import atlantafx.base.theme.Styles;
import java.util.Map;
import javafx.animation.PauseTransition;
import javafx.geometry.Pos;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.input.Clipboard;
import javafx.scene.input.DataFormat;
import javafx.scene.layout.HBox;
import javafx.util.Duration;
import org.kordamp.ikonli.feather.Feather;
import weft.views.widgets.Widgets;
import weft.views.workspace.Workspace;

/** Tells the user something across the foot of the canvas. A problem stays until it is dismissed or the project changes. */
final class NoticeBar extends HBox {
    private static final Duration BRIEFLY = Duration.seconds(8);

    NoticeBar(Workspace workspace) {
        Label text = Widgets.named(Widgets.paragraph(""), "notice");
        PauseTransition expiry = new PauseTransition(BRIEFLY);
        Runnable hide = () -> Widgets.show(this, false);
        Button copy = Widgets.iconButton(
                Feather.COPY,
                "Copy this message",
                () -> Clipboard.getSystemClipboard().setContent(Map.of(DataFormat.PLAIN_TEXT, text.getText())));
        getStyleClass().add("notice");
        setAlignment(Pos.CENTER_LEFT);
        setMaxHeight(USE_PREF_SIZE);
        getChildren().addAll(text, Widgets.spacer(), copy, Widgets.iconButton(Feather.X, "Dismiss", hide));
        hide.run();
        expiry.setOnFinished(event -> hide.run());
        workspace.projectProperty().addListener((observable, before, after) -> hide.run());
        workspace.onNotice(notice -> {
            text.setText(notice.text());
            pseudoClassStateChanged(Styles.STATE_DANGER, notice.isProblem());
            Widgets.show(this, true);
            expiry.stop();
            if (!notice.isProblem()) {
                expiry.play();
            }
        });
    }
}
