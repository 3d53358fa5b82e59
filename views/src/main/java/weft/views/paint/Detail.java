package weft.views.paint;

/** How much care a painting is worth. */
public enum Detail {
    /** For a view that is moving: nothing small is smoothed. */
    DRAFT,
    SCREEN,
    /** For a file, which can be magnified: a long name is set small, and never cut. */
    PRINT
}
