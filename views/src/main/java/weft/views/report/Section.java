package weft.views.report;

/** A part of a review that can be left out. They come in this order. */
public enum Section {
    OVERVIEW("Comparison, requirements and risks"),
    DRAWINGS("Drawings"),
    RESULTS("Results and plots"),
    MATERIALS("Bill of materials"),
    FINDINGS("Findings"),
    ASSUMPTIONS("Assumptions"),
    LIMITS("Limits of the models"),
    RERUN("To run it again");
    private final String title;

    Section(String title) {
        this.title = title;
    }

    public String title() {
        return title;
    }
}
