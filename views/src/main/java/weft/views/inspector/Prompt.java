package weft.views.inspector;

import atlantafx.base.theme.Styles;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.VBox;
import weft.core.parameter.Parameter;
import weft.core.parameter.Settings;
import weft.core.text.BadInputException;
import weft.fabric.parts.Part;
import weft.views.widgets.Widgets;
import weft.views.workspace.FieldLabels;
import weft.views.workspace.Workbench;

/** Asks a command's few questions over the canvas, which stays in sight. A refusal is shown in place, and it stays open. */
public final class Prompt extends VBox {
    private static final double WIDTH = 360;

    private final Workbench bench;
    private final Node home;
    private final Label refusal = Widgets.named(Widgets.paragraph("", "refusal"), "prompt-refusal");
    private Settings answers = Settings.NONE;
    private Runnable confirm = () -> {};

    /**
     * What to ask.
     *
     * @param verb the label of the button that does it
     * @param parts for a parameter that takes a part's id, which parts suit it
     */
    public record Question(
            String title,
            String verb,
            String help,
            List<Parameter<?>> parameters,
            Settings suggested,
            Map<Parameter<?>, Predicate<Part>> parts) {
        public Question(String title, String verb, String help, List<Parameter<?>> parameters, Settings suggested) {
            this(title, verb, help, parameters, suggested, Map.of());
        }

        public Question(String title, String verb, String help, List<Parameter<?>> parameters) {
            this(title, verb, help, parameters, Settings.NONE);
        }
    }

    /** {@code home} gets the focus back. */
    public Prompt(Workbench bench, Node home) {
        this.bench = bench;
        this.home = home;
        setId("prompt");
        getStyleClass().addAll("prompt", "form");
        setMaxSize(WIDTH, USE_PREF_SIZE);
        setVisible(false);
        // A filter, since the fields keep these keys to themselves.
        addEventFilter(KeyEvent.KEY_PRESSED, this::key);
        bench.workspace().freshStarts().addListener((observable, before, after) -> setVisible(false));
    }

    /** {@code then} may refuse the answers by throwing a {@link BadInputException}. */
    public void ask(Question question, Consumer<Settings> then) {
        answers = question.suggested();
        List<ParameterField> fields = question.parameters().stream()
                .map(parameter -> field(question, parameter))
                .toList();
        confirm = () -> {
            try {
                if (fields.stream().allMatch(ParameterField::commit)) {
                    then.accept(answers);
                    close();
                }
            } catch (BadInputException refused) {
                refusal.setText(FieldLabels.in(String.valueOf(refused.getMessage())));
                Widgets.show(refusal, true);
            }
        };
        Button cancel = Widgets.button("Cancel", this::close);
        Button go = Widgets.styled(Widgets.button(question.verb(), "prompt-confirm", confirm), Styles.ACCENT);

        Widgets.show(refusal, false);
        getChildren().setAll(Widgets.label(question.title(), "pane-title"));
        getChildren().addAll(fields);
        getChildren()
                .addAll(
                        Widgets.paragraph(question.help(), "muted", "small-print"),
                        refusal,
                        Widgets.row(8, Widgets.spacer(), cancel, go));
        setVisible(true);
        fields.get(0).beginTyping();
    }

    private ParameterField field(Question question, Parameter<?> parameter) {
        Predicate<Part> suits = question.parts().getOrDefault(parameter, part -> false);
        List<Option> parts = Option.ofParts(bench.workspace().project(), suits);
        return ParameterField.holding(
                parameter, parts, answers.text(parameter), text -> answers = answers.with(parameter, text));
    }

    private void key(KeyEvent event) {
        if (event.getTarget() instanceof ComboBox<?> list && list.isShowing()) {
            return;
        }
        if (event.getCode() == KeyCode.ESCAPE) {
            close();
            event.consume();
        } else if (event.getCode() == KeyCode.ENTER && !(event.getTarget() instanceof Button)) {
            confirm.run();
            event.consume();
        }
    }

    private void close() {
        home.requestFocus();
        setVisible(false);
        getChildren().clear();
    }
}
