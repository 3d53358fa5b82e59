package weft.app;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.PrintStream;
import java.io.PrintWriter;
import java.util.Locale;
import weft.app.cli.WeftCommand;
import weft.app.window.WeftWindow;

/** One launcher for the window and the command line. It does not extend {@code Application}, so commands need no display. */
public final class Weft {

    private Weft() {}

    public static void main(String[] arguments) {
        prepare();
        System.exit(WeftCommand.run(arguments, writerOf(System.out), writerOf(System.err), WeftWindow::open));
    }

    static void prepare() {
        // Weft is in English, and other tools must read the numbers that it writes.
        Locale.setDefault(Locale.Category.FORMAT, Locale.ENGLISH);
        // Java2D only ever paints into images here; the window is JavaFX's.
        System.setProperty("java.awt.headless", "true");
    }

    static PrintWriter writerOf(PrintStream stream) {
        return new PrintWriter(stream, true, UTF_8);
    }
}
