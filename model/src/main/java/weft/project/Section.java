package weft.project;

import java.util.Collections;
import java.util.EnumSet;
import java.util.Set;

/** A part of a review that can be left out. They come in this order. */
public enum Section {
    DECISION("The decision"),
    BUILT("What is built"),
    COST("Cost and power"),
    SPEED("Speed"),
    FAULTS("Faults"),
    OPTICS("Optics"),
    RISKS("Risks"),
    OVERVIEW("Headlines of every study"),
    DRAWINGS("Drawings"),
    RESULTS("Results and plots"),
    MATERIALS("Bill of materials"),
    FINDINGS("Findings"),
    ASSUMPTIONS("Assumptions"),
    LIMITS("Limits of the models"),
    RERUN("To run it again");

    /** What a review has unless others are chosen. The rest are its appendix. */
    public static final Set<Section> MAIN = Collections.unmodifiableSet(EnumSet.range(DECISION, RISKS));

    private final String title;

    Section(String title) {
        this.title = title;
    }

    public String title() {
        return title;
    }
}
