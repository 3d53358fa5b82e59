package weft.studies.schedule;

/**
 * Circuits that can be live together, and for how long they are needed.
 *
 * @param targets for each island the one that it sends to, or {@link Spine#NONE}
 */
record Setting(int[] targets, double seconds) {}
