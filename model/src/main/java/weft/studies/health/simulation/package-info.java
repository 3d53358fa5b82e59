/** Runs one link through a scenario under a policy. */
@NullMarked
package weft.studies.health.simulation;

import org.jspecify.annotations.NullMarked;
