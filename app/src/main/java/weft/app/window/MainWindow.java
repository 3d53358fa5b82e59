package weft.app.window;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import javafx.animation.KeyFrame;
import javafx.animation.Timeline;
import javafx.application.Platform;
import javafx.beans.binding.Bindings;
import javafx.geometry.Insets;
import javafx.geometry.Pos;
import javafx.scene.Scene;
import javafx.scene.image.Image;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyCombination;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import javafx.stage.Stage;
import javafx.stage.WindowEvent;
import javafx.util.Duration;
import weft.app.about.About;
import weft.engine.faults.PublicTrace;
import weft.views.canvas.FabricCanvas;
import weft.views.commands.CanvasCommands;
import weft.views.commands.PromptCommands;
import weft.views.inspector.Prompt;
import weft.views.results.ResultsPane;
import weft.views.tools.SelectTool;
import weft.views.widgets.Modal;
import weft.views.widgets.ThemeStyles;
import weft.views.workspace.Autosave;
import weft.views.workspace.Documents;
import weft.views.workspace.Workbench;
import weft.views.workspace.Workspace;

/** Puts the panes together. Each pane keeps itself up to date from the workbench. */
public final class MainWindow {
    /** The side panes would take the cores from the first drawing, so they wait this long for it. The studies wait for both. */
    private static final Duration FIRST_FRAME = Duration.millis(120);

    private final FabricCanvas canvas;
    private final FileCommands files;
    private final StartPage startPage;
    private final Desk desk;
    private final Autosave autosave;
    private final Tour tour;
    private final ErrorReporter errors;

    /** What the window keeps between starts is in {@code dataFolder}, and so is the trace from {@code publicTrace}. */
    MainWindow(Stage stage, Workbench bench, Dialogs dialogs, PublicTrace publicTrace, Path dataFolder) {
        Workspace workspace = bench.workspace();
        Preferences preferences = new Preferences(dataFolder.resolve("window.json"));
        WindowMemory memory = new WindowMemory(preferences, stage);
        memory.attach(bench);
        bench.comparisons().signWith(About.version());
        canvas = new FabricCanvas(bench, new SelectTool(bench));
        Modal modal = new Modal(canvas);
        files = new FileCommands(bench, dialogs, modal, publicTrace, dataFolder);
        autosave = new Autosave(bench, dataFolder.resolve("recovery"), Platform::runLater);
        Prompt prompt = new Prompt(bench, canvas);
        CanvasCommands commands = new CanvasCommands(bench, canvas, new PromptCommands(bench, canvas, prompt));
        startPage = new StartPage(files, commands, preferences);
        tour = new Tour(preferences, workspace);
        Panes open = Panes.rememberedIn(preferences, workspace);
        Menus menus = new Menus(
                commands, files, new PartsWindow(stage, files), startPage, tour, open, this::show, preferences, stage);
        errors = new ErrorReporter(files);
        stage.getIcons()
                .add(new Image(
                        requireNonNull(MainWindow.class.getResource("weft.png")).toString(), true));

        StackPane.setAlignment(prompt, Pos.TOP_RIGHT);
        StackPane.setMargin(prompt, new Insets(8));
        StackPane.setAlignment(tour, Pos.TOP_CENTER);
        StackPane.setMargin(tour, new Insets(24));
        desk = new Desk(menus, memory, tour, prompt);
        prompt.visibleProperty().addListener((observable, before, asks) -> {
            if (asks) {
                workspace.showCanvas();
            }
        });
        VBox top = new VBox(new TopBar(menus), new TotalsStrip(bench, () -> show(ResultsPane.Extra.FINDINGS)));
        BorderPane panes = new BorderPane(desk, top, null, new NoticeBar(workspace), null);
        panes.disableProperty().bind(modal.visibleProperty());
        StackPane root = new StackPane();
        Scene scene = new Scene(root, stage.getWidth(), stage.getHeight());
        workspace.palette().subscribe(palette -> ThemeStyles.apply(scene, palette));
        // Only now, or every control would be styled twice.
        root.getChildren().addAll(panes, startPage, modal);
        scene.setOnKeyPressed(event -> {
            if (event.getCode() == KeyCode.ESCAPE) {
                if (canvas.tool().get() instanceof SelectTool) {
                    workspace.select(List.of());
                }
                canvas.tool().set(new SelectTool(bench));
            }
        });
        scene.getAccelerators().put(KeyCombination.keyCombination("Shortcut+Y"), workspace::redo);
        stage.setScene(scene);

        Documents documents = bench.documents();
        stage.titleProperty()
                .bind(Bindings.createStringBinding(
                        () -> titleOf(bench), documents.file(), documents.unsaved(), workspace.projectProperty()));
        stage.setOnCloseRequest(event -> {
            if (files.mayDropProject()) {
                autosave.finish();
            } else {
                event.consume();
            }
        });
        stage.addEventHandler(WindowEvent.WINDOW_HIDING, event -> autosave.close());
        canvas.requestFocus();
    }

    /** Shows the window with the system's dialogs. */
    public static MainWindow show(Stage stage, Workbench bench, Path dataFolder) {
        MainWindow window = new MainWindow(stage, bench, new SystemDialogs(stage), PublicTrace.PINNED, dataFolder);
        // The drawing has been laid out meanwhile, and waits in the queue. This way the first frame has it.
        Platform.runLater(stage::show);
        Timeline rest = new Timeline(
                new KeyFrame(FIRST_FRAME, event -> window.fillPanes()), new KeyFrame(FIRST_FRAME.multiply(3), event -> {
                    bench.results().start();
                    bench.totals().start();
                }));
        stage.addEventHandler(WindowEvent.WINDOW_SHOWN, event -> Platform.runLater(rest::play));
        return window;
    }

    void fillPanes() {
        desk.fillPanes();
    }

    public FabricCanvas canvas() {
        return canvas;
    }

    ErrorReporter errors() {
        return errors;
    }

    /** For a file that the system hands over. */
    void open(Path file) {
        files.open(file);
    }

    /** Offers back any work that a crash left. Failing that, a window that was given no file shows the start page. */
    void greet() {
        boolean hasFile = files.bench().documents().file().get().isPresent();
        if (!files.offerRecovery(autosave) && !hasFile && startPage.isWantedAtStart()) {
            startPage.show();
        }
        startPage.whenClosed(tour::startIfUnseen);
    }

    private static String titleOf(Workbench bench) {
        Optional<String> file = bench.documents().file().get().map(path -> String.valueOf(path.getFileName()));
        String name = file.orElse(bench.workspace().project().name());
        return name + (bench.documents().unsaved().get() ? " *" : "") + " – Weft";
    }

    private void show(ResultsPane.Extra tab) {
        desk.show(tab);
    }
}
