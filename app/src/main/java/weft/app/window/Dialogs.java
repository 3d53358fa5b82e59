package weft.app.window;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import weft.formats.ProjectFile;

/** The questions that the window asks. Tests answer them, since the system's file dialogs cannot be driven. */
interface Dialogs {

    record FileKind(String label, List<String> suffixes) {
        static final FileKind PROJECT = of("Weft project", ProjectFile.SUFFIX);
        static final FileKind TRACE = of("Fault trace", ".json", ".csv", ".tsv", ".txt", ".xlsx", ".log");
        static final FileKind DEMAND = of("Demand matrix", ".csv", ".tsv", ".txt", ".xlsx");
        static final FileKind PARTS = of("Parts or prices", ".json", ".csv", ".tsv", ".txt", ".xlsx");
        /** Many of these have no suffix at all. */
        static final FileKind TOPOLOGY = of("Topology or cable list", "");

        static final FileKind REPORT = of("HTML report", ".html");

        static FileKind of(String label, String... suffixes) {
            return new FileKind(label, List.of(suffixes));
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
