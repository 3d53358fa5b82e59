package weft.views.widgets;

import java.util.function.Consumer;
import javafx.application.Platform;
import javafx.scene.control.ComboBox;
import org.controlsfx.control.SearchableComboBox;
import org.jspecify.annotations.Nullable;

/**
 * A list that can be searched by typing. As ControlsFX's own closes, it drops its filter and may keep the chosen row's number,
 * which is then another item's. So this one notes what was chosen while the list was still open.
 */
public final class SearchableList<T> extends SearchableComboBox<T> {
    private @Nullable T browsed;

    /** {@code chosen} gets the item that it was closed on, if the user moved to one. */
    public SearchableList(Consumer<T> chosen) {
        valueProperty().addListener((observable, before, item) -> {
            if (getChildrenUnmodifiable().stream()
                    .anyMatch(child -> child instanceof ComboBox<?> filtered && filtered.isShowing())) {
                browsed = item;
            }
        });
        addEventHandler(
                ON_HIDDEN,
                event -> Platform.runLater(() -> {
                    T item = browsed;
                    browsed = null;
                    if (item != null) {
                        setValue(item);
                        chosen.accept(item);
                    }
                }));
    }
}
