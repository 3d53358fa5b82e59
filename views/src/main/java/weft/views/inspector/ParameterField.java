package weft.views.inspector;

import static java.util.Objects.requireNonNull;

import atlantafx.base.controls.ProgressSliderSkin;
import atlantafx.base.theme.Styles;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import javafx.application.Platform;
import javafx.geometry.Pos;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Control;
import javafx.scene.control.Label;
import javafx.scene.control.Slider;
import javafx.scene.control.TextArea;
import javafx.scene.control.TextField;
import javafx.scene.control.TextInputControl;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.VBox;
import weft.core.parameter.Basis;
import weft.core.parameter.Domain;
import weft.core.parameter.Parameter;
import weft.core.text.BadInputException;
import weft.core.text.Words;
import weft.views.widgets.SearchableList;
import weft.views.widgets.Widgets;
import weft.views.workspace.FieldLabels;

/** The controls for one parameter: a field with a slider, or a list to choose from. A refused value is explained in place. */
public final class ParameterField extends VBox {
    private static final Set<KeyCode> UNDO_AND_REDO = Set.of(KeyCode.Z, KeyCode.Y);
    private static final double FIELD_WIDTH = 92;
    private static final double WIDE_FIELD_WIDTH = 140;

    private static final int FIELD_LETTERS = 10;
    private static final double LINES_HEIGHT = 130;
    private static final int LONGEST_SHORT_LABEL = 14;

    /** A longer list can be searched by typing. */
    private static final int LONGEST_PLAIN_LIST = 16;

    private final Setter setter;
    private final SliderScale<?> scale;
    private final TextInputControl field;
    private final Slider slider = new Slider();
    private final ComboBox<Option> list;
    private final Label refusal = Widgets.paragraph("", "refusal");
    private String shown = "";
    private boolean showing;
    private boolean sliding;

    public interface Setter {
        /** Throws a {@link BadInputException} to refuse. {@code continues} is true in the middle of a drag. */
        void set(String text, boolean continues);
    }

    public ParameterField(Parameter<?> parameter, Setter setter) {
        this(parameter, optionsOf(parameter.domain()), setter);
    }

    /** With {@code options}, it offers those and takes nothing else. */
    ParameterField(Parameter<?> parameter, List<Option> options, Setter setter) {
        this.setter = setter;
        this.list = options.size() > LONGEST_PLAIN_LIST ? new SearchableList<>(this::choose) : new ComboBox<>();
        boolean isLong = parameter.domain() instanceof Domain.Lines;
        this.field = isLong ? new TextArea() : new TextField();
        this.scale = new SliderScale<>(parameter.domain());
        getStyleClass().add("parameter");
        String help = parameter.meaning();
        if (!(parameter.domain() instanceof Domain.Text)) {
            help += "\nTakes %s. Default %s. %s."
                    .formatted(
                            parameter.domain().describe(),
                            parameter.defaultText(),
                            parameter.basis().describe());
        }
        Control input = options.isEmpty() ? textField(parameter) : list(options);
        Label label = Widgets.explained(Widgets.paragraph(parameter.label()), help);
        label.setLabelFor(input);
        input.setAccessibleHelp(help);
        input.setId("set-" + parameter.name());
        if (options.isEmpty()) {
            input.setMinWidth(USE_PREF_SIZE);
        } else {
            input.setMinWidth(parameter.label().length() > LONGEST_SHORT_LABEL ? FIELD_WIDTH : WIDE_FIELD_WIDTH);
            // A list takes the room that its longest name needs, as far as the label leaves any.
            label.setMinWidth(USE_PREF_SIZE);
        }
        // A block's parts have names too long to stand beside a label.
        boolean isBelow = isLong || (parameter.domain() instanceof Domain.Derived && !options.isEmpty());
        list.setMaxWidth(isBelow ? Double.MAX_VALUE : USE_COMPUTED_SIZE);
        getChildren().add(isBelow ? new VBox(4, label, input) : Widgets.row(6, label, Widgets.spacer(), input));
        if (scale.count() > 1) {
            getChildren().add(slider(parameter));
        }
        getChildren().add(refusal);
        refuse("");
    }

    /** Describes a field of free text that is no setting of the project. */
    public static Parameter<String> freeText(String key, String label, String meaning) {
        return Parameter.of(key, label).means(meaning).taking(new Domain.Text()).byDefault("", Basis.choice(""));
    }

    /** A field of a form that keeps its own values. Without {@code options}, it offers what the parameter takes. */
    public static ParameterField holding(
            Parameter<?> parameter, List<Option> options, String initial, Consumer<String> changed) {
        AtomicReference<ParameterField> made = new AtomicReference<>();
        ParameterField field = new ParameterField(
                parameter, options.isEmpty() ? optionsOf(parameter.domain()) : options, (text, continues) -> {
                    changed.accept(text);
                    requireNonNull(made.get()).show(parameter.canonical(text));
                });
        made.set(field);
        field.show(initial);
        return field;
    }

    /** Shows the project's value. Empty text stands for several different ones. */
    public void show(String text) {
        if (!text.equals(shown) || refusal.isVisible()) {
            refuse("");
            shown = text;
            restore();
        }
    }

    /** Says what a derived value comes to while the user gives none. */
    void showDerived(String value) {
        if (!list.getItems().isEmpty() && !list.isShowing()) {
            showing = true;
            list.getItems().set(0, autoOption(value));
            restore();
        }
        field.setPromptText(Domain.Derived.AUTO + (value.isEmpty() ? "" : ": " + value));
        field.setPrefWidth(Math.max(
                FIELD_WIDTH,
                Math.min(WIDE_FIELD_WIDTH, FIELD_WIDTH * field.getPromptText().length() / FIELD_LETTERS)));
        if (shown.equals(Domain.Derived.AUTO)) {
            showing = true;
            try {
                placeSlider(value);
            } catch (BadInputException notOneValue) { // Such as a range, which has no one place on the slider.
            }
            showing = false;
        }
    }

