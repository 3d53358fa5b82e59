package weft.app.window;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import weft.formats.ProjectFile;

/** The questions that the window asks. Tests answer them, since the system's file dialogs cannot be driven. */
interface Dialogs {

    enum FileKind {
        PROJECT("Weft project", ProjectFile.SUFFIX),
        TRACE("Fault trace", ".json .csv .tsv .txt"),
        DEMAND("Demand matrix", ".csv .tsv .txt"),
        PARTS("Parts or prices", ".json .csv .tsv .txt"),
        REPORT("HTML report", ".html"),
        SVG("SVG drawing", ".svg"),
        PDF("PDF drawing", ".pdf"),
        PNG("PNG image", ".png");

        private final String label;
        private final String suffixes;

        FileKind(String label, String suffixes) {
            this.label = label;
            this.suffixes = suffixes;
        }

        String label() {
            return label;
        }

        List<String> suffixes() {
            return List.of(suffixes.split(" ", -1));
        }
    }

    /** A button of a question. The first that is offered is the default, and the last is what closing the dialog means. */
    enum Answer {
        SAVE("Save"),
        SAVE_AS("Save as…"),
        OVERWRITE("Overwrite"),
        RELOAD("Open theirs"),
        RECOVER("Recover"),
        DISCARD("Discard changes"),
        LATER("Not now"),
        CANCEL("Cancel");

        private final String label;

        Answer(String label) {
            this.label = label;
        }

        String label() {
            return label;
        }
    }

    Optional<Path> chooseToOpen(FileKind kind);

    Optional<Path> chooseToSave(FileKind kind, String suggestedName);

    Answer ask(String title, String text, Answer... offered);

    void inform(String title, String text);
}
