/** What GPUs send each other: collectives, and the user's own demand. */
@NullMarked
package weft.traffic;

import org.jspecify.annotations.NullMarked;