    private void placeSlider(String text) {
        double position = scale.count() > 1 && !sliding && !text.isEmpty() ? scale.positionOf(text) : Double.NaN;
        if (!Double.isNaN(position)) {
            slider.setValue(position);
        }
    }

    private void restore() {
        showing = true;
        field.setText(
                shown.equals(Domain.Derived.AUTO) && !field.getPromptText().isEmpty() ? "" : shown);
        list.setValue(list.getItems().stream()
                .filter(option -> option.text().equals(shown))
                .findFirst()
                .orElse(new Option(shown, shown.isEmpty() ? "Several" : shown)));
        placeSlider(shown);
        showing = false;
    }

    private static Option autoOption(String derived) {
        return new Option(Domain.Derived.AUTO, derived.isEmpty() ? "Auto" : "Auto: " + derived);
    }

    private static List<Option> optionsOf(Domain<?> domain) {
        if (domain instanceof Domain.Derived<?> derived && derived.given() instanceof Domain.Choice) {
            return autoOption("").followedBy(optionsOf(derived.given()));
        }
        return domain instanceof Domain.Choice<?> choice
                ? choice.options().stream()
                        .map(key -> new Option(key, Words.labelOf(key)))
                        .toList()
                : List.of();
    }

    private Control textField(Parameter<?> parameter) {
        boolean isText = parameter.domain() instanceof Domain.Text;
        if (field instanceof TextField line) {
            line.setAlignment(isText ? Pos.CENTER_LEFT : Pos.CENTER_RIGHT);
            line.setOnAction(event -> {
                commit();
                line.selectAll();
            });
        } else {
            field.setPrefHeight(LINES_HEIGHT);
        }
        field.setPrefWidth(isText ? WIDE_FIELD_WIDTH : FIELD_WIDTH);
        field.setPromptText(parameter.domain() instanceof Domain.Derived ? Domain.Derived.AUTO : "");
        field.focusedProperty().addListener((observable, before, focused) -> {
            if (!focused) {
                commit();
            } else if (!isText && field instanceof TextField) {
                // A number is usually replaced whole, so it is selected.
                // That waits, because the click that gave the focus has yet to place the caret.
                Platform.runLater(field::selectAll);
            }
        });
        // With nothing typed, Undo and Redo are the project's, which the field would otherwise keep to itself.
        field.addEventFilter(KeyEvent.KEY_PRESSED, event -> {
            if (isUntouched() && event.isShortcutDown() && UNDO_AND_REDO.contains(event.getCode())) {
                fireEvent(event.copyFor(this, this));
                event.consume();
            }
        });
        field.setOnKeyPressed(event -> {
            if (event.getCode() == KeyCode.ESCAPE) {
                refuse("");
                restore();
            }
        });
        return field;
    }

    private Control list(List<Option> options) {
        list.getItems().setAll(options);

        Widgets.labelItems(list, Option::label);
        if (list instanceof SearchableList) {
            // A search that finds nothing, or is given up, leaves it empty.
            list.setOnHidden(event -> Platform.runLater(this::restore));
            return list;
        }
        // Arrow keys in the open list only browse it: the choice is made when it closes, as one undoable step.
        Runnable close = () -> Optional.ofNullable(list.getValue())
                .filter(any -> !showing && !list.isShowing())
                .ifPresent(this::choose);
        list.valueProperty().addListener((observable, before, option) -> close.run());
        list.setOnHidden(event -> close.run());
        return list;
    }

    private void choose(Option option) {
        if (!option.text().equals(shown)) {
            set(option.text(), false);
        }
    }

    private Slider slider(Parameter<?> parameter) {
        slider.setId("slide-" + parameter.name());
        slider.setAccessibleText(parameter.label());
        slider.getStyleClass().add(Styles.SMALL);
        slider.setMax(scale.count() - 1);
        slider.setBlockIncrement(1);
        slider.setSkin(new ProgressSliderSkin(slider));
        slider.addEventFilter(MouseEvent.MOUSE_PRESSED, event -> sliding = true);
        slider.addEventFilter(MouseEvent.MOUSE_RELEASED, event -> {
            sliding = false;
            setter.set(shown, false);
            restore();
        });
        slider.valueProperty().addListener((observable, before, position) -> {
            String text = scale.textAt(position.doubleValue());
            if (!showing && !text.equals(shown)) {
                set(text, sliding);
            }
        });
        return slider;
    }

    /** Takes what has been typed, and says whether it was accepted. */
    boolean commit() {
        if (isUntouched()) {
            refuse("");
        } else if (set(field.getText(), false)) {
            restore();
        }
        return !refusal.isVisible();
    }

    private boolean isUntouched() {
        return field.getText().equals(shown) || (field.getText().isEmpty() && shown.equals(Domain.Derived.AUTO));
    }

    void widen(double width) {
        field.setPrefWidth(width);
    }

    void beginTyping() {
        field.requestFocus();
        field.selectAll();
    }

    private boolean set(String text, boolean continues) {
        try {
            setter.set(text, continues);
            refuse("");
            return true;
        } catch (BadInputException refused) {
            refuse(String.valueOf(refused.getMessage()));
            return false;
        }
    }

    private void refuse(String reason) {
        refusal.setText(reason.isEmpty() ? "" : FieldLabels.in(reason));
        Widgets.show(refusal, !reason.isEmpty());
        field.pseudoClassStateChanged(Styles.STATE_DANGER, !reason.isEmpty());
    }
}
