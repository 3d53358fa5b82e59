package weft.engine.groups;

import java.util.List;
import java.util.Optional;

/** A part of the fabric whose groups form by one rule, whatever happens elsewhere. */
sealed interface Region permits SwitchedDomain, KHopRing, CubePool, FixedBlock {

    /** Starts counting from the state that {@code failures} is in now. */
    Counter counter(FailureTracker failures, int tp);

    /** Sets of nodes within which any may share a group, and between which none may, while every link works. Nothing, where it is not so simple. */
    default Optional<List<int[]>> pools() {
        return Optional.empty();
    }

    /** Says which GPUs make up the groups that {@link #counter} only counts. */
    void form(FailureTracker failures, int tp, Grouping grouping);

    interface Counter {
        int groups();

        /** Takes in that a vertex went down or came up. */
        void vertexChanged(int vertex);

        /** Takes in that the link between two vertices went down or came up. */
        void linkChanged(int a, int b, boolean up);
    }
}
