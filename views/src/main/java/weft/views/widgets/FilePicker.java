package weft.views.widgets;

import java.nio.file.Path;
import java.util.Optional;

/** Asks the user for a file. */
public interface FilePicker {
    Optional<Path> toOpen(String what);

    /** {@code fileName} is the name to suggest, with its suffix. */
    Optional<Path> toSave(String fileName);
}
