package weft.engine.flow;

/** The software that runs collectives, which decides the algorithms that there are to choose from. */
public enum Library {
    /** NCCL 2.30 with its default settings. */
    NCCL,
    /** Also two-level algorithms and binary exchange, and every NIC of a domain in one collective. */
    IDEAL
}
