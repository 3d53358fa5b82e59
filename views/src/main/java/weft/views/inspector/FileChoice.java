package weft.views.inspector;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import javafx.geometry.Pos;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.layout.HBox;
import weft.project.FileReference;
import weft.views.widgets.Widgets;

/** Names the file that a study reads, and offers the ways to pick another. */
final class FileChoice extends HBox {
    private final MenuButton menu = new MenuButton();
    private final String withoutFile;

    FileChoice(String name, String meaning, String withoutFile, List<MenuItem> choices) {
        this.withoutFile = withoutFile;
        Label label = Widgets.explained(new Label(name), meaning);
        label.setLabelFor(menu);
        menu.setId(name.toLowerCase(Locale.ROOT));
        menu.getItems().setAll(choices);
        menu.setMnemonicParsing(false);
        menu.setPrefWidth(140);
        setAlignment(Pos.CENTER_LEFT);
        getChildren().addAll(label, Widgets.spacer(), menu);
    }

    void show(Optional<FileReference> file) {
        menu.setText(
                file.map(chosen -> String.valueOf(chosen.path().getFileName())).orElse(withoutFile));
    }
}
