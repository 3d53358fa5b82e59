package weft.studies;

/**
 * A file that a study reads if the user gives one.
 *
 * @param without says in a word or two what the study does otherwise
 * @param prominent whether it is one of the few that matter most; the others fold away
 */
public record FileSlot(String key, String label, String meaning, String without, boolean prominent) {
    public FileSlot(String key, String label, String meaning, String without) {
        this(key, label, meaning, without, true);
    }

    public FileSlot asAdvanced() {
        return new FileSlot(key, label, meaning, without, false);
    }
}
