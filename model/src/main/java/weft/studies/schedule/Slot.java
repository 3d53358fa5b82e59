package weft.studies.schedule;

/** One setting on one layer: dark from {@code darkFrom}, and live from {@code start} until {@code end}. */
record Slot(int layer, int[] targets, double darkFrom, double start, double end) {}
