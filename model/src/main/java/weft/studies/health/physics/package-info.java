/** From a link's parts and conditions to its eye and its errors, and what its sensors make of them. */
@NullMarked
package weft.studies.health.physics;

import org.jspecify.annotations.NullMarked;
