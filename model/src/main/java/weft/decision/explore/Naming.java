package weft.decision.explore;

import weft.core.parameter.Parameter;

/** What a result calls a setting. */
public enum Naming {
    /** As a command takes it. */
    KEYS,
    LABELS;

    String of(String key, Parameter<?> parameter) {
        return this == KEYS ? key : Variable.labelOf(key, parameter);
    }
}
