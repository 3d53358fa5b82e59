package weft.core.parameter;

import weft.core.text.Words;

/** Why a value is what it is. */
public record Basis(Kind kind, String source) {

    public enum Kind {
        /** A datasheet or a standard. */
        DATASHEET,
        PAPER,
        ESTIMATE,
        /** A price that the user has been offered. Unlike an estimate, it has no range. */
        QUOTE,
        /** No fact stands behind it: it is a starting point for the user to change. */
        CHOICE
    }

    public static Basis datasheet(String source) {
        return new Basis(Kind.DATASHEET, source);
    }

    public static Basis paper(String source) {
        return new Basis(Kind.PAPER, source);
    }

    public static Basis estimate(String source) {
        return new Basis(Kind.ESTIMATE, source);
    }

    public static Basis quote(String source) {
        return new Basis(Kind.QUOTE, source);
    }

    public static Basis choice(String reason) {
        return new Basis(Kind.CHOICE, reason);
    }

    public String describe() {
        return Words.capitalised(Words.keyOf(kind)) + (source.isEmpty() ? "" : ": " + source);
    }
}
