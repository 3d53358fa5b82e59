package weft.app.about;

import java.nio.file.Path;
import java.util.List;
import java.util.Objects;

/** Facts about the running program. */
public final class About {

    private About() {}

    public static String version() {
        return Objects.requireNonNullElse(About.class.getPackage().getImplementationVersion(), "development build");
    }

    /** The user's folder for what Weft keeps, where each system expects it. */
    public static Path dataFolder() {
        Path home = Path.of(System.getProperty("user.home"));
        String system = System.getProperty("os.name");
        if (system.startsWith("Mac")) {
            return home.resolve("Library/Application Support/Weft");
        }
        boolean windows = system.startsWith("Windows");
        String given = System.getenv(windows ? "LOCALAPPDATA" : "XDG_DATA_HOME");
        return (given == null || given.isEmpty()
                        ? home.resolve(windows ? "AppData/Local" : ".local/share")
                        : Path.of(given))
                .resolve("weft");
    }

    /** The words that start this same Weft, for a job script. */
    public static List<String> launcher() {
        String installed = System.getProperty("jpackage.app-path");
        return installed != null
                ? List.of(installed)
                : List.of(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-cp",
                        System.getProperty("java.class.path"),
                        "weft.app.Weft");
    }
}
