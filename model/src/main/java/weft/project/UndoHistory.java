package weft.project;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;

/** Every earlier and undone value of something immutable. Not thread-safe. */
public final class UndoHistory<T> {
    private final Deque<Step<T>> past = new ArrayDeque<>();
    private final Deque<Step<T>> future = new ArrayDeque<>();
    private T present;

    /** The present as the last step left it, however it has been looked at since. Redo comes back to this. */
    private T stepped;

    private boolean gestureOpen;

    /** A change's label, and the value on its far side. */
    private record Step<T>(String label, T value) {}

    public UndoHistory(T initial) {
        present = initial;
        stepped = initial;
    }

    public T present() {
        return present;
    }

    /** While a gesture such as a drag is open, its changes make one step. {@code continues} keeps it open. */
    public void record(String label, T value, boolean continues) {
        boolean sameGesture = gestureOpen && undoLabel().equals(Optional.of(label));
        if (!value.equals(present)) {
            if (!sameGesture) {
                past.push(new Step<>(label, present));
            }
            future.clear();
            present = value;
            stepped = value;
            sameGesture = true;
        }
        gestureOpen = continues && sameGesture;
    }

    /** For a change that is only another way of looking at the same thing, and so is no step. */
    public void look(T value) {
        gestureOpen = false;
        present = value;
    }

    /** What undo would go back to. */
    public Optional<T> previous() {
        return Optional.ofNullable(past.peek()).map(Step::value);
    }

    public void undo() {
        move(past, future);
    }

    public void redo() {
        move(future, past);
    }

    public Optional<String> undoLabel() {
        return Optional.ofNullable(past.peek()).map(Step::label);
    }

    public Optional<String> redoLabel() {
        return Optional.ofNullable(future.peek()).map(Step::label);
    }

    private void move(Deque<Step<T>> from, Deque<Step<T>> to) {
        gestureOpen = false;
        if (!from.isEmpty()) {
            Step<T> step = from.pop();
            to.push(new Step<>(step.label(), stepped));
            present = step.value();
            stepped = present;
        }
    }
}
