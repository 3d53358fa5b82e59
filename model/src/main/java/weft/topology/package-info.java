/** Reads the topologies that other tools write, and writes a fabric for them. */
@NullMarked
package weft.topology;

import org.jspecify.annotations.NullMarked;
