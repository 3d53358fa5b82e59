package weft.studies.health.simulation;

/** Something that a policy did, and why. */
public record Action(double time, String what, String decidedBy, String reason) {}
